//! Simulates how the reacting limbs deviate from the animation.
//!
//! Each joint's state is a rotation away from its animated pose. With no push that stays exactly
//! zero, however wild the animation or fast the character, and bones can never change length.

mod contacts;
mod limits;
mod rows;
mod slack;
mod tree;

pub use contacts::Level;

use crate::{
    Limit, Muscle,
    body::{Body, LimbSet},
};
use contacts::{Contacts, Step};
use knockabout_support::space::{Pose, Quat, Vec3, blend, renormalised, rotation_vector};
use rows::Rows;
use std::f32::consts::TAU;
use tree::{Link, Motion, Push, Tree};

/// No joint turns faster than this, in radians per second, however hard it is hit.
const FASTEST: f32 = 40.0;
/// A joint faster than this is braked. That passes its momentum on, where a cap would lose it.
const BRAKED_ABOVE: f32 = 25.0;
/// A step is split so that no joint turns more than this in one part, in radians.
const GREATEST_TURN: f32 = 0.2;
/// Of a longer tick, only this many seconds are simulated.
const LONGEST_TICK: f32 = 0.1;
/// Friction in every joint, per second, so that a limp limb comes to hang still.
const FRICTION: f32 = 4.0;
/// Muscles weaker than this, in hertz, let gravity and lag show.
const SLACK_BELOW: f32 = 1.0;
/// Rounds of finding broken limits and contacts, and solving them.
const PASSES: usize = 4;

/// One limb's part of the simulation.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub muscle: Muscle,
    /// `None` keeps the ragdoll's own limits.
    pub limit: Option<Limit>,
    /// The turn away from the animation, in the bone's own frame.
    deviation: Quat,
    /// The same, one step earlier.
    previous: Quat,
    /// The velocity of its centre and its spin, beyond the animation's, in world space.
    velocity: Vec3,
    spin: Vec3,
    /// Its animated pose in the world, and in its parent limb.
    animated: Pose,
    relative: Pose,
    /// Its simulated pose in the world.
    pose: Pose,
    /// How much it hangs, from its own slack muscle or one above it: 0 to 1.
    hanging: f32,
    gravity: Vec3,
    /// Resistance added to its joint for this step alone.
    brake: f32,
    carriage: slack::Carriage,
}

impl State {
    fn slackness(&self) -> f32 {
        (1.0 - self.muscle.hertz / SLACK_BELOW).max(0.0)
    }
}

#[derive(Debug, Default)]
pub struct Simulation {
    pub states: Vec<State>,
    /// The limbs whose joints turn. Those below them that do not are carried along.
    free: LimbSet,
    /// How far the steps have run ahead of the ticks, as a share of one step.
    ahead: f32,
    tree: Tree,
    motions: Vec<Motion>,
    rows: Rows,
    contacts: Contacts,
}

impl Simulation {
    pub fn new(limbs: usize) -> Self {
        Self {
            states: vec![State::default(); limbs],
            tree: Tree::new(limbs),
            motions: vec![Motion::default(); limbs],
            ..Self::default()
        }
    }

    /// Forgets all motion.
    pub fn stop(&mut self) {
        self.free = LimbSet::EMPTY;
        self.tree.moving = LimbSet::EMPTY;
        self.ahead = 0.0;
        self.contacts.clear();
    }

    pub fn free(&self) -> LimbSet {
        self.free
    }

    pub fn moving(&self) -> LimbSet {
        self.tree.moving
    }

    pub fn pose(&self, limb: usize) -> &Pose {
        &self.states[limb].pose
    }

    /// The deviation as of this tick, which may fall between two steps.
    pub fn deviation(&self, limb: usize) -> Quat {
        let state = &self.states[limb];
        if self.ahead < 1e-3 {
            state.deviation
        } else {
            blend(&state.deviation, &state.previous, self.ahead)
        }
    }

