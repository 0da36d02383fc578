//! A hand goes to the wound, and the head turns towards the blow.

use super::Push;
use crate::{
    motion::{
        posing::{Posing, ease},
        spring::{Fade, Spring},
    },
    role::Role,
    skeleton::{Chain, LimbSet},
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Vec3, flat, point};

/// In seconds: before it notices, for the hand to get there, and for it to go back.
const DELAY: f32 = 0.12;
const REACH_TIME: f32 = 0.3;
const RETURN_TIME: f32 = 0.5;
/// A wound farther from the shoulder than this many arms' lengths is out of reach: on the upper body,
/// and lower down, where bending over helps.
const FARTHEST: (f32, f32) = (1.15, 1.6);
/// How far the back curls round a wound, in radians.
const CURL: f32 = 0.22;
/// The farthest that the face turns to either side, and up or down, in radians.
const WIDEST: f32 = 1.9;
const STEEPEST: f32 = 0.6;

/// A hit that has yet to be found on the body.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Wound {
    limb: u32,
    /// In the world.
    point: Option<Vec3>,
    way: Vec3,
    hold: f32,
}

/// One hand's visit to a wound.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Clutch {
    limb: u32,
    /// On the limb's surface, in its frame.
    point: Vec3,
    normal: Vec3,
    /// In seconds: until it sets out, and until it lets go.
    waits: f32,
    left: f32,
    fade: Fade,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Notice {
    wound: Option<Wound>,
    /// One for each arm.
    clutches: [Option<Clutch>; 2],
    /// Towards where the blow came from, in the world.
    source: Vec3,
    /// How long it still looks, in seconds.
    looks: f32,
    /// The face's turn up or down (X) and to the side (Y), in radians.
    gaze: Spring,
}

impl Notice {
    pub fn is_active(&self) -> bool {
        self.wound.is_some()
            || self.clutches.iter().any(Option::is_some)
            || self.looks > 0.0
            || self.gaze != Spring::default()
    }

    /// Whether it names no limb beyond this many.
    pub fn fits(&self, limbs: usize) -> bool {
        let clutched = self.clutches.iter().flatten().map(|clutch| clutch.limb);
        clutched
            .chain(self.wound.map(|wound| wound.limb))
            .all(|limb| (limb as usize) < limbs)
    }

    pub fn push(&mut self, push: &Push) {
        let (profile, way) = (push.profile, push.velocity.try_normalize(1e-9));
        if profile.reach_for_wound > 0.0 {
            self.wound = Some(Wound {
                limb: push.limb as u32,
                point: push.point,
                way: way.unwrap_or_default(),
                hold: profile.reach_for_wound,
            });
        }
        if let Some(way) = way.filter(|_| profile.look_at_blow > 0.0) {
            (self.source, self.looks) = (-way, DELAY + profile.look_at_blow);
        }
    }

    pub fn release(&mut self) {
        (self.wound, self.looks) = (None, 0.0);
        for clutch in self.clutches.iter_mut().flatten() {
            clutch.left = 0.0;
        }
    }

    /// `busy` are the limbs that it may not use.
    pub fn advance(&mut self, posing: &Posing, busy: LimbSet, dt: f32) {
        if let Some(wound) = self.wound.take() {
            self.send_hand(posing, wound, busy);
        }
        for (slot, arm) in self.clutches.iter_mut().zip(&posing.skeleton.figure.arms) {
            let Some(clutch) = slot else { continue };
            let moving = (dt - clutch.waits.max(0.0)).max(0.0);
            (clutch.waits, clutch.left) = (clutch.waits - dt, clutch.left - dt);
            if clutch.left > 0.0 && !busy.contains(arm.upper) {
                clutch.fade.chase(1.0, REACH_TIME, moving);
            } else {
                clutch.fade.chase(0.0, RETURN_TIME, dt);
                slot.take_if(|clutch| clutch.fade.is_out());
            }
        }
        self.looks = (self.looks - dt).max(0.0);
        let head = posing.limb_of(Role::Head);
        let wanted = head.filter(|&head| self.looks > 0.0 && !busy.contains(head));
        let wanted = wanted.map_or(Vec3::zeros(), |head| {
            let way = posing.heading().inverse() * self.source;
            let face = posing.heading().inverse() * posing.frame(head) * Vec3::z();
            // Straight behind, either shoulder will do, so it keeps to the one that it has chosen.
            let across = way.x + 0.1_f32.copysign(self.gaze.value.y) * ease(-0.9, -1.0, way.z);
            let yaw = across.atan2(way.z).clamp(-WIDEST, WIDEST) - face.x.atan2(face.z.abs());
            Vec3::new((face.y - way.y).clamp(-STEEPEST, STEEPEST), yaw, 0.0)
        });
        self.gaze.chase(wanted, 2.2, 0.9, dt);
        if self.looks == 0.0 && self.gaze.is_at_rest(2e-3) {
            self.gaze = Spring::default();
        }
    }

