//! One step of a character's limbs: muscles first, then limits and contacts.

use super::{
    contacts::{Contacts, Pass},
    limits,
    obstacles::{NearbyPieces, Obstacle},
    rows::Rows,
    state::{State, place},
    tree::{Link, Motion, Push, Tree},
};
use crate::{
    profile::Muscle,
    skeleton::{LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Quat, renormalised, rotation_vector};
use std::f32::consts::TAU;

/// No joint turns faster than this, in radians per second, however hard it is hit.
const FASTEST: f32 = 40.0;
/// A joint faster than this is braked. That passes its momentum on, where a cap would lose it.
const BRAKED_ABOVE: f32 = 25.0;
/// A step is split so that no joint turns more than this in one part, in radians.
const GREATEST_TURN: f32 = 0.2;
/// Friction in every joint, per second, so that a limp limb comes to hang still.
const FRICTION: f32 = 4.0;
/// Rounds of finding broken limits and contacts, and solving them.
const PASSES: usize = 4;

/// Room to work in. No step reads what an earlier one left, so all characters can share it.
#[derive(Default)]
pub struct Workspace {
    tree: Tree,
    motions: Vec<Motion>,
    rows: Rows,
    pieces: NearbyPieces,
}

impl Workspace {
    pub(super) fn reset(&mut self, limbs: usize, moving: LimbSet) {
        self.tree.reset(limbs, moving);
        self.motions.resize(limbs, Motion::default());
    }
}

pub struct Stepper<'a> {
    pub skeleton: &'a Skeleton,
    pub obstacles: &'a [Obstacle],
    pub states: &'a mut [State],
    pub free: LimbSet,
    pub contacts: &'a mut Contacts,
    pub work: &'a mut Workspace,
}

