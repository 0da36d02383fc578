//! One character's nodes, and the skeleton that it shares with others.

use super::{LimbRest, LimbTree, SetupError, SharedRagdoll, limbs, rest};
use crate::{
    role::Role,
    scene::settings::{RoleBone, Setup},
    skeleton::{Limb, Skeleton, SkeletonDef},
};
use fyrox::scene::collider::InteractionGroups;
use knockabout_support::{prelude::*, scene::space::pose_of_matrix};
use std::sync::Arc;

/// A world scale under this is no size: the limbs' inertia would round to 0.
const SMALLEST: f32 = 1e-5;

/// The skeletons of a scene's characters.
#[derive(Default)]
pub struct Skeletons(Vec<(SkeletonDef, Arc<Skeleton>)>);

impl Skeletons {
    /// An instance can override any shape or mass of its prefab, so they are matched by what they are.
    fn find_or_build(&mut self, def: SkeletonDef) -> Arc<Skeleton> {
        if let Some((_, known)) = self.0.iter().find(|(known, _)| known.is_like(&def)) {
            return known.clone();
        }
        self.0
            .retain(|(_, skeleton)| Arc::strong_count(skeleton) > 1);
        let skeleton = Arc::new(Skeleton::new(&def));
        self.0.push((def, skeleton.clone()));
        skeleton
    }
}

/// Its limbs, and the prefab that they come from if they are shared.
pub type FoundRagdoll = (LimbTree, Option<SharedRagdoll>);

#[derive(Debug)]
pub struct Body {
    pub skeleton: Arc<Skeleton>,
    /// With a shared ragdoll, the handles of the ragdoll and its bodies are unassigned while it stands.
    pub tree: LimbTree,
    pub shared: Option<SharedRagdoll>,
    /// The node that carries the whole character.
    pub root: Handle<Node>,
    pub capsule: Handle<RigidBody>,
    /// Every bone, parents first.
    pub bones: Vec<Handle<Node>>,
    pub roles: Vec<RoleBone>,
    /// The limb whose bone the pelvis hangs from, as a snake's body may from its head.
    pub above_pelvis: Option<usize>,
    /// What its limbs collide with.
    pub groups: InteractionGroups,
    /// The world scale that its skeleton was made for.
    pub scale: f32,
    /// Whether a negative scale mirrored its pelvis then.
    mirrored_pelvis: bool,
}

impl Body {
    /// `rest` is filled in if it does not fit this ragdoll yet. `temporary` colliders are left out.
    pub fn read(
        graph: &Graph,
        setup: &Setup,
        ragdoll: FoundRagdoll,
        (rest, temporary): (&mut Vec<LimbRest>, &[Handle<Collider>]),
        skeletons: &mut Skeletons,
    ) -> Result<Self, SetupError> {
        let (tree, shared) = ragdoll;
        let scale = scale(graph, &tree, shared.as_ref());
        check_scale(scale)?;
        let (root, capsule) = find_root(graph, setup, &tree);
        if rest.len() != tree.limbs.len() {
            *rest = rest::capture(graph, &tree, root, scale);
        }
        let mirrored_pelvis = Frame::of(graph, tree.limbs[0].bone).mirrored;
        if rest[0].mirrored_bone != mirrored_pelvis {
            rest.iter_mut().for_each(LimbRest::mirror);
        }
        let mut listed = Vec::new();
        let (limbs, groups) = match &shared {
            None => (
                limbs::read(graph, &tree, rest, scale, temporary),
                limbs::groups(graph, &tree),
            ),
            Some(shared) => shared.with_prefab(&tree, setup, |prefab| {
                listed = prefab.roles_on(graph, setup);
                let (graph, tree) = (prefab.graph, &prefab.tree);
                let theirs = rest::capture(graph, tree, graph.get_root(), tree.scale(graph));
                for (ours, theirs) in rest.iter_mut().zip(&theirs) {
                    ours.fit(theirs);
                }
                (
                    limbs::read(graph, tree, rest, scale, &[]),
                    limbs::groups(graph, tree),
                )
            })?,
        };
        listed.extend_from_slice(setup.roles);
        let mut limbs = limbs?;
        for (def, limb) in limbs.iter_mut().zip(&tree.limbs) {
            let hangs_from = |parent: usize| is_under(graph, limb.bone, tree.limbs[parent].bone);
            def.attached = limb.parent.is_none_or(hangs_from);
        }

        let bones = find_bones(graph, &tree, root);
        let bone = |node| limbs::bone(graph, &tree, node);
        let named = graph.traverse_handle_iter(bones[0]);
        let named = named.map(|node| (graph[node].name_owned(), bone(node)));
        let if_any = |node| graph.is_valid_handle(node).then(|| bone(node));
        let roles = listed.iter().map(|entry| (entry.role, if_any(entry.bone)));
        let skeleton = skeletons.find_or_build(SkeletonDef {
            limbs,
            bones: named.collect(),
            roles: roles.collect(),
            mirrored: rest[0].mirrored_body,
        });
        let roles = skeleton.names.roles.iter().map(|&(role, bone)| {
            let entry = listed.iter().rfind(|entry| entry.role == role);
            RoleBone::new(
                role,
                entry.map_or(tree.limbs[bone.limb].bone, |own| own.bone),
            )
        });
        Ok(Self {
            roles: roles.collect(),
            above_pelvis: (1..tree.limbs.len())
                .find(|&limb| is_under(graph, tree.limbs[0].bone, tree.limbs[limb].bone)),
            skeleton,
            tree,
            shared,
            root,
            capsule,
            bones,
            groups,
            scale,
            mirrored_pelvis,
        })
    }

