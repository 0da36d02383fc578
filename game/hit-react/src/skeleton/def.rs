//! What a skeleton is built from, and whether two characters would get the same one.

use super::{Bone, LimbDef};
use crate::role::Role;
use knockabout_support::scene::{
    solid::Part,
    space::{Pose, Vec3, angle_between, point},
};

/// Figures that differ by less than this share differ only by rounding.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Debug, Default)]
pub struct SkeletonDef {
    /// Parents first. Each has a shape and a positive mass.
    pub limbs: Vec<LimbDef>,
    /// Every node that a hit may name.
    pub bones: Vec<(String, Bone)>,
    /// The roles that are not left to be found. `None` says that there is no such part.
    pub roles: Vec<(Role, Option<Bone>)>,
    /// Whether this is the mirror image of the ragdoll as it was made. Each role stays with its bone.
    pub mirrored: bool,
}

impl SkeletonDef {
    /// Whether both describe one body, whichever way each was facing.
    pub fn is_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|def| def.limbs[0].rest);
        let turn = ours.rotation * theirs.rotation.inverse();
        let alike = |(ours, theirs): (&LimbDef, &LimbDef)| {
            (ours.parent, ours.attached, ours.limits)
                == (theirs.parent, theirs.attached, theirs.limits)
                && (ours.mass / theirs.mass - 1.0).abs() < ROUNDING
                && same_pose(&ours.rest, &(turn * theirs.rest))
                && same_pose(&ours.body_offset, &theirs.body_offset)
                && angle_between(&ours.joint, &(turn * theirs.joint)) < ROUNDING
                && ours.parts.len() == theirs.parts.len()
                && ours.parts.iter().zip(&theirs.parts).all(same_part)
        };
        self.limbs.len() == other.limbs.len()
            && (turn * Vec3::y() - Vec3::y()).norm() < ROUNDING
            && self.limbs.iter().zip(&other.limbs).all(alike)
            && (&self.bones, &self.roles) == (&other.bones, &other.roles)
            && self.mirrored == other.mirrored
    }
}

fn same_pose(a: &Pose, b: &Pose) -> bool {
    (a.to_homogeneous() - b.to_homogeneous()).amax() < ROUNDING
}

/// Convex shapes are told apart by their farthest points along a few slanting directions.
fn same_part((a, b): (&Part, &Part)) -> bool {
    let farthest = |part: &Part, way: Vec3| {
        let shape = part.shape.as_support_map();
        shape.map(|shape| point(&part.local, shape.local_support_point(way.into()).into()))
    };
    let ways = [
        Vec3::new(3.0, 1.0, 2.0),
        Vec3::new(-1.0, 2.0, 3.0),
        Vec3::new(2.0, -3.0, 1.0),
    ];
    ways.into_iter().flat_map(|way| [way, -way]).all(|way| {
        let both = farthest(a, way).zip(farthest(b, way));
        both.is_some_and(|(a, b)| (a - b).norm() < ROUNDING)
    })
}
