//! How far a ragdoll's own joint lets a limb turn.

use fyrox::scene::joint::JointParams;
use knockabout_support::space::{Quat, Vec3};
use std::{f32::consts::PI, ops::Range};

/// The stock wizard gives the back hinges with no limits; a back bends this far on any axis.
const TRUNK: f32 = 0.5;
/// Play across a hinge that has limits, and so was meant as a hinge, in radians.
const HINGE_PLAY: f32 = 0.05;
/// Play across a hinge with no limits, whose axis is the wizard's guess.
const GUESSED_HINGE_PLAY: f32 = 0.45;

/// Limits on each axis of a joint's frame, in radians, measured as rapier measures them.
#[derive(Clone, Copy, Debug)]
pub struct JointRange {
    /// The joint's frame in the parent limb's bone.
    pub in_parent: Quat,
    /// The joint's frame in this limb's bone.
    pub in_child: Quat,
    pub low: Vec3,
    pub high: Vec3,
}

/// Which of a joint's two bodies the limb is. The limits measure the second against the first.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    First,
    Second,
}

impl JointRange {
    /// The limits of a limb that has no joint, or whose joint sets none.
    pub fn unlimited(in_parent: Quat, in_child: Quat, trunk: bool) -> Self {
        let high = Vec3::repeat(if trunk { TRUNK } else { PI });
        Self {
            in_parent,
            in_child,
            low: -high,
            high,
        }
    }

    /// Takes up the limits that `joint` sets.
    pub fn limited_by(mut self, joint: &JointParams, side: Side) -> Self {
        let set = |enabled: bool, range: &Range<f32>| enabled.then(|| range.clone());
        let axes = match joint {
            JointParams::BallJoint(ball) => [
                set(ball.x_limits_enabled, &ball.x_limits_angles),
                set(ball.y_limits_enabled, &ball.y_limits_angles),
                set(ball.z_limits_enabled, &ball.z_limits_angles),
            ],
            JointParams::RevoluteJoint(hinge) => {
                let play = if hinge.limits_enabled {
                    HINGE_PLAY
                } else {
                    GUESSED_HINGE_PLAY
                };
                [
                    set(hinge.limits_enabled, &hinge.limits),
                    Some(-play..play),
                    Some(-play..play),
                ]
            }
            JointParams::FixedJoint(_) | JointParams::PrismaticJoint(_) => {
                [const { Some(0.0..0.0) }; 3]
            }
        };
        for (axis, range) in axes.into_iter().enumerate() {
            if let Some(Range { start, end }) = range.filter(|range| range.start <= range.end) {
                let (low, high) = if side == Side::Second {
                    (start, end)
                } else {
                    (-end, -start)
                };
                (self.low[axis], self.high[axis]) = (low.clamp(-PI, PI), high.clamp(-PI, PI));
            }
        }
        self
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
