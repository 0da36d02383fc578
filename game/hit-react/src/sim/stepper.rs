//! One step of a character's limbs: muscles first, then limits and contacts.

use super::{
    Level, Simulation, State,
    contacts::{Contacts, Step},
    limits, place,
    rows::Rows,
    tree::{Link, Motion, Push, Tree},
};
use crate::{
    Muscle,
    body::{Body, LimbSet},
};
use knockabout_support::space::{Quat, renormalised, rotation_vector};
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
}

pub struct Stepper<'a> {
    states: &'a mut [State],
    free: LimbSet,
    contacts: &'a mut Contacts,
    tree: &'a mut Tree,
    motions: &'a mut [Motion],
    rows: &'a mut Rows,
}

impl<'a> Stepper<'a> {
    pub fn new(simulation: &'a mut Simulation, workspace: &'a mut Workspace) -> Self {
        let limbs = simulation.states.len();
        workspace.tree.reset(limbs, simulation.moving);
        workspace.motions.resize(limbs, Motion::default());
        Self {
            states: &mut simulation.states,
            free: simulation.free,
            contacts: &mut simulation.contacts,
            tree: &mut workspace.tree,
            motions: &mut workspace.motions,
            rows: &mut workspace.rows,
        }
    }

    /// Steps by `most` seconds, or by a part of that if the limbs are fast. Returns how long.
    pub fn step(&mut self, body: &Body, level: Level, most: f32) -> f32 {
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
        place(body, self.states, self.tree.moving);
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
        self.tree.solve(self.motions);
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
            for motion in self.motions.iter_mut() {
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
                        self.rows.require(row, self.tree, self.motions);
                    },
                );
            }
            let mut step = Step {
                body,
                states: self.states,
                motions: self.motions,
                tree: self.tree,
                rows: self.rows,
                dt,
            };
            step.against_trunk();
            self.contacts.against_level(&mut step, level);
            if self.rows.len() == known {
                break;
            }
            self.rows.solve(self.tree, self.motions);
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
                    let shortfall = row.shortfall(self.tree, self.motions).max(0.0);
                    self.motions[index].joint +=
                        row.direction * (shortfall / row.direction.norm_squared().max(0.1));
                },
            );
        }
        self.tree.follow_joints(self.motions);
    }
}
