//! `rig` loses nothing: not its input, not another's file, and not the user's edits.

use super::folder::*;
use crate::tool::listing;
use fyrox::scene::{
    Scene,
    animation::{AnimationPlayer, absm::prelude::*},
    collider::ColliderShape,
    graph::Graph,
    joint::JointParams,
    pivot::PivotBuilder,
};
use hit_react::{HitReact, Role, RoleBone};
use serde_json::json;
use std::fs;
use tests::models::*;
use tests::{stage::at, *};

const PREFAB: &str = "data/hero.rgs";

fn named(graph: &Graph, name: &str) -> Handle<Node> {
    graph
        .find_by_name_from_root(name)
        .unwrap_or_else(|| panic!("there is no {name}"))
        .0
}

fn rigged() -> Folder {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    folder.rig("hero.glb", &[]);
    folder
}

/// A new export: a tenth larger, with a node more before all others' children, and its clips in another order.
fn export_again(gltf: &mut Gltf) {
    gltf.root["nodes"][0]["scale"] = json!([1.1, 1.1, 1.1]);
    let mark = gltf.push("nodes", json!({ "name": "Mark" }));
    gltf.root["nodes"][0]["children"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!(mark));
    gltf.root["animations"].as_array_mut().unwrap().reverse();
}

fn edit_everything(scene: &mut Scene) {
    let graph = &mut scene.graph;
    let [shape, body, joint, hand, spine, foot] = [
        "head shape",
        "hand_l limb",
        "calf_l joint",
        "hand_r",
        "spine_01",
        "foot_l",
    ]
    .map(|name| named(graph, name));
    graph[shape]
        .as_collider_mut()
        .set_shape(ColliderShape::ball(0.33));
    graph[body].as_rigid_body_mut().set_mass(7.5);
    graph[joint]
        .as_joint_mut()
        .set_params(JointParams::FixedJoint(Default::default()));
    graph[foot].set_visibility(false);
    let sword = PivotBuilder::new(at("Sword", v(0.1, 0.2, 0.3))).build(graph);
    graph.link_nodes(sword, hand);
    let mut patrol = game::Patrol::default();
    *patrol.speed = 4.25;
    graph[sword].add_script(patrol);
    let root = graph.get_root();
    let script = graph.try_get_script_of_mut::<HitReact>(root).unwrap();
    script.knock_down.rest_time = 9.0;
    script.roles.push(RoleBone::new(Role::Chest, spine));
}

#[track_caller]
fn assert_edits_are_there(graph: &Graph) {
    let node = |name| &graph[named(graph, name)];
    assert_eq!(
        node("head shape").as_collider().shape(),
        &ColliderShape::ball(0.33)
    );
    assert_eq!(node("hand_l limb").as_rigid_body().mass(), 7.5);
    assert!(matches!(
        node("calf_l joint").as_joint().params(),
        JointParams::FixedJoint(_)
    ));
    assert!(!node("foot_l").visibility() && node("foot_r").visibility());
    assert_eq!(graph[node("Sword").parent()].name(), "hand_r");
    assert_eq!(
        **node("Sword").local_transform().position(),
        v(0.1, 0.2, 0.3)
    );
    assert_eq!(
        *node("Sword")
            .try_get_script::<game::Patrol>()
            .unwrap()
            .speed,
        4.25
    );
    let script = graph
        .try_get_script_of::<HitReact>(graph.get_root())
        .unwrap();
    let chest = script
        .roles
        .iter()
        .rfind(|entry| entry.role == Role::Chest)
        .unwrap();
    assert_eq!(
        (script.knock_down.rest_time, graph[chest.bone].name()),
        (9.0, "spine_01")
    );
}

fn playing(graph: &Graph) -> String {
    let (_, machine) = graph
        .find_component::<AnimationBlendingStateMachine>(graph.get_root())
        .unwrap();
    let (_, player) = graph
        .find_component::<AnimationPlayer>(graph.get_root())
        .unwrap();
    let Some(PoseNode::PlayAnimation(node)) = machine.machine().layers()[0].nodes().iter().next()
    else {
        panic!("it plays no clip");
    };
    player.animations()[node.animation].name().into()
}

