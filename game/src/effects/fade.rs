//! Lets the player be seen through while they are in the way.

use crate::{Player, prelude::*};
use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::mesh::Mesh,
};

/// The share of its pixels that it loses, and how many seconds that takes.
const MOST: f32 = 0.75;
const TIME: f32 = 0.2;

#[derive(Default)]
pub struct Fade {
    share: f32,
    /// Each surface of the model: its mesh, its index, its own material, and the one that fades.
    surfaces: Vec<(Handle<Mesh>, usize, [MaterialResource; 2])>,
}

fn fading(shader: &ShaderResource, own: &MaterialResource) -> Option<MaterialResource> {
    let (mut material, mut own) = (Material::from_shader(shader.clone()), own.state());
    let own = own.data()?;
    for name in ["diffuseTexture", "emissionTexture"] {
        material.bind(name, own.texture(name));
    }
    let colour = own
        .property_group_ref("properties")
        .and_then(|group| group.property_ref("diffuseColor"));
    if let Some(colour) = colour {
        material.set_property("diffuseColor", colour.clone());
    }
    Some(MaterialResource::new_embedded(material))
}

impl Fade {
    fn prepare(&mut self, graph: &Graph, model: Handle<Node>) -> Option<()> {
        let shader = ShaderResource::from_str(
            Uuid::new_v4(),
            include_str!("fade.shader"),
            ResourceKind::Embedded,
        )
        .ok()?;
        graph.try_get_node(model).ok()?;
        for (handle, node) in graph.traverse_iter(model) {
            for (index, surface) in node
                .cast::<Mesh>()
                .map_or(&[][..], Mesh::surfaces)
                .iter()
                .enumerate()
            {
                let own = surface.material();
                self.surfaces.push((
                    handle.to_variant(),
                    index,
                    [own.clone(), fading(&shader, own)?],
                ));
            }
        }
        Some(())
    }

    pub fn update(&mut self, graph: &mut Graph, node: Handle<Node>, dt: f32) -> Option<()> {
        let player = graph.try_get_script_of::<Player>(node).ok()?;
        let step = if player.is_in_the_way(graph, node) {
            dt
        } else {
            -dt
        } / TIME;
        let before = self.share;
        self.share = (before + step).clamp(0.0, 1.0);
        (self.share != before).then_some(())?;
        if self.surfaces.is_empty() {
            self.prepare(graph, *player.model)?;
        }
        for (mesh, index, [own, fading]) in &self.surfaces {
            fading
                .data_ref()
                .set_property("opacity", 1.0 - MOST * self.share);
            let surface = graph
                .try_get_mut(*mesh)
                .ok()?
                .surfaces_mut()
                .get_mut(*index)?;
            surface.set_material(if self.share > 0.0 { fading } else { own }.clone());
        }
        Some(())
    }
}
