//! How bones, bodies and joints stood when the ragdoll was made.
//!
//! A body's frame need not be its bone's, and only this pose tells how the two are related. The
//! bones may have been animated before the script starts, so they are read from their resource.

use super::LimbTree;
use fyrox::{core::algebra::Matrix4, scene::transform::Transform};
use knockabout_support::prelude::*;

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

/// The frame of a node, with skin bones and the nodes of limbs as their resource has them. Its
/// position counts from `origin`, and is as exact far from the world's as near it.
pub fn authored(graph: &Graph, handle: Handle<Node>, tree: &LimbTree, origin: Vec3) -> Frame {
    let Ok(node) = graph.try_get_node(handle) else {
        return Frame {
            matrix: Matrix4::new_translation(&-origin),
            ..Frame::default()
        };
    };
    let is_posed = tree.limb_of(handle).is_some() || tree.has_body(handle) || is_skin_bone(node);
    let local = is_posed.then(|| original(node)).flatten();
    authored(graph, node.parent(), tree, origin)
        .child(local.as_ref().unwrap_or(node.local_transform()))
}

pub fn capture(graph: &Graph, tree: &LimbTree, root: Handle<Node>, scale: f32) -> Vec<LimbRest> {
    let origin = Frame::of(graph, root).position();
    let place = |node| {
        let frame = authored(graph, node, tree, origin);
        Place {
            position: frame.position() / scale,
            rotation: frame.rotation,
        }
    };
    let limbs = tree.limbs.iter().map(|limb| {
        let joint = Some(limb.joint.to_base()).filter(|joint| joint.is_some());
        LimbRest {
            bone: place(limb.bone),
            body: place(limb.body.to_base()),
            joint: place(joint.unwrap_or(limb.bone)).rotation,
            mass: shape::body_mass(graph, limb.body),
        }
    });
    limbs.collect()
}

/// Undoes what an active `Ragdoll` did before the script started. One tick of it moves the bones
/// and erases their pre- and post-rotations, which no animation writes again.
pub fn undo_active_ragdoll(graph: &mut Graph, tree: &LimbTree) {
    for limb in &tree.limbs {
        if let Some(authored) = original(&graph[limb.bone]) {
            Place::of(&authored).apply(&mut graph[limb.bone]);
            let local = graph[limb.bone].local_transform_mut();
            local
                .set_pre_rotation(**authored.pre_rotation())
                .set_post_rotation(**authored.post_rotation());
        }
    }
}
