//! Lets the physics put a corpse to sleep.
//!
//! Whenever a body's node moves by over 0.001 in a tick, the engine writes its pose back to the
//! physics, which wakes it. A lying ragdoll's jitter does that in most ticks. So while it settles,
//! each node follows its body more slowly than that, and the limbs' spin is damped. The bodies stay
//! free all along, so no push is lost.

use super::handover::SPIN_DAMPING;
use crate::scene::ragdoll::Body;
use knockabout_support::{
    prelude::*,
    scene::space::{angle_between, blend},
};

/// The most that a node moves in a tick, in metres and in radians.
const UNNOTICED: f32 = 0.0007;
/// A body that gets this far ahead of its node is really moving.
const GREATEST_LAG: f32 = 0.05;
/// Per second. The physics lets no body sleep that spins at over 0.5 rad/s.
const SETTLING_DAMPING: f32 = 120.0;

#[derive(Default)]
pub enum Sleep {
    #[default]
    Awake,
    /// Where each body's node was left in the last tick.
    Settling(Vec<Place>),
    Asleep,
}

fn set_damping(graph: &mut Graph, body: &Body, damping: f32) {
    for (_, handle) in body.rigid_bodies() {
        graph[handle].set_ang_damping(damping);
    }
}

impl Sleep {
    pub fn settle(&mut self, graph: &mut Graph, body: &Body) {
        if matches!(self, Self::Awake) {
            let places = body
                .rigid_bodies()
                .map(|(_, handle)| Place::of(graph[handle].local_transform()));
            *self = Self::Settling(places.collect());
            set_damping(graph, body, SETTLING_DAMPING);
        }
    }

    pub fn wake(&mut self, graph: &mut Graph, body: &Body) {
        if matches!(std::mem::take(self), Self::Settling(_)) {
            set_damping(graph, body, SPIN_DAMPING);
        }
    }

    /// Holds the nodes of a settling body back. It is asleep once they have caught up with sleeping bodies.
    pub fn ease(&mut self, graph: &mut Graph, body: &Body) {
        let Self::Settling(places) = self else { return };
        let lag = |node: &RigidBody, was: &Place| {
            let now = Place::of(node.local_transform());
            (
                now,
                (now.position - was.position)
                    .norm()
                    .max(angle_between(&now.rotation, &was.rotation)),
            )
        };
        let nodes = || body.rigid_bodies().map(|(_, handle)| handle);
        let lags = nodes()
            .zip(&*places)
            .map(|(handle, was)| lag(&graph[handle], was).1);
        let worst = lags.fold(0.0, f32::max);
        let is_asleep = worst <= UNNOTICED && nodes().all(|handle| graph[handle].is_sleeping());
        if is_asleep || worst > GREATEST_LAG {
            self.wake(graph, body);
            *self = if is_asleep { Self::Asleep } else { Self::Awake };
            return;
        }
        for (handle, was) in nodes().zip(places) {
            let (now, lag) = lag(&graph[handle], was);
            let share = (UNNOTICED / lag).min(1.0);
            was.position = was.position.lerp(&now.position, share);
            was.rotation = blend(&was.rotation, &now.rotation, share);
            was.apply(&mut graph[handle]);
        }
    }
}