    /// Puts the limbs on this tick's animation, each with the deviation that it had.
    pub fn follow(&mut self, body: &Body, animated: &[Pose], free: LimbSet) {
        let moving = free
            .iter()
            .fold(LimbSet::EMPTY, |all, limb| all | body.limbs[limb].subtree);
        let turned = animated[0].rotation * self.states[0].animated.rotation.inverse();
        for (index, (limb, state)) in body.limbs.iter().zip(&mut self.states).enumerate() {
            state.animated = animated[index];
            state.pose = animated[index];
            if !moving.contains(index) {
                continue;
            }
            let relative = limb
                .nodes
                .parent
                .map_or(Pose::identity(), |p| animated[p].inv_mul(&animated[index]));
            if !self.tree.moving.contains(index) {
                (state.velocity, state.spin, state.gravity, state.hanging) = Default::default();
                state.carriage = Default::default();
            } else if state.hanging == 0.0 {
                (state.velocity, state.spin) = (turned * state.velocity, turned * state.spin);
            }
            if !(free & self.free).contains(index) {
                (state.deviation, state.previous) = Default::default();
            } else if state.slackness() > 0.0 {
                // A limp joint is not turned by its animation: the deviation takes up the change.
                let change = relative.rotation.inverse() * state.relative.rotation;
                let kept = blend(&Quat::identity(), &change, state.slackness());
                (state.deviation, state.previous) = (kept * state.deviation, kept * state.previous);
            }
            state.relative = relative;
        }
        (self.free, self.tree.moving) = (free, moving);
        self.place(body);
    }

    fn place(&mut self, body: &Body) {
        for index in self.tree.moving {
            let state = &self.states[index];
            let seat = body.limbs[index]
                .nodes
                .parent
                .map_or(state.animated, |p| self.states[p].pose * state.relative);
            self.states[index].pose = seat * state.deviation;
        }
    }

    /// Gives a limb an impulse at a point in the world, and an angular one.
    pub fn push(&mut self, body: &Body, index: usize, linear: Vec3, at: Vec3, angular: Vec3) {
        let (limb, state) = (&body.limbs[index], &mut self.states[index]);
        state.velocity += linear / limb.mass;
        state.spin += (angular + (at - limb.centre(&state.pose)).cross(&linear)) / limb.inertia;
    }

    /// Runs `rate` steps a second, so the result does not depend on the length of a tick.
    pub fn advance(&mut self, body: &Body, level: Level, dt: f32, rate: f32) {
        if self.tree.moving.is_empty() || dt <= 0.0 {
            return;
        }
        slack::load(
            body,
            &mut self.states,
            self.tree.moving,
            *level.graph.physics.gravity,
            dt,
        );
        self.ahead -= dt.min(LONGEST_TICK) * rate;
        while self.ahead < -1e-3 {
            self.ahead += 1.0;
            self.states
                .iter_mut()
                .for_each(|state| state.previous = state.deviation);
            let mut left = 1.0 / rate;
            while left > 1e-6 {
                left -= self.step(body, level, left);
            }
        }
        slack::remember(&mut self.states, self.tree.moving);
    }

    /// Steps by `most` seconds, or by a part of that if the limbs are fast. Returns how long.
    fn step(&mut self, body: &Body, level: Level, most: f32) -> f32 {
        let fastest = self.solve_muscles(body, most);
        let dt = most / (fastest * most / GREATEST_TURN).ceil().max(1.0);
        if dt < most {
            self.solve_muscles(body, dt);
        }
        self.solve_obstacles(body, level, dt);
        for index in self.tree.moving {
            let (state, motion) = (&mut self.states[index], &self.motions[index]);
            let turn = state.pose.rotation.inverse() * motion.joint * dt;
            state.deviation = renormalised(state.deviation * Quat::from_scaled_axis(turn));
            (state.velocity, state.spin) = (motion.at(self.tree.links[index].arm), motion.angular);
        }
        self.place(body);
        dt
    }

    /// Finds the motion under muscles and gravity alone. Returns the fastest joint's rate.
    fn solve_muscles(&mut self, body: &Body, dt: f32) -> f32 {
        self.states.iter_mut().for_each(|state| state.brake = 0.0);
        self.solve_with_effort(body, dt, |_, _| 1.0);
        for _ in 0..3 {
            if self.brake_whips(body) {
                self.solve_with_effort(body, dt, |_, _| 1.0);
            }
        }
        if self
            .free
            .iter()
            .any(|index| self.states[index].muscle.max_torque.is_some())
        {
            // Each round weakens the muscles that pulled too hard at the rates of the one before.
            for _ in 0..3 {
                self.solve_with_effort(body, dt, |muscle, torque| {
                    muscle
                        .max_torque
                        .map_or(1.0, |most| (most / torque.max(1e-9)).min(1.0))
                });
            }
        }
        self.cap_speed()
    }

