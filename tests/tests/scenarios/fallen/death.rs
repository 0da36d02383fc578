//! Kills, resets and pools.

use hit_react::{EventKind, Filter, Hit, Outcome, Posture, Refusal, Role};
use tests::{actors::*, cast::*, *};

#[test]
fn a_kill_passes_every_gate_keeps_its_momentum_and_stays_down() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let victim = stage.character(build, Vec3::zeros());
        *stage.orders(victim).cooldown = 60.0;
        stage.hit(victim, &blow(1.0)).unwrap();
        stage.run(0.2);
        stage.orders(victim).hold_off("cutscene");
        stage.orders(victim).set_enabled(false);
        assert_eq!(stage.orders(victim).kill(&blow(150.0)), Ok(Outcome::Killed));
        assert_eq!(stage.posture(victim), Posture::Down);
        stage.run(2.0 * stage.dt);
        let mass: f32 = stage
            .bodies(victim)
            .iter()
            .map(|&body| stage.graph()[body].mass())
            .sum();
        assert_in!(
            -stage.fall_velocity(victim).z * mass,
            125.0..175.0,
            "{build:?}"
        );
        stage.orders(victim).get_up();
        stage.run(6.0);
        assert!(stage.reacting(victim).is_dead());
        assert_eq!(stage.posture(victim), Posture::Down);
        assert_in!(stage.place_of(victim, Role::Head).y, 0.0..0.5, "{build:?}");
        assert_eq!(stage.orders(victim).kill(&blow(1.0)), Ok(Outcome::Pushed));
    }
}

#[test]
fn a_hit_that_is_then_given_as_the_kill_pushes_once() {
    let speed = |wait: Option<usize>| {
        let mut stage = Stage::with_floor();
        let victim = stage.character(Build::Person, Vec3::zeros());
        if let Some(ticks) = wait {
            stage.hit(victim, &blow(100.0)).unwrap();
            stage.run(ticks as f32 * stage.dt);
        }
        stage.orders(victim).kill(&blow(100.0)).unwrap();
        stage.run(2.0 * stage.dt);
        stage.fall_velocity(victim).z
    };
    for ticks in [0, 1] {
        assert_in!(speed(Some(ticks)) / speed(None), 0.9..1.1, "after {ticks}");
    }
}

#[test]
fn a_kill_needs_no_profile_and_no_such_role_but_a_misspelt_bone_is_a_mistake() {
    let mut stage = Stage::with_floor();
    let toy = stage.rigged(&skeletons::Skeleton::toy(), Vec3::zeros());
    stage.run(0.1);
    let refusal = stage.orders(toy).kill(&Hit::new("melee", "Haed"));
    assert!(matches!(refusal, Err(Refusal::UnknownBone { .. })));
    stage.tick();
    stage.expect_log(&["Haed", "Head"]);
    assert_eq!(
        stage.orders(toy).kill(&Hit::new("none", Role::ClavicleL)),
        Ok(Outcome::Killed)
    );
}

type Prepare = fn(&mut Stage, Handle<Node>);

const STATES: [(&str, Prepare); 8] = [
    ("standing", |_, _| {}),
    ("flinching", |stage, one| {
        stage.hit(one, &punch("flop", "chest", 4.0)).unwrap();
        stage.run(0.5);
    }),
    ("just felled", Stage::fell),
    ("in a fall's first tick", |stage, one| {
        stage.fell(one);
        stage.tick();
    }),
    ("falling", |stage, one| {
        stage.fell(one);
        stage.run(0.5);
    }),
    ("asleep", Stage::corpse),
    ("frozen", |stage, one| {
        stage.corpse(one);
        stage.orders(one).freeze().unwrap();
        stage.run(0.1);
    }),
    ("getting up", |stage, one| {
        stage.fell(one);
        stage.until(8.0, |stage| stage.posture(one) == Posture::GettingUp);
        stage.run(0.2);
    }),
];

#[test]
fn a_reset_stands_it_on_its_root_in_one_tick_from_any_state() {
    for (build, (state, prepare)) in BUILDS
        .into_iter()
        .flat_map(|build| STATES.map(|state| (build, state)))
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        let (nodes, height) = (
            stage.graph().traverse_handle_iter(one).count(),
            stage.place_of(one, Role::Head).y,
        );
        prepare(&mut stage, one);
        stage.orders(one).reset();
        let spawn = v(9.0, 0.0, 4.0);
        stage.graph_mut()[one].set_position(spawn);
        assert_eq!(stage.posture(one), Posture::Standing, "{state}");
        stage.tick();
        let script = stage.reacting(one);
        assert!(!script.is_reacting() && !script.is_dead() && !script.is_frozen());
        let head = stage.place_of(one, Role::Head) - spawn;
        assert_in!(
            (head - Vec3::y() * height).norm(),
            0.0..0.3,
            "{build:?} {state}"
        );
        assert_eq!(
            stage.graph().traverse_handle_iter(one).count(),
            nodes,
            "{build:?} {state}"
        );
        let before = stage.places(one);
        let sway = stage.peak(0.5, |stage| stage.moved_from(one, &before));
        assert_eq!(
            sway > 0.001,
            build != Build::Person,
            "{build:?} is animated after {state}"
        );
        stage.fell(one);
        stage.until(1.5, |stage| stage.place_of(one, Role::Pelvis).y < 0.4);
        stage.until(8.0, |stage| stage.posture(one) == Posture::Standing);
    }
}

