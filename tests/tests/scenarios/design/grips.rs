//! A grip holds a fallen body down. A body's `can_sleep` and a node's name do not.

use fyrox::scene::{
    collider::{ColliderBuilder, ColliderShape},
    pivot::PivotBuilder,
};
use game::Gait;
use hit_react::{HitReact, Posture, grip};
use tests::{actors::*, stage::at, *};

/// Long enough for a robot to fall, lie still and stand up, in seconds.
const RECOVERY: f32 = 7.0;

/// Knocks a robot down, and returns its limbs' bodies.
fn fell(stage: &mut Stage, robot: Handle<Node>) -> Vec<Handle<RigidBody>> {
    stage.run(0.1);
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.hit(robot, &punch("melee", "chest", 4.0)).unwrap();
    stage.run(0.3);
    assert_eq!(stage.posture(robot), Posture::Down);
    stage
        .reacting(robot)
        .limbs()
        .map(|limb| limb.body)
        .collect()
}

fn pivot(stage: &mut Stage, name: &str) -> Handle<Node> {
    let pivot = PivotBuilder::new(at(name, Vec3::zeros()));
    pivot.build(stage.graph_mut()).to_base()
}

#[track_caller]
fn assert_stays_down(stage: &mut Stage, robot: Handle<Node>) {
    stage.run(RECOVERY);
    assert_eq!(stage.posture(robot), Posture::Down);
}

#[track_caller]
fn assert_gets_up(stage: &mut Stage, robot: Handle<Node>) {
    stage.until(RECOVERY, |stage| stage.posture(robot) == Posture::Standing);
}

#[test]
fn limbs_that_cannot_sleep_do_not_hold_a_character_down() {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    for limb in fell(&mut stage, robot) {
        stage.graph_mut()[limb].set_can_sleep(false);
    }
    assert_gets_up(&mut stage, robot);
}

#[test]
fn a_character_stays_down_until_the_last_grip_on_any_limb_is_released() {
    for add in [
        |stage: &mut Stage| stage.robot(Vec3::zeros(), Gait::Idle),
        |stage: &mut Stage| stage.extra(Vec3::zeros()),
    ] {
        let mut stage = Stage::with_floor();
        let robot = add(&mut stage);
        let limb = *fell(&mut stage, robot).last().unwrap();
        let holders = ["Dog", "Hook"].map(|name| pivot(&mut stage, name));
        for holder in holders {
            grip::take(stage.graph_mut(), limb, holder);
        }
        for holder in holders {
            assert_stays_down(&mut stage, robot);
            grip::release(stage.graph_mut(), limb, holder);
        }
        assert!(!grip::is_gripped(stage.graph(), limb));
        assert_gets_up(&mut stage, robot);
    }
}

#[test]
fn a_grip_ends_with_its_holder_and_is_not_saved() {
    let ends: [fn(&mut Stage, Handle<Node>); 2] = [
        |stage, holder| stage.graph_mut().remove_node(holder),
        |stage, _| stage.save_and_load(),
    ];
    for end in ends {
        let mut stage = Stage::with_floor();
        let robot = stage.robot(Vec3::zeros(), Gait::Idle);
        let (pelvis, holder) = (fell(&mut stage, robot)[0], pivot(&mut stage, "Hook"));
        grip::take(stage.graph_mut(), pelvis, holder);
        assert_stays_down(&mut stage, robot);
        end(&mut stage, holder);
        assert!(!grip::is_gripped(stage.graph(), pelvis));
        stage.tick();
        assert_gets_up(&mut stage, robot);
    }
}

#[test]
fn a_users_nodes_may_have_the_name_of_a_falls_own() {
    const NAME: &str = "HitReact fall";
    for saves_as_it_falls in [false, true] {
        let mut stage = Stage::with_floor();
        let robot = stage.robot(Vec3::zeros(), Gait::Idle);
        let (ragdoll, limb) = (
            stage.named(robot, "Ragdoll"),
            stage.named(robot, "head limb"),
        );
        let marker = pivot(&mut stage, NAME);
        let graph = stage.graph_mut();
        let helmet = ColliderBuilder::new(at(NAME, Vec3::zeros()));
        let helmet = helmet.with_shape(ColliderShape::ball(0.05)).build(graph);
        graph.link_nodes(helmet, limb);
        graph.link_nodes(marker, graph[ragdoll].parent());
        graph[ragdoll].set_name(NAME);
        let named = |stage: &Stage| {
            let nodes = stage
                .graph()
                .pair_iter()
                .filter(|(_, node)| node.name() == NAME);
            let states = nodes.map(|(handle, node)| (handle, node.parent()));
            states.collect::<Vec<_>>()
        };
        let before = named(&stage);
        assert_eq!(before.len(), 3);
        for _ in 0..2 {
            fell(&mut stage, robot);
            if saves_as_it_falls {
                stage.save_and_load();
                stage.tick();
            }
            assert_gets_up(&mut stage, robot);
            assert_eq!(named(&stage), before);
            assert!(stage.graph()[helmet].is_enabled());
        }
    }
}
