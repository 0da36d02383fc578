//! A character's `Ragdoll` node, read once into indices and numbers.

mod make;
mod names;
pub mod outline;
mod range;
pub mod rest;
mod set;
mod shared;

pub use knockabout_support::space::Place;
pub use names::Names;
pub use outline::{LimbNodes, Outline, SetupError};
pub use range::JointRange;
pub use rest::LimbRest;
pub use set::LimbSet;

use crate::{
    Role, RoleBone,
    rig::anatomy::{Anatomy, Segment},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::InteractionGroups, graph::Graph, node::Node, ragdoll::Ragdoll,
        rigidbody::RigidBody,
    },
};
use knockabout_support::{
    script::name_of,
    shape::{Part, Solid},
    space::{Pose, Vec3, flat, is_under, lineage, point, pose_of_matrix},
};
use make::Make;
use outline::Origin;

/// The radius of gyration of a person 1.8 m tall, in metres.
const PERSON: f32 = 0.46;
/// A limb's inertia is at least this share of what it carries, so that it cannot spin freely
/// between two heavy neighbours.
const INERTIA_FLOOR: f32 = 0.05;

/// A ball that stands for part of a limb when it meets a wall or the trunk.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub centre: Vec3,
    pub radius: f32,
}

/// One limb. Everything is in its bone's frame, in metres and kilograms.
#[derive(Clone, Debug)]
pub struct Limb {
    pub nodes: LimbNodes,
    /// This limb and those below it.
    pub subtree: LimbSet,
    /// Whether its bone hangs from its parent limb's, as a foot on an IK control does not.
    pub attached: bool,
    pub body_offset: Pose,
    pub solid: Solid,
    pub probes: Vec<Probe>,
    /// Where a hit with no point lands: far enough from the joint to have some leverage.
    pub target: Vec3,
    /// The direction of its length.
    pub axis: Vec3,
    /// The way that the character faces at rest.
    pub forward: Vec3,
    pub mass: f32,
    /// About its centre, the same on every axis.
    pub inertia: f32,
    /// The mass of its subtree.
    pub carried_mass: f32,
    /// The inertia of its subtree about its joint.
    pub load: f32,
    pub range: JointRange,
}

/// All that is fixed about a character.
#[derive(Clone, Debug)]
pub struct Body {
    pub outline: Outline,
    pub limbs: Vec<Limb>,
    pub names: Names,
    /// The node that carries the whole character.
    pub root: Handle<Node>,
    /// The skeleton, parents first.
    pub bones: Vec<Handle<Node>>,
    /// From the pelvis to the head.
    pub trunk: LimbSet,
    /// What its limbs collide with.
    pub groups: InteractionGroups,
    /// The world scale that its shapes were made for.
    pub scale: f32,
    /// 1 for a person, 2 for a giant twice as large.
    pub size: f32,
    /// No part of it is ever farther than this from its pelvis, in metres.
    pub reach: f32,
    /// How far its soles are below its root, in metres.
    pub root_height: f32,
}

impl Body {
    /// `rest` is filled in if it does not fit this ragdoll yet.
    pub fn read(
        graph: &Graph,
        outline: Outline,
        root: Handle<Node>,
        rest: &mut Vec<LimbRest>,
        corrections: &[RoleBone],
    ) -> Result<Self, SetupError> {
        let scale = outline.scale(graph);
        if !scale.is_normal() {
            return Err(SetupError::BadScale);
        }
        let (makes, elsewhere, mut listed) = match &outline.origin {
            Origin::Own => (make::read(graph, &outline, scale), Vec::new(), Vec::new()),
            Origin::Shared(shared) => {
                let found = shared.describe(graph, &outline)?;
                (found.makes, found.rest, found.roles)
            }
        };
        listed.extend_from_slice(corrections);
        if rest.len() != outline.limbs.len() {
            *rest = rest::capture(graph, &outline, root);
        }
        for (limb, other) in rest.iter_mut().zip(&elsewhere) {
            limb.fit(other);
        }
        let poses: Vec<_> = rest.iter().map(|limb| limb.bone.scaled(scale)).collect();
        let limbs = makes
            .iter()
            .enumerate()
            .map(|(index, make)| Limb::new(graph, &outline, rest, index, make, scale));
        let mut limbs = limbs.collect::<Result<Vec<_>, _>>()?;
        gather_loads(&mut limbs, &poses);

        let roles = find_roles(graph, &limbs, &poses, &listed);
        let bones = skeleton(graph, &outline, root);
        let subtrees: Vec<_> = limbs.iter().map(|limb| limb.subtree).collect();
        let names = Names::new(graph, &outline, bones[0], &subtrees, &roles);
        let top = [Role::Head, Role::Neck, Role::Chest, Role::Spine]
            .into_iter()
            .find_map(|r| names.role(r));
        let top = top.map_or(0, |bone| bone.limb);
        let trunk: LimbSet = (0..limbs.len())
            .filter(|&limb| subtrees[limb].contains(top))
            .collect();
        for (index, limb) in limbs.iter_mut().enumerate() {
            limb.range = limb.range_of(&makes[index], trunk.contains(index));
        }

        let across = |(left, right)| {
            let place = |role| Some(poses[names.role(role)?.limb].translation.vector);
            flat(place(left)? - place(right)?).try_normalize(1e-6)
        };
        let pairs = [
            (Role::ThighL, Role::ThighR),
            (Role::UpperarmL, Role::UpperarmR),
        ];
        let left = pairs.into_iter().find_map(across).unwrap_or(Vec3::x());
        for (limb, pose) in limbs.iter_mut().zip(&poses) {
            limb.forward = pose.rotation.inverse() * left.cross(&Vec3::y());
        }
        let bottoms = limbs
            .iter()
            .zip(&poses)
            .map(|(limb, pose)| limb.solid.bottom(pose));
        Ok(Self {
            root_height: -bottoms.fold(f32::INFINITY, f32::min),
            size: gyration(&limbs, &poses) / PERSON,
            reach: reach(&limbs, &poses),
            groups: makes[0].groups,
            outline,
            limbs,
            names,
            root,
            bones,
            trunk,
            scale,
        })
    }