    /// Stiffens each joint that turns too fast, as a light limb's does when it is struck.
    fn brake_whips(&mut self, body: &Body) -> bool {
        let mut braked = false;
        for index in self.free {
            let excess = self.motions[index].joint.norm() / BRAKED_ABOVE - 1.0;
            if excess > 0.1 {
                let resistance = self.tree.links[index].resistance.unwrap_or(0.0);
                self.states[index].brake +=
                    (resistance + body.limbs[index].inertia) * excess.min(1e3);
                braked = true;
            }
        }
        braked
    }

    /// `effort` gives the share of its strength that a muscle uses, from the torque that it wants.
    fn solve_with_effort(&mut self, body: &Body, dt: f32, effort: impl Fn(&Muscle, f32) -> f32) {
        for index in self.tree.moving {
            let (limb, state) = (&body.limbs[index], &self.states[index]);
            let arm = state.pose.rotation * limb.solid.centre;
            let frequency = TAU * state.muscle.hertz;
            let stiffness = limb.load * frequency * frequency;
            let damping = limb.load * 2.0 * state.muscle.damping_ratio * frequency;
            let error = state.pose.rotation * rotation_vector(&state.deviation);
            let wanted = error * stiffness + self.motions[index].joint * (damping + stiffness * dt);
            let effort = effort(&state.muscle, wanted.norm());
            let friction = limb.load * FRICTION * state.slackness();
            self.tree.links[index] = Link {
                parent: limb
                    .nodes
                    .parent
                    .filter(|&parent| self.tree.moving.contains(parent)),
                origin: state.pose.translation.vector,
                arm,
                mass: limb.mass,
                inertia: limb.inertia,
                resistance: self
                    .free
                    .contains(index)
                    .then_some(((damping + stiffness * dt) * effort + friction) * dt + state.brake),
            };
            let linear = (state.velocity + state.gravity * dt) * limb.mass;
            self.tree.pushes[index] = Push {
                linear,
                angular: state.spin * limb.inertia + arm.cross(&linear),
                joint: -error * (stiffness * effort * dt),
            };
        }
        self.tree.factor();
        self.tree.solve(&mut self.motions);
    }

    fn cap_speed(&mut self) -> f32 {
        let rates = self
            .free
            .iter()
            .map(|index| self.motions[index].joint.norm());
        let (fastest, sum) = rates.fold((0.0_f32, 0.0), |(most, sum), rate| {
            (most.max(rate), sum + rate)
        });
        if fastest > FASTEST || !sum.is_finite() {
            for motion in &mut self.motions {
                let old = std::mem::take(motion);
                if sum.is_finite() {
                    motion.add(&old, FASTEST / fastest);
                }
            }
        }
        fastest.min(FASTEST)
    }

    fn solve_obstacles(&mut self, body: &Body, level: Level, dt: f32) {
        self.rows.clear();
        for _ in 0..PASSES {
            let known = self.rows.len();
            for index in self.free {
                let rate = self.motions[index].joint;
                limits::each_row(
                    index,
                    &body.limbs[index],
                    &self.states[index],
                    rate,
                    dt,
                    |row| {
                        self.rows.require(row, &mut self.tree, &self.motions);
                    },
                );
            }
            let mut step = Step {
                body,
                states: &self.states,
                motions: &self.motions,
                tree: &mut self.tree,
                rows: &mut self.rows,
                dt,
            };
            step.against_trunk();
            self.contacts.against_level(&mut step, level);
            if self.rows.len() == known {
                break;
            }
            self.rows.solve(&self.tree, &mut self.motions);
        }
        if self.rows.len() > 0 {
            self.cap_speed();
            self.enforce_limits(body, dt);
        }
    }

    /// The iterations may stop short when many rows fight. Limits have the last word.
    fn enforce_limits(&mut self, body: &Body, dt: f32) {
        for index in self.free {
            let rate = self.motions[index].joint;
            limits::each_row(
                index,
                &body.limbs[index],
                &self.states[index],
                rate,
                dt,
                |row| {
                    let shortfall = row.shortfall(&self.tree, &self.motions).max(0.0);
                    self.motions[index].joint +=
                        row.direction * (shortfall / row.direction.norm_squared().max(0.1));
                },
            );
        }
        self.tree.follow_joints(&mut self.motions);
    }
}
