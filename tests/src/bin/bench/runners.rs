//! Capsule characters that really travel, shoulder to shoulder.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, Play, interleave, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
    scenery,
};
use fyrox::scene::{graph::Graph, rigidbody::RigidBodyType};
use std::sync::Arc;
use tests::{Handle, RigidBody, Vec3, v};

const COUNT: usize = 100;
/// In m/s.
const SPEED: f32 = 4.0;

fn starts(count: usize) -> impl Iterator<Item = Vec3> {
    robots::grid(count, 10, 1.0)
}

/// What a controller does: sets each capsule's speed along Z, and leaves it to fall.
pub fn drive(capsules: Vec<Handle<RigidBody>>, speed: f32) -> Play {
    Arc::new(move |graph: &mut Graph, _| {
        for &capsule in &capsules {
            let falling = graph[capsule].lin_vel().y;
            graph[capsule].set_lin_vel(v(0.0, falling, speed));
        }
    })
}

/// Fails unless each character has come from its start at `speed` along Z, on the ground.
pub fn check_travel(
    case: &Case,
    starts: impl Iterator<Item = Vec3>,
    speed: f32,
) -> Result<(), Failure> {
    let (graph, way) = (case.graph(), v(0.0, 0.0, speed * case.seconds()));
    let mut robots = robots::all(graph).into_iter().zip(starts);
    let arrived = robots.all(|(robot, start)| {
        (graph[robot].global_position() - start - way).norm() < 0.1 + 0.05 * way.z
    });
    case.require(arrived, "every character has travelled at its speed")
}

/// Characters 1 m apart, all running the same way.
pub fn pack(name: &str, kind: Kind, count: usize) -> Result<Case, Failure> {
    Case::new(format!("{name}_{count}"), 10, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        let characters = robots::add(headless, scene, kind, starts(count))?;
        let capsules = robots::add_capsules(&mut scene.graph, &characters, RigidBodyType::Dynamic);
        Ok(Some(drive(capsules, SPEED)))
    })
}

pub fn check_pack(case: &Case, count: usize) -> Result<(), Failure> {
    check_travel(case, starts(count), SPEED)
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let runners = &mut pack("runners", Kind::Idle(Ragdoll::Own), COUNT)?;
    let animated = &mut pack("animated_runners", Kind::Animated, COUNT)?;
    let shared = &mut pack("shared_runners", Kind::Idle(Ragdoll::Shared), COUNT)?;
    let nodes_only = &mut pack("nodes_only_runners", Kind::NodesOnly, COUNT)?;
    interleave(&mut [runners, animated, shared, nodes_only], repeats);
    check_pack(animated, COUNT)?;
    check_pack(nodes_only, COUNT)?;
    for case in [&runners, &shared] {
        check_pack(case, COUNT)?;
        robots::check_unhit(case, COUNT)?;
        let watching = robots::scripts(case.graph()).all(|script| script.impacts.enabled);
        case.require(watching, "impacts are on")?;
        case.added_to(animated, COUNT);
    }
    for case in [&shared, &nodes_only] {
        let name = case.name.trim_end_matches(&format!("_{COUNT}"));
        figure(
            &format!("{name}_vs_animated"),
            ratio(&case.times, &animated.times),
        );
    }
    bounded(
        "runners_vs_animated",
        ratio(&runners.times, &animated.times),
    );
    Ok(())
}
