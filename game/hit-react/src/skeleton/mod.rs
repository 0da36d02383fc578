//! All that is fixed about a body: its limbs, their shapes, limits and roles. It is immutable, holds
//! no node, and is shared by every character of one prefab and size.

pub mod anatomy;
mod def;
mod figure;
mod joint_range;
mod limb;
mod limb_set;
mod names;

pub use def::SkeletonDef;
pub use figure::{Build, Chain, Figure};
pub use joint_range::{AxisLimits, JointRange};
pub use limb::{Limb, LimbDef, Probe};
pub use limb_set::LimbSet;
pub use names::{Bone, Names};

use crate::role::Role;
use anatomy::{Anatomy, Segment};
use knockabout_support::scene::{
    mirror,
    space::{Pose, Vec3, flat, yaw_towards},
};

/// The radius of gyration of a person 1.8 m tall, in metres.
const PERSON: f32 = 0.46;
/// A limb's inertia is at least this share of what it carries, so that it cannot spin freely
/// between two heavy neighbours.
const INERTIA_FLOOR: f32 = 0.05;

#[derive(Debug)]
pub struct Skeleton {
    /// Parents first, from the pelvis.
    pub limbs: Vec<Limb>,
    pub names: Names,
    /// From the pelvis to the head.
    pub trunk: LimbSet,
    /// The trunk above the pelvis, up to the chest, and the rest of it.
    pub back: LimbSet,
    pub neck: LimbSet,
    pub figure: Figure,
    /// 1 for a person, 2 for a giant twice as large.
    pub size: f32,
    /// No part of it is ever farther than this from its pelvis, in metres.
    pub reach: f32,
    /// How far its soles are below its root, in metres.
    pub root_height: f32,
    /// As in [`SkeletonDef`].
    pub mirrored: bool,
}

impl Skeleton {
    pub fn new(def: &SkeletonDef) -> Self {
        let poses: Vec<_> = def.limbs.iter().map(|limb| limb.rest).collect();
        let limbs = def.limbs.iter().enumerate();
        let mut limbs: Vec<_> = limbs.map(|(index, def)| Limb::new(index, def)).collect();
        gather_loads(&mut limbs, &poses);
        let names = Names {
            bones: def.bones.clone(),
            roles: find_roles(def, &limbs),
        };
        for index in 0..limbs.len() {
            let own = names
                .roles
                .iter()
                .rfind(|(_, bone)| bone.own.contains(index));
            let above = limbs[index].parent.map(|parent| limbs[parent].role);
            limbs[index].role = own.map(|entry| entry.0).or(above).unwrap_or_default();
        }
        let tops = [Role::Head, Role::Neck, Role::Chest, Role::Spine];
        let chest = names.role(Role::Chest).map_or(0, |bone| bone.limb);
        // A snake's back may lead away from its head.
        let mut tops = tops
            .into_iter()
            .filter_map(|role| Some(names.role(role)?.limb));
        let top = tops
            .find(|&top| limbs[chest].subtree.contains(top))
            .unwrap_or(0);
        let trunk: LimbSet = std::iter::successors(Some(top), |&limb| limbs[limb].parent).collect();
        let left = find_left(&names, &poses).map(|left| if def.mirrored { -left } else { left });
        let forward = left.unwrap_or(Vec3::x()).cross(&Vec3::y());
        let root_height = -lowest(&limbs, &poses);
        let standing = yaw_towards(forward).inverse() * Pose::from(Vec3::y() * root_height);
        for (index, (limb, def)) in limbs.iter_mut().zip(&def.limbs).enumerate() {
            let joint_in = |limb: usize| poses[limb].rotation.inverse() * def.joint;
            let in_parent = joint_in(def.parent.unwrap_or(index));
            limb.range = JointRange::new(
                in_parent,
                joint_in(index),
                def.limits,
                trunk.contains(index),
            );
            limb.forward = def.rest.rotation.inverse() * forward;
            limb.rest = standing * def.rest;
        }
        let is_neck = |&limb: &usize| matches!(limbs[limb].role, Role::Neck | Role::Head);
        let neck = trunk.iter().skip(1).filter(is_neck).collect();
        Self {
            back: trunk.without(neck).without(LimbSet::one(0)),
            neck,
            figure: Figure::find(&limbs, &names),
            root_height,
            size: gyration(&limbs, &poses) / PERSON,
            reach: reach(&limbs, &poses),
            mirrored: def.mirrored,
            limbs,
            names,
            trunk,
        }
    }

    pub fn total_mass(&self) -> f32 {
        self.limbs[0].carried_mass
    }

    /// Each limb's bone at rest.
    pub fn rest(&self) -> impl Iterator<Item = Pose> + '_ {
        self.limbs.iter().map(|limb| limb.rest)
    }

    /// How far the trunk reaches from the pelvis at rest, in a level direction, in metres.
    pub fn extent(&self, way: Vec3) -> f32 {
        let pelvis = self.limbs[0].rest.translation.vector;
        let limbs = self.trunk.iter().map(|limb| &self.limbs[limb]);
        let reaches =
            limbs.map(|limb| (limb.centre(&limb.rest) - pelvis).dot(&way) + limb.solid.radius);
        reaches.fold(0.0, f32::max)
    }

    /// `limb`, then its parent, and so on to the pelvis.
    pub fn chain(&self, limb: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(limb), |&limb| self.limbs[limb].parent)
    }

    /// The top of the back, unless that is the pelvis.
    pub fn chest(&self) -> Option<usize> {
        let bone = self
            .names
            .role(Role::Chest)
            .or(self.names.role(Role::Spine));
        bone.map(|bone| bone.limb).filter(|&limb| limb > 0)
    }

    /// The back above the pelvis, with all that it carries.
    pub fn upper_body(&self) -> LimbSet {
        let above_pelvis = self.trunk.iter().nth(1);
        above_pelvis.map_or(LimbSet::EMPTY, |limb| self.limbs[limb].subtree)
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        let below = self.limbs[parent].subtree.iter();
        below.filter(move |&limb| self.limbs[limb].parent == Some(parent))
    }
}

