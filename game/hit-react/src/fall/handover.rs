//! Borrows the ragdoll's bodies for a fall, and gives them back as they were.
//!
//! The bodies move to a temporary node beside the `Ragdoll`. Their colliders and joints are
//! temporary too: the engine does not scale shapes, and a joint made for the rest pose would snap
//! limbs that the animation has taken past its limits.

use super::Ground;
use crate::body::{Body, Limb, Place};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, ColliderBuilder, InteractionGroups},
        graph::Graph,
        joint::{BallJoint, Joint, JointBuilder, JointMotorParams, JointParams},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use knockabout_support::{
    rotation_guard, shape,
    space::{self, Frame, Pose, Vec3, rotation_vector},
};
use std::f32::consts::PI;

/// The name of every node that exists only during a fall.
pub const TEMPORARY: &str = "HitReact fall";
/// Friction in each joint, per second. It stops the thrashing that makes a ragdoll look dead.
const JOINT_FRICTION: f32 = 6.0;
/// The animation's own speed is kept up to this, in m/s and rad/s; more is a cut between clips.
const FASTEST_LIMB: (f32, f32) = (8.0, 15.0);

/// A body's settings before the fall.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Borrowed {
    place: Place,
    body_type: RigidBodyType,
    mass: f32,
    damping: f32,
    ccd: bool,
    can_sleep: bool,
    /// Which of its colliders were enabled.
    colliders: Vec<bool>,
}

fn holder(graph: &Graph, body: &Body) -> Option<Handle<Node>> {
    let parent = graph.try_get(body.limbs[0].nodes.body).ok()?.parent();
    (graph.try_get_node(parent).ok()?.name() == TEMPORARY).then_some(parent)
}

/// Puts the bodies into the physics world, where they touch nothing yet.
pub fn borrow(graph: &mut Graph, body: &Body) -> Vec<Borrowed> {
    let beside = graph[body.outline.ragdoll].parent();
    let holder = PivotBuilder::new(BaseBuilder::new().with_name(TEMPORARY)).build(graph);
    let scale = Frame::of(graph, beside).scales().map(f32::recip);
    graph[holder].set_scale(scale);
    graph.link_nodes(holder, beside);
    let borrowed = body.limbs.iter().map(|limb| {
        let handle = limb.nodes.body;
        let own: Vec<_> = shape::colliders(graph, handle)
            .map(|(collider, _)| collider)
            .collect();
        let colliders = own
            .into_iter()
            .map(|collider| graph[collider].set_enabled(false))
            .collect();
        let node = &mut graph[handle];
        let borrowed = Borrowed {
            place: Place::of(node.local_transform()),
            body_type: node.set_body_type(RigidBodyType::KinematicPositionBased),
            mass: node.mass(),
            damping: node.ang_damping(),
            ccd: node.enable_ccd(false),
            can_sleep: node.set_can_sleep(true),
            colliders,
        };
        graph.link_nodes(handle, holder);
        // Linking alone does not tell the engine that the node is no longer under a disabled one.
        graph[handle].set_enabled(true);
        borrowed
    });
    borrowed.collect()
}

/// Lets the bodies fall from the pose as drawn, with the speed that each limb had.
pub fn release(ground: &mut Ground) {
    let Ground {
        graph,
        body,
        here,
        dt,
        ..
    } = ground;
    let Some(holder) = holder(graph, body) else {
        return;
    };
    let bones: Vec<Pose> = body
        .limbs
        .iter()
        .map(|limb| Frame::of(graph, limb.nodes.bone).pose())
        .collect();
    let root_moved = Frame::of(graph, body.root).position() - graph[body.root].global_position();
    for (index, (limb, bone)) in body.limbs.iter().zip(&bones).enumerate() {
        let handle = limb.nodes.body;
        space::place(graph, handle.to_base(), &(bone * limb.body_offset));
        rotation_guard::nudge(graph, handle.to_base());
        let before = limb.drawn(graph);
        let swing = (limb.centre(bone) - limb.centre(&before) - root_moved) / *dt;
        let spin = rotation_vector(&(bone.rotation * before.rotation.inverse())) / *dt;
        let node = &mut graph[handle];
        node.set_body_type(RigidBodyType::Dynamic);
        node.set_mass(limb.mass);
        node.set_ang_damping(1.0);
        node.set_lin_vel(here.velocity + swing.cap_magnitude(FASTEST_LIMB.0 * body.size));
        node.set_ang_vel(spin.cap_magnitude(FASTEST_LIMB.1));
        node.wake_up();
        add_colliders(graph, body, index, &bones, &ground.memory.borrowed[index]);
        if let Some(parent) = limb.nodes.parent {
            add_joint(
                graph,
                holder,
                limb,
                &body.limbs[parent],
                (bone, &bones[parent]),
            );
        }
    }
}

/// Limbs that overlap as the fall begins would burst apart, so those pairs pass through each
/// other. Each limb takes one of the low 24 bits of the solver groups, unless the designer has set them.
fn solver_groups(body: &Body, index: usize, bones: &[Pose]) -> InteractionGroups {
    let bit = |limb: usize| 1_u32 << (limb % 24);
    let own = (&body.limbs[index].solid, &bones[index]);
    let overlaps = |&other: &usize| {
        other != index
            && body.limbs[other]
                .solid
                .overlap(&bones[other], own)
                .is_some_and(|depth| depth > 0.0)
    };
    let ignored = (0..bones.len())
        .filter(overlaps)
        .fold(0, |bits, other| bits | bit(other));
    InteractionGroups::new(BitMask(bit(index)), BitMask(!ignored))
}

