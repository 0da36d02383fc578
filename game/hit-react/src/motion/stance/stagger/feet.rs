//! Where each foot is during a stagger: planted, on its way, or back with the animation.
//!
//! Steps follow the way that the body really moves, so no foot slides if a controller holds it back.

use super::momentum::{Barrier, Momentum};
use crate::{
    motion::{
        posing::{arc, ease},
        stance::legs,
    },
    skeleton::{Build, Chain, Skeleton},
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Place, Pose, Quat, Vec3, angle_between, blend, flat, pose};
use std::f32::consts::PI;

/// Each is in seconds on a person: before the first step, a hurried step, and an easy one.
const REACTION: f32 = 0.07;
const HURRIED: f32 = 0.2;
const EASY: f32 = 0.32;
/// A foot that is this near to its animation needs no step: in legs' lengths, and in radians.
const NEAR: f32 = 0.013;
const ALIGNED: f32 = 0.15;
/// The rest are in legs' lengths. Two feet pass each other this far apart.
const LANE: f32 = 0.26;
/// A foot that is left this far behind is lifted, even with the other one in the air.
const OVERSTRETCHED: f32 = 0.68;
/// A shorter step is not worth taking before the body has stopped.
const SHORTEST: f32 = 0.1;
/// The lowest and the highest that a step lifts a foot.
const LOWEST: f32 = 0.06;
const HIGHEST: f32 = 0.12;
/// The farthest that a running foot is taken from its clip.
const GREATEST_WARP: f32 = 0.25;

/// Longer than any stagger, in seconds.
const FOR_EVER: f32 = 100.0;

/// The ground at a place.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub height: f32,
    pub normal: Vec3,
}

/// Finds ground that can be stepped on to, at about the height of a point.
pub type Ground<'a> = &'a dyn Fn(Vec3) -> Option<Foothold>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
enum Phase {
    /// It follows the clip, `warp` away from it.
    #[default]
    Animated,
    Planted,
    /// On its way from `place` to `aim`.
    Stepping,
    /// On its way from `place` to wherever the clip has it.
    Returning,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Foot {
    phase: Phase,
    /// The ankle's, in the world.
    place: Place,
    aim: Place,
    warp: Vec3,
    /// Of a step, from 0 to 1, and its length in seconds.
    progress: f32,
    duration: f32,
    /// How high that step goes, in metres.
    lift: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    OnTheGround,
    InTheAir,
}

/// What the feet go by in a tick.
pub struct Going<'a> {
    pub skeleton: &'a Skeleton,
    pub animated: &'a [Pose],
    /// The height of the animation's floor.
    pub level: f32,
    /// The way that the hips face, with the stagger's own turn.
    pub heading: Quat,
    pub momentum: &'a Momentum,
    /// What the game moves the root with, in m/s.
    pub own_velocity: Vec3,
    /// Whether the clip's own steps are too quick to be replaced, or it is in the air.
    pub is_running: bool,
    pub barrier: Option<&'a Barrier>,
    pub ground: Ground<'a>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Feet {
    feet: [Foot; 4],
    /// Until the next step may begin, in seconds.
    waits: f32,
    /// The first leg of those that stepped last.
    last: Option<u32>,
    /// Across the way that it goes, towards the first leg's lane.
    pub lane: Vec3,
}

/// Four legs step in diagonal pairs.
fn group(leg: usize) -> usize {
    (leg + leg / 2) % 2
}

impl Going<'_> {
    fn legs(&self) -> impl Iterator<Item = (usize, &Chain)> {
        self.skeleton.figure.legs.iter().enumerate()
    }

    fn velocity(&self) -> Vec3 {
        self.momentum.drift + flat(self.own_velocity)
    }

    /// Where the body will have gone in `time` seconds.
    fn travel(&self, time: f32) -> Vec3 {
        let tempo = self.skeleton.figure.tempo();
        let way = self.momentum.travel(time, tempo) + flat(self.own_velocity) * time;
        self.barrier.map_or(way, |barrier| {
            let gap = barrier.distance(self.animated[0].translation.vector) - barrier.margin;
            way + barrier.normal * (-way.dot(&barrier.normal) - gap.max(0.0)).max(0.0)
        })
    }

    /// Where a foot would stand under the body as it is now.
    fn under_hips(&self, leg: &Chain) -> Vec3 {
        let pelvis = self.skeleton.limbs[0].rest.translation.vector;
        flat(self.animated[0].translation.vector + self.heading * (leg.rest - pelvis))
    }
}

impl Feet {
    pub fn begin(skeleton: &Skeleton) -> Self {
        Self {
            waits: REACTION * skeleton.figure.tempo(),
            ..Self::default()
        }
    }

    pub fn are_animated(&self) -> bool {
        let is_back = |foot: &Foot| foot.phase == Phase::Animated && foot.warp == Vec3::zeros();
        self.feet.iter().all(is_back)
    }

