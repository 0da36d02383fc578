//! Bodies that fly into a character.

use fyrox::scene::rigidbody::RigidBodyType;
use game::Gait;
use hit_react::{EventKind, HitReact, Posture, Role};
use tests::{skeletons::Skeleton, stage::add_box, *};

/// A small plain body with no weight, flying along −Z.
fn missile(stage: &mut Stage, x: f32, y: f32, mass: f32, speed: f32) -> Handle<RigidBody> {
    let body = add_box(
        stage.graph_mut(),
        "Missile",
        v(x, y, 0.7 + speed * 0.1),
        Vec3::repeat(0.16),
        RigidBodyType::Dynamic,
    );
    stage.graph_mut()[body].set_mass(mass);
    stage.graph_mut()[body].set_gravity_scale(0.0);
    stage.launch(body, v(0.0, 0.0, -speed));
    body
}

#[test]
fn a_body_bounces_off_and_the_limb_that_it_struck_reacts_once() {
    for (x, y, role) in [
        (0.0, 1.62, Role::Head),
        (0.0, 1.15, Role::Chest),
        (0.13, 0.3, Role::CalfL),
    ] {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(Gait::Idle);
        let body = missile(&mut stage, x, y, 5.0, 10.0);
        assert_in!(
            stage.peak(0.6, |stage| stage.deflection(pair, role)),
            3.0..90.0,
            "{role}"
        );
        assert_in!(stage.graph()[body].lin_vel().z, -4.0..5.0, "{role}");
        let struck = stage.bone(pair.hit, role);
        let events = stage.hit_events();
        assert!(
            matches!(events[..], [EventKind::Struck { .. }, EventKind::Started { bone, by, .. }] if bone == struck && by == Some(body.to_base())),
            "{role} {events:?}"
        );
    }
}

#[test]
fn the_reaction_grows_with_momentum_from_the_scripts_threshold() {
    let flinch = |mass: f32, speed: f32, set_up: fn(&mut HitReact)| {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(Gait::Idle);
        set_up(stage.script(pair.hit));
        missile(&mut stage, 0.0, 1.2, mass, speed);
        stage.peak(0.8, |stage| stage.deflection(pair, Role::Chest))
    };
    let usual = flinch(3.0, 6.0, |_| {});
    assert_in!(flinch(3.0, 12.0, |_| {}) / usual, 1.7..2.3);
    assert_in!(flinch(6.0, 6.0, |_| {}) / usual, 1.5..2.1);
    assert_in!(flinch(0.5, 6.0, |_| {}), 0.0..0.001);
    assert_in!(
        flinch(3.0, 6.0, |script| script.impacts.min_momentum = 30.0),
        0.0..0.001
    );
    assert_in!(
        flinch(3.0, 6.0, |script| script.impacts.enabled = false),
        0.0..0.001
    );
}

#[test]
fn a_character_with_no_capsule_stops_a_body_with_its_limbs() {
    let mut stage = Stage::with_floor();
    let pair = super::rigs::pair_of(&mut stage, &Skeleton::person(), |_, name| name.into());
    let (strikes, passes) = (
        missile(&mut stage, 0.0, 1.4, 5.0, 30.0),
        missile(&mut stage, 0.6, 0.9, 5.0, 30.0),
    );
    assert_in!(
        stage.peak(0.4, |stage| stage.deflection(pair, Role::Chest)),
        5.0..90.0
    );
    assert_in!(stage.graph()[strikes].lin_vel().z, 0.0..15.0);
    assert_eq!(stage.graph()[passes].lin_vel().z, -30.0);
}

#[test]
fn a_body_knocks_a_character_down_only_past_the_set_strength() {
    for (mass, posture) in [(5.0, Posture::Standing), (25.0, Posture::Down)] {
        let mut stage = Stage::with_floor();
        let robot = stage.robots(Gait::Idle).hit;
        stage.script::<HitReact>(robot).knock_down.strength = Some(120.0);
        missile(&mut stage, 0.0, 1.2, mass, 10.0);
        stage.run(0.5);
        assert_eq!(stage.posture(robot), posture);
    }
}
