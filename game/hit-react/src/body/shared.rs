//! The ragdoll of a character that has none, read from its script's `ragdoll_prefab`.
//!
//! The engine visits every node three times a tick, even a disabled one, and a ragdoll has more nodes
//! than the rest of its character. This one has them only while it is off its feet.

use super::{
    LimbNodes, LimbRest, Outline, SetupError,
    make::{self, Make},
    outline::Origin,
    rest,
};
use crate::{HitReact, RoleBone};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use knockabout_support::{script::name_of, shape, space::Frame};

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
    match Outline::read(graph, graph.get_root(), Handle::NONE) {
        Err(SetupError::NoRagdoll) => Err(SetupError::PrefabHasNoRagdoll),
        outline => work(graph, outline?),
    }
}

/// A mesh often has the name of the bone that it hangs from.
fn bone_named(graph: &Graph, character: Handle<Node>, name: &str) -> Option<Handle<Node>> {
    let first = |suits: fn(&Node) -> bool| {
        let found = graph.find(character, &mut |node| node.name() == name && suits(node));
        found.map(|(bone, _)| bone)
    };
    first(rest::is_skin_bone).or_else(|| first(|node| !node.is_mesh()))
}

fn scale_above(graph: &Graph, pelvis: Handle<Node>) -> f32 {
    Frame::above(graph, pelvis).scales().mean()
}

/// The prefab's limbs on the bones under `character`, with no bodies.
pub fn outline(
    graph: &Graph,
    character: Handle<Node>,
    prefab: &ModelResource,
) -> Result<Outline, SetupError> {
    open(prefab, |source, original| {
        let limbs = original.limbs.iter().map(|limb| {
            let has_mesh = shape::colliders(source, limb.body).any(|(_, collider)| {
                use ColliderShape::{Polyhedron, Trimesh};
                matches!(collider.shape(), Trimesh(_) | Polyhedron(_))
            });
            if has_mesh {
                let body = name_of(source, limb.body.to_base());
                return Err(SetupError::PrefabHasMeshShape(body.into()));
            }
            let name = name_of(source, limb.bone);
            Ok(LimbNodes {
                bone: bone_named(graph, character, name)
                    .ok_or_else(|| SetupError::LacksBone(name.into()))?,
                body: Handle::NONE,
                joint: Handle::NONE,
                parent: limb.parent,
            })
        });
        Ok(Outline {
            ragdoll: Handle::NONE,
            limbs: limbs.collect::<Result<_, _>>()?,
            origin: Origin::Shared(Shared {
                prefab: prefab.clone(),
                character,
                scale: original.scale(source) / scale_above(source, original.limbs[0].bone),
            }),
        })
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
            let script = source
                .linear_iter()
                .find_map(|node| node.try_get_script::<HitReact>());
            let listed = script.into_iter().flat_map(|script| script.roles.iter());
            let roles = listed.map(|entry| {
                let bone = source.try_get_node(entry.bone).ok();
                let bone = bone.and_then(|bone| bone_named(graph, self.character, bone.name()));
                RoleBone::new(entry.role, bone.unwrap_or_default())
            });
            Description {
                makes: make::read(source, original, outline.scale(graph)),
                rest: rest::capture(source, original, source.get_root()),
                roles: roles.collect(),
            }
        })
    }
}
