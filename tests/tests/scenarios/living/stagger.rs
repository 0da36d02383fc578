//! A shove on a flat floor, from a stand.

use super::{subjects::*, take::*};
use hit_react::{EventKind, Hit, Impulse, Posture, Role};
use tests::{actors::*, cast::*, skeletons::Skeleton, *};

fn shove(subject: &Subject, velocity: Vec3, rate: f32) -> Take {
    let (mut stage, one) = subject.on_floor(rate);
    let take = Take::new(&mut stage, one);
    stage.hit(one, &push("shove", velocity)).unwrap();
    take.finish(&mut stage)
}

fn assert_staggers(subject: &Subject) {
    let (size, unhit) = (subject.size(), subject.unhit());
    for way in WAYS.into_iter().chain([v(0.6, 0.0, -0.8)]) {
        let name = format!("{subject:?} {:?}", way.as_slice());
        let [nudge, step, steps, fall] =
            [0.5, 4.0, 7.0, 20.0].map(|speed| shove(subject, way * speed, 60.0));
        assert_eq!(nudge.travel(), Vec3::zeros());
        assert_in!(
            greatest(FEET.iter().map(|&foot| nudge.departure(&unhit, foot))),
            0.0..0.005 * size,
            "{name}"
        );
        assert_in!(step.steps(FEET).len(), 1..4, "{name}");
        assert_in!(steps.steps(FEET).len(), 2..8, "{name}");
        assert_in!(step.travel().dot(&way) / size, 0.2..0.6, "{name}");
        assert_in!(steps.travel().dot(&way) / size, 0.7..1.6, "{name}");
        assert_eq!(
            [&step, &steps, &fall].map(Take::fell),
            [false, false, true],
            "{name}"
        );
        for take in [&nudge, &step, &steps, &fall] {
            assert_in!(
                (take.slide(FEET) - unhit.slide(FEET)) / size,
                ..0.02,
                "{name}"
            );
            assert_in!(take.pop() / size, ..0.01, "{name}");
            let before = Take::depth(take.frames.iter().take(1)).max(0.0);
            assert_in!(
                (Take::depth(take.during(Posture::Standing)) - before) / size,
                ..0.02,
                "{name}"
            );
            for height in take.steps(FEET) {
                assert_in!(height / size, 0.02..0.2, "{name}");
            }
        }
        let down = fall
            .frames
            .iter()
            .position(|frame| frame.posture == Posture::Down)
            .unwrap();
        assert_in!(down as f32 * fall.dt / size.sqrt(), 0.15..0.5, "{name}");
        assert_in!(
            fall.steps(FEET).len(),
            1..4,
            "{name}: it falls in mid-stride"
        );
    }
}

#[test]
fn a_shove_gives_no_step_some_steps_or_a_fall_from_any_side() {
    OURS.iter().for_each(assert_staggers);
}

#[test]
fn a_giant_and_a_child_stagger_alike_for_their_size() {
    [0.6, 2.0]
        .map(Subject::Person)
        .iter()
        .for_each(assert_staggers);
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn third_party_humans_stagger() {
    strangers().iter().for_each(assert_staggers);
}

#[test]
fn a_stagger_is_the_same_at_any_tick_rate() {
    for velocity in [WAYS[0] * 4.0, WAYS[1] * 7.0, WAYS[2] * 7.0] {
        let usual = shove(&PERSON, velocity, 60.0);
        for rate in [30.0, 120.0] {
            let take = shove(&PERSON, velocity, rate);
            assert_in!(
                (take.travel() - usual.travel()).norm(),
                0.0..0.005,
                "{rate} Hz"
            );
            assert_eq!(take.steps(FEET).len(), usual.steps(FEET).len(), "{rate} Hz");
            assert_in!(take.slide(FEET), 0.0..0.02, "{rate} Hz");
        }
    }
}

#[test]
fn it_tells_of_its_steps_throws_its_arms_out_and_ends_on_its_animation() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(game::Gait::Idle);
    let take = Take::new(&mut stage, pair.hit);
    stage.hit(pair.hit, &punch("shove", "chest", 7.0)).unwrap();
    let take = take.finish(&mut stage);
    assert!(
        take.frames
            .iter()
            .all(|frame| frame.posture == Posture::Standing)
    );
    let staggering = take
        .frames
        .iter()
        .filter(|frame| frame.is_staggering)
        .count();
    assert_in!(staggering as f32 * take.dt, 1.0..2.0);
    let told = take.events.iter().filter_map(|event| match event {
        EventKind::StaggerStarted => Some('<'),
        EventKind::Stepped { point, .. } if point.y < 0.15 => Some('.'),
        EventKind::StaggerEnded => Some('>'),
        EventKind::Ended => Some('!'),
        _ => None,
    });
    let told = String::from_iter(told);
    assert_eq!(told.replace('.', ""), "<>!");
    assert!(
        told.starts_with(&format!("<{}", ".".repeat(take.steps(FEET).len()))) && told.len() < 10,
        "{told}"
    );
    let hands = [Role::HandL, Role::HandR].map(|role| take.limb(role));
    let apart = |frame: &Frame| (frame.joints[hands[0]] - frame.joints[hands[1]]).norm();
    assert_in!(
        greatest(take.frames.iter().map(apart)) / apart(&take.frames[0]),
        1.4..3.0
    );
    assert_in!(stage.worst(pair), 0.0..0.01);
    assert_in!(stage.offset(pair, Role::Pelvis).norm(), 0.0..1e-5);
}

