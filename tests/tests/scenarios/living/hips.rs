//! The pelvis gives, and the feet stay.

use super::{subjects::*, take::*};
use hit_react::{Hit, Role};
use tests::{actors::*, *};

fn struck(subject: &Subject, hit: &Hit) -> Take {
    let (mut stage, one) = subject.on_floor(60.0);
    let take = Take::new(&mut stage, one);
    stage.hit(one, hit).unwrap();
    take.finish(&mut stage)
}

fn assert_feet_stay(take: &Take, unhit: &Take, name: &str) {
    assert_in!(
        greatest(FEET.iter().map(|&foot| take.departure(unhit, foot))),
        0.0..0.01,
        "{name}"
    );
    assert_eq!(take.travel(), Vec3::zeros(), "{name}");
    assert_in!(take.pop(), ..0.01, "{name}");
}

fn assert_hips_give(subject: &Subject) {
    let unhit = subject.unhit();
    for (profile, least) in [
        ("melee", 0.04),
        ("bump", 0.03),
        ("shot", 0.015),
        ("flop", 0.03),
        ("twitch", 0.005),
    ] {
        for (way, speed) in WAYS.into_iter().zip([4.0, 4.0, 4.0, 40.0]) {
            let take = struck(subject, &push(profile, way * speed));
            let name = format!("{subject:?} {profile} {speed}");
            assert_in!(take.departure(&unhit, Role::Pelvis), least..0.25, "{name}");
            assert_feet_stay(&take, &unhit, &name);
        }
    }
    let take = struck(subject, &push("melee", WAYS[0] * 4.0));
    assert_in!(take.frames.len() as f32 * take.dt, 0.8..1.5);
}

#[test]
fn every_shipped_profile_moves_the_pelvis_and_neither_the_feet_nor_the_root() {
    OURS.iter().for_each(assert_hips_give);
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn the_hips_of_third_party_humans_give() {
    strangers().iter().for_each(assert_hips_give);
}

#[test]
fn a_hit_on_a_leg_buckles_that_knee() {
    for (bone, struck_leg) in [("calf_l", 0), ("thigh_r", 1), ("foot_r", 1)] {
        let take = struck(&PERSON, &punch("melee", bone, 4.0));
        let legs = [
            [Role::ThighL, Role::CalfL, Role::FootL],
            [Role::ThighR, Role::CalfR, Role::FootR],
        ];
        let bends = legs.map(|leg| {
            greatest(take.frames.iter().map(|frame| {
                let [hip, knee, ankle] = leg.map(|role| frame.joints[take.limb(role)]);
                (knee - hip).angle(&(ankle - knee)).to_degrees()
            }))
        });
        assert_in!(bends[struck_leg], 35.0..80.0, "{bone}");
        assert_in!(
            bends[struck_leg] - bends[1 - struck_leg],
            8.0..50.0,
            "{bone}"
        );
        assert_feet_stay(&take, &PERSON.unhit(), bone);
    }
}

#[test]
fn an_older_profile_or_legs_that_are_kept_still_leave_the_pelvis_on_the_animation() {
    let plain = profile("no-hips", "max_blend_weight: 1");
    let hits = [
        punch(&plain, "chest", 8.0),
        punch("melee_v1", "chest", 8.0),
        punch("melee", "chest", 8.0).bone_data("no_legs"),
        punch("shove", "chest", 8.0).bone_data("no_legs"),
    ];
    for hit in hits {
        let take = struck(&PERSON, &hit);
        assert_eq!(take.excursion(Role::Pelvis), 0.0, "{}", hit.profile);
        assert_in!(take.excursion(Role::Head), 0.02..1.0);
    }
}

#[test]
fn a_runners_feet_keep_to_their_clip() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(game::Gait::Run);
    stage.hit(pair.hit, &punch("melee", "chest", 6.0)).unwrap();
    let (mut hips, mut feet) = (0.0_f32, 0.0_f32);
    stage.watch(1.5, |stage| {
        hips = hips.max(stage.offset(pair, Role::Pelvis).norm());
        feet = feet.max(greatest(
            FEET.iter().map(|&foot| stage.offset(pair, foot).norm()),
        ));
    });
    assert_in!(hips, 0.04..0.25);
    assert_in!(feet, 0.0..0.005);
}

#[test]
fn with_no_push_the_pose_is_the_animations() {
    for profile in ["melee", "shove"] {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(game::Gait::Run);
        stage.hit(pair.hit, &punch(profile, "chest", 0.0)).unwrap();
        assert_in!(
            stage.peak(1.0, |stage| stage.worst(pair)),
            0.0..0.001,
            "{profile}"
        );
    }
}
