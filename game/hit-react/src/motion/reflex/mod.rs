//! What a conscious body does as it falls: it folds its knees, tucks its head and reaches out, flails
//! in a long drop, and goes slack once it lies.

mod aims;
mod muscles;

use super::{
    posing::{Posing, ease},
    solver::tree::{Motion, Tree},
    spring::Fade,
};
use crate::skeleton::{Build, LimbSet, Skeleton};
use aims::Falling;
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Pose, Quat, Vec3};
use muscles::Effort;

/// Each is in seconds on a person. Its muscles take this long to answer the blow.
const STARTLE: f32 = 0.1;
/// Once it lies, its limbs let go between the first two times, and its neck between the others.
const LIMBS_FADE: (f32, f32) = (0.0, 0.8);
const NECK_FADE: (f32, f32) = (0.3, 1.0);
/// One that is still not at rest after this long on the ground gives up all the same.
const STRUGGLE: f32 = 2.0;
/// How long the tone of the dying or the distant lasts.
const LAST_BREATH: f32 = 0.2;
/// A chest that is slower than this, in m/s on a person, has come to lie.
const LYING: f32 = 0.6;
/// With its chest between these heights it begins to flail, in metres on a person.
const ALOFT: (f32, f32) = (1.9, 2.6);

/// A plane that the body is coming to.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub point: Vec3,
    pub normal: Vec3,
}

impl Surface {
    fn distance(&self, from: Vec3) -> f32 {
        (from - self.point).dot(&self.normal)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mind {
    Awake,
    /// Its joints only resist, and not for long.
    Fading,
}

/// A falling body in one step.
pub struct Plight<'a> {
    pub skeleton: &'a Skeleton,
    pub poses: &'a [Pose],
    /// Each limb's, in rad/s.
    pub spins: &'a [Vec3],
    /// The chest's, over its floor, in m/s.
    pub velocity: Vec3,
    pub surface: Surface,
    /// From 0 to 1.
    pub strength: f32,
    pub mind: Mind,
    /// The physics' step, in seconds.
    pub dt: f32,
}

/// The limbs that help to break a fall. A tail, a wing or a snake that was held straight would lash about.
fn toned(skeleton: &Skeleton) -> LimbSet {
    if skeleton.figure.build == Build::Human {
        return skeleton.limbs[0].subtree;
    }
    let ends = skeleton.figure.chains().map(|chain| chain.end);
    ends.fold(LimbSet::EMPTY, |all, end| {
        all | skeleton.trunk | skeleton.chain(end).collect()
    })
}

/// Room to work in, which all characters can share.
#[derive(Default)]
pub struct Scratch {
    tree: Tree,
    poses: Vec<Pose>,
    wanted: Vec<Quat>,
    changes: Vec<Motion>,
}

/// Times are in seconds on a person. The default is a body that has long been still.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Reflex {
    age: f32,
    /// How long it has been near the ground, and how long until its last muscle lets go.
    grounded_for: f32,
    left: f32,
    awake: Fade,
}

impl Reflex {
    pub fn startled() -> Self {
        Self {
            left: NECK_FADE.1,
            awake: Fade::FULL,
            ..Self::default()
        }
    }

    /// Whether any muscle works.
    pub fn has_tone(&self) -> bool {
        self.left > 0.0 && !self.awake.is_out()
    }

    fn advance(&mut self, plight: &Plight, aloft: f32) {
        let tempo = plight.skeleton.size.sqrt();
        let dt = plight.dt / tempo;
        self.age += dt;
        self.grounded_for = if aloft > 0.0 {
            0.0
        } else {
            self.grounded_for + dt
        };
        let is_slow = plight.velocity.norm() < LYING * tempo && self.age > 0.5;
        // It catches itself again whenever it slips, and so lets itself down gently.
        let gain = if is_slow || self.grounded_for > STRUGGLE {
            -dt
        } else {
            2.0 * dt
        };
        self.left = (self.left + gain).min(NECK_FADE.1);
        (self.awake).chase(f32::from(plight.mind == Mind::Awake), LAST_BREATH, dt);
    }

    /// Each limb's change of velocity and of spin in this step.
    pub fn step<'a>(
        &mut self,
        plight: &Plight,
        scratch: &'a mut Scratch,
    ) -> impl Iterator<Item = (Vec3, Vec3)> + use<'a> {
        let (skeleton, surface) = (plight.skeleton, plight.surface);
        let chest = plight.poses[skeleton.chest().unwrap_or(0)]
            .translation
            .vector;
        // The faster it comes, the sooner its hands must be ready.
        let height = surface.distance(chest) + 0.2 * plight.velocity.dot(&surface.normal).min(0.0);
        let aloft = ease(ALOFT.0, ALOFT.1, height / skeleton.size);
        self.advance(plight, aloft);
        let lain = NECK_FADE.1 - self.left;

        plight.poses.clone_into(&mut scratch.poses);
        let mut posing = Posing::new(skeleton, &mut scratch.poses);
        scratch.wanted.clear();
        (scratch.wanted).extend((0..skeleton.limbs.len()).map(|limb| posing.relative(limb)));
        let is_on_surface = |&hand: &usize| {
            let limb = &skeleton.limbs[hand];
            surface.distance(limb.centre(&plight.poses[hand])) < limb.solid.radius
        };
        let hands = skeleton.figure.arms.iter().map(|arm| arm.end);
        let mut braced = LimbSet::EMPTY;
        if plight.mind == Mind::Awake {
            let pelvis = surface.distance(posing.joint(0)) / skeleton.size;
            let falling = Falling {
                velocity: plight.velocity,
                surface,
                aloft,
                landed: ease(0.4, 0.2, pelvis).max(ease(0.0, 0.2, lain)),
                age: self.age,
            };
            aims::aim(&mut posing, &falling, &mut scratch.wanted);
            braced = hands.filter(is_on_surface).collect();
        }
        let toned = toned(skeleton);
        let tone = |limb: usize| {
            if !toned.contains(limb) {
                return 0.0;
            }
            let (full, none) = if skeleton.neck.contains(limb) {
                NECK_FADE
            } else {
                LIMBS_FADE
            };
            let left = ease(none, full, lain) * self.awake.share();
            (plight.strength * ease(0.0, STARTLE, self.age)).sqrt() * left * left
        };
        let effort = Effort {
            skeleton,
            poses: plight.poses,
            spins: plight.spins,
            wanted: &scratch.wanted,
            braced,
            dt: plight.dt,
        };
        scratch
            .changes
            .resize(skeleton.limbs.len(), Motion::default());
        effort.solve(tone, &mut scratch.tree, &mut scratch.changes);
        let changes = scratch.changes.iter().zip(&scratch.tree.links);
        changes.map(|(change, link)| (change.at(link.arm), change.angular))
    }
}