    /// Whether every node that it needs is still in the scene.
    pub fn is_whole(&self, graph: &Graph) -> bool {
        let (ragdoll, limbs) = (self.tree.ragdoll, &self.tree.limbs);
        let has_bodies = limbs.iter().all(|limb| graph.is_valid_handle(limb.body));
        limbs.iter().all(|limb| graph.is_valid_handle(limb.bone))
            && (ragdoll.is_none() || (graph.is_valid_handle(ragdoll) && has_bodies))
    }

    /// Whether it has been scaled or mirrored since it was read, and has a size to be read at.
    pub fn is_outgrown(&self, graph: &Graph) -> bool {
        let scale = scale(graph, &self.tree, self.shared.as_ref());
        let is_flipped = Frame::of(graph, self.bone(0)).mirrored != self.mirrored_pelvis;
        check_scale(scale).is_ok() && (is_flipped || (scale / self.scale - 1.0).abs() > 0.01)
    }

    /// Whether it has shrunk to nothing.
    pub fn has_vanished(&self, graph: &Graph) -> bool {
        Frame::of(graph, self.root).scales().min() < SMALLEST
    }

    pub fn bone(&self, limb: usize) -> Handle<Node> {
        self.tree.limbs[limb].bone
    }

    pub fn bone_of(&self, role: Role) -> Option<Handle<Node>> {
        Some(self.roles.iter().find(|entry| entry.role == role)?.bone)
    }

    /// Each limb with its rigid body.
    pub fn rigid_bodies(&self) -> impl Iterator<Item = (&Limb, Handle<RigidBody>)> {
        let bodies = self.tree.limbs.iter().map(|limb| limb.body);
        self.skeleton.limbs.iter().zip(bodies)
    }

    /// Where a limb's bone was last drawn.
    pub fn drawn(&self, graph: &Graph, limb: usize) -> Pose {
        let bone = graph.try_get_node(self.bone(limb));
        bone.map_or(Pose::identity(), |bone| {
            pose_of_matrix(&bone.global_transform())
        })
    }

    pub fn drawn_limbs<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (&'a Limb, Pose)> {
        let limbs = self.skeleton.limbs.iter().enumerate();
        limbs.map(|(index, limb)| (limb, self.drawn(graph, index)))
    }

    /// Where each limb's bone is now.
    pub fn poses(&self, graph: &Graph) -> Vec<Pose> {
        let limbs = self.tree.limbs.iter();
        limbs.map(|limb| pose_of(graph, limb.bone)).collect()
    }

    /// Where each limb's body puts its bone.
    pub fn simulated_poses(&self, graph: &Graph) -> Vec<Pose> {
        let limbs = self.rigid_bodies();
        limbs
            .map(|(limb, body)| pose_of(graph, body) * limb.body_offset.inverse())
            .collect()
    }

    /// The local place of each of its `bones`.
    pub fn local_places(&self, graph: &Graph) -> Vec<Place> {
        let place = |node: &Node| Place::of(node.local_transform());
        let bones = self.bones.iter().map(|&bone| graph.try_get_node(bone));
        bones
            .map(|bone| bone.map_or(Place::default(), place))
            .collect()
    }
}

fn check_scale(scale: f32) -> Result<(), SetupError> {
    match scale {
        _ if !scale.is_finite() => Err(SetupError::BadScale),
        ..SMALLEST => Err(SetupError::NoSize),
        _ => Ok(()),
    }
}

fn scale(graph: &Graph, tree: &LimbTree, shared: Option<&SharedRagdoll>) -> f32 {
    shared.map_or_else(|| tree.scale(graph), |shared| shared.scale(graph, tree))
}

/// The node that carries the whole character, and its capsule.
fn find_root(graph: &Graph, setup: &Setup, tree: &LimbTree) -> (Handle<Node>, Handle<RigidBody>) {
    let node = setup.node;
    let mut candidates = std::iter::once(setup.body.to_base()).chain(lineage(graph, node).take(2));
    let is_body = |&node: &Handle<Node>| graph.try_get_node(node).is_ok_and(Node::is_rigid_body);
    let capsule = candidates.find(is_body).unwrap_or_default();
    let pelvis = tree.limbs[0].bone;
    let root = lineage(graph, pelvis)
        .filter(|&above| above == node || above == capsule)
        .last();
    // With the script beside the model, the nearest node that holds both is the character.
    let root = root.or_else(|| lineage(graph, node).find(|&above| is_under(graph, pelvis, above)));
    (root.unwrap_or(node), capsule.to_variant())
}

/// The limbs' bones, the nodes that join them, and every skin bone about them.
fn find_bones(graph: &Graph, tree: &LimbTree, root: Handle<Node>) -> Vec<Handle<Node>> {
    let pelvis = tree.limbs[0].bone;
    let limb_bones = || tree.limbs.iter().map(|limb| limb.bone);
    let holds_all = |&node: &Handle<Node>| limb_bones().all(|bone| is_under(graph, bone, node));
    let common = lineage(graph, pelvis).find(holds_all).unwrap_or(pelvis);
    let is_bone = |&node: &Handle<Node>| {
        node != root
            && (rest::is_skin_bone(&graph[node]) || graph[node].name().eq_ignore_ascii_case("root"))
    };
    let top = lineage(graph, common).skip(1).take_while(is_bone).last();
    let nodes = graph.traverse_handle_iter(top.unwrap_or(common));
    nodes
        .filter(|node| is_bone(node) || limb_bones().any(|bone| is_under(graph, bone, *node)))
        .collect()
}
