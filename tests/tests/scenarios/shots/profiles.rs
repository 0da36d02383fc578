//! Profiles from code, those of release 0.1, and hits on limbs that are kept still.

use super::trunks::turns;
use fyrox::asset::Resource;
use hit_react::{Hit, Profile, Refusal, Role, shipped};
use tests::{actors::*, cast::*, *};

#[test]
fn a_profile_can_pass_a_hit_on_a_still_limb_to_the_nearest_that_may_move() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    let (nearest, refusing) = (
        profile("nearest", &format!("{SHARP}, still_limb_handling: Nearest")),
        profile("refusing", SHARP),
    );
    for (bone, data) in [
        ("lowerarm_l", "no_arms"),
        ("clavicle_r", "no_arms"),
        ("calf_l", "no_legs"),
    ] {
        let hit = |profile: &str| punch(profile, bone, 4.0).bone_data(data);
        assert_eq!(
            stage.hit(one, &hit(&refusing)),
            Err(Refusal::NothingToSimulate)
        );
        for profile in [&nearest, "shot", "melee"] {
            assert_in!(
                turns(&mut stage, one, &hit(profile), [Role::Chest])[0],
                6.0..60.0,
                "{profile} on {bone}"
            );
        }
    }
    let elbow = stage.bone(one, Role::LowerarmL);
    let local = |stage: &Stage| **stage.graph()[elbow].local_transform().rotation();
    let before = local(&stage);
    stage
        .hit(one, &punch("shot", "lowerarm_l", 4.0).bone_data("no_arms"))
        .unwrap();
    stage.watch(0.5, |stage| assert_eq!(local(stage), before));
}

#[test]
fn the_profiles_of_release_0_1_are_reachable_and_not_listed() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    for name in ["bump", "flop", "melee", "shot", "twitch"] {
        let [chest, hand] = turns(
            &mut stage,
            one,
            &punch(&format!("{name}_v1"), "lowerarm_l", 4.0),
            [Role::Chest, Role::HandL],
        );
        assert!(
            chest < 0.01 && hand > 3.0,
            "{name}_v1 turns {chest}° and {hand}°"
        );
    }
    assert!(shipped::files().all(|(name, _)| !name.contains("_v1")));
}

#[test]
fn a_profile_from_code_or_a_loaded_one_can_be_used_and_a_bad_one_is_refused() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    let request = stage
        .headless
        .engine
        .resource_manager
        .request::<Profile>("data/profiles/melee.hitreact");
    let loaded = fyrox::core::futures::executor::block_on(request).unwrap();
    let built = Resource::new_embedded(loaded.data_ref().clone());
    let hit =
        |profile: &Resource<Profile>| punch("flop", "chest", 4.0).with_profile(profile.clone());
    let [named] = turns(
        &mut stage,
        one,
        &punch("melee", "chest", 4.0),
        [Role::Chest],
    );
    for profile in [&loaded, &built] {
        assert_in!(
            turns(&mut stage, one, &hit(profile), [Role::Chest])[0] / named,
            0.99..1.01
        );
    }
    built.data_ref().max_blend_weight *= 0.5;
    assert_in!(
        turns(&mut stage, one, &hit(&built), [Role::Chest])[0] / named,
        0.45..0.55
    );

    built.data_ref().trunk_share = f32::NAN;
    assert!(matches!(
        stage.hit(one, &hit(&built)),
        Err(Refusal::File(_))
    ));
    stage.tick();
    stage.expect_log(&["trunk_share"]);
    let sent: Hit = ron::from_str(&ron::to_string(&hit(&loaded)).unwrap()).unwrap();
    assert!(matches!(stage.hit(one, &sent), Err(Refusal::File(_))));
    stage.tick();
    stage.expect_log(&["`profile`", "is empty", "with_profile"]);
}