#[test]
fn edits_survive_any_number_of_runs_and_all_else_follows_a_new_export() {
    let folder = rigged();
    folder.edit(PREFAB, edit_everything);
    let thigh = |_: &Stage, scene: &mut Scene| {
        assert_edits_are_there(&scene.graph);
        assert_eq!(playing(&scene.graph), "idle");
        let limb = scene.graph[named(&scene.graph, "thigh_l limb")].as_rigid_body();
        (limb.mass(), limb.global_position().y)
    };
    let (before, edited) = (folder.open(PREFAB, thigh), folder.read(PREFAB));
    folder.write("hero.glb", &Gltf::robot().with(export_again).glb());
    for _ in 0..2 {
        let said = folder.rig("hero.glb", &[]);
        assert!(
            said.error.contains("are kept (3)") && said.out.contains("chest       spine_01"),
            "{said:?}"
        );
        let after = folder.open(PREFAB, thigh);
        assert_in!(after.0 / before.0, 1.3..1.36);
        assert_in!(after.1 / before.1, 1.099..1.101);
    }
    assert!(
        folder.read("data/hero.rgs.bak") == edited && folder.path("data/hero.rgs.2.bak").is_file()
    );
    assert!(!folder.path("data/hero.model-2.glb").exists());
}

#[test]
fn what_a_level_has_hung_on_a_prefabs_bone_stays_there_after_a_new_export() {
    let folder = rigged();
    let mut height = 0.0;
    folder.write_level(|graph| {
        height = graph[named(graph, "head")].global_position().y;
        let (hat, head) = (
            PivotBuilder::new(at("Hat", Vec3::zeros())).build(graph),
            named(graph, "head"),
        );
        graph.link_nodes(hat, head);
    });
    folder.write(
        "hero.glb",
        &Gltf::robot()
            .with(|gltf| gltf.root["nodes"][0]["scale"] = json!([1.1, 1.1, 1.1]))
            .glb(),
    );
    folder.rig("hero.glb", &[]);
    folder.open("data/level.rgs", |_, level| {
        let hat = &level.graph[named(&level.graph, "Hat")];
        assert_eq!(level.graph[hat.parent()].name(), "head");
        assert_in!(hat.global_position().y / height, 1.099..1.101);
    });
}

