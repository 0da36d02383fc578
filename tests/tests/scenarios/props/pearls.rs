//! The pulling and the pushing pearl.

use fyrox::{
    graph::SceneGraph,
    scene::{
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use tests::{
    stage::{add_box, at},
    *,
};
use whalium::*;

fn weightless() -> Stage {
    let mut stage = Stage::void();
    stage
        .graph_mut()
        .physics
        .gravity
        .set_value_and_mark_modified(Vec3::zeros());
    stage
}

#[test]
fn a_pearl_flies_its_traced_arc_sticks_to_a_moving_thing_and_comes_back() {
    let mut stage = Stage::with_floor();
    let owner = stage.capsule(Vec3::zeros());
    let pearl = PivotBuilder::new(at("Pearl", v(0.0, 1.0, 0.0)).with_script(Pearl::default()))
        .build(stage.graph_mut())
        .to_base();
    stage.graph_mut().link_nodes(pearl, owner);
    let cart = add_box(
        stage.graph_mut(),
        "Cart",
        v(0.0, 2.0, 12.0),
        v(4.0, 4.0, 1.0),
        RigidBodyType::KinematicVelocityBased,
    );
    stage.run(0.2);
    let (way, mut top) = (v(0.0, 0.3, 1.0), 0.0_f32);
    let lands = stage
        .graph()
        .try_get_script_of::<Pearl>(pearl)
        .unwrap()
        .trace_arc(stage.graph(), pearl, way, |point| top = top.max(point.y));
    stage.send(pearl, PearlIntent::Throw(way));
    assert_in!(
        stage.peak(1.2, |stage| stage.position(pearl).y) - top,
        -0.02..0.02
    );
    assert_in!(top, 2.0..2.2);
    assert_in!((stage.position(pearl) - lands.unwrap()).norm(), 0.0..0.02);
    stage.launch(cart, v(2.0, 0.0, 0.0));
    stage.walk(owner, v(-2.0, 0.0, 0.0), 1.0);
    assert_in!(stage.position(pearl).x, 1.9..2.05);
    stage.activate(pearl);
    stage.script::<Pearl>(pearl).send(PearlIntent::Recall);
    stage.until(1.0, |stage| {
        stage.script::<Pearl>(pearl).state() == PearlState::Stowed
    });
    assert_eq!(
        **stage.graph()[pearl].local_transform().position(),
        v(0.0, 1.0, 0.0)
    );
    assert!(!stage.script::<Pearl>(pearl).is_switched_on());
}

#[test]
fn props_settle_at_a_pulling_pearl_within_three_seconds_at_any_rate() {
    for (rate, mass, height) in [30.0, 60.0, 120.0].into_iter().flat_map(|r| {
        [
            (r, Mass::Light, 3.0),
            (r, Mass::Medium, 3.0),
            (r, Mass::Light, 0.3),
        ]
    }) {
        let mut stage = Stage::with_floor();
        stage.dt = 1.0 / rate;
        let (prop, pearl) = (
            stage.prop(2.0, 0.5, mass),
            stage.pearl(PearlKind::Pull, v(0.0, height, 0.0)),
        );
        stage.launch(prop, v(0.0, 0.0, 2.0));
        stage.activate(pearl);
        stage.run(3.0);
        assert_in!(
            stage.peak(1.0, |stage| stage.speed(prop)),
            0.0..0.05,
            "{mass:?} at {rate} Hz, {height} m up"
        );
        assert_in!(
            (stage.position(prop) - v(0.0, height, 0.0)).norm(),
            0.0..0.8,
            "{mass:?} at {rate} Hz, {height} m up"
        );
        stage.script::<Pearl>(pearl).send(PearlIntent::Deactivate);
        stage.run(1.5);
        assert_in!(stage.position(prop).y, 0.2..0.45);
    }
}

#[test]
fn a_prop_that_ignores_the_cutoff_orbits_where_another_settles() {
    for (ignores, speed) in [(true, 2.0..30.0), (false, 0.0..0.05)] {
        let mut stage = weightless();
        let pearl = stage.pearl(PearlKind::Pull, Vec3::zeros());
        let prop = stage.prop_with(v(3.0, -0.3, 0.0), |script| {
            *script.ignore_force_cutoff = ignores
        });
        stage.launch(prop, v(0.0, 0.0, 5.0));
        stage.activate(pearl);
        stage.run(3.0);
        assert_in!(stage.peak(1.0, |stage| stage.speed(prop)), speed);
    }
}

/// The acceleration along X of a Heavy crate whose near face is `distance` from the pearls.
fn acceleration(distance: f32, pearls: &[(PearlKind, Falloff)]) -> f32 {
    let mut stage = weightless();
    let prop = stage.prop_with(v(distance + 0.25, 0.0, 0.0), |script| {
        *script.mass = Mass::Heavy
    });
    let pearls: Vec<_> = pearls
        .iter()
        .map(|&(kind, falloff)| (stage.pearl(kind, Vec3::zeros()), falloff))
        .collect();
    for (pearl, falloff) in pearls {
        *stage.script::<Pearl>(pearl).falloff = falloff;
        stage.activate(pearl);
    }
    stage.tick();
    stage.graph()[prop].lin_vel().x / stage.dt
}

#[test]
fn the_force_has_a_radius_and_a_falloff_and_two_pearls_add_up() {
    use {Falloff::*, PearlKind::*};
    let cases: [(f32, &[_], f32); 6] = [
        (3.0, &[(Pull, Constant)], -16.0),
        (3.0, &[(Push, Linear)], 8.0),
        (3.0, &[(Push, Quadratic)], 4.0),
        (6.1, &[(Push, Constant)], 0.0),
        (3.0, &[(Pull, Constant), (Push, Quadratic)], -12.0),
        (3.0, &[(Push, Linear), (Push, Linear)], 16.0),
    ];
    for (distance, pearls, expected) in cases {
        assert_in!(
            acceleration(distance, pearls) - expected,
            -0.2..0.2,
            "{pearls:?}"
        );
    }
}

#[test]
fn a_pearl_draws_a_held_prop_off_its_hold_point() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Medium),
    );
    let pearl = stage.pearl(PearlKind::Push, v(-2.0, 1.4, 2.0));
    stage.grab(wearer, prop);
    stage.run(1.0);
    assert_in!(stage.position(prop).x, -0.01..0.01);
    stage.activate(pearl);
    stage.run(2.0);
    assert_in!(stage.position(prop).x, 0.1..1.5);
    assert!(stage.holds(wearer, prop));
}

