//! Borrows the ragdoll's bodies for a fall, and gives them back as they were.
//!
//! The bodies move to a temporary node beside the `Ragdoll`. Their colliders and joints are
//! temporary too: the engine does not scale shapes, and a joint made for the rest pose would snap
//! limbs that the animation has taken past its limits.

use super::{
    FallContext, colliders, joints,
    memory::{Borrowed, FallMemory, LABEL, RagdollOwner},
    restraint::{self, Restraint},
};
use crate::scene::ragdoll::Body;
use fyrox::scene::pivot::PivotBuilder;
use knockabout_support::{prelude::*, scene::space::rotation_vector};
use std::iter::repeat;

/// The animation's own speed is kept up to this, in m/s on a person; more is a cut between clips.
const FASTEST_SWING: f32 = 8.0;
/// The same for its spin, in rad/s.
const FASTEST_SPIN: f32 = 15.0;
/// Over a shorter tick, in seconds, the rounding of a pose would pass for speed.
const SHORTEST_TICK: f32 = 2e-4;
/// Each limb's angular damping, per second.
const SPIN_DAMPING: f32 = 1.0;

/// How much of the limbs' motion, as they were drawn, goes on in a fall.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Swing {
    #[default]
    Whole,
    /// All but what moves the centre of mass.
    AboutCentre,
    None,
}

/// Puts the bodies into the physics world, where they touch nothing yet.
pub fn borrow(ctx: &mut FallContext) {
    let (graph, body, memory) = (&mut *ctx.graph, ctx.body, &mut *ctx.memory);
    let beside = graph[body.tree.ragdoll].parent();
    let holder = PivotBuilder::new(BaseBuilder::new().with_name(LABEL)).build(graph);
    let scale = Frame::of(graph, beside).unscaling();
    graph[holder].set_scale(scale);
    graph.link_nodes(holder, beside);
    memory.nodes.holder = holder.to_base();
    ctx.cache.roster.lock().add_fall(holder.to_base());
    // The game may have changed a collider's groups, and nothing tells of that.
    *ctx.cache.palette.lock() = None;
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
    joints::add(ctx);
}

/// Each limb's velocity and spin within the character, from where it was drawn to `bones`.
fn swings(ctx: &FallContext, bones: &[Pose], kept: Swing) -> Vec<(Vec3, Vec3)> {
    let (graph, body, skeleton, dt) = (&*ctx.graph, ctx.body, &ctx.body.skeleton, ctx.longer_tick);
    if kept == Swing::None || dt < SHORTEST_TICK {
        return vec![Default::default(); bones.len()];
    }
    let root_moved = pose_of(graph, body.root)
        * space::pose_of_matrix(&graph[body.root].global_transform()).inverse();
    let swings = body
        .drawn_limbs(graph)
        .zip(bones)
        .map(|((limb, drawn), bone)| {
            let before = root_moved * drawn;
            let swing = (limb.centre(bone) - limb.centre(&before)) / dt;
            let spin = rotation_vector(&(bone.rotation * before.rotation.inverse())) / dt;
            (
                swing.cap_magnitude(FASTEST_SWING * skeleton.size),
                spin.cap_magnitude(FASTEST_SPIN),
            )
        });
    let mut swings: Vec<_> = swings.collect();
    if kept == Swing::AboutCentre {
        let momenta = swings
            .iter()
            .zip(&skeleton.limbs)
            .map(|(swing, limb)| swing.0 * limb.mass);
        let mean = momenta.sum::<Vec3>() / skeleton.total_mass();
        swings.iter_mut().for_each(|swing| swing.0 -= mean);
    }
    swings
}

/// Lets the bodies fall from the pose as drawn, at the character's `velocity` and their own.
pub fn release(ctx: &mut FallContext, velocity: Vec3, swing: Swing) {
    let (body, bones, palette) = (
        ctx.body,
        ctx.body.poses(ctx.graph),
        ctx.cache.palette(ctx.graph),
    );
    let groups = colliders::solver_groups(&body.skeleton.limbs, &bones, palette);
    let swings = swings(ctx, &bones, swing);
    for (index, (limb, handle)) in body.rigid_bodies().enumerate() {
        rotation_guard::place(ctx.graph, handle, &(bones[index] * limb.body_offset));
        let node = &mut ctx.graph[handle];
        node.set_body_type(RigidBodyType::Dynamic);
        node.set_mass(limb.mass);
        node.set_ang_damping(SPIN_DAMPING);
        node.set_lin_vel(velocity + swings[index].0);
        node.set_ang_vel(swings[index].1);
        node.wake_up();
        colliders::add(ctx, index, groups[index]);
    }
    joints::engage(ctx, &bones);
}

/// Switches the joints' friction on again once they are back in the physics world. False if no fall was under way.
pub fn resume(graph: &mut Graph, body: &Body, memory: &FallMemory) -> bool {
    let pelvis = graph.try_get(body.tree.limbs[0].body);
    let falling = pelvis.is_ok_and(|pelvis| pelvis.body_type() == RigidBodyType::Dynamic);
    if !falling || memory.nodes.holder.is_none() || memory.borrowed.len() != body.tree.limbs.len() {
        return false;
    }
    joints::resume(graph, memory.nodes.holder);
    true
}

pub fn give_back(graph: &mut Graph, body: &Body, memory: &mut FallMemory) {
    restraint::set(graph, body, &mut memory.freedoms, Restraint::None);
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
