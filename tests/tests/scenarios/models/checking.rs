//! `check` tells what the engine logs, and reads the game's own files.

use super::folder::*;
use serde_json::json;
use std::fs;
use tests::models::*;
use tests::project;

/// A level with an instance of a rigged robot.
fn level() -> Folder {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    folder.rig("hero.glb", &[]);
    folder.write_level(|_| {});
    assert_eq!(folder.run(&["check", "data/level.rgs"]).code, 0);
    folder
}

#[test]
fn a_prefab_whose_model_is_gone_is_an_error_that_names_the_prefab() {
    for files in [
        &["data/hero.model.glb"][..],
        &["data/hero.model.glb", "data/hero.model.glb.meta"],
    ] {
        let folder = level();
        files
            .iter()
            .for_each(|file| fs::remove_file(folder.path(file)).unwrap());
        for scene in ["data/hero.rgs", "data/level.rgs"] {
            let said = folder.run(&["check", scene]);
            let finding = "error: data/hero.rgs: \"hero.model.glb\" is an instance of a model or a prefab that is missing";
            assert!(
                said.code == 1 && said.error.contains(finding) && said.error.lines().count() < 5,
                "{said:?}"
            );
        }
    }
}

#[test]
fn what_the_engine_logs_is_told_under_the_file_that_causes_it() {
    let folder = level();
    let renamed = Gltf::robot().with(|gltf| {
        let node = gltf.skinned();
        gltf.root["nodes"][node]["name"] = json!("Another");
    });
    folder.write("data/hero.model.glb", &renamed.glb());
    let said = folder.run(&["check", "data/level.rgs"]);
    assert!(
        said.error.contains(
            "warning: data/hero.rgs: on loading it, the engine logs: Unable to find original"
        ),
        "{said:?}"
    );
}

#[test]
fn routes_saves_and_settings_are_read() {
    for (fixture, name, from, to, words) in [
        ("v1.route", "a.route", "Drop", "Dorp", "did you mean `Drop`"),
        (
            "v1.save.ron",
            "save.ron",
            "room",
            "rom",
            "did you mean `room`",
        ),
        (
            "v1.settings.ron",
            "settings.ron",
            "volume",
            "volum",
            "did you mean `volume`",
        ),
    ] {
        let text =
            fs::read_to_string(project::workspace().join("tests/fixtures").join(fixture)).unwrap();
        let folder = Folder::with(name, text.as_bytes());
        let said = folder.run(&["check", "."]);
        assert_eq!(said.error, "files checked: 1, errors: 0, warnings: 0\n");
        folder.write(name, text.replace(from, to).as_bytes());
        let said = folder.run(&["check", name]);
        assert!(
            said.code == 1 && said.error.contains(name) && said.error.contains(words),
            "{said:?}"
        );
    }
}
