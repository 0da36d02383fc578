//! How a hit moves a body that is falling or lying.

use super::impulses::Impulses;
use crate::skeleton::{Skeleton, centre_of_mass};
use knockabout_support::scene::space::{Pose, Vec3};

/// The most that one hit changes the struck limb's own speed, in m/s on a person.
const FASTEST_LEAD: f32 = 5.0;
/// The most that one hit changes the whole body's speed, in m/s.
const FASTEST_BODY: f32 = 15.0;
/// The most that one hit spins the whole body, in rad/s.
const FASTEST_TOPPLE: f32 = 4.0;
/// The most that one hit spins the struck limb, in rad/s.
const FASTEST_SPIN: f32 = 30.0;
/// The share of a hit that goes to the struck limb alone.
const LEAD: f32 = 0.2;

/// The change of each limb's velocity and spin. The whole body takes most of a hit as one piece, so
/// that it topples and does not fold, and the struck limb leads with the rest. `toppling` is the share
/// of that spin which it takes.
pub fn velocity_changes<'a>(
    skeleton: &'a Skeleton,
    poses: &'a [Pose],
    hit: &'a Impulses,
    toppling: f32,
) -> impl Iterator<Item = (Vec3, Vec3)> + 'a {
    let (struck, mass) = (&skeleton.limbs[hit.limb], skeleton.total_mass());
    let middle = centre_of_mass(&skeleton.limbs, poses);
    let limbs = || {
        skeleton
            .limbs
            .iter()
            .zip(poses)
            .map(|(limb, pose)| (limb, limb.centre(pose)))
    };
    let inertias =
        limbs().map(|(limb, centre)| limb.inertia + limb.mass * (centre - middle).norm_squared());

    let momentum = hit
        .linear_momentum(skeleton)
        .cap_magnitude(FASTEST_BODY * mass);
    let lead = (momentum * LEAD / struck.carried_mass).cap_magnitude(FASTEST_LEAD * skeleton.size);
    let shared = momentum - lead * struck.carried_mass;
    let point = hit.point.unwrap_or(struck.centre(&poses[hit.limb]));
    let lever = (point - middle).cap_magnitude(skeleton.reach);
    let topple =
        (lever.cross(&shared) / inertias.sum::<f32>()).cap_magnitude(FASTEST_TOPPLE) * toppling;
    let spin = hit.spin(skeleton, hit.limb).cap_magnitude(FASTEST_SPIN);
    limbs().enumerate().map(move |(index, (_, centre))| {
        let blast = hit
            .radial_velocity(skeleton, centre)
            .cap_magnitude(FASTEST_BODY);
        let change = shared / mass + topple.cross(&(centre - middle)) + blast;
        if struck.subtree.contains(index) {
            (change + lead, topple + spin)
        } else {
            (change, topple)
        }
    })
}
