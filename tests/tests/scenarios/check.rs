//! `knockabout check`, on the committed project and on copies of it with one mistake each.

use fyrox::scene::{graph::Graph, pivot::PivotBuilder, ragdoll::Ragdoll};
use hit_react::HitReact;
use knockabout_support::documents::atomic;
use std::{fs, path::Path};
use tests::{props::add_prop, stage::at, *};
use whalium::{Glove, ResetZone, StreamedRoom, Whalium};

/// The exit code, stdout and stderr.
fn check(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = project::program("knockabout");
    let output = command
        .arg("check")
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[track_caller]
fn assert_finds(said: &str, words: &[&str]) {
    let found = said
        .lines()
        .any(|line| words.iter().all(|word| line.contains(word)));
    assert!(found, "no line has {words:?} in:\n{said}");
}

#[test]
fn the_committed_project_is_clean() {
    let (code, _, said) = check(project::workspace(), &["data"]);
    assert_eq!(code, 0, "{said}");
    assert_finds(&said, &["errors: 0, warnings: 0"]);
}

#[test]
fn profiles_anywhere_print_in_one_form_and_bad_ones_are_placed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |text: &str| {
        fs::write(folder.path().join("a é.hitreact"), text).unwrap();
        check(folder.path(), &["a é.hitreact", "--print"])
    };
    let (code, clean, _) = run("(max_blend_weight: 1.0)");
    assert!(code == 0 && clean.contains("max_blend_weight: 1.0") && !clean.contains('é'));
    assert_eq!(
        run("\u{feff}Profile(\r\n\tMax_Blend_Weight: 1, // all\r\n)").1,
        clean
    );
    for (text, code, words) in [
        (
            "(\nmax_blend_weight: 1.5)",
            1,
            ["error", ":2:", "from 0 to 1"],
        ),
        (
            "(\nbone_blend_rate: 0.5)",
            0,
            ["warning", ":2:", "raise it"],
        ),
        (
            "(cooldown: 1, subsequent_impulse_scalars: [(elapsed_time: 0.5)])",
            0,
            ["warning", "`cooldown`", "shorten"],
        ),
        (
            r#"(remap_simulated_bones: [(from: "head", to: "neck"), (from: "neck", to: "head")])"#,
            0,
            ["warning", "loops", "head"],
        ),
        (
            r#"(physical_anim_profile: "data/none.physanim")"#,
            1,
            ["error", "`physical_anim_profile`", "none.physanim"],
        ),
    ] {
        let result = run(text);
        assert_eq!(result.0, code, "{text}");
        assert_finds(&result.2, &words);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(check(folder.path(), &["none.rgs"]).0, 1);
}

#[test]
fn a_profile_outside_a_project_finds_its_muscles_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join("own").join(name), text).unwrap();
    fs::create_dir(folder.path().join("own")).unwrap();
    write("a.hitreact", r#"(physical_anim_profile: "soft.physanim")"#);
    assert_eq!(check(folder.path(), &["own/a.hitreact"]).0, 1);
    write("soft.physanim", "()");
    let (code, _, said) = check(folder.path(), &["own/a.hitreact"]);
    assert_eq!(code, 0, "{said}");
}

#[test]
fn a_bone_that_no_checked_character_has_is_a_warning() {
    let folder = project::fresh("check-bones");
    let text = r#"(remap_simulated_bones: [(from: "hed", to: "spine_01")])"#;
    fs::write(folder.join("odd.hitreact"), text).unwrap();
    let (code, _, said) = check(&folder, &["odd.hitreact", "data/prefabs/robot.rgs"]);
    assert_eq!(code, 0, "{said}");
    assert_finds(&said, &["warning: odd.hitreact", "\"hed\"", "\"head\""]);
    assert_eq!(said.matches("odd.hitreact").count(), 1, "{said}");
    assert_finds(&check(&folder, &["odd.hitreact"]).2, &["warnings: 0"]);
}

#[test]
fn a_number_out_of_range_in_a_games_own_script_is_a_warning() {
    let mut stage = Stage::void();
    let mut door = game::Door::default();
    *door.time = -1.0;
    PivotBuilder::new(at("Gate", Vec3::zeros()).with_script(door)).build(stage.graph_mut());
    let (graph, engine) = (stage.graph(), &stage.headless.engine);
    let found = knockabout_check::scene(graph, graph.get_root(), &engine.resource_manager);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0].severity, knockabout_check::Severity::Warning);
    assert_finds(&found[0].message, &["\"Gate\"", "Door's `time` is -1"]);
}

fn add_mistakes(graph: &mut Graph) {
    let mut prop = |name: &str, x: f32, set_up: fn(&mut Whalium)| {
        let prop = add_prop(graph, v(x, 0.25, 0.0), set_up);
        graph[prop].set_name(name);
        prop
    };
    prop("Late", 10.0, |script| *script.reset_delay = -1.0);
    prop("Zoned", 20.0, |_| {});
    prop("Key", 30.0, |script| {
        (*script.required, *script.reset_below) = (true, None)
    });
    prop("Safe", 40.0, |script| *script.required = true);
    let turned = prop("Turned", 50.0, |_| {});
    graph[turned].set_rotation(yaw(180.0));
    PivotBuilder::new(at("Pit", v(20.0, 0.0, 0.0)).with_script(ResetZone::default())).build(graph);
    PivotBuilder::new(at("Bare", Vec3::zeros()).with_script(Whalium::default())).build(graph);
    PivotBuilder::new(at("Limbless", Vec3::zeros()).with_script(HitReact::default())).build(graph);
    let mut glove = Glove::default();
    (glove.hold.max_clump, glove.hold.offset) = (0, v(0.0, 500.0, 0.0));
    PivotBuilder::new(at("Mitten", Vec3::zeros()).with_script(glove)).build(graph);
    PivotBuilder::new(at("Hall", Vec3::zeros()).with_script(StreamedRoom::default())).build(graph);
}

