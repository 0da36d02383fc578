//! What a damage system is told.

use fyrox::{
    core::Uuid,
    generic_animation::AnimationSignal,
    scene::{animation::AnimationPlayer, pivot::PivotBuilder, rigidbody::RigidBodyType},
};
use hit_react::{EventKind, HitReact, Outcome, Posture, Refusal, Role};
use tests::{
    cast::*,
    stage::{add_box, at},
    *,
};

type Strike = (
    Option<Handle<Node>>,
    Role,
    Vec3,
    Vec3,
    Result<Outcome, Refusal>,
);

fn strikes(stage: &mut Stage) -> Vec<Strike> {
    let strikes = stage
        .hit_events()
        .into_iter()
        .filter_map(|event| match event {
            EventKind::Struck {
                by,
                role,
                point,
                momentum,
                outcome,
                ..
            } => Some((by, role, point, momentum, outcome)),
            _ => None,
        });
    strikes.collect()
}

#[test]
fn every_strike_is_told_with_its_outcome_whatever_the_gate_decides() {
    let mut stage = Stage::with_floor();
    let (one, shooter) = (
        stage.character(Build::Person, Vec3::zeros()),
        stage.graph().get_root(),
    );
    let hit = blow(30.0).by(shooter).at(v(0.1, 1.4, 0.1));
    let mut outcomes = vec![stage.hit(one, &hit), stage.hit(one, &hit)];
    stage.orders(one).hold_off("ladder");
    outcomes.extend([stage.hit(one, &hit), stage.orders(one).kill(&hit)]);
    assert!(matches!(
        outcomes[..],
        [
            Ok(Outcome::Started { .. }),
            Err(Refusal::CoolingDown { .. }),
            Err(Refusal::HeldOff { .. }),
            Ok(Outcome::Killed)
        ]
    ));
    stage.tick();
    let told = |outcome| {
        (
            Some(shooter),
            Role::Chest,
            v(0.1, 1.4, 0.1),
            v(0.0, 0.0, -30.0),
            outcome,
        )
    };
    assert_eq!(
        strikes(&mut stage),
        outcomes.into_iter().map(told).collect::<Vec<_>>()
    );
}

#[test]
fn a_strike_with_no_point_is_in_the_middle_of_its_limb() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, v(4.0, 0.0, 0.0));
    stage.hit(one, &actors::punch("shot", "head", 1.0)).unwrap();
    stage.tick();
    let (by, role, point, ..) = strikes(&mut stage).remove(0);
    assert_eq!((by, role), (None, Role::Head));
    assert_in!((point - v(4.0, 1.7, 0.0)).norm(), 0.0..0.03);
}

#[test]
fn the_crate_that_fells_a_character_is_named() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    stage.orders(one).knock_down.strength = Some(120.0);
    let thrown = add_box(
        stage.graph_mut(),
        "Crate",
        v(0.0, 1.3, 1.5),
        Vec3::repeat(0.2),
        RigidBodyType::Dynamic,
    );
    stage.graph_mut()[thrown].set_mass(25.0);
    stage.launch(thrown, v(0.0, 0.0, -10.0));
    stage.run(0.4);
    let [(by, role, point, momentum, outcome)] = &strikes(&mut stage)[..] else {
        panic!("not one strike")
    };
    assert_eq!(
        (*by, *role, outcome),
        (
            Some(thrown.to_base()),
            Role::Chest,
            &Ok(Outcome::KnockedDown)
        )
    );
    assert_in!(point.y, 1.0..1.4);
    assert_in!(-momentum.z, 150.0..250.0);
}

#[test]
fn a_fall_tells_of_its_landing_with_its_speed_and_then_of_its_rest() {
    for (build, (height, speeds)) in BUILDS
        .into_iter()
        .flat_map(|build| [(build, (0.0, 1.5..5.0)), (build, (5.0, 9.0..11.5))])
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::y() * height);
        stage.orders(one).kill(&blow(100.0)).unwrap();
        let (mut landings, mut rests) = (Vec::new(), 0);
        stage.watch(9.0, |stage| {
            for event in stage.hit_events() {
                if let EventKind::Landed { speed, .. } = event {
                    assert_in!(stage.place_of(one, Role::Pelvis).y, 0.0..0.7, "{build:?}");
                    landings.push((speed, rests));
                }
                rests += usize::from(event == EventKind::CameToRest);
            }
        });
        assert_in!(landings[0].0, speeds.clone(), "{build:?} from {height} m");
        assert_in!(landings.len(), 1..=2, "{build:?} from {height} m");
        assert_eq!(
            (landings[landings.len() - 1].1, rests),
            (0, 1),
            "{build:?} from {height} m"
        );
    }
}

#[test]
fn falling_out_of_the_world_is_told_once_at_the_set_height() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, v(300.0, 0.0, 0.0));
    *stage.orders(one).out_of_world_height = -20.0;
    stage.fell(one);
    stage.until(4.0, |stage| {
        stage.hit_events().contains(&EventKind::FellOutOfWorld)
    });
    assert_in!(stage.place_of(one, Role::Pelvis).y, -21.0..-20.0);
    stage.run(12.0);
    assert_eq!(
        (stage.hit_events(), stage.posture(one)),
        (vec![], Posture::Down)
    );
}

#[test]
fn an_out_of_world_height_that_is_no_number_counts_as_the_default() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, v(300.0, -95.0, 0.0));
    *stage.orders(one).out_of_world_height = f32::NAN;
    stage.fell(one);
    stage.until(2.0, |stage| {
        stage.hit_events().contains(&EventKind::FellOutOfWorld)
    });
    assert_in!(stage.place_of(one, Role::Pelvis).y, -101.0..-100.0);
}

#[test]
fn a_get_up_clips_signals_are_delivered() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    let player = stage
        .named(one, "AnimationPlayer")
        .to_variant::<AnimationPlayer>();
    let clips = stage.graph_mut()[player].animations_mut();
    let signal = AnimationSignal::new(Uuid::from_u128(7), "grunt", 0.5);
    clips
        .find_by_name_mut("get_up_from_back")
        .unwrap()
        .1
        .add_signal(signal);
    stage.fell(one);
    stage.until(6.0, |stage| stage.posture(one) == Posture::GettingUp);
    let is_grunt = |event: &EventKind| matches!(event, EventKind::Signal { name, id, .. } if name == "grunt" && id.as_u128() == 7);
    assert_in!(
        stage.until(1.0, |stage| stage.hit_events().iter().any(is_grunt)),
        0.48..0.54
    );
}

#[test]
fn a_failed_set_up_can_be_asked_for_its_reason() {
    let mut stage = Stage::with_floor();
    let base = at("Ghost", Vec3::zeros()).with_script(HitReact::default());
    let ghost = PivotBuilder::new(base).build(stage.graph_mut()).to_base();
    assert_eq!(stage.reacting(ghost).setup_error(), None);
    stage.run(0.1);
    let reason = stage.reacting(ghost).setup_error().unwrap();
    assert!(reason.contains("no Ragdoll node"));
    stage.expect_log(&["Ghost", &reason]);
}
