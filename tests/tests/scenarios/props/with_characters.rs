//! The two libraries together.

use game::Gait;
use hit_react::{HitReact, Posture, Role};
use knockabout_support::scene::shape;
use tests::*;
use whalium::*;

#[test]
fn a_thrown_prop_makes_a_character_flinch_or_fall_by_its_momentum() {
    for (mass, posture) in [
        (Mass::Light, Posture::Standing),
        (Mass::Medium, Posture::Down),
    ] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (stage.wearer(v(0.0, 0.0, -4.5)), stage.prop(0.0, -2.0, mass));
        let pair = stage.robots(Gait::Idle);
        stage.script::<HitReact>(pair.hit).knock_down.strength = Some(120.0);
        stage.grab(wearer, prop);
        stage.tell(wearer, GloveIntent::StartCharge);
        stage.run(1.0);
        stage.tell(wearer, GloveIntent::Throw);
        assert_in!(stage.peak(0.8, |stage| stage.worst(pair)), 8.0..=180.0);
        assert_eq!(stage.posture(pair.hit), posture);
    }
}

#[test]
fn a_prop_driven_by_a_pearl_makes_a_character_flinch() {
    let mut stage = Stage::with_floor();
    let pair = stage.robots(Gait::Idle);
    let pearl = stage.pearl(PearlKind::Push, v(0.0, 1.1, 3.5));
    stage.prop_with(v(0.0, 1.3, 2.5), |script| {
        *script.moveability = Moveability::StaticUntilInfluenced
    });
    assert_in!(stage.peak(0.5, |stage| stage.worst(pair)), 0.0..0.001);
    stage.activate(pearl);
    assert_in!(stage.peak(1.0, |stage| stage.worst(pair)), 5.0..90.0);
}

#[test]
fn a_fallen_character_is_dragged_thrown_and_reset_whole_and_gets_up_once_let_go() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(v(0.0, 0.0, -4.0));
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    let pelvis = *stage.script::<Whalium>(robot).body;
    let authored = shape::body_mass(stage.graph(), pelvis);
    stage.run(0.2);
    assert_eq!(stage.script::<Whalium>(robot).highlight(), None);
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.run(1.0);
    stage.grab(wearer, pelvis);
    stage.walk(wearer.body, v(1.5, 0.0, 0.0), 3.0);
    stage.run(4.0);
    let head = |stage: &Stage| {
        stage
            .drawn(stage.bone(robot, Role::Head))
            .translation
            .vector
    };
    assert_eq!(stage.posture(robot), Posture::Down);
    assert_in!(stage.position(pelvis).x, 4.0..5.0);
    assert_in!((head(&stage) - stage.position(pelvis)).norm(), 0.4..0.65);
    assert_in!(
        shape::body_mass(stage.graph(), pelvis) / authored,
        0.99..1.01
    );

    let from = stage.position(pelvis).z;
    stage.point(wearer, v(0.0, 0.5, 1.0));
    stage.tell(wearer, GloveIntent::StartCharge);
    stage.run(1.0);
    stage.tell(wearer, GloveIntent::Throw);
    stage.run(0.8);
    assert_in!(stage.position(pelvis).z - from, 2.0..9.0);
    stage.script::<Whalium>(robot).request_reset();
    stage.run(0.1);
    assert_in!(stage.position(pelvis).xz().norm(), 0.0..0.1);
    assert_in!((head(&stage) - stage.position(pelvis)).norm(), 0.4..0.65);
    stage.until(8.0, |stage| stage.posture(robot) == Posture::Standing);
    assert_in!(stage.position(robot).norm(), 0.0..1.2);
}

/// Asserts that a fallen robot comes to lie in one piece on the floor about the origin.
#[track_caller]
fn assert_lies_at_home(stage: &mut Stage, robot: Handle<Node>, context: &str) {
    stage.run(3.0);
    let limbs: Vec<_> = stage.reacting(robot).limbs().collect();
    for limb in limbs {
        let (body, bone) = (
            stage.position(limb.body),
            stage.drawn(limb.bone).translation.vector,
        );
        assert_in!((body - bone).norm(), 0.0..0.03, "{context}");
        assert_in!(body.y, -0.03..0.6, "{context}");
        assert_in!(body.xz().norm(), 0.0..2.5, "{context}");
    }
}

