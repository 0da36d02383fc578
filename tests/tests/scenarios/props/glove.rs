//! Aiming, pulling, throwing and pushing.

use tests::{props::add_hinged, *};
use whalium::{EventKind::*, GloveIntent::*, *};

#[test]
fn it_means_the_prop_nearest_its_line_that_is_in_its_cone_in_range_and_in_sight() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(Vec3::zeros());
    let [near, far, beyond, hidden] = [(0.9, 3.0), (0.0, 6.0), (9.0, 0.0), (-4.0, 0.0)]
        .map(|(x, z)| stage.prop(x, z, Mass::Light));
    stage.wall(v(-2.0, 1.5, 0.0), v(0.05, 3.0, 2.0));
    stage.run(0.1);
    let mut aimed = |direction: Vec3| {
        stage.point(wearer, direction - v(0.0, 1.15, 0.0));
        stage.tick();
        stage.glove(wearer).aimed()
    };
    assert_eq!(
        [v(0.0, 0.0, 6.0), v(0.9, 0.0, 3.0), v(1.6, 0.0, 3.0)].map(&mut aimed),
        [Some(far), Some(near), Some(near)]
    );
    assert_eq!(
        [v(3.0, 0.0, 3.0), v(9.0, 0.0, 0.0), v(-4.0, 0.0, 0.0)].map(&mut aimed),
        [None; 3]
    );
    assert_eq!(
        [beyond, hidden].map(|prop| stage.script::<Whalium>(prop).highlight()),
        [None, Some(Highlight::InRange)]
    );
}

#[test]
fn events_come_once_each_and_in_order() {
    let mut stage = Stage::with_floor();
    let (wearer, prop, idle) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 5.0, Mass::Light),
        stage.prop(30.0, 0.0, Mass::Light),
    );
    stage.point(wearer, Vec3::y());
    stage.grab(wearer, prop);
    assert_eq!(stage.script::<Whalium>(prop).holder(), Some(wearer.glove));
    stage.point(wearer, v(0.0, 0.3, 1.0));
    stage.run(0.3);
    stage.send(wearer.glove, Throw);
    stage.run(3.0);
    let events = stage.prop_events(prop);
    assert!(
        matches!(
            events[..],
            [
                HighlightOn(Highlight::InRange),
                InfluenceChanged(Influence { glove: true, .. }),
                HighlightChanged(Highlight::Aimed),
                PickedUp { .. },
                HighlightChanged(Highlight::Held),
                Released { .. },
                Thrown { .. },
                InfluenceChanged(Influence { glove: false, .. }),
                HighlightChanged(Highlight::InRange),
                ..,
                HighlightOff,
            ]
        ),
        "{events:#?}"
    );
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(
                event,
                PickedUp { .. } | Released { .. } | HighlightOn(_) | HighlightOff
            ))
            .count(),
        4
    );
    assert_eq!(stage.prop_events(idle), []);
}

#[test]
fn light_snaps_and_flies_far_medium_lags_and_heavy_is_dragged() {
    let [light, medium, heavy] = [Mass::Light, Mass::Medium, Mass::Heavy].map(|mass| {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (stage.wearer(Vec3::zeros()), stage.prop(0.0, 6.0, mass));
        stage.run(0.1);
        stage.aim_at(wearer, prop);
        stage.tell(wearer, StartPull);
        stage.tick();
        stage.point(wearer, Vec3::z());
        let time = stage.until(6.0, |stage| stage.holds(wearer, prop));
        stage.run(1.5);
        let held = stage.position(prop);
        stage.tell(wearer, Throw);
        stage.run(4.0);
        (time, held.y, stage.position(prop).z - held.z)
    });
    assert!(
        light.0 < 0.45 && medium.0 > 1.4 * light.0 && heavy.0 > 1.4 * medium.0,
        "{light:?} {medium:?} {heavy:?}"
    );
    assert!(
        light.1 > 1.35 && medium.1 > 1.35 && heavy.1 < 0.3,
        "{light:?} {medium:?} {heavy:?}"
    );
    assert!(
        light.2 > 2.0 * medium.2 && medium.2 > 2.0 * heavy.2 && heavy.2 > 0.2,
        "{light:?} {medium:?} {heavy:?}"
    );
}

