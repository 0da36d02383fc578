//! Files that come late, from no file system. Code that waited for one would hang these tests.

use super::server::{File, Server};
use game::Gait;
use hit_react::{EventKind, Outcome, Refusal, Role};
use knockabout_support::scene::shape;
use std::{sync::Arc, thread::sleep, time::Duration};
use tests::{actors::*, stage::at, *};
use whalium::{Mass, StreamedRoom};

const SHOT: &str = "data/profiles/shot.hitreact";
const FAINT: File = File::Text("(bone_blend_rate: 99, max_blend_weight: 0.15)");

/// A started robot, whose model has come and whose profiles have not.
fn robot_on(files: &[(&str, File)]) -> (Stage, Arc<Server>, Handle<Node>) {
    let (mut stage, server) = Server::stage(files);
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    server.hold();
    stage.run(0.1);
    (stage, server, robot)
}

/// Lets the task pool work, with no game time passing.
fn wait(stage: &mut Stage, mut done: impl FnMut(&mut Stage) -> bool) {
    let is_done = (0..6000).any(|_| {
        sleep(Duration::from_millis(5));
        done(stage)
    });
    assert!(is_done, "the files never came");
}

fn preload(stage: &mut Stage) {
    wait(stage, |stage| {
        let resources = &stage.headless.engine.resource_manager;
        hit_react::preload(resources) & whalium::preload(resources)
    });
}

#[test]
fn a_hit_waits_for_the_projects_own_profile_and_never_takes_the_shipped_one() {
    for (file, weights) in [(FAINT, 0.14..0.16), (File::Missing, 0.3..1.01)] {
        let (mut stage, server, robot) = robot_on(&[(SHOT, file)]);
        assert_eq!(
            stage.hit(robot, &punch("shot", "chest", 2.0)),
            Ok(Outcome::Waiting)
        );
        assert_eq!(
            stage.peak(0.3, |stage| stage.weight(robot, Role::Chest)),
            0.0
        );
        assert_eq!(stage.hit_events(), []);
        server.answer();
        preload(&mut stage);
        assert_in!(
            stage.peak(1.0, |stage| stage.weight(robot, Role::Chest)),
            weights
        );
        let events = stage.hit_events();
        let strikes = events
            .iter()
            .filter(|event| matches!(event, EventKind::Struck { .. }));
        assert_eq!(strikes.count(), 1);
    }
}

#[test]
fn after_a_preload_a_first_hit_lands_at_once_with_no_request() {
    let (mut stage, server, robot) = robot_on(&[(SHOT, File::Missing)]);
    assert!(!hit_react::preload(&stage.headless.engine.resource_manager));
    server.answer();
    preload(&mut stage);
    server.hold();
    // Longer than the engine keeps a resource that nobody uses.
    stage
        .headless
        .engine
        .resource_manager
        .state()
        .update(1000.0);
    for profile in ["shot", "twitch", "melee_v1"] {
        let outcome = stage.hit(robot, &punch(profile, "chest", 2.0).bone_data("no_arms"));
        assert!(
            matches!(outcome, Ok(Outcome::Started { .. })),
            "{profile}: {outcome:?}"
        );
        stage.run(2.0);
    }
}

#[test]
fn a_profile_that_is_listed_and_does_not_come_is_an_error() {
    let (mut stage, server, robot) = robot_on(&[(SHOT, File::Unreachable)]);
    server.answer();
    preload(&mut stage);
    let outcome = stage.hit(robot, &punch("shot", "chest", 2.0));
    assert!(matches!(outcome, Err(Refusal::File(_))), "{outcome:?}");
    stage.tick();
    stage.expect_log(&[SHOT, "cannot be found or read"]);
}

#[test]
fn a_hit_whose_file_takes_over_a_second_is_refused_aloud() {
    let (mut stage, server, robot) = robot_on(&[]);
    stage.hit(robot, &punch("shot", "chest", 2.0)).unwrap();
    stage.run(1.1);
    stage.expect_log(&[SHOT, "preload"]);
    let is_refusal =
        |event: &EventKind| matches!(event, EventKind::Refused(Refusal::Loading { .. }));
    assert!(stage.hit_events().iter().any(is_refusal));
    server.answer();
    preload(&mut stage);
    assert_eq!(
        stage.peak(0.5, |stage| stage.weight(robot, Role::Chest)),
        0.0
    );
}

#[test]
fn props_take_the_projects_masses_once_those_have_come() {
    let (mut stage, server) =
        Server::stage(&[("data/project.whalium", File::Text("(light_mass: 2)"))]);
    server.hold();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    stage.run(0.2);
    server.answer();
    preload(&mut stage);
    stage.run(0.1);
    assert_in!(shape::body_mass(stage.graph(), prop), 1.99..2.01);
}

fn add_room(stage: &mut Stage, prefab: &str) -> (Handle<Node>, Handle<RigidBody>) {
    let (mut room, wearer) = (StreamedRoom::default(), stage.wearer(v(0.0, 3.0, 0.0)));
    *room.prefab = prefab.into();
    let base = at("Room", Vec3::zeros()).with_script(room);
    let room = fyrox::scene::pivot::PivotBuilder::new(base).build(stage.graph_mut());
    (room.to_base(), wearer.body)
}

#[test]
fn the_physics_waits_for_the_room_that_the_player_is_in() {
    for (prefab, loads) in [
        ("data/prefabs/daylight.rgs", true),
        ("data/nowhere.rgs", false),
    ] {
        let (mut stage, server) = Server::stage(&[]);
        server.hold();
        let (room, player) = add_room(&mut stage, prefab);
        stage.run(1.0);
        assert_in!(stage.position(player).y, 2.999..3.001);
        server.answer();
        wait(&mut stage, |stage| {
            stage.tick();
            *stage.graph().physics.enabled
        });
        assert_eq!(stage.script::<StreamedRoom>(room).is_loaded(), loads);
        stage.run(1.5);
        assert_in!(stage.position(player).y, -0.02..0.02);
        if !loads {
            stage.expect_log(&[prefab, "check the path"]);
        }
    }
}

/// Turns it on again for the next test, also after a failure.
struct LiveTuningOff;

impl Drop for LiveTuningOff {
    fn drop(&mut self) {
        hit_react::set_live_tuning(true);
    }
}

#[test]
fn with_live_tuning_off_a_changed_file_is_not_taken_up() {
    let mut stage = Stage::with_floor();
    let _off = LiveTuningOff;
    hit_react::set_live_tuning(false);
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.run(0.1);
    for weight in [0.15, 0.6] {
        let path = profile(
            "untuned",
            &format!("bone_blend_rate: 99, max_blend_weight: {weight}"),
        );
        sleep(Duration::from_millis(300));
        stage.hit(robot, &punch(&path, "chest", 1.0)).unwrap();
        assert_in!(
            stage.peak(2.0, |stage| stage.weight(robot, Role::Chest)),
            0.14..0.16
        );
    }
}
