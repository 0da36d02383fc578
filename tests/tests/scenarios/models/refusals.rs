//! What cannot be read, and runs that are too long or whose reader leaves.

use super::folder::*;
use crate::tool::listing;
use serde_json::json;
use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};
use tests::models::*;
use tests::{project, skeletons::Skeleton};

/// Adds a chain of nodes under the head.
fn add_chain(gltf: &mut Gltf, count: usize) -> Vec<usize> {
    let mut above = gltf.node("head");
    let links = (0..count).map(|link| {
        let node = gltf.push("nodes", json!({ "name": format!("link {link}") }));
        gltf.root["nodes"][std::mem::replace(&mut above, node)]["children"] = json!([node]);
        node
    });
    links.collect()
}

fn with_bones(count: usize) -> Vec<u8> {
    let mut gltf = Gltf::robot();
    let own = each(&mut gltf.root["skins"][0]["joints"]).count();
    let links = add_chain(&mut gltf, count - own);
    gltf.root["skins"][0]["joints"]
        .as_array_mut()
        .unwrap()
        .extend(links.into_iter().map(|link| json!(link)));
    let binds = number(&gltf.root["skins"][0]["inverseBindMatrices"]);
    let more = gltf.add_floats(
        binds,
        gltf.floats(binds).into_iter().cycle().take(16 * count),
    );
    (
        gltf.root["accessors"][more]["count"],
        gltf.root["skins"][0]["inverseBindMatrices"],
    ) = (json!(count), json!(more));
    gltf.glb()
}

#[test]
fn what_cannot_be_read_gets_one_line_with_the_cause_and_the_setting_and_nothing_is_written() {
    let robot = |change: fn(&mut Gltf)| Gltf::robot().with(change).glb();
    let looped = robot(|gltf| {
        let (head, pelvis) = (gltf.node("head"), gltf.node("pelvis"));
        gltf.root["nodes"][head]["children"] = json!([pelvis]);
    });
    let ring = robot(|gltf| {
        let head = gltf.node("head");
        gltf.root["nodes"][head]["children"] = json!([0]);
    });
    let cases = [
        (
            "a.glb",
            robot(|gltf| gltf.require("KHR_draco_mesh_compression")),
            ["Draco", "compression off"],
        ),
        (
            "a.glb",
            robot(|gltf| gltf.require("ACME_magic")),
            ["ACME_magic", "without that"],
        ),
        (
            "a.glb",
            robot(|gltf| gltf.root["asset"]["version"] = json!("1.0")),
            ["not glTF 2", "as glTF 2.0"],
        ),
        (
            "a.glb",
            with_bones(256),
            [
                "256 bones, and the engine's limit is 255",
                "only the deforming bones",
            ],
        ),
        (
            "a.glb",
            robot(|gltf| drop(add_chain(gltf, 20_000))),
            ["the limit is 10000", "only the selected"],
        ),
        (
            "a.glb",
            robot(|gltf| drop(add_chain(gltf, 300))),
            ["limit of 256", "shorter chain"],
        ),
        ("a.glb", looped, ["two parents", "limit is one"]),
        ("a.glb", ring, ["in a loop", "limit of 256"]),
        (
            "a.fbx",
            fbx(&Skeleton::person(), 7000, 1),
            ["FBX 7000", "FBX 2011 or later"],
        ),
    ];
    for (name, bytes, words) in cases {
        let folder = Folder::with(name, &bytes);
        let before = listing(folder.0.path());
        let said = folder.run(&["rig", name, "-o", "data/hero.rgs"]);
        let is_told =
            said.error.lines().count() == 1 && words.iter().all(|word| said.error.contains(word));
        assert!(
            said.code == 1 && is_told && said.error.starts_with(&format!("error: {name}: ")),
            "{words:?}: {said:?}"
        );
        assert!(listing(folder.0.path()) == before);
    }
    Folder::with("a.glb", &with_bones(255)).rig("a.glb", &[]);
}

#[test]
fn a_prefab_that_would_not_load_is_not_written() {
    let mut twins = Skeleton::person();
    twins
        .bones
        .iter_mut()
        .filter(|bone| bone.name.ends_with("Toe"))
        .for_each(|bone| bone.name = "Toe".into());
    let folder = Folder::with("a.fbx", &fbx(&twins, 7400, 1));
    let said = folder.run(&["rig", "a.fbx", "-o", "data/hero.rgs"]);
    assert!(
        said.code == 1 && said.error.contains("does not load") && said.error.contains("Toe"),
        "{said:?}"
    );
    assert!(!folder.path("data").exists());
}

#[test]
fn a_closed_pipe_ends_a_run_quietly_and_a_huge_output_is_announced_first() {
    let folder = Folder::with("a.glb", &Gltf::robot().glb());
    let start = |arguments: &[&str]| {
        let mut tool = project::program("knockabout");
        tool.args(arguments).current_dir(folder.0.path());
        tool.stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let mut rig = start(&["rig", "a.glb", "-o", "hero.rgs"]);
    drop((rig.stdout.take(), rig.stderr.take()));
    assert!(rig.wait().unwrap().success() && folder.path("hero.rgs").is_file());

    let mut hit = start(&[
        "hit",
        "a.glb",
        "--profile",
        "melee",
        "--seconds",
        "3600",
        "--rate",
        "2000",
    ]);
    // The rows come long before the run could end.
    assert_eq!(
        BufReader::new(hit.stdout.take().unwrap())
            .lines()
            .take(1000)
            .count(),
        1000
    );
    let ended = hit.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert!(
        ended.status.success() && said.lines().count() == 1,
        "{said}"
    );
    assert!(said.contains("122400017 rows, about 8.57 GB"), "{said}");
}
