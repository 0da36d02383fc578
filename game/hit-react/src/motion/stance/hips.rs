//! The pelvis gives under a hit, and a struck knee buckles. A body with no legs slides as a whole.

use super::Push;
use crate::{
    motion::{
        posing::{Posing, ease},
        spring::Spring,
    },
    profile::Muscle,
    skeleton::Skeleton,
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Quat, Vec3, flat};

/// The pelvis's speed for each m/s of a push on the chest, on a person.
const GIVE: f32 = 0.5;
/// The same for the hip over a struck leg.
const BUCKLE: f32 = 0.6;
/// The farthest that either goes, as a share of the leg's length.
const FARTHEST: f32 = 0.22;
/// The farthest that a body with no legs slides, in metres at a person's size.
const SLIDE: f32 = 0.1;
/// How far the pelvis dips for each metre that it gives.
const DIP: f32 = 0.3;
/// The knees hold with at least this many hertz, even under limp muscles.
const WEAKEST: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Hips {
    /// Of the pelvis, in metres.
    offset: Spring,
    /// Level, from the middle of the hips towards the buckled leg. Its height is the drop, in metres.
    buckle: Spring,
    hertz: f32,
    damping: f32,
    /// How long until it is back on the animation, and how much of that it takes to fade, in seconds.
    left: f32,
    fade: f32,
}

impl Hips {
    pub fn is_active(&self) -> bool {
        self.left > 0.0
    }

    /// Whatever is left, which the fade has been hiding, must not come back with a new hit.
    fn hold_for(&mut self, time: f32, fade: f32) {
        let share = self.share();
        for spring in [&mut self.offset, &mut self.buckle] {
            (spring.value, spring.velocity) = (spring.value * share, spring.velocity * share);
        }
        (self.left, self.fade) = (time, fade.min(time));
    }

    fn share(&self) -> f32 {
        ease(0.0, self.fade.max(1e-6), self.left)
    }

    /// `muscle` is the pelvis's, and `time` the length of the reaction.
    pub fn push(&mut self, skeleton: &Skeleton, push: &Push, muscle: Muscle, time: f32) {
        let (figure, give) = (&skeleton.figure, push.profile.hips_give);
        let time = time.max(self.left);
        self.hold_for(time, 0.5 * time);
        (self.hertz, self.damping) = (muscle.hertz.max(WEAKEST), muscle.damping_ratio.max(0.6));
        // Softer legs would otherwise give several times as far.
        let scale = give * figure.stride * (self.hertz / 2.0).sqrt();
        let felt = push.velocity - Vec3::y() * (0.5 * push.velocity.y);
        self.offset.velocity += felt.cap_magnitude(20.0) * (GIVE * scale);
        let is_struck = |upper: usize| skeleton.limbs[upper].subtree.contains(push.limb);
        if let Some(leg) = figure.legs.iter().find(|leg| is_struck(leg.upper)) {
            let middle: Vec3 = figure.legs.iter().map(|leg| leg.rest).sum();
            let towards = flat(leg.rest - middle / figure.legs.len() as f32);
            let way = towards.try_normalize(1e-9).unwrap_or_default() + Vec3::y();
            self.buckle.velocity += way * (push.limb_speed.min(20.0) * BUCKLE * scale);
        }
    }

    pub fn halt(&mut self) {
        (self.offset.velocity, self.buckle.velocity) = Default::default();
    }

    /// Whether it goes on for over `time` seconds.
    pub fn outlasts(&self, time: f32) -> bool {
        self.left > time
    }

    /// Has it fade out within `time` seconds.
    pub fn release(&mut self, time: f32) {
        if self.left > time {
            self.hold_for(time, time);
        }
    }

    pub fn advance(&mut self, dt: f32) {
        self.left -= dt;
        if !self.is_active() {
            return *self = Self::default();
        }
        (self.offset).chase(Vec3::zeros(), self.hertz, self.damping, dt);
        (self.buckle).chase(Vec3::zeros(), 0.7 * self.hertz, 0.9, dt);
    }

    /// Moves the pelvis. The feet are yet to be put back.
    pub fn pose(&self, posing: &mut Posing) {
        let (skeleton, share) = (posing.skeleton, self.share());
        if share == 0.0 {
            return;
        }
        let leg = skeleton.figure.legs.first();
        let farthest = leg.map_or(SLIDE * skeleton.size, |leg| FARTHEST * leg.length());
        let limited = |value: Vec3| value * (share / (value.norm() / farthest).hypot(1.0));
        let (offset, buckle) = (limited(self.offset.value), limited(self.buckle.value));
        let Some(leg) = leg else {
            return posing.shift(flat(offset));
        };
        let towards = posing.heading() * flat(buckle);
        let drop = DIP * flat(offset).norm() + 0.75 * buckle.y.max(0.0);
        posing.shift(offset + towards * 0.3 - Vec3::y() * drop);
        // The hip over the weak leg sinks farther, and the back makes up for most of that.
        let tilt = Vec3::y().cross(&towards) * (2.0 / leg.length());
        posing.turn(0, Quat::from_scaled_axis(tilt));
        posing.bend(skeleton.back, tilt * -0.6);
    }
}
