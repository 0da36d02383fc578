//! What a standing body does besides flinching: its hips give, it staggers, it notices a wound, and it
//! is held by pins. All of it is plain data, and is saved.

mod hips;
mod legs;
mod notice;
mod pins;
pub mod stagger;

pub use pins::{Hold, Pinned};

use super::{flinch::Flinch, posing::Posing, resolve::ResolvedProfile, spring::Fade};
use crate::{
    profile::Profile,
    skeleton::{LimbSet, Skeleton},
};
use fyrox::core::visitor::prelude::*;
use hips::Hips;
use knockabout_support::scene::space::{self, Pose, Vec3, blend, flat};
use notice::Notice;
use pins::Pins;
use stagger::{BRAKING, FIRST_STEP, GAIN, Ground, Momentum, Stagger, TOO_FAST};

/// How long it takes to fade once its character is too far away or switched off, in seconds.
const RELEASE_TIME: f32 = 0.25;
/// How long the feet take to be left to their flinch, or taken from it, in seconds.
const LETTING_GO: f32 = 0.15;
/// A push on the chest of this many m/s fells a body that is getting up.
const FELLS_RISER: f32 = 7.0;
/// The feet hold against a pull of this many m/s², before they begin to slow the body.
const GRIP: f32 = 0.3;

/// A hit, as the whole body feels it.
pub struct Push<'a> {
    pub profile: &'a Profile,
    pub limb: usize,
    pub point: Option<Vec3>,
    /// The velocity change of a person's chest that would push as hard, in m/s.
    pub velocity: Vec3,
    /// The same for the struck limb itself.
    pub limb_speed: f32,
}

impl Push<'_> {
    /// Whether no steps could save a body from it.
    pub fn is_too_hard(&self) -> bool {
        flat(self.velocity).norm() * self.profile.stagger * GAIN > TOO_FAST
    }

    /// Whether it would fell a body that is getting up: a hard hit, or one that calls for long steps.
    pub fn fells_one_who_rises(&self) -> bool {
        self.velocity.norm() * (2.0 * self.profile.stagger).max(1.0) >= FELLS_RISER
    }
}

/// What a tick gives a stance to go by.
pub struct Footing<'a> {
    pub animated: &'a [Pose],
    /// The height of the animation's floor.
    pub level: f32,
    pub ground: Ground<'a>,
    /// In seconds.
    pub dt: f32,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Stance {
    hips: Hips,
    notice: Notice,
    pub pins: Pins,
    /// Pushes that have yet to add up to a step.
    sway: Momentum,
    pub stagger: Option<Stagger>,
    /// The limbs that the last hit's overrides keep still.
    still: LimbSet,
    /// The last hit's profile's.
    lod_threshold: Option<u32>,
    /// How much a flinching leg takes its foot off the floor with it.
    loose: Fade,
    /// Whether what hits have started is being faded out.
    is_released: bool,
}

impl Stance {
    /// Whether a hit or a pull still shows.
    pub fn is_reacting(&self) -> bool {
        self.hips.is_active() || self.notice.is_active() || self.stagger.is_some()
    }

    /// Whether it has work to do in a tick, even with no flinch.
    pub fn is_busy(&self) -> bool {
        self.is_reacting() || self.pins.is_busy() || !self.sway.is_spent()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_busy() && self.pins.is_empty()
    }

    /// Whether it can go on with this skeleton, which may not be the one that it was saved with.
    pub fn fits(&self, skeleton: &Skeleton) -> bool {
        self.pins.fit(skeleton.limbs.len())
            && self.notice.fits(skeleton.limbs.len())
            && (self.stagger.is_none() || skeleton.figure.can_step())
    }

    /// Drops everything at once but the pins between limbs, for when something else takes over.
    pub fn stop(&mut self) {
        self.pins.drop_points();
        *self = Self {
            pins: std::mem::take(&mut self.pins),
            ..Self::default()
        };
    }

    /// Takes a hit that has passed the gate. Legs among the `still` limbs hold the pelvis still too.
    pub fn push(
        &mut self,
        skeleton: &Skeleton,
        source: &ResolvedProfile,
        push: &Push,
        (flinch, still): (&Flinch, LimbSet),
    ) {
        let (profile, figure) = (push.profile, &skeleton.figure);
        (self.still, self.lod_threshold) = (still, profile.lod_threshold);
        self.notice.push(push);
        if !self.hips.is_active() {
            let swings = figure
                .legs
                .iter()
                .any(|leg| flinch.moving().contains(leg.upper));
            self.loose = if swings { Fade::FULL } else { Fade::default() };
        }
        if figure
            .legs
            .iter()
            .any(|leg| (still | flinch.mask.still()).contains(leg.upper))
        {
            return;
        }
        if profile.hips_give > 0.0 && push.limb_speed + push.velocity.norm() > 0.0 {
            (self.hips).push(skeleton, push, source.muscles[0], profile.total_time());
        }
        if figure.can_step() {
            let change = push.velocity * (profile.stagger * GAIN * figure.tempo());
            self.momentum().add(change, figure.tempo());
        }
    }

    fn momentum(&mut self) -> &mut Momentum {
        match &mut self.stagger {
            Some(stagger) => &mut stagger.momentum,
            None => &mut self.sway,
        }
    }

