//! Keeps a fallen character on a floor that moves.

use super::FallContext;
use crate::scene::floor::{Floor, Motion};
use knockabout_support::prelude::*;

/// Moves the bodies with a floor that the physics does not see moving. `holder_was` is where their
/// parent was in the last tick. Returns its frame.
pub fn carry_bodies(ctx: &mut FallContext, floor: &Floor, holder_was: &mut Pose) -> Frame {
    let (graph, holder) = (&mut *ctx.graph, ctx.memory.nodes.holder);
    let above = Frame::above(graph, holder);
    // The engine cannot read a body that is scaled, as when a corpse shrinks away.
    let (scale, wanted) = (**graph[holder].local_transform().scale(), above.unscaling());
    if (scale.component_div(&wanted) - Vec3::repeat(1.0)).amax() > 1e-4 {
        graph[holder].set_scale(wanted);
    }
    let now = above.child(graph[holder].local_transform()).pose();
    // A game may have made the floor the character's parent, which carries the bodies too.
    match (floor.motion, floor.has_carried(holder_was, &now)) {
        (Motion::Placed(moved), false) => space::place(graph, holder, &(moved * now)),
        (Motion::Simulated(_), true) => space::place(graph, holder, holder_was),
        _ => {}
    }
    let frame = above.child(graph[holder].local_transform());
    *holder_was = frame.pose();
    frame
}

/// Velocities on such a floor are relative to it, so they change as a body comes or goes.
pub fn convert_velocities(ctx: &mut FallContext, floor: &Floor) {
    if ctx.longer_tick == 0.0 {
        return;
    }
    let carried = floor.placed_velocity_at(ctx.pelvis, ctx.longer_tick);
    let change = std::mem::replace(&mut ctx.memory.carried, carried) - carried;
    if floor.age <= 1 && change != Vec3::zeros() {
        for (_, handle) in ctx.body.rigid_bodies() {
            let node = &mut ctx.graph[handle];
            node.set_lin_vel(node.lin_vel() + change);
        }
    }
}

/// Keeps a frozen corpse's bones as they lie on the floor. `root_was` is from the last tick.
pub fn carry_bones(ctx: &mut FallContext, floor: &Floor, root_was: &mut Pose) {
    ctx.writer.hold(ctx.graph);
    if let Some(moved) = floor.moved().filter(|_| !ctx.body.has_vanished(ctx.graph)) {
        let root = pose_of(ctx.graph, ctx.body.root);
        if !floor.has_carried(&std::mem::replace(root_was, root), &root) {
            ctx.writer.carry(ctx.graph, ctx.body, &moved);
        }
    }
}
