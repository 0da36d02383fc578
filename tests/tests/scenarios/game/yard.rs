//! The yard, played through the player's own intents.

use game::{
    Door, Exit, Player,
    autoplay::{self, Happening::*},
};
use tests::*;

#[test]
fn the_player_pulls_throws_makes_the_robot_flinch_loses_a_crate_gets_it_back_and_opens_the_door() {
    let mut stage = Stage::void();
    let room = stage.headless.load(game::FIRST_ROOM.as_ref()).unwrap();
    let report = autoplay::play(&mut stage.headless, room);
    assert_eq!(report.stuck_at, None);
    let story: Vec<_> = report
        .entries
        .iter()
        .map(|entry| &entry.happening)
        .collect();
    assert!(
        matches!(&story[..], [
            Entered { .. }, PickedUp { prop: taken }, Thrown { speed, .. }, Flinched { character, by, .. }, Recovered { .. },
            PickedUp { .. }, Reset { prop: lost }, PickedUp { prop: back }, PickedUp { .. }, DoorOpened, ReachedExit,
        ] if *speed > 9.0 && character == "Robot" && [by, lost, back] == [taken; 3]),
        "{story:#?}"
    );
}

fn in_the_room() -> (Stage, impl Fn(&str) -> Handle<Node>) {
    let mut stage = Stage::void();
    let room = stage.instance(game::FIRST_ROOM, Vec3::zeros());
    stage.run(0.3);
    let names: Vec<_> = stage
        .graph()
        .traverse_iter(room)
        .map(|(handle, node)| (node.name_owned(), handle))
        .collect();
    (stage, move |name| {
        names.iter().find(|entry| entry.0 == name).unwrap().1
    })
}

#[test]
fn only_enough_weight_on_the_plate_opens_the_door_and_running_for_it_does_not_work() {
    let (mut stage, node) = in_the_room();
    for (name, place, open) in [
        ("Light crate", v(-4.9, 0.4, 6.0), 0.0),
        ("Player", v(-4.0, 0.1, 6.5), 1.0),
    ] {
        stage.graph_mut()[node(name)].set_position(place);
        stage.run(1.5);
        assert_eq!(
            stage.script::<Door>(node("Door")).openness(),
            open,
            "with {name}"
        );
    }
    for goal in [v(-0.8, 0.0, 9.5), v(0.0, 0.0, 13.0)] {
        for _ in 0..60 + 60 * usize::from(goal.z > 10.0) {
            let way = (goal - stage.position(node("Player"))).normalize();
            stage.script::<Player>(node("Player")).intents.movement = [-way.x, way.z].into();
            stage.tick();
        }
    }
    assert_in!(stage.position(node("Player")).z, 9.0..10.0);
    assert!(!stage.script::<Exit>(node("Exit")).is_reached());
}

#[test]
fn a_player_who_falls_in_the_pit_starts_again() {
    let (mut stage, node) = in_the_room();
    stage.graph_mut()[node("Player")].set_position(v(5.0, 0.5, 0.0));
    stage.run(1.5);
    assert_in!(
        (stage.position(node("Player")) - v(0.0, 0.0, -4.0)).norm(),
        0.0..0.05
    );
}