#[test]
fn force_at_location_turns_a_prop_and_force_at_its_centre_does_not() {
    for (at_location, spin) in [(true, 0.5..30.0), (false, 0.0..0.001)] {
        let mut stage = weightless();
        let pearl = stage.pearl(PearlKind::Push, Vec3::zeros());
        let prop = stage.prop_with(v(2.0, 0.0, 0.6), |script| {
            *script.add_force_at_location = at_location
        });
        stage.tick();
        stage.activate(pearl);
        stage.run(0.1);
        assert_in!(stage.graph()[prop].ang_vel().norm(), spin);
    }
}

#[test]
fn zero_distance_is_safe() {
    for (kind, at_location) in [
        (PearlKind::Pull, false),
        (PearlKind::Push, false),
        (PearlKind::Pull, true),
        (PearlKind::Push, true),
    ] {
        let mut stage = weightless();
        let pearl = stage.pearl(kind, Vec3::zeros());
        let prop = stage.prop_with(stage.position(pearl), |script| {
            (*script.add_force_at_location, *script.ignore_force_cutoff) = (at_location, true)
        });
        stage.activate(pearl);
        assert_in!(stage.peak(1.0, |stage| stage.speed(prop)), 0.0..40.0);
    }
}

#[test]
fn a_prop_keeps_up_with_a_pearl_on_a_moving_cart() {
    let mut stage = weightless();
    let pearl = stage.pearl(PearlKind::Pull, Vec3::zeros());
    let cart = stage
        .named(stage.graph().get_root(), "Wall")
        .to_variant::<RigidBody>();
    stage.graph_mut()[cart].set_body_type(RigidBodyType::KinematicVelocityBased);
    let prop = stage.prop_with(v(0.0, -2.0, 0.0), |_| {});
    stage.activate(pearl);
    stage.run(2.0);
    let at_rest = (stage.position(prop) - stage.position(pearl)).norm();
    stage.launch(cart, v(4.0, 0.0, 0.0));
    stage.run(3.0);
    assert_in!(stage.position(pearl).x, 11.5..12.5);
    let behind = (stage.position(prop) - stage.position(pearl)).norm();
    assert_in!(behind, 0.0..at_rest + 0.2);
}
