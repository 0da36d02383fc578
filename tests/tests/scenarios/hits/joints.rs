//! Muscles, limits, walls and the trunk.

use fyrox::scene::collider::ColliderShape;
use game::Gait;
use hit_react::{Hit, Impulse, Role};
use knockabout_support::scene::space::{self, Frame};
use tests::{actors::*, project::scratch_file, skeletons::Skeleton, *};

fn with_muscles(name: &str, muscles: &str) -> String {
    let file = scratch_file(&format!("{name}.physanim"), muscles);
    profile(name, &format!("{SHARP}, physical_anim_profile: \"{file}\""))
}

/// Two people in a T pose, with no clip.
fn people(stage: &mut Stage) -> Pair {
    super::rigs::pair_of(stage, &Skeleton::person(), |_, name| name.into())
}

#[test]
fn with_no_impulse_muscles_and_limits_leave_a_run_alone() {
    let mut stage = Stage::with_floor();
    stage.wall(v(0.5, 1.0, 0.0), v(0.3, 2.0, 3.0));
    let pair = stage.robots(Gait::Run);
    stage
        .hit(pair.hit, &Hit::new(profile("no_impulse", SHARP), "pelvis"))
        .unwrap();
    assert_in!(stage.peak(1.0, |stage| stage.worst(pair)), 0.0..0.1);
    assert_eq!(stage.weight(pair.hit, Role::FootL), 1.0);
}

#[test]
fn with_flop_a_raised_arm_falls_and_hangs_and_with_muscles_it_stays() {
    for (profile, drop) in [("flop", 0.48..0.56), ("bump", -0.001..0.001)] {
        let mut stage = Stage::with_floor();
        let pair = people(&mut stage);
        stage
            .hit(pair.hit, &Hit::new(profile, "upperarm_l"))
            .unwrap();
        stage.run(1.4);
        assert_in!(-stage.offset(pair, Role::HandL).y, drop, "with {profile}");
    }
}

#[test]
fn a_limp_arm_lags_behind_a_start_and_survives_a_teleport() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    stage
        .hit(pair.hit, &Hit::new("flop", "upperarm_l"))
        .unwrap();
    stage.run(0.7);
    let hanging = stage.offset(pair, Role::HandL);
    stage.graph_mut()[pair.hit].set_position(v(40.0, 0.0, 0.0));
    assert_in!(
        stage.peak(0.2, |stage| (stage.offset(pair, Role::HandL) - hanging)
            .norm()),
        0.0..0.05
    );
    let mut time = 0.0;
    let lag = stage.peak(0.3, |stage| {
        time += stage.dt;
        stage.graph_mut()[pair.hit].set_position(v(40.0, 0.0, 5.0 * time * time));
        hanging.z - stage.offset(pair, Role::HandL).z
    });
    assert_in!(lag, 0.1..0.5);
}

#[test]
fn muscles_follow_their_file_bone_by_bone_and_a_new_hits_replace_them() {
    let swing = |name: &str, muscles: &str| {
        let mut stage = Stage::with_floor();
        let pair = people(&mut stage);
        stage
            .hit(
                pair.hit,
                &punch(&with_muscles(name, muscles), "upperarm_l", 1.0),
            )
            .unwrap();
        stage.peak(0.6, |stage| stage.bend(pair, Role::UpperarmL))
    };
    let soft = swing("soft", "(default: (hertz: 2))");
    assert_in!(soft / swing("stiff", "(default: (hertz: 4))"), 1.8..2.6);
    assert_eq!(
        swing(
            "one_bone",
            r#"(default: (hertz: 9), bones: [(bone: "upperarm_l", muscle: (hertz: 2))])"#
        ),
        soft
    );
    assert_in!(
        swing("weak", "(default: (hertz: 2, max_torque: 2))") / soft,
        1.5..20.0
    );
    assert_in!(
        swing("strong", "(default: (hertz: 2, max_torque: 9000))") / soft,
        0.99..1.01
    );

    let mut stage = Stage::with_floor();
    let pair = people(&mut stage);
    stage
        .hit(pair.hit, &Hit::new("flop", "upperarm_l"))
        .unwrap();
    stage.run(0.6);
    assert_in!(stage.bend(pair, Role::UpperarmL), 45.0..120.0);
    stage.hit(pair.hit, &Hit::new("shot", "head")).unwrap();
    stage.run(0.8);
    assert_in!(stage.weight(pair.hit, Role::UpperarmL), 0.99..=1.0);
    assert_in!(stage.bend(pair, Role::UpperarmL), 0.0..3.0);
}

