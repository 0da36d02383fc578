//! Each room is a puzzle, and none can be spoilt.

use super::harness::*;
use hit_react::{HitReact, Posture};
use whalium::{EventKind, Moveability, ResetCause};

/// Runs and jumps for the way out for half a minute. True if that solved the room.
fn run_for_it(level: &mut Level) -> bool {
    for tick in 0..1800 {
        let aside = level.place_of(level.player).x;
        let intents = level.intents();
        (intents.yaw, intents.movement) = (0.0, [aside.clamp(-0.5, 0.5), 1.0].into());
        intents.jump = tick % 47 == 0;
        level.stage.tick();
    }
    level.progress().solved() > 0
}

fn walking_does_not_solve(room: u32) {
    assert!(!run_for_it(&mut Level::at(room)));
}

#[test]
fn walking_does_solve_a_room_that_has_no_door() {
    let mut level = Level::at(5);
    let door = level.node("Door");
    level.stage.graph_mut().remove_node(door);
    assert!(run_for_it(&mut level));
}

fn is_solvable_after_losing_everything(room: u32) {
    let mut level = Level::at(room);
    let below = |test: fn(&Node) -> bool| -> Vec<Handle<Node>> {
        let nodes = level.stage.graph().traverse_iter(level.room());
        nodes
            .filter(|(_, node)| test(node))
            .map(|(handle, _)| handle)
            .collect()
    };
    let robots = below(|node| node.has_script::<HitReact>());
    let props = below(|node| {
        node.try_get_script::<Whalium>()
            .is_some_and(|prop| *prop.required)
    });
    assert!(!props.is_empty());
    // They have to let go of what they carry first.
    for &robot in &robots {
        level.stage.script::<HitReact>(robot).knock_down().unwrap();
    }
    level.stage.run(0.5);
    level.stage.until(30.0, |stage| {
        robots
            .iter()
            .all(|&robot| stage.script::<HitReact>(robot).posture() == Posture::Standing)
    });

    let pit = level.node("Pit");
    for prop in props {
        level
            .stage
            .script::<Whalium>(prop)
            .set_moveability(Moveability::AlwaysMoveable);
        level.put(
            prop,
            level.place_of(pit) + v(if [5, 8].contains(&room) { 0.0 } else { -3.0 }, -0.7, 0.0),
        );
        let body = level.stage.graph_mut()[prop].as_rigid_body_mut();
        body.set_lin_vel(v(0.0, -8.0, 0.0));
        body.wake_up();
        let reset = EventKind::Reset(ResetCause::Zone(level.stage.named(pit, "Zone")));
        level.stage.until(3.0, |stage| {
            stage.prop_events(prop.to_variant()).contains(&reset)
        });
    }
    level.solve(|_, _| {});
}

/// A save drops what is held, so it is made where the hand is empty: up to three times a room.
fn is_solvable_across_saves(room: u32) {
    let (mut next, mut saves) = (0.25, 0);
    Level::at(room).solve(|level, pilot| {
        if (next..1.0).contains(&pilot.share_done())
            && !level.is_holding()
            && level.intents().glove.is_empty()
            && level.intents().pearls.is_empty()
        {
            let intents = level.intents().clone();
            level.stage.save_and_load();
            *level.intents() = intents;
            (next, saves) = (pilot.share_done() + 0.25, saves + 1);
        }
    });
    assert_in!(saves, 1..=3);
}

/// As the editor's Play button plays it.
fn is_solvable_by_itself(file: &str) {
    let mut level = Level::of(&format!("data/rooms/{file}.rgs"), 1);
    level.solve(|_, _| {});
    assert!(level.progress().is_finished());
}

macro_rules! rooms {
    ($($name:ident: $number:literal, $file:literal;)*) => {$(
        mod $name {
            #[test]
            fn walking_to_the_exit_does_not_solve_it() {
                super::walking_does_not_solve($number);
            }

            #[test]
            fn it_can_be_solved_after_every_required_prop_was_thrown_in_the_pit() {
                super::is_solvable_after_losing_everything($number);
            }

            #[test]
            fn it_can_be_solved_after_a_save_and_load_midway() {
                super::is_solvable_across_saves($number);
            }

            #[test]
            fn its_scene_file_can_be_played_by_itself() {
                super::is_solvable_by_itself($file);
            }
        }
    )*};
}

rooms! {
    room_1: 1, "1-weight";
    room_2: 2, "2-stubborn";
    room_3: 3, "3-bridge";
    room_4: 4, "4-orb";
    room_5: 5, "5-robots";
    room_6: 6, "6-core";
    room_7: 7, "7-pen";
    room_8: 8, "8-track";
    room_9: 9, "9-dispatch";
}

#[test]
fn the_blank_room_can_be_played_by_itself() {
    is_solvable_by_itself("blank");
}
