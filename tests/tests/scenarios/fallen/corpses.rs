//! Corpses sleep, and wake when they should.

use fyrox::scene::{
    collider::{BitMask, InteractionGroups},
    joint::JointParams,
    rigidbody::RigidBodyType,
};
use hit_react::{EventKind, Hit, Impulse, Posture, Role};
use knockabout_support::scene::shape;
use tests::{actors::*, cast::*, props::add_joint, stage::add_box, *};

fn assert_sleeps_within_5_s_of_landing(
    stage: &mut Stage,
    one: Handle<Node>,
    degrees: f32,
    name: &str,
) {
    let push = Impulse::Momentum(yaw(degrees) * v(0.0, 0.0, -120.0));
    stage
        .orders(one)
        .kill(&Hit::new("melee", Role::Chest).linear(push))
        .unwrap();
    let has_landed = |event: &EventKind| matches!(event, EventKind::Landed { .. });
    stage.until(3.0, |stage| stage.hit_events().iter().any(has_landed));
    stage.run(5.0);
    assert!(stage.sleeps(one), "{name}, pushed at {degrees}°");
    let lying = stage.places(one);
    stage.run(3.0);
    assert!(stage.sleeps(one), "{name}, pushed at {degrees}°");
    assert_in!(stage.moved_from(one, &lying), 0.0..0.005, "{name}");
}

#[test]
fn a_corpse_sleeps_within_5_s_of_landing_whichever_way_it_fell() {
    for (build, turn) in BUILDS
        .into_iter()
        .flat_map(|build| (0..8).map(move |turn| (build, turn)))
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        assert_sleeps_within_5_s_of_landing(
            &mut stage,
            one,
            45.0 * turn as f32,
            &format!("{build:?}"),
        );
    }
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn the_corpse_of_a_third_party_human_sleeps_too() {
    for prefab in third_party_humans() {
        for turn in 0..8 {
            let mut stage = Stage::with_floor();
            let one = stage.stranger(&prefab, Vec3::zeros());
            assert_sleeps_within_5_s_of_landing(&mut stage, one, 45.0 * turn as f32, &prefab);
        }
    }
}

#[test]
fn corpses_sleep_on_a_slope_on_stairs_and_in_a_pile() {
    let mut stage = Stage::with_floor();
    let slope = stage.wall(v(-20.0, 1.0, 0.0), v(12.0, 0.5, 12.0));
    stage.graph_mut()[slope].set_rotation(Quat::from_scaled_axis(Vec3::x() * -0.25));
    for step in 0..10 {
        let step = step as f32;
        stage.wall(
            v(20.0, 0.09 + 0.18 * step, -1.5 + 0.3 * step),
            v(6.0, 0.18, 0.3),
        );
    }
    let places = [
        v(-20.0, 1.3, 0.0),
        v(20.0, 1.1, 0.0),
        v(0.0, 0.0, 0.0),
        v(0.2, 0.0, 0.7),
        v(-0.1, 0.0, 1.4),
    ];
    let corpses = places.map(|place| stage.character(Build::Person, place));
    for one in corpses {
        stage.orders(one).kill(&blow(80.0)).unwrap();
    }
    stage.run(0.1);
    stage.until(12.0, |stage| corpses.iter().all(|&one| stage.sleeps(one)));
}

#[test]
fn a_corpse_does_not_creep_in_a_minute() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    stage.corpse(one);
    let lying = stage.places(one);
    assert_in!(
        stage.peak(60.0, |stage| stage.moved_from(one, &lying)),
        0.0..0.001
    );
}

#[test]
fn a_corpse_twitches_when_shot_and_goes_back_to_sleep() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.corpse(one);
        let lying = stage.places(one);
        let shot = Hit::new("shot", Role::LowerarmL).linear(Impulse::Velocity(v(1.0, 3.0, 2.0)));
        stage.hit(one, &shot).unwrap();
        assert_in!(
            stage.peak(1.0, |stage| stage.moved_from(one, &lying)),
            0.005..0.3,
            "{build:?}"
        );
        stage.until(5.0, |stage| stage.sleeps(one));
    }
}

#[test]
fn no_push_is_lost_while_a_corpse_settles_or_sleeps() {
    for wait in [0.0, 0.3, 0.8, 1.4, 1.9, 4.0] {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Person, Vec3::zeros());
        stage.orders(one).kill(&blow(120.0)).unwrap();
        stage.until(5.0, |stage| {
            stage.hit_events().contains(&EventKind::CameToRest)
        });
        stage.run(wait);
        let lying = stage.place_of(one, Role::Pelvis);
        let ram = add_box(
            stage.graph_mut(),
            "Ram",
            v(lying.x - 1.5, 0.26, lying.z),
            Vec3::repeat(0.5),
            RigidBodyType::Dynamic,
        );
        stage.graph_mut()[ram].set_mass(200.0);
        stage.launch(ram, v(6.0, 0.0, 0.0));
        stage.run(1.5);
        assert_in!(
            stage.place_of(one, Role::Pelvis).x - lying.x,
            0.3..6.0,
            "after {wait} s"
        );
    }
}

