//! Set-up, probes, gizmos and findings.

use crate::workbench::*;
use fyrox::{
    core::{algebra::Matrix4, color::Color},
    scene::{
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
        ragdoll::Ragdoll,
        rigidbody::RigidBodyType,
    },
};
use fyroxed_base::{message::Message, scene::GameScene};
use hit_react::{HitReact, Role};
use tests::{
    props::add_prop,
    skeletons::Skeleton,
    stage::{add_box, at},
    *,
};
use whalium::{Glove, Moveability, Pearl, ResetZone, StreamedRoom};

const GREEN: [u8; 3] = [140, 230, 120];
const PINK: [u8; 3] = [255, 60, 200];
const BLUE: [u8; 3] = [90, 170, 255];
const ORANGE: [u8; 3] = [255, 170, 60];

#[test]
fn set_up_in_a_new_project_assigns_the_shipped_profile_lists_the_roles_and_is_one_step() {
    let bench = Workbench::new("set-up", |stage| {
        stage.instance("data/models/robot.glb", Vec3::zeros());
        keep_only_models();
    });
    let nodes = || bench.saved().graph.linear_iter().count();
    let (before, panel) = (nodes(), bench.open(CHARACTER));
    bench.select("robot.glb");
    bench.press(panel, "Set up HitReact");
    let scene = bench.saved();
    let script = scene
        .graph
        .linear_iter()
        .find_map(|node| node.try_get_script::<HitReact>());
    let profile = script.unwrap().impacts.profile.as_ref().unwrap();
    assert_eq!(
        bench
            .stage
            .headless
            .engine
            .resource_manager
            .resource_path(profile),
        Some(MELEE.into())
    );
    assert_in!(nodes() - before, 40..80);
    bench.undo();
    assert_eq!(nodes(), before);
    assert!(!bench.shown(panel).contains("chest"));
    bench.redo();
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(panel, "No mistakes");
    bench.assert_shows(bench.open(CHARACTER), "chest: spine_02");
}

/// A person who has been through the stock ragdoll wizard.
pub fn with_wizards_ragdoll(name: &str) -> Workbench {
    let bench = Workbench::new(name, |stage| {
        let (root, _) =
            Skeleton::person().build(stage.graph_mut(), Vec3::zeros(), |_, name| name.into());
        // A scene file holds no bind pose, so this skin would come back torn.
        let skin = stage.named(root, "Skin");
        stage.graph_mut().remove_node(skin);
    });
    bench.open_from_utils("Ragdoll Wizard");
    let autofill = bench.text(bench.root(), "Autofill");
    let wizard = bench.ui(move |ui| {
        ui.find_handle_up(autofill, &mut |node| {
            node.cast::<fyrox::gui::window::Window>().is_some()
        })
    });
    bench.click(autofill);
    bench.press(wizard, "OK");
    bench
}

