//! In rooms 7 to 9 the obvious plan fails, where the player sees it.

use super::harness::*;
use hit_react::{HitReact, Posture};
use whalium::GloveIntent;

fn was_reset(report: &Report, name: &str) -> bool {
    happened(
        report,
        |happening| matches!(happening, Happening::Reset { prop } if prop == name),
    )
}

#[test]
fn a_felled_trainee_is_sent_home_by_the_curtain_and_can_still_be_herded() {
    let mut level = Level::at(7);
    let felled = level.follow(
        r#"Fetch("Medium crate"), Reach(2.0), Walk(0.7, 9.7), Throw("Trainee", 1.0), Until(KnockedDown("Trainee")),
        Wait(0.5), Pearl(Pulling, "Backboard"), Wait(3.0), Recall(Pulling)"#,
    );
    assert!(
        was_reset(&felled, "Trainee") && !level.is_on("Bridge"),
        "{felled:?}"
    );
    level.stage.expect_log(&["\"Medium crate\" is in its home"]);
    let trainee = level.node("Trainee");
    level
        .stage
        .until(20.0, |stage| stage.posture(trainee) == Posture::Standing);
    level.solve(|_, _| {});
}

#[test]
fn the_trainee_staggers_at_the_hardest_light_throw_and_does_not_fall() {
    let mut level = Level::at(7);
    let trainee = level.node("Trainee");
    let before = level.place_of(trainee);
    level.follow(r#"Fetch("Core"), Reach(2.0), Walk(0.7, 9.7), Throw("Trainee", 1.0), Until(Recovered("Trainee")), Wait(1.0)"#);
    assert!(
        !level
            .stage
            .hit_events()
            .contains(&hit_react::EventKind::KnockedDown)
    );
    assert_in!(level.place_of(trainee).z - before.z, 0.3..1.5);
    assert!(!level.is_on("Plate"));
}

#[test]
fn a_leap_from_a_crate_falls_short_of_the_island() {
    let mut level = Level::at(7);
    level.stage.wall(
        level.stage.position(level.room()) + v(0.0, 0.35, 8.0),
        v(1.0, 0.7, 4.0),
    );
    level.put(level.player, v(0.0, 0.7, 7.0));
    level.intents().movement = [0.0, 1.0].into();
    let (player, room) = (level.player, level.stage.position(level.room()));
    level
        .stage
        .until(2.0, |stage| stage.position(player).z > room.z + 10.4);
    level.intents().jump = true;
    level
        .stage
        .until(2.0, |stage| stage.position(player).y < -1.0);
    assert_in!(level.place_of(player).z, 15.0..16.4);
}

#[test]
fn the_runner_keeps_its_key_through_a_hard_throw_and_kicks_a_loose_bar_aside() {
    let mut level = Level::at(8);
    let (runner, bar, thrown) = (
        level.node("Runner"),
        level.node("Turnstile"),
        level.node("Light crate"),
    );
    let ahead = level.stage.position(level.room()) + v(1.5, 0.0, 22.0);
    level
        .stage
        .until(15.0, |stage| (stage.position(runner) - ahead).norm() < 0.5);
    level.put(thrown, level.place_of(runner) + v(0.0, 1.3, -2.0));
    let body = level.stage.graph_mut()[thrown].as_rigid_body_mut();
    body.set_lin_vel(v(0.0, 0.0, 20.0));
    body.wake_up();
    level
        .stage
        .until(0.5, |stage| stage.script::<HitReact>(runner).is_reacting());
    let shut = level.stage.position(bar);
    for _lap in 0..3 {
        level
            .stage
            .until(15.0, |stage| (stage.position(bar) - shut).norm() > 0.7);
        level
            .stage
            .until(4.0, |stage| (stage.position(bar) - shut).norm() < 0.05);
    }
    assert!(!level.is_on("Key"));
    assert!(
        !level
            .stage
            .hit_events()
            .contains(&hit_react::EventKind::KnockedDown)
    );
}

#[test]
fn the_track_is_solved_wherever_in_its_lap_the_runner_is() {
    for seconds in [1.5, 2.0, 2.5, 3.0, 3.5, 6.0, 9.0] {
        let mut level = Level::at(8);
        level.stage.run(seconds);
        level.solve(|_, _| {});
    }
}

#[test]
fn a_pearl_holds_the_bar_as_well_as_the_glove_and_the_runner_falls_forwards_over_it() {
    let mut level = Level::at(8);
    let runner = level.node("Runner");
    level.follow(
        r#"Walk(-1.0, 12.0), Walk(-1.0, 19.0), Until(Near("Runner", (8.0, 0.0, 15.0), 1.5))"#,
    );
    (level.intents().yaw, level.intents().pitch) = (1.3, 0.8);
    level.stage.tick();
    level.intents().pearls.push(whalium::PearlKind::Pull);
    level
        .stage
        .until(15.0, |stage| stage.posture(runner) == Posture::Down);
    level.intents().pearls.push(whalium::PearlKind::Pull);
    level.stage.run(1.2);
    assert_in!(
        level
            .seen(level.stage.bone(runner, hit_react::Role::Head))
            .z,
        12.0..16.0
    );
    assert!(level.is_on("Key"));
}

#[test]
fn the_booth_keeps_the_key_from_the_lock_and_its_door_does_not_open_inwards() {
    let mut level = Level::at(8);
    let (runner, key, door) = (
        level.node("Runner"),
        level.node("Key"),
        level.node("Booth door"),
    );
    level.stage.script::<HitReact>(runner).knock_down().unwrap();
    level.stage.run(0.3);
    for outside in [
        v(-5.0, 1.2, 23.3),
        v(-8.0, 1.2, 23.3),
        v(-6.5, 1.2, 24.7),
        v(-6.5, 1.2, 21.75),
    ] {
        level.put(key, outside);
        level.stage.run(0.1);
        assert!(!level.is_on("Lock"), "{outside:?}");
    }
    let shut = level.place_of(door);
    level.put(level.player, v(-5.7, 0.0, 20.0));
    level.intents().movement = [0.0, 1.0].into();
    level.stage.run(2.0);
    assert_in!(level.place_of(door).z - shut.z, -0.1..0.1);
    assert_in!(level.place_of(level.player).z, 21.0..21.7);
}

const LEVERS: [&str; 4] = [
    "Left near lever",
    "Left far lever",
    "Right near lever",
    "Right far lever",
];

#[test]
fn a_lever_that_is_pulled_by_hand_springs_back_before_the_next_is_reached() {
    let mut level = Level::at(9);
    level.put(level.player, v(7.3, 0.0, 12.2));
    (level.intents().yaw, level.intents().pitch) = (3.1, 0.05);
    level.intents().glove.push(GloveIntent::StartPull);
    level.stage.run(1.5);
    assert_eq!(
        LEVERS.map(|lever| level.is_on(lever)),
        [true, false, false, false]
    );
    level
        .intents()
        .glove
        .extend([GloveIntent::StopPull, GloveIntent::Drop]);
    let lever = level.node(LEVERS[0]);
    assert_in!(
        level
            .stage
            .until(2.0, |stage| !stage.script::<Lever>(lever).is_thrown()),
        0.0..0.6
    );
}

#[test]
fn the_wrong_pearls_throw_no_lever_and_one_right_pearl_only_two() {
    for (pearls, thrown) in [
        (
            r#"Pearl(Pushing, "Left bay"), Pearl(Pulling, "Right bay")"#,
            [false; 4],
        ),
        (r#"Pearl(Pulling, "Left bay")"#, [true, true, false, false]),
        (r#"Pearl(Pushing, "Right bay")"#, [false, false, true, true]),
    ] {
        let mut level = Level::at(9);
        level.follow(&format!("Walk(0.0, 11.0), {pearls}, Wait(2.0)"));
        assert_eq!(LEVERS.map(|lever| level.is_on(lever)), thrown, "{pearls}");
        let ferry = level.node("Ferry");
        assert_eq!(level.stage.script::<Door>(ferry).openness(), 0.0);
    }
}

#[test]
fn a_ferry_that_left_without_the_player_comes_back_when_a_pearl_does() {
    let mut level = Level::at(9);
    level.follow(r#"Walk(0.0, 11.0), Pearl(Pulling, "Left bay"), Pearl(Pushing, "Right bay"), Until(On("Ferry")), Recall(Pulling), Recall(Pushing), Wait(6.0)"#);
    level.solve(|_, _| {});
}
