//! Corpses that cost nothing.

use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::{Filter, Found, Posture, Refusal, Role};
use tests::{cast::*, *};

fn simulated_bodies(stage: &Stage) -> usize {
    let bodies = stage
        .graph()
        .linear_iter()
        .filter_map(|node| node.cast::<RigidBody>());
    bodies
        .filter(|body| body.is_globally_enabled() && body.body_type() == RigidBodyType::Dynamic)
        .count()
}

#[test]
fn a_frozen_corpse_has_no_bodies_keeps_its_pose_and_thaws_from_it() {
    for (build, wait) in BUILDS
        .into_iter()
        .flat_map(|build| [(build, 0.4), (build, 6.0)])
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        assert_eq!(stage.orders(one).freeze(), Err(Refusal::NotDown));
        stage.orders(one).kill(&blow(120.0)).unwrap();
        stage.run(wait);
        let lying = stage.places(one);
        stage.orders(one).freeze().unwrap();
        assert_in!(
            stage.peak(1.0, |stage| stage.moved_from(one, &lying)),
            0.0..1e-4,
            "{build:?}"
        );
        assert_eq!(
            (simulated_bodies(&stage), stage.posture(one)),
            (0, Posture::Down)
        );
        assert_eq!(stage.hit(one, &blow(50.0)), Err(Refusal::Frozen));
        let above = stage.place_of(one, Role::Spine) + Vec3::y() * 3.0;
        let found = hit_react::cast_ray(stage.graph(), above, -Vec3::y(), 9.0, Filter::default());
        assert!(matches!(found, Some(Found::Limb(_))), "{build:?}");

        stage.orders(one).thaw();
        assert_in!(
            stage.peak(0.05, |stage| stage.moved_from(one, &lying)),
            0.0..0.02,
            "{build:?}"
        );
        assert_eq!(simulated_bodies(&stage), lying.len());
        stage.until(8.0, |stage| stage.sleeps(one));
        assert_in!(stage.place_of(one, Role::Head).y, 0.0..0.7, "{build:?}");
        assert!(stage.reacting(one).is_dead());
    }
}

#[test]
fn a_frozen_corpse_stays_as_it_lies_when_its_script_is_removed_and_in_a_save() {
    for (build, wait) in BUILDS
        .into_iter()
        .flat_map(|build| [(build, 0.0), (build, 0.5)])
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.orders(one).kill(&blow(120.0)).unwrap();
        stage.run(2.0);
        let head = stage.bone(one, Role::Head);
        let lying = stage.drawn(head).translation.vector;
        stage.orders(one).freeze().unwrap();
        stage.run(wait);
        stage.graph_mut()[one].remove_script(0);
        let assert_lies = |stage: &mut Stage| {
            let moved = stage.peak(0.5, |stage| {
                (stage.drawn(head).translation.vector - lying).norm()
            });
            assert_in!(moved, 0.0..1e-3, "{build:?} after {wait} s");
            assert_eq!(simulated_bodies(stage), 0);
        };
        assert_lies(&mut stage);
        stage.save_and_load();
        assert_lies(&mut stage);
    }
}

#[test]
fn a_living_character_that_was_frozen_gets_up_on_request() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    stage.fell(one);
    stage.run(1.2);
    stage.orders(one).freeze().unwrap();
    stage.watch(4.0, |stage| assert_eq!(stage.posture(one), Posture::Down));
    stage.orders(one).get_up();
    stage.until(6.0, |stage| stage.posture(one) == Posture::Standing);
}

#[test]
fn beyond_the_cap_the_oldest_corpses_are_frozen_and_no_living_one_is() {
    let mut stage = Stage::with_floor();
    let crowd: Vec<_> = (0..6)
        .map(|index| stage.character(Build::Extra, Vec3::x() * 3.0 * index as f32))
        .collect();
    assert_eq!(stage.reacting(crowd[0]).knock_down.max_simulated, None);
    crowd
        .iter()
        .for_each(|&one| stage.orders(one).knock_down.max_simulated = Some(3));
    stage.orders(crowd[0]).knock_down.rest_time = 60.0;
    stage.fell(crowd[0]);
    for &one in crowd[1..].iter().rev() {
        stage.orders(one).kill(&blow(120.0)).unwrap();
        stage.run(3.0);
        assert_in!(simulated_bodies(&stage) / stage.bodies(one).len(), 1..=3);
    }
    let frozen: Vec<_> = crowd
        .iter()
        .map(|&one| stage.reacting(one).is_frozen())
        .collect();
    assert_eq!(frozen, [false, false, false, true, true, true]);
    crowd
        .iter()
        .for_each(|&one| assert_in!(stage.place_of(one, Role::Head).y, 0.0..0.7));
}

#[test]
fn the_cap_is_met_exactly_when_the_newest_corpses_come_to_rest_first() {
    let mut stage = Stage::with_floor();
    let place = |index: usize| {
        v(
            3.0 * (index % 6) as f32,
            0.01 * (24 - index) as f32,
            3.0 * (index / 6) as f32,
        )
    };
    let crowd: Vec<_> = (0..24)
        .map(|index| stage.add(Build::Extra, place(index)))
        .collect();
    stage.run(0.2);
    for &one in &crowd {
        stage.orders(one).knock_down.max_simulated = Some(5);
        stage.orders(one).kill(&blow(120.0)).unwrap();
    }
    stage.run(5.0);
    let simulated = crowd
        .iter()
        .filter(|&&one| !stage.reacting(one).is_frozen());
    assert_eq!(simulated.count(), 5);
}
