//! Reactions on a height field between mesh walls, and in the open on a box floor.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, interleave, ratio},
    rays::engine_ray,
    robots::{self, Kind, Ragdoll},
    scenery,
    twins::check_reactions,
};
use fyrox::scene::{collider::ColliderShape, graph::Graph, rigidbody::RigidBodyType};
use hit_react::{HitReact, Role};
use tests::{Vec3, stage::at, v};

const CORRIDORS: usize = 10;
const COUNT: usize = 100;
/// Between two characters, in metres.
const SPACING: f32 = 3.0;
/// From a character's middle to each wall, in metres.
const HALF_WIDTH: f32 = 0.55;
/// Long enough for every character to be hit twice.
const SETTLE: usize = 70;

/// Corridors along Z, whose walls are 32 m long and 3 m high, in cells of 0.5 m.
fn add_corridors(graph: &mut Graph) {
    let middle = (CORRIDORS - 1) as f32 * SPACING / 2.0;
    scenery::add_terrain(graph, v(middle, 0.0, middle));
    for start in robots::grid(CORRIDORS, CORRIDORS, SPACING) {
        for side in [-HALF_WIDTH, HALF_WIDTH] {
            let wall = scenery::sheet([64, 6], |along, up| v(0.0, up, along) * 0.5);
            let base = at("Wall", start + v(side, 0.0, -2.0));
            scenery::add_mesh_body(graph, base, RigidBodyType::Static, wall, scenery::trimesh);
        }
    }
}

fn crowd(name: &str, kind: Kind, add_level: fn(&mut Graph)) -> Result<Case, Failure> {
    Case::new(format!("{name}_{COUNT}"), SETTLE, |headless, scene| {
        add_level(&mut scene.graph);
        let characters = robots::add(
            headless,
            scene,
            kind,
            robots::grid(COUNT, CORRIDORS, SPACING),
        )?;
        Ok(matches!(kind, Kind::Reacting(_)).then(|| robots::hits(characters)))
    })
}

/// Whether there is a height field below a character, and a mesh within each arm's length.
fn is_hemmed_in(graph: &Graph, script: &HitReact) -> bool {
    let position =
        |role| graph[script.bone_of(role).expect("a robot has every role")].global_position();
    let shape_along = |from: Vec3, way: Vec3| {
        let mut met = Vec::new();
        engine_ray(graph, from, way, way.norm(), &mut met);
        met.first().map(|first| graph[first.collider].shape())
    };
    let reaches_wall = |roles: [Role; 3]| {
        let [shoulder, elbow, wrist] = roles.map(position);
        let length = (elbow - shoulder).norm() + (wrist - elbow).norm();
        [length, -length].into_iter().any(|sideways| {
            matches!(
                shape_along(shoulder, Vec3::x() * sideways),
                Some(ColliderShape::Trimesh(_))
            )
        })
    };
    let ground = shape_along(position(Role::Pelvis), v(0.0, -1.2, 0.0));
    matches!(ground, Some(ColliderShape::Heightfield(_)))
        && reaches_wall([Role::UpperarmL, Role::LowerarmL, Role::HandL])
        && reaches_wall([Role::UpperarmR, Role::LowerarmR, Role::HandR])
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let reacting = Kind::Reacting(Ragdoll::Own);
    let corridor = &mut crowd("corridor_react", reacting, add_corridors)?;
    let corridor_animated = &mut crowd("corridor_animated", Kind::Animated, add_corridors)?;
    let open = &mut crowd("open_react", reacting, scenery::add_floor)?;
    let open_animated = &mut crowd("open_animated", Kind::Animated, scenery::add_floor)?;
    interleave(
        &mut [corridor, corridor_animated, open, open_animated],
        repeats,
    );
    let graph = corridor.graph();
    let hemmed_in = robots::scripts(graph).filter(|script| is_hemmed_in(graph, script));
    corridor.require(
        hemmed_in.count() == COUNT,
        "every character stands on the terrain, with a wall in each arm's reach",
    )?;
    check_reactions(corridor, corridor_animated)?;
    check_reactions(open, open_animated)?;
    let in_corridor = corridor.added_to(corridor_animated, COUNT);
    let in_open = open.added_to(open_animated, COUNT);
    bounded("corridor_react_vs_open", ratio(&in_corridor, &in_open));
    Ok(())
}
