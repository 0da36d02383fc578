//! Gives a character with a shared ragdoll its bodies for a fall, and removes them after it.

use super::{TEMPORARY, handover};
use crate::body::{Body, Outline, SetupError, outline::Origin};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        ragdoll::{Limb, RagdollBuilder},
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use knockabout_support::shape;

/// Builds a disabled `Ragdoll`, unless there is one. A fall makes its own joints, so it has none.
pub fn summon(graph: &mut Graph, body: &mut Body) -> Result<(), SetupError> {
    let Origin::Shared(shared) = &body.outline.origin else {
        return Ok(());
    };
    if body.outline.ragdoll.is_some() {
        return Ok(());
    }
    let bodies: Vec<_> = shared.with_original(&body.outline, |source, original| {
        let copies = original.limbs.iter();
        copies.map(|limb| copy(source, limb.body, graph)).collect()
    })?;
    crate::ballast::add_if_needed(graph);
    let ragdoll = RagdollBuilder::new(BaseBuilder::new().with_name(TEMPORARY))
        .with_active(false)
        .with_root_limb(limb_tree(&body.outline, &bodies, 0))
        .build(graph);
    graph.link_nodes(ragdoll, shared.character);
    graph[ragdoll].set_enabled(false);
    for &limb in &bodies {
        graph.link_nodes(limb, ragdoll);
    }
    body.set_bodies(ragdoll, bodies);
    Ok(())
}

/// Removes what [`summon`] built, and what is left of a saved fall that could not go on.
pub fn dismiss(graph: &mut Graph, body: &mut Body) {
    let Origin::Shared(shared) = &body.outline.origin else {
        return;
    };
    let character = graph.try_get_node(shared.character);
    for child in character.map_or(Vec::new(), |node| node.children().to_vec()) {
        if graph[child].name() == TEMPORARY {
            graph.remove_node(child);
        }
    }
    body.set_bodies(Handle::NONE, std::iter::repeat(Handle::NONE));
}

/// A new node, since a clone would leave what it inherits from its prefab out of a save.
fn copy(source: &Graph, handle: Handle<RigidBody>, graph: &mut Graph) -> Handle<RigidBody> {
    let original = &source[handle];
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(original.name()))
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .with_lin_damping(original.lin_damping())
        .with_gravity_scale(original.gravity_scale())
        .with_dominance(original.dominance())
        .build(graph);
    for (_, collider) in shape::colliders(source, handle) {
        let copy = handover::copy_collider(collider, collider.name(), 1.0).build(graph);
        graph[copy].set_enabled(collider.is_enabled());
        graph.link_nodes(copy, body);
    }
    body
}

fn limb_tree(outline: &Outline, bodies: &[Handle<RigidBody>], index: usize) -> Limb {
    let children = (0..bodies.len()).filter(|&other| outline.limbs[other].parent == Some(index));
    Limb {
        bone: outline.limbs[index].bone,
        physical_bone: bodies[index],
        children: children
            .map(|child| limb_tree(outline, bodies, child))
            .collect(),
    }
}
