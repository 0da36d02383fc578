//! Knock-down and get-up.

use fyrox::{
    generic_animation::RootMotionSettings,
    scene::{animation::AnimationPlayer, rigidbody::RigidBodyType},
};
use game::Gait;
use hit_react::{EventKind, HitReact, Outcome, Posture, Role};
use knockabout_support::scene::space::angle_between;
use tests::{actors::*, stage::add_box, *};

fn fell(stage: &mut Stage, robot: Handle<Node>, speed: f32) {
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.hit(robot, &punch("melee", "chest", speed)).unwrap();
}

#[test]
fn a_hit_fells_only_past_the_set_strength_which_is_off_by_default() {
    assert_eq!(HitReact::default().knock_down.strength, None);
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    stage.script::<HitReact>(robot).knock_down.strength = Some(150.0);
    assert!(matches!(
        stage.hit(robot, &punch("melee", "chest", 2.0)),
        Ok(Outcome::Started { .. })
    ));
    assert_eq!(
        stage.hit(robot, &punch("melee", "chest", 7.0)),
        Ok(Outcome::KnockedDown)
    );
    stage.run(1.2);
    let head = stage.drawn(stage.bone(robot, Role::Head)).translation;
    assert!(head.y < 0.4 && head.z < -1.0, "{head:?}");
    stage.until(6.0, |stage| stage.posture(robot) == Posture::Standing);
    assert!(matches!(
        stage.hit_events()[..],
        [
            EventKind::Struck { .. },
            EventKind::Struck { .. },
            EventKind::Started { .. },
            EventKind::Ended,
            EventKind::KnockedDown,
            EventKind::Landed { .. },
            EventKind::CameToRest,
            EventKind::GotUp
        ]
    ));
}

#[test]
fn a_runner_keeps_its_momentum_while_its_capsule_and_root_motion_wait() {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Run);
    let (capsule, player, root) = (
        robot.to_variant::<RigidBody>(),
        stage.named(robot, "AnimationPlayer"),
        stage.named(robot, "root"),
    );
    stage.graph_mut()[capsule].set_body_type(RigidBodyType::Dynamic);
    let clips = stage
        .graph_mut()
        .try_get_mut_of_type::<AnimationPlayer>(player)
        .unwrap()
        .animations_mut();
    clips
        .find_by_name_mut("run")
        .unwrap()
        .1
        .set_root_motion_settings(Some(RootMotionSettings {
            node: root,
            ..Default::default()
        }));
    let speed = |stage: &Stage| {
        stage
            .graph()
            .try_get_of_type::<AnimationPlayer>(player)
            .unwrap()
            .animations()
            .find_by_name_ref("run")
            .unwrap()
            .1
            .speed()
    };
    stage.watch(0.5, |stage| stage.launch(capsule, v(0.0, 0.0, 6.0)));
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.run(0.05);
    let (stopped_at, pelvis) = (stage.position(robot), stage.bone(robot, Role::Pelvis));
    let from = stage.drawn(pelvis).translation.z;
    stage.watch(0.1, |stage| stage.launch(capsule, v(0.0, 0.0, 6.0)));
    assert_in!((stage.drawn(pelvis).translation.z - from) / 0.1, 4.5..7.5);
    assert_in!((stage.position(robot) - stopped_at).norm(), 0.0..1e-4);
    assert_eq!(speed(&stage), 0.0);
    stage.until(8.0, |stage| stage.posture(robot) == Posture::Standing);
    assert_in!(stage.position(robot).z - stopped_at.z, 1.5..6.0);
    assert_eq!(
        (speed(&stage), stage.graph()[capsule].body_type()),
        (1.0, RigidBodyType::Dynamic)
    );
    stage.run(0.5);
    assert_in!(stage.position(robot).y, -0.02..0.02);
}

