//! Sees bodies that are about to strike the character.
//!
//! A standing character's limbs are not in the physics world, so fast bodies nearby are swept
//! against the limb shapes as drawn. That also works for a character with no capsule.

mod movers;
mod settings;

pub use movers::Movers;
pub use settings::Impacts;

use super::{cache::Cache, ragdoll::Body, shapes::Shapes, step::Step};
use knockabout_support::prelude::*;
use movers::{Mover, SLOWEST};

/// One body counts once in this many seconds, though it may touch for several ticks.
const QUIET_TIME: f32 = 0.3;
/// The share of its speed that a body keeps when it bounces off a limb.
const BOUNCE: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Impact {
    pub by: Handle<Node>,
    pub limb: usize,
    pub point: Vec3,
    /// On the limb, in N·s.
    pub push: Vec3,
    /// On the whole character, in N·s.
    pub momentum: Vec3,
}

/// A standing character in this tick.
pub struct Target<'a> {
    pub body: &'a Body,
    pub pelvis: Vec3,
    pub velocity: Vec3,
    pub settings: &'a Impacts,
}

#[derive(Default)]
pub struct ImpactSensor {
    pub found: Vec<Impact>,

    quiet: Vec<(Handle<RigidBody>, f32)>,
}

/// A body on its way, seen from the character.
struct Missile {
    solid: Solid,
    pose: Pose,
    velocity: Vec3,
}

impl ImpactSensor {
    pub fn sense(&mut self, graph: &mut Graph, cache: &Cache, target: &Target, step: Step) {
        self.quiet.retain_mut(|(_, time)| {
            *time -= step.physics;
            *time > 0.0
        });
        Movers::list(cache, graph, step);
        let movers = cache.movers.lock();
        for mover in movers
            .moving()
            .iter()
            .filter(|mover| target.is_in_path_of(mover))
        {
            let impact = collide(graph, &mut cache.shapes.lock(), target, mover);
            if impact.is_some() && self.quiet.iter().all(|entry| entry.0 != mover.body) {
                self.quiet.push((mover.body, QUIET_TIME));
                self.found.extend(impact);
            }
        }
    }
}

impl Target<'_> {
    /// Whether a body is fast, by itself and as the character sees it, and is about to be near.
    fn is_in_path_of(&self, mover: &Mover) -> bool {
        let (skeleton, slowest) = (&self.body.skeleton, self.settings.min_speed.max(SLOWEST));
        let relative = (mover.velocity - self.velocity).norm_squared();
        // Its capsule may be larger than it is.
        let near =
            || skeleton.reach + skeleton.size + mover.radius + relative.sqrt() * mover.foresight;
        relative.min(mover.velocity.norm_squared()) >= slowest * slowest
            && (mover.position - self.pelvis).norm_squared() < near().powi(2)
    }

    /// The parts of a body that can strike it.
    fn exposed_to(&self, graph: &Graph, shapes: &mut Shapes, mover: &Mover) -> Option<Solid> {
        let (body, other) = (self.body, mover.body.to_base());
        if other == body.capsule || is_under(graph, other, body.root) {
            return None;
        }
        let capsule = shape::solids(graph, body.capsule)
            .next()
            .map(|(_, collider)| collider);
        let groups = capsule.map_or(body.groups, Collider::collision_groups);
        let strikes = |collider: &Collider| {
            collider.collision_groups().memberships.0 & self.settings.groups.0 != 0
                && shape::groups_meet(groups, collider.collision_groups())
                && capsule.is_none_or(|own| {
                    shape::groups_meet(own.solver_groups(), collider.solver_groups())
                })
        };
        let colliders = shape::solids(graph, mover.body).filter(|(_, collider)| strikes(collider));
        let parts: Vec<_> = colliders
            .filter_map(|(_, collider)| shapes.part(graph, collider))
            .collect();
        (!parts.is_empty()).then_some(Solid {
            parts,
            centre: Vec3::zeros(),
            radius: mover.radius,
        })
    }
}

