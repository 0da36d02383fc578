//! Finds room for a character to stand up in.

use crate::scene::ragdoll::Body;
use knockabout_support::prelude::*;
use rapier3d::parry::shape::SharedShape;
use std::f32::consts::TAU;

const RINGS: usize = 8;
const SPOKES: usize = 12;

pub struct Footing {
    /// Where the character's root goes.
    pub root: Vec3,
    /// The height of the floor there.
    pub floor: f32,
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
pub fn find(graph: &Graph, body: &Body, wanted: Vec3, pelvis: Vec3, turn: Quat) -> Footing {
    let size = body.skeleton.size;
    let (room, root_height) = clearance(graph, body, turn);
    let is_other = |collider: &Collider| {
        !body.tree.has_body(collider.parent())
            && collider.parent() != body.capsule
            && shape::groups_meet(body.groups, collider.collision_groups())
    };
    let is_fixed = |collider: &Collider| shape::is_fixed(graph, collider) && is_other(collider);
    let standing_at = |spot: Vec3, floor: f32| Footing {
        root: flat(spot) + Vec3::y() * (floor + root_height),
        floor,
    };
    let floor_under = |spot: Vec3| {
        let above = flat(spot) + Vec3::y() * (pelvis.y + 0.1 * size);
        let below = above - Vec3::y() * body.skeleton.reach;
        let floor = query::line(graph, above, below, &is_other)?.touch;
        let reachable = query::line(graph, pelvis, above, &is_fixed).is_none();
        (reachable && floor.normal.y > 0.5)
            .then_some((standing_at(spot, floor.point.y), floor.normal.y))
    };
    let ring = |ring: usize| {
        (0..if ring == 0 { 1 } else { SPOKES }).map(move |spoke| {
            let (sin, cos) = (TAU * spoke as f32 / SPOKES as f32).sin_cos();
            wanted + Vec3::new(sin, 0.0, cos) * (0.2 * size * ring as f32)
        })
    };
    let mut floors = (0..RINGS).flat_map(ring).filter_map(floor_under).peekable();
    let nearest = floors.peek().map(|(footing, _)| footing.floor);
    let free = floors.find_map(|(mut footing, level)| {
        // On a slope a round base rests higher than the floor beneath its centre.
        footing.root.y += 0.4 * size * (1.0 / level - 1.0);
        let lifted = Pose::from(footing.root + Vec3::y() * (0.03 * size));
        (!query::overlaps(graph, &room, &lifted, &is_other)).then_some(footing)
    });
    let floor = nearest.unwrap_or(pelvis.y - 0.12 * size);
    free.unwrap_or(standing_at(pelvis, floor))
}
