//! A pose of the whole body in the world, and the ways to change it: by turning a joint, or by
//! saying where a hand or a foot is to be.

use crate::{
    role::Role,
    skeleton::{Chain, LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Pose, Quat, Vec3, blend, point, renormalised};

/// No knee or elbow folds by more than this, in radians.
const TIGHTEST: f32 = 2.65;
/// The share of a chain's length over which its reach may be eased.
const SOFT_ZONE: f32 = 0.08;

/// The shortest turn from one direction to another. None, if either has no length.
pub fn arc(from: Vec3, to: Vec3) -> Quat {
    let (Some(from), Some(to)) = (from.try_normalize(1e-12), to.try_normalize(1e-12)) else {
        return Quat::identity();
    };
    let axis = from.cross(&to);
    let angle = axis.norm().atan2(from.dot(&to));
    Quat::from_scaled_axis(axis.try_normalize(1e-12).unwrap_or_default() * angle)
}

/// The part of a rotation that is about the vertical.
pub fn yaw_of(rotation: &Quat) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), 2.0 * rotation.j.atan2(rotation.w))
}

/// From 0 at `from` to 1 at `to`, with no slope at either.
pub fn ease(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub struct Posing<'a> {
    pub skeleton: &'a Skeleton,
    /// Each limb's bone.
    pub poses: &'a mut [Pose],
    /// The limbs whose own joints have been turned. The pelvis counts if it has moved at all.
    pub turned: LimbSet,
}

impl<'a> Posing<'a> {
    pub fn new(skeleton: &'a Skeleton, poses: &'a mut [Pose]) -> Self {
        Self {
            skeleton,
            poses,
            turned: LimbSet::EMPTY,
        }
    }

    pub fn joint(&self, limb: usize) -> Vec3 {
        self.poses[limb].translation.vector
    }

    /// A limb's turn from rest, which takes +X to its left, +Y up the body and +Z to its front.
    pub fn frame(&self, limb: usize) -> Quat {
        self.poses[limb].rotation * self.skeleton.limbs[limb].rest.rotation.inverse()
    }

    /// The way that the hips face, level.
    pub fn heading(&self) -> Quat {
        yaw_of(&self.frame(0))
    }

    /// A chain's wrist or ankle.
    pub fn tip(&self, chain: &Chain) -> Vec3 {
        point(&self.poses[chain.end], chain.tip)
    }

    /// The height of a limb's lowest point.
    pub fn bottom(&self, limb: usize) -> f32 {
        self.skeleton.limbs[limb].solid.bottom(&self.poses[limb])
    }

    pub fn shift(&mut self, by: Vec3) {
        for pose in &mut *self.poses {
            pose.translation.vector += by;
        }
        self.turned.insert(0);
    }

    /// Turns a limb about its joint on the world's axes, with all that it carries.
    pub fn turn(&mut self, limb: usize, by: Quat) {
        let pivot = self.joint(limb);
        for below in self.skeleton.limbs[limb].subtree {
            let pose = &mut self.poses[below];
            pose.translation.vector = pivot + by * (pose.translation.vector - pivot);
            pose.rotation = by * pose.rotation;
        }
        self.turned.insert(limb);
    }

    /// Turns a limb until it has this rotation in the world.
    pub fn orient(&mut self, limb: usize, rotation: Quat) {
        let by = rotation * self.poses[limb].rotation.inverse();
        self.turn(limb, renormalised(by));
    }

    /// Spreads a turn, as axis times angle, over some limbs.
    pub fn bend(&mut self, limbs: LimbSet, by: Vec3) {
        let each = Quat::from_scaled_axis(by / limbs.iter().count().max(1) as f32);
        limbs.iter().for_each(|limb| self.turn(limb, each));
    }

    /// Turns each of the `moving` limbs within its own frame, in one pass.
    pub fn turn_each(&mut self, moving: LimbSet, turn: impl Fn(usize) -> Option<Quat>) {
        let parent = |limb: usize| self.skeleton.limbs[limb].parent;
        for limb in moving.iter().rev() {
            if let Some(parent) = parent(limb).filter(|&parent| moving.contains(parent)) {
                self.poses[limb] = self.poses[parent].inv_mul(&self.poses[limb]);
            }
        }
        for limb in moving {
            if let Some(parent) = parent(limb).filter(|&parent| moving.contains(parent)) {
                self.poses[limb] = self.poses[parent] * self.poses[limb];
            }
            if let Some(turn) = turn(limb) {
                self.poses[limb].rotation *= turn;
                self.turned.insert(limb);
            }
        }
    }

    /// A limb's rotation in its parent's frame.
    pub fn relative(&self, limb: usize) -> Quat {
        let parent = self.skeleton.limbs[limb].parent;
        let above = parent.map_or(Quat::identity(), |parent| self.poses[parent].rotation);
        above.inverse() * self.poses[limb].rotation
    }

    pub fn set_relative(&mut self, limb: usize, relative: Quat) {
        let change = self.relative(limb).inverse() * relative;
        self.orient(limb, self.poses[limb].rotation * change);
    }

    /// Poses a chain by `change`, and keeps `weight` of that at each of its joints.
    pub fn partly(&mut self, chain: &Chain, weight: f32, change: impl FnOnce(&mut Self)) {
        let limbs = [chain.upper, chain.lower, chain.end];
        let before = limbs.map(|limb| self.relative(limb));
        change(self);
        let after = limbs.map(|limb| self.relative(limb));
        for (index, limb) in limbs.into_iter().enumerate() {
            self.set_relative(limb, blend(&before[index], &after[index], weight));
        }
    }

