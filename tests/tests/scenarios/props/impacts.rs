//! What a prop says when it strikes something.

use fyrox::scene::rigidbody::RigidBodyType;
use tests::{stage::add_box, *};
use whalium::{GloveIntent::*, *};

#[test]
fn a_falling_prop_reports_its_landing_once_with_its_momentum() {
    for (rate, mass, kilograms) in [
        (30.0, Mass::Light, 5.0),
        (60.0, Mass::Heavy, 100.0),
        (120.0, Mass::Medium, 25.0),
    ] {
        let mut stage = Stage::void();
        stage.dt = 1.0 / rate;
        let floor = stage.wall(v(0.0, -1.0, 0.0), v(20.0, 2.0, 20.0));
        let prop = stage.prop_with(v(1.0, 2.25, 3.0), |script| *script.mass = mass);
        stage.run(4.0);
        let [impact] = stage.other_events().impacts[..] else {
            panic!("not one impact at {rate} Hz")
        };
        let speed = (2.0_f32 * 9.81 * 2.0).sqrt();
        assert_eq!(
            (impact.part, impact.struck, impact.thrown_by),
            (prop, floor, None)
        );
        assert_in!(impact.speed / speed, 0.9..1.15, "at {rate} Hz");
        assert_in!(
            (impact.impulse / (kilograms * speed) + Vec3::y()).norm(),
            0.0..0.15,
            "at {rate} Hz"
        );
        assert_in!(
            (impact.point - v(1.0, 0.0, 3.0)).norm(),
            0.0..0.2,
            "at {rate} Hz"
        );
    }
}

#[test]
fn a_thrown_prop_names_its_thrower_until_it_has_come_to_rest() {
    for (charge, speed) in [(0.0, 10.0), (1.0, 20.0)] {
        for distance in [2.3, 3.0, 3.1, 4.0, 4.15] {
            let mut stage = Stage::with_floor();
            let (wearer, prop) = (
                stage.wearer(Vec3::zeros()),
                stage.prop(0.0, 1.5, Mass::Light),
            );
            let wall = stage.wall(v(0.0, 2.0, distance + 0.05), v(4.0, 4.0, 0.1));
            stage.grab(wearer, prop);
            stage.tell(wearer, StartCharge);
            stage.run(charge);
            assert_eq!(stage.other_events().impacts, []);
            stage.tell(wearer, Throw);
            stage.run(4.0);
            let impacts = stage.other_events().impacts;
            assert_eq!(impacts[0].struck, wall, "{impacts:#?}");
            assert_in!(
                impacts[0].impulse.z / (5.0 * speed),
                0.85..1.15,
                "{speed} m/s at {distance} m"
            );
            assert_in!(impacts[0].point.z - distance, -0.05..0.05);
            assert!(
                impacts
                    .iter()
                    .all(|impact| impact.thrown_by == Some(wearer.glove)),
                "{impacts:#?}"
            );
            stage.launch(prop, v(0.0, 5.0, 0.0));
            stage.run(2.0);
            assert_eq!(stage.other_events().impacts[0].thrown_by, None);
        }
    }
}

#[test]
fn a_sleeping_prop_reports_what_strikes_it() {
    let mut stage = Stage::with_floor();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    stage.until(5.0, |stage| stage.graph()[prop].is_sleeping());
    let shot = add_box(
        stage.graph_mut(),
        "Shot",
        v(-1.0, 0.3, 0.0),
        Vec3::repeat(0.2),
        RigidBodyType::Dynamic,
    );
    stage.graph_mut()[shot].set_mass(5.0);
    stage.launch(shot, v(8.0, 0.0, 0.0));
    stage.run(0.2);
    let impact = stage.other_events().impacts[0];
    assert_eq!((impact.part, impact.struck), (prop, shot));
    assert_in!(impact.impulse.x, -24.0..-16.0);
}

#[test]
fn nothing_is_sent_under_the_threshold_or_for_a_stack_a_shove_by_code_or_a_reset() {
    let mut stage = Stage::with_floor();
    for (x, threshold) in [(2.0, None), (4.0, Some(8.0))] {
        stage.prop_with(v(x, 2.25, 0.0), |script| {
            *script.impact_threshold = threshold
        });
    }
    stage.prop(6.0, 0.0, Mass::Light);
    stage.prop_with(v(6.0, 0.75, 0.0), |script| *script.mass = Mass::Heavy);
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    stage.run(0.5);
    stage.launch(prop, v(0.0, 8.0, -3.0));
    stage.run(0.3);
    stage.script::<Whalium>(prop).request_reset();
    stage.run(2.0);
    assert_eq!(stage.other_events().impacts, []);
}
