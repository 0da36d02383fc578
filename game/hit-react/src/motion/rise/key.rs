//! The poses that a get-up passes through, and the means to sketch one on any rig.
//!
//! They are made on a level floor at height 0, facing +Z. Angles are in degrees.

use crate::{
    motion::posing::Posing,
    skeleton::{Chain, Skeleton},
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Place, Pose, Quat, Vec3, flat, pose};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Key {
    /// In seconds from the start.
    pub time: f32,
    pub pelvis: Vec3,
    /// Each limb's rotation in its parent's frame.
    pub joints: Vec<Quat>,
    /// The ankle and foot of each leg, and then the wrist and hand of each arm.
    pub tips: [Place; 4],
    /// Whether its trunk or a knee rests on the ground.
    pub is_low: bool,
}

impl Key {
    pub fn of(posing: &Posing, time: f32) -> Self {
        let mut key = Self {
            time,
            ..Self::default()
        };
        key.take(posing);
        key
    }

    pub fn low(mut self) -> Self {
        self.is_low = true;
        self
    }

    pub fn take(&mut self, posing: &Posing) {
        self.pelvis = posing.joint(0);
        self.joints.clear();
        (self.joints).extend((0..posing.poses.len()).map(|limb| posing.relative(limb)));
        for (tip, chain) in self.tips.iter_mut().zip(posing.skeleton.figure.chains()) {
            *tip = pose(posing.tip(chain), posing.poses[chain.end].rotation).into();
        }
    }

    pub fn shift(&mut self, by: Vec3) {
        self.pelvis += by;
        self.tips.iter_mut().for_each(|tip| tip.position += by);
    }
}

pub fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_scaled_axis(axis * degrees.to_radians())
}

/// How the trunk is held. Each is positive forwards, or to the left.
#[derive(Clone, Copy, Default)]
pub struct Trunk {
    pub pitch: f32,
    /// The chest's pitch less the pelvis's.
    pub curl: f32,
    pub lean: f32,
    pub twist: f32,
    /// The head's pitch on the chest.
    pub nod: f32,
}

pub struct Sketch<'a> {
    skeleton: &'a Skeleton,
    poses: Vec<Pose>,
    /// Where tips are meant to be, so that a contact is the same in each key, reached or not.
    contacts: Vec<(usize, Vec3)>,
}

impl<'a> Sketch<'a> {
    pub fn new(skeleton: &'a Skeleton, poses: Vec<Pose>) -> Self {
        Self {
            skeleton,
            poses,
            contacts: Vec::new(),
        }
    }

    /// A body whose hips' joints are about `hips`, as near as its flesh lets them be to the floor.
    /// A large head holds the trunk up higher.
    pub fn trunk(skeleton: &'a Skeleton, hips: Vec3, mut trunk: Trunk) -> Self {
        loop {
            let mut sketch = Self::new(skeleton, skeleton.rest().collect());
            let posing = &mut sketch.posing();
            let lean = about(-Vec3::z(), trunk.lean);
            posing.turn(0, lean * about(Vec3::x(), trunk.pitch - 0.6 * trunk.curl));
            let bend = |x: f32, y: f32| Vec3::new(x.to_radians(), y.to_radians(), 0.0);
            posing.bend(
                skeleton.back,
                posing.frame(0) * bend(trunk.curl, trunk.twist),
            );
            let chest = posing.frame(skeleton.chest().unwrap_or(0));
            posing.bend(skeleton.neck, chest * bend(trunk.nod, -0.5 * trunk.twist));
            let legs = skeleton.figure.legs.iter().take(2);
            let middle = legs
                .map(|leg| posing.joint(leg.upper) / 2.0)
                .reduce(|a, b| a + b);
            posing.shift(hips - middle.unwrap_or(posing.joint(0)));
            posing.shift(Vec3::y() * (-posing.bottom(0)).max(0.0));
            let is_clear = skeleton
                .trunk
                .iter()
                .skip(1)
                .all(|limb| posing.bottom(limb) > 0.0);
            if is_clear || trunk.pitch.abs() < 30.0 {
                return sketch;
            }
            trunk.pitch -= 3.0_f32.copysign(trunk.pitch);
        }
    }

