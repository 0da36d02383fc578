//! One reaction, from the hit until the pose is the animation's again.

use fyrox::scene::pivot::PivotBuilder;
use game::Gait;
use hit_react::{Document, EventKind, Falloff, Hit, HitReact, Impulse, Profile, Radial, Role};
use tests::{actors::*, stage::at, *};

#[test]
fn a_hit_moves_its_bone_and_those_below_and_leaves_the_exact_animation_behind() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Run);
    stage
        .hit(pair.hit, &punch("melee_v1", "upperarm_l", 4.0))
        .unwrap();
    let hand = stage.peak(1.5, |stage| {
        for still in [Role::Chest, Role::Head, Role::UpperarmR, Role::FootL] {
            assert_in!(stage.deflection(pair, still), 0.0..0.001);
        }
        stage.offset(pair, Role::HandL).norm()
    });
    assert_in!(hand, 0.03..0.6);
    assert_in!(stage.peak(0.5, |stage| stage.worst(pair)), 0.0..0.001);
    assert!(
        stage
            .reacting(pair.hit)
            .limbs()
            .all(|limb| limb.weight == 0.0)
    );
    let arm = stage.bone(pair.hit, Role::UpperarmL);
    assert!(
        matches!(stage.hit_events()[..], [EventKind::Struck { .. }, EventKind::Started { bone, by: None, .. }, EventKind::Ended] if bone == arm)
    );
}

#[test]
fn the_weight_chases_the_profiles_envelope() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let file = Profile::from_file("data/profiles/melee.hitreact".as_ref()).unwrap();
    stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
    let (mut time, mut expected) = (0.0, 0.0);
    stage.watch(1.5, |stage| {
        time += stage.dt;
        expected += (file.target_weight(time) - expected)
            * (1.0 - (-file.bone_blend_rate * stage.dt).exp());
        assert_in!(stage.weight(pair.hit, Role::Head) - expected, -0.001..0.001);
    });
}

/// The head's offset, and the chest's turn about the vertical in degrees, 0.1 s after a hit.
fn response(hit: impl FnOnce(Hit) -> Hit) -> (Vec3, f32) {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    stage
        .hit(
            pair.hit,
            &hit(Hit::new(profile("response", SHARP), "chest")),
        )
        .unwrap();
    stage.run(0.1);
    let [hit, twin] =
        [pair.hit, pair.twin].map(|node| stage.drawn(stage.bone(node, Role::Chest)).rotation);
    (
        stage.offset(pair, Role::Head),
        (hit * twin.inverse()).scaled_axis().y.to_degrees(),
    )
}

#[test]
fn direction_place_and_strength_change_the_result() {
    let push = |change: Vec3| response(|hit| hit.linear(Impulse::Velocity(change))).0;
    assert_in!(push(v(0.0, 0.0, -2.0)).z, -0.2..-0.03);
    assert_in!(push(v(2.0, 0.0, 0.0)).x, 0.03..0.2);
    assert_in!(
        push(v(0.0, 0.0, 2.0)).z / push(v(0.0, 0.0, 1.0)).z,
        1.8..2.2
    );
    let twist = |x| {
        response(|hit| {
            hit.linear(Impulse::Momentum(v(0.0, 0.0, -60.0)))
                .at(v(x, 1.2, 0.15))
        })
        .1
    };
    assert_in!(twist(0.2), 2.0..40.0);
    assert_in!(twist(-0.2), -40.0..-2.0);
}

#[test]
fn angular_and_radial_impulses_act_as_velocity_changes_and_as_true_impulses() {
    for spin in [
        Impulse::Velocity(v(0.0, 5.0, 0.0)),
        Impulse::Momentum(v(0.0, 30.0, 0.0)),
    ] {
        assert_in!(response(|hit| hit.angular(spin)).1, 3.0..40.0);
    }
    let blast = |strength, radius, falloff| {
        response(|hit| hit.radial(Radial::new(v(0.0, 1.3, 2.0), radius, strength, falloff)))
            .0
            .z
    };
    let constant = blast(Impulse::Velocity(2.0), 4.0, Falloff::Constant);
    assert_in!(constant, -0.3..-0.02);
    assert_in!(
        blast(Impulse::Velocity(2.0), 4.0, Falloff::Linear) / constant,
        0.4..0.6
    );
    assert_in!(
        blast(Impulse::Momentum(140.0), 4.0, Falloff::Constant),
        -0.3..-0.02
    );
    assert_in!(
        blast(Impulse::Velocity(2.0), 1.0, Falloff::Constant),
        -1e-5..1e-5
    );
}

#[test]
fn a_blast_hits_every_character_in_range_and_no_other() {
    let mut stage = Stage::with_floor();
    let robots = [2.0, -3.0, 9.0].map(|x| stage.robot(v(x, 0.0, 0.0), Gait::Idle));
    stage.run(0.1);
    let hit = Hit::new("melee", "spine").radial(Radial::new(
        v(0.0, 1.0, 0.0),
        5.0,
        Impulse::Velocity(6.0),
        Falloff::Linear,
    ));
    assert_eq!(hit_react::blast(stage.graph_mut(), &hit).len(), 2);
    stage.run(0.15);
    let lean = robots.map(|robot| {
        stage.drawn(stage.bone(robot, Role::Head)).translation.x - stage.position(robot).x
    });
    assert!(
        lean[0] > 0.03 && lean[1] < -0.03 && lean[2].abs() < 0.01,
        "{lean:?}"
    );
}

