//! Which of a model's meshes are its body, and which bones carry them.

use fyrox::{
    fxhash::FxHashSet,
    scene::mesh::{
        Mesh,
        buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
        surface::Surface,
    },
};
use knockabout_support::prelude::*;

/// When so many rigid meshes hang from other rigid ones, they are the body and not things that it carries.
const RIGID_BODY: usize = 3;

pub struct Skinned<'a> {
    pub surface: &'a Surface,
    /// The bone of the skeleton for each of the surface's.
    pub bones: Vec<Handle<Node>>,
}

pub struct Coats<'a> {
    pub skinned: Vec<Skinned<'a>>,
    /// Each rigid mesh with its bone.
    pub rigid: Vec<(&'a Mesh, Handle<Node>)>,
    /// Whether the skins tell where the bones were. If not, the pose that is shown serves.
    pub has_bind_pose: bool,
}

/// For a second skin with another bind pose, the importer hangs a helper under each bone, named after it.
fn real_bone(graph: &Graph, bone: Handle<Node>) -> Handle<Node> {
    let helped = || {
        let node = graph.try_get_node(bone).ok()?;
        let (name, number) = node.name().rsplit_once(':')?;
        let parent = graph.try_get_node(node.parent()).ok()?;
        (parent.name() == name && number.parse::<usize>().is_ok()).then_some(node.parent())
    };
    helped().unwrap_or(bone)
}

impl Skinned<'_> {
    /// The bones that carry most of some vertex.
    fn fleshy(&self) -> FxHashSet<Handle<Node>> {
        let data = self.surface.data_ref().data_ref();
        let vertices = data
            .as_loaded_ref()
            .into_iter()
            .flat_map(|data| data.vertex_buffer.iter());
        let bones = vertices.filter_map(|vertex| {
            let heaviest = vertex.read_4_f32(Usage::BoneWeight).ok()?.imax();
            self.bones
                .get(usize::from(
                    vertex.read_4_u8(Usage::BoneIndices).ok()?[heaviest],
                ))
                .copied()
        });
        bones.collect()
    }
}

impl<'a> Coats<'a> {
    pub fn under(graph: &'a Graph, model: Handle<Node>) -> Self {
        let meshes: Vec<&Mesh> = graph
            .traverse_iter(model)
            .filter_map(|(_, node)| node.cast())
            .collect();
        let surfaces = meshes.iter().flat_map(|mesh| mesh.surfaces());
        let skinned = surfaces.filter(|surface| {
            surface
                .bones()
                .iter()
                .any(|&bone| graph.is_valid_handle(bone))
        });
        let skinned = skinned.map(|surface| Skinned {
            surface,
            bones: surface
                .bones()
                .iter()
                .map(|&bone| real_bone(graph, bone))
                .collect(),
        });
        let skinned: Vec<_> = skinned.collect();

        let is_rigid = |mesh: &&Mesh| {
            mesh.surfaces()
                .iter()
                .all(|surface| surface.bones().is_empty())
        };
        let with_bone = |mesh: &'a Mesh| {
            // In a hierarchy of meshes, each is a bone itself.
            let is_bone = !mesh.children().is_empty()
                || graph.try_get_node(mesh.parent()).is_ok_and(Node::is_mesh);
            (
                mesh,
                if is_bone {
                    mesh.handle()
                } else {
                    mesh.parent()
                },
            )
        };
        let mut rigid: Vec<_> = meshes.into_iter().filter(is_rigid).map(with_bone).collect();
        let joints: FxHashSet<_> = skinned
            .iter()
            .flat_map(|coat| coat.bones.iter().copied())
            .collect();
        let carriers: FxHashSet<_> = rigid
            .iter()
            .map(|entry| entry.1)
            .chain(joints.iter().copied())
            .collect();
        let above = |bone| {
            lineage(graph, bone)
                .take_while(|&node| node != model)
                .filter(|node| carriers.contains(node))
                .count()
        };
        // What stands beside the skeleton, such as a pedestal, is no part of it.
        rigid.retain(|&(_, bone)| {
            let is_deep = |&other: &Handle<Node>| is_under(graph, other, bone) && above(other) > 1;
            above(bone) > 0 && carriers.iter().any(is_deep)
        });
        let fleshy: FxHashSet<_> = skinned
            .iter()
            .filter(|_| !rigid.is_empty())
            .flat_map(Skinned::fleshy)
            .collect();
        let bare: FxHashSet<_> = rigid
            .iter()
            .map(|entry| entry.1)
            .filter(|bone| !fleshy.contains(bone))
            .collect();
        let nested = bare.iter().filter(|&&bone| {
            lineage(graph, bone)
                .skip(1)
                .any(|node| bare.contains(&node))
        });
        let is_rigid_body =
            nested.count() >= RIGID_BODY && bare.iter().any(|&bone| above(bone) > 2);
        let is_head = |bone: Handle<Node>| {
            bare.contains(&bone) && graph[bone].name().to_lowercase().ends_with("head")
        };
        rigid.retain(|&(_, bone)| is_rigid_body || is_head(bone));

        let mut binds = joints
            .iter()
            .filter_map(|&bone| Some(graph.try_get_node(bone).ok()?.inv_bind_pose_transform()));
        let differ = binds
            .next()
            .is_some_and(|first| binds.any(|other| other != first));
        Self {
            has_bind_pose: differ && !is_rigid_body,
            skinned,
            rigid,
        }
    }

    /// Each bone that may move some of the body, perhaps more than once.
    pub fn bones(&self) -> impl Iterator<Item = Handle<Node>> {
        let skinned = self
            .skinned
            .iter()
            .flat_map(|coat| coat.bones.iter().copied());
        skinned.chain(self.rigid.iter().map(|entry| entry.1))
    }
}
