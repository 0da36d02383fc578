//! Bodies that fly into the robot.

use super::trace::Trace;
use fyrox::scene::rigidbody::RigidBodyType;
use game::Gait;
use hit_react::{EventKind, Role};
use tests::{stage::add_box, *};

pub fn traces() -> Vec<Trace> {
    let kinematic = RigidBodyType::KinematicVelocityBased;
    // A kinematic body is irresistible, unless it has been given a mass.
    let irresistible = impact("impact-kinematic", kinematic, None);
    let light = impact("impact-kinematic-5kg", kinematic, Some(5.0));
    assert_in!(irresistible.distance_from(&light, "head"), 0.02..1.0);
    let thrown = impact("impact-thrown", RigidBodyType::Dynamic, Some(5.0));
    vec![thrown, irresistible, light]
}

fn impact(name: &str, kind: RigidBodyType, mass: Option<f32>) -> Trace {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.run(0.3);
    let (start, size) = (v(0.05, 1.3, 1.0), Vec3::repeat(0.16));
    let missile = add_box(stage.graph_mut(), "Missile", start, size, kind);
    if let Some(mass) = mass {
        stage.graph_mut()[missile].set_mass(mass);
    }
    stage.launch(missile, v(0.0, 0.0, -5.0));
    let mut trace =
        Trace::new(name, 3).bones(&stage, robot, &[Role::Chest, Role::Head, Role::HandL]);
    let mut strikers = Vec::new();
    trace.record_with(&mut stage, 1.0, |stage| {
        for event in stage.hit_events() {
            let EventKind::Started { by, .. } = event else {
                continue;
            };
            strikers.push(by);
            // Like a fist, it draws back. Nothing else would keep it from going through the chest.
            if kind != RigidBodyType::Dynamic {
                stage.launch(missile, v(0.0, 0.0, 5.0));
            }
        }
    });
    assert_eq!(strikers, [Some(missile.to_base())], "in {name}");
    trace
}
