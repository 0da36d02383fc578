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
    /// Whether a negative scale mirrors the bone.
    pub mirrored_bone: bool,
    /// The same for the body, and so for its shapes and its joint's limits.
    pub mirrored_body: bool,
}

impl LimbRest {
    /// Takes the body, joint and mass of a limb on another instance of the same bone.
    pub fn fit(&mut self, other: &Self) {
        let mut other = other.clone();
        if other.mirrored_bone != self.mirrored_bone {
            other.mirror();
        }
        let carry = self.bone.pose() * other.bone.pose().inverse();
        self.body = (carry * other.body.pose()).into();
        self.joint = carry.rotation * other.joint;
        (self.mass, self.mirrored_body) = (other.mass, other.mirrored_body);
    }

    /// Makes it its own mirror image.
    pub fn mirror(&mut self) {
        self.bone = mirror::pose(&self.bone.pose()).into();
        self.body = mirror::pose(&self.body.pose()).into();
        self.joint = mirror::rotation(&self.joint);
        self.mirrored_bone ^= true;
        self.mirrored_body ^= true;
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
    authored_with(graph, handle, tree, origin, Mirrors::Kept)
}

/// What becomes of negative scales.
#[derive(Clone, Copy, PartialEq)]
enum Mirrors {
    Kept,
    Undone,
}

fn authored_with(
    graph: &Graph,
    handle: Handle<Node>,
    tree: &LimbTree,
    origin: Vec3,
    mirrors: Mirrors,
) -> Frame {
    let Ok(node) = graph.try_get_node(handle) else {
        return Frame {
            matrix: Matrix4::new_translation(&-origin),
            ..Frame::default()
        };
    };
    let is_posed = tree.limb_of(handle).is_some() || tree.has_body(handle) || is_skin_bone(node);
    let local = is_posed.then(|| original(node)).flatten();
    let local = local.as_ref().unwrap_or(node.local_transform());
    let above = authored_with(graph, node.parent(), tree, origin, mirrors);
    if mirrors == Mirrors::Undone && local.scale().product() < 0.0 {
        return above.child(local.clone().set_scale(local.scale().abs()));
    }
    above.child(local)
}

pub fn capture(graph: &Graph, tree: &LimbTree, root: Handle<Node>, scale: f32) -> Vec<LimbRest> {
    let rest = capture_with(graph, tree, root, scale, Mirrors::Kept);
    if rest[0].mirrored_bone == rest[0].mirrored_body {
        return rest;
    }
    // A mirror over the bones alone may have been there when the ragdoll was made, or added since.
    let gap = |limb: &LimbRest| (limb.body.position - limb.bone.position).norm();
    let misfit = |rest: &[LimbRest]| rest.iter().map(gap).sum::<f32>();
    let undone = capture_with(graph, tree, root, scale, Mirrors::Undone);
    if misfit(&undone) < misfit(&rest) {
        undone
    } else {
        rest
    }
}

fn capture_with(
    graph: &Graph,
    tree: &LimbTree,
    root: Handle<Node>,
    scale: f32,
    mirrors: Mirrors,
) -> Vec<LimbRest> {
    let origin = match mirrors {
        Mirrors::Kept => Frame::of(graph, root).position(),
        Mirrors::Undone => authored_with(graph, root, tree, Vec3::zeros(), mirrors).position(),
    };
    let frame = |node| authored_with(graph, node, tree, origin, mirrors);
    let place = |frame: &Frame| Place {
        position: frame.position() / scale,
        rotation: frame.rotation,
    };
    let limbs = tree.limbs.iter().map(|limb| {
        let joint = Some(limb.joint.to_base()).filter(|joint| joint.is_some());
        let [bone, body] = [limb.bone, limb.body.to_base()].map(frame);
        LimbRest {
            bone: place(&bone),
            body: place(&body),
            joint: frame(joint.unwrap_or(limb.bone)).rotation,
            mass: shape::body_mass(graph, limb.body),
            mirrored_bone: bone.mirrored,
            mirrored_body: body.mirrored,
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