    /// [`Self::trunk`], bent no farther forwards than keeps its weight behind `limit` on the Z axis.
    pub fn balanced(skeleton: &'a Skeleton, hips: Vec3, mut trunk: Trunk, limit: f32) -> Self {
        loop {
            let sketch = Self::trunk(skeleton, hips, trunk);
            let limbs = || {
                skeleton
                    .trunk
                    .iter()
                    .map(|limb| (&skeleton.limbs[limb], sketch.poses[limb]))
            };
            let moment: f32 = limbs()
                .map(|(limb, pose)| limb.mass * (limb.centre(&pose).z - limit))
                .sum();
            if moment <= 0.0 || trunk.pitch < 5.0 {
                return sketch;
            }
            (trunk.pitch, trunk.curl, trunk.lean) =
                (trunk.pitch * 0.9, trunk.curl * 0.9, trunk.lean * 0.9);
        }
    }

    pub fn posing(&mut self) -> Posing<'_> {
        Posing::new(self.skeleton, &mut self.poses)
    }

    pub fn joint(&self, limb: usize) -> Vec3 {
        self.poses[limb].translation.vector
    }

    /// A foot or a hand with this rotation, resting on the floor at `spot`.
    pub fn resting(skeleton: &Skeleton, chain: &Chain, spot: Vec3, rotation: Quat) -> Pose {
        let height = match chain.has_end() {
            true => -skeleton.limbs[chain.end]
                .solid
                .bottom(&pose(Vec3::zeros(), rotation)),
            false => 0.1 * chain.length(),
        };
        pose(flat(spot) + Vec3::y() * height, rotation)
    }

    pub fn foot(&mut self, leg: &Chain, foot: &Pose, knee: Vec3) -> &mut Self {
        self.posing().aim(leg, foot.translation.vector, knee);
        self.posing().orient_end(leg, foot.rotation);
        self.contacts.push((leg.upper, foot.translation.vector));
        self
    }

    /// Lays a hand flat on the floor.
    pub fn plant_hand(&mut self, arm: &Chain, spot: Vec3, fingers: Vec3, elbow: Vec3) -> &mut Self {
        let rotation = arm.hand(&self.skeleton.limbs, fingers, -Vec3::y());
        let wrist = Self::resting(self.skeleton, arm, spot, rotation)
            .translation
            .vector;
        self.posing().aim(arm, wrist, elbow);
        self.posing().lay_hand(arm, fingers, -Vec3::y());
        self.contacts.push((arm.upper, wrist));
        self
    }

    /// Lays a hand on a thigh, `along` of the way from its hip to its knee.
    pub fn hand_on(&mut self, arm: &Chain, leg: &Chain, along: f32) -> &mut Self {
        let thigh = self.joint(leg.lower) - self.joint(leg.upper);
        let top = thigh
            .cross(&Vec3::x())
            .try_normalize(1e-9)
            .unwrap_or(Vec3::y());
        let beside = Vec3::x() * (0.06 * arm.side * arm.length());
        let wrist = self.joint(leg.upper) + thigh * along + top * (0.13 * leg.length()) + beside;
        self.posing()
            .aim(arm, wrist, Vec3::new(arm.side, -0.1, -0.6));
        let fingers = thigh.normalize() - Vec3::x() * (0.5 * arm.side);
        self.posing().lay_hand(arm, fingers, -top);
        self
    }

    /// Holds a hand out from its shoulder, in arms' lengths, with +X outwards.
    pub fn free_hand(&mut self, arm: &Chain, [out, up, ahead]: [f32; 3]) -> &mut Self {
        let wrist = self.joint(arm.upper) + Vec3::new(out * arm.side, up, ahead) * arm.length();
        self.posing()
            .aim(arm, wrist, Vec3::new(0.7 * arm.side, -0.6, -0.6));
        self
    }

    pub fn key(&mut self, time: f32) -> Key {
        let mut key = Key::of(&self.posing(), time);
        for (tip, chain) in key.tips.iter_mut().zip(self.skeleton.figure.chains()) {
            let contact = self
                .contacts
                .iter()
                .find(|contact| contact.0 == chain.upper);
            tip.position = contact.map_or(tip.position, |contact| contact.1);
        }
        key
    }
}
