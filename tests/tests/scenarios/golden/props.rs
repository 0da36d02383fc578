//! The glove and the pearls.

use super::trace::Trace;
use tests::*;
use whalium::{GloveIntent, Mass, PearlKind};

pub fn traces() -> Vec<Trace> {
    vec![
        hold(),
        throw(),
        pearl("pearl-pull", PearlKind::Pull, v(0.0, 3.0, 0.0)),
        pearl("pearl-push", PearlKind::Push, v(0.0, 0.3, 0.0)),
    ]
}

/// A crate is pulled in, carried sideways, swung round with the aim, and turned in the hand.
fn hold() -> Trace {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.5, 5.0, Mass::Light),
    );
    stage.run(0.1);
    let mut trace = Trace::new("hold", 3).node("crate", prop);
    stage.aim_at(wearer, prop);
    stage.tell(wearer, GloveIntent::StartPull);
    trace.record_with(&mut stage, 1.2, |stage| stage.point(wearer, Vec3::z()));
    assert!(stage.holds(wearer, prop));
    stage.tell(wearer, GloveIntent::StopPull);
    trace.record_with(&mut stage, 0.6, |stage| {
        stage.launch(wearer.body, v(3.0, 0.0, 0.0))
    });
    stage.launch(wearer.body, Vec3::zeros());
    stage.point(wearer, v(-1.0, 0.3, 1.0));
    trace.record(&mut stage, 0.6);
    stage.tell(
        wearer,
        GloveIntent::Turn(Quat::from_euler_angles(0.5, 0.8, 0.0)),
    );
    trace.record(&mut stage, 0.8);
    assert!(stage.holds(wearer, prop));
    trace
}

/// Half a charge, and the flight until just before the crate lands.
pub fn throw() -> Trace {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    let mut trace = Trace::new("throw", 3).node("crate", prop);
    stage.point(wearer, v(0.2, 0.3, 1.0));
    stage.tell(wearer, GloveIntent::StartCharge);
    trace.record(&mut stage, 0.4);
    stage.tell(wearer, GloveIntent::Throw);
    trace.record(&mut stage, 0.8);
    assert_in!(stage.position(prop).z, 8.0..20.0);
    trace
}

/// One crate of each of two weights, on opposite sides of the pearl.
fn pearl(name: &str, kind: PearlKind, point: Vec3) -> Trace {
    let mut stage = Stage::with_floor();
    let (light, medium) = (
        stage.prop(1.5, 0.5, Mass::Light),
        stage.prop(-2.0, 0.0, Mass::Medium),
    );
    let pearl = stage.pearl(kind, point);
    let mut trace = Trace::new(name, 3)
        .node("light", light)
        .node("medium", medium);
    let start = stage.position(light);
    stage.activate(pearl);
    trace.record(&mut stage, 1.2);
    assert_in!(
        (stage.position(light) - start).norm(),
        1.0..20.0,
        "in {name}"
    );
    trace
}
