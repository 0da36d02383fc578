//! The blend of a get-up: from the pose as it lay, through a clip, to the running animation.

use crate::profile::Curve;
use knockabout_support::scene::space::{Place, Quat, blend, renormalised};

/// How far a get-up has come. Both shares run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub off_floor: f32,
    pub into_running: f32,
}

impl Progress {
    /// After `time`, with a clip of this length if there is one, all in seconds. `None` once it is over.
    pub fn at(time: f32, clip_length: Option<f32>, blend_time: f32) -> Option<Self> {
        let length = clip_length.unwrap_or(0.0).max(2.0 * blend_time);
        let first_blend = clip_length.map_or(length, |_| blend_time);
        (time < length).then(|| Self {
            off_floor: Curve::HermiteCubic.at(time / first_blend),
            into_running: Curve::HermiteCubic.at(1.0 - (length - time) / blend_time),
        })
    }
}

/// One bone's way up.
#[derive(Clone, Copy, Debug)]
pub struct RisingBone {
    lying: Place,
    /// Its turn from there to its target, as of the last tick.
    turn: Quat,
}

impl RisingBone {
    pub fn new(lying: Place) -> Self {
        Self {
            lying,
            turn: Quat::identity(),
        }
    }

    /// Its local place, given those that the clip and the running animation have for it.
    pub fn place(&mut self, clip: Place, running: Place, progress: Progress) -> Place {
        let target = blend(&clip.rotation, &running.rotation, progress.into_running);
        // The short way round can change sides as the target moves, which would be a pop.
        let turn = self.lying.rotation.inverse() * target;
        self.turn = Quat::new_unchecked(turn.into_inner() * 1.0_f32.copysign(turn.dot(&self.turn)));
        let angle = 2.0 * self.turn.imag().norm().atan2(self.turn.w);
        let axis = self.turn.imag().try_normalize(1e-9).unwrap_or_default();
        let part = Quat::from_scaled_axis(axis * (angle * progress.off_floor));
        let position = clip.position.lerp(&running.position, progress.into_running);
        Place {
            position: self.lying.position.lerp(&position, progress.off_floor),
            rotation: renormalised(self.lying.rotation * part),
        }
    }
}