    /// Brings a chain's tip to `target`, or as near as it goes, with the least change. A tip that is
    /// there already leaves the pose as it is.
    pub fn reach(&mut self, chain: &Chain, target: Vec3) {
        let (top, middle) = (self.joint(chain.upper), self.joint(chain.lower));
        let (first, second) = (middle - top, self.tip(chain) - middle);
        let (a, b) = (first.norm(), second.norm());
        // A straight limb does not show which way it bends, so its hinge says.
        let own = first.cross(&second) / (a * b);
        let hinge = self.poses[chain.upper].rotation * chain.hinge[0];
        let shown =
            own * ease(0.1, 0.3, own.norm()) * (2.0 * ease(-0.5, -0.1, own.dot(&hinge)) - 1.0);
        let Some(axis) = (shown + hinge * 0.1).try_normalize(1e-6) else {
            return;
        };
        // About that axis, |first + second|² = a² + b² + 2 (along + across cos(bend)).
        let along = first.dot(&axis) * second.dot(&axis);
        let (cos, sin) = (first.dot(&second) - along, own.dot(&axis) * a * b);
        let (now, across) = (sin.atan2(cos), cos.hypot(sin));
        let wanted = ((target - top).norm_squared() - a * a - b * b) / 2.0 - along;
        let bend = (wanted / across).clamp(-1.0, 1.0).acos();
        let bend = bend.min(TIGHTEST.max(now.abs()));
        // One that is bent a little the wrong way comes round gradually. One bent far that way stays so.
        let righted = bend + (now - now.abs()) * (1.0 - ease(0.0, 0.4, (bend - now.abs()).abs()));
        let bend = righted + (-bend - righted) * ease(-0.25, -0.7, now);
        if bend.is_finite() {
            self.turn(chain.lower, Quat::from_scaled_axis(axis * (bend - now)));
            self.turn(chain.upper, arc(self.tip(chain) - top, target - top));
        }
    }

    /// A knee or an elbow snaps straight as its target goes out of reach. With a `softness` of 1, this
    /// target only ever comes near to that.
    pub fn short_of(&self, chain: &Chain, target: Vec3, softness: f32) -> Vec3 {
        let (way, zone) = (target - self.joint(chain.upper), SOFT_ZONE * chain.length());
        let beyond = (way.norm() - chain.length() + zone).max(0.0);
        let kept = 0.85 * zone * (1.0 - (-beyond / (0.85 * zone)).exp());
        target - way.cap_magnitude((beyond - kept) * softness)
    }

    /// Poses a chain afresh, with its tip towards `target` and its knee or elbow towards `pole`.
    pub fn aim(&mut self, chain: &Chain, target: Vec3, pole: Vec3) {
        let ([a, b], offset) = (chain.lengths, target - self.joint(chain.upper));
        let way = offset.try_normalize(1e-9).unwrap_or(-Vec3::y());
        let Some(hinge) = pole.cross(&way).try_normalize(1e-6) else {
            return self.reach(chain, target);
        };
        let shortest = (a * a + b * b + 2.0 * a * b * TIGHTEST.cos()).sqrt();
        let span = offset.norm().clamp(shortest, 0.995 * (a + b));
        let along = (a * a - b * b + span * span) / (2.0 * span);
        let first = way * along + way.cross(&hinge) * (a * a - along * along).max(0.0).sqrt();
        let parts = [(chain.upper, first), (chain.lower, way * span - first)];
        for (index, (limb, direction)) in parts.into_iter().enumerate() {
            let next = [self.joint(chain.lower), self.tip(chain)][index];
            let own = self.poses[limb].rotation.inverse() * (next - self.joint(limb));
            let rotation = Quat::face_towards(&direction, &hinge)
                * Quat::face_towards(&own, &chain.hinge[index]).inverse();
            if rotation.w.is_finite() {
                self.orient(limb, rotation);
            }
        }
    }

    /// Gives a chain's hand or foot this rotation in the world, if it has one.
    pub fn orient_end(&mut self, chain: &Chain, rotation: Quat) {
        if chain.has_end() {
            self.orient(chain.end, rotation);
        }
    }

    /// Lays a hand with its fingers one way and its palm facing another. The forearm takes half the twist.
    pub fn lay_hand(&mut self, arm: &Chain, fingers: Vec3, palm: Vec3) {
        let rotation = arm.hand(&self.skeleton.limbs, fingers, palm);
        let axis = (self.tip(arm) - self.joint(arm.lower)).normalize();
        let [forearm, hand] = [arm.lower, arm.end].map(|limb| self.skeleton.limbs[limb].rest);
        let straight = self.poses[arm.lower].rotation * forearm.inv_mul(&hand).rotation;
        let turn = rotation * straight.inverse();
        let twist = 2.0 * (turn.imag().dot(&axis) / turn.w).atan();
        if arm.has_end() && twist.is_finite() {
            // Less near a half turn, where the short way round changes sides.
            self.turn(arm.lower, Quat::from_scaled_axis(axis * 0.6 * twist.sin()));
            self.orient(arm.end, rotation);
        }
    }

    /// The limb that plays a role, unless that is the pelvis.
    pub fn limb_of(&self, role: Role) -> Option<usize> {
        Some(self.skeleton.names.role(role)?.limb).filter(|&limb| limb > 0)
    }
}