#[test]
fn a_robot_that_is_reset_as_its_fall_begins_arrives_whole() {
    for ticks in 0..4 {
        let mut stage = Stage::with_floor();
        let robot = stage.robots(Gait::Idle).hit;
        stage.graph_mut()[robot].set_position(v(6.0, 0.0, 0.0));
        stage.run(0.2);
        stage.script::<HitReact>(robot).knock_down.stay_down = true;
        stage.script::<HitReact>(robot).knock_down().unwrap();
        stage.run(ticks as f32 * stage.dt);
        stage.script::<Whalium>(robot).request_reset();
        assert_lies_at_home(&mut stage, robot, &format!("after {ticks} ticks"));
    }
}

#[test]
fn a_robot_that_is_reset_head_down_is_not_put_through_the_floor() {
    let mut stage = Stage::void();
    stage.wall(v(0.0, -0.02, 0.0), v(40.0, 0.04, 40.0));
    let robot = stage.robots(Gait::Idle).hit;
    stage.graph_mut()[robot].set_position(v(6.0, 9.0, 0.0));
    stage.graph_mut()[robot].set_rotation(Quat::from_scaled_axis(Vec3::x() * 3.0));
    stage.run(0.2);
    stage.script::<HitReact>(robot).knock_down.stay_down = true;
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.run(0.2);
    stage.script::<Whalium>(robot).request_reset();
    stage.tick();
    for limb in stage.reacting(robot).limbs() {
        let pose =
            knockabout_support::scene::space::Frame::of(stage.graph(), limb.body.to_base()).pose();
        assert_in!(
            shape::Solid::of(stage.graph(), limb.body).bottom(&pose),
            -0.05..2.0
        );
    }
    assert_lies_at_home(&mut stage, robot, "head down");
}

/// The robot with a ragdoll of its own or a shared one, as a prop.
fn character(stage: &mut Stage, is_shared: bool, place: Vec3) -> Handle<Node> {
    if !is_shared {
        return stage.robot(place, Gait::Idle);
    }
    let (robot, mut script) = (stage.extra(place), Whalium::default());
    *script.is_character = true;
    stage.graph_mut()[robot].add_script(script);
    robot
}

#[test]
fn a_fallen_character_is_dragged_by_whichever_limb_is_aimed_at_and_gets_up_once_let_go() {
    for (is_shared, role) in [false, true]
        .into_iter()
        .flat_map(|is_shared| [Role::FootL, Role::HandR, Role::Head].map(|role| (is_shared, role)))
    {
        let (mut stage, context) = (
            Stage::with_floor(),
            format!("by {role:?}, shared: {is_shared}"),
        );
        let robot = character(&mut stage, is_shared, Vec3::zeros());
        stage.run(0.2);
        stage.script::<HitReact>(robot).knock_down.stay_down = true;
        stage.script::<HitReact>(robot).knock_down().unwrap();
        stage.run(6.0);
        let place = |stage: &Stage, role| stage.drawn(stage.bone(robot, role)).translation.vector;
        let limb = stage
            .reacting(robot)
            .limbs()
            .find(|limb| limb.bone == stage.bone(robot, role))
            .unwrap();
        let middle = knockabout_support::scene::space::point(
            &stage.drawn(limb.body.to_base()),
            shape::Solid::of(stage.graph(), limb.body).centre,
        );
        let outward = (middle - place(&stage, Role::Pelvis)).xz().normalize();
        let (outward, start) = (v(outward.x, 0.0, outward.y), place(&stage, Role::Pelvis));
        let wearer = stage.wearer(v(middle.x, 0.0, middle.z) + outward * 1.5);
        stage.run(0.1);
        stage.look_at(wearer, middle);
        stage.tell(wearer, GloveIntent::StartPull);
        stage.until(1.0, |stage| {
            stage.script::<Whalium>(robot).held_by().is_some()
        });
        stage.script::<HitReact>(robot).knock_down.stay_down = false;
        stage.point(wearer, -outward - Vec3::y() * 0.3);
        let reach = (place(&stage, role) - start).norm();
        let fastest = stage.peak(4.0, |stage| {
            stage.launch(wearer.body, outward * 1.5);
            let limbs: Vec<_> = stage.reacting(robot).limbs().collect();
            limbs
                .into_iter()
                .map(|limb| stage.speed(limb.body))
                .fold(0.0, f32::max)
        });
        let (held, pelvis) = (place(&stage, role), place(&stage, Role::Pelvis));
        assert_eq!(stage.posture(robot), Posture::Down, "{context}");
        assert_in!(fastest, 1.4..8.0, "{context}");
        assert_in!((pelvis - start).dot(&outward), 4.5..6.5, "{context}");
        assert_in!((held - pelvis).dot(&outward), 0.5 * reach..1.4, "{context}");
        assert_in!(held.y - pelvis.y, 0.1..1.0, "{context}");
        assert_in!(pelvis.y, 0.0..0.45, "{context}");
        stage.launch(wearer.body, Vec3::zeros());
        stage.tell(wearer, GloveIntent::Drop);
        stage.until(12.0, |stage| stage.posture(robot) == Posture::Standing);
        stage.run(0.1);
        assert_eq!(stage.script::<Whalium>(robot).highlight(), None);
    }
}

