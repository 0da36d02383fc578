//! Prevents a physics world from shrinking to exactly one collider.
//!
//! That can leave the engine's spatial index with a loop in it, and then the next shape cast never
//! ends. A ragdoll's limbs leaving a scene that has only one other collider is enough.

use crate::scene::space::{Vec3, lineage};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, ColliderBuilder, InteractionGroups},
        graph::Graph,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};

/// Adds a body called `name` with a collider that nothing meets, if
/// the scene has only one besides its ragdolls.
pub fn add_if_needed(graph: &mut Graph, name: &str) {
    let staying = graph.pair_iter().filter(|&(handle, node)| {
        node.cast::<Collider>().is_some()
            && lineage(graph, handle)
                .all(|above| graph[above].is_enabled() && graph[above].cast::<Ragdoll>().is_none())
    });
    if staying.take(2).count() == 1 {
        add(graph, name);
    }
}

/// Adds a body called `name` with a collider that nothing meets. With two of them, a scene may lose
/// any of its others.
pub fn add(graph: &mut Graph, name: &str) -> Handle<RigidBody> {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_sensor(true)
        .with_collision_groups(InteractionGroups::new(BitMask(0), BitMask(0)));
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name))
        .with_body_type(RigidBodyType::Static);
    // A collider that comes before its body in the graph joins the physics a tick late: too late.
    let slots = graph.generate_free_handles(2);
    let (body, collider) = if slots[0].index() < slots[1].index() {
        (body.build(graph), collider.build(graph))
    } else {
        let collider = collider.build(graph);
        (body.build(graph), collider)
    };
    graph.link_nodes(collider, body);
    graph[body].set_position(Vec3::y() * -10_000.0);
    body
}
