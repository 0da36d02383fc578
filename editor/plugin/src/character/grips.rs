//! What can be dragged in the picture, and how a drag changes a limb.
//!
//! Each grip is a point that one or two numbers move. A drag looks for the numbers that put it
//! under the pointer, so every grip works from every side.

use super::{
    figure::{Limb, Turn},
    form::Kind,
};
use crate::{preview::Lens, widgets::sketch::Pixel};
use fyrox::core::algebra::{Matrix2, Quaternion};
use knockabout_support::prelude::*;

/// Which grips are offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Shape,
    Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// The shape's middle. It moves across the picture.
    Middle,
    /// A side of the shape, by its axis and its sign.
    Side(usize, f32),
    /// The least (0) or the greatest (1) of a turn.
    End(Turn, usize),
    /// The middle of the cone, which carries both its turns.
    Cone,
    /// The middle of the twist's arc, which carries both its ends.
    Arc,
    /// Turns the joint's frame about the limb, and so the way that it bends.
    Roll,
}

/// The turn with these angles about the axes of a joint's frame, as the physics measures them.
pub fn turned(angles: Vec3) -> Quat {
    let sines = angles.map(|angle| (angle / 2.0).sin()).cap_magnitude(1.0);
    Quat::new_normalize(Quaternion::from_parts(
        (1.0 - sines.norm_squared()).max(0.0).sqrt(),
        sines,
    ))
}

/// Places on a limb's cone and arc, in the world.
pub struct Dial<'a> {
    pub limb: &'a Limb,
    /// Of the cone, in metres.
    pub radius: f32,
}

impl Dial<'_> {
    fn in_world(&self, in_frame: Vec3) -> Vec3 {
        point(
            &self.limb.pose,
            self.limb.values.frame * in_frame * self.radius,
        )
    }

    fn about(&self, turn: Turn, angle: f32) -> Vec3 {
        Vec3::ith(self.limb.axis(turn), angle)
    }

    pub fn range(&self, turn: Turn) -> [f32; 2] {
        self.limb.values.limits.map(|end| end[self.limb.axis(turn)])
    }

    fn middle(&self, turn: Turn) -> f32 {
        let [low, high] = self.range(turn);
        low.midpoint(high)
    }

    pub fn cone(&self, bend: f32, lean: f32) -> Vec3 {
        self.in_world(
            turned(self.about(Turn::Bend, bend) + self.about(Turn::Lean, lean)) * self.limb.along(),
        )
    }

    pub fn arc(&self, twist: f32, share: f32) -> Vec3 {
        let spoke = self.about(Turn::Bend, 1.0).cross(&self.limb.along());
        self.in_world(
            Quat::new(self.about(Turn::Twist, twist)) * spoke * share + self.limb.along() * 0.35,
        )
    }
}

/// The twist's arc is this share of the cone's size.
pub const ARC: f32 = 0.5;

impl Grip {
    pub fn of(limb: &Limb, tool: Tool) -> Vec<Self> {
        let ends = [Turn::Bend, Turn::Lean, Turn::Twist]
            .into_iter()
            .flat_map(|turn| [0, 1].map(|end| Self::End(turn, end)));
        let sides = (0..3).flat_map(|side| [-1.0, 1.0].map(|sign| Self::Side(side, sign)));
        match tool {
            Tool::Shape => sides.chain([Self::Middle]).collect(),
            Tool::Limits if limb.read.parent.is_none() => Vec::new(),
            Tool::Limits => ends.chain([Self::Cone, Self::Arc, Self::Roll]).collect(),
        }
    }

