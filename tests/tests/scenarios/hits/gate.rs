//! Which hits count, and for how much.

use fyrox::scene::{
    base::{LevelOfDetail, LodGroup},
    camera::{CameraBuilder, Projection},
};
use game::Gait;
use hit_react::{EventKind, Falloff, Hit, HitReact, Impulse, Outcome, Radial, Refusal, Role};
use tests::{actors::*, stage::at, *};

/// The chest's peak bend after these hits, all in one tick.
fn bend_after(hits: &[&Hit]) -> f32 {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    for hit in hits {
        stage.hit(pair.hit, hit).unwrap();
    }
    stage.peak(0.5, |stage| stage.bend(pair, Role::Chest))
}

#[test]
fn two_hits_in_one_tick_both_land() {
    let hit = punch(&profile("both", SHARP), "chest", 0.5);
    assert_in!(bend_after(&[&hit, &hit]) / bend_after(&[&hit]), 1.9..2.1);
}

#[test]
fn a_first_hit_is_never_scaled_and_a_radial_repeat_is() {
    let scaled = profile(
        "repeats",
        &format!(
            "{SHARP}, subsequent_impulse_scalars: [(elapsed_time: 0.1, impulse_scalar: 0.25)]"
        ),
    );
    let plain = profile("no_repeats", SHARP);
    assert_eq!(
        bend_after(&[&punch(&scaled, "chest", 1.0)]),
        bend_after(&[&punch(&plain, "chest", 1.0)])
    );
    let blast = Hit::new(scaled, "chest").radial(Radial::new(
        v(0.0, 1.3, 2.0),
        5.0,
        Impulse::Velocity(0.5),
        Falloff::Constant,
    ));
    assert_in!(
        bend_after(&[&blast, &blast]) / bend_after(&[&blast]),
        1.2..1.3
    );
}

#[test]
fn a_profiles_cooldown_spares_other_profiles_and_the_scripts_does_not() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    stage.hit(robot, &punch("bump", "chest", 1.0)).unwrap();
    stage.run(0.1);
    let by_path = stage.hit(robot, &punch("data/profiles/bump.hitreact", "chest", 1.0));
    assert!(
        matches!(by_path, Err(Refusal::CoolingDown { remaining }) if (remaining - 0.2).abs() < 0.01)
    );
    stage.hit(robot, &punch("shot", "chest", 1.0)).unwrap();
    *stage.script::<HitReact>(robot).cooldown = 0.5;
    stage.run(0.4);
    assert!(matches!(
        stage.hit(robot, &punch("twitch", "chest", 1.0)),
        Err(Refusal::CoolingDown { .. })
    ));
    stage.run(0.1);
    stage.hit(robot, &punch("twitch", "chest", 1.0)).unwrap();
    assert_eq!(
        stage
            .hit_events()
            .iter()
            .filter(|event| matches!(event, EventKind::Refused(_)))
            .count(),
        2
    );
}

#[test]
fn at_the_cap_a_hit_starts_or_is_refused_or_only_pushes() {
    for (handling, starts, pushes) in [
        ("Disabled", true, true),
        ("Blocked", false, false),
        ("ImpulseOnly", false, true),
    ] {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(Gait::Idle);
        let capped = profile(
            handling,
            &format!("{SHARP}, max_active_blends: 1, max_blend_handling: {handling}"),
        );
        stage
            .hit(pair.hit, &Hit::new(&capped, "upperarm_l"))
            .unwrap();
        stage.run(0.1);
        let second = stage.hit(
            pair.hit,
            &punch(&capped, "chest", 3.0).impulse_bone("upperarm_l"),
        );
        assert_eq!(matches!(second, Ok(Outcome::Started { .. })), starts);
        assert_eq!(second == Err(Refusal::TooMany { running: 1 }), !pushes);
        stage.run(0.1);
        assert_eq!(
            stage.weight(pair.hit, Role::Chest) > 0.0,
            starts,
            "{handling}"
        );
        assert_eq!(
            stage.bend(pair, Role::UpperarmL) > 2.0,
            pushes,
            "{handling}"
        );
    }
}

