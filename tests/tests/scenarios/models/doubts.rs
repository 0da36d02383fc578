//! A ragdoll that is probably wrong is warned of, and flags put it right.

use super::folder::*;
use fyrox::scene::collider::ColliderShape;
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2;
use tests::SceneGraph;
use tests::models::*;

#[track_caller]
fn assert_warns(said: &Said, words: [&str; 2]) {
    let is_it =
        |line: &str| line.starts_with("warning: ") && words.iter().all(|word| line.contains(word));
    assert!(
        said.code == 0 && said.error.lines().any(is_it),
        "{words:?}: {said:?}"
    );
}

#[test]
fn a_body_on_its_back_is_warned_of_and_up_stands_it() {
    let gltf = Gltf::robot().with(|gltf| {
        gltf.root["nodes"][0]["rotation"] = json!([FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2])
    });
    let folder = Folder::with("hero.glb", &gltf.glb());
    assert_warns(&folder.rig("hero.glb", &[]), ["lies down", "--up z"]);
    for file in ["data/hero.rgs", "hero.glb"] {
        assert_warns(&folder.run(&["check", file]), ["lies down", "--up z"]);
    }
    let upright = Folder::with("hero.glb", &Gltf::robot().glb()).rig("hero.glb", &[]);
    let stood = folder.rig("hero.glb", &["--up", "z"]);
    assert!(!stood.error.contains("warning"), "{stood:?}");
    assert_eq!(stood.out.lines().last(), upright.out.lines().last());
}

#[test]
fn a_weight_that_cannot_be_is_warned_of() {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    for more in [
        ["--mass", "14000"],
        ["--mass", "3000"],
        ["--mass", "1"],
        ["--height", "15"],
    ] {
        assert_warns(
            &folder.rig("hero.glb", &[&more[..], &["--force"]].concat()),
            ["it weighs", "--mass"],
        );
        assert_warns(
            &folder.run(&["check", "data/hero.rgs"]),
            ["it weighs", "--mass"],
        );
    }
    assert_eq!(
        folder
            .rig("hero.glb", &["--mass", "120", "--force"])
            .error
            .matches("warning")
            .count(),
        0
    );
}

#[test]
fn skin_that_is_on_no_limb_is_warned_of() {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    folder.rig("hero.glb", &[]);
    folder.edit("data/hero.rgs", |scene| {
        for shape in scene
            .graph
            .linear_iter_mut()
            .filter(|node| node.is_collider())
        {
            shape.as_collider_mut().set_shape(ColliderShape::ball(0.01));
        }
    });
    assert_warns(
        &folder.run(&["check", "data/hero.rgs"]),
        ["of its skin is on no limb", "--role"],
    );
}

#[test]
fn a_mistyped_role_or_bone_is_refused_with_the_nearest() {
    let folder = Folder::with("hero.glb", &Gltf::robot().glb());
    for (flag, code) in [("haed=head", 2), ("head=haed", 1)] {
        let said = folder.run(&["rig", "hero.glb", "-o", "a.rgs", "--role", flag]);
        assert!(
            said.code == code && said.error.contains("the nearest are \"head\""),
            "{said:?}"
        );
    }
}