    /// Whether every node that it needs is still in the scene.
    pub fn is_whole(&self, graph: &Graph) -> bool {
        let ragdoll = self.outline.ragdoll;
        let exists = |limb: &LimbNodes| {
            graph.is_valid_handle(limb.bone)
                && (ragdoll.is_none() || graph.is_valid_handle(limb.body))
        };
        self.outline.limbs.iter().all(exists)
            && (ragdoll.is_none() || graph.is_valid_handle(ragdoll))
    }

    /// Takes up the nodes of a shared ragdoll, as they come and go.
    pub fn set_bodies(
        &mut self,
        ragdoll: Handle<Ragdoll>,
        bodies: impl IntoIterator<Item = Handle<RigidBody>>,
    ) {
        self.outline.ragdoll = ragdoll;
        let limbs = self.limbs.iter_mut().zip(&mut self.outline.limbs);
        for ((limb, listed), body) in limbs.zip(bodies) {
            (limb.nodes.body, listed.body) = (body, body);
        }
    }

    pub fn total_mass(&self) -> f32 {
        self.limbs[0].carried_mass
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        self.limbs[parent]
            .subtree
            .iter()
            .filter(move |&limb| self.limbs[limb].nodes.parent == Some(parent))
    }

    pub fn has_body(&self, node: Handle<Node>) -> bool {
        self.limbs
            .iter()
            .any(|limb| limb.nodes.body.to_base() == node)
    }
}

impl Limb {
    fn new(
        graph: &Graph,
        outline: &Outline,
        rest: &[LimbRest],
        index: usize,
        make: &Make,
        scale: f32,
    ) -> Result<Self, SetupError> {
        let nodes = outline.limbs[index];
        let name = || make.name.clone();
        let body_offset = rest[index].bone.scaled(scale).inverse() * rest[index].body.scaled(scale);
        let parts = make.parts.iter().map(|part| Part {
            local: body_offset * part.local,
            shape: part.shape.clone(),
        });
        let solid = Solid::new(parts.collect());
        if solid.parts.is_empty() {
            return Err(SetupError::NoCollider(name()));
        }
        let mass = rest[index].mass * scale.powi(3);
        if !(mass.is_finite() && mass > 0.0) {
            return Err(SetupError::BadMass(name()));
        }
        let frame_in = |limb: usize| rest[limb].bone.rotation.inverse() * rest[index].joint;
        Ok(Self {
            nodes,
            subtree: LimbSet::one(index),
            attached: nodes
                .parent
                .is_none_or(|p| is_under(graph, nodes.bone, outline.limbs[p].bone)),
            body_offset,
            probes: solid.parts.iter().flat_map(probes).collect(),
            axis: solid.centre.try_normalize(1e-5).unwrap_or(Vec3::y()),
            target: solid.centre,
            forward: Vec3::z(),
            mass,
            inertia: 0.25 * mass * solid.radius.powi(2),
            carried_mass: mass,
            load: 0.0,
            range: JointRange::unlimited(
                frame_in(nodes.parent.unwrap_or(index)),
                frame_in(index),
                false,
            ),
            solid,
        })
    }

    fn range_of(&self, make: &Make, trunk: bool) -> JointRange {
        let range = JointRange::unlimited(self.range.in_parent, self.range.in_child, trunk);
        let joint = make.joint.as_ref();
        joint.map_or(range, |(joint, side)| range.limited_by(joint, *side))
    }

    pub fn centre(&self, pose: &Pose) -> Vec3 {
        point(pose, self.solid.centre)
    }

    /// Where its bone was last drawn.
    pub fn drawn(&self, graph: &Graph) -> Pose {
        let bone = graph.try_get_node(self.nodes.bone);
        bone.map_or(Pose::identity(), |bone| {
            pose_of_matrix(&bone.global_transform())
        })
    }
}