#[test]
fn a_charge_raises_the_throw_from_its_least_speed_to_its_greatest() {
    for (seconds, speed) in [(0.0, 10.0), (0.4, 15.0), (2.0, 20.0)] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        stage.grab(wearer, prop);
        stage.tell(wearer, StartCharge);
        stage.run(seconds);
        stage.tell(wearer, Throw);
        stage.tick();
        assert_in!(stage.speed(prop) - speed, -0.3..0.3);
    }
}

#[test]
fn it_turns_what_it_holds_and_moves_it_nearer_and_farther() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    stage.tell(wearer, Turn(yaw(40.0)));
    for (metres, distance) in [(1.0, 3.0), (9.0, 4.0), (-9.0, 1.2), (f32::NAN, 1.2)] {
        stage.tell(wearer, Reach(metres));
        stage.run(0.8);
        assert_in!(stage.position(prop).z - distance, -0.02..0.02);
    }
    assert_in!(
        stage
            .drawn(prop.to_base())
            .rotation
            .scaled_axis()
            .y
            .to_degrees(),
        39.0..41.0
    );
}

#[test]
fn a_no_pick_up_prop_is_pulled_and_pushed_but_never_held() {
    for no_pick_up in [true, false] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop_with(v(0.0, 0.25, 6.0), |script| *script.no_pick_up = no_pick_up),
        );
        stage.run(0.1);
        stage.aim_at(wearer, prop);
        stage.tell(wearer, StartPull);
        stage.run(3.0);
        assert_in!(stage.position(prop).z, 0.5..2.5);
        assert_eq!(stage.holds(wearer, prop), !no_pick_up);
        assert_eq!(stage.position(prop).y > 0.6, !no_pick_up);
        stage.tell(wearer, Drop);
        stage.run(0.7);
        stage.aim_at(wearer, prop);
        stage.tell(wearer, Push);
        stage.run(1.0);
        assert_in!(stage.position(prop).z, 2.6..12.0);
    }
}

#[test]
fn pulled_props_freeze_into_a_clump_that_moves_and_flies_as_one_unless_they_are_constraints() {
    for is_constraint in [false, true] {
        let mut stage = Stage::with_floor();
        let (wearer, first) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        let second = stage.prop_with(v(3.0, 0.25, 4.0), |script| {
            *script.is_constraint = is_constraint
        });
        stage.grab(wearer, first);
        stage.aim_at(wearer, second);
        stage.tell(wearer, StartPull);
        stage.tick();
        stage.point(wearer, Vec3::z());
        stage.run(1.5);
        stage.tell(wearer, StopPull);
        assert_eq!(stage.holds(wearer, second), !is_constraint);
        assert_in!(
            (stage.position(second) - v(3.0, 0.25, 4.0)).norm(),
            1.0..9.0
        );
        if is_constraint {
            continue;
        }
        let seat = |stage: &Stage| {
            stage
                .drawn(first.to_base())
                .inv_mul(&stage.drawn(second.to_base()))
                .translation
                .vector
        };
        let (frozen, mut angle) = (seat(&stage), 0.0);
        assert_in!(frozen.norm(), 0.45..0.9);
        let drift = stage.peak(1.0, |stage| {
            angle += 90.0 * stage.dt;
            stage.point(wearer, yaw(angle) * Vec3::z());
            (seat(stage) - frozen).norm()
        });
        assert_in!(drift, 0.0..0.02);
        stage.tell(wearer, Throw);
        stage.run(0.2);
        assert_in!(stage.speed(second), 5.0..12.0);
        assert_in!((seat(&stage) - frozen).norm(), 0.0..0.02);
        stage.launch(second, v(0.0, 8.0, 0.0));
        stage.run(0.5);
        assert_in!((seat(&stage) - frozen).norm(), 1.0..9.0);
    }
}

