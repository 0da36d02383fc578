//! Which moving bodies strike a character.

use fyrox::scene::{
    collider::{BitMask, InteractionGroups},
    rigidbody::RigidBodyType,
};
use hit_react::{EventKind, Posture};
use knockabout_support::scene::shape;
use tests::{cast::*, stage::add_box, *};

/// The momentum of each strike since the last call, in N·s.
fn momenta(stage: &mut Stage) -> Vec<f32> {
    let momenta = stage
        .hit_events()
        .into_iter()
        .filter_map(|event| match event {
            EventKind::Struck { momentum, .. } => Some(momentum.norm()),
            _ => None,
        });
    momenta.collect()
}

fn car(stage: &mut Stage, kind: RigidBodyType) -> Handle<RigidBody> {
    add_box(
        stage.graph_mut(),
        "Car",
        v(0.0, 0.8, 6.0),
        v(2.0, 1.2, 4.0),
        kind,
    )
}

#[test]
fn a_car_that_is_moved_by_position_strikes_as_one_that_is_moved_by_velocity() {
    for build in BUILDS {
        let [driven, placed] = [
            RigidBodyType::KinematicVelocityBased,
            RigidBodyType::KinematicPositionBased,
        ]
        .map(|kind| {
            let mut stage = Stage::with_floor();
            let one = stage.character(build, Vec3::zeros());
            stage.orders(one).knock_down.strength = Some(120.0);
            let (car, velocity) = (car(&mut stage, kind), v(0.0, 0.0, -10.0));
            stage.until(0.5, |stage| {
                let step = velocity * stage.dt;
                match kind {
                    RigidBodyType::KinematicVelocityBased => stage.launch(car, velocity),
                    _ => _ = stage.graph_mut()[car].local_transform_mut().offset(step),
                }
                stage.posture(one) == Posture::Down
            });
            momenta(&mut stage)[0]
        });
        assert_in!(placed / driven, 0.95..1.05, "{build:?}");
    }
}

#[test]
fn a_kinematic_body_that_is_teleported_against_a_character_does_not_strike_it() {
    let mut stage = Stage::with_floor();
    stage.character(Build::Person, Vec3::zeros());
    let car = car(&mut stage, RigidBodyType::KinematicPositionBased);
    for z in [3.0, 2.25] {
        stage.run(0.2);
        stage.graph_mut()[car].set_position(v(0.0, 0.8, z));
    }
    stage.run(0.5);
    assert!(momenta(&mut stage).is_empty());
}

#[test]
fn a_friend_that_jogs_into_it_counts_only_if_its_group_does() {
    for (groups, posture) in [(u32::MAX, Posture::Down), (!2, Posture::Standing)] {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Robot, Vec3::zeros());
        stage.orders(one).knock_down.strength = Some(120.0);
        stage.orders(one).impacts.groups = BitMask(groups);
        let friend = stage.capsule(v(0.0, 0.0, 2.0));
        let collider = shape::colliders(stage.graph(), friend).next().unwrap().0;
        stage.graph_mut()[collider]
            .set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(u32::MAX)));
        stage.walk(friend, v(0.0, 0.0, -4.0), 0.6);
        assert_eq!(stage.posture(one), posture);
    }
}

#[test]
fn a_crate_strikes_alike_in_slow_motion() {
    let strike = |tick: f32, step: Option<f32>| {
        let mut stage = Stage::with_floor();
        stage.character(Build::Robot, Vec3::zeros());
        let thrown = add_box(
            stage.graph_mut(),
            "Crate",
            v(0.0, 1.2, 0.8),
            Vec3::repeat(0.2),
            RigidBodyType::Dynamic,
        );
        stage.graph_mut()[thrown].set_mass(5.0);
        stage.launch(thrown, v(0.0, 0.0, -10.0));
        (
            stage.dt,
            stage.graph_mut().physics.integration_parameters.dt,
        ) = (tick, step);
        (0..(0.25 / step.unwrap_or(tick)) as usize).for_each(|_| stage.tick());
        let [momentum] = momenta(&mut stage)[..] else {
            panic!("not one strike")
        };
        momentum
    };
    let (tick, slow) = (1.0 / 60.0, 1.0 / 1200.0);
    assert_in!(strike(slow, None) / strike(tick, None), 0.9..1.1);
    assert_in!(strike(tick, Some(slow)) / strike(tick, None), 0.9..1.1);
}
