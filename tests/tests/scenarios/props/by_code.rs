//! What a game's code asks of gloves and props, and what it is told.

use tests::{mechanisms::*, props::*, *};
use whalium::{GloveIntent::*, PullFailure::*, *};

fn failures(stage: &mut Stage) -> Vec<(Option<Prop>, PullFailure)> {
    let events = stage.other_events().gloves.into_iter();
    let failures = events.filter_map(|event| match event {
        GloveEvent::PullFailed { part, reason, .. } => Some((part, reason)),
        _ => None,
    });
    failures.collect()
}

#[test]
fn code_pulls_a_given_prop_whatever_is_aimed_at() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(Vec3::zeros());
    let (aimed, wanted) = (
        stage.prop(0.0, 5.0, Mass::Light),
        stage.prop(5.0, 1.0, Mass::Light),
    );
    stage.run(0.1);
    stage.aim_at(wearer, aimed);
    stage.tell(wearer, Pull(wanted));
    assert_in!(
        stage.until(1.0, |stage| stage.holds(wearer, wanted)),
        0.2..0.6
    );
    assert_eq!(
        stage.script::<Whalium>(wanted).held_by(),
        Some(wearer.glove)
    );
    assert_eq!(
        (
            stage.script::<Whalium>(aimed).held_by(),
            failures(&mut stage)
        ),
        (None, vec![])
    );
}

#[test]
fn code_grabs_a_prop_from_anywhere_out_of_a_pocket_or_as_it_is_made() {
    for case in ["far", "pocketed", "new"] {
        let mut stage = Stage::with_floor();
        let (wearer, mut prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(50.0, 0.0, Mass::Medium),
        );
        stage.run(0.1);
        stage.graph_mut()[prop].set_enabled(case == "far");
        stage.run(0.1);
        stage.graph_mut()[prop].set_enabled(true);
        if case == "new" {
            prop = stage.prop(-50.0, 0.0, Mass::Medium);
        }
        stage.tell(wearer, Grab(prop));
        stage.until(3.0 * stage.dt, |stage| stage.holds(wearer, prop));
        let off = stage.peak(0.5, |stage| {
            (stage.position(prop) - v(0.0, 1.4, 2.0)).norm()
        });
        assert_in!(off, 0.0..0.03, "{case}");
        assert_eq!(failures(&mut stage), []);
    }
}

#[test]
fn a_pull_that_cannot_begin_or_end_in_the_hand_says_why_once() {
    type SetUp = fn(&mut Stage, Wearer, Prop);
    let cases: [(PullFailure, SetUp); 8] = [
        (Static, |stage, _, prop| {
            stage
                .script::<Whalium>(prop)
                .set_moveability(Moveability::Static)
        }),
        (OutOfRange, |stage, wearer, _| {
            *stage.glove(wearer).range = 2.0
        }),
        (NoPickUp, |stage, _, prop| {
            *stage.script::<Whalium>(prop).no_pick_up = true
        }),
        (Taken, |stage, _, prop| {
            let other = stage.wearer(v(3.0, 0.0, 2.0));
            stage.tell(other, Grab(prop));
        }),
        (BearsWearer, |stage, wearer, _| {
            stage.graph_mut()[wearer.body].set_position(v(0.0, 0.5, 4.0));
        }),
        (HandFull, |stage, wearer, _| {
            let held = stage.prop(-3.0, 0.0, Mass::Light);
            stage.glove(wearer).hold.max_clump = 1;
            stage.tell(wearer, Grab(held));
        }),
        (Hidden, |stage, _, _| {
            stage.wall(v(0.0, 2.0, 2.0), v(4.0, 4.0, 0.1));
        }),
        (NoProp, |stage, _, prop| {
            stage.graph_mut()[prop].remove_all_scripts()
        }),
    ];
    for ((reason, set_up), by_eye) in cases
        .into_iter()
        .flat_map(|case| [(case, false), (case, true)])
    {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 4.0, Mass::Light),
        );
        stage.run(0.1);
        set_up(&mut stage, wearer, prop);
        stage.run(0.3);
        stage.aim_at(wearer, prop);
        stage.tell(wearer, if by_eye { StartPull } else { Pull(prop) });
        stage.run(0.5);
        let expected = match reason {
            Hidden | NoProp if by_eye => (None, NothingAimed),
            _ => (Some(prop), reason),
        };
        assert_eq!(failures(&mut stage), [expected], "by eye: {by_eye}");
    }
}

