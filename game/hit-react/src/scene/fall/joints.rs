//! The temporary joints of a fall.

use super::{FallContext, memory::LABEL};
use crate::{scene::ragdoll::ball_joint, skeleton::Limb};
use fyrox::scene::joint::{Joint, JointBuilder, JointMotorParams};
use knockabout_support::prelude::*;
use std::f32::consts::TAU;

/// Friction in each joint, per second. It stops the thrashing that makes a ragdoll look dead.
const FRICTION: f32 = 6.0;

/// The joints under a fall's `holder`, in the order of their limbs.
fn all(graph: &Graph, holder: Handle<Node>) -> Vec<Handle<Joint>> {
    let children = graph[holder].children().iter();
    let joints = children.filter(|&&child| graph[child].cast::<Joint>().is_some());
    joints.map(|joint| joint.to_variant()).collect()
}

/// Adds a disabled joint between each limb and its parent.
pub fn add(ctx: &mut FallContext) {
    let limbs = &ctx.body.tree.limbs;
    for (limb, parent) in limbs.iter().filter_map(|limb| Some((limb, limb.parent?))) {
        let joint = JointBuilder::new(BaseBuilder::new().with_name(LABEL).with_enabled(false))
            .with_body1(limbs[parent].body)
            .with_body2(limb.body)
            .with_auto_rebinding_enabled(false)
            .build(ctx.graph);
        ctx.graph.link_nodes(joint, ctx.memory.nodes.holder);
    }
}

/// Enables the joints that [`add`] made, for limbs whose bones are at `bones`.
pub fn engage(ctx: &mut FallContext, bones: &[Pose]) {
    let limbs = ctx.body.skeleton.limbs.iter().zip(bones);
    let jointed = limbs.filter_map(|(limb, bone)| Some((limb, bone, bones[limb.parent?])));
    for ((limb, bone, parent), handle) in jointed.zip(all(ctx.graph, ctx.memory.nodes.holder)) {
        let Limb { range, load, .. } = limb;
        let posed = range.angles(&(parent.rotation.inverse() * bone.rotation));
        let limits = [0, 1, 2].map(|axis| {
            Some((range.low[axis], range.high[axis])).filter(|(low, high)| high - low < TAU)
        });
        rotation_guard::place(ctx.graph, handle, &(bone * range.in_child));
        let joint = &mut ctx.graph[handle];
        joint.set_enabled(true);
        joint.set_params(ball_joint(limits, posed.into()));
        joint.set_contacts_enabled(false);
        joint.set_motor_params(JointMotorParams {
            damping: load * FRICTION,
            stiffness: 0.0,
            max_force: f32::MAX,
            target_vel: 0.0,
            target_pos: 0.0,
        });
    }
}

/// Switches the joints' friction on again once they are back in the physics world.
pub fn resume(graph: &mut Graph, holder: Handle<Node>) {
    for joint in all(graph, holder) {
        let friction = graph[joint].motor_params().clone();
        graph[joint].set_motor_params(friction);
    }
}

/// Makes the joints again for the pose that the bodies have. A hard landing can leave a limb beyond
/// its limits, and once the limbs cannot turn, that strain would push them apart.
pub fn relieve(ctx: &mut FallContext) {
    for joint in all(ctx.graph, ctx.memory.nodes.holder) {
        ctx.graph.remove_node(joint);
    }
    // A new joint on a sleeping body panics.
    for (_, body) in ctx.body.rigid_bodies() {
        ctx.graph[body].wake_up();
    }
    add(ctx);
    engage(ctx, &ctx.body.simulated_poses(ctx.graph));
}
