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
}

impl JointRange {
    /// An axis with no limits turns freely, except in the trunk.
    pub fn new(in_parent: Quat, in_child: Quat, limits: AxisLimits, is_trunk: bool) -> Self {
        let most = if is_trunk { TRUNK } else { PI };
        let limits = limits.map(|axis| axis.unwrap_or((-most, most)));
        Self {
            in_parent,
            in_child,
            low: limits.map(|(low, _)| low.clamp(-PI, PI)).into(),
            high: limits.map(|(_, high)| high.clamp(-PI, PI)).into(),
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