#[test]
fn a_pull_that_is_broken_off_says_why() {
    for reason in [Lost, Snagged] {
        let mut stage = Stage::with_floor();
        let (door, wearer) = (
            add_door(stage.graph_mut(), v(0.0, 0.0, 5.0)),
            stage.wearer(Vec3::zeros()),
        );
        stage.run(0.1);
        stage.tell(wearer, Pull(door));
        stage.run(0.1);
        match reason {
            Lost => stage.script::<Whalium>(door).request_reset(),
            _ => stage.point(wearer, Vec3::x()),
        }
        stage.run(1.0);
        assert_eq!(
            (failures(&mut stage), stage.glove(wearer).pulled()),
            (vec![(Some(door), reason)], None)
        );
    }
}

#[test]
fn a_new_home_serves_resets_saves_and_a_required_props_return() {
    let (mut stage, home) = (Stage::with_floor(), v(4.0, 0.25, -3.0));
    let prop = stage.prop_with(v(0.0, 0.25, 0.0), |script| *script.required = true);
    stage.script::<Whalium>(prop).set_home(home, yaw(30.0));
    stage.run(0.2);
    assert_in!(stage.position(prop).xz().norm(), 0.0..0.01);
    stage
        .script::<Whalium>(prop)
        .set_home(Vec3::repeat(f32::NAN), yaw(0.0));
    stage.tick();
    stage.expect_log(&["Crate", "set_home"]);
    stage.save_and_load();
    for is_removed in [false, true] {
        match is_removed {
            true => stage.graph_mut().remove_node(prop),
            false => stage.script::<Whalium>(prop).request_reset(),
        }
        stage.run(0.2);
        let part = stage.all_prop_events()[0].part;
        let pose = stage.drawn(part.to_base());
        assert_in!(
            (pose.translation.vector - home).norm() + pose.rotation.angle_to(&yaw(30.0)),
            0.0..0.01
        );
    }
}

#[test]
fn jointed_parts_keep_their_places_about_a_new_home() {
    let mut stage = Stage::with_floor();
    let pair = [0.0, 0.7].map(|x| stage.prop(x, 0.0, Mass::Light));
    let link = fyrox::scene::joint::JointParams::BallJoint(Default::default());
    add_joint(stage.graph_mut(), v(0.35, 0.25, 0.0), pair, link);
    stage.run(0.1);
    stage
        .script::<Whalium>(pair[0])
        .set_home(v(5.0, 0.25, 0.0), yaw(90.0));
    stage.script::<Whalium>(pair[0]).request_reset();
    stage.run(0.5);
    assert_in!(
        (stage.position(pair[1]) - v(5.0, 0.25, -0.7)).norm(),
        0.0..0.01
    );
}

#[test]
fn a_pearl_tells_of_each_thing_that_it_does_once_and_in_order() {
    use PearlEventKind::*;
    let mut stage = Stage::with_floor();
    let pearl = stage.pearl(PearlKind::Pull, v(0.0, 2.0, 0.0));
    for intent in [
        PearlIntent::Activate,
        PearlIntent::Activate,
        PearlIntent::Throw(Vec3::x()),
        PearlIntent::Recall,
        PearlIntent::Recall,
        PearlIntent::Activate,
    ] {
        stage.script::<Pearl>(pearl).send(intent);
        stage.run(0.1);
    }
    let events = stage.other_events().pearls;
    assert!(events.iter().all(|event| event.pearl == pearl));
    let kinds: Vec<_> = events.into_iter().map(|event| event.kind).collect();
    let [
        Thrown { velocity, .. },
        Stuck {
            to, point, normal, ..
        },
        Switched { on: true, .. },
        Recalled,
        Switched { on: false, .. },
        Returned,
    ] = kinds[..]
    else {
        panic!("{kinds:#?}");
    };
    assert_eq!(
        (velocity, stage.graph()[to].name()),
        (Vec3::y() * 16.0, "Wall")
    );
    assert_in!((point - v(0.0, 2.08, 0.0)).norm(), 0.0..0.01);
    assert_in!(normal.y, -1.001..-0.999);
}

#[test]
fn the_names_that_tell_things_apart_mean_what_the_older_ones_do() {
    use hit_react::{HitEventKind, HitFalloff};
    let mut stage = Stage::with_floor();
    let (wearer, other) = (stage.wearer(Vec3::zeros()), stage.capsule(Vec3::x()));
    let wears = |stage: &Stage| {
        stage
            .graph()
            .try_get_script_of::<Glove>(wearer.glove)
            .unwrap()
            .wearer(stage.graph(), wearer.glove)
    };
    assert_eq!(wears(&stage), Some(wearer.body));
    stage.glove(wearer).set_wearer(other);
    assert_eq!(
        (wears(&stage), *stage.glove(wearer).holder),
        (Some(other), other)
    );
    assert_eq!(
        (HitFalloff::Linear, ForceFalloff::Linear),
        (hit_react::Falloff::Linear, whalium::Falloff::Linear)
    );
    assert_eq!(
        (HitEventKind::GotUp, PropEventKind::Travelled),
        (hit_react::EventKind::GotUp, whalium::EventKind::Travelled)
    );
}
