//! Getting up with no clips, with one clip, and by the quick blend.

use super::{subjects::*, take::*};
use hit_react::{GetUpStyle, Outcome, Posture, Role};
use knockabout_support::scene::space::flat;
use tests::{actors::*, skeletons::Skeleton, *};

/// Knocks it down, and records from when it lies still until it stands.
pub fn rise(stage: &mut Stage, one: Handle<Node>, way: Vec3, mut take: Take) -> Take {
    stage.orders(one).knock_down.stay_down = true;
    stage.orders(one).knock_down().unwrap();
    stage.hit(one, &push("melee", way * 4.0)).unwrap();
    stage.run(4.0);
    take.frames.clear();
    let take = take.run(stage, 0.1);
    stage.orders(one).get_up();
    take.finish(stage)
}

fn rise_on_floor(subject: &Subject, way: Vec3, rate: f32) -> Take {
    let (mut stage, one) = subject.on_floor(rate);
    let take = Take::new(&mut stage, one);
    rise(&mut stage, one, way, take)
}

fn duration(take: &Take) -> f32 {
    take.during(Posture::GettingUp).count() as f32 * take.dt
}

/// How much deeper in the ground it gets than the physics left it, or than 0.
pub fn sinking(take: &Take) -> f32 {
    let frames = || take.during(Posture::GettingUp);
    let lying = Take::depth(take.frames.iter().take(1)).max(0.0);
    (Take::depth(frames().take(20)) - lying).max(Take::depth(frames().skip(20)))
}

fn assert_rises(subject: &Subject) {
    let size = subject.size();
    for way in WAYS {
        let (take, name) = (
            rise_on_floor(subject, way, 60.0),
            format!("{subject:?} {:?}", way.as_slice()),
        );
        assert_in!(duration(&take) / size.sqrt(), 1.5..4.5, "{name}");
        assert_in!(sinking(&take) / size, ..0.03, "{name}");
        assert_in!(take.pop() / size, ..0.01, "{name}");
        assert_in!(
            take.top_speed(Posture::GettingUp) / size.sqrt(),
            0.5..5.0,
            "{name}"
        );
        assert_in!(
            take.top_spin(Posture::GettingUp) * size.sqrt(),
            ..840.0,
            "{name}"
        );
        let overhangs = take
            .during(Posture::GettingUp)
            .map(|frame| take.overhang(frame));
        assert_in!(greatest(overhangs) / size, ..0.25, "{name}");
        let standing = take.frames[take.frames.len() - 1].joints[0].y;
        // In the last 0.3 s the feet go over to the clip, which may shuffle them.
        let borne = take.frames[..take.frames.len() - 22]
            .windows(2)
            .filter(|pair| pair[0].joints[0].y > 0.62 * standing);
        let stillest = borne.map(|pair| {
            let feet = FEET.iter().map(|&foot| take.limb(foot));
            let down = feet.filter(|&foot| pair[1].heights[foot] < 0.03 * size);
            -greatest(
                down.map(|foot| -(pair[1].joints[foot] - pair[0].joints[foot]).norm() / take.dt),
            )
        });
        assert_in!(greatest(stillest), 0.0..0.05, "{name}: one foot is planted");
    }
}

#[test]
fn it_gets_up_from_its_front_back_and_side_on_what_touches_the_floor() {
    OURS.iter()
        .chain(&[Subject::Person(0.6)])
        .for_each(assert_rises);
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn third_party_humans_get_up() {
    strangers().iter().for_each(assert_rises);
}

#[test]
fn a_get_up_takes_as_long_at_any_tick_rate() {
    let times = [30.0, 60.0, 120.0].map(|rate| {
        let take = rise_on_floor(&PERSON, WAYS[0], rate);
        assert_in!(take.pop(), ..0.01, "{rate} Hz");
        duration(&take)
    });
    assert!(
        times.iter().all(|time| (time - times[1]).abs() < 0.15),
        "{times:?}"
    );
}

#[test]
fn an_animal_gathers_its_legs_and_a_toy_rises_too() {
    for way in WAYS {
        let animal = rise_on_floor(&Subject::Animal, way, 60.0);
        let mut stage = Stage::with_floor();
        let one = stage.rigged(&Skeleton::toy(), Vec3::zeros());
        stage.run(0.1);
        let take = Take::new(&mut stage, one);
        let toy = rise(&mut stage, one, way, take);
        for (take, name) in [(animal, "animal"), (toy, "toy")] {
            assert_in!(duration(&take), 1.2..4.5, "{name}");
            assert_in!(sinking(&take), ..0.03, "{name}");
            assert_in!(take.pop(), ..0.01, "{name}");
            let overhangs = take
                .during(Posture::GettingUp)
                .map(|frame| take.overhang(frame));
            assert_in!(greatest(overhangs), ..0.25, "{name}");
        }
    }
}

#[test]
fn a_hit_shows_during_a_get_up_and_a_hard_one_fells_it_again() {
    let heads = [0.0, 4.0].map(|speed| {
        let (mut stage, one) = PERSON.on_floor(60.0);
        stage.fell(one);
        stage.until(6.0, |stage| stage.posture(one) == Posture::GettingUp);
        stage.run(1.8);
        let outcome = stage.hit(one, &punch("melee", "chest", speed));
        assert!(matches!(outcome, Ok(Outcome::Started { .. })));
        stage.run(0.12);
        let (head, take) = (stage.place_of(one, Role::Head), Take::new(&mut stage, one));
        let take = take.run(&mut stage, 0.2);
        assert_eq!(
            stage.hit(one, &punch("melee", "chest", 12.0)),
            Ok(Outcome::KnockedDown)
        );
        let take = take.finish(&mut stage);
        assert!(take.fell());
        assert_in!(take.pop(), ..0.01);
        head
    });
    assert_in!((heads[1] - heads[0]).norm(), 0.05..0.5);
}

#[test]
fn one_clip_serves_both_sides_by_a_roll() {
    for clip in ["get_up_from_back", "get_up_from_front"] {
        let mut times = [WAYS[0], WAYS[1]].map(|way| {
            let (mut stage, one) = Subject::Robot.on_floor(60.0);
            let settings = &mut stage.orders(one).knock_down;
            (settings.face_up_clip, settings.face_down_clip) = (clip.into(), clip.into());
            let take = Take::new(&mut stage, one);
            let take = rise(&mut stage, one, way, take);
            assert_in!(take.pop(), ..0.01, "{clip}");
            // It rolls about its length, and does not swing its head round to its feet.
            let headwards =
                |frame: &Frame| flat(frame.joints[take.limb(Role::Head)] - frame.joints[0]);
            assert_in!(
                headwards(&take.frames[0]).angle(&headwards(&take.frames[45])),
                0.0..0.6,
                "{clip}"
            );
            duration(&take)
        });
        times.sort_by(f32::total_cmp);
        assert_in!(times[1] - times[0], 0.5..1.2, "{clip}");
    }
}

#[test]
fn the_blend_style_and_a_far_character_take_twice_the_blend_time() {
    for is_far in [false, true] {
        let (mut stage, one) = PERSON.on_floor(60.0);
        *stage.orders(one).lod_observer = stage.graph().get_root();
        stage.orders(one).lod_distances.insert(0, 0.0);
        let settings = &mut stage.orders(one).knock_down;
        match is_far {
            true => settings.lod_threshold = Some(0),
            false => settings.get_up_style = GetUpStyle::Blend,
        }
        let take = Take::new(&mut stage, one);
        assert_in!(duration(&rise(&mut stage, one, WAYS[0], take)), 0.75..0.85);
    }
}
