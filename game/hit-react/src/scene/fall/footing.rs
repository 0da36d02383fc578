//! Finds room for a character to stand up in.

use crate::scene::ragdoll::Body;
use knockabout_support::prelude::*;
use rapier3d::parry::shape::SharedShape;
use std::f32::consts::{PI, TAU};

const RINGS: usize = 8;
const SPOKES: usize = 12;

#[derive(Clone, Copy)]
pub struct Footing {
    /// Where the character's root goes.
    pub root: Vec3,
    /// The height of the floor there.
    pub floor: f32,
    /// The floor's body.
    pub on: Handle<RigidBody>,
}

/// The room that the character takes, about its root, and how far that reaches below the root.
fn clearance(graph: &Graph, body: &Body, turn: Quat) -> (Solid, f32) {
    let size = body.skeleton.size;
    let root = Frame::of(graph, body.root);
    let mut capsule = Solid::of(graph, body.capsule);
    if capsule.parts.is_empty() {
        // Limb shapes only come near the soles, so a root that is about there is on the floor.
        let height = Some(body.skeleton.root_height)
            .filter(|height| height.abs() >= 0.1 * size)
            .unwrap_or(0.0);
        let shape = SharedShape::capsule_y(0.5 * size, 0.25 * size);
        let local = Pose::from(Vec3::y() * (0.75 * size - height));
        return (Solid::new(vec![Part { shape, local }]), height);
    }
    let mut placed = pose_of(graph, body.capsule);
    placed.translation.vector -= root.position();
    for part in &mut capsule.parts {
        part.local = turn * placed * part.local;
    }
    let height = -capsule.bottom(&Pose::identity());
    (capsule, height)
}

/// The free place nearest to `wanted` that can be reached from `pelvis` without passing a wall.
/// Failing that, the nearest with room for its head. `None` if it is under something low.
pub fn find(graph: &Graph, body: &Body, wanted: Vec3, pelvis: Vec3, turn: Quat) -> Option<Footing> {
    let size = body.skeleton.size;
    let (room, root_height) = clearance(graph, body, turn);
    let is_other = |collider: &Collider| {
        !body.tree.has_body(collider.parent())
            && collider.parent() != body.capsule
            && shape::groups_meet(body.groups, collider.collision_groups())
    };
    let is_fixed = |collider: &Collider| shape::is_fixed(graph, collider) && is_other(collider);
    let standing_at = |spot: Vec3, floor: f32, on| Footing {
        root: flat(spot) + Vec3::y() * (floor + root_height),
        floor,
        on,
    };
    let floor_under = |spot: Vec3| {
        let above = flat(spot) + Vec3::y() * (pelvis.y + 0.1 * size);
        let below = above - Vec3::y() * body.skeleton.reach;
        let met = query::line(graph, above, below, &is_other)?;
        let floor = met.touch;
        let reachable = query::line(graph, pelvis, above, &is_fixed).is_none();
        (reachable && floor.normal.y > 0.5).then_some((
            standing_at(spot, floor.point.y, met.body.to_variant()),
            floor.normal.y,
        ))
    };
    let ring = |ring: usize| {
        (0..if ring == 0 { 1 } else { SPOKES }).map(move |spoke| {
            let (sin, cos) = (TAU * spoke as f32 / SPOKES as f32).sin_cos();
            wanted + Vec3::new(sin, 0.0, cos) * (0.2 * size * ring as f32)
        })
    };
    let mut crowded = Vec::new();
    for (mut footing, level) in (0..RINGS).flat_map(ring).filter_map(floor_under) {
        // On a slope a round base rests higher than the floor beneath its centre.
        footing.root.y += 0.4 * size * (1.0 / level - 1.0);
        let lifted = Pose::from(footing.root + Vec3::y() * (0.03 * size));
        if !query::overlaps(graph, &room, &lifted, &is_other) {
            return Some(footing);
        }
        crowded.push(footing);
    }
    if crowded.is_empty() {
        crowded.push(standing_at(pelvis, pelvis.y - 0.12 * size, Handle::NONE));
    }
    // Among props, or in a gap that is narrower than its capsule, the game will push it clear.
    let upended = Pose::rotation(Vec3::x() * PI);
    let (top, head) = (-room.bottom(&upended), 0.12 * size);
    crowded.into_iter().find(|footing| {
        let from = flat(footing.root) + Vec3::y() * (footing.floor + 2.0 * head);
        let rise = Vec3::y() * (footing.root.y + top - 1.5 * head - from.y).max(0.0);
        query::sweep_ball(graph, from, head, rise, &is_fixed)
            .is_none_or(|met| met.touch.normal.y > -0.3)
    })
}
