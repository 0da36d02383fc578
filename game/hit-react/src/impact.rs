//! Sees bodies that are about to strike the character.
//!
//! A standing character's limbs are not in the physics world, so fast bodies nearby are swept
//! against the limb shapes as drawn. That also works for a character with no capsule.

use crate::{Impacts, body::Body, character::Whereabouts};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use knockabout_support::{
    query,
    shape::{self, Solid, Touch},
    space::{Frame, Pose, Vec3, is_under},
};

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

#[derive(Default)]
pub struct ImpactWatch {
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

impl ImpactWatch {
    pub fn look(
        &mut self,
        graph: &mut Graph,
        body: &Body,
        here: &Whereabouts,
        settings: &Impacts,
        dt: f32,
    ) {
        self.quiet.retain_mut(|(_, time)| {
            *time -= dt;
            *time > 0.0
        });
        let slowest = settings.min_speed.max(0.1);
        let capsule = shape::solids(graph, here.capsule)
            .next()
            .map(|(_, collider)| collider);
        let groups = capsule.map_or(body.groups, Collider::collision_groups);
        query::nearby(
            graph,
            here.pelvis,
            Vec3::repeat(body.reach + FASTEST * dt),
            |collider| {
                if let Some((handle, other)) = shape::body_of(graph, collider)
                    && other.lin_vel().norm() >= slowest
                    && other.body_type() != RigidBodyType::Static
                    && handle != here.capsule
                    && shape::groups_meet(groups, collider.collision_groups())
                    && capsule.is_none_or(|own| {
                        shape::groups_meet(own.solver_groups(), collider.solver_groups())
                    })
                    && !self.candidates.contains(&handle)
                    && !is_under(graph, handle.to_base(), body.root)
                {
                    self.candidates.push(handle);
                }
            },
        );
        while let Some(handle) = self.candidates.pop() {
            self.sweep(graph, body, here, settings, handle, dt);
        }
    }

    fn sweep(
        &mut self,
        graph: &mut Graph,
        body: &Body,
        here: &Whereabouts,
        settings: &Impacts,
        handle: Handle<RigidBody>,
        dt: f32,
    ) {
        let own_velocity = graph[handle].lin_vel();
        let missile = Missile {
            solid: Solid::of(graph, handle),
            pose: Frame::of(graph, handle.to_base()).pose(),
            velocity: own_velocity - here.velocity,
        };
        // A little early, or rounding could let the engine bounce it before it is seen here.
        let soon = dt * 1.25;
        let capsule = Solid::of(graph, here.capsule);
        let on_capsule = missile.meets(
            &capsule,
            &Frame::of(graph, here.capsule.to_base()).pose(),
            soon,
        );
        // Past the capsule, follow its path on to the limb that it was aimed at.
        let onward = on_capsule.map_or(soon, |touch| {
            touch.time + capsule.radius / missile.velocity.norm().max(1e-3)
        });
        let on_limb = missile.first_limb(graph, body, onward);
        let Some((limb, touch)) =
            on_limb.or_else(|| on_capsule.map(|touch| nearest_limb(graph, body, touch)))
        else {
            return;
        };
        let stopped_by_capsule =
            on_capsule.filter(|first| on_limb.is_none() || first.time <= touch.time);
        let normal = stopped_by_capsule.unwrap_or(touch).normal;
        let closing = -missile.velocity.dot(&normal);
        if closing <= 0.0 {
            return;
        }

        // A kinematic body is irresistible, unless its mass was raised from the engine's default.
        let dynamic = graph[handle].body_type() == RigidBodyType::Dynamic;
        let give = if dynamic || graph[handle].mass() > 1.0 {
            1.0 / shape::body_mass(graph, handle).max(1e-3)
        } else {
            0.0
        };
        let reduced = |mass: f32| 1.0 / (give + 1.0 / mass);
        if dynamic && stopped_by_capsule.is_none() {
            let change = closing * (1.0 + BOUNCE) * reduced(body.total_mass()) * give;
            graph[handle].set_lin_vel(own_velocity + normal * change);
        }
        // Walking into something that moves along is not being struck by it.
        let speed = closing.min(-own_velocity.dot(&normal));
        let momentum = speed * reduced(body.total_mass());
        if speed >= settings.min_speed
            && momentum >= settings.min_momentum
            && self.quiet.iter().all(|entry| entry.0 != handle)
        {
            self.quiet.push((handle, QUIET_TIME));
            let direction = (missile.velocity.normalize() - normal).normalize();
            let push =
                direction * (speed * (1.0 + BOUNCE) * reduced(body.limbs[limb].carried_mass));
            self.found.push(Impact {
                by: handle.to_base(),
                limb,
                point: touch.point,
                push,
                momentum,
            });
        }
    }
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
        let touches = body.limbs.iter().enumerate().filter_map(|(index, limb)| {
            let mut pose = limb.drawn(graph);
            pose.translation.vector += moved;
            Some((index, self.meets(&limb.solid, &pose, time)?))
        });
        touches.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }
}

fn nearest_limb(graph: &Graph, body: &Body, touch: Touch) -> (usize, Touch) {
    let points = body
        .limbs
        .iter()
        .map(|limb| limb.solid.closest_point(&limb.drawn(graph), touch.point));
    let distance = |point: &Vec3| (point - touch.point).norm();
    let nearest = points
        .enumerate()
        .min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
    nearest.map_or((0, touch), |(limb, point)| (limb, Touch { point, ..touch }))
}