    /// Where each foot that is not the animation's stands, or last stood.
    pub fn placed(&self) -> impl Iterator<Item = Vec3> {
        let placed = self
            .feet
            .iter()
            .filter(|foot| foot.phase != Phase::Animated);
        placed.map(|foot| foot.place.position)
    }

    /// Moves them with their floor.
    pub fn carry(&mut self, by: &Pose) {
        for foot in &mut self.feet {
            foot.place = (by * foot.place.pose()).into();
            foot.aim = (by * foot.aim.pose()).into();
        }
        self.lane = by.rotation * self.lane;
    }

    /// Calls `landed` with each leg that comes down.
    pub fn advance(&mut self, going: &Going, dt: f32, mut landed: impl FnMut(usize)) {
        self.choose_lanes(going);
        self.waits -= dt;
        for (index, leg) in going.legs() {
            let foot = &mut self.feet[index];
            if matches!(foot.phase, Phase::Stepping | Phase::Returning) {
                foot.progress += dt / foot.duration;
                if foot.phase == Phase::Returning {
                    // The clip may take its foot away meanwhile.
                    let wanted = foot.lift_for(&legs::foot(going.animated, leg), leg);
                    foot.lift = wanted.clamp(foot.lift, foot.lift + 0.6 * leg.length() * dt);
                }
                if foot.progress < 1.0 {
                    continue;
                }
                if foot.lift > 0.02 * leg.length() {
                    landed(index);
                }
                (foot.place, foot.warp) = (foot.aim, Vec3::zeros());
                foot.phase = match foot.phase {
                    Phase::Stepping => Phase::Planted,
                    _ => Phase::Animated,
                };
            } else if foot.phase == Phase::Animated {
                self.follow_clip(going, index, dt);
            }
        }
        self.step_if_due(going, dt);
    }

    /// Each foot keeps to its own side of the way that the body goes.
    fn choose_lanes(&mut self, going: &Going) {
        let way = going.momentum.velocity + flat(going.own_velocity);
        let Some(across) = Vec3::y().cross(&way).try_normalize(0.05) else {
            return;
        };
        let legs = &going.skeleton.figure.legs;
        let at = |leg: usize| self.foot(going, leg).translation.vector;
        let apart = at(0) - at(1) + going.heading * (legs[0].rest - legs[1].rest);
        let kept = self.lane * legs[0].length();
        self.lane = across * 1.0_f32.copysign((apart + kept).dot(&across));
    }

    fn follow_clip(&mut self, going: &Going, index: usize, dt: f32) {
        let leg = &going.skeleton.figure.legs[index];
        let contact = legs::contact(going.skeleton, going.animated, leg, going.level);
        let (now, foot) = (self.foot(going, index), &mut self.feet[index]);
        let (drift, is_over) = (going.momentum.drift, going.momentum.is_spent());
        if going.is_running {
            // On the ground it stays behind as the body is pushed on. In the air it gets ahead.
            let ahead = (drift * 0.1 - foot.warp) * (1.0 - (-20.0 * dt).exp());
            foot.warp += ahead.lerp(&(-drift * dt), if is_over { 0.0 } else { contact });
            foot.warp = foot.warp.cap_magnitude(GREATEST_WARP * leg.length());
            if is_over && foot.warp.norm() < 1e-3 * leg.length() {
                foot.warp = Vec3::zeros();
            }
        } else if !is_over || foot.warp != Vec3::zeros() {
            (foot.phase, foot.place) = (Phase::Planted, now.into());
            foot.place.position -= going.velocity() * dt * contact;
            if contact < 0.5 {
                self.step(going, index, 0.0, Start::InTheAir);
                self.last = Some(group(index) as u32);
                self.waits = self.waits.max(self.feet[index].duration);
            }
        }
    }

    fn step_if_due(&mut self, going: &Going, dt: f32) {
        let planted = |feet: &Self, which: usize| {
            let legs = going.legs().map(|(index, _)| index);
            let phases = feet.feet.map(|foot| foot.phase);
            legs.filter(move |&leg| group(leg) == which && phases[leg] == Phase::Planted)
        };
        // How far a group's feet are behind where the body will be, in legs' lengths.
        let behind = |feet: &Self, which: usize, time: f32| {
            let gaps = planted(feet, which).map(|index| {
                let leg = &going.skeleton.figure.legs[index];
                let hip = going.animated[leg.upper].translation.vector + going.travel(time);
                flat(hip - feet.feet[index].place.position).norm() / leg.length()
            });
            gaps.reduce(f32::max)
        };
        let [first, second] = [0, 1].map(|which| behind(self, which, Self::step_time(going)));
        let due = match (first, second) {
            _ if self.waits > 0.0 => {
                let is_lost = |&which: &usize| {
                    behind(self, which, 0.0) > Some(OVERSTRETCHED) && going.velocity().norm() > 0.5
                };
                [0, 1].into_iter().find(is_lost)
            }
            (Some(first), Some(second)) => Some(match self.last {
                Some(last) => 1 - last as usize,
                None => self.first_to_step(going, [first, second]),
            }),
            _ => first.map(|_| 0).or(second.map(|_| 1)),
        };
        let Some(which) = due else { return };
        let late = (-self.waits).clamp(0.0, dt);
        self.waits = 0.0;
        for index in planted(self, which) {
            self.step(going, index, late, Start::OnTheGround);
            let foot = &self.feet[index];
            self.waits = self.waits.max(foot.duration - late);
        }
        self.last = Some(which as u32);
    }

