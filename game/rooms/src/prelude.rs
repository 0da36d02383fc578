//! What nearly every script of the game imports.

pub use crate::event::GameEvent;
use fyrox::scene::rigidbody::RigidBodyType;
pub use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{Scene, collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
pub use knockabout_support::scene::{
    query, script, shape,
    space::{self, Frame, Quat, Vec3, flat},
};
pub use knockabout_support::workarounds::scripts;
pub use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The first node with a script of this type. It visits every node, so not in each tick.
pub fn node_with<T: ScriptTrait>(graph: &Graph) -> Handle<Node> {
    graph.find_handle(graph.get_root(), &mut |node| node.has_script::<T>())
}

/// Every node under `root` with a script of this type.
#[doc(hidden)]
pub fn nodes_with<T: ScriptTrait>(graph: &Graph, root: Handle<Node>) -> Vec<Handle<Node>> {
    let nodes = graph
        .traverse_iter(root)
        .filter(|(_, node)| node.has_script::<T>());
    nodes.map(|(node, _)| node).collect()
}

/// Whether a node is a body that never moves, as a wall or a floor is.
pub(crate) fn is_static(node: &Node) -> bool {
    node.cast()
        .is_some_and(|body: &RigidBody| body.body_type() == RigidBodyType::Static)
}

/// Where a node is in the world, with the changes of this tick.
pub fn position_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    Frame::of(graph, node).position()
}

/// Shows or hides a node, if there is one and it differs.
pub fn show(graph: &mut Graph, node: Handle<Node>, visible: bool) {
    if let Ok(node) = graph.try_get_node_mut(node)
        && node.visibility() != visible
    {
        node.set_visibility(visible);
    }
}

/// The share of a gap that closes in one tick, at `rate` per second.
pub fn chase(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}
