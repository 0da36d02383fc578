//! Keeps a falling body still through a long tick.
//!
//! The engine hands a hitch to the physics as one step. In it, some limbs would pass through the
//! floor and be held there by their joints for good.

use super::Ground;
use knockabout_support::{shape, space::Vec3};

/// A longer tick than this, in seconds, is a hitch.
const HITCH: f32 = 0.1;

/// Each limb's velocity and spin, while it waits for a hitch to pass.
#[derive(Default)]
pub struct Pause(Vec<(Vec3, Vec3)>);

impl Pause {
    /// Call last in a tick.
    pub fn begin_if_due(&mut self, ground: &mut Ground) {
        let Ground {
            graph, body, dt, ..
        } = ground;
        for limb in body.limbs.iter().filter(|_| *dt > HITCH) {
            let weight = *graph.physics.gravity * shape::body_mass(graph, limb.nodes.body);
            let node = &mut graph[limb.nodes.body];
            self.0.push((node.lin_vel(), node.ang_vel()));
            node.set_lin_vel(Vec3::zeros());
            node.set_ang_vel(Vec3::zeros());
            let lift = -weight * node.gravity_scale();
            node.apply_force(lift);
        }
    }

    /// Call first in a tick. True if the last one was a hitch.
    pub fn end(&mut self, ground: &mut Ground) -> bool {
        let paused = !self.0.is_empty();
        for (limb, (velocity, spin)) in ground.body.limbs.iter().zip(self.0.drain(..)) {
            let node = &mut ground.graph[limb.nodes.body];
            node.set_lin_vel(velocity);
            node.set_ang_vel(spin);
        }
        paused
    }
}