#[test]
fn a_sleeping_corpse_falls_when_its_floor_is_removed_disabled_or_driven_away() {
    let losses: [fn(&mut Stage, Handle<RigidBody>); 3] = [
        |stage, floor| stage.graph_mut().remove_node(floor),
        |stage, floor| _ = stage.graph_mut()[floor].set_enabled(false),
        |stage, floor| stage.launch(floor, v(0.0, -3.0, 0.0)),
    ];
    for (index, lose) in losses.into_iter().enumerate() {
        let mut stage = Stage::with_floor();
        let kind = RigidBodyType::KinematicVelocityBased;
        let shelf = add_box(
            stage.graph_mut(),
            "Shelf",
            v(0.0, 2.9, 0.0),
            v(9.0, 0.2, 9.0),
            kind,
        );
        let one = stage.character(Build::Person, Vec3::y() * 3.0);
        stage.corpse(one);
        lose(&mut stage, shelf);
        stage.run(1.5);
        assert_in!(
            stage.place_of(one, Role::Pelvis).y,
            0.0..0.5,
            "loss {index}"
        );
    }
}

/// Joins a new body to a fallen character's left foot.
fn tie(stage: &mut Stage, one: Handle<Node>, kind: RigidBodyType) -> Handle<RigidBody> {
    let foot = stage
        .reacting(one)
        .limbs()
        .find(|limb| limb.role == Role::FootL)
        .unwrap()
        .body;
    let at = stage.position(foot);
    let hook = add_box(
        stage.graph_mut(),
        "Hook",
        at + Vec3::y() * 0.2,
        Vec3::repeat(0.05),
        kind,
    );
    stage.tick();
    add_joint(
        stage.graph_mut(),
        at,
        [hook, foot],
        JointParams::BallJoint(Default::default()),
    );
    hook
}

#[test]
fn a_body_that_the_games_own_joint_has_dragged_stays_down_until_it_is_let_go() {
    for build in BUILDS {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.orders(one).knock_down.rest_time = 5.0;
        stage.fell(one);
        stage.run(0.1);
        stage.until(8.0, |stage| stage.sleeps(one));
        stage.orders(one).knock_down.rest_time = 0.5;
        stage.orders(one).knock_down.stay_down = true;
        let (hook, from) = (
            tie(&mut stage, one, RigidBodyType::KinematicVelocityBased),
            stage.place_of(one, Role::Pelvis),
        );
        stage.orders(one).knock_down.stay_down = false;
        stage.launch(hook, v(0.0, 0.0, 1.0));
        stage.run(2.0);
        stage.launch(hook, Vec3::zeros());
        stage.watch(10.0, |stage| {
            assert_eq!(stage.posture(one), Posture::Down, "{build:?}")
        });
        assert_in!(
            stage.place_of(one, Role::Pelvis).z - from.z,
            0.8..3.0,
            "{build:?}"
        );
        stage.graph_mut().remove_node(hook);
        stage.until(6.0, |stage| stage.posture(one) == Posture::Standing);
    }
}

#[test]
fn a_light_thing_that_is_joined_to_a_limb_does_not_hold_it_down() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    stage.fell(one);
    stage.run(0.5);
    tie(&mut stage, one, RigidBodyType::Dynamic);
    stage.until(8.0, |stage| stage.posture(one) == Posture::Standing);
}

#[test]
fn a_fall_meets_a_floor_with_any_solver_groups_even_one_that_is_added_in_mid_air() {
    let all = u32::MAX;
    for (memberships, filter) in [
        (1, all),
        (2, all),
        (1 << 5, 1),
        (all, 4),
        (1, 1),
        (1 << 31, all),
    ] {
        for is_late in [false, true] {
            let mut stage = Stage::with_floor();
            let add_floor = |stage: &mut Stage| {
                let floor = stage.wall(v(0.0, 2.5, 0.0), v(30.0, 1.0, 30.0));
                let collider = shape::colliders(stage.graph(), floor).next().unwrap().0;
                let groups = InteractionGroups::new(BitMask(memberships), BitMask(filter));
                stage.graph_mut()[collider].set_solver_groups(groups);
            };
            if !is_late {
                add_floor(&mut stage);
            }
            let one = stage.character(Build::Person, Vec3::y() * 3.5);
            stage.orders(one).knock_down.stay_down = true;
            stage.orders(one).knock_down().unwrap();
            stage.hit(one, &punch("melee", "chest", 4.0)).unwrap();
            stage.run(0.1);
            if is_late {
                add_floor(&mut stage);
            }
            let name = format!("{memberships:#x} {filter:#x}, late: {is_late}");
            assert_in!(
                stage.peak(2.0, |stage| stage.fastest_limb(one)),
                1.0..12.0,
                "{name}"
            );
            stage
                .places(one)
                .iter()
                .for_each(|limb| assert_in!(limb.y, 2.98..3.9, "{name}"));
            stage.orders(one).get_up();
            stage.until(5.0, |stage| stage.posture(one) == Posture::Standing);
        }
    }
}
