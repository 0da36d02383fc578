//! Rooms that a designer builds: from the kit, from release 0.1, and with mistakes.

use super::harness::*;
use fyrox::scene::{Scene, graph::Graph, mesh::Mesh};
use knockabout_support::documents::atomic;
use std::{fs, path::Path};
use whalium::StreamedRoom;

type Edit = fn(&mut Graph);

const BLANK: &str = "data/rooms/blank.rgs";

fn edited(stage: &Stage, path: &str, edit: impl FnOnce(&mut Graph)) -> Scene {
    let mut scene = stage.headless.load(path.as_ref()).unwrap();
    edit(&mut scene.graph);
    scene
}

fn named(graph: &Graph, name: &str) -> Handle<Node> {
    graph.find_by_name_from_root(name).unwrap().0
}

fn script<'a, T: fyrox::script::ScriptTrait>(graph: &'a mut Graph, name: &str) -> &'a mut T {
    graph.try_get_script_of_mut(named(graph, name)).unwrap()
}

/// As the manual has it: a copy of the last room, with another file and no other change.
fn add_room(graph: &mut Graph, title: &str, prefab: &str) -> Handle<Node> {
    let (room, _) = graph.copy_node_inplace(named(graph, "Four Levers"), &mut |_, _| true);
    graph.link_nodes(room, named(graph, "Rooms"));
    graph[room].set_name(title);
    *script::<StreamedRoom>(graph, title).prefab = prefab.into();
    room
}

fn from_release_0_1(name: &str) -> String {
    project::scratch_file(
        name,
        &fs::read_to_string(project::workspace().join("tests/fixtures").join(name)).unwrap(),
    )
}

