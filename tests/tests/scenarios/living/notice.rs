//! A hand goes to the wound, and the head turns towards the blow.

use super::{subjects::*, take::*};
use hit_react::{Filter, Found, Hit, Impulse, Role};
use knockabout_support::scene::space::point;
use tests::{actors::*, *};

const HANDS: [Role; 2] = [Role::HandL, Role::HandR];

/// Shoots at the middle of a limb. Returns the take, and how near each hand is to the wound after 1 s.
fn wound(
    subject: &Subject,
    role: Role,
    way: Vec3,
    change: impl Fn(Hit) -> Hit,
) -> (Take, [f32; 2]) {
    let (mut stage, one) = subject.on_floor(60.0);
    let take = Take::new(&mut stage, one);
    let aim = take.frames[0].middles[take.limb(role)];
    let found = hit_react::cast_ray(stage.graph(), aim - way * 3.0, way, 5.0, Filter::default());
    let Some(Found::Limb(limb)) = found else {
        panic!("{subject:?} has a hole at {aim:?}")
    };
    let spot = point(&stage.drawn(limb.bone).inverse(), limb.point);
    stage
        .hit(one, &change(limb.hit("wound", Impulse::Velocity(4.0))))
        .unwrap();
    let take = take.run(&mut stage, 1.0);
    let (spot, frame) = (
        point(&stage.drawn(limb.bone), spot),
        &take.frames[take.frames.len() - 1],
    );
    let gaps = HANDS.map(|hand| (frame.middles[take.limb(hand)] - spot).norm());
    (take.finish(&mut stage), gaps)
}

fn assert_reaches(subject: &Subject) {
    for role in [
        Role::Chest,
        Role::Spine,
        Role::Head,
        Role::ThighL,
        Role::UpperarmR,
    ] {
        let (take, gaps) = wound(subject, role, WAYS[0], |hit| hit);
        let name = format!("{subject:?} {role}");
        assert_in!(gaps[0].min(gaps[1]), 0.0..0.15, "{name}");
        assert_in!(take.pop(), ..0.01, "{name}");
        assert_in!(take.frames.len() as f32 * take.dt, 2.0..2.6, "{name}");
    }
}

#[test]
fn a_hand_goes_to_the_wound_and_comes_back() {
    assert_reaches(&PERSON);
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn third_party_humans_reach_for_their_wounds() {
    strangers().iter().for_each(assert_reaches);
}

#[test]
fn only_a_free_hand_goes_and_not_to_a_shin() {
    let gaps = |role, data| wound(&PERSON, role, WAYS[0], |hit| hit.bone_data(data)).1;
    assert!(gaps(Role::Spine, "no_arm_l")[1] < 0.15 && gaps(Role::Spine, "no_arm_r")[0] < 0.15);
    assert!(gaps(Role::Spine, "no_arms").iter().all(|&gap| gap > 0.5));
    assert!(gaps(Role::CalfL, "no_hands").iter().all(|&gap| gap > 1.0));
}

#[test]
fn the_head_turns_towards_the_blow_with_wound_and_with_no_other_profile() {
    for profile in ["wound", "melee", "shot", "bump", "twitch", "shove"] {
        for way in [WAYS[1], WAYS[2], WAYS[3]] {
            let (mut stage, one) = PERSON.on_floor(60.0);
            stage.hit(one, &push(profile, way)).unwrap();
            stage.run(1.0);
            let face = stage.drawn(stage.bone(one, Role::Head)).rotation * Vec3::z();
            let gained = (Vec3::z().angle(&-way) - face.angle(&-way)).to_degrees();
            assert_in!(
                gained,
                if profile == "wound" {
                    70.0..115.0
                } else {
                    -3.0..3.0
                },
                "{profile}"
            );
        }
    }
}

#[test]
fn wounds_in_quick_succession_do_not_pop() {
    let (mut stage, one) = Subject::Robot.on_floor(60.0);
    let mut take = Take::new(&mut stage, one);
    for (index, bone) in ["spine", "head", "thigh_r", "chest", "upperarm_l"]
        .into_iter()
        .enumerate()
    {
        stage
            .hit(one, &punch("wound", bone, 3.0 - 2.0 * index as f32))
            .unwrap();
        take = take.run(&mut stage, 0.45);
    }
    assert_in!(take.finish(&mut stage).pop(), ..0.01);
}