/// The height of the lowest point of limbs whose bones are at `poses`.
pub fn lowest(limbs: &[Limb], poses: &[Pose]) -> f32 {
    let bottoms = limbs
        .iter()
        .zip(poses)
        .map(|(limb, pose)| limb.solid.bottom(pose));
    bottoms.fold(f32::INFINITY, f32::min)
}

/// The centre of mass of limbs whose bones are at `poses`.
pub fn centre_of_mass(limbs: &[Limb], poses: &[Pose]) -> Vec3 {
    let moments = limbs
        .iter()
        .zip(poses)
        .map(|(limb, pose)| limb.centre(pose) * limb.mass);
    moments.sum::<Vec3>() / limbs[0].carried_mass
}

fn gather_loads(limbs: &mut [Limb], poses: &[Pose]) {
    for index in (0..limbs.len()).rev() {
        let joint = poses[index].translation.vector;
        let load = limbs[index].subtree.iter().map(|other| {
            let limb = &limbs[other];
            limb.inertia + limb.mass * (limb.centre(&poses[other]) - joint).norm_squared()
        });
        let load: f32 = load.sum();
        let children = (0..limbs.len()).filter(|&other| limbs[other].parent == Some(index));
        let onward: Vec3 = children
            .map(|child| poses[child].translation.vector - joint)
            .sum();
        let limb = &mut limbs[index];
        limb.load = load;
        // A chest's own middle can be right beside its joint.
        if let Some(onward) = onward.try_normalize(1e-6) {
            limb.axis = poses[index].rotation.inverse() * onward;
            let lever = 0.6 * (load / limb.carried_mass).sqrt();
            limb.target += limb.axis * (lever - limb.target.dot(&limb.axis)).max(0.0);
        }
        limb.inertia = limb.inertia.max(INERTIA_FLOOR * load);
        let (subtree, mass) = (limb.subtree, limb.carried_mass);
        if let Some(parent) = limb.parent {
            limbs[parent].subtree |= subtree;
            limbs[parent].carried_mass += mass;
        }
    }
}

fn gyration(limbs: &[Limb], poses: &[Pose]) -> f32 {
    let middle = centre_of_mass(limbs, poses);
    let spread = limbs.iter().zip(poses).map(|(limb, pose)| {
        limb.mass * ((limb.centre(pose) - middle).norm_squared() + 0.4 * limb.solid.radius.powi(2))
    });
    (spread.sum::<f32>() / limbs[0].carried_mass).sqrt()
}

fn reach(limbs: &[Limb], poses: &[Pose]) -> f32 {
    let mut chain = vec![0.0; limbs.len()];
    let mut reach = 0.0_f32;
    for (index, limb) in limbs.iter().enumerate() {
        if let Some(parent) = limb.parent {
            let length =
                (poses[index].translation.vector - poses[parent].translation.vector).norm();
            chain[index] = chain[parent] + length;
        }
        reach = reach.max(chain[index] + limb.solid.centre.norm() + limb.solid.radius);
    }
    reach
}

/// The roles that the limbs' shape suggests, overruled by those that are listed.
fn find_roles(def: &SkeletonDef, limbs: &[Limb]) -> Vec<(Role, Bone)> {
    let as_made = |point| {
        if def.mirrored {
            mirror::vector(point)
        } else {
            point
        }
    };
    let segments = limbs.iter().zip(&def.limbs).map(|(limb, def)| Segment {
        name: def.bone_name.clone(),
        parent: def.parent,
        position: as_made(def.rest.translation.vector),
        flesh: def.mass,
        centre: as_made(limb.centre(&def.rest)),
    });
    let anatomy = Anatomy::find(&segments.collect::<Vec<_>>(), &Default::default());
    let bone_of = |role| match def.roles.iter().rfind(|entry| entry.0 == role) {
        Some(entry) => entry.1,
        None => {
            let own = LimbSet::one(anatomy.get(role)?);
            def.bones
                .iter()
                .map(|entry| entry.1)
                .find(|bone| bone.own == own)
        }
    };
    Role::all()
        .filter_map(|role| Some((role, bone_of(role)?)))
        .collect()
}

/// The level direction from its right side to its left, at rest.
fn find_left(names: &Names, poses: &[Pose]) -> Option<Vec3> {
    let place = |role| Some(poses[names.role(role)?.limb].translation.vector);
    let across = |(left, right)| flat(place(left)? - place(right)?).try_normalize(1e-6);
    let pairs = [
        (Role::ThighL, Role::ThighR),
        (Role::UpperarmL, Role::UpperarmR),
    ];
    pairs.into_iter().find_map(across)
}