impl Stepper<'_> {
    /// Steps by `dt` seconds, in several parts if the limbs are fast.
    pub fn step(&mut self, dt: f32) {
        for index in self.work.tree.moving {
            self.states[index].previous = self.states[index].deviation;
        }
        let mut left = dt;
        while left > 1e-6 {
            let fastest = self.solve_muscles(left);
            let part = left / (fastest * left / GREATEST_TURN).ceil().max(1.0);
            if part < left {
                self.solve_muscles(part);
            }
            self.solve_obstacles(part);
            self.integrate(part);
            left -= part;
        }
    }

    fn integrate(&mut self, dt: f32) {
        let Workspace { tree, motions, .. } = self.work;
        for index in tree.moving {
            let (state, motion) = (&mut self.states[index], &motions[index]);
            let turn = state.pose.rotation.inverse() * motion.joint * dt;
            state.deviation = renormalised(state.deviation * Quat::from_scaled_axis(turn));
            (state.velocity, state.spin) = (motion.at(tree.links[index].arm), motion.angular);
        }
        place(self.skeleton, self.states, tree.moving);
    }

    /// Finds the motion under muscles and gravity alone. Returns the fastest joint's rate.
    fn solve_muscles(&mut self, dt: f32) -> f32 {
        self.states.iter_mut().for_each(|state| state.brake = 0.0);
        self.solve_with_effort(dt, |_, _| 1.0);
        for _ in 0..3 {
            if self.brake_whips() {
                self.solve_with_effort(dt, |_, _| 1.0);
            }
        }
        if self
            .free
            .iter()
            .any(|index| self.states[index].drive.muscle.max_torque.is_some())
        {
            // Each round weakens the muscles that pulled too hard at the rates of the one before.
            for _ in 0..3 {
                self.solve_with_effort(dt, |muscle, torque| {
                    muscle
                        .max_torque
                        .map_or(1.0, |most| (most / torque.max(1e-9)).min(1.0))
                });
            }
        }
        self.cap_speed()
    }

    /// Stiffens each joint that turns too fast, as a light limb's does when it is struck.
    fn brake_whips(&mut self) -> bool {
        let mut braked = false;
        for index in self.free {
            let excess = self.work.motions[index].joint.norm() / BRAKED_ABOVE - 1.0;
            if excess > 0.1 {
                let resistance = self.work.tree.links[index].resistance.unwrap_or(0.0);
                self.states[index].brake +=
                    (resistance + self.skeleton.limbs[index].inertia) * excess.min(1e3);
                braked = true;
            }
        }
        braked
    }

    /// `effort` gives the share of its strength that a muscle uses, from the torque that it wants.
    fn solve_with_effort(&mut self, dt: f32, effort: impl Fn(&Muscle, f32) -> f32) {
        for index in self.work.tree.moving {
            let (limb, state) = (&self.skeleton.limbs[index], &self.states[index]);
            let arm = state.pose.rotation * limb.solid.centre;
            let frequency = TAU * state.drive.muscle.hertz;
            let stiffness = limb.load * frequency * frequency;
            let damping = limb.load * 2.0 * state.drive.muscle.damping_ratio * frequency;
            let error = state.pose.rotation * rotation_vector(&state.deviation);
            let wanted =
                error * stiffness + self.work.motions[index].joint * (damping + stiffness * dt);
            let effort = effort(&state.drive.muscle, wanted.norm());
            let friction = limb.load * FRICTION * state.slackness();
            self.work.tree.links[index] = Link {
                parent: limb
                    .parent
                    .filter(|&parent| self.work.tree.moving.contains(parent)),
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
            self.work.tree.pushes[index] = Push {
                linear,
                angular: state.spin * limb.inertia + arm.cross(&linear),
                joint: -error * (stiffness * effort * dt),
            };
        }
        self.work.tree.factor();
        self.work.tree.solve(&mut self.work.motions);
    }

    fn cap_speed(&mut self) -> f32 {
        let rates = self
            .free
            .iter()
            .map(|index| self.work.motions[index].joint.norm());
        let (fastest, sum) = rates.fold((0.0_f32, 0.0), |(most, sum), rate| {
            (most.max(rate), sum + rate)
        });
        if fastest > FASTEST || !sum.is_finite() {
            for motion in &mut self.work.motions {
                let old = std::mem::take(motion);
                if sum.is_finite() {
                    motion.add(&old, FASTEST / fastest);
                }
            }
        }
        fastest.min(FASTEST)
    }

    fn solve_obstacles(&mut self, dt: f32) {
        let Workspace {
            tree,
            motions,
            rows,
            pieces,
        } = self.work;
        rows.clear();
        for _ in 0..PASSES {
            let known = rows.len();
            for index in self.free {
                let (limb, state) = (&self.skeleton.limbs[index], &self.states[index]);
                limits::each_row(index, limb, state, motions[index].joint, dt, |row| {
                    rows.require(row, tree, motions);
                });
            }
            let (skeleton, states) = (self.skeleton, &*self.states);
            let mut pass = Pass {
                skeleton,
                states,
                motions,
                tree,
                rows,
                dt,
            };
            pass.against_trunk();
            pieces.gather(self.obstacles, &pass.bounds());
            self.contacts.against_level(&mut pass, pieces);
            if rows.len() == known {
                break;
            }
            rows.solve(tree, motions);
        }
        if rows.len() > 0 {
            self.cap_speed();
            self.enforce_limits(dt);
        }
    }

    /// The iterations may stop short when many rows fight. Limits have the last word.
    fn enforce_limits(&mut self, dt: f32) {
        let Workspace { tree, motions, .. } = self.work;
        for index in self.free {
            let (limb, state) = (&self.skeleton.limbs[index], &self.states[index]);
            limits::each_row(index, limb, state, motions[index].joint, dt, |row| {
                let shortfall = row.shortfall(tree, motions).max(0.0);
                motions[index].joint +=
                    row.direction * (shortfall / row.direction.norm_squared().max(0.1));
            });
        }
        tree.follow_joints(motions);
    }
}
