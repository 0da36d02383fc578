//! What fells a character, and what speed it falls with.

use hit_react::{Hit, Impulse, Outcome, Posture, Role};
use tests::{cast::*, *};

fn pellet(x: f32) -> Hit {
    Hit::new("shot", Role::Chest).linear(Impulse::Momentum(v(x, 0.0, -20.0)))
}

#[test]
fn hits_within_the_sum_time_add_up_and_all_of_them_push() {
    for (gap, sum_time, posture) in [
        (0, 0.1, Posture::Down),
        (1, 0.2, Posture::Down),
        (3, 0.1, Posture::Standing),
        (0, 0.0, Posture::Standing),
    ] {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Person, Vec3::zeros());
        let settings = &mut stage.orders(one).knock_down;
        (settings.strength, settings.sum_time) = (Some(120.0), sum_time);
        let outcomes = (0..10).map(|_| {
            stage.run(gap as f32 * stage.dt);
            stage.hit(one, &pellet(0.0)).unwrap()
        });
        let fellings = outcomes
            .filter(|outcome| *outcome == Outcome::KnockedDown)
            .count();
        assert_eq!(stage.posture(one), posture, "{gap} ticks apart");
        assert_eq!(fellings, usize::from(posture == Posture::Down));
        if posture == Posture::Down {
            stage.run(2.0 * stage.dt);
            let mass: f32 = stage
                .bodies(one)
                .iter()
                .map(|&body| stage.graph()[body].mass())
                .sum();
            assert_in!(
                -stage.fall_velocity(one).z * mass,
                150.0..220.0,
                "{gap} ticks apart"
            );
        }
    }
}

#[test]
fn hits_from_opposite_sides_do_not_add_up() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    stage.orders(one).knock_down.strength = Some(120.0);
    for x in [100.0, -100.0, 100.0, -100.0] {
        stage.hit(one, &pellet(x)).unwrap();
    }
    assert_eq!(stage.posture(one), Posture::Standing);
}

#[test]
fn the_blow_that_goes_with_a_knock_down_carries_in_each_order_and_through_a_cooldown() {
    let speed = |script: &str| {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Robot, Vec3::zeros());
        for step in script.split(' ') {
            match step {
                "tap" => _ = stage.hit(one, &blow(0.01)).unwrap(),
                "blow" => drop(stage.hit(one, &blow(150.0))),
                "down" => stage.orders(one).knock_down().unwrap(),
                "save" => stage.save_and_load(),
                _ => stage.tick(),
            }
        }
        stage.until(0.1, |stage| {
            stage.fall_velocity(one).y < -0.05 || stage.fall_velocity(one).z < -0.5
        });
        -stage.fall_velocity(one).z
    };
    let alone = speed("down blow");
    // The robot weighs about 100 kg.
    assert_in!(alone, 1.3..1.7);
    for script in [
        "blow down",
        "tap down blow",
        "tap blow down",
        "blow tick down",
        "tap blow tick down",
        "down tick blow",
        "down blow save",
        "down blow tick save",
    ] {
        assert_in!(speed(script) / alone, 0.85..1.15, "{script}");
    }
}

#[test]
fn a_get_up_that_is_asked_for_at_once_is_kept_and_a_later_knock_down_cancels_it() {
    for (is_cancelled, posture) in [(false, Posture::Standing), (true, Posture::Down)] {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Robot, Vec3::zeros());
        stage.orders(one).knock_down.stay_down = true;
        stage.fell(one);
        stage.orders(one).get_up();
        stage.run(0.3);
        if is_cancelled {
            stage.orders(one).knock_down().unwrap();
        }
        stage.run(7.0);
        assert_eq!(stage.posture(one), posture);
        stage.fell(one);
        stage.run(7.0);
        assert_eq!(stage.posture(one), Posture::Down);
    }
}

#[test]
fn a_step_up_or_a_turn_as_it_is_felled_gives_it_no_speed_and_takes_none_away() {
    for (build, step_at) in BUILDS
        .into_iter()
        .flat_map(|build| (-2..=1).map(move |tick| (build, tick)))
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        for tick in -10..=1 {
            let (step, walk) = (
                f32::from(tick == step_at),
                f32::from(tick <= 0) * 3.0 * stage.dt,
            );
            let root = stage.graph_mut()[one].local_transform_mut();
            root.offset(v(0.0, 0.18 * step, walk));
            if tick == step_at {
                root.set_rotation(yaw(60.0));
            }
            if tick == 0 {
                stage.orders(one).knock_down().unwrap();
            }
            stage.tick();
        }
        let velocity = stage.fall_velocity(one);
        assert_in!(
            (velocity - v(0.0, 0.0, 3.0)).norm(),
            0.0..0.8,
            "{build:?} {step_at}"
        );
    }
}
