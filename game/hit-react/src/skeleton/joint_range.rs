//! How far a ragdoll's own joint lets a limb turn.

use knockabout_support::scene::space::{Quat, Vec3};
use std::f32::consts::PI;

/// The stock wizard gives the back hinges with no limits; a back bends this far on any axis.
const TRUNK: f32 = 0.5;

/// The least and the greatest angle on each axis that has limits, in radians.
pub type AxisLimits = [Option<(f32, f32)>; 3];

/// Limits on each axis of a joint's frame, in radians, measured as rapier measures them.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointRange {
    /// The joint's frame in the parent limb's bone.
    pub in_parent: Quat,
    /// The joint's frame in this limb's bone.
    pub in_child: Quat,
    pub low: Vec3,
    pub high: Vec3,
    /// The sines of half of `low` and of half of `high`, which a rotation's parts are compared with.
    pub half_sines: [Vec3; 2],
}

impl JointRange {
    /// An axis with no limits turns freely, except in the trunk.
    pub fn new(in_parent: Quat, in_child: Quat, limits: AxisLimits, is_trunk: bool) -> Self {
        let most = if is_trunk { TRUNK } else { PI };
        let limits = limits.map(|axis| axis.unwrap_or((-most, most)));
        let low: Vec3 = limits.map(|(low, _)| low.clamp(-PI, PI)).into();
        let high: Vec3 = limits.map(|(_, high)| high.clamp(-PI, PI)).into();
        Self {
            in_parent,
            in_child,
            low,
            high,
            half_sines: [low, high].map(|angles| angles.map(|angle| (angle / 2.0).sin())),
        }
    }

    /// The joint's own turn, given the limb's rotation relative to its parent.
    pub fn turn(&self, relative: &Quat) -> Quat {
        let turn = self.in_parent.inverse() * relative * self.in_child;
        if turn.w < 0.0 {
            Quat::new_unchecked(-turn.into_inner())
        } else {
            turn
        }
    }

    /// The angle on each axis.
    pub fn angles(&self, relative: &Quat) -> Vec3 {
        self.turn(relative)
            .imag()
            .map(|sine| 2.0 * sine.clamp(-1.0, 1.0).asin())
    }
}
