//! Getting up with no clip: a few poses that are made for the rig, played on a spline.
//!
//! Joints follow the spline, and hands and feet are then put where their own splines say, so that
//! what rests on the floor in two keys stays still between them. All of it is in the frame of the
//! place where the character will stand: on the floor under its root, facing +Z.

mod human;
mod key;
mod plan;
mod spline;
mod terrain;

pub use plan::{Lie, Plan};
pub use terrain::Terrain;

use super::posing::{Posing, arc, ease};
use crate::skeleton::{Chain, LimbSet, Skeleton};
use key::Key;
use knockabout_support::{
    prelude::*,
    scene::space::{blend, pose},
};
use spline::Span;
use std::f32::consts::PI;

/// How long the lead foot takes to join the animation once it stands, in seconds.
const LAST_STEP: f32 = 0.3;
/// For this many seconds it may lie as deep in the ground as the fall left it.
const UNSTICKING: f32 = 0.3;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Rise {
    /// From the pose as it lay. The last two follow the running animation.
    keys: Vec<Key>,
    /// The leg that is planted until the last key but one, and its foot.
    lead: Option<u32>,
    lead_foot: Place,
    terrain: Terrain,
    time: f32,
}

impl Rise {
    pub fn new(plan: Plan, lying: &Posing, terrain: Terrain) -> Self {
        let lay_on_ground = |tip: &mut Place| {
            tip.position.y += terrain.height(tip.position);
            tip.rotation = terrain.tilt() * tip.rotation;
        };
        let mut keys = vec![Key::of(lying, 0.0)];
        for mut key in plan.keys {
            // It lies along the slope, and stands upright.
            let upright = ease(0.3, 0.8, key.pelvis.y / lying.skeleton.limbs[0].rest.translation.y);
            key.joints[0] = blend(&terrain.tilt(), &Quat::identity(), upright) * key.joints[0];
            key.pelvis.y += terrain.height(key.pelvis);
            key.tips.iter_mut().for_each(lay_on_ground);
            keys.push(key);
        }
        let settled = plan.end + if plan.lead.is_some() { LAST_STEP } else { 1e-3 };
        keys.extend([plan.end, settled].map(|time| Key::of(lying, time)));
        let mut lead_foot = plan.lead.map_or(Place::default(), |lead| lead.1.into());
        lay_on_ground(&mut lead_foot);
        Self {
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
            && self.lead.is_none_or(|lead| lead < 2)
            && self.keys.iter().all(|key| key.joints.len() == skeleton.limbs.len())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.time / self.keys[self.keys.len() - 1].time
    }

    pub fn advance(&mut self, dt: f32) {
        self.time += dt;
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
            standing.pelvis += flat(self.lead_foot.position - standing.pelvis) * 0.15;
            *tip = self.lead_foot;
        }
    }

    /// Turns every joint of a pose, whose bones' lengths are kept.
    pub fn pose(&self, posing: &mut Posing) {
        let (skeleton, last) = (posing.skeleton, self.keys.len() - 1);
        let next = self.keys.partition_point(|key| key.time <= self.time).clamp(1, last);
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
        let firmness = ease(0.0, UNSTICKING, self.time) * ease(end, end - UNSTICKING, self.time);
        let depth = |limb: usize, pose: &Pose| {
            self.terrain.depth(&skeleton.limbs[limb], pose).max(0.0) * firmness
        };
        let mut tips = [Pose::identity(); 4];
        for (index, (tip, chain)) in tips.iter_mut().zip(skeleton.figure.chains()).enumerate() {
            *tip = travel(chain, span, keys.map(|key| key.tips[index]), posing.frame(0));
            if chain.has_end() {
                tip.translation.y += depth(chain.end, tip);
            }
        }
        keep_above_ground(posing, &tips, depth);
    }
}

/// Where a hand or a foot is between two keys. One that goes anywhere is lifted, and swung outwards.
fn travel(chain: &Chain, span: Span, tips: [Place; 4], pelvis: Quat) -> Pose {
    let distance = flat(tips[2].position - tips[1].position).norm() / chain.length();
    let arch = (PI * span.progress()).sin().powf(1.5) * chain.length();
    let outwards = flat(pelvis * Vec3::x()) * chain.side * 0.16 * ease(0.4, 0.9, distance);
    let lift = Vec3::y() * 0.08 * ease(0.01, 0.25, distance);
    pose(
        span.at(tips.map(|tip| tip.position)) + (lift + outwards) * arch.max(0.0),
        span.rotation(tips.map(|tip| tip.rotation)),
    )
}

/// Brings the hands and feet to their `tips`, with nothing else in the ground.
fn keep_above_ground(posing: &mut Posing, tips: &[Pose], depth: impl Fn(usize, &Pose) -> f32) {
    let skeleton = posing.skeleton;
    let chains = || skeleton.figure.chains().zip(tips);
    let sunk = |posing: &Posing, limb: usize| depth(limb, &posing.poses[limb]);
    let mid_sunk = |posing: &Posing, chain: &Chain| {
        sunk(posing, chain.upper).max(sunk(posing, chain.lower))
    };
    let reach = |posing: &mut Posing| {
        for (chain, tip) in chains() {
            posing.reach(chain, tip.translation.vector);
            posing.orient_end(chain, tip.rotation);
        }
    };
    for _ in 0..3 {
        reach(posing);
        // A knee or an elbow that is under the body bears it.
        let props = chains().map(|(chain, _)| {
            let down = (posing.joint(chain.upper) - posing.joint(chain.lower)).y / chain.lengths[0];
            mid_sunk(posing, chain) * ease(0.0, 0.8, down.abs())
        });
        let lift = props.chain(skeleton.trunk.iter().map(|limb| sunk(posing, limb)));
        posing.shift(Vec3::y() * lift.fold(0.0, f32::max));
    }
    reach(posing);

    // Any other is lifted straight up: swivelling it would pop.
    let raise = |posing: &mut Posing, limb: usize, lever: Vec3, by: f32| {
        posing.turn(limb, arc(lever, lever + Vec3::y() * by));
    };
    let mut others = skeleton.limbs[0].subtree.without(skeleton.trunk);
    for (chain, tip) in chains() {
        let lever = posing.joint(chain.lower) - posing.joint(chain.upper);
        raise(posing, chain.upper, lever, mid_sunk(posing, chain));
        let middle = posing.joint(chain.lower);
        let way = arc(posing.tip(chain) - middle, tip.translation.vector - middle);
        posing.turn(chain.lower, way);
        posing.orient_end(chain, tip.rotation);
        let lever = posing.tip(chain) - middle;
        raise(posing, chain.lower, lever, sunk(posing, chain.end));
        posing.orient_end(chain, tip.rotation);
        others = others.without(skeleton.chain(chain.end).collect::<LimbSet>());
    }
    for limb in others {
        let lever = (skeleton.limbs[limb].centre(&posing.poses[limb]) - posing.joint(limb)) * 1.5;
        raise(posing, limb, lever, sunk(posing, limb));
    }
}