/// Runs a whole get-up, asserting that no bone pops. Returns how the chest faced 0.45 s in.
fn get_up(speed: f32, set_up: fn(&mut HitReact)) -> (f32, f32) {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    set_up(stage.script(pair.hit));
    fell(&mut stage, pair.hit, speed);
    stage.run(1.0);
    let (mut last, mut rising, mut facing) = (stage.drawn_limbs(pair.hit), 0.0, 0.0);
    stage.watch(5.0, |stage| {
        let now = stage.drawn_limbs(pair.hit);
        for (limb, (now, last)) in now.iter().zip(&last).enumerate() {
            assert_in!(
                (now.translation.vector - last.translation.vector).norm(),
                0.0..0.1,
                "{rising} s into it"
            );
            assert_in!(
                angle_between(&now.rotation, &last.rotation).to_degrees(),
                0.0..14.0,
                "{rising} s into it"
            );
            assert_in!(
                now.translation.y,
                -0.02..2.0,
                "limb {limb}, {rising} s into it"
            );
        }
        rising += stage.dt * f32::from(stage.posture(pair.hit) == Posture::GettingUp);
        facing = if rising < 0.45 {
            stage.reacting(pair.hit).facing(stage.graph()).unwrap().y
        } else {
            facing
        };
        last = now;
    });
    assert_eq!(stage.posture(pair.hit), Posture::Standing);
    assert_in!(stage.worst(pair), 0.0..0.01);
    (facing, rising)
}

#[test]
fn it_gets_up_with_the_clip_for_the_way_it_lies_and_never_pops() {
    let (on_back, on_front) = (get_up(5.0, |_| {}), get_up(-5.0, |_| {}));
    assert!(
        on_back.0 > 0.6 && on_front.0 < -0.6,
        "{on_back:?} {on_front:?}"
    );
    assert_in!(on_back.1, 1.85..1.95);
}

#[test]
fn with_no_clip_the_blend_style_goes_straight_to_the_running_animation() {
    let blend = |script: &mut HitReact| {
        script.knock_down.face_up_clip.clear();
        script.knock_down.get_up_style = hit_react::GetUpStyle::Blend;
    };
    assert_in!(get_up(5.0, blend).1, 0.75..0.85);
}

#[test]
fn a_misspelt_clip_is_named_and_the_character_gets_up_all_the_same() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    stage.script::<HitReact>(robot).knock_down.face_up_clip = "get_up_from_bak".into();
    fell(&mut stage, robot, 5.0);
    stage.until(6.0, |stage| stage.posture(robot) == Posture::Standing);
    stage.expect_log(&["Robot", "face_up_clip", "get_up_from_back"]);
}

#[test]
fn it_stands_up_clear_of_a_wall_and_on_its_own_side() {
    let mut stage = Stage::with_floor();
    stage.wall(v(0.0, 1.5, -0.75), v(6.0, 3.0, 0.1));
    let robot = stage.robots(Gait::Idle).hit;
    fell(&mut stage, robot, 6.0);
    stage.until(9.0, |stage| stage.posture(robot) == Posture::Standing);
    assert_in!(stage.position(robot).z, -0.401..1.5);
    assert_in!(stage.position(robot).y, -0.01..0.01);
}

#[test]
fn a_fallen_character_pushes_and_is_pushed_and_can_stay_down() {
    let mut stage = Stage::with_floor();
    let skittle = add_box(
        stage.graph_mut(),
        "Skittle",
        v(0.0, 0.3, -1.3),
        v(0.5, 0.6, 0.2),
        RigidBodyType::Dynamic,
    );
    let robot = stage.robots(Gait::Idle).hit;
    stage.script::<HitReact>(robot).knock_down.stay_down = true;
    fell(&mut stage, robot, 5.0);
    stage.run(5.0);
    assert_eq!(stage.posture(robot), Posture::Down);
    assert_in!(
        (stage.position(skittle) - v(0.0, 0.3, -1.3)).norm(),
        0.15..9.0
    );

    let pelvis = stage.bone(robot, Role::Pelvis);
    let lying = stage.drawn(pelvis).translation.vector;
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
    assert_in!(stage.drawn(pelvis).translation.x - lying.x, 0.3..6.0);
    stage.script::<HitReact>(robot).get_up();
    stage.until(6.0, |stage| stage.posture(robot) == Posture::Standing);
}

