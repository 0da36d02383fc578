//! Rests a pose on the ground: hands and feet where they belong, and nothing else sunk in or afloat.

use super::Terrain;
use crate::{
    motion::posing::{Posing, arc, ease},
    skeleton::{Chain, LimbSet},
};
use knockabout_support::scene::space::{Pose, Vec3, flat, pose};

/// How far the trunk's shapes may sink, in metres on a person: when they lie flat, and on a corner,
/// where flesh has none.
const SOFTNESS: (f32, f32) = (0.012, 0.027);

pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    /// From 0 to 1: how much the body is drawn down to it, and how much it is kept out of it.
    pub weight: f32,
    pub firmness: f32,
    /// How deep a limb may still be, in metres.
    pub slack: f32,
}

/// Turns a limb until the end of its `lever` is higher `by` so much. Swivelling an elbow would pop.
fn raise(posing: &mut Posing, limb: usize, lever: Vec3, by: f32) {
    posing.turn(limb, arc(lever, lever + Vec3::y() * by.max(0.0)));
}

impl Ground<'_> {
    /// How far something that is this deep is to rise. It is negative for one that is clear.
    pub fn remedy(&self, depth: f32) -> f32 {
        depth.min(0.0) * self.weight + (depth - self.slack).max(0.0) * self.firmness
    }

    /// A straight knee would jump at the least change, so this takes hold as the weight does.
    fn reach(&self, posing: &mut Posing, tips: &[Pose]) {
        let figure = &posing.skeleton.figure;
        for (index, (chain, tip)) in figure.chains().zip(tips).enumerate() {
            let softness = self.weight * f32::from(index >= figure.legs.len());
            posing.partly(
                chain,
                (self.weight + 1.0 - self.firmness).min(1.0),
                |posing| {
                    posing.reach(
                        chain,
                        posing.short_of(chain, tip.translation.vector, softness),
                    );
                    posing.orient_end(chain, tip.rotation);
                },
            );
        }
    }

    /// Negative for a limb that is clear of it.
    fn depth(&self, posing: &Posing, limb: usize) -> f32 {
        self.remedy(
            self.terrain
                .depth(&posing.skeleton.limbs[limb], &posing.poses[limb]),
        )
    }

    /// The same for a limb of the trunk.
    fn soft_depth(&self, posing: &Posing, limb: usize) -> f32 {
        let (skeleton, pose) = (posing.skeleton, &posing.poses[limb]);
        let corners = skeleton.limbs[limb].solid.parts.iter().filter_map(|part| {
            let up = (pose * part.local).rotation.inverse() * Vec3::y();
            let reach = up
                .component_mul(&part.shape.as_cuboid()?.half_extents.into())
                .abs();
            // How far the box reaches beyond the ellipsoid within it.
            Some(reach.sum() - reach.norm())
        });
        let corner = corners.fold(0.0, f32::max) / skeleton.size;
        let softness = (SOFTNESS.0 + 0.4 * corner).min(SOFTNESS.1) * skeleton.size;
        self.depth(posing, limb) - softness * self.weight
    }

    /// The same for the flesh round a limb's own joint.
    fn joint_depth(&self, posing: &Posing, limb: usize) -> f32 {
        let radius = posing.skeleton.limbs[limb].thickness();
        self.remedy(self.terrain.ball_depth(posing.joint(limb), radius))
    }

    /// Brings the hands and feet to their `tips`. A body that is `low`, from 0 to 1, comes down on its
    /// trunk or a knee.
    pub fn bear(&self, posing: &mut Posing, tips: &[Pose], low: f32) {
        let (skeleton, legs) = (posing.skeleton, &posing.skeleton.figure.legs);
        let softness = SOFTNESS.1 * skeleton.size * self.weight;
        let too_high = legs.iter().zip(tips).map(|(leg, tip)| {
            let span = posing.joint(leg.upper) - tip.translation.vector;
            let height = ((0.985 * leg.length()).powi(2) - flat(span).norm_squared())
                .max(0.0)
                .sqrt();
            (span.y - height) * ease(0.4, 0.7, span.y / leg.length())
        });
        posing.shift(-Vec3::y() * too_high.fold(0.0, f32::max) * self.weight);
        self.reach(posing, tips);
        // Only a knee that is under its hip bears the body.
        let bearing: [f32; 4] = std::array::from_fn(|leg| {
            let down = |leg: &Chain| {
                (posing.joint(leg.upper) - posing.joint(leg.lower)).y / leg.lengths[0]
            };
            legs.get(leg).map_or(0.0, |leg| ease(0.2, 0.9, down(leg)))
        });
        for _ in 0..3 {
            let tops = skeleton
                .figure
                .chains()
                .map(|chain| self.joint_depth(posing, chain.upper));
            let trunk = skeleton
                .trunk
                .iter()
                .map(|limb| self.soft_depth(posing, limb));
            let trunk = trunk.chain(tops.map(|depth| depth - softness));
            let knees = legs.iter().zip(bearing).map(|(leg, bearing)| {
                let depth = self.joint_depth(posing, leg.lower);
                depth.min(depth * bearing)
            });
            let lift = knees.chain(trunk).fold(f32::MIN, f32::max);
            posing.shift(Vec3::y() * lift.max(lift * low * 0.7));
            self.reach(posing, tips);
        }
    }

    /// Raises whatever is still in the ground.
    pub fn lift_out(&self, posing: &mut Posing) {
        let skeleton = posing.skeleton;
        let softness = SOFTNESS.1 * skeleton.size * self.weight;
        let mut others = skeleton.limbs[0].subtree.without(skeleton.trunk);
        for chain in skeleton.figure.chains() {
            let tip = pose(posing.tip(chain), posing.poses[chain.end].rotation);
            for _ in 0..2 {
                let lever = posing.joint(chain.lower) - posing.joint(chain.upper);
                raise(
                    posing,
                    chain.upper,
                    lever,
                    self.joint_depth(posing, chain.lower),
                );
                let middle = posing.joint(chain.lower);
                posing.turn(
                    chain.lower,
                    arc(posing.tip(chain) - middle, tip.translation.vector - middle),
                );
                posing.orient_end(chain, tip.rotation);
                let lever = posing.tip(chain) - middle;
                raise(posing, chain.lower, lever, self.depth(posing, chain.end));
                posing.orient_end(chain, tip.rotation);
            }
            others = others.without(skeleton.chain(chain.end).collect::<LimbSet>());
        }
        for limb in others {
            let lever =
                (skeleton.limbs[limb].centre(&posing.poses[limb]) - posing.joint(limb)) * 1.5;
            raise(posing, limb, lever, self.depth(posing, limb));
        }
        let left = (0..skeleton.limbs.len()).map(|limb| self.depth(posing, limb) - softness);
        posing.shift(Vec3::y() * left.fold(0.0, f32::max));
    }
}
