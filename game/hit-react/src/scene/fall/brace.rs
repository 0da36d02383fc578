//! Gives a falling body its reflexes: finds what it is coming to, and applies its muscles.

use super::{
    FallContext,
    hitch::{HITCH, SHORTEST_STEP},
};
use crate::{
    motion::reflex::{Mind, Plight, Reflex, Surface},
    scene::floor::{self, Floor},
};
use knockabout_support::prelude::*;

/// It looks this many seconds ahead for a wall, and this many metres down for the ground, on a person.
const FORESIGHT: f32 = 0.35;
const DEPTH: f32 = 8.0;
/// A body that has gone slack comes to again when it drops this fast, in m/s on a person.
const PLUNGE: f32 = 4.0;

/// From 0 for a limp ragdoll to 1.
pub fn consciousness(ctx: &FallContext) -> f32 {
    ranges::clamped(ctx.settings, |s| &s.consciousness)
}

/// A wall in the chest's path, or else the ground under it.
fn surface(ctx: &FallContext, chest: Vec3, velocity: Vec3) -> Surface {
    let (graph, size) = (&*ctx.graph, ctx.body.skeleton.size);
    let bears = |collider: &Collider| floor::bears(graph, ctx.cache, ctx.body, collider);
    let first = |way: Vec3| {
        let Touch { point, normal, .. } = query::line(graph, chest, chest + way, &bears)?.touch;
        Some(Surface { point, normal })
    };
    let ahead = flat(velocity) * FORESIGHT;
    let ahead = ahead + (ahead * 4.0).cap_magnitude(0.5 * size);
    let down = -Vec3::y() * (DEPTH * size);
    let nothing = Surface {
        point: chest + down,
        normal: Vec3::y(),
    };
    let wall = first(ahead).filter(|wall| wall.normal.y < 0.5);
    wall.or_else(|| first(down)).unwrap_or(nothing)
}

/// Call before each step, with the limbs' bones at `poses`.
pub fn apply(ctx: &mut FallContext, floor: &Floor, poses: &[Pose], mind: Mind) {
    let (body, skeleton, dt) = (ctx.body, &*ctx.body.skeleton, ctx.step.physics);
    let chest = skeleton.chest().unwrap_or(0);
    let Some(pose) = poses
        .get(chest)
        .filter(|_| (SHORTEST_STEP..=HITCH).contains(&dt))
    else {
        return;
    };
    let (centre, strength) = (skeleton.limbs[chest].centre(pose), consciousness(ctx));
    let velocity = ctx.graph[body.tree.limbs[chest].body].lin_vel() - floor.velocity_at(centre);
    let plunges = velocity.y < -PLUNGE * skeleton.size.sqrt();
    if !ctx.memory.reflex.has_tone() && plunges && mind == Mind::Awake {
        ctx.memory.reflex = Reflex::startled();
    }
    if !ctx.memory.reflex.has_tone() || strength == 0.0 {
        ctx.memory.reflex = Reflex::default();
        return;
    }
    let spins = body
        .rigid_bodies()
        .map(|(_, handle)| ctx.graph[handle].ang_vel());
    let plight = Plight {
        skeleton,
        poses,
        spins: &spins.collect::<Vec<_>>(),
        velocity,
        surface: surface(ctx, centre, velocity),
        strength,
        mind,
        dt,
    };
    let mut scratch = ctx.cache.reflexes.lock();
    let changes = ctx.memory.reflex.step(&plight, &mut scratch);
    for ((_, handle), (change, spin)) in body.rigid_bodies().zip(changes) {
        let node = &mut ctx.graph[handle];
        if is_finite(&change) && is_finite(&spin) {
            node.set_lin_vel(node.lin_vel() + change);
            node.set_ang_vel(node.ang_vel() + spin);
        }
    }
}
