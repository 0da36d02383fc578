//! The pushes of a hit, and how they reach the limbs of a flinch.

use super::{solver::Simulation, stance::Push};
use crate::{
    hit::{Hit, Impulse, Radial, Refusal},
    profile::Profile,
    skeleton::Skeleton,
};
use knockabout_support::scene::space::{self, Vec3};

/// Beyond this a push changes nothing, since speeds are capped, and could overflow.
const HUGE: f32 = 1e6;
/// What is left of the trunk's share after each further joint between it and the struck limb.
const PER_JOINT: f32 = 0.8;
/// How much of its lever a push off the middle twists the trunk with. All of it would wring the back.
const TWIST: f32 = 0.5;

/// The share of a person's mass that the chest carries.
const CHEST: f32 = 0.4;

/// The pushes of one hit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impulses {
    pub limb: usize,
    pub linear: Option<Impulse<Vec3>>,
    pub angular: Option<Impulse<Vec3>>,
    pub radial: Option<Radial>,
    pub point: Option<Vec3>,
    /// As in the profile. A fall has no use for it.
    pub trunk_share: f32,
}

fn scaled(impulse: Impulse<Vec3>, by: f32) -> Impulse<Vec3> {
    impulse.map(|amount| amount / (amount.amax() / HUGE).max(1.0) * by)
}

/// In N·s. A velocity change moves `mass`, and grows with the character so that it turns it alike.
fn momentum(impulse: Impulse<Vec3>, mass: f32, skeleton: &Skeleton) -> Vec3 {
    match impulse {
        Impulse::Velocity(change) => change * (mass * skeleton.size),
        Impulse::Momentum(momentum) => momentum,
    }
}

impl Impulses {
    /// `limb` is the limb that the hit's `bone` falls on.
    pub fn of(hit: &Hit, skeleton: &Skeleton, limb: usize) -> Result<Self, Refusal> {
        let pushed = hit
            .impulse_bone
            .as_ref()
            .map(|name| skeleton.names.find(name, "the hit's `impulse_bone`"));
        let impulses = Self {
            limb: pushed.transpose()?.map_or(limb, |bone| bone.limb),
            linear: hit.linear,
            angular: hit.angular,
            radial: hit.radial,
            point: hit.point,
            trunk_share: 0.0,
        };
        Ok(impulses.scaled(1.0))
    }

    pub fn scaled(mut self, by: f32) -> Self {
        self.linear = self.linear.map(|impulse| scaled(impulse, by));
        self.angular = self.angular.map(|impulse| scaled(impulse, by));
        if let Some(radial) = &mut self.radial {
            radial.strength = radial
                .strength
                .map(|strength| strength.clamp(-HUGE, HUGE) * by);
        }
        self
    }

    /// The linear impulse on the struck limb, in N·s.
    pub fn linear_momentum(&self, skeleton: &Skeleton) -> Vec3 {
        let carried = skeleton.limbs[self.limb].carried_mass;
        self.linear
            .map_or_else(Vec3::zeros, |impulse| momentum(impulse, carried, skeleton))
    }

    /// The spin that the angular impulse gives a limb with all that it carries, in rad/s.
    pub fn spin(&self, skeleton: &Skeleton, limb: usize) -> Vec3 {
        match self.angular {
            Some(Impulse::Velocity(spin)) => spin,
            Some(Impulse::Momentum(momentum)) => momentum / skeleton.limbs[limb].load,
            None => Vec3::zeros(),
        }
    }

    /// The velocity change that the radial impulse gives a limb at `centre`, in m/s.
    pub fn radial_velocity(&self, skeleton: &Skeleton, centre: Vec3) -> Vec3 {
        self.radial.map_or_else(Vec3::zeros, |radial| {
            momentum(radial.at(centre), skeleton.total_mass(), skeleton) / skeleton.total_mass()
        })
    }

    /// In N·s, for a character whose pelvis is at `pelvis`.
    pub fn momentum(&self, skeleton: &Skeleton, pelvis: Vec3) -> Vec3 {
        self.linear_momentum(skeleton)
            + self.radial_velocity(skeleton, pelvis) * skeleton.total_mass()
    }