#[test]
fn every_state_survives_a_save_and_a_reset_after_it() {
    for (build, (state, prepare)) in BUILDS
        .into_iter()
        .flat_map(|build| STATES.map(|state| (build, state)))
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        let nodes = stage.graph().traverse_handle_iter(one).count();
        prepare(&mut stage, one);
        let status = |script: &hit_react::HitReact| {
            (
                script.posture() == Posture::Down,
                script.is_dead(),
                script.is_frozen(),
            )
        };
        let (before, places) = (status(stage.reacting(one)), stage.places(one));
        stage.save_and_load();
        stage.run(0.1);
        assert_eq!(status(stage.reacting(one)), before, "{build:?} {state}");
        if before.1 {
            assert_in!(
                stage.moved_from(one, &places),
                0.0..0.03,
                "{build:?} {state}"
            );
        }
        stage.orders(one).reset();
        stage.run(0.1);
        assert_in!(
            stage.place_of(one, Role::Head).y,
            1.2..1.9,
            "{build:?} {state}"
        );
        assert_eq!(
            stage.graph().traverse_handle_iter(one).count(),
            nodes,
            "{build:?} {state}"
        );
    }
}

#[test]
fn a_corpse_that_is_reset_in_its_pool_is_never_drawn_lying_again() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.corpse(one);
        stage.graph_mut()[one].set_enabled(false);
        stage.run(0.5);
        stage.orders(one).reset();
        stage.graph_mut()[one].set_position(v(5.0, 0.0, 0.0));
        stage.graph_mut()[one].set_enabled(true);
        stage.watch(0.5, |stage| {
            let head = stage.place_of(one, Role::Head);
            assert_in!((head - v(5.0, 1.5, 0.0)).norm(), 0.0..0.4, "{build:?}");
        });
        assert!(stage.hit(one, &blow(20.0)).is_ok());
    }
}

#[test]
fn a_disabled_character_is_not_found_refuses_hits_and_comes_back_unhit() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(game::Gait::Idle);
    let (muzzle, aim) = (v(0.0, 1.2, 5.0), -Vec3::z());
    let is_found = |stage: &Stage| {
        let own = stage
            .reacting(pair.hit)
            .cast_ray(stage.graph(), muzzle, aim, 9.0);
        let any = hit_react::cast_ray(stage.graph(), muzzle, aim, 9.0, Filter::default());
        assert_eq!(own.is_some(), any.is_some());
        any.is_some()
    };
    assert!(is_found(&stage));
    stage.hit(pair.hit, &punch("flop", "chest", 4.0)).unwrap();
    for node in [pair.hit, pair.twin] {
        stage.graph_mut()[node].set_enabled(false);
    }
    assert!(!is_found(&stage));
    stage.watch(0.2, |stage| {
        assert_eq!(stage.hit(pair.hit, &blow(50.0)), Err(Refusal::Disabled));
        assert_eq!(
            stage.orders(pair.hit).kill(&blow(50.0)),
            Err(Refusal::Disabled)
        );
        assert_eq!(stage.orders(pair.hit).knock_down(), Err(Refusal::Disabled));
    });
    for node in [pair.hit, pair.twin] {
        stage.graph_mut()[node].set_enabled(true);
    }
    stage.run(2.0 * stage.dt);
    assert_in!(stage.peak(0.5, |stage| stage.worst(pair)), 0.0..0.01);
    assert!(is_found(&stage));
    assert!(stage.hit_events().contains(&EventKind::Ended));
}

#[test]
fn a_fall_that_is_disabled_goes_on_when_it_is_enabled() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.fell(one);
        stage.run(0.4);
        stage.graph_mut()[one].set_enabled(false);
        stage.run(0.5);
        stage.graph_mut()[one].set_enabled(true);
        assert_in!(
            stage.peak(1.5, |stage| stage.fastest_limb(one)),
            1.0..12.0,
            "{build:?}"
        );
        stage.until(8.0, |stage| stage.posture(one) == Posture::Standing);
    }
}

#[test]
fn deleting_the_pelvis_body_in_mid_fall_leaves_no_node_behind() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        let nodes = stage.graph().node_count();
        stage.fell(one);
        stage.run(0.3);
        let pelvis = stage.bodies(one)[0];
        stage.graph_mut().remove_node(pelvis);
        stage.run(0.1);
        stage.expect_log(&["removed"]);
        assert!(
            stage
                .reacting(one)
                .setup_error()
                .unwrap()
                .contains("removed")
        );
        // Its own ragdoll has lost that body and its collider.
        let lost = if build == Build::Extra { 0 } else { 2 };
        assert_eq!(stage.graph().node_count(), nodes - lost, "{build:?}");
    }
}