#[test]
fn a_zone_that_spares_the_standing_resets_a_character_only_once_it_is_down() {
    for is_shared in [false, true] {
        let mut stage = Stage::with_floor();
        let robot = character(&mut stage, is_shared, Vec3::zeros());
        let zone = stage.zone(v(9.0, 1.0, 0.0), ZoneShape::Box, Vec3::repeat(4.0));
        *stage.script::<whalium::ResetZone>(zone).spares_standing = true;
        stage.run(0.2);
        stage.graph_mut()[robot].set_position(v(9.0, 0.0, 0.0));
        stage.run(0.5);
        let pelvis = |stage: &Stage| stage.drawn(stage.bone(robot, Role::Pelvis)).translation.x;
        assert_in!(pelvis(&stage), 8.9..9.1);
        stage.script::<HitReact>(robot).knock_down().unwrap();
        stage.run(0.5);
        assert_in!(pelvis(&stage), -0.5..0.5, "shared: {is_shared}");
    }
}

#[test]
fn a_character_with_a_shared_ragdoll_is_reset_standing_or_down_and_through_a_save() {
    let (mut stage, home) = (Stage::with_floor(), v(0.0, 0.0, 0.0));
    let robot = character(&mut stage, true, home);
    stage.zone(v(9.0, 1.0, 0.0), ZoneShape::Box, Vec3::repeat(2.0));
    stage.run(0.2);
    stage.graph_mut()[robot].set_position(v(9.0, 0.0, 0.0));
    stage.run(0.1);
    assert_in!((stage.position(robot) - home).norm(), 0.0..0.02);
    for is_saved in [false, true] {
        stage.graph_mut()[robot].set_position(v(-6.0, 0.0, 0.0));
        stage.run(0.2);
        stage.script::<HitReact>(robot).knock_down.stay_down = true;
        stage.script::<HitReact>(robot).knock_down().unwrap();
        stage.run(1.0);
        if is_saved {
            stage.save_and_load();
        }
        stage.script::<Whalium>(robot).request_reset();
        stage.run(2.0);
        let [pelvis, head] = [Role::Pelvis, Role::Head]
            .map(|role| stage.drawn(stage.bone(robot, role)).translation.vector);
        assert_in!((pelvis - home).norm(), 0.05..0.5, "saved: {is_saved}");
        assert_in!((head - pelvis).norm(), 0.4..0.65, "saved: {is_saved}");
        stage.script::<HitReact>(robot).reset();
        stage.run(0.2);
    }
}
