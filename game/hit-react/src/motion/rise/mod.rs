//! Getting up with no clip: a few poses that are made for the rig, played on a spline.
//!
//! Joints follow the spline, and hands and feet are then put where their own splines say, so that
//! what rests on the floor in two keys stays still between them. All of it is in the frame of the
//! place where the character will stand: on the floor under its root, facing +Z.

mod ground;
mod human;
mod key;
mod legless;
mod plan;
mod spline;
mod terrain;

pub use plan::{Lie, Plan};
pub use terrain::Terrain;

use super::posing::{Posing, ease};
use crate::skeleton::{Chain, Skeleton};
use fyrox::core::visitor::prelude::*;
use ground::Ground;
use key::Key;
use knockabout_support::scene::space::{Place, Pose, Quat, Vec3, angle_between, blend, flat, pose};
use spline::Span;
use std::f32::consts::PI;

/// How long the lead foot takes to join the animation once it stands, in seconds.
const LAST_STEP: f32 = 0.3;
/// For this many seconds it may lie as deep in the ground as the fall left it.
const UNSTICKING: f32 = 0.3;

/// No shoulder or elbow turns faster than this, in rad/s.
const FASTEST: f32 = 11.0;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Rise {
    /// From the pose as it lay. The last two follow the running animation.
    keys: Vec<Key>,
    /// The leg that is planted until the last key but one, and its foot.
    lead: Option<u32>,
    lead_foot: Place,
    terrain: Terrain,
    /// How deep in that the fall left it, in metres.
    sunk: f32,
    time: f32,
    /// The last pose's joints, and how long ago that was, in seconds.
    shown: Vec<Quat>,
    since: f32,
}

impl Rise {
    pub fn new(plan: Plan, lying: &Posing, terrain: Terrain) -> Self {
        let lay_on_ground = |tip: &mut Place| {
            tip.position.y += terrain.height(tip.position);
            tip.rotation = terrain.tilt() * tip.rotation;
        };
        let mut keys = vec![Key::of(lying, 0.0).low()];
        for mut key in plan.keys {
            // It lies along the slope, and stands upright.
            let upright = ease(
                0.5,
                0.85,
                key.pelvis.y / lying.skeleton.limbs[0].rest.translation.y,
            );
            key.joints[0] = blend(&terrain.tilt(), &Quat::identity(), upright) * key.joints[0];
            key.pelvis.y += terrain.height(key.pelvis);
            key.tips.iter_mut().for_each(lay_on_ground);
            keys.push(key);
        }
        let settled = plan.end + if plan.lead.is_some() { LAST_STEP } else { 1e-3 };
        keys.extend([plan.end, settled].map(|time| Key::of(lying, time)));
        let mut lead_foot = plan.lead.map_or(Place::default(), |lead| lead.1.into());
        lay_on_ground(&mut lead_foot);
        let limbs = lying.skeleton.limbs.iter().zip(&*lying.poses);
        let depths = limbs.map(|(limb, pose)| {
            terrain
                .depth(limb, pose)
                .max(terrain.ball_depth(pose.translation.vector, limb.thickness()))
        });
        Self {
            sunk: depths.fold(0.0, f32::max),
            shown: keys[0].joints.clone(),
            since: 0.0,
            keys,
            lead: plan.lead.map(|lead| lead.0 as u32),
            lead_foot,
            terrain,
            time: 0.0,
        }
    }

    /// Whether it can go on with this skeleton, which may not be the one that it was saved with.
    pub fn fits(&self, skeleton: &Skeleton) -> bool {
        self.keys.len() >= 3
            && self.shown.len() == skeleton.limbs.len()
            && self.lead.is_none_or(|lead| lead < 2)
            && self
                .keys
                .iter()
                .all(|key| key.joints.len() == skeleton.limbs.len())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.keys.last().map_or(1.0, |last| self.time / last.time)
    }

    pub fn advance(&mut self, dt: f32) {
        (self.time, self.since) = (self.time + dt, self.since + dt);
    }

    /// Takes the pose that it is to end in.
    pub fn follow(&mut self, running: &Posing) {
        let [.., standing, last] = &mut self.keys[..] else {
            return;
        };
        standing.take(running);
        last.take(running);
        if let Some(lead) = self.lead {
            let tip = &mut standing.tips[lead as usize];
            // Its weight stays over that foot until the other one is down.
            standing.pelvis += flat(self.lead_foot.position - standing.pelvis) * 0.3;
            *tip = self.lead_foot;
        }
    }

