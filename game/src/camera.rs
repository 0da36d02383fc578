//! The over-the-shoulder view.

use fyrox::{
    core::pool::Handle,
    scene::{collider::Collider, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use knockabout_support::{
    query, shape,
    space::{Pose, Quat, Vec3, pose},
};

/// In metres: above the feet, to the right, and behind.
const HEIGHT: f32 = 1.6;
const SHOULDER: f32 = 0.7;
const BOOM: f32 = 3.4;
/// The camera keeps this far from walls, in metres.
const CLEARANCE: f32 = 0.2;

/// Where the glove aims from, and where the camera is. Both are on one line, so the crosshair is true.
pub fn view(graph: &Graph, player: Handle<Node>, feet: Vec3, rotation: Quat) -> (Pose, Pose) {
    let is_wall = |collider: &Collider| {
        collider.parent() != player
            && shape::body_of(graph, collider)
                .is_some_and(|(_, body)| body.body_type() != RigidBodyType::Dynamic)
    };
    let reach = |from: Vec3, by: Vec3| {
        from + by
            * query::sweep_ball(graph, from, CLEARANCE, by, &is_wall)
                .map_or(1.0, |met| met.touch.time * 0.98)
    };
    let shoulder = reach(feet + Vec3::y() * HEIGHT, rotation * Vec3::x() * -SHOULDER);
    (
        pose(shoulder, rotation),
        pose(reach(shoulder, rotation * Vec3::z() * -BOOM), rotation),
    )
}
