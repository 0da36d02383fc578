//! A push beyond the feet: the body travels, and takes steps until it has stopped or falls.

mod carriage;
mod feet;
mod momentum;

pub use feet::{Foothold, Ground};
pub use momentum::{BRAKING, Barrier, BarrierKind, FIRST_STEP, GAIN, Momentum, TOO_FAST};

use crate::{
    motion::{posing::Posing, spring::Spring},
    skeleton::{LimbSet, Skeleton},
};
use carriage::{Carriage, Plight};
use feet::{Feet, Going};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Pose, Vec3, point};

/// Each is in seconds on a person: how long it keeps its feet under a push that is too hard, and how
/// long it stays at a wall or an edge.
const LAST_STRIDE: f32 = 0.3;
const LINGERS: f32 = 0.45;
/// Above the first speed a clip's own steps are kept, until it drops below the second. In m/s on a person.
const RUNNING: (f32, f32) = (2.3, 1.6);
/// How fast the hips rise again after a stride, per second.
const RISE_RATE: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Stagger {
    pub momentum: Momentum,
    feet: Feet,
    carriage: Carriage,
    pub barrier: Option<Barrier>,
    /// What the game moves the root with, over the floor, in m/s.
    pub own_velocity: Vec3,
    is_running: bool,
    /// How long until it falls, in seconds.
    pub falls_in: Option<f32>,
    /// The root's height over the ground as it began, in metres. `None` while it is on no collider.
    pub clearance: Option<f32>,
    /// Y is how far its root is above where the ground would have it, in metres.
    pub climb: Spring,
    /// How long it has been without momentum, in seconds.
    calm_for: f32,
    /// How far the pelvis was lowered for the feet in the last tick, in metres.
    drop: f32,
}

impl Stagger {
    pub fn begin(skeleton: &Skeleton, momentum: Momentum, own_velocity: Vec3) -> Self {
        Self {
            momentum,
            own_velocity,
            feet: Feet::begin(skeleton),
            ..Self::default()
        }
    }

    /// Whether it is still finding its feet, and not only settling.
    pub fn is_stepping(&self) -> bool {
        !self.momentum.is_spent() || !self.feet.are_animated() || self.falls_in.is_some()
    }

    pub fn is_over(&self, skeleton: &Skeleton) -> bool {
        let is_upright = self.carriage.is_at_rest() && self.drop < 1e-4 * skeleton.size;
        !self.is_stepping() && self.climb.is_at_rest(1e-4 * skeleton.size) && is_upright
    }

    /// Whether the feet that it has placed can be those of a body that stands at `place`.
    pub fn is_near(&self, skeleton: &Skeleton, place: Vec3) -> bool {
        self.feet
            .placed()
            .all(|foot| (foot - place).norm() < skeleton.reach)
    }

    /// Moves all that it knows of the world with the floor.
    pub fn carry(&mut self, by: &Pose) {
        self.feet.carry(by);
        self.carriage.carry(by);
        if let Some(barrier) = &mut self.barrier {
            (barrier.point, barrier.normal) =
                (point(by, barrier.point), by.rotation * barrier.normal);
        }
    }

    /// Returns how far a body at `from` goes in `dt` seconds, with its feet slowing it `haste` times as hard as usual.
    pub fn travel(&mut self, skeleton: &Skeleton, from: Vec3, haste: f32, dt: f32) -> Vec3 {
        let tempo = skeleton.figure.tempo();
        if self.momentum.velocity.norm() > TOO_FAST * tempo {
            self.falls_in.get_or_insert(LAST_STRIDE * tempo);
        }
        let barrier = self.barrier.as_ref();
        let moved = self.momentum.advance(from, barrier, (haste, tempo), dt);
        let falls_in = self.falls_in.map(|time| time - dt);
        self.falls_in = if moved.went_over { Some(0.0) } else { falls_in };
        self.calm_for = if self.momentum.is_spent() {
            self.calm_for + dt
        } else {
            0.0
        };
        self.barrier.take_if(|_| self.calm_for > LINGERS * tempo);
        moved.by
    }

    /// Takes the steps of this tick, and gives where each foot is. `level` is the height of the
    /// animation's floor, and `landed` hears of each leg that comes down.
    pub fn step(
        &mut self,
        posing: &Posing,
        (level, ground): (f32, Ground),
        still: LimbSet,
        dt: f32,
        landed: impl FnMut(usize),
    ) -> [Pose; 4] {
        let (skeleton, tempo) = (posing.skeleton, posing.skeleton.figure.tempo());
        let least = if self.is_running {
            RUNNING.1
        } else {
            RUNNING.0
        };
        self.is_running = self.own_velocity.norm() > least * tempo;
        let going = Going {
            skeleton,
            animated: posing.poses,
            level,
            heading: self.carriage.turn() * posing.heading(),
            momentum: &self.momentum,
            own_velocity: self.own_velocity,
            is_running: self.is_running,
            barrier: self.barrier.as_ref(),
            ground,
        };
        self.feet.advance(&going, dt, landed);
        let plight = Plight {
            velocity: self.momentum.velocity / tempo,
            lane: self.feet.lane,
            is_falling: self.falls_in.is_some(),
            is_running: self.is_running,
            grade: self.momentum.grade,
            still,
            barrier: self.barrier.as_ref(),
        };
        self.carriage.advance(posing, &plight, dt);
        let last = skeleton.figure.legs.len() - 1;
        std::array::from_fn(|leg| self.feet.foot(&going, leg.min(last)))
    }

    /// How much it keeps its knees bent, from 0 to 1.
    pub fn effort(&self) -> f32 {
        self.carriage.effort()
    }

    pub fn pose_body(&self, posing: &mut Posing, still: LimbSet) {
        self.carriage.pose(posing, still);
    }

    pub fn pose_hands(&self, posing: &mut Posing) {
        self.carriage.brace(posing);
    }

    /// The feet as the legs must be ready to reach them: one that is coming down is down.
    pub fn footfalls(&self, mut feet: [Pose; 4]) -> [Pose; 4] {
        for (leg, foot) in feet.iter_mut().enumerate() {
            foot.translation.y -= self.feet.descent(leg, foot.translation.y);
        }
        feet
    }

    /// From 0 for a foot that is down to 1 for one in mid-step.
    pub fn aloft(&self, leg: usize) -> f32 {
        self.feet.aloft(leg)
    }

    /// The hips sink at once as far as is `needed`, and take their time to rise.
    pub fn sink(&mut self, skeleton: &Skeleton, needed: f32, dt: f32) -> f32 {
        // A runner's foot may as well leave the ground early.
        let needed = needed.min(if self.is_running {
            0.04 * skeleton.size
        } else {
            needed
        });
        let rate = if self.falls_in.is_some() {
            0.0
        } else {
            RISE_RATE
        };
        self.drop = needed.max(self.drop * (-rate * dt).exp());
        self.drop
    }
}
