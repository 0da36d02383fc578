//! Puts the feet where they belong, and lowers the pelvis until the legs reach them.

use crate::{
    motion::posing::{Posing, ease},
    skeleton::{Chain, Skeleton},
};
use knockabout_support::scene::space::{Pose, flat, point, pose};

/// A leg is not straightened beyond this share of its length, unless the animation does so.
const STRAIGHTEST: f32 = 0.985;
/// No sinking helps a foot that is farther than this to one side, as a share of its leg.
const WIDEST: f32 = 0.8;
/// The farthest that the pelvis sinks for its feet, as a share of a leg's length.
const DEEPEST: f32 = 0.5;

/// A foot's ankle and rotation, in the world.
pub fn foot(poses: &[Pose], leg: &Chain) -> Pose {
    pose(point(&poses[leg.end], leg.tip), poses[leg.end].rotation)
}

/// From 1 for a foot on a floor at height `level`, to 0 for one that is well off it.
pub fn contact(skeleton: &Skeleton, poses: &[Pose], leg: &Chain, level: f32) -> f32 {
    let height = skeleton.limbs[leg.end].solid.bottom(&poses[leg.end]) - level;
    1.0 - ease(0.04, 0.12, height / leg.length())
}

/// How far the body must sink for each leg to reach its foot, in metres. With an `effort` of 1,
/// no knee is straight.
pub fn drop_needed(posing: &Posing, animated: &[Pose], feet: &[Pose], effort: f32) -> f32 {
    let legs = posing.skeleton.figure.legs.iter().zip(feet);
    let drops = legs.map(|(leg, wanted)| {
        let own = foot(animated, leg).translation.vector - animated[leg.upper].translation.vector;
        let longest = own.norm().max(STRAIGHTEST * leg.length()) * (1.0 - 0.03 * effort);
        let span = posing.joint(leg.upper) - wanted.translation.vector;
        let height = (longest * longest - flat(span).norm().min(WIDEST * longest).powi(2)).sqrt();
        // A leg that lies level, as in a seat, is no nearer its foot for any sinking.
        (span.y - height).min(DEEPEST * leg.length()) * ease(0.1, 0.4, span.y / leg.length())
    });
    drops.fold(0.0, f32::max)
}

/// A foot that is `aloft`, from 0 to 1, need not quite get there.
pub fn plant(posing: &mut Posing, feet: &[Pose], aloft: impl Fn(usize) -> f32) {
    for (index, (leg, foot)) in posing.skeleton.figure.legs.iter().zip(feet).enumerate() {
        posing.reach(
            leg,
            posing.short_of(leg, foot.translation.vector, aloft(index)),
        );
        posing.orient_end(leg, foot.rotation);
    }
}
