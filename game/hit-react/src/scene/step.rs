//! How much time passes in a tick.

use fyrox::scene::graph::Graph;
use knockabout_support::scene::time;

/// Each is in seconds, and may be 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    /// What scripts and animation clips count.
    pub tick: f32,
    /// What bodies move by.
    pub physics: f32,
    /// What the character's own flinches, get-ups and timers count.
    pub own: f32,
}

impl Step {
    pub fn of(graph: &Graph, tick: f32, time_scale: f32) -> Self {
        let physics = time::physics_step(graph, tick);
        Self {
            tick: tick.max(0.0),
            physics,
            own: physics * time_scale,
        }
    }
}
