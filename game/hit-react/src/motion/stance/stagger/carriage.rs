//! How a staggering body holds itself: it leans and crouches, and throws its arms out.

use super::momentum::{Barrier, BarrierKind};
use crate::{
    motion::{
        posing::{Posing, ease},
        spring::{Fade, Spring},
    },
    skeleton::{Build, Chain, LimbSet, Skeleton},
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Pose, Quat, Vec3, point};
use std::f32::consts::{PI, TAU};

/// How far the trunk leans at 1 m/s, and what a lost cause leans towards, in radians.
const LEAN: f32 = 0.24;
const TOPPLE: f32 = 2.0;
/// The farthest that the hips turn towards the way that it goes, in radians.
const TURN: f32 = 0.55;
/// How far it crouches, as a share of a leg's length.
const CROUCH: f32 = 0.07;
/// How fast the arms circle, in hertz.
const CIRCLING: f32 = 1.4;

/// What the carriage answers to.
pub struct Plight<'a> {
    /// Level, as on a person, in m/s.
    pub velocity: Vec3,
    /// Across that, towards the first leg's lane.
    pub lane: Vec3,
    /// Whether its clip still places its feet.
    pub is_running: bool,
    pub grade: f32,
    pub is_falling: bool,
    /// The limbs that are to be left as they are.
    pub still: LimbSet,
    pub barrier: Option<&'a Barrier>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Carriage {
    /// Level, towards where the trunk leans, in radians.
    lean: Spring,
    /// Level, towards where it goes. Its length is the effort, from 0 to 1.
    effort: Spring,
    /// X is how far it bends forwards, and Y how far it turns, in radians. Z is its alarm, from 0 to 1.
    stoop: Spring,
    /// Y is how far it crouches, in legs' lengths.
    crouch: Spring,
    /// Of the arms' circles, in radians.
    phase: f32,
    /// The wall that the hands go to.
    wall: Barrier,
    bracing: Fade,
    /// How much each arm is kept from joining in.
    kept: [Fade; 2],
}

impl Carriage {
    pub fn is_at_rest(&self) -> bool {
        let springs = [self.lean, self.effort, self.stoop, self.crouch];
        self.bracing.is_out() && springs.iter().all(|spring| spring.is_at_rest(3e-3))
    }

    pub fn carry(&mut self, by: &Pose) {
        (self.wall.point, self.wall.normal) =
            (point(by, self.wall.point), by.rotation * self.wall.normal);
    }

    pub fn effort(&self) -> f32 {
        (self.crouch.value.y / CROUCH).clamp(0.0, 1.0)
    }

    /// The hips' turn from the animation's.
    pub fn turn(&self) -> Quat {
        Quat::from_scaled_axis(Vec3::y() * self.stoop.value.y)
    }

    pub fn advance(&mut self, posing: &Posing, plight: &Plight, dt: f32) {
        let (figure, heading) = (&posing.skeleton.figure, posing.heading());
        let dt = dt / figure.tempo().max(0.8);
        let is_new = self.effort == Spring::default();
        for (kept, arm) in self.kept.iter_mut().zip(&figure.arms) {
            let wanted = f32::from(plight.still.contains(arm.upper));
            kept.chase(wanted, 0.25, if is_new { 1.0 } else { dt });
        }
        let gap = plight.barrier.map(|barrier| {
            (barrier.distance(posing.joint(0)) - barrier.margin) / posing.skeleton.size
        });
        let is_near = |kind, within: f32| {
            plight.barrier.is_some_and(|barrier| barrier.kind == kind) && gap < Some(within)
        };
        let teeters = plight.barrier.filter(|_| is_near(BarrierKind::Edge, 0.4));
        let velocity = teeters.map_or(plight.velocity, |edge| -edge.normal * 1.6);
        let (speed, way) = (velocity.norm(), velocity.try_normalize(1e-6));
        let (way, effort) = (way.unwrap_or_default(), ease(0.0, 1.0, speed));
        let own_way = heading.inverse() * way;

        // Driven backwards, it doubles over to keep its weight in front.
        let backwards = (-own_way.z).max(0.0) * f32::from(!plight.is_falling);
        let (lean, crouch, hertz) = match plight.is_falling {
            // It is still going over as the ragdoll takes it.
            true => (TOPPLE, 0.5, 0.55),
            false => {
                let crouch = (CROUCH + 0.2 * (-plight.grade).clamp(0.0, 0.6))
                    * f32::from(!plight.is_running);
                (LEAN * speed * (1.0 - 0.6 * backwards), crouch * effort, 1.7)
            }
        };
        self.lean.chase(way * lean, hertz, 0.6, dt);
        self.crouch.chase(Vec3::y() * crouch, 1.3 * hertz, 0.9, dt);
        self.effort.chase(way * effort, 2.4, 0.9, dt);
        // Sideways, the hips turn so that each is over its own foot's lane.
        let side = figure.legs[0].side * (heading.inverse() * plight.lane).z;
        let turn = -TURN * side * ease(0.8, 2.0, speed) * f32::from(figure.legs.len() == 2);
        let stoop = (0.16 + 0.3 * backwards) * effort;
        let alarm = if teeters.is_some() {
            1.0
        } else {
            ease(1.0, 3.0, speed)
        };
        self.stoop
            .chase(Vec3::new(stoop, turn, alarm), 1.7, 0.9, dt);
        self.phase = (self.phase + TAU * CIRCLING * dt) % TAU;

        let wall = plight.barrier.filter(|_| is_near(BarrierKind::Wall, 0.55));
        self.wall = wall.copied().unwrap_or(self.wall);
        let (target, time) = wall.map_or((0.0, 0.6), |_| (1.0, 0.16));
        self.bracing.chase(target, time, dt);
    }