    /// How the whole body feels it, with its pelvis at `pelvis`.
    pub fn felt<'a>(&self, skeleton: &Skeleton, pelvis: Vec3, profile: &'a Profile) -> Push<'a> {
        let (carried, size) = (skeleton.limbs[self.limb].carried_mass, skeleton.size);
        let chest = skeleton.limbs[skeleton.chest().unwrap_or(0)].carried_mass;
        let own = self.linear_momentum(skeleton) / (carried * size);
        let share = match self.linear {
            Some(Impulse::Velocity(_)) => (carried / chest).min(1.0).sqrt(),
            _ => carried / (CHEST * skeleton.total_mass()),
        };
        Push {
            profile,
            limb: self.limb,
            point: self.point,
            velocity: own * share + self.radial_velocity(skeleton, pelvis) / size,
            limb_speed: own.norm(),
        }
    }

    /// Pushes the simulated limbs.
    pub fn land(&self, skeleton: &Skeleton, sim: &mut Simulation) {
        for index in sim.moving() {
            let limb = &skeleton.limbs[index];
            let centre = limb.centre(sim.pose(index));
            let impulse = self.radial_velocity(skeleton, centre) * limb.mass;
            sim.push(skeleton, index, impulse, centre);
        }
        let linear = self
            .linear
            .map(|impulse| self.pass_to_trunk(skeleton, sim, impulse));
        // A push on a limb that stays put, such as the pelvis, goes to the heaviest one below it.
        let below = skeleton.limbs[self.limb].subtree & sim.moving();
        let carried = |limb: usize| skeleton.limbs[limb].carried_mass;
        let Some(index) = below
            .iter()
            .max_by(|&a, &b| carried(a).total_cmp(&carried(b)))
        else {
            return;
        };
        let limb = &skeleton.limbs[index];
        sim.twist(skeleton, index, self.spin(skeleton, index) * limb.load);
        let point = self.point.filter(|_| index == self.limb);
        match (linear, point) {
            (None, _) => {}
            (Some(Impulse::Velocity(change)), None) => push_through(skeleton, sim, index, change),
            (Some(impulse), _) => {
                let centre = limb.centre(sim.pose(index));
                // A point far from the limb would be a lever of any length.
                let at = centre
                    + (point.unwrap_or(centre) - centre).cap_magnitude(limb.solid.radius * 1.5);
                push_at(skeleton, sim, index, impulse, at);
            }
        }
    }

    /// Gives the chest its share of a push, and returns what is left for the struck limb. The share
    /// lands where it has leverage, so the trunk gives alike wherever it is struck.
    fn pass_to_trunk(
        &self,
        skeleton: &Skeleton,
        sim: &mut Simulation,
        impulse: Impulse<Vec3>,
    ) -> Impulse<Vec3> {
        let takes_it = |&chest: &usize| self.trunk_share > 0.0 && sim.moving().contains(chest);
        let Some(index) = skeleton.chest().filter(takes_it) else {
            return impulse;
        };
        let off_trunk = skeleton
            .chain(self.limb)
            .take_while(|&limb| !skeleton.trunk.contains(limb));
        let share = self.trunk_share * PER_JOINT.powi(off_trunk.skip(1).count() as i32);
        let (chest, pose, passed) = (
            &skeleton.limbs[index],
            *sim.pose(index),
            scaled(impulse, share),
        );
        match passed {
            Impulse::Velocity(change) => push_through(skeleton, sim, index, change),
            _ => push_at(
                skeleton,
                sim,
                index,
                passed,
                space::point(&pose, chest.target),
            ),
        }
        let struck = self
            .point
            .unwrap_or(skeleton.limbs[self.limb].centre(sim.pose(self.limb)));
        let axis = pose.rotation * chest.axis;
        let offset = struck - chest.centre(&pose);
        let lever = (offset - axis * offset.dot(&axis)).cap_magnitude(chest.solid.radius);
        let torque = lever.cross(&momentum(passed, chest.carried_mass, skeleton));
        sim.twist(skeleton, index, axis * (axis.dot(&torque) * TWIST));

        // A velocity change is what a head or an arm is to get, whatever the back gets.
        let is_back = skeleton.chain(index).any(|limb| limb == self.limb);
        match impulse {
            Impulse::Velocity(_) if !is_back => impulse,
            _ => scaled(impulse, 1.0 - share),
        }
    }
}

/// A velocity change has to move the limb with all that it carries, or what the whole simulated
/// chain weighs at that point, as when a hand swings its arm.
fn push_at(
    skeleton: &Skeleton,
    sim: &mut Simulation,
    index: usize,
    impulse: Impulse<Vec3>,
    at: Vec3,
) {
    let top = skeleton
        .chain(index)
        .filter(|&limb| sim.moving().contains(limb))
        .last()
        .unwrap_or(index);
    let lever = (at - sim.pose(top).translation.vector).norm_squared();
    let own = skeleton.limbs[index].carried_mass;
    // Capped, or a push beside a joint, or on a hand while the trunk simulates, would be huge.
    let moved_mass = (skeleton.limbs[top].load / lever.max(1e-8)).clamp(own, 2.2 * own);
    sim.push(skeleton, index, momentum(impulse, moved_mass, skeleton), at);
}

/// A push along a limb cannot turn it, so that part of it goes on to the limbs below. That is how
/// a hit on an animal's chest from the front reaches its head and legs.
fn push_through(skeleton: &Skeleton, sim: &mut Simulation, index: usize, change: Vec3) {
    let (limb, pose) = (&skeleton.limbs[index], *sim.pose(index));
    let target = space::point(&pose, limb.target);
    push_at(skeleton, sim, index, Impulse::Velocity(change), target);
    let along = change
        .try_normalize(1e-9)
        .map_or(0.0, |way| way.dot(&(pose.rotation * limb.axis)).powi(2));
    for child in skeleton.children(index).filter(|_| along > 0.05) {
        push_through(skeleton, sim, child, change * along);
    }
}
