//! Sleeping props while a zone moves among them, and ones that characters cannot push.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, DT, Play, interleave, ratio},
    robots, scenery,
};
use fyrox::scene::{graph::Graph, pivot::PivotBuilder, rigidbody::RigidBodyType};
use std::sync::Arc;
use tests::{
    SceneGraph, Vec3,
    props::add_prop,
    stage::{add_box, at},
    v,
};
use whalium::{Moveability, ResetZone, Whalium, ZoneShape};

const PROPS: usize = 2000;
const ZONES: usize = 100;
/// The zones hang this high, in metres, just over the crates.
const ZONE_HEIGHT: f32 = 1.6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Still,
    MovingZone,
    NotPushable,
}

fn yard(name: &str, kind: Kind) -> Result<Case, Failure> {
    Case::new(format!("{name}_{PROPS}"), 200, |_, scene| {
        let graph = &mut scene.graph;
        scenery::add_floor(graph);
        for place in robots::grid(PROPS, 50, 1.5) {
            add_prop(graph, place + Vec3::y() * 0.25, |script| {
                if kind == Kind::NotPushable {
                    script.set_moveability(Moveability::NotPushableByCharacter);
                }
            });
        }
        let (centre, size) = (v(30.75, 0.9, 30.75), v(0.5, 1.8, 0.5));
        let character = add_box(graph, "Character", centre, size, RigidBodyType::Dynamic);
        graph[character].lock_rotations(true);
        let zones = robots::grid(ZONES, 10, 6.0).map(|place| {
            let zone = ResetZone::new(ZoneShape::Box, Vec3::repeat(2.0));
            let base = at("Zone", place + Vec3::y() * ZONE_HEIGHT).with_script(zone);
            PivotBuilder::new(base).build(graph)
        });
        let zone = zones.last().expect("there are zones");
        let circle: Play = Arc::new(move |graph: &mut Graph, tick| {
            let (sine, cosine) = (tick as f32 * DT).sin_cos();
            graph[zone].set_position(v(30.0 + 5.0 * sine, ZONE_HEIGHT, 30.0 + 5.0 * cosine));
        });
        Ok((kind == Kind::MovingZone).then_some(circle))
    })
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let still = &mut yard("resting", Kind::Still)?;
    let zone = &mut yard("moving_zone", Kind::MovingZone)?;
    let shielded = &mut yard("not_pushable", Kind::NotPushable)?;
    interleave(&mut [still, zone, shielded], repeats);
    for case in [&still, &zone, &shielded] {
        let props = case
            .graph()
            .linear_iter()
            .filter(|node| node.has_script::<Whalium>());
        let asleep = props.filter(|node| node.as_rigid_body().is_sleeping());
        case.require(asleep.count() == PROPS, "every crate sleeps")?;
    }
    let stand_in = shielded.graph().find_by_name_from_root("Whalium stand-in");
    shielded.require(
        stand_in.is_some(),
        "the character is stopped by the crates about it",
    )?;
    bounded("moving_zone_vs_still", ratio(&zone.times, &still.times));
    bounded(
        "not_pushable_vs_pushable",
        ratio(&shielded.times, &still.times),
    );
    Ok(())
}
