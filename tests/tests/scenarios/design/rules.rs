//! `check` and the running script judge a set-up alike.

use game::Gait;
use hit_react::{HitReact, Posture, Role, rig::Plan};
use knockabout_support::{
    documents::resource,
    scene::{clips, shape},
};
use tests::{actors::*, *};
use whalium::Mass;

/// Asserts that the checks and the scripts' first ticks both say nothing, or both say `complaint`.
#[track_caller]
fn assert_verdict(stage: &mut Stage, complaint: Option<&str>) {
    let (graph, engine) = (stage.graph(), &stage.headless.engine);
    let found = knockabout_check::scene(graph, graph.get_root(), &engine.resource_manager);
    let found: Vec<_> = found.into_iter().map(|finding| finding.message).collect();
    stage.run(0.1);
    for (who, said) in [("check", found), ("the script", stage.take_log())] {
        let is_right = match complaint {
            Some(words) => said.len() == 1 && said[0].contains(words),
            None => said.is_empty(),
        };
        assert!(is_right, "{who} said {said:?}, for {complaint:?}");
    }
}

#[test]
fn an_empty_path_in_a_profile_names_no_file() {
    for (name, field, path, complaint) in [
        ("blank-muscles", "physical_anim_profile", "", None),
        ("blank-limits", "constraint_profile", " ", None),
        (
            "lost-muscles",
            "physical_anim_profile",
            "lost",
            Some("lost.physanim"),
        ),
    ] {
        let file = profile(name, &format!("{SHARP}, {field}: Some(\"{path}\")"));
        let tool = project::program("knockabout")
            .args(["check", &file])
            .output();
        assert_eq!(
            tool.unwrap().status.success(),
            complaint.is_none(),
            "{name}"
        );

        let mut stage = Stage::with_floor();
        let pair = Pair {
            hit: stage.robot(Vec3::zeros(), Gait::Idle),
            twin: stage.robot(v(-8.0, 0.0, 0.0), Gait::Idle),
        };
        let resources = &stage.headless.engine.resource_manager;
        let assigned = resource::load_now(resources, &file);
        stage.script::<HitReact>(pair.hit).impacts.profile = Some(assigned.unwrap());
        assert_verdict(&mut stage, complaint);
        if complaint.is_none() {
            stage.hit(pair.hit, &punch(&file, "chest", 4.0)).unwrap();
            let turn = stage.peak(0.5, |stage| stage.deflection(pair, Role::Chest));
            assert_in!(turn, 8.0..60.0, "{name}");
        }
    }
}

/// A capsule with a rigged model under it. Returns the capsule, the script's node and the clips'.
fn under_a_capsule(stage: &mut Stage) -> [Handle<Node>; 3] {
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    let clip = stage.reacting(robot).knock_down.face_up_clip.clone();
    stage.graph_mut().remove_node(robot);
    let capsule = stage.capsule(Vec3::zeros()).to_base();
    let model = stage.instance("data/models/robot.glb", Vec3::zeros());
    let graph = stage.graph_mut();
    clips::play_only(graph, model, Some("idle"));
    let mut script = Plan::new(graph, model).unwrap().build(graph, model);
    script.knock_down.face_up_clip = clip;
    graph[model].add_script(script);
    graph.link_nodes(model, capsule);
    [capsule, model, stage.named(model, "AnimationPlayer")]
}

#[test]
fn get_up_clips_are_found_anywhere_under_the_capsule_and_nowhere_else() {
    let mut stage = Stage::with_floor();
    let [capsule, character, player] = under_a_capsule(&mut stage);
    stage.graph_mut().link_nodes(player, capsule);
    assert_verdict(&mut stage, None);
    stage.script::<HitReact>(character).knock_down().unwrap();
    stage.hit(character, &punch("melee", "chest", 6.0)).unwrap();
    stage.until(8.0, |stage| stage.posture(character) == Posture::GettingUp);
    let rising = stage.until(8.0, |stage| stage.posture(character) == Posture::Standing);
    let without_a_clip = 2.0 * stage.reacting(character).knock_down.blend_time;
    assert_in!(rising, without_a_clip + 0.3..8.0);
    drop(stage);

    let mut stage = Stage::with_floor();
    let [.., player] = under_a_capsule(&mut stage);
    let outside = stage.graph().get_root();
    stage.graph_mut().link_nodes(player, outside);
    assert_verdict(&mut stage, Some("`knock_down.face_up_clip`"));
}

#[test]
fn a_custom_mass_is_taken_within_its_range_and_is_light_outside_it() {
    let range = Some("use a number from 0.000001 to 1000000000");
    for (typed, kilograms, complaint) in [
        (0.0001, 0.0001, None),
        (1e-6, 1e-6, None),
        (1e9, 1e9, None),
        (1e-7, 5.0, range),
        (2e9, 5.0, range),
    ] {
        let mut stage = Stage::with_floor();
        let prop = stage.prop(0.0, 0.0, Mass::Custom(typed));
        assert_verdict(&mut stage, complaint);
        let mass = shape::body_mass(stage.graph(), prop);
        assert_in!(mass / kilograms, 0.99..1.01, "{typed} kg");
    }
}
