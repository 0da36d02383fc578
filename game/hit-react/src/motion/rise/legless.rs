//! A body with no legs to push on draws itself back into its pose.

use super::{Terrain, key::Key};
use crate::motion::posing::Posing;
use knockabout_support::scene::space::{Vec3, blend};

/// How far its deepest limb is in the ground, in metres. It is negative for a body that is clear.
fn depth(posing: &Posing, terrain: &Terrain) -> f32 {
    let limbs = posing.skeleton.limbs.iter().zip(&*posing.poses);
    limbs
        .map(|(limb, pose)| terrain.depth(limb, pose))
        .fold(f32::MIN, f32::max)
}

/// Poses it `share` of the way between two keys. Each limb turns in the world and not against its
/// parent, so that what lies on the ground in both stays there.
pub fn pose(posing: &mut Posing, keys: [&Key; 2], terrain: &Terrain, share: f32) {
    let limbs = &posing.skeleton.limbs;
    let [(from, start), (to, end)] = keys.map(|key| {
        (0..limbs.len()).for_each(|limb| posing.set_relative(limb, key.joints[limb]));
        posing.shift(key.pelvis - posing.joint(0));
        let rotations: Vec<_> = posing.poses.iter().map(|pose| pose.rotation).collect();
        (rotations, depth(posing, terrain))
    });
    for limb in 0..limbs.len() {
        let now = posing.poses[limb].rotation;
        posing.turn(limb, blend(&from[limb], &to[limb], share) * now.inverse());
    }
    posing.shift(keys[0].pelvis.lerp(&keys[1].pelvis, share) - posing.joint(0));
    posing.shift(Vec3::y() * (depth(posing, terrain) - start - (end - start) * share));
}
