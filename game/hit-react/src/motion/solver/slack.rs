//! Gravity and lag, for limbs whose muscles are too weak to hide them.
//!
//! The simulation holds only the deviation from the animation. For a limp limb to move as a
//! ragdoll's does, it is given its weight, and the opposite of every acceleration that the
//! animation and the character's own motion impose on it.

use super::state::State;
use crate::skeleton::{LimbSet, Skeleton};
use knockabout_support::scene::space::{Vec3, rotation_vector};

/// Faster than this, in m/s, is a teleport and not a motion.
const TELEPORT_SPEED: f32 = 60.0;
/// Faster than this, in rad/s, is a cut between clips and not a motion.
const CUT_SPIN: f32 = 40.0;
/// The greatest acceleration that is passed on, in m/s².
const MAX_ACCELERATION: f32 = 150.0;
/// The greatest angular acceleration that is passed on, in rad/s².
const MAX_ANGULAR_ACCELERATION: f32 = 600.0;

/// Call once the limbs stand on this tick's animation, before they are stepped.
pub fn load(skeleton: &Skeleton, states: &mut [State], moving: LimbSet, gravity: Vec3, dt: f32) {
    for index in moving {
        let limb = &skeleton.limbs[index];
        let inherited = limb
            .parent
            .filter(|&p| moving.contains(p))
            .map_or(0.0, |p| states[p].hanging);
        let state = &mut states[index];
        state.hanging = state.slackness().max(inherited);
        state.gravity = gravity * state.hanging;
        let carried = state.left_at.map(|before| {
            let velocity = (limb.centre(&state.pose) - limb.centre(&before)) / dt;
            let turn = state.pose.rotation * before.rotation.inverse();
            (velocity, rotation_vector(&turn) / dt)
        });
        let carried =
            carried.filter(|(v, spin)| v.norm() < TELEPORT_SPEED && spin.norm() < CUT_SPIN);
        if let (Some(now), Some(before)) = (carried, state.carried) {
            state.velocity -=
                (now.0 - before.0).cap_magnitude(MAX_ACCELERATION * dt) * state.hanging;
            state.spin -=
                (now.1 - before.1).cap_magnitude(MAX_ANGULAR_ACCELERATION * dt) * state.hanging;
        }
        state.carried = carried;
    }
}

/// Call when the tick's steps are done.
pub fn remember(states: &mut [State], moving: LimbSet) {
    for index in moving {
        states[index].left_at = Some(states[index].pose);
    }
}
