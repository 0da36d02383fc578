//! Borrows the ragdoll's bodies for a fall, and gives them back as they were.
//!
//! The bodies move to a temporary node beside the `Ragdoll`. Their colliders and joints are
//! temporary too: the engine does not scale shapes, and a joint made for the rest pose would snap
//! limbs that the animation has taken past its limits.

use super::{
    FallContext,
    memory::{Borrowed, FallMemory, LABEL, RagdollOwner},
};
use crate::{
    scene::ragdoll::{Body, ball_joint},
    skeleton::Limb,
};
use fyrox::scene::{
    collider::{BitMask, ColliderBuilder, InteractionGroups},
    joint::{Joint, JointBuilder, JointMotorParams},
    pivot::PivotBuilder,
};
use knockabout_support::{prelude::*, scene::space::rotation_vector};
use std::{f32::consts::TAU, iter::repeat};

/// Friction in each joint, per second. It stops the thrashing that makes a ragdoll look dead.
const JOINT_FRICTION: f32 = 6.0;
/// The animation's own speed is kept up to this, in m/s on a person; more is a cut between clips.
const FASTEST_SWING: f32 = 8.0;
/// The same for its spin, in rad/s.
const FASTEST_SPIN: f32 = 15.0;

/// Puts the bodies into the physics world, where they touch nothing yet.
pub fn borrow(graph: &mut Graph, body: &Body, memory: &mut FallMemory) {
    let beside = graph[body.tree.ragdoll].parent();
    let holder = PivotBuilder::new(BaseBuilder::new().with_name(LABEL)).build(graph);
    let scale = Frame::of(graph, beside).scales().map(f32::recip);
    graph[holder].set_scale(scale);
    graph.link_nodes(holder, beside);
    memory.nodes.holder = holder.to_base();
    memory.ragdoll_owner = body
        .shared
        .as_ref()
        .map_or(RagdollOwner::Character, |_| RagdollOwner::Fall);
    for (_, handle) in body.rigid_bodies() {
        let colliders = shape::switch_colliders(graph, handle, repeat(false));
        let node = &mut graph[handle];
        memory.borrowed.push(Borrowed {
            place: Place::of(node.local_transform()),
            body_type: node.set_body_type(RigidBodyType::KinematicPositionBased),
            mass: node.mass(),
            damping: node.ang_damping(),
            ccd: node.enable_ccd(false),
            can_sleep: node.set_can_sleep(true),
            colliders,
        });
        graph.link_nodes(handle, holder);
        // Linking alone does not tell the engine that the node is no longer under a disabled one.
        graph[handle].set_enabled(true);
    }
}

/// Lets the bodies fall from the pose as drawn, with the speed that each limb had.
pub fn release(ctx: &mut FallContext) {
    let (body, bones) = (ctx.body, ctx.body.poses(ctx.graph));
    let root_moved =
        Frame::of(ctx.graph, body.root).position() - ctx.graph[body.root].global_position();
    for (index, (limb, handle)) in body.rigid_bodies().enumerate() {
        let (bone, before) = (&bones[index], body.drawn(ctx.graph, index));
        rotation_guard::place(ctx.graph, handle, &(bone * limb.body_offset));
        let swing = (limb.centre(bone) - limb.centre(&before) - root_moved) / ctx.dt;
        let spin = rotation_vector(&(bone.rotation * before.rotation.inverse())) / ctx.dt;
        let node = &mut ctx.graph[handle];
        node.set_body_type(RigidBodyType::Dynamic);
        node.set_mass(limb.mass);
        node.set_ang_damping(1.0);
        node.set_lin_vel(ctx.velocity + swing.cap_magnitude(FASTEST_SWING * body.skeleton.size));
        node.set_ang_vel(spin.cap_magnitude(FASTEST_SPIN));
        node.wake_up();
        add_colliders(ctx, index, &bones);
        if let Some(parent) = limb.parent {
            add_joint(ctx, [parent, index], &bones);
        }
    }
}

