//! Scenes with fast bodies close to characters, each with impacts on and with them off.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, interleave, interleave_ticks, median, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
    runners, scenery,
};
use fyrox::{
    core::algebra::Matrix4,
    scene::{
        collider::{ColliderShape, ConvexPolyhedronShape},
        graph::Graph,
        mesh::surface::SurfaceData,
        rigidbody::RigidBodyType,
    },
};
use std::sync::Arc;
use tests::{RigidBody, SceneGraph, Vec3, stage::at, v};

const RIDERS: usize = 10;
/// In m/s.
const PLATFORM_SPEED: f32 = 3.0;
/// Its corner, from which it reaches under every rider.
const PLATFORM_START: Vec3 = Vec3::new(-4.0, -0.01, -3.0);
const ONLOOKERS: usize = 20;
/// In m/s.
const PROP_SPEED: f32 = 5.0;
/// Above the middle of the onlookers, and clear of their heads.
const PROP_START: Vec3 = Vec3::new(1.2, 2.6, 1.2);
const RUNNERS: usize = 200;
/// A hitch, in seconds.
const LONG_TICK: f32 = 0.1;
/// A tick of the slowest of these scenes can take a good part of a second.
const MOST_REPEATS: u16 = 7;
const TIMED: usize = 3;

/// A scene with impacts on, and the same with them off.
fn on_and_off(
    name: &str,
    build: impl Fn(&str, Kind) -> Result<Case, Failure>,
) -> Result<[Case; 2], Failure> {
    let on = build(name, Kind::Idle(Ragdoll::Own))?;
    Ok([on, build(&format!("{name}_impacts_off"), Kind::ImpactsOff)?])
}

fn body_named<'a>(case: &'a Case, name: &str) -> &'a RigidBody {
    let node = case.graph().find_by_name_from_root(name);
    node.and_then(|(_, node)| node.cast())
        .expect("the scene was built with it")
}

fn rider_starts() -> impl Iterator<Item = Vec3> {
    robots::grid(RIDERS, 5, 3.0)
}

/// Capsule characters on a moving mesh of 10,000 triangles, 20 m by 10.
fn platform(name: &str, kind: Kind) -> Result<Case, Failure> {
    Case::new(name, 3, |headless, scene| {
        let deck = scenery::sheet([100, 50], |x, z| {
            v(0.2 * x, 0.01 * x.sin() * z.cos(), 0.2 * z)
        });
        let (base, body_type) = (
            at("Platform", PLATFORM_START),
            RigidBodyType::KinematicVelocityBased,
        );
        let platform =
            scenery::add_mesh_body(&mut scene.graph, base, body_type, deck, scenery::trimesh);
        let characters = robots::add(headless, scene, kind, rider_starts())?;
        let mut bodies =
            robots::add_capsules(&mut scene.graph, &characters, RigidBodyType::Dynamic);
        bodies.push(platform);
        Ok(Some(runners::drive(bodies, PLATFORM_SPEED)))
    })
}

fn measure_riders(repeats: u16) -> Result<(), Failure> {
    let [on, off] = &mut on_and_off("riders", platform)?;
    interleave_ticks(&mut [on, off], repeats, TIMED);
    for case in [&on, &off] {
        runners::check_travel(case, rider_starts(), PLATFORM_SPEED)?;
        let travel = (body_named(case, "Platform").global_position() - PLATFORM_START).z;
        case.require(
            (travel - PLATFORM_SPEED * case.seconds()).abs() < 0.15,
            "the platform moves with its riders",
        )?;
        robots::check_unhit(case, RIDERS)?;
    }
    bounded("riders_vs_impacts_off", ratio(&on.times, &off.times));
    Ok(())
}

/// A hull of 480 triangles that flies to and fro over a tight group.
fn flyover(name: &str, kind: Kind) -> Result<Case, Failure> {
    Case::new(name, 3, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        robots::add(headless, scene, kind, robots::grid(ONLOOKERS, 5, 0.8))?;
        let ball = SurfaceData::make_sphere(16, 16, 0.3, &Matrix4::identity());
        let hull =
            |geometry_source| ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source });
        let prop = scenery::add_mesh_body(
            &mut scene.graph,
            at("Hull", PROP_START),
            RigidBodyType::Dynamic,
            ball,
            hull,
        );
        scene.graph[prop].set_gravity_scale(0.0);
        Ok(Some(Arc::new(move |graph: &mut Graph, tick| {
            let way = if tick / 10 % 2 == 0 { 1.0 } else { -1.0 };
            graph[prop].set_lin_vel(Vec3::x() * (way * PROP_SPEED));
        })))
    })
}

fn measure_hull_prop(repeats: u16) -> Result<(), Failure> {
    let [on, off] = &mut on_and_off("hull_prop", flyover)?;
    interleave(&mut [on, off], repeats);
    for case in [&on, &off] {
        let prop = body_named(case, "Hull");
        let overhead = (prop.global_position() - PROP_START).norm() < 1.0;
        case.require(
            overhead && prop.lin_vel().norm() > 0.9 * PROP_SPEED,
            "the prop flies over the group",
        )?;
        robots::check_unhit(case, ONLOOKERS)?;
    }
    bounded("hull_prop_vs_impacts_off", ratio(&on.times, &off.times));
    Ok(())
}

fn measure_runners(repeats: u16) -> Result<(), Failure> {
    let [on, off] = &mut on_and_off("runners", |name, kind| runners::pack(name, kind, RUNNERS))?;
    interleave_ticks(&mut [on, off], repeats, TIMED);
    for case in [&on, &off] {
        runners::check_pack(case, RUNNERS)?;
        robots::check_unhit(case, RUNNERS)?;
    }
    bounded("runners_vs_impacts_off", ratio(&on.times, &off.times));
    Ok(())
}

/// Runs a long tick on a pack that is at full speed, and returns its microseconds.
fn time_long_tick(case: &mut Case) -> Result<f64, Failure> {
    robots::check_unhit(case, RUNNERS)?;
    runners::check_pack(case, RUNNERS)?;
    Ok(case.time_tick(LONG_TICK))
}

/// Each repeat has new scenes, since any reaction that a long tick starts would raise the next.
fn measure_long_tick(repeats: u16) -> Result<(), Failure> {
    let (mut with, mut without, mut reacting) = (Vec::new(), Vec::new(), 0);
    for _ in 0..repeats {
        let on = &mut runners::pack("long_tick", Kind::Idle(Ragdoll::Own), RUNNERS)?;
        with.push(time_long_tick(on)?);
        reacting = robots::scripts(on.graph())
            .filter(|script| script.is_reacting())
            .count();
        let off = &mut runners::pack("long_tick_impacts_off", Kind::ImpactsOff, RUNNERS)?;
        without.push(time_long_tick(off)?);
    }
    figure("long_tick_us", median(with.clone()));
    figure("long_tick_impacts_off_us", median(without.clone()));
    figure("long_tick_reacting_characters", reacting as f64);
    bounded("long_tick_vs_impacts_off", ratio(&with, &without));
    Ok(())
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let repeats = repeats.min(MOST_REPEATS);
    measure_riders(repeats)?;
    measure_hull_prop(repeats)?;
    measure_runners(repeats)?;
    measure_long_tick(repeats)
}
