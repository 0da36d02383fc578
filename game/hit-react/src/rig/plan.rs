//! From a skin and its anatomy to limbs with shapes, masses and joints.

use super::{
    fit::{self, Form},
    parts::{Hinge, Part},
    skin::Skin,
};
use crate::skeleton::anatomy::{Anatomy, Stance};
use fyrox::{
    core::pool::Handle,
    scene::{collider::ColliderShape, node::Node},
};
use knockabout_support::scene::space::{Pose, Quat, Vec3, pose};

/// In kg/m³. Less than flesh, since the shapes overlap.
const DENSITY: f32 = 850.0;
/// No limb has less of the mass than this, since solvers struggle with very light ones.
const LEAST_SHARE: f32 = 0.008;

/// However many joints a neck has, together they bend as far as this many of a person's.
const NECK_RANGES: f32 = 1.5;

/// One limb, in its bone's frame.
#[derive(Clone, Debug)]
pub struct PlannedLimb {
    pub bone: Handle<Node>,
    pub parent: Option<usize>,
    pub shape: ColliderShape,
    pub shape_pose: Pose,
    pub mass: f32,
    pub joint_frame: Quat,
    /// Its rotation relative to the parent limb in the bind pose, where the limits count from.
    pub bound: Quat,
    pub low: Vec3,
    pub high: Vec3,
}

struct Layout<'a> {
    skin: &'a Skin,
    anatomy: &'a Anatomy,
    /// For each bone, the limb that its skin belongs to.
    owners: Vec<usize>,
    parents: Vec<Option<usize>>,
}

impl<'a> Layout<'a> {
    fn new(skin: &'a Skin, anatomy: &'a Anatomy) -> Self {
        let mut owners: Vec<usize> = Vec::new();
        for (bone, segment) in skin.segments.iter().enumerate() {
            let own = anatomy.limbs.iter().position(|&limb| limb == bone);
            owners.push(
                own.or(segment.parent.map(|parent| owners[parent]))
                    .unwrap_or(0),
            );
        }
        let above = |bone: usize| {
            anatomy
                .adopted
                .get(&bone)
                .copied()
                .or(skin.segments[bone].parent)
        };
        let parents = anatomy
            .limbs
            .iter()
            .enumerate()
            .map(|(index, &bone)| (index > 0).then(|| above(bone).map_or(0, |b| owners[b])));
        Self {
            skin,
            anatomy,
            parents: parents.collect(),
            owners,
        }
    }

    fn part(&self, limb: usize) -> Part {
        let bone = self.anatomy.limbs[limb];
        let role = self.anatomy.roles().find(|entry| entry.1 == bone);
        match role.map(|(role, _)| Part::of(role)) {
            Some(Part::Head) => Part::Head,
            _ if self.anatomy.stance == Stance::Prone => Part::Other,
            Some(part) => part,
            None if self.anatomy.back.contains(&bone) => Part::Back,
            None if self.anatomy.neck.contains(&bone) => Part::Neck,
            None if self.anatomy.wings.contains(&bone) => Part::Wing,
            None if self.anatomy.paws.contains(&bone) => Part::Foot,
            None => Part::Other,
        }
    }

    fn joint(&self, limb: usize) -> Vec3 {
        self.skin.segments[self.anatomy.limbs[limb]].position
    }

    fn children(&self, limb: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.parents.len()).filter(move |&other| self.parents[other] == Some(limb))
    }

    /// From its joint to the next one, which comes first among its children.
    fn span(&self, limb: usize) -> Option<Vec3> {
        self.children(limb)
            .next()
            .map(|next| self.joint(next) - self.joint(limb))
    }

    fn along(&self, limb: usize) -> Vec3 {
        let flesh = self
            .skin
            .segments
            .iter()
            .zip(&self.owners)
            .zip(&self.anatomy.cloth)
            .filter(|((_, owner), is_cloth)| **owner == limb && !**is_cloth);
        let to_flesh: Vec3 = flesh
            .map(|((segment, _), _)| (segment.centre - self.joint(limb)) * segment.flesh)
            .sum();
        let ways = [self.span(limb), Some(to_flesh)].into_iter().flatten();
        ways.filter_map(|way| way.try_normalize(1e-12))
            .next()
            .unwrap_or(Vec3::y())
    }

    fn hinge(&self, limb: usize) -> Hinge {
        let forward = self.anatomy.forward;
        let left = Vec3::y().cross(&forward);
        let outward = left * (self.joint(limb) - self.joint(0)).dot(&left).signum();
        let before = self.along(self.parents[limb].unwrap_or(limb));
        let ways = [self.along(limb), before, forward, outward];
        let hinge = self.part(limb).hinge(self.anatomy.stance, ways);
        // The joints of a long neck share its range, or a blow would whip the head right round.
        let share = match self.part(limb) {
            Part::Neck => (NECK_RANGES / self.anatomy.neck.len() as f32).min(1.0),
            _ => 1.0,
        };
        Hinge {
            low: hinge.low * share,
            high: hinge.high * share,
            ..hinge
        }
    }
}

pub fn limbs(skin: &Skin, anatomy: &Anatomy) -> Vec<PlannedLimb> {
    let layout = Layout::new(skin, anatomy);
    let extent = skin.extent();
    let level = Quat::face_towards(&anatomy.forward, &Vec3::y());
    let (mut planned, mut shares, mut volume) = (Vec::new(), Vec::new(), 0.0);
    for (index, &bone) in anatomy.limbs.iter().enumerate() {
        let (part, hinge) = (layout.part(index), layout.hinge(index));
        let form = part.form(layout.span(index));
        let frame = pose(
            layout.joint(index),
            if matches!(form, Form::Shaft { .. } | Form::ShaftOrSheet { .. }) {
                hinge.frame
            } else {
                level
            },
        );
        let samples = skin
            .samples
            .iter()
            .filter(|sample| layout.owners[sample.bone] == index && !anatomy.cloth[sample.bone]);
        let next: Vec<_> = layout
            .children(index)
            .map(|child| layout.joint(child))
            .collect();
        let between = if next.len() > 1 {
            next.iter().sum::<Vec3>() / next.len() as f32
        } else {
            layout.joint(index)
        };
        let fitted = fit::fit(form, &frame, samples, between, 0.012 * extent.max());
        // Between what its size suggests and what is usual, so a cartoon head does not outweigh the body.
        let usual = part.usual_share()
            / if part == Part::Back {
                anatomy.back.len() as f32
            } else {
                1.0
            };
        shares.push((fitted.volume * usual).sqrt());
        volume += fitted.volume;
        let bound = &skin.poses[bone];
        let parent = layout.parents[index];
        planned.push(PlannedLimb {
            bone: skin.nodes[bone],
            parent,
            shape: fitted.shape,
            shape_pose: bound.inv_mul(&fitted.pose),
            mass: 0.0,
            joint_frame: bound.rotation.inverse() * hinge.frame,
            bound: parent.map_or_else(Quat::identity, |p| {
                skin.poses[anatomy.limbs[p]].rotation.inverse() * bound.rotation
            }),
            low: hinge.low,
            high: hinge.high,
        });
    }
    let person = 72.0 * (extent.y / 1.8).powi(3);
    let total = match anatomy.stance {
        Stance::Upright if extent.y > 0.5 * extent.max() => {
            (volume * DENSITY).clamp(0.6 * person, 1.2 * person)
        }
        _ => volume * DENSITY,
    };
    let sum: f32 = shares.iter().sum();
    for (limb, share) in planned.iter_mut().zip(shares) {
        limb.mass = total * (share / sum).max(LEAST_SHARE);
    }
    planned
}