#[test]
fn new_rooms_and_one_from_release_0_1_follow_the_ninth_and_the_ending_follows_them() {
    let (mut stage, old) = (Stage::void(), from_release_0_1("v1.room.rgs"));
    let level = edited(&stage, game::project::LEVEL, |graph| {
        for (title, prefab) in [("Mine", BLANK), ("Old", &old), ("Mine too", BLANK)] {
            add_room(graph, title, prefab);
        }
    });
    let report = play_from(&mut stage.headless, level, 9);
    assert!(
        report
            .summary(0)
            .contains(r#""finished": true, "rooms": 4"#),
        "{report:?}"
    );
    assert!(happened(&report, |happening| *happening == Happening::Finished));
}

#[test]
fn a_room_of_robots_from_release_0_1_plays_on_todays_prefabs() {
    let mut level = Level::of(&from_release_0_1("v1.robots.rgs"), 1);
    level.solve(|_, _| {});
}

#[test]
fn the_level_of_release_0_1_plays_todays_six_rooms_with_todays_player() {
    let mut stage = Stage::void();
    let level = stage
        .headless
        .load(from_release_0_1("v1.level.rgs").as_ref())
        .unwrap();
    let report = play(&mut stage.headless, level);
    // The engine gives the old player its new glove.
    let logged: Vec<_> = stage
        .headless
        .take_log()
        .map(|message| message.content)
        .collect();
    assert!(
        logged.len() == 2
            && logged
                .iter()
                .all(|line| line.contains("Restoring integrity")),
        "{logged:?}"
    );
    assert!(
        report
            .summary(0)
            .contains(r#""finished": true, "rooms": 6"#),
        "{report:?}"
    );
}

#[test]
fn a_part_is_as_solid_as_it_is_scaled_however_it_is_turned() {
    let mut stage = Stage::with_floor();
    let wall = stage.instance("data/kit/wall.rgs", v(0.0, 6.0, 0.0));
    stage.graph_mut()[wall].set_scale(v(2.0, 12.0, 0.2));
    stage.graph_mut()[wall].set_rotation(Quat::new(Vec3::y() * 90_f32.to_radians()));
    stage.run(0.1);
    let reach = |from: Vec3| {
        let met =
            knockabout_support::scene::query::line(stage.graph(), from, v(0.0, 6.0, 0.0), &|_| {
                true
            });
        (met.unwrap().touch.point - v(0.0, 6.0, 0.0)).norm()
    };
    for (from, half) in [
        (v(9.0, 6.0, 0.0), 0.1),
        (v(0.0, 20.0, 0.0), 6.0),
        (v(0.0, 6.0, 9.0), 1.0),
    ] {
        assert_in!(reach(from) - half, -0.01..0.01, "from {from:?}");
    }
}

#[test]
fn a_wire_and_a_lamp_follow_a_plate_that_was_moved_and_light_with_it() {
    let scene = edited(&Stage::void(), BLANK, |graph| {
        let plate = named(graph, "Plate");
        graph[plate].set_position(v(-6.0, 0.0, 15.0));
    });
    let path = project::scratch_file("moved.rgs", &atomic::scene_text(&mut { scene }).unwrap());
    let mut level = Level::of(&path, 1);
    let (wire, prop, wiring) = (
        level.node("Wire from Plate"),
        level.node("Medium crate"),
        level.node("Wiring"),
    );
    let pieces = level.stage.graph()[wire].children().to_vec();
    let covers = |point: Vec3| {
        pieces.iter().any(|&piece| {
            let size = **level.stage.graph()[piece].local_transform().scale();
            (level.place_of(piece) - point).abs() <= size / 2.0
        })
    };
    for point in [v(-6.0, 0.0, 15.0), v(-1.8, 0.0, 19.95), v(0.0, 3.4, 19.8)] {
        assert!(covers(point), "{point:?}");
    }
    assert!(!covers(v(4.0, 0.0, 13.0)));
    let sample = *level.stage.script::<Wiring>(wiring).lit;
    let lit = level.stage.graph()[sample].as_mesh().surfaces()[0]
        .material()
        .clone();
    let count = |stage: &Stage| {
        let is_lit = |&&piece: &&Handle<Node>| {
            stage.graph()[piece].cast::<Mesh>().unwrap().surfaces()[0].material() == &lit
        };
        pieces.iter().filter(is_lit).count()
    };
    assert_eq!(count(&level.stage), 0);
    level.put(prop, v(-6.0, 0.4, 15.0));
    level.stage.until(1.0, |stage| count(stage) == pieces.len());
}

/// What `knockabout check` says of a scene, once it has been saved in a project.
fn check(root: &Path, mut scene: Scene) -> String {
    fs::write(
        root.join("data/mine.rgs"),
        atomic::scene_text(&mut scene).unwrap(),
    )
    .unwrap();
    let output = project::program("knockabout")
        .args(["check", "data/mine.rgs"])
        .current_dir(root)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.success(), !said.contains("error: "), "{said}");
    said
}

#[test]
fn the_check_finds_a_link_that_is_empty_or_leads_to_no_switch() {
    let (stage, root) = (Stage::void(), project::fresh("links"));
    let cases: [(Edit, &str); 5] = [
        (|_| {}, "errors: 0"),
        (
            |graph| script::<Door>(graph, "Door").plates.clear(),
            "\"Door\": Door's `plates` is empty; assign a switch",
        ),
        (
            |graph| script::<Door>(graph, "Door").plates.push(Handle::NONE),
            "\"Door\": Door's `plates[1]` is empty",
        ),
        (
            |graph| graph.remove_node(named(graph, "Plate")),
            "\"Door\": Door's `plates[0]` is empty",
        ),
        (
            |graph| *script::<Hint>(graph, "Hint 1").until = named(graph, "Medium crate"),
            "Hint's `until` names \"Medium crate\", which is no switch",
        ),
    ];
    for (edit, words) in cases {
        let said = check(&root, edited(&stage, BLANK, edit));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_check_finds_a_room_that_cannot_be_reached() {
    let (stage, root) = (Stage::void(), project::fresh("unreachable"));
    let flawed: [(&str, Edit); 3] = [
        ("no-exit", |graph| graph.remove_node(named(graph, "Exit"))),
        ("no-start", |graph| {
            graph.remove_node(named(graph, "A New Room"))
        }),
        ("walled", |graph| {
            let wall = named(graph, "Lintel");
            graph[wall].set_position(v(0.0, 1.0, 24.5));
        }),
    ];
    for (name, edit) in flawed {
        let text = atomic::scene_text(&mut edited(&stage, BLANK, edit)).unwrap();
        fs::write(root.join(format!("data/{name}.rgs")), text).unwrap();
    }
    let level = edited(&stage, game::project::LEVEL, |graph| {
        let stray = add_room(graph, "Stray", BLANK);
        graph.link_nodes(stray, graph.get_root());
        for name in ["no-exit", "no-start", "walled"] {
            add_room(graph, name, &format!("data/{name}.rgs"));
        }
    });
    let said = check(&root, level);
    for words in [
        "\"Stray\": this room cannot be reached, since it is no child of \"Rooms\"",
        "\"no-start\": this room cannot be reached, since \"no-exit\" has no Exit",
        "\"no-start\": its `prefab` has no Checkpoint",
        "\"The Giant\": this room cannot be reached, since \"Lintel\" stands behind the exit of \"walled\"",
        "errors: 4",
    ] {
        assert!(said.contains(words), "{words} is not in: {said}");
    }

    let typed = edited(&stage, game::project::LEVEL, |graph| {
        let (chain, room) = (named(graph, "Rooms"), named(graph, "The Giant"));
        graph[chain].remove_all_scripts();
        graph[room].local_transform_mut().offset(v(0.0, 0.0, 3.0));
    });
    let said = check(&root, typed);
    assert!(
        said.contains("it begins 3.0 m from the end of \"Four Levers\"")
            && said.contains("errors: 1"),
        "{said}"
    );
}

#[test]
fn the_check_warns_of_a_room_that_is_in_no_level() {
    let root = project::fresh("left-out");
    let mut room = edited(&Stage::void(), BLANK, |_| {});
    fs::write(
        root.join("data/mine.rgs"),
        atomic::scene_text(&mut room).unwrap(),
    )
    .unwrap();
    let files = [
        "data/level.rgs",
        "data/mine.rgs",
        "data/rooms/1-weight.rgs",
        BLANK,
        game::FIRST_ROOM,
    ];
    let output = project::program("knockabout")
        .arg("check")
        .args(files)
        .current_dir(root)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("warning: data/mine.rgs: this room cannot be reached")
            && said.matches("reached").count() == 1,
        "{said}"
    );
}
