//! What is left of a push, and how the feet, a wall or an edge take it away.
//!
//! The body is one point that its feet slow at a steady rate. How far it goes and whether it falls
//! then depend on the push alone, whatever the stance, the rig or the tick rate.

use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Vec3, flat};

/// Each is in m/s on a person. A push of 1 m/s on the chest gives the body `GAIN`.
pub const GAIN: f32 = 0.3;
/// Below this the feet need not move.
pub const FIRST_STEP: f32 = 0.45;
/// Above this they cannot keep up.
pub const TOO_FAST: f32 = 3.0;
const FASTEST: f32 = 3.6;
/// A body that reaches an edge faster than this goes over.
const TOPPLES: f32 = 0.5;
/// Each is in m/s²: what steps slow it by, what they can when an edge is near, and what arms can.
pub const BRAKING: f32 = 1.7;
const AT_EDGE: f32 = 6.0;
const AT_WALL: f32 = 14.0;
/// The hips follow the chest with this lag, in seconds.
const LAG: f32 = 0.06;
/// In seconds. It divides the usual ticks, which so get the same result.
const SUBSTEP: f32 = 1.0 / 240.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub enum BarrierKind {
    /// High enough for the hands.
    #[default]
    Wall,
    /// Too high to step on to, and too low for the hands.
    Kerb,
    Edge,
}

/// An upright plane that it does not step through.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Barrier {
    pub kind: BarrierKind,
    pub point: Vec3,
    /// Level, towards the character.
    pub normal: Vec3,
    /// How near the middle of the body is meant to come, and how near it can, in metres.
    pub margin: f32,
    pub brink: f32,
}

impl Barrier {
    /// In metres, negative beyond it.
    pub fn distance(&self, from: Vec3) -> f32 {
        (from - self.point).dot(&self.normal)
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Momentum {
    /// Level, over the floor, in m/s.
    pub velocity: Vec3,
    /// The hips', which follows that.
    pub drift: Vec3,
    /// How steeply the ground rises ahead, in metres for each metre.
    pub grade: f32,
    /// Whether a pull keeps it going.
    pub is_drawn: bool,
}

/// What came of a tick.
#[derive(Clone, Copy, Default)]
pub struct Moved {
    pub by: Vec3,
    pub went_over: bool,
}

impl Momentum {
    pub fn add(&mut self, change: Vec3, tempo: f32) {
        self.velocity = (self.velocity + flat(change)).cap_magnitude(FASTEST * tempo);
    }

    pub fn is_spent(&self) -> bool {
        self.velocity == Vec3::zeros() && self.drift == Vec3::zeros()
    }

    /// In m/s².
    fn braking(&self) -> f32 {
        BRAKING * (1.0 + self.grade.clamp(-0.15, 0.7))
    }

    /// Moves a body at `from` on for `dt` seconds, with its feet slowing it `haste` times as hard as usual.
    pub fn advance(
        &mut self,
        from: Vec3,
        barrier: Option<&Barrier>,
        (haste, tempo): (f32, f32),
        dt: f32,
    ) -> Moved {
        let steps = (dt / SUBSTEP - 1e-3).ceil().clamp(1.0, 240.0);
        let (dt, mut moved) = (dt / steps, Moved::default());
        let follows = 1.0 - (-dt / (LAG * tempo)).exp();
        for _ in 0..steps as usize {
            self.velocity -= self.velocity.cap_magnitude(self.braking() * haste * dt);
            self.drift += (self.velocity - self.drift) * follows;
            if let Some(barrier) = barrier {
                moved.went_over |= self.meet(barrier, from + moved.by, tempo, dt);
            }
            moved.by += self.drift * dt;
        }
        if self.velocity == Vec3::zeros() && self.drift.norm() < 0.02 * tempo {
            self.drift = Vec3::zeros();
        }
        moved
    }

    /// Slows it so as to stop just short of a barrier. True if an edge came too soon.
    fn meet(&mut self, barrier: &Barrier, at: Vec3, tempo: f32, dt: f32) -> bool {
        let (gap, normal) = (barrier.distance(at) - barrier.margin, barrier.normal);
        let is_edge = barrier.kind == BarrierKind::Edge;
        let has_room = barrier.distance(at) > barrier.brink;
        if is_edge && !has_room && -self.drift.dot(&normal) > TOPPLES * tempo {
            return true;
        }
        let most = if is_edge { AT_EDGE } else { AT_WALL };
        // An edge is fought from farther off, with strength to spare.
        let allowed = (if is_edge { 1.0 } else { 2.0 } * most * gap.max(0.0)).sqrt();
        for velocity in [&mut self.velocity, &mut self.drift] {
            let excess = (-velocity.dot(&normal) - allowed).max(0.0);
            let is_gradual = is_edge && has_room;
            *velocity += normal
                * if is_gradual {
                    excess.min(most * dt)
                } else {
                    excess
                };
        }
        false
    }

    /// How far it will go in the next `time` seconds, with nothing in the way.
    pub fn travel(&self, time: f32, tempo: f32) -> Vec3 {
        if self.is_drawn {
            return self.velocity * time;
        }
        let speed = self.velocity.norm();
        let moving = time.min(speed / self.braking());
        let slowing = self.velocity.try_normalize(0.0).unwrap_or_default() * self.braking();
        let then = self.velocity - slowing * moving;
        (self.velocity + then) * (moving / 2.0) + (self.drift - then) * (LAG * tempo)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), ..Default::default() })]

        #[test]
        fn a_body_stops_where_it_was_foreseen_to_or_else_short_of_a_wall(
            push in prop::array::uniform2(-2.0_f32..2.0), dt in 0.004_f32..0.05, wall in 0.4_f32..4.0,
        ) {
            let barrier = Barrier {
                point: Vec3::z() * wall, normal: -Vec3::z(), margin: 0.3, ..Barrier::default()
            };
            for barrier in [None, Some(&barrier)] {
                let (mut momentum, mut at) = (Momentum::default(), Vec3::zeros());
                momentum.add(Vec3::new(push[0], 0.0, push[1]), 1.0);
                let foreseen = momentum.travel(10.0, 1.0);
                while !momentum.is_spent() {
                    at += momentum.advance(at, barrier, (1.0, 1.0), dt).by;
                }
                match barrier {
                    None => prop_assert!((at - foreseen).norm() < 0.015),
                    Some(_) => prop_assert!(at.z < wall - 0.29),
                }
            }
        }
    }
}