    /// Takes back the pushes that have yet to move it, since a fall is to carry them.
    pub fn forget_pushes(&mut self) {
        let momentum = self.momentum();
        momentum.velocity = momentum.velocity.cap_magnitude(momentum.drift.norm());
        self.hips.halt();
    }

    /// How many times as hard as usual the feet slow the body.
    pub fn haste(&self) -> f32 {
        if self.is_released { 8.0 } else { 1.0 }
    }

    /// Runs the clocks on, and begins a stagger if one is due. `own_velocity` is the root's over its floor.
    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        (level_of_detail, is_on): (u32, bool),
        own_velocity: impl FnOnce() -> Vec3,
        dt: f32,
    ) {
        self.is_released = !is_on
            || self
                .lod_threshold
                .is_some_and(|most| level_of_detail > most);
        if self.is_released {
            self.hips.release(RELEASE_TIME);
            self.notice.release();
        }
        self.hips.advance(dt);
        let holds = self.hips.outlasts(LETTING_GO) || self.pins.has_points();
        self.loose.chase(f32::from(!holds), LETTING_GO, dt);
        let (pull, tempo) = (
            flat(self.pins.pull()) / skeleton.total_mass(),
            skeleton.figure.tempo(),
        );
        self.pins.advance(level_of_detail, dt);
        if is_on && pull.norm() > GRIP && skeleton.figure.can_step() {
            (self.lod_threshold, self.is_released) = (None, false);
            self.momentum()
                .add((pull - pull.cap_magnitude(GRIP)) * dt, tempo);
        }
        // A steady pull builds up slowly, and must not wait for a push's worth of speed.
        let least = if pull.norm() > GRIP + BRAKING {
            0.0
        } else {
            FIRST_STEP * tempo
        };
        if self.sway.velocity.norm() > least {
            let momentum = std::mem::take(&mut self.sway);
            self.stagger = Some(Stagger::begin(skeleton, momentum, own_velocity()));
        }
        if let Some(stagger) = &mut self.stagger {
            stagger.momentum.is_drawn = is_on && pull.norm() > GRIP + 0.5 * BRAKING;
        }
        self.sway.velocity -= self.sway.velocity.cap_magnitude(BRAKING * dt);
    }

    /// Poses all that goes under the flinch. Returns where a stagger has the feet.
    pub fn pose_under(
        &mut self,
        posing: &mut Posing,
        flinch: &Flinch,
        footing: &Footing,
        landed: impl FnMut(usize),
    ) -> Option<[Pose; 4]> {
        let (skeleton, ground) = (posing.skeleton, (footing.level, footing.ground));
        let busy = self.still | flinch.mask.still() | self.pins.busy(skeleton);
        let stagger = self.stagger.as_mut();
        let feet = stagger.map(|stagger| stagger.step(posing, ground, busy, footing.dt, landed));
        self.notice.advance(posing, busy, footing.dt);
        self.hips.pose(posing);
        if let Some(stagger) = &self.stagger {
            stagger.pose_body(posing, busy);
        }
        self.notice.pose_trunk(posing, skeleton.back.without(busy));
        feet
    }

    /// Poses all that goes over the flinch. `stepped` is from [`Self::pose_under`].
    pub fn pose_over(
        &mut self,
        posing: &mut Posing,
        footing: &Footing,
        stepped: Option<[Pose; 4]>,
    ) {
        self.pins.lean(posing, footing.dt);
        if stepped.is_some() || self.hips.is_active() || self.pins.has_points() {
            let feet = stepped.unwrap_or_else(|| self.kept_feet(posing, footing));
            let needed =
                |feet: &[Pose], effort| legs::drop_needed(posing, footing.animated, feet, effort);
            let drop = match &mut self.stagger {
                Some(stagger) => stagger.sink(
                    posing.skeleton,
                    needed(&stagger.footfalls(feet), stagger.effort()),
                    footing.dt,
                ),
                None => needed(&feet, 0.0),
            };
            posing.shift(-Vec3::y() * drop);
            let stagger = self.stagger.as_ref();
            legs::plant(posing, &feet, |leg| {
                stagger.map_or(0.0, |stagger| stagger.aloft(leg))
            });
        }
        if let Some(stagger) = &self.stagger {
            stagger.pose_hands(posing);
        }
        self.notice.pose_hands(posing);
        self.pins.pose(posing, footing.animated);
        self.stagger
            .take_if(|stagger| stagger.is_over(posing.skeleton));
    }

    /// A foot on the floor is where the animation has it. One in the air goes with its flinch.
    fn kept_feet(&self, posing: &Posing, footing: &Footing) -> [Pose; 4] {
        let (skeleton, animated) = (posing.skeleton, footing.animated);
        let held = 1.0 - self.loose.share();
        let mut feet = [Pose::identity(); 4];
        for (foot, leg) in feet.iter_mut().zip(&skeleton.figure.legs) {
            let (own, free) = (legs::foot(animated, leg), legs::foot(posing.poses, leg));
            let kept = legs::contact(skeleton, animated, leg, footing.level);
            let hips = animated[0] * posing.poses[0].inverse();
            let (free, kept) = (hips * free, kept * held);
            let position = free.translation.vector.lerp(&own.translation.vector, kept);
            *foot = space::pose(position, blend(&free.rotation, &own.rotation, kept));
        }
        feet
    }
}
