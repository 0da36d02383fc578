//! Whether a fallen body lies still on its floor, and for how long it has.

use crate::{
    scene::{floor::Floor, step::Step},
    skeleton::Skeleton,
};
use knockabout_support::prelude::*;

/// Limbs slower than this on average are at rest, in m/s on a person.
const STILL: f32 = 0.12;
/// Three times that is a body on the move again.
const STIRRED: f32 = 3.0 * STILL;
/// Stillness for this many seconds is rest, and not the top of a bounce.
const SURE: f32 = 0.2;
/// After this many seconds it has settled. If a limb still jitters, it takes twice as long.
const SETTLED: f32 = 0.6;
/// A body that has been slower than `TUMBLING` m/s for this many seconds has settled once it rests.
const LINGERED: f32 = 1.8;
const TUMBLING: f32 = 1.0;
/// A body that has kept within its own reach of one spot for this many seconds, and is still not at
/// rest, is caught in the level and would thrash for ever.
const WEDGED: f32 = 8.0;

/// How the limbs move over the floor in one tick, in m/s.
#[derive(Clone, Copy, Default)]
pub struct Speeds {
    /// Weighted by mass.
    pub mean: f32,
    pub fastest: f32,
    /// The trunk's, downwards.
    pub descent: f32,
}

impl Speeds {
    /// `velocities` are each limb's, relative to the floor.
    pub fn of(skeleton: &Skeleton, velocities: impl Iterator<Item = Vec3>) -> Self {
        let (mut speeds, mut trunk_mass) = (Self::default(), 0.0);
        for (index, (limb, velocity)) in skeleton.limbs.iter().zip(velocities).enumerate() {
            speeds.mean += velocity.norm() * limb.mass / skeleton.total_mass();
            speeds.fastest = speeds.fastest.max(velocity.norm());
            if skeleton.trunk.contains(index) {
                speeds.descent -= velocity.y * limb.mass;
                trunk_mass += limb.mass;
            }
        }
        speeds.descent /= trunk_mass;
        speeds
    }
}

/// Times are in seconds.
#[derive(Default)]
pub struct Rest {
    /// In the physics' time.
    pub still_for: f32,
    /// Of that, how long no limb has been going anywhere.
    calm_for: f32,
    /// The same in the character's own.
    pub rested_for: f32,
    /// It came to rest, and has not been moved since.
    pub is_resting: bool,
    /// Since it last tumbled, or was pushed.
    slow_for: f32,
    /// How long its pelvis has kept near `spot`, which moves with the floor.
    wedged_for: f32,
    spot: Vec3,
}

impl Rest {
    pub fn stir(&mut self) {
        self.rested_for = 0.0;
        self.unwedge();
        self.unsettle();
    }

    pub fn unsettle(&mut self) {
        (self.still_for, self.calm_for) = (0.0, 0.0);
    }

    /// Whether it can be locked as it lies, and is not just about to topple.
    pub fn is_settled(&self) -> bool {
        let enough = if self.slow_for > LINGERED {
            SURE
        } else {
            2.0 * SETTLED
        };
        self.calm_for >= SETTLED || self.still_for >= enough
    }

    /// A push may free a body that was caught.
    pub fn unwedge(&mut self) {
        (self.wedged_for, self.slow_for) = (0.0, 0.0);
    }

    /// Notes where its pelvis is.
    pub fn watch_spot(&mut self, skeleton: &Skeleton, pelvis: Vec3, floor: &Floor) {
        self.spot = point(&floor.moved().unwrap_or_default(), self.spot);
        if (pelvis - self.spot).norm() > skeleton.reach {
            (self.spot, self.wedged_for) = (pelvis, 0.0);
        }
    }

    /// True in the tick when it comes to rest.
    pub fn advance(&mut self, skeleton: &Skeleton, speeds: Speeds, step: Step) -> bool {
        let speed = speeds.mean / skeleton.size.sqrt();
        self.wedged_for += step.physics;
        self.slow_for = if speed < TUMBLING {
            self.slow_for + step.physics
        } else {
            0.0
        };
        if speed < STILL || self.wedged_for > WEDGED {
            self.still_for += step.physics;
            self.rested_for += step.own;
            let is_calm = speeds.fastest < STIRRED * skeleton.size.sqrt();
            self.calm_for = if is_calm {
                self.calm_for + step.physics
            } else {
                0.0
            };
        } else {
            self.unsettle();
            self.rested_for = 0.0;
            self.is_resting &= speed < STIRRED;
        }
        if speeds.fastest == 0.0 {
            self.wedged_for = 0.0;
        }
        self.still_for >= SURE && !std::mem::replace(&mut self.is_resting, true)
    }
}
