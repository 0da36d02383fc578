//! Sees bodies that are about to strike the character.
//!
//! A standing character's limbs are not in the physics world, so fast bodies nearby are swept
//! against the limb shapes as drawn. That also works for a character with no capsule.

mod settings;

pub use settings::Impacts;

use super::ragdoll::Body;
use knockabout_support::prelude::*;

/// Bodies faster than this, in m/s, may be seen too late.
const FASTEST: f32 = 60.0;
/// One body counts once in this many seconds, though it may touch for several ticks.
const QUIET_TIME: f32 = 0.3;
/// The share of its speed that a body keeps when it bounces off a limb.
const BOUNCE: f32 = 0.25;

pub struct Impact {
    pub by: Handle<Node>,
    pub limb: usize,
    pub point: Vec3,
    /// On the limb, in N·s.
    pub push: Vec3,
    /// On the whole character, in N·s.
    pub momentum: f32,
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
    candidates: Vec<Handle<RigidBody>>,
    quiet: Vec<(Handle<RigidBody>, f32)>,
}

/// A body on its way, seen from the character.
struct Missile {
    solid: Solid,
    pose: Pose,
    velocity: Vec3,
}

impl ImpactSensor {
    pub fn sense(&mut self, graph: &mut Graph, target: &Target, dt: f32) {
        self.quiet.retain_mut(|(_, time)| {
            *time -= dt;
            *time > 0.0
        });
        let (body, slowest) = (target.body, target.settings.min_speed.max(0.1));
        let capsule = shape::solids(graph, body.capsule)
            .next()
            .map(|(_, collider)| collider);
        let groups = capsule.map_or(body.groups, Collider::collision_groups);
        let reach = Vec3::repeat(body.skeleton.reach + FASTEST * dt);
        query::nearby(graph, target.pelvis, reach, |collider| {
            if let Some((handle, other)) = shape::body_of(graph, collider)
                && other.lin_vel().norm() >= slowest
                && other.body_type() != RigidBodyType::Static
                && handle != body.capsule
                && shape::groups_meet(groups, collider.collision_groups())
                && capsule.is_none_or(|own| {
                    shape::groups_meet(own.solver_groups(), collider.solver_groups())
                })
                && !self.candidates.contains(&handle)
                && !is_under(graph, handle.to_base(), body.root)
            {
                self.candidates.push(handle);
            }
        });
        while let Some(handle) = self.candidates.pop() {
            let impact = collide(graph, target, handle, dt);
            if impact.is_some() && self.quiet.iter().all(|entry| entry.0 != handle) {
                self.quiet.push((handle, QUIET_TIME));
                self.found.extend(impact);
            }
        }
    }
}

/// Bounces a body off the character if the two meet in this tick. Returns the impact, if it counts.
fn collide(
    graph: &mut Graph,
    target: &Target,
    handle: Handle<RigidBody>,
    dt: f32,
) -> Option<Impact> {
    let (body, settings, own_velocity) = (target.body, target.settings, graph[handle].lin_vel());
    let missile = Missile {
        solid: Solid::of(graph, handle),
        pose: pose_of(graph, handle),
        velocity: own_velocity - target.velocity,
    };
    // A little early, or rounding could let the engine bounce it before it is seen here.
    let soon = dt * 1.25;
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

    let dynamic = graph[handle].body_type() == RigidBodyType::Dynamic;
    let inverse_mass = if dynamic || graph[handle].mass() > settings.unstoppable_up_to {
        1.0 / shape::body_mass(graph, handle).max(1e-3)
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
        momentum: speed * whole,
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
