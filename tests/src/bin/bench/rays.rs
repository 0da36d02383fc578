//! Shots into a large crowd: at its limbs with HitReact, and at its capsules with the engine.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, median, micros_of, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
    scenery,
};
use fyrox::scene::{
    graph::{
        Graph,
        physics::{Intersection, RayCastOptions},
    },
    rigidbody::RigidBodyType,
};
use hit_react::{Filter, Found};
use tests::{Vec3, v};

const COUNT: usize = 1000;
/// One character in this many is aimed at.
const AIM_EVERY: usize = 37;
/// Outside the crowd, at about the height of a chest.
const MUZZLE: Vec3 = Vec3::new(40.0, 1.3, -10.0);
/// In metres: out through the far side of the crowd.
const RANGE: f32 = 150.0;

/// Fills `met` with the colliders along a ray, nearest first.
pub fn engine_ray(
    graph: &Graph,
    origin: Vec3,
    direction: Vec3,
    length: f32,
    met: &mut Vec<Intersection>,
) {
    let options = RayCastOptions {
        ray_origin: origin.into(),
        ray_direction: direction,
        max_len: length,
        groups: Default::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(options, met);
}

/// Runs a tick, and returns the microseconds for each shot of a volley after it. `shoot` says
/// whether a shot in a direction met a character.
fn time_volley(
    case: &mut Case,
    mut shoot: impl FnMut(&Graph, Vec3) -> bool,
) -> Result<f64, Failure> {
    case.run(1);
    let chests = robots::bone_positions(case.graph(), "spine_02");
    let targets = chests.into_iter().step_by(AIM_EVERY);
    let aims: Vec<_> = targets
        .map(|chest| (chest + v(0.0, 0.05, 0.0) - MUZZLE).normalize())
        .collect();
    let mut landed = 0;
    let micros =
        micros_of(|| landed = aims.iter().filter(|&&aim| shoot(case.graph(), aim)).count());
    case.require(
        landed == COUNT.div_ceil(AIM_EVERY),
        "every ray meets a character",
    )?;
    Ok(micros / landed as f64)
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let case = &mut Case::new("rays", 3, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        let characters = robots::add(
            headless,
            scene,
            Kind::Idle(Ragdoll::Own),
            robots::grid(COUNT, 32, 3.0),
        )?;
        robots::add_capsules(
            &mut scene.graph,
            &characters,
            RigidBodyType::KinematicPositionBased,
        );
        Ok(None)
    })?;
    robots::check_unhit(case, COUNT)?;

    let (mut limbs, mut engine, mut met) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..repeats {
        limbs.push(time_volley(case, |graph, aim| {
            let found = hit_react::cast_ray(graph, MUZZLE, aim, RANGE, Filter::default());
            matches!(found, Some(Found::Limb(_)))
        })?);
        engine.push(time_volley(case, |graph, aim| {
            engine_ray(graph, MUZZLE, aim, RANGE, &mut met);
            // The floor is below the lowest of them.
            met.first().is_some_and(|first| first.position.y > 0.5)
        })?);
    }
    figure("ray_us", median(limbs.clone()));
    figure("engine_ray_us", median(engine.clone()));
    bounded("ray_vs_engine", ratio(&limbs, &engine));
    Ok(())
}
