//! A mass means kilograms, and belongs to its own character.

use fyrox::scene::rigidbody::RigidBodyType;
use game::Gait;
use hit_react::{Hit, HitReact, Impulse, Posture, Role};
use tests::{actors::*, stage::add_box, *};

/// Whether a body of `mass` kilograms at 5 m/s fells a robot that withstands 120 N·s.
fn fells(kind: RigidBodyType, mass: f32, unstoppable_up_to: Option<f32>) -> bool {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    let script = stage.script::<HitReact>(robot);
    script.knock_down.strength = Some(120.0);
    if let Some(kilograms) = unstoppable_up_to {
        script.impacts.unstoppable_up_to = kilograms;
    }
    stage.run(0.3);
    let (start, size) = (v(0.0, 1.3, 1.0), Vec3::repeat(0.16));
    let fist = add_box(stage.graph_mut(), "Fist", start, size, kind);
    stage.graph_mut()[fist].set_mass(mass);
    stage.launch(fist, v(0.0, 0.0, -5.0));
    stage.run(0.25);
    stage.posture(robot) == Posture::Down
}

#[test]
fn a_kinematic_body_is_unstoppable_up_to_the_set_mass_and_strikes_with_its_own_above_it() {
    for (mass, limit, is_felled) in [
        (1.0, None, true),
        (1.5, None, false),
        (5.0, Some(5.0), true),
        (5.5, Some(5.0), false),
        (1.0, Some(0.0), false),
        (200.0, Some(0.0), true),
    ] {
        let felled = fells(RigidBodyType::KinematicVelocityBased, mass, limit);
        assert_eq!(felled, is_felled, "{mass} kg, with a limit of {limit:?}");
    }
    assert!(!fells(RigidBodyType::Dynamic, 1.0, Some(5.0)));
}

/// How far the same impulse turns the chest of each robot, in degrees. Each has its limbs' masses
/// multiplied by its factor.
fn flinches<const N: usize>(factors: [f32; N]) -> [f32; N] {
    let mut stage = Stage::with_floor();
    let robots: [_; N] = std::array::from_fn(|index| {
        let robot = stage.robot(v(8.0 * index as f32, 0.0, 0.0), Gait::Idle);
        let ragdoll = stage.named(robot, "Ragdoll");
        let graph = stage.graph_mut();
        for child in graph[ragdoll].children().to_vec() {
            if let Some(limb) = graph[child].cast_mut::<RigidBody>() {
                limb.set_mass(limb.mass() * factors[index]);
            }
        }
        robot
    });
    let twin = stage.robot(v(-8.0, 0.0, 0.0), Gait::Idle);
    stage.run(0.3);
    let blow = Hit::new("melee", "chest").linear(Impulse::Momentum(v(0.0, 0.0, -60.0)));
    for robot in robots {
        stage.hit(robot, &blow).unwrap();
    }
    let mut peaks = [0.0_f32; N];
    stage.watch(0.5, |stage| {
        for (peak, hit) in peaks.iter_mut().zip(robots) {
            *peak = peak.max(stage.deflection(Pair { hit, twin }, Role::Chest));
        }
    });
    peaks
}

#[test]
fn an_instance_with_overridden_masses_reacts_by_its_own_whichever_starts_first() {
    let [usual] = flinches([1.0]);
    assert_in!(usual, 1.0..60.0);
    for factors in [[1.0, 2.0, 1.0], [2.0, 1.0, 2.0]] {
        for (turn, factor) in flinches(factors).into_iter().zip(factors) {
            assert_in!(turn * factor / usual, 0.9..1.1, "{factor} in {factors:?}");
        }
    }
}
