//! Keeps a falling body still through a step that is too long or too short to simulate.
//!
//! The engine hands a hitch to the physics as one step. In it, some limbs would pass through the
//! floor and be held there by their joints for good. In a tiny step, the physics closes every
//! joint's gap at once, and leaves the limbs with that speed.

use super::FallContext;
use crate::scene::floor::Floor;
use knockabout_support::scene::{shape, space::Vec3};

/// A longer tick than this, in seconds, is a hitch.
pub const HITCH: f32 = 0.1;
/// A shorter step than this, in seconds, is a pause.
pub const SHORTEST_STEP: f32 = 1e-4;

/// Each limb's velocity and spin, while it waits.
#[derive(Default)]
pub struct Pause(Vec<(Vec3, Vec3)>);

impl Pause {
    /// Call last in a tick.
    pub fn begin_if_due(&mut self, ctx: &mut FallContext, floor: &Floor) {
        let (graph, step) = (&mut *ctx.graph, ctx.step.physics);
        // A step of no length moves nothing.
        let waits = step > 0.0 && !(SHORTEST_STEP..=HITCH).contains(&step);
        for (_, handle) in ctx.body.rigid_bodies().filter(|_| waits) {
            let weight = *graph.physics.gravity * shape::body_mass(graph, handle);
            let node = &mut graph[handle];
            self.0.push((node.lin_vel(), node.ang_vel()));
            shape::halt(node);
            node.set_lin_vel(floor.velocity_at(ctx.pelvis));
            let lift = -weight * node.gravity_scale();
            node.apply_force(lift);
        }
    }

    /// Call first in a tick. True if it waited through the last one.
    pub fn end(&mut self, ctx: &mut FallContext) -> bool {
        let paused = !self.0.is_empty();
        for ((_, handle), (velocity, spin)) in ctx.body.rigid_bodies().zip(self.0.drain(..)) {
            let node = &mut ctx.graph[handle];
            node.set_lin_vel(velocity);
            node.set_ang_vel(spin);
        }
        paused
    }
}
