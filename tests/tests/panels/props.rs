//! Props, doors, drawers, streamed rooms and the test player, judged in the running scene.

use crate::workbench::*;
use fyrox::{
    core::algebra::Matrix4,
    scene::{
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
    },
};
use knockabout_support::scene::{
    shape::{self, Solid},
    space::{angle_between, point, pose_of},
};
use tests::{props::add_prop, stage::at, *};
use whalium::{GloveIntent, StreamedRoom};

fn add_mesh(stage: &mut Stage, name: &str, centre: Vec3, data: SurfaceData) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(at(name, centre)).with_surfaces(vec![surface]);
    mesh.build(stage.graph_mut()).to_base()
}

fn add_cube(stage: &mut Stage, name: &str, centre: Vec3, size: Vec3) -> Handle<Node> {
    let cube = add_mesh(
        stage,
        name,
        centre,
        SurfaceData::make_cube(Matrix4::identity()),
    );
    stage.graph_mut()[cube].set_scale(size);
    cube
}

fn add_floor(stage: &mut Stage) {
    stage.wall(v(0.0, -1.0, 0.0), v(50.0, 2.0, 50.0));
}

fn named(stage: &Stage, name: &str) -> Handle<Node> {
    stage.named(stage.graph().get_root(), name)
}

#[test]
fn a_prop_gets_the_shape_that_fits_and_rests_on_the_floor() {
    let one = Matrix4::identity();
    let bench = Workbench::new("shapes", |stage| {
        add_floor(stage);
        add_cube(stage, "Cube", v(0.0, 3.0, 0.0), v(0.4, 0.6, 0.8));
        add_mesh(
            stage,
            "Globe",
            v(2.0, 0.0, 0.0),
            SurfaceData::make_sphere(24, 24, 0.3, &one),
        );
        add_mesh(
            stage,
            "Cone",
            v(4.0, 1.0, 0.0),
            SurfaceData::make_cone(16, 0.3, 0.6, &one),
        );
        let pill = add_mesh(
            stage,
            "Pill",
            v(6.0, 1.0, 0.0),
            SurfaceData::make_cylinder(24, 0.2, 0.6, false, &one),
        );
        for end in [0.0, 0.6] {
            let cap = add_mesh(
                stage,
                "Cap",
                Vec3::y() * end,
                SurfaceData::make_sphere(24, 24, 0.2, &one),
            );
            stage.graph_mut().link_nodes(cap, pill);
        }
    });
    let (mut bench, shapes) = (
        bench,
        [
            ("Cube", "box"),
            ("Globe", "ball"),
            ("Cone", "hull"),
            ("Pill", "capsule"),
        ],
    );
    let page = bench.open(PROPS);
    for (name, shape) in shapes {
        bench.select(name);
        let steps = bench.steps();
        bench.press(page, "Make Whalium prop");
        bench.assert_shows(
            page,
            &format!("with a fitted {shape}, resting on the floor"),
        );
        assert_eq!(bench.steps(), steps + 1);
    }
    bench.choose(bench.row(page, "Shape"), "Box");
    bench.undo();
    bench.assert_shows(bench.row(page, "Shape"), "Capsule");
    bench.redo();
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(page, "No mistakes");

    let stage = bench.play();
    let bodies =
        shapes.map(|(name, _)| named(stage, &format!("{name} prop")).to_variant::<RigidBody>());
    let starts = bodies.map(|body| stage.position(body));
    stage.run(1.0);
    for (body, start) in bodies.into_iter().zip(starts) {
        let graph = stage.graph();
        assert_in!(
            Solid::of(graph, body).bottom(&pose_of(graph, body)),
            -0.015..0.015,
            "{}",
            graph[body].name()
        );
        assert_in!(
            (stage.position(body) - start).norm(),
            0.0..0.02,
            "{}",
            graph[body].name()
        );
    }
    let (_, pill) = shape::solids(stage.graph(), bodies[3]).next().unwrap();
    assert!(pill.shape().as_ref() == "Cuboid" && pill.friction() == 0.6);
}

/// Pulls a prop by a point, from 3 m before it, and holds on.
fn pull(stage: &mut Stage, by: Vec3) {
    let wearer = stage.wearer(v(by.x, 0.0, by.z - 3.0));
    stage.run(0.1);
    stage.look_at(wearer, by);
    stage.tell(wearer, GloveIntent::StartPull);
}

#[test]
fn a_mesh_becomes_a_door_in_one_step_and_swings_to_the_limit_that_is_typed() {
    // In a frame that it fits exactly, and in a wall with no hole.
    for has_hole in [true, false] {
        let mut bench = Workbench::new("door", |stage| {
            add_floor(stage);
            let gap = if has_hole { 0.45 } else { 0.0 };
            for side in [-1.0, 1.0] {
                stage.wall(v(side * (1.0 + gap), 1.5, 0.0), v(2.0, 3.0, 0.2));
            }
            add_cube(stage, "Door", v(0.0, 1.0, 0.0), v(0.9, 2.0, 0.06));
        });
        if !has_hole {
            // One wall, since the door passes only through the body that holds it.
            bench.edit(|graph| {
                let walls: Vec<_> = graph
                    .pair_iter()
                    .filter(|(_, node)| node.name() == "Wall")
                    .map(|(wall, _)| wall)
                    .collect();
                graph.remove_node(walls[2]);
                graph[walls[1]].set_position(v(0.0, 1.5, 0.0));
            });
        }
        let page = bench.open(PROPS);
        bench.select("Door");
        let (steps, before) = (bench.steps(), bench.saved().graph.node_count());
        bench.press(page, "Make hinge");
        assert_eq!(bench.steps(), steps + 1);
        bench.undo();
        assert_eq!(bench.saved().graph.node_count(), before);
        bench.redo();
        bench.choose(bench.row(page, "Axis"), "Its +X edge");
        bench.enter_beside(page, "Swing", 0, "-30");
        bench.enter_beside(page, "Swing", 1, "30");
        bench.reopen();
        bench.press(bench.open(FINDINGS), "Check the scene");
        bench.assert_shows(page, "No mistakes");

        let stage = bench.play();
        let door = named(stage, "Door");
        stage.run(1.0);
        assert_in!(
            (stage.position(door) - v(0.0, 1.0, 0.0)).norm(),
            0.0..0.005,
            "it hangs still"
        );
        if has_hole {
            pull(stage, v(-0.35, 1.2, 0.0));
        } else {
            let body = named(stage, "Door prop").to_variant();
            stage.watch(1.0, |stage| stage.launch(body, -Vec3::z()));
        }
        let widest = stage.peak(2.0, |stage| {
            angle_between(&pose_of(stage.graph(), door).rotation, &Quat::identity()).to_degrees()
        });
        assert_in!(widest, 28.0..33.0, "with a hole: {has_hole}");
        let edge = point(&pose_of(stage.graph(), door), Vec3::x() * 0.4);
        assert_in!(
            (edge - v(0.4, 1.0, 0.0)).norm(),
            0.0..0.01,
            "its +X edge stays"
        );
    }
}