#[test]
fn a_limb_comes_and_goes_with_its_bone_and_flags_are_remembered() {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    let summary = |more: &[&str]| {
        folder
            .rig("hero.glb", more)
            .out
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    let first = summary(&["--mass", "50", "--height", "1.5", "--role", "neck="]);
    assert!(first.ends_with("17 limbs, 50.0 kg, 1.50 m tall"), "{first}");
    assert_eq!(summary(&[]), first);
    assert!(summary(&["--role", "head=neck_01"]).ends_with("16 limbs, 50.0 kg, 1.50 m tall"));
    assert_eq!(summary(&["--role", "head=head"]), first);
    assert!(
        folder
            .rig("hero.glb", &[])
            .out
            .contains("neck        (none)")
    );
    assert!(
        folder
            .rig("hero.glb", &["--force"])
            .out
            .contains("neck        neck")
    );
}

#[test]
fn edits_that_cannot_be_kept_stop_it_until_it_is_forced_and_then_the_old_file_stays() {
    let lose_hand = |gltf: &mut Gltf| {
        let [arm, hand] = ["lowerarm_r", "hand_r"].map(|name| gltf.node(name));
        let stump = gltf.push("nodes", json!({ "name": "stump" }));
        (
            gltf.root["nodes"][arm]["children"],
            gltf.root["nodes"][hand]["name"],
        ) = (json!([stump, hand]), json!("hook"));
    };
    let cases: [(Gltf, &[&str], &str); 2] = [
        (
            Gltf::robot().with(lose_hand),
            &[],
            "no longer has \"hand_r\"",
        ),
        (Gltf::robot(), &["--height", "4"], "times the size"),
    ];
    for (gltf, more, why) in cases {
        let folder = rigged();
        folder.edit(PREFAB, edit_everything);
        folder.write("hero.glb", &gltf.glb());
        let (before, edited) = (listing(folder.0.path()), folder.read(PREFAB));
        let said = folder.run(&[&["rig", "hero.glb", "-o", PREFAB], more].concat());
        assert!(
            said.code == 1 && said.error.contains(why) && said.error.contains("--force"),
            "{said:?}"
        );
        assert!(listing(folder.0.path()) == before);
        for _ in 0..2 {
            folder.rig("hero.glb", &[more, &["--force"]].concat());
        }
        assert!(folder.read("data/hero.rgs.bak") == edited);
    }
}

#[test]
fn a_version_1_record_keeps_its_flags_and_its_fitted_figures() {
    let folder = Folder::with("hero.glb", &Gltf::robot().with(export_again).glb());
    folder.write(
        PREFAB,
        &fs::read(project::workspace().join("tests/fixtures/v1-rigged.rgs")).unwrap(),
    );
    let said = folder.rig("hero.glb", &[]);
    assert!(
        said.out.contains("neck        (none)") && said.out.contains("50.0 kg"),
        "{said:?}"
    );
    assert!(!said.error.contains("are kept"), "{said:?}");
}

#[test]
fn a_prefab_of_the_first_release_keeps_its_edits_and_its_copy_of_the_model() {
    let folder = rigged();
    folder.edit(PREFAB, |scene| {
        edit_everything(scene);
        // That release wrote the same nodes, with no record and no marks.
        let own = scene
            .graph
            .linear_iter_mut()
            .filter(|node| !node.properties.is_empty());
        own.for_each(|node| node.properties.clear());
    });
    let copy = folder.read("data/hero.model.glb");
    folder.write(
        "hero.glb",
        &Gltf::robot()
            .with(|gltf| each(&mut gltf.root["animations"]).last().unwrap()["name"] = json!("new"))
            .glb(),
    );
    assert!(folder.rig("hero.glb", &[]).error.contains("are kept (3)"));
    folder.open(PREFAB, |_, scene| {
        assert_edits_are_there(&scene.graph);
        named(&scene.graph, "hero.model-2.glb");
    });
    assert!(folder.read("data/hero.model.glb") == copy);
}

#[test]
fn a_file_with_the_name_of_the_copy_is_never_replaced_be_it_the_input_or_not() {
    let faulty = Gltf::robot()
        .with(|gltf| gltf.require("KHR_materials_unlit"))
        .glb();
    for input in ["data/hero.model.glb", "other.glb"] {
        let folder = rigged();
        folder.write("data/hero.model.glb", &faulty);
        folder.write("other.glb", &Gltf::robot().glb());
        for _ in 0..2 {
            folder.rig(input, &[]);
        }
        assert!(folder.read("data/hero.model.glb") == faulty);
        assert!(
            folder.path("data/hero.model-2.glb").is_file()
                && !folder.path("data/hero.model-3.glb").exists()
        );
    }
}

#[test]
fn a_scene_that_it_did_not_write_is_refused_even_with_force() {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    let files = ["level.rgs", "prefabs/robot.rgs"]
        .map(|name| fs::read(project::workspace().join("data").join(name)).unwrap());
    for bytes in files.into_iter().chain([b"notes".to_vec()]) {
        folder.write(PREFAB, &bytes);
        let before = listing(folder.0.path());
        let said = folder.run(&["rig", "hero.glb", "-o", PREFAB, "--force"]);
        assert!(
            said.code == 1 && said.error.contains("was not written by `rig`"),
            "{said:?}"
        );
        assert!(listing(folder.0.path()) == before);
    }
}

#[test]
#[cfg(unix)]
fn when_one_file_cannot_be_written_none_is() {
    let folder = rigged();
    let small = Gltf::robot().with(|gltf| gltf.root["asset"]["generator"] = json!("another"));
    folder.write("hero.glb", &small.glb());
    // A limit on a file's size stands in for a disk with room for the model and not for the prefab.
    folder.edit(PREFAB, |scene| {
        let root = scene.graph.get_root();
        scene.graph[root].set_tag("x".repeat(3_000_000));
    });
    assert_in!(small.glb().len(), 0..1_000_000);
    let before = listing(folder.0.path());
    let output = std::process::Command::new("sh")
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 2000; exec \"$0\" rig hero.glb -o data/hero.rgs",
        ])
        .arg(project::program("knockabout").get_program())
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains("so nothing was"),
        "{said}"
    );
    assert!(listing(folder.0.path()) == before);
}

#[test]
fn a_clip_that_looks_like_a_get_up_is_offered_and_a_flag_takes_it() {
    let gltf = Gltf::robot().with(|gltf| {
        each(&mut gltf.root["animations"]).last().unwrap()["name"] = json!("Lie_StandUp")
    });
    let folder = Folder::with("hero.glb", &gltf.glb());
    assert!(
        folder
            .rig("hero.glb", &[])
            .out
            .contains("add --get-up \"Lie_StandUp\"")
    );
    let typo = folder.run(&["rig", "hero.glb", "-o", PREFAB, "--get-up", "Lie_Standup"]);
    assert!(
        typo.code == 1 && typo.error.contains("the nearest are \"Lie_StandUp\""),
        "{typo:?}"
    );
    assert!(
        !folder
            .rig("hero.glb", &["--get-up", "Lie_StandUp"])
            .out
            .contains("offer")
    );
    folder.open(PREFAB, |_, scene| {
        let script = scene
            .graph
            .try_get_script_of::<HitReact>(scene.graph.get_root())
            .unwrap();
        assert_eq!(script.knock_down.face_up_clip, "Lie_StandUp");
    });
}
