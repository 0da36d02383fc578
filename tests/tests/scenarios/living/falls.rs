//! A conscious character breaks its fall.

use super::{subjects::*, take::*};
use hit_react::{EventKind, Role};
use tests::*;

const CATCHERS: &[Role] = &[Role::HandL, Role::HandR, Role::Pelvis];

/// Three seconds of a knock-down, after `prepare`.
fn fall(
    subject: &Subject,
    way: Vec3,
    rate: f32,
    prepare: impl FnOnce(&mut Stage, Handle<Node>),
) -> Take {
    let (mut stage, one) = subject.on_floor(rate);
    stage.orders(one).knock_down.stay_down = true;
    prepare(&mut stage, one);
    let take = Take::new(&mut stage, one);
    stage.orders(one).knock_down().unwrap();
    stage.hit(one, &push("melee", way * 4.0)).unwrap();
    take.run(&mut stage, 3.5 * subject.size().sqrt())
}

/// How long after a hand or the seat the head lands, in seconds, and how fast, in m/s.
fn head_landing(take: &Take) -> (f32, f32) {
    let (head, first) = (
        take.limb(Role::Head),
        take.landing(CATCHERS).unwrap_or(usize::MAX),
    );
    let Some(lands) = take.landing(&[Role::Head]) else {
        return (f32::MAX, 0.0);
    };
    let last = take.frames[lands - 1..].windows(2).take(2);
    let speed =
        greatest(last.map(|pair| (pair[0].middles[head].y - pair[1].middles[head].y) / take.dt));
    ((lands as f32 - first as f32) * take.dt, speed)
}

fn assert_breaks_its_fall(subject: &Subject, rate: f32) {
    let tempo = subject.size().sqrt();
    for degrees in (0..360).step_by(45) {
        let take = fall(subject, yaw(degrees as f32) * Vec3::z(), rate, |_, _| {});
        let ((lead, speed), name) = (
            head_landing(&take),
            format!("{subject:?} {degrees}° {rate} Hz"),
        );
        assert_in!(lead / tempo, 0.15.., "{name}");
        assert_in!(speed / tempo, ..2.9, "{name}");
        assert_in!(take.pop(), ..0.01, "{name}");
        assert_in!(
            take.events
                .iter()
                .filter(|event| **event == EventKind::CameToRest)
                .count(),
            1..3,
            "{name}"
        );
    }
}

#[test]
fn a_hand_or_the_seat_lands_well_before_the_head() {
    for subject in &OURS {
        assert_breaks_its_fall(subject, 60.0);
    }
}

#[test]
fn it_breaks_its_fall_at_any_tick_rate() {
    for rate in [30.0, 120.0] {
        assert_breaks_its_fall(&PERSON, rate);
    }
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn third_party_humans_break_their_falls() {
    for subject in strangers() {
        for rate in [30.0, 60.0, 120.0] {
            assert_breaks_its_fall(&subject, rate);
        }
    }
}

#[test]
fn one_that_is_unconscious_dead_or_far_away_falls_limp() {
    let limp: [fn(&mut Stage, Handle<Node>); 3] = [
        |stage, one| stage.orders(one).knock_down.consciousness = 0.0,
        |stage, one| drop(stage.orders(one).kill(&push("melee", Vec3::zeros()))),
        |stage, one| {
            *stage.orders(one).lod_observer = stage.graph().get_root();
            stage.orders(one).lod_distances.insert(0, 0.0);
            stage.orders(one).knock_down.lod_threshold = Some(0);
        },
    ];
    let conscious = head_landing(&fall(&PERSON, WAYS[0], 60.0, |_, _| {})).1;
    for (index, prepare) in limp.into_iter().enumerate() {
        let (lead, speed) = head_landing(&fall(&PERSON, WAYS[0], 60.0, prepare));
        assert_in!(lead, ..0.2, "{index}");
        assert_in!(speed, conscious + 1.0.., "{index}");
    }
}

#[test]
fn it_flails_in_a_long_drop_and_sleeps_once_it_lies() {
    let paths = [0.0, 1.0].map(|consciousness| {
        let mut stage = Stage::with_floor();
        let one = PERSON.enter(&mut stage, v(0.0, 15.0, 0.0));
        let settings = &mut stage.orders(one).knock_down;
        (settings.consciousness, settings.stay_down) = (consciousness, true);
        stage.orders(one).knock_down().unwrap();
        let take = Take::new(&mut stage, one).run(&mut stage, 1.3);
        assert_in!(
            stage.fall_velocity(one).xz().norm(),
            0.0..0.1,
            "muscles move no weight"
        );
        stage.until(9.0, |stage| stage.sleeps(one));
        [Role::HandL, Role::FootR].map(|role| {
            let place = |frame: &Frame| frame.joints[take.limb(role)] - frame.joints[0];
            take.frames
                .windows(2)
                .map(|pair| (place(&pair[1]) - place(&pair[0])).norm())
                .sum::<f32>()
        })
    });
    assert!(paths[0].iter().all(|&path| path < 0.3), "{paths:?}");
    assert!(paths[1].iter().all(|&path| path > 1.0), "{paths:?}");
}

#[test]
fn its_hands_meet_a_wall_before_its_head() {
    let take = fall(&Subject::Robot, WAYS[1] * 2.0, 60.0, |stage, _| {
        stage.wall(v(0.0, 2.0, 2.0), v(6.0, 4.0, 1.0));
    });
    let reaches = |role, gap: f32| {
        take.frames
            .iter()
            .position(|frame| frame.middles[take.limb(role)].z > 1.5 - gap)
    };
    let hands = reaches(Role::HandL, 0.12)
        .zip(reaches(Role::HandR, 0.12))
        .unwrap();
    assert_in!(
        hands.0.max(hands.1),
        ..reaches(Role::Head, 0.18).unwrap_or(usize::MAX)
    );
}