#[test]
fn a_mesh_becomes_a_drawer_that_comes_out_as_far_as_its_travel() {
    let mut bench = Workbench::new("drawer", |stage| {
        add_floor(stage);
        add_cube(stage, "Drawer", v(0.0, 1.2, 0.0), v(0.6, 0.2, 0.5));
    });
    let page = bench.open(PROPS);
    bench.select("Drawer");
    bench.press(page, "Make slider");
    assert_eq!(bench.numbers_beside(page, "Travel"), [0.0, 0.4]);
    bench.choose(bench.row(page, "Axis"), "Along its -Z");
    let stage = bench.play();
    pull(stage, v(0.0, 1.2, -0.2));
    stage.run(2.0);
    assert_in!(
        (stage.position(named(stage, "Drawer")) - v(0.0, 1.2, -0.4)).norm(),
        0.0..0.015
    );
}

#[test]
fn a_prop_inside_the_floor_and_a_floor_with_no_friction_are_findings_that_can_be_mended() {
    let bench = Workbench::new("sunk", |stage| {
        let floor = stage.wall(v(0.0, -1.0, 0.0), v(50.0, 2.0, 50.0));
        let graph = stage.graph_mut();
        let collider = graph[floor].children()[0];
        graph[collider].set_name("Ice");
        graph[collider].as_collider_mut().set_friction(0.0);
        add_prop(graph, v(0.0, 0.15, 0.0), |_| {});
    });
    let page = bench.open(FINDINGS);
    bench.press(page, "Check the scene");
    bench.assert_shows(page, "\"Ice\": its `friction` is 0");
    bench.press(page, "warning: \"Crate\": it starts 10 cm inside \"Wall\"");
    bench.press(bench.open(PROPS), "Rest on floor");
    bench.assert_shows(bench.open(FINDINGS), "Findings: 1");
}

#[test]
fn a_streamed_rooms_file_is_picked_and_shown_in_place_and_never_saved_with_the_scene() {
    let bench = Workbench::new("streamed", |stage| {
        let base = at("Room", v(30.0, 0.0, 0.0)).with_script(StreamedRoom::default());
        PivotBuilder::new(base).build(stage.graph_mut());
    });
    bench.select("Room");
    let field = bench.field(bench.window(INSPECTOR), "prefab");
    assert!(bench.text_boxes(field).is_empty());
    bench.choose(field, "light_crate.rgs in data/prefabs");
    assert_eq!(
        *bench.script::<StreamedRoom>("Room").prefab,
        "data/prefabs/light_crate.rgs"
    );
    let (page, saved) = (bench.open(PROPS), bench.saved().graph.node_count());
    let crates = || {
        bench.with(|editor| {
            let props = graph(editor)
                .linear_iter()
                .filter(|node| node.is_rigid_body());
            props
                .map(|prop| prop.global_position().x)
                .collect::<Vec<_>>()
        })
    };
    bench.toggle(page, "Show streamed rooms");
    bench.until("the room", |_| crates() == [30.0]);
    assert_eq!(bench.saved().graph.node_count(), saved);
    bench.enter(bench.field(bench.window(INSPECTOR), "local_position"), "12");
    bench.until("its move", |_| crates() == [12.0]);
    bench.toggle(page, "Show streamed rooms");
    assert_eq!(crates(), [0.0; 0]);
}

#[test]
fn a_test_player_stands_before_the_selection_on_the_scenes_floor_or_on_a_new_one() {
    for has_floor in [true, false] {
        let mut bench = Workbench::new("player", |stage| {
            let height = if has_floor { 2.0 } else { 0.0 };
            add_character(stage, "Robot", v(5.0, height, 0.0));
            if has_floor {
                stage.wall(v(0.0, 1.0, 0.0), v(50.0, 2.0, 50.0));
            }
        });
        let page = bench.open(CHARACTER);
        bench.select("Robot");
        let steps = bench.steps();
        bench.press(page, "Add test player");
        assert_eq!(
            (bench.steps(), bench.shown(page).contains("and a floor")),
            (steps + 1, !has_floor)
        );
        let stage = bench.play();
        stage.run(1.0);
        let (robot, head) = (
            stage.position(named(stage, "Robot")),
            pose_of(stage.graph(), named(stage, "Head")),
        );
        assert_in!(
            (point(&head, Vec3::z() * 4.0) - robot - Vec3::y() * 1.6).norm(),
            0.0..0.03
        );
    }
}