#[test]
fn set_up_takes_the_wizards_ragdoll_and_the_preview_hits_it() {
    let bench = with_wizards_ragdoll("wizard");
    let ragdolls = || {
        bench.with(|editor| {
            let ragdolls = graph(editor)
                .linear_iter()
                .filter_map(|node| node.cast::<Ragdoll>());
            ragdolls
                .map(|ragdoll| *ragdoll.is_active)
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(ragdolls(), [true]);
    let panel = bench.open(CHARACTER);
    bench.select("Character");
    bench.press(panel, "Set up HitReact");
    assert_eq!(ragdolls(), [false]);
    bench.assert_shows(panel, "lowerarm_l: LeftForeArm");
    assert!(
        bench
            .script::<HitReact>("Character")
            .roles
            .iter()
            .any(|entry| entry.role == Role::Head)
    );
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(panel, "No mistakes");
    let preview = bench.open(PROFILES);
    bench.press(preview, "Hit chest");
    bench.assert_shows(preview, "Struck Spine");
    bench.undo();
    assert_eq!(ragdolls(), [true]);
}

#[test]
fn a_finding_selects_its_node_and_the_list_follows_edits_undo_and_another_scene() {
    let bench = Workbench::new("findings", |stage| {
        add_prop(stage.graph_mut(), Vec3::zeros(), |_| {});
        PivotBuilder::new(at("Pit", Vec3::zeros()).with_script(ResetZone::default()))
            .build(stage.graph_mut());
    });
    let (panel, inspector) = (bench.open(FINDINGS), bench.window(INSPECTOR));
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.press(panel, "error: \"Crate\": its home is inside the reset zone");
    assert_eq!(bench.selected(), "Crate");
    bench.enter(bench.field(inspector, "local_position"), "30");
    bench.assert_shows(panel, "No mistakes");
    bench.undo();
    bench.assert_shows(panel, "its home is inside");
    bench.send(|_| Message::NewScene);
    assert!(!bench.shown(panel).contains("Crate") && !bench.shown(panel).contains("Findings:"));
}

/// Puts the editor's camera at a point, looking along +Z and this many radians down.
fn look_from(bench: &Workbench, point: Vec3, pitch: f32) {
    // The camera swings about a pivot, so the second round corrects the first.
    for _ in 0..2 {
        bench.with(move |editor| {
            let entry = editor.scenes.current_scene_entry_mut();
            let tab = entry.controller.downcast_mut::<GameScene>().unwrap();
            let (camera, graph) = (
                &mut tab.camera_controller,
                &mut editor.engine.scenes[tab.scene].graph,
            );
            camera.set_yaw(0.0);
            camera.set_pitch(pitch);
            let off = point - graph[camera.camera].global_position();
            graph[camera.pivot].local_transform_mut().offset(off);
        });
        bench.tick(8);
    }
}

fn named_prop(graph: &mut Graph, name: &str, centre: Vec3, moveability: Moveability) {
    let prop = add_prop(graph, centre, |script| *script.moveability = moveability);
    graph[prop].set_name(name);
}

#[test]
fn probes_light_what_the_game_would_and_respect_walls_and_static_props() {
    let bench = Workbench::new("probes", |stage| {
        stage.wall(v(0.0, -1.0, 0.0), v(200.0, 2.0, 200.0));
        stage.wall(v(20.0, 1.0, 2.0), v(4.0, 4.0, 0.2));
        let graph = stage.graph_mut();
        named_prop(graph, "Open", v(0.0, 1.0, 4.0), Moveability::AlwaysMoveable);
        named_prop(
            graph,
            "Asleep",
            v(3.0, 1.0, 4.0),
            Moveability::StaticUntilInfluenced,
        );
        named_prop(graph, "Fixed", v(-3.0, 1.0, 4.0), Moveability::Static);
        named_prop(
            graph,
            "Hidden",
            v(20.0, 1.0, 4.0),
            Moveability::AlwaysMoveable,
        );
    });
    let panel = bench.open(PROPS);
    let said = |point, pitch| {
        look_from(&bench, point, pitch);
        let shown = bench.shown(panel);
        shown
            .lines()
            .find(|line| line.contains(" lit") || line.contains("hits nothing"))
            .unwrap()
            .to_owned()
    };
    bench.choose(bench.row(panel, "Highlight"), "What a glove");
    assert_eq!(
        said(v(0.0, 1.0, 0.0), 0.0),
        "Props lit: 2. It would take \"Open\"."
    );
    assert_eq!(said(v(-3.0, 1.0, 0.0), 0.0), "Props lit: 2.");
    assert_eq!(said(v(20.0, 1.0, 0.0), 0.0), "Props lit: 1.");
    assert_eq!(
        said(v(20.0, 1.0, 2.5), 0.0),
        "Props lit: 1. It would take \"Hidden\"."
    );
    bench.choose(bench.row(panel, "Probe"), "Stays");
    assert_eq!(
        said(v(0.0, 1.0, -50.0), 0.0),
        "Props lit: 1. It would take \"Hidden\"."
    );
    bench.choose(bench.row(panel, "Probe"), "Follows");

    bench.choose(bench.row(panel, "Highlight"), "What a pearl");
    assert_eq!(said(v(0.0, 2.0, 0.0), 0.8), "Props lit: 2.");
    assert_eq!(said(v(0.0, 2.0, -20.0), 0.8), "Props lit: 0.");
    // The wall stops it 7 m short of where the floor would.
    assert_eq!(said(v(20.0, 2.5, 1.0), -0.2), "Props lit: 1.");
    assert!(said(v(0.0, 2.0, 150.0), 0.0).contains("hits nothing"));
}

#[test]
fn gizmos_show_each_scripts_true_reach_for_the_selection_or_for_all() {
    let bench = Workbench::new("gizmos", |stage| {
        let graph = stage.graph_mut();
        let (mut room, mut zone) = (StreamedRoom::default(), ResetZone::default());
        (*room.centre, *room.size) = (v(1.0, 2.0, 0.0), v(8.0, 4.0, 6.0));
        *zone.size = v(3.0, 1.0, 5.0);
        let origin = |name| at(name, v(100.0, 0.0, 0.0));
        PivotBuilder::new(origin("Room").with_script(room)).build(graph);
        PivotBuilder::new(origin("Zone").with_script(zone)).build(graph);
        PivotBuilder::new(origin("Pearl").with_script(Pearl::default())).build(graph);
        PivotBuilder::new(origin("Glove").with_script(Glove::default())).build(graph);
    });
    // The farthest that the lines of one colour reach from those nodes, along each axis.
    let reach = |[red, green, blue]: [u8; 3]| {
        bench.with(move |editor| {
            let lines = editor
                .engine
                .scenes
                .iter()
                .flat_map(|scene| &scene.drawing_context.lines);
            let own = lines.filter(|line| line.color == Color::opaque(red, green, blue));
            own.fold(Vec3::zeros(), |most, line| {
                most.sup(&(line.end - v(100.0, 0.0, 0.0)))
            })
        })
    };
    for (name, colour, expected) in [
        ("Room", GREEN, v(5.0, 4.0, 3.0)),
        ("Zone", PINK, v(1.5, 0.5, 2.5)),
        ("Pearl", BLUE, Vec3::repeat(*Pearl::default().radius)),
        (
            "Pearl",
            ORANGE,
            Vec3::repeat(*Pearl::default().cutoff_radius),
        ),
        ("Glove", BLUE, Vec3::repeat(*Glove::default().range)),
    ] {
        bench.select(name);
        assert_in!((reach(colour) - expected).norm(), 0.0..0.02, "{name}");
    }
    assert_eq!(reach(GREEN), Vec3::zeros());
    let panel = bench.open(PROPS);
    bench.choose(bench.row(panel, "Gizmos"), "Of the whole");
    assert_in!(reach(GREEN).x, 4.9..5.1);
    bench.choose(bench.row(panel, "Gizmos"), "None");
    assert_eq!(reach(BLUE), Vec3::zeros());
}

#[test]
fn gizmos_tell_a_props_weight_and_mode_and_show_a_characters_limbs_and_limits() {
    let bench = Workbench::new("prop-gizmos", |stage| {
        add_character(stage, "Robot", Vec3::zeros());
        add_prop(stage.graph_mut(), Vec3::x(), |_| {});
    });
    let lines = |[red, green, blue]: [u8; 3]| {
        bench.with(move |editor| {
            let lines = editor
                .engine
                .scenes
                .iter()
                .flat_map(|scene| &scene.drawing_context.lines);
            lines
                .filter(|line| line.color == Color::opaque(red, green, blue))
                .count()
        })
    };
    let inspector = bench.window(INSPECTOR);
    bench.select("Crate");
    let ball = lines(GREEN);
    assert_ne!(ball, 0);
    bench.choose(
        bench.field(bench.field(inspector, "base.scripts"), "mass"),
        "Heavy",
    );
    bench.choose(bench.field(inspector, "moveability"), "NotPushable");
    assert_eq!([GREEN, ORANGE, BLUE].map(lines), [0, 3 * ball, 0]);
    bench.select("Robot");
    // At least a box for each of 15 limbs, and an arc for each of their joints.
    assert_in!(lines(BLUE), 15 * 12..20_000);
    assert_in!(lines(ORANGE), 14 * 16..2000);
    let of_the_character = [BLUE, ORANGE].map(lines);
    bench.select("lowerarm_l joint");
    assert_eq!([BLUE, ORANGE].map(lines), of_the_character);
}

#[test]
fn gizmos_show_a_shared_ragdoll_as_they_show_a_characters_own() {
    let bench = Workbench::new("shared-gizmos", |stage| {
        let own = stage.instance("data/prefabs/robot.rgs", Vec3::zeros());
        let shared = stage.extra(Vec3::zeros());
        stage.graph_mut()[own].set_name("Owner");
        for character in [own, shared] {
            let node = &mut stage.graph_mut()[character];
            node.set_position(v(2.0, 0.0, 1.0));
            node.set_rotation(yaw(70.0));
        }
    });
    let [own, shared] = ["Owner", "Extra"].map(|name| {
        bench.select(name);
        bench.with(|editor| {
            let scenes = editor.engine.scenes.iter();
            let lines = scenes.flat_map(|scene| &scene.drawing_context.lines);
            let is_ours = |colour: Color| [BLUE, ORANGE].contains(&[colour.r, colour.g, colour.b]);
            let ends = lines.filter(|line| is_ours(line.color));
            ends.map(|line| line.end).collect::<Vec<_>>()
        })
    });
    assert_in!(own.len(), 15 * 12..20_000);
    assert_eq!(shared.len(), own.len());
    for (own, shared) in own.iter().zip(shared) {
        assert_in!((own - shared).norm(), 0.0..0.005);
    }
}

#[test]
fn the_games_own_scenes_open_with_every_panel_running() {
    let bench = Workbench::new("game", |_| {});
    let panel = bench.open(PROPS);
    bench.choose(bench.row(panel, "Gizmos"), "Of the whole");
    for scene in [game::FIRST_ROOM, "data/prefabs/robot.rgs"] {
        bench.send(move |_| Message::LoadScene(scene.into()));
        bench.wait_for_scene(scene);
        bench.open(PROPS);
        for probe in ["What a pearl", "What a glove"] {
            bench.choose(bench.row(panel, "Highlight"), probe);
            bench.tick(10);
        }
        bench.assert_shows(panel, "Props lit");
        bench.press(bench.open(FINDINGS), "Check the scene");
        bench.assert_shows(panel, "No mistakes");
        bench.press(bench.open(PROFILES), "Hit chest");
        bench.assert_shows(panel, "Struck");
    }
}

#[test]
fn a_part_of_what_is_set_up_is_not_set_up_again_and_a_levels_body_is_not_made_a_prop() {
    let bench = Workbench::new("twice", |stage| {
        let robot = add_character(stage, "Robot", Vec3::zeros());
        let model = stage.instance("data/models/robot.glb", Vec3::zeros());
        let graph = stage.graph_mut();
        let mut name_skin = |top, name| {
            let (skin, _) = graph.find(top, &mut |node| node.is_mesh()).unwrap();
            let mesh = MeshBuilder::new(at(name, Vec3::zeros()))
                .with_surfaces(graph[skin].as_mesh().surfaces().to_vec());
            let (mesh, parent) = (mesh.build(graph), graph[skin].parent());
            graph.link_nodes(mesh, parent);
        };
        name_skin(robot, "Skin");
        name_skin(model, "Paint");
        let prop = add_prop(graph, v(5.0, 0.0, 0.0), |_| {});
        graph.link_nodes(model, prop);
        let level = add_box(
            graph,
            "Level",
            v(0.0, -1.0, 0.0),
            Vec3::repeat(1.0),
            RigidBodyType::Static,
        );
        for name in ["Floor", "Barrel"] {
            let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
            let mesh = MeshBuilder::new(at(name, Vec3::zeros()))
                .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
                .build(graph);
            graph.link_nodes(mesh, level);
        }
    });
    let panel = bench.open(PROPS);
    for (part, button, answer) in [
        ("Skin", "Set up HitReact", "\"Robot\" has HitReact already"),
        ("Paint", "Make Whalium prop", "\"Crate\" is a prop already"),
        (
            "Barrel",
            "Make Whalium prop",
            "\"Barrel\" is a Light prop, with a fitted box",
        ),
    ] {
        bench.select(part);
        bench.press(
            bench.open(if part == "Skin" { CHARACTER } else { PROPS }),
            button,
        );
        bench.assert_shows(panel, answer);
    }
    let scene = bench.saved();
    let scripted = scene
        .graph
        .linear_iter()
        .filter(|node| node.script_count() > 0);
    assert_eq!(
        scripted.map(|node| node.name()).collect::<Vec<_>>(),
        ["Robot", "Crate", "Barrel prop"]
    );
}

#[test]
fn two_scripts_on_one_skeleton_and_a_script_that_could_not_be_read_are_findings() {
    let mut bench = Workbench::new("unread", |stage| {
        let robot = add_character(stage, "Robot", Vec3::zeros());
        let graph = stage.graph_mut();
        PivotBuilder::new(
            at("Group", Vec3::zeros())
                .with_child(robot)
                .with_script(HitReact::default()),
        )
        .build(graph);
        PivotBuilder::new(at("Old", Vec3::zeros()).with_script(Strict::default())).build(graph);
    });
    let text = std::fs::read_to_string(SCENE).unwrap();
    assert!(text.contains("Needed<"));
    std::fs::write("data/old.rgs", text.replace("Needed<", "Former<")).unwrap();
    bench.send(|_| Message::LoadScene("data/old.rgs".into()));
    bench.wait_for_scene("data/old.rgs");
    bench.stage.expect_log(&["Unable to load script"]);
    let panel = bench.open(PROPS);
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(panel, "the HitReact script on \"Group\" too");
    bench.press(panel, "error: \"Old\": `scripts` has one of type");
    assert_eq!(bench.selected(), "Old");
}
