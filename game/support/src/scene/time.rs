//! How much time the physics lets pass.
//!
//! The engine has no time scale. A game slows or stops it with a shorter tick, with a shorter step
//! for the physics, or by switching the physics off.

use fyrox::scene::graph::Graph;

/// The seconds that bodies move by in a tick of `tick` seconds. It may be 0.
pub fn physics_step(graph: &Graph, tick: f32) -> f32 {
    // The engine takes a step of 0 s to mean the tick.
    let set = graph.physics.integration_parameters.dt;
    if *graph.physics.enabled {
        set.filter(|&dt| dt != 0.0).unwrap_or(tick).max(0.0)
    } else {
        0.0
    }
}
