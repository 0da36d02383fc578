//! The ragdoll of a character that has none, read from its script's `ragdoll_prefab`.
//!
//! The engine visits every node three times a tick, even a disabled one, and a ragdoll has more nodes
//! than the rest of its character. This one has them only while it is off its feet.

use super::{LimbNodes, LimbTree, SetupError, rest, tree::is_anothers};
use crate::scene::settings::{RoleBone, Setup};
use fyrox::resource::model::ModelResource;
use knockabout_support::prelude::*;
use std::cmp::Reverse;

/// A prefab's ragdoll, fitted to one character.
#[derive(Clone, Debug)]
pub struct SharedRagdoll {
    prefab: ModelResource,
    /// The ragdoll's scale, where the node that holds the pelvis has a scale of 1.
    scale: f32,
}

/// A prefab while it is locked.
pub struct Prefab<'a> {
    pub graph: &'a Graph,
    pub tree: LimbTree,
    /// Those that its own script lists.
    roles: &'a [RoleBone],
}

/// `work` must not read a node's resource in any graph but the prefab's.
fn open<R>(
    prefab: &ModelResource,
    setup: &Setup,
    work: impl FnOnce(&Prefab) -> Result<R, SetupError>,
) -> Result<R, SetupError> {
    let model = prefab.data_ref();
    let model = model.as_loaded_ref().ok_or(SetupError::PrefabNotLoaded)?;
    let graph = &model.get_scene().graph;
    // The prefab's own script is above that of any character that it carries.
    let mut nodes = graph.traverse_iter(graph.get_root());
    let own = nodes.find_map(|(_, node)| (setup.of_node)(node));
    let setup = own.unwrap_or(Setup {
        node: graph.get_root(),
        ragdoll: Handle::NONE,
        roles: &[],
        ..*setup
    });
    match LimbTree::read(graph, &setup) {
        Err(SetupError::NoRagdoll) => Err(SetupError::PrefabHasNoRagdoll),
        tree => work(&Prefab {
            graph,
            tree: tree?,
            roles: setup.roles,
        }),
    }
}

impl Prefab<'_> {
    /// The character's bone for one of the prefab's. Of several nodes with the name, it takes a skin
    /// bone, then the one whose parents are named as the prefab's are, then the highest.
    fn twin(&self, bone: Handle<Node>, graph: &Graph, setup: &Setup) -> Option<Handle<Node>> {
        let (source, name) = (self.graph, self.graph.try_get_node(bone).ok()?.name());
        let named = graph.traverse_handle_iter(setup.node).filter(|&node| {
            // A mesh often has the name of a bone.
            graph[node].name() == name
                && (rest::is_skin_bone(&graph[node]) || !graph[node].is_mesh())
                && !is_anothers(graph, node, setup)
        });
        named.min_by_key(|&node| {
            let parents = lineage(source, bone)
                .take_while(|&above| is_under(source, above, self.tree.limbs[0].bone))
                .zip(lineage(graph, node))
                .take_while(|&(theirs, ours)| source[theirs].name() == graph[ours].name());
            let likeness = (rest::is_skin_bone(&graph[node]), parents.count());
            (Reverse(likeness), lineage(graph, node).count())
        })
    }

    /// The roles that its script lists, with the character's bones.
    pub fn roles_on(&self, graph: &Graph, setup: &Setup) -> Vec<RoleBone> {
        let twin = |bone| self.twin(bone, graph, setup).unwrap_or_default();
        let own = |entry: &RoleBone| RoleBone::new(entry.role, twin(entry.bone));
        self.roles.iter().map(own).collect()
    }
}

fn scale_above(graph: &Graph, tree: &LimbTree) -> f32 {
    Frame::above(graph, tree.limbs[0].bone).scales().mean()
}

/// From each limb's joint to its parent's, in the units of the node that holds the pelvis.
fn lengths(graph: &Graph, tree: &LimbTree) -> Vec<f32> {
    let origin = Frame::of(graph, tree.limbs[0].bone).position();
    let frame = |node| rest::authored(graph, node, tree, origin);
    let unit = frame(graph[tree.limbs[0].bone].parent()).scales().mean();
    let joint = |limb: &LimbNodes| frame(limb.bone).position();
    let length = |limb| Some((joint(limb) - joint(&tree.limbs[limb.parent?])).norm() / unit);
    tree.limbs.iter().filter_map(length).collect()
}

/// How many times longer `ours` are. It is the median, since a pose can stretch a few of them.
fn proportion(ours: &[f32], theirs: &[f32]) -> f32 {
    let ratios = ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs);
    let mut ratios: Vec<_> = ratios.filter(|ratio| ratio.is_normal()).collect();
    ratios.sort_by(f32::total_cmp);
    ratios.get(ratios.len() / 2).copied().unwrap_or(1.0)
}

impl SharedRagdoll {
    /// Also gives the prefab's limbs on the bones under the script, with no bodies.
    pub fn fit(
        graph: &Graph,
        prefab: &ModelResource,
        setup: &Setup,
    ) -> Result<(LimbTree, Self), SetupError> {
        let (tree, scale, theirs) = open(prefab, setup, |prefab| {
            let (source, mut tree) = (prefab.graph, prefab.tree.clone());
            let is_mesh = |(_, c): (_, &Collider)| !shape::mesh_sources(c.shape()).is_empty();
            for limb in &mut tree.limbs {
                if shape::colliders(source, limb.body).any(is_mesh) {
                    let body = source[limb.body].name_owned();
                    return Err(SetupError::PrefabHasMeshShape(body));
                }
                let lacking = || SetupError::LacksBone(source[limb.bone].name_owned());
                limb.bone = prefab.twin(limb.bone, graph, setup).ok_or_else(lacking)?;
            }
            tree.forget_bodies();
            let scale = prefab.tree.scale(source) / scale_above(source, &prefab.tree);
            Ok((tree, scale, lengths(source, &prefab.tree)))
        })?;
        let scale = scale * proportion(&lengths(graph, &tree), &theirs);
        let prefab = prefab.clone();
        Ok((tree, Self { prefab, scale }))
    }

    /// The world scale that the limbs' shapes follow.
    pub fn scale(&self, graph: &Graph, tree: &LimbTree) -> f32 {
        self.scale * scale_above(graph, tree)
    }

    /// Calls `work` with the prefab, if its limbs are still those of `tree`.
    pub fn with_prefab<R>(
        &self,
        tree: &LimbTree,
        setup: &Setup,
        work: impl FnOnce(&Prefab) -> R,
    ) -> Result<R, SetupError> {
        open(&self.prefab, setup, |prefab| {
            let [theirs, ours] =
                [&prefab.tree, tree].map(|tree| tree.limbs.iter().map(|limb| limb.parent));
            theirs
                .eq(ours)
                .then(|| work(prefab))
                .ok_or(SetupError::PrefabChanged)
        })
    }
}
