//! Reads a ragdoll's nodes into the description of a skeleton.

use super::{LimbNodes, LimbRest, LimbTree, SetupError};
use crate::skeleton::{AxisLimits, Bone, LimbDef, LimbSet};
use fyrox::scene::{
    collider::InteractionGroups,
    joint::{BallJoint, JointParams},
};
use knockabout_support::prelude::*;
use std::ops::Range;

/// Play across a hinge that has limits, and so was meant as a hinge, in radians.
const HINGE_PLAY: f32 = 0.05;
/// Play across a hinge with no limits, whose axis is the wizard's guess.
const GUESSED_HINGE_PLAY: f32 = 0.45;

/// The limbs of a ragdoll, which may be in a prefab's graph, at `scale` times the size that it was made
/// in. `temporary` are the colliders of a fall, in a copy or a save that was made during one.
pub fn read(
    graph: &Graph,
    tree: &LimbTree,
    rest: &[LimbRest],
    scale: f32,
    temporary: &[Handle<Collider>],
) -> Result<Vec<LimbDef>, SetupError> {
    let defs = tree.limbs.iter().zip(rest).map(|(limb, rest)| {
        let parts: Vec<_> = shape::colliders(graph, limb.body)
            .filter(|(handle, collider)| !temporary.contains(handle) && !collider.is_sensor())
            .filter_map(|(_, collider)| part(graph, collider, scale, rest))
            .collect();
        let mass = rest.mass * scale.powi(3);
        if parts.is_empty() {
            return Err(SetupError::NoCollider(graph[limb.body].name_owned()));
        }
        if !(mass.is_finite() && mass > 0.0) {
            return Err(SetupError::BadMass(graph[limb.body].name_owned()));
        }
        Ok(LimbDef {
            bone_name: graph[limb.bone].name_owned(),
            parent: limb.parent,
            attached: true,
            rest: rest.bone.scaled(scale),
            body_offset: rest.bone.scaled(scale).inverse() * rest.body.scaled(scale),
            joint: rest.joint,
            limits: limits(graph, limb, rest).unwrap_or_default(),
            parts,
            mass,
        })
    });
    defs.collect()
}

fn part(graph: &Graph, collider: &Collider, scale: f32, rest: &LimbRest) -> Option<Part> {
    if !rest.mirrored_body {
        return Part::of(graph, collider, scale);
    }
    let mut image = collider.clone();
    mirror_collider(&mut image);
    Part::of(graph, &image, scale)
}

/// The engine ignores a collider's scale, and so does not mirror it.
pub fn mirror_collider(collider: &mut Collider) {
    let image = mirror::pose(&Place::of(collider.local_transform()).pose());
    Place::from(image).apply(collider);
    collider.set_shape(mirror::shape(collider.shape()));
}

/// What its limbs collide with.
pub fn groups(graph: &Graph, tree: &LimbTree) -> InteractionGroups {
    let first = shape::colliders(graph, tree.limbs[0].body).next();
    first.map_or(Default::default(), |(_, first)| first.collision_groups())
}

fn limits(graph: &Graph, limb: &LimbNodes, rest: &LimbRest) -> Option<AxisLimits> {
    let joint = graph.try_get(limb.joint).ok()?;
    let set = |enabled: bool, range: &Range<f32>| enabled.then_some((range.start, range.end));
    let axes = match joint.params() {
        JointParams::BallJoint(ball) => [
            set(ball.x_limits_enabled, &ball.x_limits_angles),
            set(ball.y_limits_enabled, &ball.y_limits_angles),
            set(ball.z_limits_enabled, &ball.z_limits_angles),
        ],
        JointParams::RevoluteJoint(hinge) => {
            let bend = set(hinge.limits_enabled, &hinge.limits);
            let play = bend.map_or(GUESSED_HINGE_PLAY, |_| HINGE_PLAY);
            [bend, Some((-play, play)), Some((-play, play))]
        }
        JointParams::FixedJoint(_) | JointParams::PrismaticJoint(_) => [Some((0.0, 0.0)); 3],
    };
    // The limits measure the joint's second body against its first. A mirror reverses Y and Z.
    let is_first = joint.body1() == limb.body;
    Some([0, 1, 2].map(|axis| {
        let (low, high) = axes[axis].filter(|(low, high)| low <= high)?;
        let is_reversed = is_first != (rest.mirrored_body && axis > 0);
        Some(if is_reversed {
            (-high, -low)
        } else {
            (low, high)
        })
    }))
}

/// A ball joint whose zero is the pose that it is built in, where it is `posed` radians from the
/// zero of `limits`. That pose is always within its limits.
pub fn ball_joint(limits: AxisLimits, posed: [f32; 3]) -> JointParams {
    let range = |axis: usize| {
        let (low, high) = limits[axis].unwrap_or_default();
        (low - posed[axis]).clamp(-3.0, 0.0)..(high - posed[axis]).clamp(0.0, 3.0)
    };
    JointParams::BallJoint(BallJoint {
        x_limits_enabled: limits[0].is_some(),
        x_limits_angles: range(0),
        y_limits_enabled: limits[1].is_some(),
        y_limits_angles: range(1),
        z_limits_enabled: limits[2].is_some(),
        z_limits_angles: range(2),
    })
}

/// Any node as the limbs see it.
pub fn bone(graph: &Graph, tree: &LimbTree, node: Handle<Node>) -> Bone {
    let own: LimbSet = tree.limb_of(node).into_iter().collect();
    let mut below = LimbSet::EMPTY;
    // A head that the whole body hangs from is still only a head.
    let is_above_pelvis =
        !own.is_empty() && !own.contains(0) && is_under(graph, tree.limbs[0].bone, node);
    for (index, limb) in tree.limbs.iter().enumerate().filter(|_| !is_above_pelvis) {
        if limb.parent.is_some_and(|parent| below.contains(parent))
            || is_under(graph, limb.bone, node)
        {
            below.insert(index);
        }
    }
    let limb = lineage(graph, node).find_map(|above| tree.limb_of(above));
    Bone {
        limb: limb.unwrap_or(0),
        own,
        below: below.without(own),
    }
}