#[test]
fn beyond_its_level_of_detail_a_hit_is_refused_and_a_running_one_fades() {
    let mut stage = Stage::with_floor();
    let camera = CameraBuilder::new(at("Camera", v(0.0, 1.0, 20.0)))
        .with_projection(Projection::default().with_z_far(100.0))
        .build(stage.graph_mut());
    let robot = stage.robots(Gait::Idle).hit;
    let near = punch(
        &profile(
            "near",
            "blend_hold_time: 9, bone_blend_rate: 30, lod_threshold: Some(1)",
        ),
        "chest",
        1.0,
    );
    stage.hit(robot, &near).unwrap();
    stage.run(0.5);
    stage.graph_mut()[camera].set_position(v(0.0, 1.0, 40.0));
    stage.run(0.1);
    assert_eq!(stage.hit(robot, &near), Err(Refusal::TooFar { level: 2 }));
    assert_in!(stage.weight(robot, Role::Chest), 0.2..0.58);
    stage.until(0.6, |stage| !stage.reacting(robot).is_reacting());

    let grouped = stage.robot(v(3.0, 0.0, 0.0), Gait::Idle);
    let levels = [(0.0, 0.3), (0.3, 0.6), (0.6, 1.0)]
        .map(|(begin, end)| LevelOfDetail::new(begin, end, Vec::new()));
    stage.graph_mut()[grouped].set_lod_group(Some(LodGroup {
        levels: levels.into(),
    }));
    stage.run(0.1);
    assert_eq!(stage.reacting(grouped).level_of_detail(), 1);
}

#[test]
fn the_toggle_and_named_reasons_refuse_hits_until_all_are_lifted() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    let hit = punch("shot", "chest", 1.0);
    stage.script::<HitReact>(robot).set_enabled(false);
    assert_eq!(stage.hit(robot, &hit), Err(Refusal::ToggledOff));
    stage.script::<HitReact>(robot).hold_off("cutscene");
    stage.script::<HitReact>(robot).hold_off("ladder");
    stage.script::<HitReact>(robot).set_enabled(true);
    stage.script::<HitReact>(robot).release("cutscene");
    stage.tick();
    assert_eq!(
        stage.hit(robot, &hit),
        Err(Refusal::HeldOff {
            reason: "ladder".into()
        })
    );
    stage.script::<HitReact>(robot).release("ladder");
    stage.tick();
    stage.hit(robot, &hit).unwrap();
    let toggles = stage
        .hit_events()
        .into_iter()
        .filter_map(|event| match event {
            EventKind::Toggled { on, .. } => Some(on),
            _ => None,
        });
    assert_eq!(toggles.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_hit_with_a_bad_number_or_a_bad_file_is_refused_and_logged_once() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let cases = [
        (punch("melee", "chest", f32::NAN), "`linear`"),
        (
            punch("melee", "chest", 1.0).at(v(f32::INFINITY, 0.0, 0.0)),
            "`point`",
        ),
        (
            punch("no_such", "chest", 1.0),
            "data/profiles/no_such.hitreact",
        ),
        (
            punch("../outside.hitreact", "chest", 1.0),
            "outside the project",
        ),
        (
            punch(&profile("broken", "cooldown: -1"), "chest", 1.0),
            "broken.hitreact:1:2: `cooldown`",
        ),
    ];
    for (hit, words) in cases {
        for _ in 0..3 {
            assert!(
                stage
                    .hit(pair.hit, &hit)
                    .is_err_and(|refusal| refusal.is_mistake())
            );
            stage.tick();
        }
        let log = stage.take_log();
        assert_eq!(
            log.iter()
                .filter(|line| line.contains("Robot") && line.contains(words))
                .count(),
            1,
            "{log:?}"
        );
    }
    stage
        .hit(pair.hit, &punch("melee", "chest", f32::MAX))
        .unwrap();
    assert_in!(stage.peak(2.0, |stage| stage.worst(pair)), 1.0..=180.0);
    assert_in!(stage.worst(pair), 0.0..0.01);
}

#[test]
fn a_saved_profile_applies_within_a_second_and_a_broken_save_keeps_the_last_good_one() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    let weight_after_saving = |stage: &mut Stage, fields: &str| {
        let path = profile("live", fields);
        std::thread::sleep(std::time::Duration::from_millis(300));
        stage.hit(robot, &punch(&path, "chest", 1.0)).unwrap();
        stage.peak(2.0, |stage| stage.weight(robot, Role::Chest))
    };
    assert_in!(
        weight_after_saving(&mut stage, "bone_blend_rate: 99, max_blend_weight: 0.3"),
        0.29..0.31
    );
    assert_in!(
        weight_after_saving(&mut stage, "bone_blend_rate: 99, max_blend_weight: 0.8"),
        0.79..0.81
    );
    assert_in!(
        weight_after_saving(&mut stage, "bone_blend_rate: 99, max_blend_weight: 0,4"),
        0.79..0.81
    );
    stage.expect_log(&["live.hitreact:1:", "decimal comma", "last good"]);
    assert_in!(
        weight_after_saving(&mut stage, "bone_blend_rate: 99, max_blend_weight: 0.4"),
        0.39..0.41
    );
}
