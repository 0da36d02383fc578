//! **Set up HitReact** on a model that the engine misreads, against what the tool makes of it.

use crate::workbench::*;
use fyrox::scene::{
    Scene, animation::absm::AnimationBlendingStateMachine, graph::Graph, mesh::Mesh,
    pivot::PivotBuilder,
};
use fyroxed_base::message::Message;
use hit_react::HitReact;
use serde_json::json;
use std::fs;
use tests::{models::*, skeletons::Skeleton, stage::at, *};
use whalium::StreamedRoom;

/// A line for each mesh, limb, shape, role and state machine.
fn describe(scene: &mut Scene) -> Vec<String> {
    scene.graph.update_hierarchical_data();
    let graph = &scene.graph;
    let lines = graph.linear_iter().flat_map(|node| {
        // Adding zero turns a negative zero into a plain one.
        let place = node
            .global_position()
            .map(|figure| (figure * 50.0).round() + 0.0);
        let about = if let Some(mesh) = node.cast::<Mesh>() {
            let counts = mesh
                .surfaces()
                .iter()
                .map(|surface| surface.data_ref().data_ref().vertex_buffer.vertex_count());
            format!("{:?}", counts.collect::<Vec<_>>())
        } else if let Some(body) = node.cast::<RigidBody>() {
            format!("{:.2} kg", body.mass())
        } else if node.is_collider() {
            format!("{:.3?}", node.as_collider().shape()).replace("-0.000", "0.000")
        } else if let Some(machine) = node.cast::<AnimationBlendingStateMachine>() {
            machine.machine().layers()[0]
                .states()
                .iter()
                .map(|state| &*state.name)
                .collect()
        } else {
            let roles = node.try_get_script::<HitReact>()?.roles.iter();
            return Some(
                roles
                    .map(|entry| {
                        format!(
                            "{} {:?}",
                            entry.role,
                            graph.try_get_node(entry.bone).map(|bone| bone.name()).ok()
                        )
                    })
                    .collect(),
            );
        };
        Some(format!("{} {place:?} {about}", node.name()))
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    lines
}

/// Drags a model in, lets `edit` change it, presses the button, and holds the result against the tool's.
pub fn set_up(
    name: &'static str,
    bytes: &[u8],
    edit: impl FnOnce(&mut Graph, Handle<Node>),
) -> (Workbench, Widget) {
    let (path, mut by_tool) = (format!("data/{name}"), Vec::new());
    let bench = Workbench::new("models", |stage| {
        fs::write(name, bytes).unwrap();
        let rigged = project::program("knockabout")
            .args(["rig", name, "-o", "data/by-tool.rgs"])
            .output();
        assert!(rigged.unwrap().status.success());
        stage.register("data".as_ref());
        by_tool = describe(&mut stage.headless.load("data/by-tool.rgs".as_ref()).unwrap());
        fs::write(&path, bytes).unwrap();
        fs::write(
            format!("{path}.meta"),
            "(resource_id: \"0b9c4a54-6f0e-4d0b-8f55-3a2f6b1c7d02\")",
        )
        .unwrap();
        stage.register("data".as_ref());
        let model = stage.instance(&path, Vec3::zeros());
        edit(stage.graph_mut(), model);
    });
    let panel = bench.open(CHARACTER);
    bench.select(name);
    bench.press(panel, "Set up HitReact");
    bench.stage.register("data".as_ref());
    assert_eq!(describe(&mut bench.saved()), by_tool);
    (bench, panel)
}

#[test]
fn a_scrambled_model_is_swapped_for_a_mended_copy_with_its_edits_in_one_step() {
    let scrambled = Gltf::robot().with(|gltf| {
        let spare = json!({ "primitives": [gltf.root["meshes"][0]["primitives"][3]] });
        gltf.root["meshes"].as_array_mut().unwrap().insert(0, spare);
        let skinned = gltf.skinned();
        gltf.root["nodes"][skinned]["mesh"] = json!(1);
        let badge = gltf.push("nodes", json!({ "name": "Badge", "mesh": 0 }));
        gltf.root["scenes"][0]["nodes"]
            .as_array_mut()
            .unwrap()
            .push(json!(badge));
    });
    let (bench, panel) = set_up("hero.glb", &scrambled.glb(), |graph, model| {
        let [hand, badge] =
            ["hand_r", "Badge"].map(|name| graph.find_by_name(model, name).unwrap().0);
        graph[badge].set_visibility(false);
        let mut room = StreamedRoom::default();
        (*room.follow, *room.prefab) = (hand, "data/rooms/hall.rgs".into());
        let sword = PivotBuilder::new(at("Sword", Vec3::x()).with_script(room)).build(graph);
        graph.link_nodes(sword, hand);
    });
    bench.assert_shows(panel, "meshes out of node order");
    let assert_uses = |file: &str| {
        let graph = bench.saved().graph;
        let [sword, badge, model] =
            ["Sword", "Badge", file].map(|name| graph.find_by_name_from_root(name).unwrap());
        let hand = graph.find_by_name(model.0, "hand_r").unwrap().0;
        assert_eq!(
            (
                sword.1.parent(),
                *sword.1.try_get_script::<StreamedRoom>().unwrap().follow
            ),
            (hand, hand)
        );
        assert!(!badge.1.visibility());
        assert_eq!(
            graph
                .linear_iter()
                .filter(|node| node.name() == "hand_r")
                .count(),
            1
        );
        model.1.has_script::<HitReact>()
    };
    assert!(assert_uses("hero.model.glb"));
    bench.undo();
    assert!(!assert_uses("hero.glb"));
    bench.redo();
    assert!(assert_uses("hero.model.glb"));
    assert!(fs::read("data/hero.glb").unwrap() == scrambled.glb());
    let preview = bench.open(PROFILES);
    bench.press(preview, "Hit chest");
    bench.assert_shows(preview, "Struck spine_02");
}

#[test]
fn a_model_in_centimetres_with_z_up_is_stood_up_and_scaled() {
    let (bench, panel) = set_up("hero.fbx", &fbx(&Skeleton::person(), 7400, 2), |_, _| {});
    bench.assert_shows(panel, "turned to stand");
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(panel, "No mistakes");
}

#[test]
fn a_model_that_lies_down_is_warned_of_by_the_button_and_by_the_check() {
    let lying =
        Gltf::robot().with(|gltf| gltf.root["nodes"][0]["rotation"] = json!([0.5, 0.5, 0.5, 0.5]));
    let (bench, panel) = set_up("hero.glb", &lying.glb(), |_, _| {});
    bench.assert_shows(panel, "Warning: it lies down");
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.assert_shows(panel, "Findings: 1");
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn the_knight_is_the_same_as_the_tools() {
    let mut models = project::third_party_rigs().into_iter();
    let knight = models
        .find(|model| model.ends_with("Knight.glb"))
        .expect("KNOCKABOUT_RIGS holds no knight");
    let (bench, panel) = set_up("Knight.glb", &fs::read(knight).unwrap(), |_, _| {});
    bench.assert_shows(panel, "\"Lie_StandUp\" looks like a get-up");
}

#[test]
fn opening_and_saving_a_rigged_prefab_is_no_edit() {
    const PREFAB: &str = "data/hero.rgs";
    let rig = || {
        let said = project::program("knockabout")
            .args(["rig", "data/models/robot.glb", "-o", PREFAB])
            .output()
            .unwrap();
        assert!(said.status.success(), "{said:?}");
        String::from_utf8(said.stderr).unwrap()
    };
    let bench = Workbench::new("rigged", |_| drop(rig()));
    let written = fs::read(PREFAB).unwrap();
    bench.send(|_| Message::LoadScene(PREFAB.into()));
    bench.wait_for_scene(PREFAB);
    bench.tick(30);
    bench.send(|editor| Message::SaveScene {
        id: editor.scenes.current_scene_entry_ref().id,
        path: PREFAB.into(),
    });
    bench.until("the save", |_| fs::read(PREFAB).unwrap() != written);
    let said = rig();
    assert!(
        said.contains("hero.rgs.bak") && !said.contains("are kept"),
        "{said}"
    );
}