/// A row of balls along the part's longest side.
fn probes(part: &Part) -> impl Iterator<Item = Probe> + '_ {
    let (from, to, radius) = match part.shape.as_capsule() {
        Some(capsule) => (
            capsule.segment.a.into(),
            capsule.segment.b.into(),
            capsule.radius,
        ),
        None => {
            let bounds = part.shape.compute_local_aabb();
            let (centre, half): (Vec3, Vec3) =
                (bounds.center().into(), bounds.half_extents().into());
            let radius = half.sum() - half.max() - half.min();
            let along = Vec3::ith(half.imax(), half.max() - radius);
            (centre - along, centre + along, radius)
        }
    };
    let radius = radius.max(1e-3);
    let gaps = ((to - from).norm() / (2.0 * radius) - 0.1)
        .ceil()
        .clamp(0.0, 3.0);
    (0..=gaps as usize).map(move |step| {
        let share = if gaps == 0.0 { 0.5 } else { step as f32 / gaps };
        Probe {
            centre: point(&part.local, from.lerp(&to, share)),
            radius,
        }
    })
}

fn gather_loads(limbs: &mut [Limb], poses: &[Pose]) {
    for index in (0..limbs.len()).rev() {
        let joint = poses[index].translation.vector;
        let load = limbs[index].subtree.iter().map(|other| {
            let limb = &limbs[other];
            limb.inertia + limb.mass * (limb.centre(&poses[other]) - joint).norm_squared()
        });
        let load: f32 = load.sum();
        let children = (0..limbs.len()).filter(|&other| limbs[other].nodes.parent == Some(index));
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
        if let Some(parent) = limb.nodes.parent {
            limbs[parent].subtree |= subtree;
            limbs[parent].carried_mass += mass;
        }
    }
}

fn gyration(limbs: &[Limb], poses: &[Pose]) -> f32 {
    let total = limbs[0].carried_mass;
    let centres = || {
        limbs
            .iter()
            .zip(poses)
            .map(|(limb, pose)| (limb, limb.centre(pose)))
    };
    let middle = centres()
        .map(|(limb, centre)| centre * limb.mass)
        .sum::<Vec3>()
        / total;
    let spread = centres().map(|(limb, centre)| {
        limb.mass * ((centre - middle).norm_squared() + 0.4 * limb.solid.radius.powi(2))
    });
    (spread.sum::<f32>() / total).sqrt()
}

fn reach(limbs: &[Limb], poses: &[Pose]) -> f32 {
    let mut chain = vec![0.0; limbs.len()];
    let mut reach = 0.0_f32;
    for (index, limb) in limbs.iter().enumerate() {
        if let Some(parent) = limb.nodes.parent {
            let length =
                (poses[index].translation.vector - poses[parent].translation.vector).norm();
            chain[index] = chain[parent] + length;
        }
        reach = reach.max(chain[index] + limb.solid.centre.norm() + limb.solid.radius);
    }
    reach
}

/// The roles that the limbs' shape suggests, overruled by the script's list.
fn find_roles(
    graph: &Graph,
    limbs: &[Limb],
    poses: &[Pose],
    corrections: &[RoleBone],
) -> Vec<(Role, Handle<Node>)> {
    let segments = limbs.iter().zip(poses).map(|(limb, pose)| Segment {
        name: name_of(graph, limb.nodes.bone).to_owned(),
        parent: limb.nodes.parent,
        position: pose.translation.vector,
        flesh: limb.mass,
        centre: limb.centre(pose),
    });
    let anatomy = Anatomy::find(&segments.collect::<Vec<_>>());
    let bone_of = |role| match corrections.iter().rfind(|entry| entry.role == role) {
        Some(entry) => graph.is_valid_handle(entry.bone).then_some(entry.bone),
        None => anatomy.get(role).map(|limb| limbs[limb].nodes.bone),
    };
    Role::all()
        .filter_map(|role| Some((role, bone_of(role)?)))
        .collect()
}

/// The limbs' bones, the nodes that join them, and every skin bone about them.
fn skeleton(graph: &Graph, outline: &Outline, root: Handle<Node>) -> Vec<Handle<Node>> {
    let pelvis = outline.limbs[0].bone;
    let holds_all = |node| {
        outline
            .limbs
            .iter()
            .all(|limb| is_under(graph, limb.bone, node))
    };
    let common = lineage(graph, pelvis)
        .find(|&node| holds_all(node))
        .unwrap_or(pelvis);
    let is_bone = |&node: &Handle<Node>| {
        node != root
            && (rest::is_skin_bone(&graph[node]) || graph[node].name().eq_ignore_ascii_case("root"))
    };
    let top = lineage(graph, common)
        .skip(1)
        .take_while(is_bone)
        .last()
        .unwrap_or(common);
    let leads_to_limb = |node| {
        outline
            .limbs
            .iter()
            .any(|limb| is_under(graph, limb.bone, node))
    };
    graph
        .traverse_handle_iter(top)
        .filter(|node| is_bone(node) || leads_to_limb(*node))
        .collect()
}