    /// The one that would be left farthest behind. Sideways the near one opens the stance, if there is time.
    fn first_to_step(&self, going: &Going, behind: [f32; 2]) -> usize {
        let trailing = usize::from(behind[1] > behind[0]);
        let way = going.heading.inverse() * going.momentum.velocity;
        if way.x.abs() < way.z.abs() || behind[trailing] > 0.55 {
            return trailing;
        }
        usize::from(going.skeleton.figure.legs[0].side * way.x < 0.0)
    }

    fn step_time(going: &Going) -> f32 {
        let tempo = going.skeleton.figure.tempo();
        let speed = (going.momentum.velocity + flat(going.own_velocity)).norm() / tempo;
        (EASY + (HURRIED - EASY) * (speed / 2.2).min(1.0).sqrt()) * tempo
    }

    /// Lifts a foot, which should have left `late` seconds ago, if it has anywhere to go.
    fn step(&mut self, going: &Going, index: usize, late: f32, start: Start) {
        let leg = &going.skeleton.figure.legs[index];
        let duration = Self::step_time(going) * if start == Start::InTheAir { 0.8 } else { 1.0 };
        let remains = going
            .momentum
            .travel(FOR_EVER, going.skeleton.figure.tempo());
        let is_home =
            going.is_running || (remains.norm() < 0.01 * leg.length() && !going.momentum.is_drawn);
        let aim = (!is_home).then(|| self.aim(going, index, duration - late));
        let foot = &mut self.feet[index];
        let is_needless = |aim: Pose| {
            (aim.translation.vector - foot.place.position).norm() < SHORTEST * leg.length()
        };
        if aim.is_some_and(is_needless) && start == Start::OnTheGround {
            foot.duration = 0.0;
            return;
        }
        (foot.progress, foot.duration) = (late / duration, duration);
        foot.phase = aim.map_or(Phase::Returning, |_| Phase::Stepping);
        let animated = legs::foot(going.animated, leg);
        foot.aim = aim.unwrap_or(animated).into();
        let is_turned = angle_between(&foot.aim.rotation, &foot.place.rotation) > ALIGNED;
        foot.lift = foot
            .lift_for(&foot.aim.pose(), leg)
            .max(f32::from(is_turned) * LOWEST * leg.length());
        if foot.lift == 0.0 {
            foot.duration *= 0.5;
        }
    }

    /// Where a foot that lands in `time` seconds is to come down.
    fn aim(&self, going: &Going, index: usize, time: f32) -> Pose {
        let (skeleton, leg) = (going.skeleton, &going.skeleton.figure.legs[index]);
        let (body, length) = (going.animated[0].translation.vector, leg.length());
        // A little beyond the middle of the time for which it will bear the body.
        let ahead = going.travel(1.65 * time);
        let ahead = going.travel(time) + (ahead - going.travel(time)).cap_magnitude(0.42 * length);
        let mut spot = going.under_hips(leg);
        let middle = (spot + going.under_hips(&skeleton.figure.legs[index ^ 1])) / 2.0;
        let lane = self.lane * if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let width = LANE
            * length
            * if skeleton.figure.build == Build::Quadruped {
                0.6
            } else {
                1.0
            };
        spot += lane * (width / 2.0 - (spot - middle).dot(&lane)).max(0.0);
        let mut rotation = going.heading * skeleton.limbs[leg.end].rest.rotation;
        let mut ankle = leg.rest.y;

        // A last step goes straight to where a standing clip will have the foot.
        let is_last = (going.travel(FOR_EVER) - ahead).norm() < 0.06 * length;
        if is_last && legs::contact(skeleton, going.animated, leg, going.level) == 1.0 {
            let animated = legs::foot(going.animated, leg);
            spot = flat(animated.translation.vector) + going.travel(FOR_EVER) - ahead;
            (rotation, ankle) = (animated.rotation, animated.translation.y - going.level);
        }
        spot += ahead;
        if let Some(barrier) = going.barrier {
            spot += barrier.normal * (0.12 * length - barrier.distance(spot)).max(0.0);
        }
        let from = self.feet[index].place;
        let sole = rotation * skeleton.limbs[leg.end].solid.centre;
        for share in [1.0, 0.6, 0.2] {
            let spot = flat(body).lerp(&spot, share) + Vec3::y() * going.level;
            if let Some((spot, hold)) = foothold(going.ground, spot, flat(sole)) {
                let tilt = arc(Vec3::y(), hold.normal);
                let height = hold.height + ankle / hold.normal.y;
                return pose(flat(spot) + Vec3::y() * height, tilt * rotation);
            }
        }
        from.pose()
    }