#[test]
fn a_limb_that_starts_far_off_returns_the_short_way() {
    let free = scratch_file(
        "free.constraints",
        "(default: (swing_degrees: 180, twist_degrees: 180))",
    );
    let fields = format!("{SHARP}, constraint_profile: \"{free}\"");
    let limp = profile(
        "loose_limp",
        &format!("{fields}, physical_anim_profile: \"data/profiles/limp.physanim\""),
    );
    for degrees in [90.0_f32, 135.0, 179.0] {
        let mut stage = Stage::with_floor();
        stage
            .graph_mut()
            .physics
            .gravity
            .set_value_and_mark_modified(Vec3::zeros());
        let pair = people(&mut stage);
        stage.hit(pair.hit, &Hit::new(&limp, "hand_l")).unwrap();
        stage.run(0.1);
        // A limp hand stays where it is while its animation turns away from it.
        let turned =
            Frame::of(stage.graph(), stage.bone(pair.twin, Role::HandL)).pose() * yaw(degrees);
        let twins_hand = stage.bone(pair.twin, Role::HandL);
        space::place(stage.graph_mut(), twins_hand, &turned);
        let local = **stage.graph()[stage.bone(pair.twin, Role::HandL)]
            .local_transform()
            .rotation();
        let hand = stage.bone(pair.hit, Role::HandL);
        stage.graph_mut()[hand].set_rotation(local);
        stage.run(0.1);
        let mut last = stage.bend(pair, Role::HandL);
        assert_in!(last, degrees - 1.0..degrees + 1.0);
        stage
            .hit(
                pair.hit,
                &Hit::new(profile("loose_firm", &fields), "hand_l"),
            )
            .unwrap();
        let mut travelled = 0.0;
        stage.watch(0.9, |stage| {
            travelled += (std::mem::replace(&mut last, stage.bend(pair, Role::HandL)) - last).abs()
        });
        assert_in!(last, 0.0..0.5);
        assert_in!(travelled, degrees - 1.0..degrees * 1.05);
    }
}

#[test]
fn a_hundredfold_hit_beside_a_corner_keeps_lengths_and_limits_and_is_over_in_three_seconds() {
    let limited = profile(
        "limited",
        &format!("{SHARP}, constraint_profile: \"data/profiles/tight.constraints\""),
    );
    // The tight file allows 20° of swing with 15° of twist. The back's own box allows 35°, 28° and 28°.
    for (profile, most) in [(limited, 27.0), (profile("own_limits", SHARP), 56.0)] {
        let mut stage = Stage::with_floor();
        stage.wall(v(0.0, 1.5, -0.6), v(4.0, 3.0, 0.3));
        stage.wall(v(0.65, 1.5, 0.0), v(0.3, 3.0, 4.0));
        let pair = stage.robots(Gait::Idle);
        stage
            .hit(
                pair.hit,
                &Hit::new(&profile, "spine").linear(Impulse::Velocity(v(280.0, 0.0, -280.0))),
            )
            .unwrap();
        let bend = stage.peak(3.0, |stage| {
            assert_in!(stage.stretch(pair), 0.0..1e-4);
            stage
                .bend(pair, Role::Spine)
                .max(stage.bend(pair, Role::Chest))
        });
        assert_in!(bend, 10.0..most, "with {profile}");
        assert_in!(stage.worst(pair), 0.0..0.01);
    }
}

/// How far back the middle of the hand gets, in metres.
fn reach_back(wall: impl FnOnce(&mut Stage), speed: f32) -> f32 {
    let mut stage = Stage::with_floor();
    wall(&mut stage);
    let pair = people(&mut stage);
    stage
        .hit(
            pair.hit,
            &punch(
                &with_muscles("swing", "(default: (hertz: 1, damping_ratio: 0.3))"),
                "upperarm_l",
                speed,
            ),
        )
        .unwrap();
    stage.peak(0.8, |stage| {
        -stage
            .drawn(stage.named(pair.hit, "LeftFinger"))
            .translation
            .z
    })
}

#[test]
fn a_reacting_limb_stops_at_a_thin_wall_and_at_a_mesh() {
    let thin = |stage: &mut Stage| {
        stage.wall(v(0.0, 1.5, -0.275), v(4.0, 3.0, 0.05));
    };
    let mesh = |stage: &mut Stage| stage.sheet(v(0.0, 1.5, -0.25), Quat::identity(), 6.0);
    for speed in [4.0, 12.0] {
        assert_in!(reach_back(|_| {}, speed), 0.35..0.9);
        assert_in!(reach_back(thin, speed), 0.15..0.25, "at {speed} m/s");
        assert_in!(reach_back(mesh, speed), 0.15..0.25, "at {speed} m/s");
    }
}

#[test]
fn an_arm_stops_at_the_characters_own_trunk_but_not_at_its_capsule() {
    let travel = |sideways: f32| {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(Gait::Idle);
        let hit = Hit::new(with_muscles("flap", "(default: (hertz: 1))"), "upperarm_l");
        stage
            .hit(
                pair.hit,
                &hit.linear(Impulse::Velocity(v(sideways, 0.0, 0.0))),
            )
            .unwrap();
        let (mut out, mut clearance) = (0.0_f32, f32::MAX);
        stage.watch(0.6, |stage| {
            let chest = stage.named(pair.hit, "spine_02 shape");
            let half = match stage.graph()[chest].as_collider().shape() {
                ColliderShape::Cuboid(cuboid) => cuboid.half_extents,
                other => panic!("the chest is {other:?}"),
            };
            let place = stage.drawn(stage.bone(pair.hit, Role::Chest))
                * space::Place::of(stage.graph()[chest].local_transform()).pose();
            let elbow = space::point(
                &place.inverse(),
                stage
                    .drawn(stage.bone(pair.hit, Role::LowerarmL))
                    .translation
                    .vector,
            );
            clearance = clearance.min((elbow.abs() - half).max());
            out = out.max(stage.offset(pair, Role::LowerarmL).x.abs());
        });
        (out, clearance)
    };
    // Free, the elbow swings farther than the 0.12 m between it and the chest.
    assert_in!(travel(8.0).0, 0.15..0.25);
    assert_in!(travel(-8.0).1, 0.01..0.08);
}
