//! Which bones take part.

use game::Gait;
use hit_react::{Hit, HitReact, Refusal, Role};
use tests::{actors::*, *};

fn weights(hit: &Hit, roles: &[Role]) -> Vec<f32> {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    stage.hit(robot, hit).unwrap();
    stage.run(0.2);
    roles
        .iter()
        .map(|&role| (stage.weight(robot, role) * 1000.0).round() / 1000.0)
        .collect()
}

#[test]
fn scalars_multiply_down_the_tree_and_a_disabled_bone_wins() {
    let overrides = r#"bone_overrides: [
        (bone: "upperarm_l", blend_weight_scalar: 0.5), (bone: "lowerarm_l", include_self: false, blend_weight_scalar: 0.5),
        (bone: "lowerarm_r", disable_physics: true), (bone: "hand_r", blend_weight_scalar: 5), (bone: "clavicle_l")]"#;
    let hit = punch(
        &profile("overrides", &format!("{SHARP}, {overrides}")),
        "chest",
        1.0,
    );
    let roles = [
        Role::Chest,
        Role::UpperarmL,
        Role::LowerarmL,
        Role::HandL,
        Role::UpperarmR,
        Role::LowerarmR,
        Role::HandR,
    ];
    assert_eq!(weights(&hit, &roles), [1.0, 0.5, 0.5, 0.25, 1.0, 0.0, 0.0]);
    assert_eq!(
        weights(&hit.bone_data("no_hand_l"), &roles),
        [1.0, 0.5, 0.5, 0.0, 1.0, 0.0, 0.0]
    );
}

#[test]
fn a_hit_can_leave_its_own_bone_out_and_the_blacklist_always_does() {
    let sharp = profile("below", SHARP);
    assert_eq!(
        weights(
            &punch(&sharp, "chest", 1.0).below_only(),
            &[Role::Chest, Role::Head]
        ),
        [0.0, 1.0]
    );
    for bone in ["pelvis", "root"] {
        assert_eq!(
            weights(
                &punch(&sharp, bone, 1.0),
                &[Role::Pelvis, Role::Spine, Role::CalfL]
            ),
            [0.0, 1.0, 1.0]
        );
    }
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    stage.script::<HitReact>(pair.hit).blacklist.clear();
    stage.hit(pair.hit, &punch(&sharp, "pelvis", 2.0)).unwrap();
    assert_in!(
        stage.peak(0.3, |stage| stage.deflection(pair, Role::Pelvis)),
        1.0..45.0
    );
}

#[test]
fn a_remap_changes_what_simulates_but_not_where_the_impulse_lands() {
    let remapped = profile(
        "remap",
        &format!(r#"{SHARP}, remap_simulated_bones: [(from: "hand_l", to: "chest")]"#),
    );
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    stage
        .hit(pair.hit, &punch(&remapped, "hand_l", 4.0))
        .unwrap();
    stage.run(0.08);
    assert_eq!(stage.weight(pair.hit, Role::HandR), 1.0);
    assert!(
        stage.deflection(pair, Role::HandL) > 5.0 * stage.deflection(pair, Role::HandR).max(1.0)
    );
}

#[test]
fn a_weight_of_zero_simulates_nothing() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    assert_eq!(
        stage.hit(
            pair.hit,
            &punch(&profile("none", "max_blend_weight: 0"), "chest", 9.0)
        ),
        Err(Refusal::NothingToSimulate)
    );
    assert_in!(stage.peak(0.3, |stage| stage.worst(pair)), 0.0..0.001);
}

#[test]
fn a_misspelt_bone_is_an_error_with_the_nearest_name_and_masked_bones_equal_the_animation() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Run);
    let misspelt = profile(
        "misspelt",
        r#"bone_overrides: [(bone: "lowerarn_l", disable_physics: true)]"#,
    );
    let refusal = stage
        .hit(pair.hit, &punch(&misspelt, "chest", 4.0))
        .unwrap_err();
    assert!(matches!(refusal, Refusal::UnknownBone { nearest, .. } if nearest[0] == "lowerarm_l"));
    stage.tick();
    stage.expect_log(&[
        "misspelt.hitreact",
        "bone_overrides",
        "lowerarn_l",
        "lowerarm_l",
    ]);
    assert_eq!(
        stage.hit(pair.hit, &punch("melee", "clavicle_l", 4.0)),
        Err(Refusal::MissingRole(Role::ClavicleL))
    );

    stage
        .hit(pair.hit, &punch("melee", "Chest", 4.0).bone_data("no_arms"))
        .unwrap();
    let chest = stage.peak(1.0, |stage| {
        for masked in [Role::UpperarmL, Role::LowerarmR, Role::HandL] {
            assert_in!(stage.bend(pair, masked), 0.0..0.001);
        }
        stage.bend(pair, Role::Chest)
    });
    assert_in!(chest, 3.0..45.0);
}

#[test]
fn overlapping_hits_new_bone_data_and_the_toggle_never_make_a_bone_jump() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Run);
    let long = profile(
        "long",
        "blend_hold_time: 3, physical_anim_profile: \"data/profiles/soft.physanim\"",
    );
    let no_arms = stage
        .headless
        .engine
        .resource_manager
        .request("data/profiles/no_arms.bonedata");
    let no_arms = fyrox::core::futures::executor::block_on(no_arms).unwrap();
    let roles = [
        Role::Spine,
        Role::Chest,
        Role::Head,
        Role::UpperarmL,
        Role::LowerarmL,
    ];
    let (mut last, mut tick, mut weights) = (roles.map(|_| (0.0, 0.0)), 0, Vec::new());
    stage.watch(2.5, |stage| {
        match tick {
            0 => drop(
                stage
                    .hit(pair.hit, &punch(&long, "upperarm_l", 3.0))
                    .unwrap(),
            ),
            10 => drop(stage.hit(pair.hit, &punch(&long, "spine", 2.0)).unwrap()),
            18 => stage
                .script::<HitReact>(pair.hit)
                .set_bone_data(Some(no_arms.clone())),
            50 => stage.script::<HitReact>(pair.hit).set_enabled(false),
            _ => {}
        }
        tick += 1;
        let now = roles.map(|role| (stage.weight(pair.hit, role), stage.bend(pair, role)));
        for (now, last) in now.iter().zip(last) {
            assert_in!((now.0 - last.0).abs(), 0.0..0.1, "in tick {tick}");
            assert_in!((now.1 - last.1).abs(), 0.0..4.0, "in tick {tick}");
        }
        weights.push((now[1].0, now[3].0));
        last = now;
    });
    assert!(
        weights[17].1 > 0.5 && weights[49].1 < 0.01 && weights[49].0 > 0.55,
        "{:?} {:?}",
        weights[17],
        weights[49]
    );
    assert!(!stage.reacting(pair.hit).is_reacting());
}
