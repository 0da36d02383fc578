//! Finds room for a character to stand up in.

use super::Ground;
use fyrox::scene::{collider::Collider, node::Node, rigidbody::RigidBodyType};
use knockabout_support::{
    query,
    shape::{self, Part, Solid},
    space::{Frame, Pose, Quat, Vec3, flat, pose},
};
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
fn clearance(ground: &Ground, turn: Quat) -> (Solid, f32) {
    let Ground {
        graph, body, here, ..
    } = ground;
    let root = Frame::of(graph, body.root);
    let mut capsule = Solid::of(graph, here.capsule);
    if capsule.parts.is_empty() {
        // Limb shapes only come near the soles, so a root that is about there is on the floor.
        let height = if body.root_height.abs() < 0.1 * body.size {
            0.0
        } else {
            body.root_height
        };
        let shape = SharedShape::capsule_y(0.5 * body.size, 0.25 * body.size);
        let local = pose(Vec3::y() * (0.75 * body.size - height), Quat::identity());
        return (Solid::new(vec![Part { shape, local }]), height);
    }
    let mut placed = Frame::of(graph, here.capsule.to_base()).pose();
    placed.translation.vector -= root.position();
    capsule
        .parts
        .iter_mut()
        .for_each(|part| part.local = turn * placed * part.local);
    let height = -capsule.bottom(&Pose::identity());
    (capsule, height)
}

/// The free place nearest to `wanted` that can be reached from `pelvis` without passing a wall.
pub fn find(ground: &Ground, wanted: Vec3, pelvis: Vec3, turn: Quat) -> Footing {
    let Ground {
        graph, body, here, ..
    } = ground;
    let (room, root_height) = clearance(ground, turn);
    let is_other = |collider: &Collider| {
        !body.has_body(collider.parent())
            && collider.parent() != here.capsule.to_base::<Node>()
            && shape::groups_meet(body.groups, collider.collision_groups())
    };
    let is_fixed = |collider: &Collider| {
        let fixed = shape::body_of(graph, collider)
            .is_some_and(|(_, b)| b.body_type() != RigidBodyType::Dynamic);
        fixed && is_other(collider)
    };
    let floor_under = |spot: Vec3| {
        let above = flat(spot) + Vec3::y() * (pelvis.y + 0.1 * body.size);
        let floor = query::line(graph, above, above - Vec3::y() * body.reach, &is_other)?;
        let reachable = query::line(graph, pelvis, above, &is_fixed).is_none();
        let root = flat(spot) + Vec3::y() * (floor.touch.point.y + root_height);
        (reachable && floor.touch.normal.y > 0.5).then_some((
            Footing {
                root,
                floor: floor.touch.point.y,
            },
            floor.touch.normal.y,
        ))
    };
    let ring = |ring: usize| {
        (0..if ring == 0 { 1 } else { SPOKES }).map(move |spoke| {
            let (sin, cos) = (TAU * spoke as f32 / SPOKES as f32).sin_cos();
            wanted + Vec3::new(sin, 0.0, cos) * (0.2 * body.size * ring as f32)
        })
    };
    let mut floors = (0..RINGS).flat_map(ring).filter_map(floor_under).peekable();
    let nearest = floors.peek().map(|(footing, _)| footing.floor);
    let free = floors.find_map(|(mut footing, level)| {
        // On a slope a round base rests higher than the floor beneath its centre.
        footing.root.y += 0.4 * body.size * (1.0 / level - 1.0);
        let lifted = pose(
            footing.root + Vec3::y() * (0.03 * body.size),
            Quat::identity(),
        );
        (!query::overlaps(graph, &room, &lifted, &is_other)).then_some(footing)
    });
    free.unwrap_or_else(|| {
        let floor = nearest.unwrap_or(pelvis.y - 0.12 * body.size);
        Footing {
            root: flat(pelvis) + Vec3::y() * (floor + root_height),
            floor,
        }
    })
}
