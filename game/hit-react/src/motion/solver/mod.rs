//! Simulates how the reacting limbs deviate from the animation.
//!
//! Each joint's state is a rotation away from its animated pose. With no push that stays exactly
//! zero, however wild the animation or fast the character, and bones can never change length.

mod contacts;
mod limits;
mod obstacles;
mod rows;
mod slack;
mod state;
mod stepper;
pub mod tree;

pub use obstacles::Obstacle;
pub use stepper::Workspace;

use super::drives::Drives;
use crate::skeleton::{LimbSet, Skeleton};
use contacts::Contacts;
use knockabout_support::scene::space::{Pose, Quat, Vec3, blend};
use state::{State, place};
use stepper::Stepper;

/// Of a longer tick, only this many seconds are simulated.
const LONGEST_TICK: f32 = 0.1;

/// All that a tick takes from outside the character.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub obstacles: &'a [Obstacle],
    pub gravity: Vec3,
    /// The tick's length, in seconds.
    pub dt: f32,
    /// Steps a second. The result does not depend on the length of a tick.
    pub rate: f32,
}

#[derive(Debug, Default)]
pub struct Simulation {
    states: Vec<State>,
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
    pub fn follow(&mut self, skeleton: &Skeleton, animated: &[Pose], drives: &Drives) {
        let free = drives.simulated;
        let subtrees = free.iter().map(|limb| skeleton.limbs[limb].subtree);
        let moving = subtrees.fold(LimbSet::EMPTY, |all, subtree| all | subtree);
        let turned = animated[0].rotation * self.states[0].animated.rotation.inverse();
        for (index, (limb, state)) in skeleton.limbs.iter().zip(&mut self.states).enumerate() {
            state.animated = animated[index];
            state.pose = animated[index];
            if !moving.contains(index) {
                continue;
            }
            state.drive = drives.limbs[index];
            let relative = limb
                .parent
                .map_or(Pose::identity(), |p| animated[p].inv_mul(&animated[index]));
            if !self.moving.contains(index) {
                (state.velocity, state.spin, state.gravity, state.hanging) = Default::default();
                (state.left_at, state.carried) = (None, None);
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
        place(skeleton, &mut self.states, moving);
    }

    /// Gives a limb an impulse at a point in the world.
    pub fn push(&mut self, skeleton: &Skeleton, index: usize, impulse: Vec3, at: Vec3) {
        let (limb, state) = (&skeleton.limbs[index], &mut self.states[index]);
        state.velocity += impulse / limb.mass;
        let lever = at - limb.centre(&state.pose);
        self.twist(skeleton, index, lever.cross(&impulse));
    }

    /// Gives a limb an angular impulse.
    pub fn twist(&mut self, skeleton: &Skeleton, index: usize, impulse: Vec3) {
        self.states[index].spin += impulse / skeleton.limbs[index].inertia;
    }

    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        surroundings: &Surroundings,
        workspace: &mut Workspace,
    ) {
        let Surroundings {
            obstacles,
            gravity,
            dt,
            rate,
        } = *surroundings;
        if self.moving.is_empty() || dt <= 0.0 {
            return;
        }
        slack::load(skeleton, &mut self.states, self.moving, gravity, dt);
        workspace.reset(self.states.len(), self.moving);
        let mut stepper = Stepper {
            skeleton,
            obstacles,
            states: &mut self.states,
            free: self.free,
            contacts: &mut self.contacts,
            work: workspace,
        };
        self.ahead -= dt.min(LONGEST_TICK) * rate;
        while self.ahead < -1e-3 {
            self.ahead += 1.0;
            stepper.step(1.0 / rate);
        }
        slack::remember(&mut self.states, self.moving);
    }
}
