//! A second skin over a puppet, which shows each limb's weight as a colour.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, log::Log, pool::Handle},
    graph::SceneGraph,
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{Mesh, MeshBuilder, RenderPath},
        node::Node,
    },
};
use knockabout_support::scene::space::lineage;

/// The length of the shader's array.
const MOST_BONES: usize = 256;

pub fn shader() -> Option<ShaderResource> {
    ShaderResource::from_str(
        Uuid::new_v4(),
        include_str!("tint.shader"),
        ResourceKind::Embedded,
    )
    .inspect_err(|error| Log::err(format!("The preview cannot tint limbs: {error}")))
    .ok()
}

/// Each surface's material, with the bones that its vertices follow.
#[derive(Default)]
pub struct Tint(Vec<(MaterialResource, Vec<Handle<Node>>)>);

impl Tint {
    /// Covers every mesh under `top`.
    pub fn new(graph: &mut Graph, top: Handle<Node>, shader: &ShaderResource) -> Self {
        let meshes = graph
            .traverse_iter(top)
            .filter_map(|(handle, node)| Some((handle, node.cast::<Mesh>()?.surfaces().to_vec())));
        let mut tint = Self::default();
        for (mesh, mut surfaces) in meshes.collect::<Vec<_>>() {
            for surface in &mut surfaces {
                let material =
                    MaterialResource::new_embedded(Material::from_shader(shader.clone()));
                surface.set_material(material.clone());
                let bones = if surface.bones().is_empty() {
                    &[mesh]
                } else {
                    surface.bones()
                };
                tint.0
                    .push((material, bones.iter().copied().take(MOST_BONES).collect()));
            }
            let base = BaseBuilder::new()
                .with_frustum_culling(false)
                .with_cast_shadows(false);
            let skin = MeshBuilder::new(base)
                .with_surfaces(surfaces)
                .with_render_path(RenderPath::Forward)
                .build(graph);
            graph.link_nodes(skin, mesh);
        }
        tint
    }

    /// `limbs` holds each limb's bone with its weight. Another bone has that of the limb above it.
    pub fn show(&self, graph: &Graph, limbs: &[(Handle<Node>, f32)]) {
        let weight = |&bone: &Handle<Node>| {
            let limb =
                lineage(graph, bone).find_map(|above| limbs.iter().find(|limb| limb.0 == above));
            limb.map_or(0.0, |limb| limb.1)
        };
        for (material, bones) in &self.0 {
            material
                .data_ref()
                .set_property("weights", bones.iter().map(weight).collect::<Vec<f32>>());
        }
    }
}