    /// In the world. `radius` is the cone's.
    pub fn place(self, limb: &Limb, radius: f32) -> Vec3 {
        let (dial, form) = (Dial { limb, radius }, &limb.values.form);
        let (bend, lean) = (dial.middle(Turn::Bend), dial.middle(Turn::Lean));
        match self {
            Self::Middle => limb.centre(),
            Self::Side(side, sign) => point(
                &(limb.pose * form.pose),
                Vec3::ith(side, sign * form.size[side] / 2.0),
            ),
            Self::End(Turn::Bend, end) => dial.cone(dial.range(Turn::Bend)[end], lean),
            Self::End(Turn::Lean, end) => dial.cone(bend, dial.range(Turn::Lean)[end]),
            Self::End(Turn::Twist, end) => dial.arc(dial.range(Turn::Twist)[end], ARC),
            // Nearer than the rim, on which a hinge's other grips crowd.
            Self::Cone => Dial {
                limb,
                radius: 0.7 * radius,
            }
            .cone(bend, lean),
            Self::Arc => dial.arc(dial.middle(Turn::Twist), 0.5 * ARC),
            Self::Roll => dial.in_world(dial.about(Turn::Bend, 0.6)),
        }
    }

    /// The limb after a drag by `amounts`: radians, or shares of `radius`.
    pub fn moved(self, limb: &Limb, amounts: Pixel, radius: f32, lens: &Lens) -> Limb {
        let mut new = limb.clone();
        let values = &mut new.values;
        let mut shift = |turn: Turn, by: f32| {
            let (axis, [low, high]) = (limb.axis(turn), limb.values.limits);
            let by = by.clamp(
                -std::f32::consts::PI - low[axis],
                std::f32::consts::PI - high[axis],
            );
            values.limits.iter_mut().for_each(|end| end[axis] += by);
        };
        match self {
            Self::Cone => {
                shift(Turn::Bend, amounts.x);
                shift(Turn::Lean, amounts.y);
            }
            Self::Arc => shift(Turn::Twist, amounts.x),
            Self::Middle => {
                let by = lens.rotation * amounts.push(0.0) * radius;
                values.form.pose.translation.vector += limb.pose.rotation.inverse() * by;
            }
            Self::Side(side, sign) => {
                let (form, before) = (&mut values.form, limb.values.form.size[side]);
                // A round side grows all about. Any other leaves the opposite one where it is.
                let is_round = form.kind == Kind::Ball || (form.kind == Kind::Capsule && side != 1);
                form.resize(
                    side,
                    before + amounts.x * radius * if is_round { 2.0 } else { 1.0 },
                );
                if !is_round {
                    form.pose *=
                        Pose::from(Vec3::ith(side, sign * (form.size[side] - before) / 2.0));
                }
            }
            Self::End(turn, end) => {
                let (axis, [low, high]) = (limb.axis(turn), limb.values.limits);
                let angle = limb.values.limits[end][axis] + amounts.x;
                values.limit(
                    axis,
                    end,
                    if end == 0 {
                        angle.min(high[axis])
                    } else {
                        angle.max(low[axis])
                    },
                );
            }
            Self::Roll => values.frame *= Quat::new(limb.along() * amounts.x),
        }
        new
    }
}

/// The amounts that bring a point nearest to `pointer`, found in small steps from none.
pub fn follow(pointer: Pixel, start: Pixel, place: impl Fn(Pixel) -> Option<Pixel>) -> Pixel {
    const NUDGE: f32 = 0.01;
    let mut amounts = start;
    for _ in 0..40 {
        let Some(at) = place(amounts) else { break };
        // Both ways, since one of them may be against a stop.
        let slope = |way: Pixel| {
            Some((place(amounts + way * NUDGE)? - place(amounts - way * NUDGE)?) / (2.0 * NUDGE))
        };
        let slopes = Matrix2::from_columns(
            &[Pixel::x(), Pixel::y()].map(|way| slope(way).unwrap_or_default()),
        );
        // The damping keeps a grip that points at the camera from flying off.
        let damped = slopes.transpose() * slopes + Matrix2::identity() * 100.0;
        let step = damped.try_inverse().unwrap_or_default() * slopes.transpose() * (pointer - at);
        let next = amounts + step.cap_magnitude(0.2);
        if place(next).is_none_or(|then| (then - pointer).norm() >= (at - pointer).norm()) {
            break;
        }
        amounts = next;
    }
    amounts
}
