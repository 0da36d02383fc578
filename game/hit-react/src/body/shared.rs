//! The ragdoll of a character that has none, read from its script's `ragdoll_prefab`.
//!
//! The engine visits every node three times a tick, even a disabled one, and a ragdoll has more nodes
//! than the rest of its character. This one has them only while it is off its feet.

use super::{
    LimbNodes, LimbRest, Outline, SetupError,
    make::{self, Make},
    outline::{Origin, is_anothers},
    rest,
};
use crate::{HitReact, RoleBone};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use knockabout_support::{
    script::name_of,
    shape,
    space::{Frame, is_under, lineage},
};
use std::cmp::Reverse;

/// A prefab's ragdoll, fitted to one character.
#[derive(Clone, Debug)]
pub struct Shared {
    prefab: ModelResource,
    /// The node with the script. The bones are under it.
    pub character: Handle<Node>,
    /// The ragdoll's scale, where the node that holds the pelvis has a scale of 1.
    scale: f32,
}

/// What [`Shared::describe`] finds.
pub struct Description {
    pub makes: Vec<Make>,
    /// The limbs in the prefab's own pose.
    pub rest: Vec<LimbRest>,
    /// The roles that the prefab's script lists, with this character's bones.
    pub roles: Vec<RoleBone>,
}

/// Locks the prefab, so `work` must not read a node's resource in any graph but the prefab's.
fn open<R>(
    prefab: &ModelResource,
    work: impl FnOnce(&Graph, Outline) -> Result<R, SetupError>,
) -> Result<R, SetupError> {
    let model = prefab.data_ref();
    let model = model.as_loaded_ref().ok_or(SetupError::PrefabNotLoaded)?;
    let graph = &model.get_scene().graph;
    let (character, ragdoll) = match script_of(graph) {
        Some((character, script)) => (character, *script.ragdoll),
        None => (graph.get_root(), Handle::NONE),
    };
    match Outline::read(graph, character, ragdoll) {
        Err(SetupError::NoRagdoll) => Err(SetupError::PrefabHasNoRagdoll),
        outline => work(graph, outline?),
    }
}

/// The prefab's own script, which is above that of any character that it carries.
fn script_of(source: &Graph) -> Option<(Handle<Node>, &HitReact)> {
    let (handle, node) = source.find_first_by_script::<HitReact>(source.get_root())?;
    Some((handle, node.try_get_script()?))
}

/// Finds a character's bone for each of a prefab's.
struct Twins<'a> {
    graph: &'a Graph,
    /// The character's nodes, without its meshes, which often have the name of a bone.
    nodes: Vec<Handle<Node>>,
    source: &'a Graph,
    /// The prefab's.
    pelvis: Handle<Node>,
}

impl<'a> Twins<'a> {
    fn new(
        graph: &'a Graph,
        character: Handle<Node>,
        source: &'a Graph,
        original: &Outline,
    ) -> Self {
        let nodes = graph.traverse_handle_iter(character);
        let is_own = |&node: &Handle<Node>| {
            (rest::is_skin_bone(&graph[node]) || !graph[node].is_mesh())
                && !is_anothers(graph, node, character)
        };
        Self {
            graph,
            nodes: nodes.filter(is_own).collect(),
            source,
            pelvis: original.limbs[0].bone,
        }
    }

    /// Of several nodes with the name, it takes a skin bone, then the one whose parents are named
    /// as the prefab's are, then the highest.
    fn of(&self, bone: Handle<Node>) -> Option<Handle<Node>> {
        let Self { graph, source, .. } = *self;
        let name = source.try_get_node(bone).ok()?.name();
        let rank = |&node: &Handle<Node>| {
            let parents = lineage(source, bone)
                .take_while(|&above| is_under(source, above, self.pelvis))
                .zip(lineage(graph, node))
                .take_while(|&(theirs, ours)| source[theirs].name() == graph[ours].name());
            (
                Reverse((rest::is_skin_bone(&graph[node]), parents.count())),
                lineage(graph, node).count(),
            )
        };
        let named = self.nodes.iter().copied();
        named
            .filter(|&node| graph[node].name() == name)
            .min_by_key(rank)
    }
}