#[test]
fn each_mistake_in_a_scene_names_its_node_its_field_and_its_fix() {
    let mut stage = Stage::void();
    let robot = stage.instance("data/prefabs/robot.rgs", Vec3::zeros());
    let script = stage.script::<HitReact>(robot);
    script.blacklist.push("hed".into());
    script.knock_down.blend_time = f32::NAN;
    let ragdoll = stage.named(robot, "Ragdoll").to_variant::<Ragdoll>();
    *stage.graph_mut()[ragdoll].is_active = true;
    add_mistakes(stage.graph_mut());
    let folder = project::fresh("check-scene");
    let text = atomic::scene_text(&mut stage.headless.engine.scenes[stage.scene]).unwrap();
    fs::write(folder.join("data/bad.rgs"), text).unwrap();

    let (code, _, said) = check(&folder, &["data/bad.rgs"]);
    assert_eq!(code, 1);
    for words in [
        &[
            "error: data/bad.rgs: \"Late\"",
            "`reset_delay` is -1",
            "from 0 to 3600",
        ][..],
        &["error", "`knock_down.blend_time` is NaN"],
        &["error", "`blacklist`", "\"hed\"", "\"head\""],
        &["warning", "\"Ragdoll\"", "`is_active`"],
        &["error", "\"Zoned\"", "reset zone \"Pit\""],
        &["warning", "\"Key\"", "`reset_below`"],
        &["warning", "\"Turned\"", "180°"],
        &["error", "\"Bare\"", "`body`"],
        &["error", "\"Limbless\"", "`ragdoll`"],
        &["error", "\"Mitten\"", "`hold.max_clump` is 0", "1 to 64"],
        &["error", "\"Mitten\"", "`hold.offset` is 500"],
        &["error", "\"Hall\"", "`prefab`"],
        &["warning", "bad.rgs", ".meta"],
    ] {
        assert_finds(&said, words);
    }
    assert!(!said.contains("Safe"), "{said}");
}

#[test]
fn a_lost_resource_and_a_script_that_no_source_declares_are_errors() {
    let folder = project::fresh("check-lost");
    // The robot's Patrol becomes a script of some other game.
    let (robot, id) = (
        folder.join("data/prefabs/robot.rgs"),
        "d0000000-1f2b-4e85-b6a9-3d5e8f0a7c01",
    );
    let text = fs::read_to_string(&robot).unwrap();
    fs::write(
        robot,
        text.replace("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c01", id),
    )
    .unwrap();
    fs::write(
        folder.join("patrol.rs"),
        format!("#[type_uuid(id = \"{id}\")]"),
    )
    .unwrap();
    fs::remove_file(folder.join("data/profiles/melee.hitreact.meta")).unwrap();
    let (code, _, said) = check(&folder, &["data/prefabs/robot.rgs"]);
    assert_eq!(code, 1);
    assert_finds(&said, &["error", "\"Robot\"", "missing resource", ".meta"]);
    assert!(!said.contains("dropped"), "{said}");
    fs::write(folder.join("patrol.rs"), "fn main() {}").unwrap();
    let said = check(&folder, &["data/prefabs/robot.rgs"]).2;
    assert_finds(&said, &["error", "\"Robot\"", "dropped on load"]);
}

/// The checks only read, so they cannot ask a running script. This holds them to its verdicts.
#[test]
fn the_checks_fault_a_bone_name_or_a_mass_exactly_when_the_script_does() {
    let verdicts = |build: &dyn Fn(&mut Stage) -> Option<Handle<Node>>| {
        let mut stage = Stage::with_floor();
        let character = build(&mut stage);
        let (graph, engine) = (stage.graph(), &stage.headless.engine);
        let found = knockabout_check::scene(graph, graph.get_root(), &engine.resource_manager);
        stage.run(0.1);
        if let Some(character) = character {
            drop(stage.hit(character, &actors::punch("melee", "chest", 1.0)));
            stage.run(0.1);
        }
        (!found.is_empty(), !stage.take_log().is_empty())
    };
    for (name, is_bad) in [
        ("head", false),
        (" HEAD ", false),
        ("Spine_01", false),
        ("clavicle_l", false),
        ("Root", false),
        ("robot.glb", true),
        ("head limb", true),
        ("hed", true),
        ("", true),
    ] {
        let build = |stage: &mut Stage| {
            let robot = stage.instance("data/models/robot.glb", Vec3::zeros());
            let graph = stage.graph_mut();
            let mut script = hit_react::rig::Plan::new(graph, robot)
                .unwrap()
                .build(graph, robot);
            script.blacklist.push(name.into());
            graph[robot].add_script(script);
            Some(robot)
        };
        assert_eq!(verdicts(&build), (is_bad, is_bad), "{name:?}");
    }
    for (mass, is_bad) in [
        (0.001, false),
        (1e9, false),
        (2e9, true),
        (0.0, true),
        (f32::NAN, true),
    ] {
        let build = |stage: &mut Stage| {
            add_prop(stage.graph_mut(), Vec3::y(), |script| {
                *script.mass = whalium::Mass::Custom(mass)
            });
            None
        };
        assert_eq!(verdicts(&build), (is_bad, is_bad), "{mass} kg");
    }
}
