//! Simulates how the reacting limbs deviate from the animation.
//!
//! Each joint's state is a rotation away from its animated pose. With no push that stays exactly
//! zero, however wild the animation or fast the character, and bones can never change length.

mod contacts;
mod limits;
mod rows;
mod slack;
mod stepper;
mod tree;

pub use contacts::Level;
pub use stepper::Workspace;

use crate::{
    Limit, Muscle,
    body::{Body, LimbSet},
    lookahead::Trail,
};
use contacts::Contacts;
use knockabout_support::space::{Pose, Quat, Vec3, blend};
use stepper::Stepper;

/// Of a longer tick, only this many seconds are simulated.
const LONGEST_TICK: f32 = 0.1;
/// Muscles weaker than this, in hertz, let gravity and lag show.
const SLACK_BELOW: f32 = 1.0;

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
    moving: LimbSet,
    /// How far the steps have run ahead of the ticks, as a share of one step.
    ahead: f32,
    contacts: Contacts,
}

impl Simulation {
    pub fn new(limbs: usize) -> Self {
        Self {
            states: vec![State::default(); limbs],
            ..Self::default()
        }
    }

    /// Forgets all motion.
    pub fn stop(&mut self) {
        self.free = LimbSet::EMPTY;
        self.moving = LimbSet::EMPTY;
        self.ahead = 0.0;
        self.contacts.clear();
    }

    pub fn leave_trail(&self, body: &Body, trail: &mut Trail) {
        for index in involved(body, self.free) {
            trail.add(&self.states[index]);
            trail.add(&body.limbs[index]);
        }
        for index in self.moving.without(body.trunk) {
            trail.add(&*body.limbs[index].probes);
        }
        for index in body.trunk {
            let parts = &body.limbs[index].solid.parts;
            trail.add(&**parts);
            parts.iter().for_each(|part| trail.add(&*part.shape.0));
        }
    }

    pub fn free(&self) -> LimbSet {
        self.free
    }

    pub fn moving(&self) -> LimbSet {
        self.moving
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
        let moving = carried(body, free);
        let turned = animated[0].rotation * self.states[0].animated.rotation.inverse();
        for index in involved(body, free) {
            let (limb, state) = (&body.limbs[index], &mut self.states[index]);
            state.animated = animated[index];
            state.pose = animated[index];
            if !moving.contains(index) {
                continue;
            }
            let relative = limb
                .nodes
                .parent
                .map_or(Pose::identity(), |p| animated[p].inv_mul(&animated[index]));
            if !self.moving.contains(index) {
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
        (self.free, self.moving) = (free, moving);
        place(body, &mut self.states, moving);
    }

    /// Gives a limb an impulse at a point in the world, and an angular one.
    pub fn push(&mut self, body: &Body, index: usize, linear: Vec3, at: Vec3, angular: Vec3) {
        let (limb, state) = (&body.limbs[index], &mut self.states[index]);
        state.velocity += linear / limb.mass;
        state.spin += (angular + (at - limb.centre(&state.pose)).cross(&linear)) / limb.inertia;
    }

    /// Runs `rate` steps a second, so the result does not depend on the length of a tick.
    pub fn advance(
        &mut self,
        body: &Body,
        level: Level,
        dt: f32,
        rate: f32,
        workspace: &mut Workspace,
    ) {
        if self.moving.is_empty() || dt <= 0.0 {
            return;
        }
        slack::load(
            body,
            &mut self.states,
            self.moving,
            *level.graph.physics.gravity,
            dt,
        );
        self.ahead -= dt.min(LONGEST_TICK) * rate;
        while self.ahead < -1e-3 {
            self.ahead += 1.0;
            for index in self.moving {
                self.states[index].previous = self.states[index].deviation;
            }
            let mut left = 1.0 / rate;
            while left > 1e-6 {
                left -= Stepper::new(self, workspace).step(body, level, left);
            }
        }
        slack::remember(&mut self.states, self.moving);
    }
}

/// The limbs that move when these joints turn.
fn carried(body: &Body, free: LimbSet) -> LimbSet {
    let subtrees = free.iter().map(|limb| body.limbs[limb].subtree);
    subtrees.fold(LimbSet::EMPTY, |all, subtree| all | subtree)
}

/// The limbs whose animated pose matters then: those, what they hang from, and the trunk that they meet.
pub fn involved(body: &Body, free: LimbSet) -> LimbSet {
    let parents = free.iter().filter_map(|limb| body.limbs[limb].nodes.parent);
    carried(body, free) | parents.collect() | body.trunk
}

/// Seats each moving limb on its parent, turned by its deviation.
fn place(body: &Body, states: &mut [State], moving: LimbSet) {
    for index in moving {
        let (state, parent) = (&states[index], body.limbs[index].nodes.parent);
        let seat = parent.map_or(state.animated, |p| states[p].pose * state.relative);
        states[index].pose = seat * state.deviation;
    }
}