#[test]
fn a_runner_reacts_alike_at_any_tick_rate_and_through_a_teleport() {
    let peak = |rate: f32, speed: f32, jump: f32| {
        let mut stage = Stage::with_floor();
        stage.dt = 1.0 / rate;
        let pair = stage.robots(Gait::Run);
        stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
        let mut time = 0.0;
        let peak = stage.peak(1.5, |stage| {
            time += stage.dt;
            let away = if time > 0.09 { jump } else { 0.0 };
            stage.graph_mut()[pair.hit].set_position(v(away, 0.0, speed * time));
            stage.graph_mut()[pair.hit].set_rotation(yaw(away));
            stage.deflection(pair, Role::Chest)
        });
        assert_in!(stage.worst(pair), 0.0..0.01);
        peak
    };
    let standing = peak(60.0, 0.0, 0.0);
    assert_in!(standing, 8.0..60.0);
    for rate in [30.0, 60.0, 120.0] {
        assert_in!(peak(rate, 8.0, 70.0) / standing, 0.88..1.1, "at {rate} Hz");
    }
}

#[test]
fn a_low_simulation_rate_still_moves_the_pose_in_every_tick() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    *stage.script::<HitReact>(pair.hit).simulation_rate = 15.0;
    stage
        .hit(
            pair.hit,
            &punch(&profile("slow_steps", SHARP), "chest", 2.0),
        )
        .unwrap();
    let mut angles = vec![0.0];
    stage.watch(4.0 / 60.0, |stage| {
        angles.push(stage.bend(pair, Role::Chest))
    });
    let steps: Vec<_> = angles.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        steps
            .iter()
            .all(|step| *step > 0.3 && (step / steps[0] - 1.0).abs() < 0.1),
        "{steps:?}"
    );
}

#[test]
fn sustained_fire_does_not_dull_reactions() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Run);
    let peaks = [(); 10].map(|()| {
        stage.hit(pair.hit, &punch("melee", "chest", 3.0)).unwrap();
        let mut weight = 0.0_f32;
        let angle = stage.peak(0.3, |stage| {
            weight = weight.max(stage.weight(pair.hit, Role::Chest));
            stage.deflection(pair, Role::Chest)
        });
        (weight, angle)
    });
    assert_in!(peaks[9].0 / peaks[0].0, 0.9..1.2);
    assert_in!(peaks[9].1 / peaks[0].1, 0.9..2.5);
}

#[test]
fn a_hit_survives_serialising_and_arrives_as_a_message() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let hit = punch("melee", "chest", 4.0)
        .at(v(0.1, 1.2, 0.1))
        .bone_data("no_arms")
        .impulse_bone("head");
    let received: Hit = serde_json::from_str(&serde_json::to_string(&hit).unwrap()).unwrap();
    assert_eq!(received, hit);
    stage.send(pair.hit, received);
    assert_in!(
        stage.peak(0.4, |stage| stage.deflection(pair, Role::Head)),
        5.0..90.0
    );
    assert!(!stage.reacting(pair.twin).is_reacting());
}

#[test]
fn a_ray_and_an_item_in_the_hand_follow_the_character_as_drawn() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let hand = stage.bone(pair.hit, Role::HandL);
    let item = PivotBuilder::new(at("Item", Vec3::zeros())).build(stage.graph_mut());
    stage.graph_mut().link_nodes(item, hand);
    let ray = |stage: &Stage| {
        stage
            .reacting(pair.hit)
            .cast_ray(stage.graph(), v(0.0, 1.6, 5.0), -Vec3::z(), 10.0)
            .unwrap()
    };
    let before = ray(&stage);
    assert_eq!(before.bone, stage.bone(pair.hit, Role::Head));
    assert!(
        before.normal.z > 0.8 && (before.point.z - 0.2).abs() < 0.08,
        "{before:?}"
    );
    assert!(
        stage
            .reacting(pair.hit)
            .cast_ray(stage.graph(), v(0.0, 2.5, 5.0), -Vec3::z(), 10.0)
            .is_none()
    );

    stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
    stage.run(0.2);
    assert_in!(ray(&stage).distance - before.distance, 0.05..0.6);
    assert_in!(stage.offset(pair, Role::HandL).norm(), 0.02..1.0);
    assert_eq!(
        stage.graph()[item].global_position(),
        stage.graph()[hand].global_position()
    );
}

#[test]
fn debug_lines_show_weights_and_leave_when_switched_off() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let lines = |stage: &Stage| {
        stage.headless.engine.scenes[stage.scene]
            .drawing_context
            .lines
            .clone()
    };
    *stage.script::<HitReact>(pair.hit).debug_draw = true;
    stage.tick();
    let idle = lines(&stage);
    assert!(idle.len() > 100 && idle.iter().all(|line| line.color.r < 100));
    stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
    stage.run(0.2);
    assert!(
        lines(&stage)
            .iter()
            .any(|line| line.color.r > 180 && line.color.g < 120)
    );
    assert_in!(lines(&stage).len() - idle.len(), 1..100);
    *stage.script::<HitReact>(pair.hit).debug_draw = false;
    stage.tick();
    assert!(lines(&stage).is_empty());
}
