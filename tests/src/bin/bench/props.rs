//! Crates with the Whalium script, and the same crates as plain rigid bodies.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, Play, interleave, ratio},
    figure,
};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    rand::{Rng, SeedableRng, rngs::StdRng},
    scene::{graph::Graph, pivot::PivotBuilder, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use knockabout_support::scene::shape;
use std::sync::Arc;
use tests::{
    Quat, RigidBody, Vec3,
    props::{Prop, add_prop},
    stage::{add_box, at},
    v,
};
use whalium::{Falloff, Glove, Pearl, PearlIntent, PearlKind, ProjectSettings, Whalium};

const SLEEPERS: usize = 5000;
const IN_FIELD: usize = 1000;
/// In m/s². It keeps every crate awake, and inside the field to the end of the longest run.
const PUSH: f32 = 2.0;
/// The field starts in this tick, when the pearl has stuck.
const FIELD_STARTS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// With a script that does nothing: the least that any script costs in this engine.
    Scripted,
    Prop,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f212")]
struct Empty {}

impl ScriptTrait for Empty {}

fn add_crate(graph: &mut Graph, kind: Kind, centre: Vec3) -> Prop {
    if kind == Kind::Prop {
        return add_prop(graph, centre, |script| *script.reset_below = None);
    }
    let size = Vec3::repeat(0.5);
    let body = add_box(graph, "Crate", centre, size, RigidBodyType::Dynamic);
    let lacking = ProjectSettings::default().light_mass - shape::body_mass(graph, body);
    let mass = graph[body].mass() + lacking;
    graph[body].set_mass(mass);
    if kind == Kind::Scripted {
        graph[body].add_script(Empty {});
    }
    body
}

fn crates(case: &Case) -> impl Iterator<Item = &RigidBody> {
    let nodes = case.graph().linear_iter();
    nodes.filter_map(|node| node.cast().filter(|_| node.name() == "Crate"))
}

fn scripts(case: &Case) -> impl Iterator<Item = &Whalium> {
    crates(case).filter_map(|body| body.try_get_script())
}

/// A yard of crates 1.5 m apart and turned every way, with a glove in the middle.
fn yard(name: &str, kind: Kind) -> Result<Case, Failure> {
    Case::new(name, 200, |_, scene| {
        let (graph, mut random) = (&mut scene.graph, StdRng::seed_from_u64(1));
        let (centre, size) = (v(0.0, -1.0, 0.0), v(200.0, 2.0, 200.0));
        add_box(graph, "Floor", centre, size, RigidBodyType::Static);
        for index in 0..SLEEPERS {
            let (x, z) = ((index % 71) as f32 - 35.0, (index / 71) as f32 - 35.0);
            let body = add_crate(graph, kind, v(x * 1.5, 0.25, z * 1.5));
            graph[body].set_rotation(tests::yaw(random.gen_range(-170.0..170.0)));
        }
        if kind == Kind::Prop {
            let glove = at("Glove", v(0.7, 1.4, 0.7)).with_script(Glove::default());
            PivotBuilder::new(glove).build(graph);
        }
        Ok(None)
    })
}

pub fn measure_sleeping(repeats: u16) -> Result<(), Failure> {
    let props = &mut yard("props_idle", Kind::Prop)?;
    let plain = &mut yard("plain_idle", Kind::Plain)?;
    let scripted = &mut yard("empty_script_idle", Kind::Scripted)?;
    interleave(&mut [props, plain, scripted], repeats * 3);
    for case in [&props, &plain, &scripted] {
        let asleep = crates(case).filter(|body| body.is_sleeping());
        case.require(asleep.count() == SLEEPERS, "every crate sleeps")?;
    }
    let lit = scripts(props).filter(|script| script.highlight().is_some());
    props.require(lit.count() > 50, "the glove lights the crates about it")?;
    bounded("props_idle_vs_plain", ratio(&props.times, &plain.times));
    figure(
        "empty_script_vs_plain",
        ratio(&scripted.times, &plain.times),
    );
    let each = (props.bytes - plain.bytes) / SLEEPERS as f64 / 1024.0;
    figure("prop_added_kib", each);
    props.count_allocations();
    plain.count_allocations();
    Ok(())
}

/// What a game would write to push bodies away from the origin, with no library.
fn push_by_hand(bodies: Vec<Prop>) -> Play {
    let force = PUSH * ProjectSettings::default().light_mass;
    Arc::new(move |graph: &mut Graph, tick| {
        for &body in bodies.iter().filter(|_| tick >= FIELD_STARTS) {
            let body = &mut graph[body];
            // In plain numbers: this crate is hardly optimised, and must not slow the baseline.
            let [x, y, z]: [f32; 3] = (**body.local_transform().position()).into();
            let scale = force / (x * x + y * y + z * z).sqrt();
            body.wake_up();
            body.apply_force(v(x * scale, y * scale, z * scale));
        }
    })
}

/// Sticks a pushing pearl at the origin.
fn push_by_pearl(graph: &mut Graph) -> Play {
    let mut pearl = Pearl::new(PearlKind::Push);
    (*pearl.radius, *pearl.falloff, *pearl.max_acceleration) = (1000.0, Falloff::Constant, PUSH);
    let pearl = PivotBuilder::new(at("Pearl", v(0.0, -0.05, 0.0)).with_script(pearl)).build(graph);
    Arc::new(move |graph: &mut Graph, tick| {
        let script = graph.try_get_script_of_mut::<Pearl>(pearl).unwrap();
        match tick {
            2 => script.send(PearlIntent::Throw(Vec3::y())),
            FIELD_STARTS => script.send(PearlIntent::Activate),
            _ => {}
        }
    })
}

/// A weightless block of tumbling crates. They touch nothing, so no contacts hide the library's cost.
fn cloud(name: &str, kind: Kind) -> Result<Case, Failure> {
    Case::new(name, 30, |_, scene| {
        let (graph, mut random) = (&mut scene.graph, StdRng::seed_from_u64(2));
        let mut vector = || Vec3::from_fn(|_, _| random.gen_range(-2.0..2.0));
        *graph.physics.gravity = Vec3::zeros();
        let (centre, size) = (v(0.0, 0.13, 0.0), Vec3::repeat(0.1));
        add_box(graph, "Anchor", centre, size, RigidBodyType::Static);
        let bodies = (0..IN_FIELD).map(|index| {
            let cell = [index % 10, index / 10 % 10, index / 100].map(|i| i as f32 - 4.5);
            let body = add_crate(graph, kind, Vec3::from(cell) * 2.0);
            graph[body].set_rotation(Quat::from_scaled_axis(vector()));
            graph[body].set_ang_vel(vector());
            body
        });
        let bodies = bodies.collect();
        Ok(Some(match kind {
            Kind::Plain | Kind::Scripted => push_by_hand(bodies),
            Kind::Prop => push_by_pearl(graph),
        }))
    })
}

pub fn measure_field(repeats: u16) -> Result<(), Failure> {
    let props = &mut cloud("pearl", Kind::Prop)?;
    let plain = &mut cloud("plain_pushed", Kind::Plain)?;
    interleave(&mut [props, plain], repeats * 2);
    let pushed = scripts(props).filter(|script| script.influence().pushing_pearl);
    props.require(pushed.count() == IN_FIELD, "every crate is in the field")?;
    let alike = crates(props).zip(crates(plain)).all(|(prop, plain)| {
        let velocity = plain.lin_vel();
        velocity.norm() > 1.0 && (prop.lin_vel() - velocity).norm() < 0.02 * velocity.norm()
    });
    plain.require(alike, "each crate moves as its twin in the field does")?;
    bounded("pearl_vs_plain", ratio(&props.times, &plain.times));
    props.count_allocations();
    plain.count_allocations();
    Ok(())
}