    /// Leaves a `still` back or neck as it is, and the feet to be planted.
    pub fn pose(&self, posing: &mut Posing, still: LimbSet) {
        let (skeleton, heading) = (posing.skeleton, self.turn() * posing.heading());
        let (figure, effort) = (&skeleton.figure, self.effort.value);
        let (back, neck) = (skeleton.back.without(still), skeleton.neck.without(still));
        let length = figure.legs[0].length();
        posing.shift(-self.crouch.value * length);
        let lean = self.lean.value * (1.0 - 0.7 * self.bracing.share());
        let lean = Vec3::y().cross(&lean);
        if figure.build == Build::Quadruped {
            // It rolls on its legs, hardly pitches, and its head is left behind.
            let roll = heading * Vec3::z() * lean.dot(&(heading * Vec3::z()));
            posing.turn(0, Quat::from_scaled_axis(roll * 0.6 + lean * 0.15));
            posing.bend(
                back,
                Vec3::y() * (-0.5 * (heading.inverse() * self.lean.value).x),
            );
            return posing.bend(neck, -lean);
        }
        let stoop = heading * Vec3::x() * self.stoop.value.x * (1.0 - 0.7 * self.bracing.share());
        posing.turn(
            0,
            Quat::from_scaled_axis(lean * 0.55 + stoop * 0.5) * self.turn(),
        );
        posing.bend(
            back,
            lean * 0.45 + stoop * 0.5 - Vec3::y() * (0.4 * self.stoop.value.y),
        );
        posing.bend(neck, (lean + stoop) * -0.55);
        for (arm, free) in self.free_arms(skeleton) {
            let weight = (effort.norm() * 0.9).min(1.0) * free;
            posing.partly(arm, weight, |posing| self.throw_out(posing, arm, heading));
        }
    }

    /// Each arm that joins in, and how much.
    fn free_arms<'a>(
        &self,
        skeleton: &'a Skeleton,
    ) -> impl Iterator<Item = (&'a Chain, f32)> + use<'a> {
        let arms = skeleton
            .figure
            .arms
            .iter()
            .zip(self.kept.map(|kept| 1.0 - kept.share()));
        arms.filter(|(_, free)| *free > 0.0)
    }

    /// Out to the side and against the way that it goes, in circles that grow with its alarm.
    fn throw_out(&self, posing: &mut Posing, arm: &Chain, heading: Quat) {
        let (way, alarm) = (heading.inverse() * self.effort.value, self.stoop.value.z);
        // Never quite opposite, or it would look like a machine.
        let (sin, cos) = (self.phase + if arm.side > 0.0 { 0.0 } else { 0.8 * PI }).sin_cos();
        let swing = 0.16 + 0.34 * alarm;
        let direction = Vec3::new(
            arm.side * (0.8 - 0.25 * (-way.z).max(0.0)),
            -0.5 + 0.3 * alarm - 0.45 * way.x * arm.side + swing * sin,
            0.3 - 0.45 * way.z + swing * cos,
        );
        let hand =
            posing.joint(arm.upper) + heading * direction.normalize() * (0.88 * arm.length());
        posing.aim(arm, hand, heading * Vec3::new(0.2 * arm.side, -0.7, -0.7));
    }

    /// Puts the hands on a wall. Call after the flinch, so that they stay there.
    pub fn brace(&self, posing: &mut Posing) {
        let (skeleton, normal) = (posing.skeleton, self.wall.normal);
        if self.bracing.is_out() {
            return;
        }
        let heading = posing.heading();
        let facing = heading.inverse() * -normal;
        let behind = ease(0.0, -0.7, facing.z);
        for (arm, free) in self.free_arms(skeleton) {
            let (shoulder, length) = (posing.joint(arm.upper), arm.length());
            let beside = Vec3::new(0.25 * arm.side, -0.1 - 0.6 * behind, 0.3 * facing.x.abs());
            let spot = shoulder + heading * beside * length;
            let hand =
                spot - normal * (self.wall.distance(spot) - skeleton.limbs[arm.end].thickness());
            let pole = heading * Vec3::new(0.7 * arm.side, behind - 1.0, -0.3 * behind);
            // The far arm of a body that comes sideways would go through its chest.
            let weight = free * self.bracing.share() * ease(-0.8, -0.3, facing.x * arm.side);
            posing.partly(arm, weight, |posing| {
                posing.aim(arm, hand, pole);
                let out = heading * Vec3::new(arm.side, 0.0, 1.0);
                let fingers = Vec3::y() * (1.0 - 2.0 * behind) + out * 0.4;
                posing.lay_hand(arm, fingers - normal * fingers.dot(&normal), -normal);
            });
        }
        for arm in &skeleton.figure.arms {
            let palm = skeleton.limbs[arm.end].centre(&posing.poses[arm.end]);
            let depth = (skeleton.limbs[arm.end].thickness() - self.wall.distance(palm)).max(0.0);
            let rotation = posing.poses[arm.end].rotation;
            posing.reach(
                arm,
                posing.tip(arm) + normal * depth * ease(0.0, 0.1, self.bracing.share()),
            );
            posing.orient_end(arm, rotation);
        }
    }
}
