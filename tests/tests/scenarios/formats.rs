//! Files of each stored format, as version 1 wrote them, still open whole.

use hit_react::{BoneData, Constraints, Document, HitReact, Muscles, Profile};
use std::{fs, path::PathBuf};
use tests::{project, *};
use whalium::{Glove, Mass, Pearl, PearlKind, ProjectSettings, ResetZone, StreamedRoom, Whalium};

fn fixture(name: &str) -> PathBuf {
    project::workspace().join("tests/fixtures").join(name)
}

/// Every figure and name in the file must come out again, in order, when it is written back.
fn assert_opens_whole<T: Document>(name: &str) {
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '.')
            .filter(|w| !w.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let mut written = words(&T::from_file(&fixture(name)).unwrap().to_ron().unwrap()).into_iter();
    for word in words(&fs::read_to_string(fixture(name)).unwrap()) {
        assert!(written.any(|other| other == word), "{name} lost `{word}`");
    }
}

#[test]
fn version_1_ron_files_open_whole() {
    assert_opens_whole::<Profile>("v1.hitreact");
    assert_opens_whole::<Profile>("v1-trunk.hitreact");
    assert_opens_whole::<BoneData>("v1.bonedata");
    assert_opens_whole::<Muscles>("v1.physanim");
    assert_opens_whole::<Constraints>("v1.constraints");
    assert_opens_whole::<ProjectSettings>("v1.whalium");
}

#[test]
fn a_version_1_scene_keeps_every_script_and_its_settings() {
    let stage = Stage::void();
    let scene = stage
        .headless
        .load_bytes(&fs::read(fixture("v1.rgs")).unwrap())
        .unwrap();
    let node = &scene.graph[scene.graph.get_root()];
    assert_eq!(node.script_count(), 11);
    let (hit_react, whalium) = (
        node.try_get_script::<HitReact>().unwrap(),
        node.try_get_script::<Whalium>().unwrap(),
    );
    assert_eq!(
        (
            *hit_react.cooldown,
            hit_react.knock_down.strength,
            hit_react.roles[0].role
        ),
        (0.75, Some(80.0), hit_react::Role::FootR)
    );
    assert_eq!(
        (*whalium.mass, *whalium.moveability, whalium.outline.width),
        (
            Mass::Custom(3.5),
            whalium::Moveability::StaticUntilInfluenced,
            5.0
        )
    );
    assert_eq!(
        node.try_get_script::<Glove>().unwrap().hold.strength,
        1234.0
    );
    assert_eq!(
        *node.try_get_script::<Pearl>().unwrap().kind,
        PearlKind::Push
    );
    assert_eq!(
        *node.try_get_script::<ResetZone>().unwrap().shape,
        whalium::ZoneShape::Sphere
    );
    assert_eq!(
        *node.try_get_script::<StreamedRoom>().unwrap().prefab,
        "data/room.rgs"
    );
    assert_eq!(
        *node.try_get_script::<game::PressurePlate>().unwrap().needs,
        55.0
    );
}

#[test]
fn every_asset_has_its_meta_and_the_project_holds_the_shipped_profiles() {
    let data = project::workspace().join("data");
    let files = fyrox::walkdir::WalkDir::new(&data)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    for file in files.map(|entry| entry.into_path()).filter(|file| {
        file.extension().is_some_and(|e| {
            ["meta", "registry", "bak", "route"]
                .iter()
                .all(|other| e != *other)
                && e != "route"
        })
    }) {
        assert!(
            fyrox::core::append_extension(&file, "meta").is_file(),
            "{}",
            file.display()
        );
    }
    assert!(
        hit_react::shipped::files().all(|(name, _)| data.join("profiles").join(name).is_file())
    );
}