/// Bounces a body off the character if the two meet in this tick. Returns the impact, if it counts.
fn collide(
    graph: &mut Graph,
    shapes: &mut Shapes,
    target: &Target,
    mover: &Mover,
) -> Option<Impact> {
    let (body, settings, handle, soon) =
        (target.body, target.settings, mover.body, mover.foresight);
    let dynamic = graph.try_get(handle).ok()?.body_type() == RigidBodyType::Dynamic;
    // It may have bounced off another character since it was listed.
    let own_velocity = if dynamic {
        graph[handle].lin_vel()
    } else {
        mover.velocity
    };
    let missile = Missile {
        solid: target.exposed_to(graph, shapes, mover)?,
        pose: pose_of(graph, handle),
        velocity: own_velocity - target.velocity,
    };
    let capsule = Solid::of(graph, body.capsule);
    let on_capsule = missile.meets(&capsule, &pose_of(graph, body.capsule), soon);
    // Past the capsule, follow its path on to the limb that it was aimed at.
    let onward = on_capsule.map_or(soon, |touch| {
        touch.time + capsule.radius / missile.velocity.norm().max(1e-3)
    });
    let on_limb = missile.first_limb(graph, body, onward);
    let (limb, touch) = on_limb.or_else(|| nearest_limb(graph, body, on_capsule?))?;
    let stopped_by_capsule = on_capsule.filter(|first| first.time <= touch.time);
    let normal = stopped_by_capsule.unwrap_or(touch).normal;
    let closing = Some(-missile.velocity.dot(&normal)).filter(|&closing| closing > 0.0)?;

    let inverse_mass = if dynamic || graph[handle].mass() > settings.unstoppable_up_to {
        1.0 / shapes.mass(graph, handle).max(1e-3)
    } else {
        0.0
    };
    let reduced = |mass: f32| 1.0 / (inverse_mass + 1.0 / mass);
    let [whole, struck] = [0, limb].map(|limb| reduced(body.skeleton.limbs[limb].carried_mass));
    if dynamic && stopped_by_capsule.is_none() {
        let change = closing * (1.0 + BOUNCE) * whole * inverse_mass;
        graph[handle].set_lin_vel(own_velocity + normal * change);
    }
    // Walking into something that moves along is not being struck by it.
    let speed = closing.min(-own_velocity.dot(&normal));
    let direction = (missile.velocity.normalize() - normal).normalize();
    (speed >= settings.min_speed && speed * whole >= settings.min_momentum).then_some(Impact {
        by: handle.to_base(),
        limb,
        point: touch.point,
        push: direction * (speed * (1.0 + BOUNCE) * struck),
        momentum: direction * (speed * whole),
    })
}

impl Missile {
    fn meets(&self, solid: &Solid, at: &Pose, time: f32) -> Option<Touch> {
        let touch = solid.struck_by(at, (&self.solid, &self.pose), self.velocity, time)?;
        touch.normal.iter().all(|c| c.is_finite()).then_some(touch)
    }

    fn first_limb(&self, graph: &Graph, body: &Body, time: f32) -> Option<(usize, Touch)> {
        // The bones were drawn a tick ago, and the character has moved since.
        let drawn_root = graph.try_get_node(body.root).ok()?.global_position();
        let moved = Frame::of(graph, body.root).position() - drawn_root;
        let touches =
            body.drawn_limbs(graph)
                .enumerate()
                .filter_map(|(index, (limb, mut pose))| {
                    pose.translation.vector += moved;
                    Some((index, self.meets(&limb.solid, &pose, time)?))
                });
        touches.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }
}

fn nearest_limb(graph: &Graph, body: &Body, touch: Touch) -> Option<(usize, Touch)> {
    let points = body
        .drawn_limbs(graph)
        .map(|(limb, pose)| limb.solid.closest_point(&pose, touch.point));
    let distance = |point: &Vec3| (point - touch.point).norm();
    let nearest = points
        .enumerate()
        .min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
    nearest.map(|(limb, point)| (limb, Touch { point, ..touch }))
}
