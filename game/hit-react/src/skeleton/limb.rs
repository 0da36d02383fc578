//! One limb: what it is made of, and what the solver derives from that.

use super::{AxisLimits, JointRange, LimbSet};
use crate::role::Role;
use knockabout_support::scene::{
    solid::{Part, Solid},
    space::{Pose, Quat, Vec3, point},
};

/// A limb as a ragdoll describes it, in metres and kilograms.
#[derive(Clone, Debug)]
pub struct LimbDef {
    pub bone_name: String,
    pub parent: Option<usize>,
    /// Whether its bone hangs from its parent limb's, as a foot on an IK control does not.
    pub attached: bool,
    /// Its bone at rest: on the world's axes, from the character's root.
    pub rest: Pose,
    /// Its rigid body, in its bone's frame.
    pub body_offset: Pose,
    /// Its shapes, in its body's frame.
    pub parts: Vec<Part>,
    pub mass: f32,
    /// Its joint's frame at rest, on the world's axes.
    pub joint: Quat,
    pub limits: AxisLimits,
}

/// A ball that stands for part of a limb when it meets a wall or the trunk.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub centre: Vec3,
    pub radius: f32,
}

/// One limb. All but `rest` is in its bone's frame, in metres and kilograms.
#[derive(Clone, Debug)]
pub struct Limb {
    pub parent: Option<usize>,
    /// Its own role, or else the nearest one above it.
    pub role: Role,
    /// This limb and those below it.
    pub subtree: LimbSet,
    /// As in [`LimbDef`].
    pub attached: bool,
    /// Its bone at rest: from the floor under the root, with the character facing +Z.
    pub rest: Pose,
    pub body_offset: Pose,
    pub solid: Solid,
    pub probes: Vec<Probe>,
    /// Where a hit with no point lands: far enough from the joint to have some leverage.
    pub target: Vec3,
    /// The direction of its length.
    pub axis: Vec3,
    /// The way that the character faces at rest.
    pub forward: Vec3,
    pub mass: f32,
    /// About its centre, the same on every axis.
    pub inertia: f32,
    /// The mass of its subtree.
    pub carried_mass: f32,
    /// The inertia of its subtree about its joint.
    pub load: f32,
    pub range: JointRange,
}

impl Limb {
    /// The limb alone. What depends on the others is left to the skeleton.
    pub(super) fn new(index: usize, def: &LimbDef) -> Self {
        let parts = def.parts.iter().map(|part| Part {
            local: def.body_offset * part.local,
            shape: part.shape.clone(),
        });
        let solid = Solid::new(parts.collect());
        Self {
            parent: def.parent,
            role: Role::Pelvis,
            subtree: LimbSet::one(index),
            attached: def.attached,
            rest: def.rest,
            body_offset: def.body_offset,
            probes: solid.parts.iter().flat_map(probes).collect(),
            axis: solid.centre.try_normalize(1e-5).unwrap_or(Vec3::y()),
            target: solid.centre,
            forward: Vec3::z(),
            mass: def.mass,
            inertia: 0.25 * def.mass * solid.radius.powi(2),
            carried_mass: def.mass,
            load: 0.0,
            range: JointRange::default(),
            solid,
        }
    }

    /// About its radius across its length.
    pub fn thickness(&self) -> f32 {
        self.probes
            .iter()
            .map(|probe| probe.radius)
            .fold(0.0, f32::max)
    }

    /// Its centre of mass, with its bone at `pose`.
    pub fn centre(&self, pose: &Pose) -> Vec3 {
        point(pose, self.solid.centre)
    }
}

/// A row of balls along the part's longest side.
fn probes(part: &Part) -> impl Iterator<Item = Probe> + '_ {
    let (from, to, radius) = match part.shape.as_capsule() {
        Some(capsule) => (
            capsule.segment.a.into(),
            capsule.segment.b.into(),
            capsule.radius,
        ),
        None => {
            let bounds = part.shape.compute_local_aabb();
            let (centre, half): (Vec3, Vec3) =
                (bounds.center().into(), bounds.half_extents().into());
            let radius = half.sum() - half.max() - half.min();
            let along = Vec3::ith(half.imax(), half.max() - radius);
            (centre - along, centre + along, radius)
        }
    };
    let radius = radius.max(1e-3);
    let gaps = ((to - from).norm() / (2.0 * radius) - 0.1)
        .ceil()
        .clamp(0.0, 3.0);
    (0..=gaps as usize).map(move |step| {
        let share = if gaps == 0.0 { 0.5 } else { step as f32 / gaps };
        Probe {
            centre: point(&part.local, from.lerp(&to, share)),
            radius,
        }
    })
}
