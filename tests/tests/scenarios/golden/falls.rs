//! A stagger, a fall, and getting up.
//!
//! A tumble is chaotic. A few bits of rounding stay under 0.01 mm while the body is in the air, and
//! grow to 4 mm and 3° once it strikes the floor. So the landing has a trace of its own, with a
//! wider tolerance, and a get-up starts from a body that has been laid down and has struck nothing.

use super::trace::{Tolerance, Trace};
use game::Gait;
use hit_react::{GetUpStyle, HitReact, Posture, Role};
use knockabout_support::scene::space::{self, Frame};
use tests::{actors::punch, *};

const BONES: [Role; 4] = [Role::Pelvis, Role::Head, Role::HandL, Role::FootR];

pub fn traces() -> Vec<Trace> {
    let [in_the_air, landing] = fall("fall", 0.0);
    // Muscles that meet the floor magnify any rounding, so only the way down is compared.
    let [caught, _] = fall("caught-fall", 1.0);
    vec![
        in_the_air,
        landing,
        caught,
        stagger(),
        get_up("get-up-from-back", -90.0, |_| {}),
        get_up("get-up-from-front", 90.0, |_| {}),
        get_up("get-up-without-clips", -90.0, |script| {
            script.knock_down.face_up_clip.clear();
            script.knock_down.face_down_clip.clear();
            script.knock_down.get_up_style = GetUpStyle::Blend;
        }),
        get_up("rise-from-back", -90.0, |script| {
            script.knock_down.face_up_clip.clear()
        }),
        get_up("rise-from-front", 90.0, |script| {
            script.knock_down.face_down_clip.clear()
        }),
    ]
}

fn stagger() -> Trace {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.run(0.3);
    let mut trace = Trace::new("stagger", 4)
        .node("character", robot)
        .bones(&stage, robot, &BONES);
    stage.hit(robot, &punch("shove", "chest", 7.0)).unwrap();
    trace.record(&mut stage, 2.0);
    trace
}

fn fall(name: &str, consciousness: f32) -> [Trace; 2] {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.run(0.3);
    let mut in_the_air = Trace::new(name, 2).bones(&stage, robot, &BONES);
    let mut landing = Trace::new("fall-landing", 4).bones(&stage, robot, &BONES);
    landing.tolerance = Tolerance {
        millimetres: 12.0,
        degrees: 8.0,
    };
    stage.script::<HitReact>(robot).knock_down.consciousness = consciousness;
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.hit(robot, &punch("melee", "chest", 4.0)).unwrap();
    in_the_air.record(&mut stage, 0.4 - 0.1 * consciousness);
    landing.record(&mut stage, 0.6);
    assert_eq!(stage.posture(robot), Posture::Down);
    [in_the_air, landing]
}

/// Tips a character that has just begun to fall about X, in one piece, and leaves it weightless
/// just above the floor.
fn lay_down(stage: &mut Stage, character: Handle<Node>, degrees: f32) {
    let tip = Quat::from_scaled_axis(Vec3::x() * degrees.to_radians());
    let tip = space::pose(Vec3::y() * 0.25, tip);
    *stage.graph_mut().physics.gravity = Vec3::zeros();
    let limbs: Vec<_> = stage.reacting(character).limbs().collect();
    for limb in limbs {
        let upright = Frame::of(stage.graph(), limb.body.to_base()).pose();
        space::place(stage.graph_mut(), limb.body.to_base(), &(tip * upright));
        stage.launch(limb.body, Vec3::zeros());
        stage.graph_mut()[limb.body].set_ang_vel(Vec3::zeros());
    }
}

fn get_up(name: &str, degrees: f32, set_up: fn(&mut HitReact)) -> Trace {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    set_up(stage.script(robot));
    stage.script::<HitReact>(robot).knock_down.consciousness = 0.0;
    stage.run(0.3);
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.run(0.05);
    lay_down(&mut stage, robot, degrees);
    stage.until(5.0, |stage| stage.posture(robot) == Posture::GettingUp);
    let mut trace = Trace::new(name, 6)
        .node("character", robot)
        .bones(&stage, robot, &BONES);
    trace.record(&mut stage, if name.starts_with("rise") { 3.4 } else { 2.2 });
    assert_eq!(stage.posture(robot), Posture::Standing);
    trace
}
