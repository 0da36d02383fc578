//! Gives a character with a shared ragdoll its bodies for a fall, and removes them after it.

use super::{
    colliders,
    memory::{FallMemory, LABEL},
};
use crate::scene::{
    ragdoll::{Body, SetupError},
    settings::Setup,
};
use fyrox::scene::{ragdoll::RagdollBuilder, rigidbody::RigidBodyBuilder};
use knockabout_support::prelude::*;

/// Builds a disabled `Ragdoll`, unless there is one. A fall makes its own joints, so it has none.
pub fn spawn_bodies(
    graph: &mut Graph,
    body: &mut Body,
    setup: &Setup,
    memory: &mut FallMemory,
) -> Result<(), SetupError> {
    let Some(shared) = body.shared.as_ref().filter(|_| body.tree.ragdoll.is_none()) else {
        return Ok(());
    };
    let bodies: Vec<_> = shared.with_prefab(&body.tree, setup, |prefab| {
        let limbs = prefab.tree.limbs.iter();
        limbs
            .map(|limb| copy(prefab.graph, limb.body, graph))
            .collect()
    })?;
    ballast::add_if_needed(graph, "HitReact ballast");
    let ragdoll = RagdollBuilder::new(BaseBuilder::new().with_name(LABEL))
        .with_active(false)
        .build(graph);
    graph.link_nodes(ragdoll, setup.node);
    graph[ragdoll].set_enabled(false);
    for (limb, handle) in body.tree.limbs.iter_mut().zip(bodies) {
        graph.link_nodes(handle, ragdoll);
        limb.body = handle;
    }
    *graph[ragdoll].root_limb = body.tree.ragdoll_limb(0);
    (body.tree.ragdoll, memory.nodes.ragdoll) = (ragdoll, ragdoll);
    Ok(())
}

/// Removes what [`spawn_bodies`] built.
pub fn despawn_bodies(graph: &mut Graph, body: &mut Body, memory: &mut FallMemory) {
    if body.shared.is_some() {
        script::remove_node(graph, std::mem::take(&mut memory.nodes.ragdoll));
        body.tree.forget_bodies();
    }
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
        let copy = colliders::copy(collider, collider.name(), 1.0).build(graph);
        graph[copy].set_enabled(collider.is_enabled());
        graph.link_nodes(copy, body);
    }
    body
}
