//! Gravity and lag, for limbs whose muscles are too weak to hide them.
//!
//! The simulation holds only the deviation from the animation. For a limp limb to move as a
//! ragdoll's does, it is given its weight, and the opposite of every acceleration that the
//! animation and the character's own motion impose on it.

use super::State;
use crate::body::{Body, LimbSet};
use knockabout_support::space::{Pose, Vec3, rotation_vector};

/// Faster than this, in metres and radians per second, is a teleport and not a motion.
const TELEPORT: (f32, f32) = (60.0, 40.0);
/// The greatest acceleration that is passed on, in m/s² and rad/s².
const JOLT: (f32, f32) = (150.0, 600.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Carriage {
    /// Where the limb was when the last tick ended.
    left_at: Option<Pose>,
    /// The velocity and spin that it was carried with in that tick.
    carried: Option<(Vec3, Vec3)>,
}

/// Call once the limbs stand on this tick's animation, before they are stepped.
pub fn load(body: &Body, states: &mut [State], moving: LimbSet, gravity: Vec3, dt: f32) {
    for index in moving {
        let limb = &body.limbs[index];
        let inherited = limb
            .nodes
            .parent
            .filter(|&p| moving.contains(p))
            .map_or(0.0, |p| states[p].hanging);
        let state = &mut states[index];
        state.hanging = state.slackness().max(inherited);
        state.gravity = gravity * state.hanging;
        let carried = state.carriage.left_at.map(|before| {
            let velocity = (limb.centre(&state.pose) - limb.centre(&before)) / dt;
            (
                velocity,
                rotation_vector(&(state.pose.rotation * before.rotation.inverse())) / dt,
            )
        });
        let carried = carried.filter(|(v, spin)| v.norm() < TELEPORT.0 && spin.norm() < TELEPORT.1);
        if let (Some(now), Some(before)) = (carried, state.carriage.carried) {
            state.velocity -= (now.0 - before.0).cap_magnitude(JOLT.0 * dt) * state.hanging;
            state.spin -= (now.1 - before.1).cap_magnitude(JOLT.1 * dt) * state.hanging;
        }
        state.carriage.carried = carried;
    }
}

/// Call when the tick's steps are done.
pub fn remember(states: &mut [State], moving: LimbSet) {
    for index in moving {
        states[index].carriage.left_at = Some(states[index].pose);
    }
}
