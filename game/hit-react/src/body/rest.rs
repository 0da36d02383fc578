//! How bones, bodies and joints stood when the ragdoll was made.
//!
//! A body's frame need not be its bone's, and only this pose tells how the two are related. The
//! bones may have been animated before the script starts, so they are read from their resource.

use super::Outline;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, transform::Transform},
};
use knockabout_support::{
    shape,
    space::{Frame, Place, Quat},
};

/// One limb at rest: on the world's axes, from the character's root, in the ragdoll's units.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct LimbRest {
    pub bone: Place,
    pub body: Place,
    pub joint: Quat,
    /// In kilograms. A fall changes the body's own figure.
    pub mass: f32,
}

impl LimbRest {
    /// Takes the body, joint and mass of a limb on another instance of the same bone.
    pub fn fit(&mut self, other: &Self) {
        let carry = self.bone.pose() * other.bone.pose().inverse();
        self.body = (carry * other.body.pose()).into();
        self.joint = carry.rotation * other.joint;
        self.mass = other.mass;
    }
}

/// Whether a skin follows this node.
pub fn is_skin_bone(node: &Node) -> bool {
    node.inv_bind_pose_transform() != Matrix4::identity()
}

/// The node's transform in the model or prefab that it came from.
fn original(node: &Node) -> Option<Transform> {
    let resource = node
        .resource()
        .filter(|_| !node.is_resource_instance_root())?;
    let model = resource.data_ref();
    let graph = &model.as_loaded_ref()?.get_scene().graph;
    Some(
        graph
            .try_get_node(node.original_handle_in_resource())
            .ok()?
            .local_transform()
            .clone(),
    )
}

/// The frame of a node, with skin bones and the nodes of limbs as their resource has them.
pub fn authored(
    graph: &Graph,
    handle: Handle<Node>,
    in_limb: &dyn Fn(Handle<Node>) -> bool,
) -> Frame {
    let Ok(node) = graph.try_get_node(handle) else {
        return Frame::default();
    };
    let local = (in_limb(handle) || is_skin_bone(node))
        .then(|| original(node))
        .flatten();
    authored(graph, node.parent(), in_limb).child(local.as_ref().unwrap_or(node.local_transform()))
}

pub fn capture(graph: &Graph, outline: &Outline, root: Handle<Node>) -> Vec<LimbRest> {
    let in_limb = |node| {
        outline
            .limbs
            .iter()
            .any(|limb| limb.bone == node || limb.body.to_base() == node)
    };
    let (origin, scale) = (Frame::of(graph, root).position(), outline.scale(graph));
    let place = |node| {
        let frame = authored(graph, node, &in_limb);
        Place {
            position: (frame.position() - origin) / scale,
            rotation: frame.rotation,
        }
    };
    let limbs = outline.limbs.iter().map(|limb| LimbRest {
        bone: place(limb.bone),
        body: place(limb.body.to_base()),
        mass: shape::body_mass(graph, limb.body),
        joint: place(if limb.joint.is_some() {
            limb.joint.to_base()
        } else {
            limb.bone
        })
        .rotation,
    });
    limbs.collect()
}

/// Undoes what an active `Ragdoll` did before the script started. One tick of it moves the bones
/// and erases their pre- and post-rotations, which no animation writes again.
pub fn undo_active_ragdoll(graph: &mut Graph, outline: &Outline) {
    for limb in &outline.limbs {
        if let Some(authored) = original(&graph[limb.bone]) {
            Place::of(&authored).apply(&mut graph[limb.bone]);
            let local = graph[limb.bone].local_transform_mut();
            local
                .set_pre_rotation(**authored.pre_rotation())
                .set_post_rotation(**authored.post_rotation());
        }
    }
}
