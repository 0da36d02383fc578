//! What is left behind, and what survives being disabled, copied, saved or removed.

use super::rigs::pair_of;
use fyrox::scene::{pivot::PivotBuilder, rigidbody::RigidBodyType};
use game::Gait;
use hit_react::{HitReact, Posture, Refusal, Role};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};
use tests::{actors::*, skeletons::Skeleton, stage::at, *};

thread_local! {
    /// The bytes that this thread has allocated and not freed.
    static HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Every node under the character but its root, with all that a hit or a fall might change.
fn census(stage: &Stage, character: Handle<Node>) -> Vec<String> {
    let nodes = stage
        .graph()
        .traverse_iter(character)
        .skip(1)
        .map(|(handle, node)| {
            let local = node.local_transform();
            let body = node
                .cast::<RigidBody>()
                .map(|body| (body.body_type(), stage.settings_of(handle.to_variant())));
            let place = (
                **local.position(),
                local.rotation().to_rotation_matrix(),
                **local.pre_rotation(),
                **local.post_rotation(),
            );
            format!(
                "{handle} {} {:?}",
                node.name(),
                (
                    node.parent(),
                    node.is_enabled(),
                    node.is_globally_enabled(),
                    place,
                    body
                )
            )
        });
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort();
    nodes
}

#[test]
fn a_thousand_hits_and_twenty_falls_leave_nodes_bones_and_memory_as_they_were() {
    let mut stage = Stage::with_floor();
    let pair = pair_of(
        &mut stage,
        &Skeleton {
            pre_rotations: true,
            ..Skeleton::person()
        },
        |_, name| name.into(),
    );
    let (before, nodes) = (census(&stage, pair.hit), stage.graph().node_count());
    let (mut refused, mut held) = (0, Vec::new());
    for round in 0..20 {
        for index in 0..50 {
            let (profile, bone) = (
                ["melee", "shot", "flop"][index % 3],
                ["chest", "hand_l", "head", "thigh_r"][index % 4],
            );
            refused += usize::from(stage.hit(pair.hit, &punch(profile, bone, 3.0)).is_err());
            stage.tick();
        }
        stage.script::<HitReact>(pair.hit).knock_down().unwrap();
        stage.tick();
        stage.until(9.0, |stage| stage.posture(pair.hit) == Posture::Standing);
        stage.graph_mut()[pair.hit].set_position(v(0.0, 0.0, round as f32));
        stage.run(0.1);
        stage.hit_events();
        held.push(HELD.get());
    }
    assert_in!(refused, 1..900);
    assert_eq!(stage.graph().node_count(), nodes);
    for (now, before) in census(&stage, pair.hit).iter().zip(&before) {
        assert_eq!(now, before);
    }
    assert_in!(held[19] - held[9], isize::MIN..64 * 1024, "{held:?}");
}

#[derive(Clone, Copy, Debug)]
enum Moment {
    Flinching,
    StartingToFall,
    Down,
    GettingUp,
}

fn bring_to(stage: &mut Stage, character: Handle<Node>, moment: Moment) {
    stage.hit(character, &punch("melee", "chest", 4.0)).unwrap();
    stage.run(0.1);
    if !matches!(moment, Moment::Flinching) {
        stage.script::<HitReact>(character).knock_down().unwrap();
        stage.tick();
    }
    match moment {
        Moment::Down => stage.run(0.5),
        Moment::GettingUp => {
            stage.until(6.0, |stage| stage.posture(character) == Posture::GettingUp);
            stage.run(0.2);
        }
        _ => {}
    }
}

#[track_caller]
fn assert_recovers_and_reacts(stage: &mut Stage, pair: Pair, what: &str) {
    stage.tick();
    stage.until(9.0, |stage| {
        stage.posture(pair.hit) == Posture::Standing && !stage.reacting(pair.hit).is_reacting()
    });
    stage.tick();
    let standing = stage.bend(pair, Role::Chest);
    let count = |node| stage.graph().traverse_iter(node).count();
    assert_eq!(count(pair.hit), count(pair.twin), "{what}");
    // A copy's clip need not be in step with the twin's.
    assert_in!(standing, 0.0..6.0, "{what}");
    stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
    assert_in!(
        stage.peak(0.4, |stage| stage.bend(pair, Role::Chest)),
        standing + 4.0..45.0,
        "{what}"
    );
}

#[test]
fn a_character_survives_being_disabled_copied_saved_or_removed_at_any_moment() {
    for moment in [
        Moment::Flinching,
        Moment::StartingToFall,
        Moment::Down,
        Moment::GettingUp,
    ] {
        let mut stage = Stage::with_floor();
        let mut pair = stage.robots(Gait::Idle);
        stage.graph_mut()[pair.hit]
            .as_rigid_body_mut()
            .set_body_type(RigidBodyType::Dynamic);
        bring_to(&mut stage, pair.hit, moment);
        stage.graph_mut()[pair.hit].set_enabled(false);
        stage.run(0.2);
        stage.graph_mut()[pair.hit].set_enabled(true);
        assert_recovers_and_reacts(&mut stage, pair, &format!("disabled while {moment:?}"));

        bring_to(&mut stage, pair.hit, moment);
        stage.save_and_load();
        assert_recovers_and_reacts(&mut stage, pair, &format!("loaded while {moment:?}"));

        bring_to(&mut stage, pair.hit, moment);
        let copy = stage.copy(pair.hit);
        stage
            .graph_mut()
            .remove_node(std::mem::replace(&mut pair.hit, copy));
        assert_recovers_and_reacts(&mut stage, pair, &format!("copied while {moment:?}"));
        assert_eq!(
            stage.graph()[copy].as_rigid_body().body_type(),
            RigidBodyType::Dynamic
        );
    }
}

#[test]
fn bones_with_no_track_come_back_exactly_after_a_save_or_the_scripts_removal() {
    let mut stage = Stage::with_floor();
    let pair = pair_of(&mut stage, &Skeleton::person(), |_, name| name.into());
    let before = census(&stage, pair.hit);
    bring_to(&mut stage, pair.hit, Moment::Flinching);
    stage.save_and_load();
    stage.tick();
    stage.until(1.0, |stage| !stage.reacting(pair.hit).is_reacting());
    stage.tick();
    assert_in!(stage.worst(pair), 0.0..0.001);
    bring_to(&mut stage, pair.hit, Moment::Down);
    stage.graph_mut()[pair.hit].remove_script(0);
    stage.run(0.1);
    assert_eq!(census(&stage, pair.hit).len(), before.len());
    let [head, twins] =
        [pair.hit, pair.twin].map(|node| stage.drawn(stage.named(node, "Head")).translation.y);
    assert_in!(head - twins, -1e-4..1e-4);
}

#[test]
fn a_bad_set_up_gives_one_message_and_the_game_goes_on() {
    let mut stage = Stage::with_floor();
    let bare = PivotBuilder::new(at("Scarecrow", Vec3::zeros()).with_script(HitReact::default()))
        .build(stage.graph_mut());
    stage.run(0.2);
    stage.expect_log(&["Scarecrow", "`ragdoll`", "build one"]);
    assert_eq!(
        stage.hit(bare.to_base(), &punch("melee", "chest", 1.0)),
        Err(Refusal::NotReady)
    );

    let robot = stage.robots(Gait::Idle).hit;
    stage.hit(robot, &punch("melee", "chest", 4.0)).unwrap();
    let limb = stage.named(robot, "head limb");
    stage.graph_mut().remove_node(limb);
    stage.run(0.2);
    stage.expect_log(&["Robot", "was removed"]);
}

/// Without the ballast this never ends, for some numbers of ticks before the script starts.
#[test]
fn limbs_that_leave_a_world_with_only_a_wall_do_not_hang_its_queries() {
    for ticks in 1..=8 {
        let mut stage = Stage::void();
        stage.wall(v(1.0, 1.0, 2.0), Vec3::repeat(0.5));
        let robot = stage.instance("data/prefabs/robot.rgs", Vec3::zeros());
        let mut script = stage.script::<HitReact>(robot).clone();
        script.knock_down.strength = None;
        let [capsule, ragdoll] = ["Capsule", "Ragdoll"].map(|name| stage.named(robot, name));
        let graph = stage.graph_mut();
        graph.remove_node(capsule);
        graph[robot].remove_all_scripts();
        graph[robot].as_rigid_body_mut().set_gravity_scale(0.0);
        graph[ragdoll].set_enabled(true);
        (0..ticks).for_each(|_| stage.tick());
        stage.graph_mut()[robot].add_script(script);
        stage.run(0.2);
        assert!(stage.hit(robot, &punch("melee", "chest", 4.0)).is_ok());
        assert_in!(
            stage.peak(0.3, |stage| stage.weight(robot, Role::Chest)),
            0.5..0.71
        );
    }
}