fn scale_above(graph: &Graph, pelvis: Handle<Node>) -> f32 {
    Frame::above(graph, pelvis).scales().mean()
}

/// From each limb's joint to its parent's, in the units of the node that holds the pelvis.
fn lengths(graph: &Graph, limbs: &[LimbNodes]) -> Vec<f32> {
    let frame = |node| rest::authored(graph, node, &|node| limbs.iter().any(|l| l.bone == node));
    let unit = frame(graph[limbs[0].bone].parent()).scales().mean();
    let joints: Vec<_> = limbs.iter().map(|l| frame(l.bone).position()).collect();
    let lengths = limbs.iter().zip(&joints);
    lengths
        .filter_map(|(limb, joint)| Some((joint - joints[limb.parent?]).norm() / unit))
        .collect()
}

/// How many times longer `ours` are. It is the median, since a pose can stretch a few of them.
fn proportion(ours: &[f32], theirs: &[f32]) -> f32 {
    let ratios = ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs);
    let mut ratios: Vec<_> = ratios.filter(|ratio| ratio.is_normal()).collect();
    ratios.sort_by(f32::total_cmp);
    ratios.get(ratios.len() / 2).copied().unwrap_or(1.0)
}

/// The prefab's limbs on the bones under `character`, with no bodies.
pub fn outline(
    graph: &Graph,
    character: Handle<Node>,
    prefab: &ModelResource,
) -> Result<Outline, SetupError> {
    let (limbs, scale, theirs) = open(prefab, |source, original| {
        let twins = Twins::new(graph, character, source, &original);
        let limbs = original.limbs.iter().map(|limb| {
            let has_mesh = shape::colliders(source, limb.body).any(|(_, collider)| {
                use ColliderShape::{Polyhedron, Trimesh};
                matches!(collider.shape(), Trimesh(_) | Polyhedron(_))
            });
            if has_mesh {
                let body = name_of(source, limb.body.to_base());
                return Err(SetupError::PrefabHasMeshShape(body.into()));
            }
            let lacking = || SetupError::LacksBone(name_of(source, limb.bone).into());
            Ok(LimbNodes {
                bone: twins.of(limb.bone).ok_or_else(lacking)?,
                body: Handle::NONE,
                joint: Handle::NONE,
                parent: limb.parent,
            })
        });
        Ok((
            limbs.collect::<Result<Vec<_>, _>>()?,
            original.scale(source) / scale_above(source, original.limbs[0].bone),
            lengths(source, &original.limbs),
        ))
    })?;
    Ok(Outline {
        ragdoll: Handle::NONE,
        origin: Origin::Shared(Shared {
            prefab: prefab.clone(),
            character,
            scale: scale * proportion(&lengths(graph, &limbs), &theirs),
        }),
        limbs,
    })
}

impl Shared {
    pub fn scale(&self, graph: &Graph, pelvis: Handle<Node>) -> f32 {
        self.scale * scale_above(graph, pelvis)
    }

    /// Calls `work` with the prefab's graph and ragdoll, if those are still the limbs of `outline`.
    pub fn with_original<R>(
        &self,
        outline: &Outline,
        work: impl FnOnce(&Graph, &Outline) -> R,
    ) -> Result<R, SetupError> {
        open(&self.prefab, |source, original| {
            let same = original.parents().eq(outline.parents());
            same.then(|| work(source, &original))
                .ok_or(SetupError::PrefabChanged)
        })
    }

    pub fn describe(&self, graph: &Graph, outline: &Outline) -> Result<Description, SetupError> {
        self.with_original(outline, |source, original| {
            let twins = Twins::new(graph, self.character, source, original);
            let listed = script_of(source).into_iter();
            let roles = listed
                .flat_map(|(_, script)| script.roles.iter())
                .map(|entry| RoleBone::new(entry.role, twins.of(entry.bone).unwrap_or_default()));
            Description {
                makes: make::read(source, original, outline.scale(graph)),
                rest: rest::capture(source, original, source.get_root()),
                roles: roles.collect(),
            }
        })
    }
}