#[test]
fn small_shoves_add_up_and_one_from_the_other_side_turns_it_round_with_no_slide() {
    let (mut stage, one) = PERSON.on_floor(60.0);
    let mut take = Take::new(&mut stage, one);
    for (velocity, wait) in [
        (WAYS[0] * 1.2, 0.07),
        (WAYS[0] * 1.2, 0.07),
        (WAYS[0] * 1.2, 0.3),
    ] {
        stage.hit(one, &push("shove", velocity)).unwrap();
        take = take.run(&mut stage, wait);
    }
    assert_in!(take.travel().z, -0.4..-0.05);
    for velocity in [WAYS[1] * 7.0, WAYS[2] * 5.0] {
        stage.hit(one, &push("shove", velocity)).unwrap();
        take = take.run(&mut stage, 0.35);
    }
    let take = take.finish(&mut stage);
    assert!(take.travel().z > 0.3 && take.travel().x < -0.3 && !take.fell());
    assert_in!(take.slide(FEET), 0.0..0.02);
    assert_in!(take.pop(), ..0.01);
}

#[test]
fn a_true_impulse_staggers_the_light_and_not_the_heavy() {
    let travels = [1.0, 2.0].map(|size| {
        let (mut stage, one) = Subject::Person(size).on_floor(60.0);
        let take = Take::new(&mut stage, one);
        let hit = Hit::new("shove", Role::Chest).linear(Impulse::Momentum(WAYS[0] * 120.0));
        stage.hit(one, &hit).unwrap();
        take.finish(&mut stage).travel().norm()
    });
    assert!(travels[0] > 0.2 && travels[1] == 0.0, "{travels:?}");
}

#[test]
fn an_animal_staggers_on_four_legs() {
    let paws = [Role::FootL, Role::FootR, Role::HandL, Role::HandR];
    for way in WAYS {
        let take = shove(&Subject::Animal, way * 7.0, 60.0);
        assert_in!(take.travel().dot(&way), 0.3..1.5);
        assert_in!(take.slide(&paws), 0.0..0.02, "{way:?}");
        assert_in!(take.pop(), ..0.01);
        assert!(!take.fell() && paws.iter().all(|&paw| !take.steps(&[paw]).is_empty()));
        assert!(shove(&Subject::Animal, way * 20.0, 60.0).fell());
    }
}

#[test]
fn a_toy_with_no_knees_keeps_its_place_or_falls() {
    let mut stage = Stage::with_floor();
    let one = stage.rigged(&Skeleton::toy(), Vec3::zeros());
    stage.run(0.1);
    stage.hit(one, &punch("shove", "chest", 7.0)).unwrap();
    stage.run(1.5);
    assert_eq!(
        (stage.position(one), stage.posture(one)),
        (Vec3::zeros(), Posture::Standing)
    );
    stage.hit(one, &punch("shove", "chest", 20.0)).unwrap();
    assert_eq!(stage.posture(one), Posture::Down);
}

#[test]
fn a_stagger_fades_when_it_is_too_far_away_or_switched_off() {
    let far = profile(
        "near-shove",
        "stagger: 1, hips_give: 1, lod_threshold: Some(0)",
    );
    let leave: [fn(&mut Stage, Handle<Node>); 2] = [
        |stage, one| stage.orders(one).lod_distances.insert(0, 0.0),
        |stage, one| stage.orders(one).set_enabled(false),
    ];
    for leave in leave {
        let (mut stage, one) = PERSON.on_floor(60.0);
        *stage.orders(one).lod_observer = stage.graph().get_root();
        let take = Take::new(&mut stage, one);
        stage.hit(one, &punch(&far, "chest", 8.0)).unwrap();
        let take = take.run(&mut stage, 0.1);
        leave(&mut stage, one);
        let take = take.finish(&mut stage);
        assert_in!(take.travel().norm(), 0.2..0.6);
        assert_in!(take.slide(FEET), 0.0..0.02);
        assert_in!(take.pop(), ..0.01);
    }
}

#[test]
fn a_mirrored_or_shared_character_staggers_with_the_blow() {
    for (build, scale) in [
        (Build::Person, v(-1.0, 1.0, 1.0)),
        (Build::Extra, Vec3::repeat(1.0)),
    ] {
        let mut stage = Stage::with_floor();
        let one = stage.add(build, Vec3::zeros());
        stage.graph_mut()[one].set_scale(scale);
        stage.run(0.2);
        stage.hit(one, &push("shove", WAYS[3] * 7.0)).unwrap();
        let lowest = -stage.peak(2.5, |stage| -stage.place_of(one, Role::Pelvis).y);
        assert_in!(lowest, 0.6..1.0, "{build:?}");
        assert_in!(stage.position(one).x, 0.7..1.6, "{build:?}");
        assert!(!stage.reacting(one).is_reacting());
    }
}

#[test]
fn a_character_with_a_shared_ragdoll_is_felled_in_mid_stride_too() {
    let mut stage = Stage::with_floor();
    let extra = stage.extra(Vec3::zeros());
    stage.run(0.2);
    stage
        .script::<hit_react::HitReact>(extra)
        .knock_down
        .strength = None;
    stage
        .hit(extra, &tests::actors::punch("shove", "chest", 16.0))
        .unwrap();
    stage.until(0.2, |stage| stage.reacting(extra).is_staggering());
    stage.until(2.0, |stage| {
        stage.posture(extra) == hit_react::Posture::Down
    });
    stage.until(10.0, |stage| {
        stage.posture(extra) == hit_react::Posture::Standing
    });
}
