//! What is under a point of the edited scene, where no physics runs to ask.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use knockabout_support::scene::{
    shape::{self, Solid},
    space::{self, Vec3},
};

/// The height of the first fixed collider straight below `from`.
pub fn below(graph: &Graph, from: Vec3) -> Option<f32> {
    let height = |(handle, node): (Handle<Node>, &Node)| {
        let collider = node.cast::<Collider>()?;
        let is_floor = !collider.is_sensor()
            && space::is_enabled(graph, handle)
            && shape::is_fixed(graph, collider);
        let solid = Solid::from_shape(is_floor.then(|| shape::exact_shape(graph, collider))??);
        let touch = solid.ray(&space::pose_of(graph, handle), from, -Vec3::y(), 1e4)?;
        Some(touch.point.y)
    };
    graph.pair_iter().filter_map(height).reduce(f32::max)
}
