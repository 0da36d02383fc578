//! The pose that a falling body tries for.

use super::Surface;
use crate::{
    motion::posing::{Posing, ease},
    skeleton::{Build, Chain, LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Quat, Vec3, flat};
use std::f32::consts::{PI, TAU};

/// A hand aims at where its shoulder will be after this many seconds, on a person.
const LOOKAHEAD: f32 = 0.25;
/// How fast it flails, in hertz on a person.
const FLAILING: f32 = 1.3;

pub struct Falling {
    /// The chest's, over the surface, in m/s.
    pub velocity: Vec3,
    /// What it is about to meet.
    pub surface: Surface,
    /// From 0 to 1: how much it flails in the air, and how far it has come to lie.
    pub aloft: f32,
    pub landed: f32,
    /// In seconds on a person.
    pub age: f32,
}

/// Turns some limbs to their rest pose, and from there by `by`, on the body's own axes.
fn hold(skeleton: &Skeleton, wanted: &mut [Quat], limbs: LimbSet, by: Vec3) {
    let all = &skeleton.limbs;
    let each = Quat::from_scaled_axis(by / limbs.iter().count().max(1) as f32);
    for limb in limbs {
        let above = all[all[limb].parent.unwrap_or(0)].rest.rotation;
        wanted[limb] = above.inverse() * each * all[limb].rest.rotation;
    }
}

/// Changes the `wanted` rotation of limbs in their parents. `posing` is the pose that it has, to work on.
pub fn aim(posing: &mut Posing, falling: &Falling, wanted: &mut [Quat]) {
    let (skeleton, tempo) = (posing.skeleton, posing.skeleton.size.sqrt());
    let chest = posing.frame(skeleton.chest().unwrap_or(0));
    // The side of the body that will meet the surface.
    let coming = chest.inverse() * (falling.velocity * (0.4 / tempo) - falling.surface.normal);
    let way = flat(coming) / flat(coming).norm().max(0.35);
    let (front, back) = (way.z.max(0.0), (-way.z).max(0.0));
    if skeleton.figure.build != Build::Human {
        // It goes down on the side that it leans to, with its legs folded and its head off the ground.
        let side = 1.0_f32.copysign(coming.x) * (1.0 - falling.aloft);
        hold(
            skeleton,
            wanted,
            skeleton.limbs[0].subtree.without(LimbSet::one(0)),
            Vec3::zeros(),
        );
        hold(
            skeleton,
            wanted,
            skeleton.neck,
            Vec3::new(-0.3, -0.6 * way.x, 0.3 * way.x),
        );
        for (index, leg) in skeleton.figure.legs.iter().enumerate() {
            let beat = (TAU * 2.0 * FLAILING * falling.age + PI * (index + index / 2) as f32).sin();
            let to = Vec3::new(
                -0.4 * side,
                0.12 * side * leg.side - 0.6,
                0.3 * beat * falling.aloft,
            ) * leg.length();
            let pelvis = posing.frame(0);
            posing.aim(
                leg,
                posing.joint(leg.upper) + pelvis * to,
                pelvis * leg.pole,
            );
        }
        return take_chains(posing, wanted);
    }
    for arm in &skeleton.figure.arms {
        reach_out(posing, arm, falling, (chest, way));
    }
    for leg in &skeleton.figure.legs {
        let pedal = (TAU * FLAILING * falling.age + PI * leg.side / 2.0).sin() * falling.aloft;
        let uneven = 1.0 + 0.15 * leg.side;
        let folded = 1.0 - 0.75 * falling.landed;
        let hip = (0.4 + 0.65 * back + 0.15 * front) * folded * uneven + 0.6 * pedal;
        let knee = 1.8 * folded * uneven + 0.5 * pedal;
        let down = |angle: f32| Vec3::new(0.1 * leg.side, -angle.cos(), angle.sin());
        let ankle = down(hip) * leg.lengths[0] + down(hip - knee) * leg.lengths[1];
        let pelvis = posing.frame(0);
        let pole = pelvis * down(hip + PI / 2.0);
        posing.aim(leg, posing.joint(leg.upper) + pelvis * ankle, pole);
    }
    take_chains(posing, wanted);
    let curl = 0.15 + 0.55 * back + (0.25 - 0.5 * falling.landed) * front;
    hold(
        skeleton,
        wanted,
        skeleton.back,
        Vec3::new(curl, 0.22 * way.x, 0.65 * way.x),
    );
    let nod = 0.7 * back - 0.5 * front;
    hold(
        skeleton,
        wanted,
        skeleton.neck,
        Vec3::new(nod, 0.3 * front, 0.5 * way.x),
    );
}

fn take_chains(posing: &Posing, wanted: &mut [Quat]) {
    for limb in posing.turned {
        wanted[limb] = posing.relative(limb);
    }
}

/// `way` is the side that comes first, in the `chest`'s frame.
fn reach_out(posing: &mut Posing, arm: &Chain, falling: &Falling, (chest, way): (Quat, Vec3)) {
    let (shoulder, length, surface) = (posing.joint(arm.upper), arm.length(), falling.surface);
    let ahead = falling.velocity * (LOOKAHEAD * posing.skeleton.size.sqrt());
    // The far arm of a sideways fall goes across the front of the chest.
    let far = ease(0.3, 0.8, -way.x * arm.side);
    let beside = chest * Vec3::new(0.3 * arm.side * (1.0 - far), 0.0, 0.9 * far) * length;
    let spot = shoulder + ahead.cap_magnitude(1.5 * length) + beside;
    let spot = spot - surface.normal * (surface.distance(spot) + 0.1 * length);
    let guard = (spot - shoulder).cap_magnitude(0.93 * length);
    let (sin, cos) = (TAU * FLAILING * falling.age + PI * arm.side / 2.0).sin_cos();
    let circle = chest * Vec3::new(0.6 * arm.side, 0.1 + 0.55 * sin, 0.2 + 0.5 * cos) * length;
    let elbow = Vec3::new(0.6 * arm.side, -0.6 + 1.1 * (-way.z).max(0.0), -0.6);
    posing.aim(
        arm,
        shoulder + guard.lerp(&circle, falling.aloft),
        chest * elbow,
    );
}