    pub fn aloft(&self, index: usize) -> f32 {
        let foot = &self.feet[index];
        ease(0.5, 0.25, (foot.progress - 0.5).abs()) * f32::from(foot.phase == Phase::Stepping)
    }

    /// How much of a foot's height it is about to lose, in metres, with its ankle at this `height`.
    pub fn descent(&self, index: usize, height: f32) -> f32 {
        let foot = &self.feet[index];
        let share = ease(0.3, 0.75, foot.progress) * f32::from(foot.phase == Phase::Stepping);
        (height - foot.aim.position.y).max(0.0) * share
    }

    /// A leg's ankle and foot as they are to be drawn.
    pub fn foot(&self, going: &Going, index: usize) -> Pose {
        let (foot, leg) = (&self.feet[index], &going.skeleton.figure.legs[index]);
        let animated = legs::foot(going.animated, leg);
        match foot.phase {
            Phase::Animated => Pose::from(foot.warp) * animated,
            Phase::Planted => foot.place.pose(),
            Phase::Stepping => foot.swing(&foot.aim.pose(), leg, going),
            Phase::Returning => foot.swing(&animated, leg, going),
        }
    }
}

/// A place near `ankle` for a sole whose middle is `sole` from its ankle. On stairs it is moved until
/// it lies on one tread.
fn foothold(ground: Ground, ankle: Vec3, sole: Vec3) -> Option<(Vec3, Foothold)> {
    [0.0, -0.8, 0.8, -1.6, 1.6].into_iter().find_map(|shift| {
        let ankle = ankle + sole * shift;
        let middle = ground(ankle + sole)?;
        let height_at = |share: f32| {
            middle.height - (sole * (share - 1.0)).dot(&middle.normal) / middle.normal.y
        };
        let is_clear = [-1.2, 3.2].into_iter().all(|share| {
            let end = ground(flat(ankle + sole * share) + Vec3::y() * middle.height);
            end.is_none_or(|end| end.height < height_at(share) + 0.2 * sole.norm() + 1e-3)
        });
        let height = height_at(0.0);
        is_clear.then_some((ankle, Foothold { height, ..middle }))
    })
}

impl Foot {
    /// How high it is to be lifted on its way to `to`, in metres.
    fn lift_for(&self, to: &Pose, leg: &Chain) -> f32 {
        let distance = (to.translation.vector - self.place.position).norm() / leg.length();
        ease(NEAR, 1.6 * NEAR, distance) * (LOWEST + 0.09 * distance).min(HIGHEST) * leg.length()
    }

    /// It is off the ground before it sets out, and there before it comes down.
    fn swing(&self, to: &Pose, leg: &Chain, going: &Going) -> Pose {
        let (progress, way) = (self.progress, to.translation.vector - self.place.position);
        let (lift, arch) = (self.lift, (PI * progress).sin().max(0.0));
        let stair = ease(0.0, 0.3, way.y.abs() / leg.length());
        let along = match way.y > 0.0 {
            true => ease(0.1 + 0.22 * stair, 0.92, progress),
            false => ease(0.1, 0.92 - 0.15 * stair, progress),
        };
        let climbed = if way.y > 0.0 {
            ease(0.0, 0.5, progress)
        } else {
            ease(0.35 + 0.15 * stair, 1.0, progress)
        };
        // The toes hang as the foot leaves the ground.
        let hang = lift / leg.length() * 3.0 * arch * arch * (1.3 - progress);
        let toes = 1.5 * going.skeleton.limbs[leg.end].solid.radius * f32::from(leg.has_end());
        let height = way.y * climbed + lift * arch * (1.3 - 0.6 * arch) + toes * hang.sin();
        // One that trails far behind comes up at the heel, or its knee would lock and snap.
        let place = self.place.position + flat(way) * along;
        let trailing = flat(place - going.animated[leg.upper].translation.vector).norm();
        let height =
            height + 0.5 * (trailing - 0.35 * leg.length()).max(0.0) * arch * (1.0 - along);
        let rotation = blend(&self.place.rotation, &to.rotation, along);
        pose(
            place + Vec3::y() * height,
            Quat::from_scaled_axis(going.heading * Vec3::x() * hang) * rotation,
        )
    }
}