    /// Turns every joint of a pose, whose bones' lengths are kept.
    pub fn pose(&mut self, posing: &mut Posing) {
        let (skeleton, last) = (posing.skeleton, self.keys.len() - 1);
        if !skeleton.figure.can_step() {
            let ends = [&self.keys[0], &self.keys[last]];
            return legless::pose(posing, ends, &self.terrain, ease(0.0, 1.0, self.progress()));
        }
        let next = self
            .keys
            .partition_point(|key| key.time <= self.time)
            .clamp(1, last);
        let keys = [next.max(2) - 2, next - 1, next, last.min(next + 1)].map(|at| &self.keys[at]);
        let span = Span {
            times: keys.map(|key| key.time),
            time: self.time,
        };
        for limb in 0..skeleton.limbs.len() {
            posing.set_relative(limb, span.rotation(keys.map(|key| key.joints[limb])));
        }
        posing.shift(span.at(keys.map(|key| key.pelvis)) - posing.joint(0));

        let end = self.keys[last].time;
        let (begun, firmness) = (
            ease(0.0, UNSTICKING, self.time),
            ease(end, end - UNSTICKING, self.time),
        );
        let ground = Ground {
            terrain: &self.terrain,
            weight: begun * firmness,
            firmness,
            slack: self.sunk * (1.0 - begun),
        };
        let mut tips = [Pose::identity(); 4];
        for (index, (tip, chain)) in tips.iter_mut().zip(skeleton.figure.chains()).enumerate() {
            let (places, limb) = (keys.map(|key| key.tips[index]), &skeleton.limbs[chain.end]);
            *tip = pose(
                span.at(places.map(|at| at.position)),
                span.rotation(places.map(|at| at.rotation)),
            );
            if next == 1 {
                // While it rolls, hands and feet go with their limbs, and not straight through the body.
                let carried = posing.tip(chain) - tip.translation.vector;
                tip.translation.vector += carried * ease(1.0, 0.3, span.progress());
            }
            if chain.has_end() {
                // One that is down in both keys stays down as it turns between them.
                let gaps = [1, 2].map(|at| -self.terrain.depth(limb, &places[at].pose()));
                let gap = gaps[0].max(0.0)
                    + (gaps[1].max(0.0) - gaps[0].max(0.0)) * ease(0.0, 1.0, span.progress());
                let depth = self.terrain.depth(limb, tip);
                tip.translation.y += ground.remedy(if next == last {
                    depth.max(0.0)
                } else {
                    depth + gap * begun
                });
            }
            if next > 1 {
                let way = places[2].position - places[1].position;
                tip.translation.vector += detour(chain, way, posing.frame(0), span.progress());
            } else if index >= skeleton.figure.legs.len() {
                // Fingers and thumbs stick out as a hand turns over.
                tip.translation.y += 0.018 * chain.length() * (PI * span.progress()).sin();
            }
        }
        let [before, after] = [1, 2].map(|at| f32::from(keys[at].is_low));
        ground.bear(
            posing,
            &tips,
            before + (after - before) * ease(0.0, 0.4, span.progress()),
        );
        // A hand that passes close by its shoulder would whip its elbow round.
        let most = FASTEST / skeleton.size.sqrt().min(1.0) * std::mem::take(&mut self.since);
        for arm in &skeleton.figure.arms {
            let hand = posing.poses[arm.end].rotation;
            for limb in [arm.upper, arm.lower] {
                let (before, now) = (self.shown[limb], posing.relative(limb));
                let share = most / (angle_between(&before, &now) * firmness);
                posing.set_relative(limb, blend(&before, &now, share.min(1.0)));
                self.shown[limb] = posing.relative(limb);
            }
            posing.orient_end(arm, hand);
        }
        ground.lift_out(posing);
    }
}

/// A hand or a foot that goes anywhere between two keys is lifted, and swung outwards.
fn detour(chain: &Chain, way: Vec3, pelvis: Quat, progress: f32) -> Vec3 {
    let distance = flat(way).norm() / chain.length();
    let arch = (PI * progress).sin().max(0.0).powf(1.5) * chain.length();
    let outwards = flat(pelvis * Vec3::x()) * chain.side * 0.16 * ease(0.4, 0.9, distance);
    (Vec3::y() * 0.08 * ease(0.01, 0.25, distance) + outwards) * arch
}
