//! Pulls a falling body's joints towards a pose.
//!
//! The engine's joint motors cannot be aimed at one, and explicit torques are unstable. So implicit
//! springs are solved over the whole tree, whose root is free, and the bodies are given the changes
//! of velocity. Those add up to no momentum, but for what a hand has from the surface that it is on.

use crate::{
    motion::solver::tree::{Link, Motion, Tree},
    role::Role,
    skeleton::{Limb, LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Pose, Quat, Vec3, rotation_vector};
use std::f32::consts::TAU;

const DAMPING: f32 = 0.65;
/// Any muscle can turn its load this fast, in rad/s², be that a cartoon's head.
const LEAST_ACCELERATION: f32 = 90.0;
/// A hand on a surface is as hard to move as this share of the body's mass.
const BRACED: f32 = 0.25;

/// A muscle's hertz on a person, and its greatest torque in N·m for each kilogram of the body.
fn strength(role: Role) -> (f32, f32) {
    use Role::*;
    match role {
        Pelvis | Spine | Chest => (2.3, 3.0),
        Neck | Head => (4.2, 1.1),
        ClavicleL | ClavicleR | UpperarmL | UpperarmR => (4.2, 3.0),
        LowerarmL | LowerarmR | HandL | HandR => (11.0, 2.2),
        ThighL | ThighR => (1.0, 2.0),
        CalfL | CalfR | FootL | FootR => (1.8, 1.5),
    }
}

/// The nearest rotation in its parent that a limb's joint allows, so that no muscle fights a limit.
fn allowed(limb: &Limb, relative: &Quat) -> Quat {
    let range = &limb.range;
    let [low, high] = range.half_sines;
    let sines = range.turn(relative).imag().sup(&low).inf(&high);
    let cosine = (1.0 - sines.norm_squared()).max(0.0).sqrt();
    let turn = Quat::new_normalize(sines.push(cosine).into());
    range.in_parent * turn * range.in_child.inverse()
}

/// What the muscles work on in one step.
pub struct Effort<'a> {
    pub skeleton: &'a Skeleton,
    pub poses: &'a [Pose],
    /// In rad/s.
    pub spins: &'a [Vec3],
    /// Each limb's rotation in its parent.
    pub wanted: &'a [Quat],
    /// The hands that are on a surface.
    pub braced: LimbSet,
    /// The physics' step, in seconds.
    pub dt: f32,
}

impl Effort<'_> {
    /// Sets `changes` to what each limb gains. `tone` gives each its share of its strength.
    pub fn solve(&self, tone: impl Fn(usize) -> f32, tree: &mut Tree, changes: &mut [Motion]) {
        let (skeleton, dt, mass) = (self.skeleton, self.dt, self.skeleton.total_mass());
        tree.reset(skeleton.limbs.len(), skeleton.limbs[0].subtree);
        for (index, limb) in skeleton.limbs.iter().enumerate() {
            let pose = &self.poses[index];
            let braced = f32::from(self.braced.contains(index)) * BRACED * mass;
            tree.links[index] = Link {
                parent: limb.parent,
                origin: pose.translation.vector,
                arm: pose.rotation * limb.solid.centre,
                mass: limb.mass + braced,
                inertia: limb.inertia,
                resistance: None,
            };
            let Some(parent) = limb.parent else { continue };
            let (hertz, torque) = strength(limb.role);
            let frequency = TAU * hertz / skeleton.size.sqrt();
            // A fading muscle stops holding before it stops resisting, so the body is let down gently.
            let tone = tone(index);
            let stiffness = limb.load * (frequency * tone).powi(2);
            let resistance = limb.load * 2.0 * DAMPING * frequency + stiffness * dt;
            let wanted = self.poses[parent].rotation * allowed(limb, &self.wanted[index]);
            let error = rotation_vector(&(wanted * pose.rotation.inverse()));
            let pull = error * stiffness - (self.spins[index] - self.spins[parent]) * resistance;
            let most = (torque * mass * skeleton.size).max(limb.load * LEAST_ACCELERATION);
            let effort = tone * (most / pull.norm()).min(1.0);
            tree.links[index].resistance = Some(resistance * effort * dt);
            tree.pushes[index].joint = pull * (effort * dt);
        }
        tree.factor();
        tree.solve_floating(changes);
    }
}
