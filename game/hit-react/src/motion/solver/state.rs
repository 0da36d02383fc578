//! What the solver keeps of each limb from tick to tick.

use crate::{
    motion::drives::Drive,
    skeleton::{LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Pose, Quat, Vec3};

/// Muscles weaker than this, in hertz, let gravity and lag show.
const SLACK_BELOW: f32 = 1.0;

/// One limb's part of the simulation.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub drive: Drive,
    /// The turn away from the animation, in the bone's own frame.
    pub deviation: Quat,
    /// The same, one step earlier.
    pub previous: Quat,
    /// The velocity of its centre and its spin, beyond the animation's, in world space.
    pub velocity: Vec3,
    pub spin: Vec3,
    /// Its animated pose in the world, and in its parent limb.
    pub animated: Pose,
    pub relative: Pose,
    /// Its simulated pose in the world.
    pub pose: Pose,
    /// How much it hangs, from its own slack muscle or one above it: 0 to 1.
    pub hanging: f32,
    pub gravity: Vec3,
    /// Resistance added to its joint for this step alone.
    pub brake: f32,
    /// Where it was when the last tick ended.
    pub left_at: Option<Pose>,
    /// The velocity and spin that the animation carried it with in that tick.
    pub carried: Option<(Vec3, Vec3)>,
}

impl State {
    pub fn slackness(&self) -> f32 {
        (1.0 - self.drive.muscle.hertz / SLACK_BELOW).max(0.0)
    }
}

/// Seats each moving limb on its parent, turned by its deviation.
pub fn place(skeleton: &Skeleton, states: &mut [State], moving: LimbSet) {
    for index in moving {
        let (state, parent) = (&states[index], skeleton.limbs[index].parent);
        let seat = parent.map_or(state.animated, |p| states[p].pose * state.relative);
        states[index].pose = seat * state.deviation;
    }
}
