//! Fits limbs that somebody else has chosen, for the editor.

use super::{RigError, plan, skin::Skin};
use crate::{scene::settings::RoleBone, skeleton::anatomy::Anatomy};
use fyrox::scene::collider::ColliderShape;
use knockabout_support::{prelude::*, scene::space::rotation_vector};

/// A limb as it would be built. Places and turns are in its bone's frame, in metres.
#[derive(Clone, Debug)]
pub struct Refitted {
    /// Its bone.
    pub bone: Handle<Node>,
    /// Its shape.
    pub shape: ColliderShape,
    /// Where that is.
    pub pose: Pose,
    /// Its joint's frame.
    pub frame: Quat,
    /// The least and the greatest turn about each axis of that frame, in radians from the present pose.
    pub limits: [Vec3; 2],
    /// Its share of the whole mass.
    pub share: f32,
}

/// Fits a limb to each of `bones`, of which the first is the pelvis. They come back in any order.
pub fn refit(
    graph: &Graph,
    model: Handle<Node>,
    roles: &[RoleBone],
    bones: &[Handle<Node>],
) -> Result<Vec<Refitted>, RigError> {
    let named = roles.iter().map(|entry| entry.bone);
    let wanted: Vec<_> = bones.iter().copied().chain(named).collect();
    let skin = Skin::read(graph, model, &wanted)?;
    let fixed = roles
        .iter()
        .map(|entry| (entry.role, skin.index_of(entry.bone)));
    let mut anatomy = Anatomy::find(&skin.segments, &fixed.collect());
    let mut limbs: Vec<_> = bones
        .iter()
        .filter_map(|&bone| skin.index_of(bone))
        .collect();
    // A limb points at the first of its children, so the anatomy's order is kept.
    let rank = |&bone: &usize| {
        let is_below = |&known: &usize| is_under(graph, skin.nodes[known], skin.nodes[bone]);
        (
            anatomy
                .limbs
                .iter()
                .position(is_below)
                .unwrap_or(usize::MAX),
            bone,
        )
    };
    if let Some(rest) = limbs.get_mut(1..) {
        rest.sort_by_cached_key(rank);
    }
    anatomy.limbs = limbs;
    let planned = plan::limbs(&skin, &anatomy);
    let total: f32 = planned.iter().map(|limb| limb.mass).sum();
    let refitted = planned.iter().map(|limb| {
        let turn = |bone| pose_of(graph, bone).rotation;
        let parent = turn(limb.parent.map_or(limb.bone, |parent| planned[parent].bone));
        let posed = limb.bound.inverse() * parent.inverse() * turn(limb.bone);
        let posed = limb.joint_frame.inverse() * rotation_vector(&posed);
        Refitted {
            bone: limb.bone,
            shape: limb.shape.clone(),
            pose: limb.shape_pose,
            frame: limb.joint_frame,
            limits: [
                (limb.low - posed).map(|angle| angle.clamp(-3.0, 0.0)),
                (limb.high - posed).map(|angle| angle.clamp(0.0, 3.0)),
            ],
            share: limb.mass / total,
        }
    });
    Ok(refitted.collect())
}
