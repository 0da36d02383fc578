//! Bodies that fall far, or are flung hard.

use hit_react::{EventKind, Hit, Impulse, Role};
use std::f32::consts::FRAC_PI_2;
use tests::{cast::*, *};

/// Ten blows, from all sides and of rising strength, which make a body tumble.
fn blows() -> impl Iterator<Item = Hit> {
    (0..10).map(|index| {
        let push = yaw(-40.0 * index as f32) * v(0.0, 0.0, -60.0 - 20.0 * index as f32);
        Hit::new("melee", Role::Chest).linear(Impulse::Momentum(push))
    })
}

fn lowest(stage: &Stage, one: Handle<Node>) -> f32 {
    stage
        .places(one)
        .iter()
        .map(|place| place.y)
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_body_from_a_height_falls_freely_and_lands_on_a_thin_floor_with_no_bounce() {
    for (build, height) in [
        (Build::Robot, 9.0_f32),
        (Build::Extra, 15.0),
        (Build::Person, 40.0),
    ] {
        for blow in blows() {
            let mut stage = Stage::void();
            stage.wall(v(0.0, -0.05, 0.0), v(100.0, 0.1, 100.0));
            let one = stage.character(build, Vec3::y() * height);
            stage.orders(one).kill(&blow).unwrap();
            let (free_fall, mut speed) = ((height / 4.905).sqrt(), 0.0);
            let seconds = stage.until(4.0, |stage| lowest(stage, one) < 0.5);
            stage.until(0.5, |stage| {
                for event in stage.hit_events() {
                    if let EventKind::Landed { speed: told, .. } = event {
                        speed = told;
                    }
                }
                speed > 0.0
            });
            assert_in!(seconds - free_fall, -0.1..0.15, "{build:?}");
            assert_in!(speed / (9.81 * free_fall), 0.9..1.15, "{build:?}");
            let rebound = stage.peak(1.5, |stage| stage.fall_velocity(one).y);
            assert_in!(rebound, -0.1..2.0, "{build:?}");
            stage.until(10.0, |stage| stage.sleeps(one));
            assert_in!(lowest(&stage, one), -0.02..0.2, "{build:?}");
        }
    }
}

#[test]
fn a_body_flung_at_a_thin_wall_stays_on_its_side() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        stage.wall(v(0.0, 2.0, -3.0), v(20.0, 4.0, 0.1));
        let one = stage.character(build, Vec3::y() * 0.5);
        stage.orders(one).kill(&Hit::default()).unwrap();
        stage.run(0.05);
        for body in stage.bodies(one) {
            stage.launch(body, v(0.0, 0.0, -35.0));
        }
        stage.run(2.0);
        for place in stage.places(one) {
            assert_in!(place.z, -2.97..0.0, "{build:?}");
        }
    }
}

#[test]
fn no_limb_of_a_felled_character_passes_through_a_mesh_floor() {
    for build in BUILDS {
        for blow in blows() {
            let mut stage = Stage::void();
            let flat = Quat::from_scaled_axis(Vec3::x() * FRAC_PI_2);
            stage.sheet(v(7.0, 0.0, -3.0), flat, 60.0);
            let one = stage.character(build, Vec3::zeros());
            stage.orders(one).kill(&blow).unwrap();
            stage.run(2.5);
            assert_in!(lowest(&stage, one), -0.02..0.2, "{build:?}");
        }
    }
}

#[test]
fn a_corpse_that_a_hard_landing_has_strained_rests_once_and_sleeps() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::y() * 5.0);
    stage.orders(one).kill(&blow(100.0)).unwrap();
    stage.run(0.1);
    stage.until(6.0, |stage| stage.sleeps(one));
    let events = stage.hit_events();
    assert_eq!(
        events
            .iter()
            .filter(|event| **event == EventKind::CameToRest)
            .count(),
        1
    );
}