#[test]
fn a_glove_swings_a_hinged_part_without_tearing_it_off() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(v(0.0, 0.0, 5.0));
    let bar = add_hinged(stage.graph_mut(), v(0.0, 2.3, 0.0), |script| {
        (*script.is_constraint, *script.no_pick_up) = (true, true)
    });
    stage.graph_mut()[bar].set_ang_damping(8.0);
    stage.run(4.0);
    assert_in!(stage.position(bar).z, -0.2..0.2);
    stage.aim_at(wearer, bar);
    stage.tell(wearer, StartPull);
    stage.run(2.0);
    assert_in!(stage.position(bar).z, 0.6..1.01);
    assert_in!((stage.position(bar) - v(0.0, 2.3, 0.0)).norm(), 0.98..1.02);
}

#[test]
fn a_sleeping_crate_answers_a_glove_a_pearl_and_a_reset_within_two_ticks() {
    for way in 0..4 {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop_with(v(0.0, 1.0, 4.0), |_| {}),
        );
        let pearl = stage.pearl(PearlKind::Pull, v(0.0, 3.0, 4.0));
        stage.until(6.0, |stage| stage.graph()[prop].is_sleeping());
        stage.aim_at(wearer, prop);
        match way {
            0 => stage.tell(wearer, StartPull),
            1 => stage.tell(wearer, Push),
            2 => stage.activate(pearl),
            _ => stage.script::<Whalium>(prop).request_reset(),
        }
        stage.run(2.0 * stage.dt);
        assert_in!(stage.speed(prop), 0.1..20.0, "way {way}");
    }
}

#[test]
fn two_gloves_and_a_pearl_contest_a_prop_with_one_holder_and_nothing_left_stuck() {
    let mut stage = Stage::with_floor();
    let (wearers, prop) = (
        [-1.0, 1.0].map(|x| stage.wearer(v(x, 0.0, 0.0))),
        stage.prop(0.0, 4.0, Mass::Light),
    );
    let pearl = stage.pearl(PearlKind::Pull, v(0.0, 3.0, 6.0));
    let settings = stage.settings_of(prop);
    stage.activate(pearl);
    wearers
        .into_iter()
        .for_each(|wearer| stage.tell(wearer, StartPull));
    let mut holders = [0, 0];
    for tick in 0..240 {
        wearers
            .into_iter()
            .for_each(|wearer| stage.aim_at(wearer, prop));
        if tick == 120 {
            stage.tell(wearers[0], Drop);
        }
        stage.tick();
        let holding = wearers.map(|wearer| stage.holds(wearer, prop));
        assert_ne!(holding, [true; 2]);
        holders = [0, 1].map(|index| holders[index] + usize::from(holding[index]));
    }
    assert!(holders.iter().all(|ticks| *ticks > 60), "{holders:?}");
    let influence = stage.script::<Whalium>(prop).influence();
    assert!(influence.glove && influence.pulling_pearl);
    stage.tell(wearers[1], Drop);
    stage.script::<Pearl>(pearl).send(PearlIntent::Recall);
    stage.run(2.0);
    assert!(!stage.script::<Whalium>(prop).influence().any() && stage.position(prop).y < 0.3);
    assert_eq!(stage.settings_of(prop), settings);
}

#[test]
fn a_cancelled_charge_keeps_the_prop_in_hand_and_adds_nothing_to_the_next_throw() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    for intent in [StartCharge, CancelCharge] {
        stage.tell(wearer, intent);
        stage.run(1.0);
    }
    assert!(stage.holds(wearer, prop) && stage.glove(wearer).charge().is_none());
    stage.tell(wearer, Throw);
    stage.tick();
    assert_in!(stage.speed(prop), 9.7..10.3);
}
