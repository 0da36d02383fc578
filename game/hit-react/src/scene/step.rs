//! How much time passes in a tick.
//!
//! The engine has no time scale. A game slows or stops it with a shorter tick, with a shorter step
//! for the physics, or by switching the physics off.

use fyrox::scene::graph::Graph;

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
        // The engine takes a step of 0 s to mean the tick.
        let set = graph
            .physics
            .integration_parameters
            .dt
            .filter(|&dt| dt != 0.0);
        let physics = if *graph.physics.enabled {
            set.unwrap_or(tick).max(0.0)
        } else {
            0.0
        };
        Self {
            tick: tick.max(0.0),
            physics,
            own: physics * time_scale,
        }
    }
}
