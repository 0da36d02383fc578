//! Keeps a fast body from passing through the level, by slowing it in the step before it arrives.
//!
//! The engine's CCD cannot do that. It stops single limbs, at each other too, and their joints then
//! make the body thrash in mid-air or bounce metres high.

use super::FallContext;
use crate::scene::floor::{self, Floor};
use fyrox::scene::collider::ColliderShape;
use knockabout_support::prelude::*;

/// Contacts stop a limb up to this speed, in m/s on a person.
const SAFE: f32 = 7.0;
/// That speed is for steps up to this long, in seconds.
const USUAL_STEP: f32 = 1.0 / 30.0;

/// How far a limb may get into a mesh in one step, in metres on a person.
const DENT: f32 = 0.01;

/// A surface that a limb would reach too fast.
struct Obstacle {
    normal: Vec3,
    velocity: Vec3,
    /// How fast the body may come at it in this step, in m/s.
    allowed: f32,
}

/// Call last in a tick. True if the body was slowed.
pub fn apply(ctx: &mut FallContext, floor: &Floor) -> bool {
    let obstacles = obstacles(ctx);
    // Every limb is slowed, or those behind would push the first one through.
    for (_, handle) in ctx.body.rigid_bodies() {
        let node = &mut ctx.graph[handle];
        for Obstacle {
            normal,
            velocity,
            allowed,
        } in &obstacles
        {
            let excess = (velocity - node.lin_vel()).dot(normal) - allowed;
            if excess > 0.0 {
                node.set_lin_vel(node.lin_vel() + normal * excess);
            }
        }
    }
    stop_at_meshes(ctx, floor);
    !obstacles.is_empty()
}

fn obstacles(ctx: &FallContext) -> Vec<Obstacle> {
    let (graph, body, dt) = (&*ctx.graph, ctx.body, ctx.step.physics);
    let safe = SAFE * body.skeleton.size / (dt / USUAL_STEP).max(1.0);
    let stops = |collider: &Collider| floor::bears(graph, ctx.cache, body, collider);
    let fast = body
        .rigid_bodies()
        .filter(|&(_, handle)| dt > 0.0 && graph[handle].lin_vel().norm() > safe);
    let obstacles = fast.filter_map(|(limb, handle)| {
        let (own, radius) = (graph[handle].lin_vel(), limb.solid.radius);
        let centre = limb.centre(&(pose_of(graph, handle) * limb.body_offset.inverse()));
        let met = query::line(
            graph,
            centre,
            centre + own * dt + own.normalize() * radius,
            &stops,
        )?;
        let Touch { point, normal, .. } = met.touch;
        let velocity = graph[met.body].cast::<RigidBody>()?.lin_vel();
        let allowed = safe.max(((centre - point).dot(&normal) - radius) / dt);
        ((velocity - own).dot(&normal) > allowed).then_some(Obstacle {
            normal,
            velocity,
            allowed,
        })
    });
    obstacles.collect()
}

fn is_mesh(collider: &Collider) -> bool {
    matches!(
        collider.shape(),
        ColliderShape::Trimesh(_) | ColliderShape::Heightfield(_)
    )
}

/// A mesh has no inside to push a limb back out of, so a thin limb is stopped at its surface.
fn stop_at_meshes(ctx: &mut FallContext, floor: &Floor) {
    let (body, dt) = (ctx.body, ctx.step.physics);
    let dent = DENT * body.skeleton.size;
    let speeds = body
        .rigid_bodies()
        .map(|(_, handle)| ctx.graph[handle].lin_vel().norm());
    let range = body.skeleton.reach + 2.0 * dt * speeds.fold(0.0, f32::max);
    let mut has_mesh = false;
    query::nearby(ctx.graph, ctx.pelvis, Vec3::repeat(range), |collider| {
        has_mesh |= is_mesh(collider)
    });
    if !has_mesh {
        return;
    }
    for (limb, handle) in body.rigid_bodies() {
        let (graph, own) = (&*ctx.graph, ctx.graph[handle].lin_vel());
        let motion = (own - floor.velocity_at(ctx.pelvis)) * dt;
        if motion.norm() < 2.0 * dent {
            continue;
        }
        let is_mesh = |collider: &Collider| {
            is_mesh(collider) && floor::bears(graph, ctx.cache, body, collider)
        };
        let bone = pose_of(graph, handle) * limb.body_offset.inverse();
        if let Some(touch) = query::sweep_solid(graph, &limb.solid, &bone, motion, &is_mesh) {
            let excess = -motion.dot(&touch.normal) * (1.0 - touch.time) - dent;
            ctx.graph[handle].set_lin_vel(own + touch.normal * (excess.max(0.0) / dt));
        }
    }
}