#[test]
fn it_can_be_knocked_down_again_while_it_gets_up() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    stage.graph_mut()[robot]
        .as_rigid_body_mut()
        .set_body_type(RigidBodyType::Dynamic);
    fell(&mut stage, robot, 5.0);
    stage.until(5.0, |stage| stage.posture(robot) == Posture::GettingUp);
    stage.run(1.2);
    fell(&mut stage, robot, 5.0);
    // It holds its head up as it lands, and then lets it down.
    stage.until(2.5, |stage| {
        stage.drawn(stage.bone(robot, Role::Head)).translation.y < 0.5
    });
    assert_eq!(stage.posture(robot), Posture::Down);
    stage.until(8.0, |stage| stage.posture(robot) == Posture::Standing);
    assert_eq!(
        stage.graph()[robot].as_rigid_body().body_type(),
        RigidBodyType::Dynamic
    );
}

#[test]
fn a_skin_is_not_culled_while_its_body_is_away_from_its_node() {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    let skin = stage.named(robot, "Skin");
    stage.run(0.1);
    fell(&mut stage, robot, 4.0);
    stage.run(0.5);
    assert!(!stage.graph()[skin].frustum_culling());
    stage.script::<HitReact>(robot).knock_down.stay_down = true;
    let copy = stage.copy(robot);
    stage.tick();
    stage.script::<HitReact>(copy).reset();
    stage.tick();
    assert!(stage.graph()[stage.named(copy, "Skin")].frustum_culling());
    assert!(!stage.graph()[skin].frustum_culling());
    stage.script::<HitReact>(robot).knock_down.stay_down = false;
    stage.until(6.0, |stage| stage.posture(robot) == Posture::Standing);
    assert!(stage.graph()[skin].frustum_culling());
}

#[test]
fn a_hitch_at_any_moment_of_a_fall_leaves_the_body_whole_on_a_thin_floor() {
    for ticks in [1, 2, 10, 25, 40] {
        let mut stage = Stage::void();
        stage.wall(v(0.0, -0.15, 0.0), v(40.0, 0.3, 40.0));
        let robot = stage.robots(Gait::Idle).hit;
        let usual = stage.dt;
        stage.script::<HitReact>(robot).knock_down.stay_down = true;
        fell(&mut stage, robot, 5.0);
        stage.run(ticks as f32 * usual);
        stage.dt = 1.0;
        stage.tick();
        stage.dt = usual;
        stage.run(1.5);
        for limb in stage.drawn_limbs(robot) {
            assert_in!(limb.translation.y, -0.03..0.6, "after {ticks} ticks");
        }
        let head = stage.drawn(stage.bone(robot, Role::Head));
        assert_in!(head.translation.z, -5.0..-1.0, "after {ticks} ticks");
        stage.script::<HitReact>(robot).get_up();
        stage.until(5.0, |stage| stage.posture(robot) == Posture::Standing);
    }
}

#[test]
fn a_body_that_never_stops_twitching_in_one_place_still_gets_up() {
    let mut stage = Stage::with_floor();
    let robot = stage.robots(Gait::Idle).hit;
    fell(&mut stage, robot, 3.0);
    let (limbs, mut speed) = (stage.reacting(robot).limbs().collect::<Vec<_>>(), 0.5);
    stage.run(0.5);
    let seconds = stage.until(12.0, |stage| {
        speed = -speed;
        limbs
            .iter()
            .for_each(|limb| stage.launch(limb.body, v(speed, 0.0, 0.0)));
        stage.posture(robot) == Posture::GettingUp
    });
    assert_in!(seconds, 7.5..10.0);
}
