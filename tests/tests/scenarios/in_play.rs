//! A scene that version 1 saved in the middle of play goes on where it left off.

use hit_react::{HitReact, Posture};
use std::fs;
use tests::*;
use whalium::{EventKind, Pearl, PearlState, ResetCause};

/// It has a toy that is falling, a crate that has slid 1 m from its home at (3, 0.25, 0) and is half
/// way through the delay of a reset, and a pearl that is stuck and switched on.
#[test]
fn a_version_1_save_keeps_a_fall_a_home_a_pending_reset_and_a_pearl() {
    let mut stage = Stage::void();
    let file = project::workspace().join("tests/fixtures/v1-in-play.rgs");
    stage.load(&fs::read(file).unwrap());
    let root = stage.graph().get_root();
    let [toy, prop, pearl] = ["Character", "Crate", "Pearl"].map(|name| stage.named(root, name));
    stage.tick();
    assert_eq!(stage.posture(toy), Posture::Down);
    let pearl = stage.script::<Pearl>(pearl);
    assert!(pearl.state() == PearlState::Stuck && pearl.is_switched_on());
    assert_in!(stage.position(prop).x, 3.8..4.5);
    let reset = EventKind::Reset(ResetCause::Requested);
    let wait = stage.until(1.0, |stage| {
        stage.prop_events(prop.to_variant()).contains(&reset)
    });
    assert_in!(wait, 0.45..0.55);
    assert_in!((stage.position(prop) - v(3.0, 0.25, 0.0)).norm(), 0.0..0.01);
    stage.until(8.0, |stage| stage.posture(toy) == Posture::Standing);
    assert!(stage.script::<HitReact>(toy).is_ready());
}
