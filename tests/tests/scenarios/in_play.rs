//! A scene that version 1 saved in the middle of play goes on where it left off.

use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::{HitReact, Posture, Role};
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

/// Loads a save of `Stage::extra`, which shares its ragdoll, and lets the fall in it end.
fn assert_recovers_and_falls_again(file: &str, on_load: Posture) {
    let mut stage = Stage::void();
    let file = project::workspace().join("tests/fixtures").join(file);
    stage.load(&fs::read(file).unwrap());
    let extra = stage.named(stage.graph().get_root(), "Extra");
    let nodes_under = |stage: &Stage, node| stage.graph().traverse_handle_iter(node).count();
    let never_felled = stage.extra(v(20.0, 0.0, 0.0));
    let own_nodes = nodes_under(&stage, never_felled);
    assert!(
        nodes_under(&stage, extra) > own_nodes,
        "the save holds no fall"
    );
    let assert_stands_clean = |stage: &mut Stage| {
        stage.run(0.1);
        assert_eq!(stage.posture(extra), Posture::Standing);
        assert_in!(
            stage.drawn(stage.bone(extra, Role::Head)).translation.y,
            1.2..1.9
        );
        assert_eq!(nodes_under(stage, extra), own_nodes);
        let mut bodies = stage
            .graph()
            .linear_iter()
            .filter_map(|node| node.cast::<RigidBody>());
        assert!(
            bodies.all(|body| body.body_type() == RigidBodyType::Static),
            "a limb is left"
        );
    };

    stage.tick();
    assert_eq!(stage.posture(extra), on_load);
    stage.until(10.0, |stage| stage.posture(extra) == Posture::Standing);
    assert_stands_clean(&mut stage);
    stage.assert_falls_and_rises(extra, 1.0, "the loaded character");
    assert_stands_clean(&mut stage);
}

#[test]
fn a_version_1_save_in_the_middle_of_a_shared_ragdolls_fall_goes_on_falling() {
    assert_recovers_and_falls_again("v1-shared-falling.rgs", Posture::Down);
}

#[test]
fn a_version_1_save_in_the_first_tick_of_a_shared_ragdolls_fall_stands() {
    assert_recovers_and_falls_again("v1-shared-first-tick.rgs", Posture::Standing);
}

#[test]
fn a_version_1_save_in_the_middle_of_a_shared_ragdolls_get_up_stands() {
    assert_recovers_and_falls_again("v1-shared-getting-up.rgs", Posture::Standing);
}