/// A collider like this one, at `scale` times its size, that adds next to no mass.
pub fn copy_collider(collider: &Collider, name: &str, scale: f32) -> ColliderBuilder {
    let base = BaseBuilder::new().with_name(name);
    ColliderBuilder::new(base.with_local_transform(shape::copy_place(collider, scale)))
        .with_shape(shape::scaled(collider.shape(), scale))
        // Not nothing: the body's inertia takes its shape from this.
        .with_density(Some(1.0))
        .with_sensor(collider.is_sensor())
        .with_friction(collider.friction())
        .with_friction_combine_rule(collider.friction_combine_rule())
        .with_restitution(collider.restitution())
        .with_collision_groups(collider.collision_groups())
        .with_solver_groups(collider.solver_groups())
}

fn add_colliders(
    graph: &mut Graph,
    body: &Body,
    index: usize,
    bones: &[Pose],
    borrowed: &Borrowed,
) {
    let handle = body.limbs[index].nodes.body;
    let own_groups = solver_groups(body, index, bones);
    let enabled = shape::colliders(graph, handle)
        .zip(&borrowed.colliders)
        .filter(|(_, enabled)| **enabled);
    let copies = enabled.map(|((_, collider), _)| {
        let authored = collider.solver_groups();
        copy_collider(collider, TEMPORARY, body.scale).with_solver_groups(
            if authored == InteractionGroups::default() {
                own_groups
            } else {
                authored
            },
        )
    });
    for copy in copies.collect::<Vec<_>>() {
        let copy = copy.build(graph);
        graph.link_nodes(copy, handle);
    }
}

/// The new joint's zero is the present pose, so its limits are the ragdoll's less that pose.
fn add_joint(
    graph: &mut Graph,
    holder: Handle<Node>,
    limb: &Limb,
    parent: &Limb,
    (bone, parent_bone): (&Pose, &Pose),
) {
    let now = limb
        .range
        .angles(&(parent_bone.rotation.inverse() * bone.rotation));
    let limits = |axis: usize| {
        let (low, high) = (limb.range.low[axis], limb.range.high[axis]);
        let range = (low - now[axis]).clamp(-3.0, 0.0)..(high - now[axis]).clamp(0.0, 3.0);
        (high - low < 2.0 * PI, range)
    };
    let [
        (x_limits_enabled, x_limits_angles),
        (y_limits_enabled, y_limits_angles),
        (z_limits_enabled, z_limits_angles),
    ] = [0, 1, 2].map(limits);
    let ball = BallJoint {
        x_limits_enabled,
        x_limits_angles,
        y_limits_enabled,
        y_limits_angles,
        z_limits_enabled,
        z_limits_angles,
    };
    let joint = JointBuilder::new(BaseBuilder::new().with_name(TEMPORARY))
        .with_params(JointParams::BallJoint(ball))
        .with_body1(parent.nodes.body)
        .with_body2(limb.nodes.body)
        .with_contacts_enabled(false)
        .with_auto_rebinding_enabled(false)
        .build(graph);
    graph.link_nodes(joint, holder);
    space::place(graph, joint.to_base(), &(bone * limb.range.in_child));
    rotation_guard::nudge(graph, joint.to_base());
    // The engine ignores a motor that is given to the builder.
    let damping = limb.load * JOINT_FRICTION;
    graph[joint].set_motor_params(JointMotorParams {
        damping,
        stiffness: 0.0,
        max_force: f32::MAX,
        target_vel: 0.0,
        target_pos: 0.0,
    });
}

/// Switches the joints' friction on again after a copy or a load. False if no fall was under way.
pub fn resume(graph: &mut Graph, body: &Body) -> bool {
    let falling = graph
        .try_get(body.limbs[0].nodes.body)
        .is_ok_and(|b| b.body_type() == RigidBodyType::Dynamic);
    let Some(holder) = holder(graph, body).filter(|_| falling) else {
        return false;
    };
    for child in graph[holder].children().to_vec() {
        if let Ok(joint) = graph.try_get_mut_of_type::<Joint>(child) {
            joint.set_motor_params(joint.motor_params().clone());
        }
    }
    true
}

pub fn give_back(graph: &mut Graph, body: &Body, borrowed: &mut Vec<Borrowed>) {
    let holder = holder(graph, body);
    let can_return = graph.is_valid_handle(body.outline.ragdoll);
    for (limb, before) in body.limbs.iter().zip(borrowed.drain(..)) {
        if can_return && graph.is_valid_handle(limb.nodes.body) {
            graph.link_nodes(limb.nodes.body, body.outline.ragdoll);
            restore(graph, limb.nodes.body, before);
        }
    }
    if let Some(holder) = holder {
        graph.remove_node(holder);
    }
}

fn restore(graph: &mut Graph, handle: Handle<RigidBody>, before: Borrowed) {
    let colliders: Vec<_> = shape::colliders(graph, handle)
        .map(|(collider, _)| collider)
        .collect();
    let mut enabled = before.colliders.into_iter();
    for collider in colliders {
        if graph[collider].name() == TEMPORARY {
            graph.remove_node(collider);
        } else {
            graph[collider].set_enabled(enabled.next().unwrap_or(true));
        }
    }
    before.place.apply(&mut graph[handle.to_base::<Node>()]);
    let node = &mut graph[handle];
    node.set_enabled(true);
    node.set_body_type(before.body_type);
    node.set_mass(before.mass);
    node.set_ang_damping(before.damping);
    node.enable_ccd(before.ccd);
    node.set_can_sleep(before.can_sleep);
    node.set_lin_vel(Vec3::zeros());
    node.set_ang_vel(Vec3::zeros());
}
