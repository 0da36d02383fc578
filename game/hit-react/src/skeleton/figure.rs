//! The arms and legs of a body, as chains that can be posed.
//!
//! Directions here are those of a body at rest: +X is its left, +Y up and +Z forwards.

use super::{Limb, Names};
use crate::role::Role;
use knockabout_support::scene::space::{Quat, Vec3, flat, point};

/// The length of a person's leg from hip to ankle, in metres.
const PERSONS_LEG: f32 = 0.85;
/// A joint that is bent by more than this at rest shows which way it bends. It is a sine.
const CLEARLY_BENT: f32 = 0.3;

/// How a body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Build {
    /// On two legs, with its back upright and two arms.
    Human,
    /// On two legs, and otherwise unlike a person.
    Biped,
    Quadruped,
    /// On nothing that can take a step.
    #[default]
    Legless,
}

/// Two bones with a hinge between them.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub upper: usize,
    pub lower: usize,
    /// The hand or foot, or else the lower limb again.
    pub end: usize,
    /// The wrist or ankle, in the end's frame.
    pub tip: Vec3,
    /// The hinge's axis in the upper limb's frame and in the lower's. A positive turn bends it.
    pub hinge: [Vec3; 2],
    /// In metres.
    pub lengths: [f32; 2],
    /// Where its tip is at rest.
    pub rest: Vec3,
    /// The way that its elbow or knee points at rest.
    pub pole: Vec3,
    /// 1 on the left and -1 on the right.
    pub side: f32,
}

impl Chain {
    fn find(limbs: &[Limb], names: &Names, roles: [Role; 3], usual_pole: Vec3) -> Option<Self> {
        let [upper, lower, end] = roles.map(|role| names.role(role)?.own.iter().next());
        let is_below = |above: usize, limb: &usize| {
            *limb != above && above > 0 && limbs[above].subtree.contains(*limb)
        };
        let upper = upper?;
        let lower = lower.filter(|limb| is_below(upper, limb))?;
        let end = end.filter(|limb| is_below(lower, limb));
        let tip = end.map_or(limbs[lower].solid.centre * 2.0, |_| Vec3::zeros());
        let end = end.unwrap_or(lower);
        let [top, middle] = [upper, lower].map(|limb| limbs[limb].rest.translation.vector);
        let rest = point(&limbs[end].rest, tip);
        let (first, second) = (middle - top, rest - middle);
        let along = (rest - top).try_normalize(1e-9)?;
        let bend = first
            .try_normalize(1e-9)?
            .cross(&second.try_normalize(1e-9)?);
        let hinge = Some(bend)
            .filter(|bend| bend.norm() > CLEARLY_BENT)
            .unwrap_or(usual_pole.cross(&along));
        let hinge = hinge.try_normalize(1e-3).unwrap_or(-Vec3::x());
        Some(Self {
            upper,
            lower,
            end,
            tip,
            hinge: [upper, lower].map(|limb| limbs[limb].rest.rotation.inverse() * hinge),
            lengths: [first.norm(), second.norm()],
            rest,
            pole: along.cross(&hinge),
            side: 1.0_f32.copysign(top.x - limbs[0].rest.translation.x),
        })
    }

    /// Stretched out, in metres.
    pub fn length(&self) -> f32 {
        self.lengths[0] + self.lengths[1]
    }

    /// Whether its hand or foot is a limb that can be turned by itself.
    pub fn has_end(&self) -> bool {
        self.end != self.lower
    }

    /// The rotation of a hand whose fingers point one way, and whose palm faces another.
    pub fn hand(&self, limbs: &[Limb], fingers: Vec3, palm: Vec3) -> Quat {
        let (hand, forearm) = (&limbs[self.end], &limbs[self.lower]);
        // With an arm held out and its elbow pointing back, the palm faces down.
        let own_palm = forearm.rest.rotation * self.hinge[1] * self.side;
        let own = Quat::face_towards(&hand.axis, &(hand.rest.rotation.inverse() * own_palm));
        let wanted = Quat::face_towards(&fingers, &palm) * own.inverse();
        Some(wanted)
            .filter(|turn| turn.w.is_finite())
            .unwrap_or(hand.rest.rotation)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub build: Build,
    /// What it stands on, in pairs, the hind pair first. Even and odd legs are on opposite sides.
    pub legs: Vec<Chain>,
    /// Those that it does not stand on.
    pub arms: Vec<Chain>,
    /// Its legs' length, as a multiple of a person's. Steps are measured in it.
    pub stride: f32,
}

impl Figure {
    pub fn find(limbs: &[Limb], names: &Names) -> Self {
        use Role::*;
        let pair = |roles: [[Role; 3]; 2], pole: Vec3| -> Vec<Chain> {
            let found = roles.map(|roles| Chain::find(limbs, names, roles, pole));
            found.into_iter().flatten().collect()
        };
        let mut legs = pair([[ThighL, CalfL, FootL], [ThighR, CalfR, FootR]], Vec3::z());
        let mut arms = pair(
            [[UpperarmL, LowerarmL, HandL], [UpperarmR, LowerarmR, HandR]],
            -Vec3::z(),
        );
        let &[leg, _] = &legs[..] else {
            return Self {
                arms,
                stride: 1.0,
                ..Self::default()
            };
        };
        let top = |chain: &Chain| limbs[chain.upper].rest.translation.vector;
        let build = match &arms[..] {
            [left, right] => {
                let back = top(left) + top(right) - top(&legs[0]) - top(&legs[1]);
                match flat(back).norm() < back.y {
                    true => Build::Human,
                    false if left.rest.y < 0.45 * top(left).y => Build::Quadruped,
                    false => Build::Biped,
                }
            }
            _ => Build::Biped,
        };
        if build == Build::Quadruped {
            legs.append(&mut arms);
        }
        Self {
            build,
            legs,
            arms,
            stride: leg.length() / PERSONS_LEG,
        }
    }

    pub fn can_step(&self) -> bool {
        !self.legs.is_empty()
    }

    /// Legs, then arms.
    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.legs.iter().chain(&self.arms)
    }

    /// How long its steps take, as a multiple of a person's. Its speeds are as many times theirs.
    pub fn tempo(&self) -> f32 {
        self.stride.sqrt()
    }
}
