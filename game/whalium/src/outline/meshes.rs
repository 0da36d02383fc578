//! Which meshes of a prop the engine draws, and in what shape.

use crate::prop::Whalium;
use fyrox::{
    renderer::bundle::RenderContext,
    resource::texture::TextureResource,
    scene::{mesh::surface::SurfaceResource, node::RdcControlFlow},
};
use knockabout_support::prelude::*;

/// Whether a LOD group on the node, or above it, hides it from this observer.
fn is_other_level(node: &Node, context: &RenderContext) -> bool {
    let (graph, observer) = (context.graph, context.observer_position);
    let distance = (observer.translation - node.global_position()).norm();
    let share = (distance - observer.z_near) / (observer.z_far - observer.z_near);
    let groups = lineage(graph, node.handle()).filter_map(|above| graph[above].lod_group());
    // Where several levels name a node, the engine lets the last decide.
    let levels = groups.flat_map(|group| &group.levels);
    let level = levels
        .filter(|level| level.objects.contains(&node.handle()))
        .last();
    level.is_some_and(|level| !(level.begin()..=level.end()).contains(&share))
}

/// Adds a prop's meshes, without those of another prop that hangs under it.
pub fn collect(root: Handle<Node>, context: &mut RenderContext) {
    let graph = context.graph;
    if !lineage(graph, root)
        .skip(1)
        .any(|above| is_other_level(&graph[above], context))
    {
        collect_below(root, context);
    }
}

fn collect_below(node: Handle<Node>, context: &mut RenderContext) {
    let graph = context.graph;
    if let Ok(node) = graph.try_get_node(node)
        && !is_other_level(node, context)
        && let RdcControlFlow::Continue = node.collect_render_data(context)
    {
        let children = node.children().iter();
        let own = children.filter(|&&child| !graph[child].has_script::<Whalium>());
        own.for_each(|&child| collect_below(child, context));
    }
}

/// The offsets of a surface's blend shapes, if it has any.
pub fn blend_shapes(surface: &SurfaceResource) -> Option<TextureResource> {
    let data = surface.data_ref();
    data.as_loaded_ref()?
        .blend_shapes_container
        .as_ref()?
        .blend_shape_storage
        .clone()
}