/// Limbs that overlap as the fall begins would burst apart, so those pairs pass through each
/// other. Each limb takes one of the low 24 bits of the solver groups, unless the designer has set them.
fn solver_groups(limbs: &[Limb], index: usize, bones: &[Pose]) -> InteractionGroups {
    let bit = |limb: usize| 1_u32 << (limb % 24);
    let own = (&limbs[index].solid, &bones[index]);
    let overlaps = |&other: &usize| {
        other != index
            && limbs[other]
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
    shape::copy_collider(collider, name, scale)
        // Not nothing: the body's inertia takes its shape from this.
        .with_density(Some(1.0))
        .with_friction_combine_rule(collider.friction_combine_rule())
        .with_restitution(collider.restitution())
}

fn add_colliders(ctx: &mut FallContext, index: usize, bones: &[Pose]) {
    let (body, handle) = (ctx.body, ctx.body.tree.limbs[index].body);
    let own_groups = solver_groups(&body.skeleton.limbs, index, bones);
    let authored = shape::colliders(ctx.graph, handle).zip(&ctx.memory.borrowed[index].colliders);
    let copies = authored
        .filter(|(_, enabled)| **enabled)
        .map(|((_, collider), _)| {
            let set = Some(collider.solver_groups()).filter(|groups| *groups != Default::default());
            copy_collider(collider, LABEL, body.scale).with_solver_groups(set.unwrap_or(own_groups))
        });
    for copy in copies.collect::<Vec<_>>() {
        let copy = copy.build(ctx.graph);
        ctx.graph.link_nodes(copy, handle);
        ctx.memory.nodes.colliders.push(copy);
    }
}

fn add_joint(ctx: &mut FallContext, [parent, index]: [usize; 2], bones: &[Pose]) {
    let (graph, nodes) = (&mut *ctx.graph, &ctx.body.tree.limbs);
    let Limb { range, load, .. } = &ctx.body.skeleton.limbs[index];
    let posed = range.angles(&(bones[parent].rotation.inverse() * bones[index].rotation));
    let limits = [0, 1, 2].map(|axis| {
        Some((range.low[axis], range.high[axis])).filter(|(low, high)| high - low < TAU)
    });
    let joint = JointBuilder::new(BaseBuilder::new().with_name(LABEL))
        .with_params(ball_joint(limits, posed.into()))
        .with_body1(nodes[parent].body)
        .with_body2(nodes[index].body)
        .with_contacts_enabled(false)
        .with_auto_rebinding_enabled(false)
        .build(graph);
    graph.link_nodes(joint, ctx.memory.nodes.holder);
    rotation_guard::place(graph, joint, &(bones[index] * range.in_child));
    // The engine ignores a motor that is given to the builder.
    graph[joint].set_motor_params(JointMotorParams {
        damping: load * JOINT_FRICTION,
        stiffness: 0.0,
        max_force: f32::MAX,
        target_vel: 0.0,
        target_pos: 0.0,
    });
}

/// Switches the joints' friction on again after a copy or a load. False if no fall was under way.
pub fn resume(graph: &mut Graph, body: &Body, memory: &FallMemory) -> bool {
    let pelvis = graph.try_get(body.tree.limbs[0].body);
    let falling = pelvis.is_ok_and(|pelvis| pelvis.body_type() == RigidBodyType::Dynamic);
    if !falling || memory.nodes.holder.is_none() || memory.borrowed.len() != body.tree.limbs.len() {
        return false;
    }
    for child in graph[memory.nodes.holder].children().to_vec() {
        if let Ok(joint) = graph.try_get_mut_of_type::<Joint>(child) {
            joint.set_motor_params(joint.motor_params().clone());
        }
    }
    true
}

pub fn give_back(graph: &mut Graph, body: &Body, memory: &mut FallMemory) {
    for collider in memory.nodes.colliders.drain(..) {
        script::remove_node(graph, collider);
    }
    for ((_, handle), before) in body.rigid_bodies().zip(memory.borrowed.drain(..)) {
        if graph.is_valid_handle(body.tree.ragdoll) && graph.is_valid_handle(handle) {
            graph.link_nodes(handle, body.tree.ragdoll);
            restore(graph, handle, before);
        }
    }
    script::remove_node(graph, std::mem::take(&mut memory.nodes.holder));
}

fn restore(graph: &mut Graph, handle: Handle<RigidBody>, before: Borrowed) {
    shape::switch_colliders(
        graph,
        handle,
        before.colliders.into_iter().chain(repeat(true)),
    );
    let node = &mut graph[handle];
    before.place.apply(node);
    node.set_enabled(true);
    node.set_body_type(before.body_type);
    node.set_mass(before.mass);
    node.set_ang_damping(before.damping);
    node.enable_ccd(before.ccd);
    node.set_can_sleep(before.can_sleep);
    shape::halt(node);
}