    fn send_hand(&mut self, posing: &Posing, wound: Wound, busy: LimbSet) {
        let (skeleton, index) = (posing.skeleton, wound.limb as usize);
        let (limb, pose) = (&skeleton.limbs[index], &posing.poses[index]);
        let facing = Some(-wound.way).filter(|way| *way != Vec3::zeros());
        let facing = facing.unwrap_or(posing.frame(index) * Vec3::z());
        let near = wound.point.unwrap_or(limb.centre(pose)) + facing * (0.1 * limb.solid.radius);
        let Some((gap, normal)) = limb.solid.gap(pose, near) else {
            return;
        };
        let from = limb.centre(pose) + facing * (2.0 * limb.solid.radius);
        let met = limb.solid.ray(pose, from, -facing, 4.0 * limb.solid.radius);
        let (spot, normal) = match met.filter(|_| wound.point.is_none()) {
            Some(met) => (met.point, met.normal),
            None => (near - normal * gap, normal),
        };
        // Neither stretched out nor folded up, so a wound by one shoulder gets the other hand.
        let span = |arm: &Chain| (spot - posing.joint(arm.upper)).norm() / arm.length();
        let is_high = skeleton.upper_body().contains(index);
        let farthest = if is_high { FARTHEST.0 } else { FARTHEST.1 };
        let arms = skeleton.figure.arms.iter().zip(&mut self.clutches);
        let free = arms.filter(|(arm, slot)| {
            let is_hurt = skeleton.limbs[arm.upper].subtree.contains(index);
            slot.is_none() && !is_hurt && !busy.contains(arm.upper) && span(arm) < farthest
        });
        let strain = |arm: &Chain| (span(arm) - 0.65).abs();
        if let Some((_, slot)) = free.min_by(|a, b| strain(a.0).total_cmp(&strain(b.0))) {
            *slot = Some(Clutch {
                limb: wound.limb,
                point: pose.inverse_transform_point(&spot.into()).coords,
                normal: pose.rotation.inverse() * normal,
                waits: DELAY,
                left: DELAY + REACH_TIME + wound.hold,
                fade: Fade::default(),
            });
        }
    }

    fn each_clutch<'a>(&'a self, arms: &'a [Chain]) -> impl Iterator<Item = (&'a Chain, Clutch)> {
        let both = arms.iter().zip(self.clutches);
        both.filter_map(|(arm, clutch)| Some((arm, clutch?)))
    }

    /// Turns the head, and curls the back round a wound, the more if that is far from the hand.
    pub fn pose_trunk(&self, posing: &mut Posing, back: LimbSet) {
        let (skeleton, heading) = (posing.skeleton, posing.heading());
        for (arm, clutch) in self.each_clutch(&skeleton.figure.arms) {
            let pose = posing.poses[clutch.limb as usize];
            let span = (point(&pose, clutch.point) - posing.joint(arm.upper)).norm();
            let curl = CURL + 1.2 * (span / arm.length() - 1.0).clamp(0.0, 0.6);
            let front = heading * Vec3::z() * 0.4 + flat(pose.rotation * clutch.normal) * 0.6;
            posing.bend(back, Vec3::y().cross(&front) * (curl * clutch.fade.share()));
        }
        if self.gaze.value != Vec3::zeros() {
            let (pitch, yaw) = (self.gaze.value.x, self.gaze.value.y);
            posing.bend(skeleton.neck, heading * Vec3::x() * pitch);
            posing.bend(skeleton.neck, Vec3::y() * (0.65 * yaw));
            posing.bend(back, Vec3::y() * (0.35 * yaw));
        }
    }

    /// Call after the flinch, so that a hand stays on its wound.
    pub fn pose_hands(&self, posing: &mut Posing) {
        let skeleton = posing.skeleton;
        for (arm, clutch) in self.each_clutch(&skeleton.figure.arms) {
            let pose = posing.poses[clutch.limb as usize];
            let (spot, normal) = (point(&pose, clutch.point), pose.rotation * clutch.normal);
            let chest = posing.frame(skeleton.chest().unwrap_or(0));
            // An arm that goes across the chest passes in front of it.
            let across =
                -arm.side * (chest.inverse() * (spot - posing.joint(arm.upper))).x / arm.length();
            let pole =
                chest * Vec3::new(arm.side, -0.8, 2.0 * ease(0.3, 0.8, across)) + normal * 0.5;
            let elbow = posing.joint(arm.upper) + pole.normalize() * arm.lengths[0];
            let along = spot - elbow - normal * (spot - elbow).dot(&normal);
            let fingers = along.try_normalize(1e-6).unwrap_or(chest * -Vec3::y());
            let (palm, share) = (skeleton.limbs[arm.end].solid.centre, clutch.fade.share());
            // It comes in from outside, and not through the body.
            let clear = (0.07 + 0.35 * (1.0 - share)) * arm.length();
            let wrist = spot + normal * clear - fingers * palm.norm().min(0.2 * arm.length());
            posing.partly(arm, share, |posing| {
                posing.aim(arm, wrist, pole);
                posing.lay_hand(arm, fingers, -normal);
            });
        }
    }
}
