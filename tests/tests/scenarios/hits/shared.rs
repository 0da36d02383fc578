//! Characters with no ragdoll of their own, which share the one in their `ragdoll_prefab`.

use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::Uuid,
    graph::NodeMapping,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{Scene, pivot::PivotBuilder, ragdoll::Ragdoll, rigidbody::RigidBodyType},
};
use hit_react::{EventKind, HitReact, Posture, Refusal, Role, rig::Plan};
use knockabout_support::scene::{clips, shape};
use tests::{
    actors::*,
    skeletons::Skeleton,
    stage::{add_box, at},
    *,
};

fn count(stage: &Stage) -> usize {
    stage.graph().linear_iter().count()
}

/// What the bodies of its limbs weigh, in kilograms.
fn mass(stage: &Stage, character: Handle<Node>) -> f32 {
    let limbs = stage.reacting(character).limbs();
    limbs
        .map(|limb| shape::body_mass(stage.graph(), limb.body))
        .sum()
}

fn prefab(scene: Scene) -> ModelResource {
    Resource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

fn share(stage: &mut Stage, character: Handle<Node>, prefab: ModelResource) {
    let mut script = HitReact::default();
    script
        .ragdoll_prefab
        .set_value_and_mark_modified(Some(prefab));
    stage.graph_mut()[character].add_script(script);
}

fn rigged(skeleton: &Skeleton) -> ModelResource {
    let mut scene = Scene::new();
    let (root, _) = skeleton.build(&mut scene.graph, v(3.0, 0.0, 1.0), |_, name| name.into());
    let script = Plan::new(&scene.graph, root)
        .unwrap()
        .build(&mut scene.graph, root);
    scene.graph[root].add_script(script);
    prefab(scene)
}

#[test]
fn it_flinches_as_a_character_with_that_ragdoll_does_at_any_heading_and_size() {
    for (degrees, size) in [(0.0, 1.0), (130.0, 1.0), (-70.0, 2.5)] {
        let mut stage = Stage::with_floor();
        let [shared, unhit] = [0.0, 20.0].map(|x| stage.extra(v(x, 0.0, 0.0)));
        let own = stage.robot(v(-20.0, 0.0, 0.0), game::Gait::Run);
        clips::play_only(stage.graph_mut(), own, Some("run"));
        for character in [shared, unhit, own] {
            stage.graph_mut()[character].set_rotation(yaw(degrees));
            stage.graph_mut()[character].set_scale(Vec3::repeat(size));
        }
        stage.run(0.3);
        for character in [shared, own] {
            stage
                .hit(character, &punch("flop_v1", "chest", 4.0))
                .unwrap();
        }
        let (mut apart, mut moved) = (0.0_f32, 0.0_f32);
        stage.watch(1.0, |stage| {
            apart = apart.max(stage.worst(Pair {
                hit: shared,
                twin: own,
            }));
            moved = moved.max(stage.worst(Pair {
                hit: shared,
                twin: unhit,
            }));
        });
        assert_in!(moved, 20.0..180.0);
        assert_in!(apart, 0.0..1.0, "at {degrees}° and size {size}");
    }
}

#[test]
fn it_falls_as_a_character_with_that_ragdoll_does() {
    let [shared, own] = [false, true].map(|is_own| {
        let mut stage = Stage::with_floor();
        let character = match is_own {
            true => stage.robot(Vec3::zeros(), game::Gait::Run),
            false => stage.extra(Vec3::zeros()),
        };
        clips::play_only(stage.graph_mut(), character, Some("run"));
        stage.graph_mut()[character].set_rotation(yaw(40.0));
        stage.run(0.2);
        stage.script::<HitReact>(character).knock_down().unwrap();
        stage.hit(character, &punch("melee", "chest", 4.0)).unwrap();
        stage.run(0.4);
        stage.drawn_limbs(character)
    });
    assert_in!(own[0].translation.z, -2.0..-0.2);
    for (shared, own) in shared.iter().zip(own) {
        assert_in!(
            (shared.translation.vector - own.translation.vector).norm(),
            0.0..0.01
        );
    }
}

#[test]
fn it_has_bodies_only_while_it_is_off_its_feet_and_they_weigh_what_the_prefabs_do() {
    let mut stage = Stage::with_floor();
    let (shared, own) = (
        stage.extra(Vec3::zeros()),
        stage.robot(v(20.0, 0.0, 0.0), game::Gait::Idle),
    );
    stage.run(0.1);
    let standing = count(&stage);
    for _ in 0..2 {
        stage.run(0.2);
        assert_eq!(count(&stage), standing);
        assert!(
            stage
                .reacting(shared)
                .limbs()
                .all(|limb| limb.body.is_none())
        );
        stage.script::<HitReact>(shared).knock_down().unwrap();
        stage.run(0.1);
        assert_in!(mass(&stage, shared) / mass(&stage, own), 0.99..1.01);
        stage.until(10.0, |stage| stage.posture(shared) == Posture::Standing);
    }
    stage.assert_falls_and_rises(shared, 1.0, "the extra");
    assert_eq!(count(&stage), standing);
}

#[test]
fn skeletons_of_other_kinds_fall_and_rise_on_a_shared_ragdoll() {
    let person = Skeleton::person;
    let scaled = Skeleton {
        armature_scale: Some(0.01),
        pre_rotations: true,
        ..person()
    };
    for (name, skeleton) in [
        ("scaled", scaled),
        ("feet on the root", person().hung("LeftFoot", "Root")),
    ] {
        let mut stage = Stage::with_floor();
        let (character, _) =
            skeleton.build(stage.graph_mut(), Vec3::zeros(), |_, name| name.into());
        stage.graph_mut()[character].set_rotation(yaw(60.0));
        share(&mut stage, character, rigged(&skeleton));
        stage.run(0.1);
        stage.assert_falls_and_rises(character, 1.0, name);
    }
}

/// What its limbs weigh during a fall, in kilograms.
fn fallen_mass(stage: &mut Stage, character: Handle<Node>) -> f32 {
    stage.script::<HitReact>(character).knock_down().unwrap();
    stage.run(0.1);
    mass(stage, character)
}

#[test]
fn the_ragdoll_takes_the_size_of_a_skeleton_in_other_units_or_with_longer_bones() {
    let person = Skeleton::person;
    let in_centimetres = || Skeleton {
        armature_scale: Some(0.01),
        ..person()
    };
    let weigh = |name: &str, ours: Skeleton, theirs: Skeleton, size: f32| {
        let mut stage = Stage::with_floor();
        let (character, _) = ours.build(stage.graph_mut(), Vec3::zeros(), |_, name| name.into());
        share(&mut stage, character, rigged(&theirs));
        stage.run(0.1);
        stage.assert_falls_and_rises(character, size, name);
        fallen_mass(&mut stage, character) / size.powi(3)
    };
    let usual = weigh("the same", person(), person(), 1.0);
    assert_in!(usual, 50.0..100.0);
    for (name, ours, theirs, size) in [
        ("it is in centimetres", in_centimetres(), person(), 1.0),
        ("the prefab is", person(), in_centimetres(), 1.0),
        ("twice as tall", person().mapped(|p| p * 2.0), person(), 2.0),
    ] {
        assert_in!(
            weigh(name, ours, theirs, size) / usual,
            0.99..1.01,
            "{name}"
        );
    }
}

#[test]
fn it_takes_neither_the_bones_nor_the_ragdoll_of_one_that_it_carries() {
    #[derive(Debug, PartialEq)]
    enum Rider {
        Bare,
        Rigged,
    }
    for rider in [Rider::Bare, Rider::Rigged] {
        let mut stage = Stage::with_floor();
        let (graph, person) = (stage.graph_mut(), Skeleton::person());
        let (carrier, bones) = person.build(graph, Vec3::zeros(), |_, name| name.into());
        let (carried, _) = person.build(graph, v(0.0, 0.0, 3.0), |_, name| name.into());
        if rider == Rider::Rigged {
            let script = Plan::new(graph, carried).unwrap().build(graph, carried);
            graph[carried].add_script(script);
        }
        // Under the hips and ahead of the spine, so that a plain search meets the rider first.
        graph.link_nodes(carried, bones[1]);
        for child in graph[bones[1]].children().to_vec() {
            if child != carried {
                graph.link_nodes(child, bones[1]);
            }
        }
        share(&mut stage, carrier, rigged(&person));
        stage.run(0.1);
        let character = stage.reacting(carrier);
        assert_in!(character.limbs().count(), 15..25);
        for limb in character.limbs() {
            assert!(bones.contains(&limb.bone), "{rider:?}");
        }
        assert!(bones.contains(&character.bone_of(Role::Head).unwrap()));
    }
}

#[test]
fn bones_with_one_name_are_told_apart_by_their_parents() {
    let build = |graph: &mut _| {
        let rename = |_, name: &str| if name.ends_with("Hand") { "Hand" } else { name }.to_owned();
        Skeleton::person().build(graph, Vec3::zeros(), rename).0
    };
    let mut scene = Scene::new();
    let root = build(&mut scene.graph);
    let plan = Plan::new(&scene.graph, root).unwrap();
    let script = plan.build(&mut scene.graph, root);
    scene.graph[root].add_script(script);
    let mut stage = Stage::with_floor();
    let character = build(stage.graph_mut());
    share(&mut stage, character, prefab(scene));
    stage.run(0.1);
    let side = |role| stage.drawn(stage.bone(character, role)).translation.x;
    assert_in!(side(Role::HandL), 0.7..0.8);
    assert_in!(side(Role::HandR), -0.8..-0.7);
}

#[test]
fn a_prefab_with_two_ragdolls_shares_the_one_that_its_script_names() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (toy, _) = Skeleton::toy().build(graph, Vec3::zeros(), |_, name| format!("Toy {name}"));
    drop(Plan::new(graph, toy).unwrap().build(graph, toy));
    let (root, _) = Skeleton::person().build(graph, Vec3::zeros(), |_, name| name.into());
    let script = Plan::new(graph, root).unwrap().build(graph, root);
    graph[root].add_script(script);
    let mut stage = Stage::with_floor();
    let (character, _) =
        Skeleton::person().build(stage.graph_mut(), Vec3::zeros(), |_, name| name.into());
    share(&mut stage, character, prefab(scene));
    stage.run(0.1);
    assert_in!(fallen_mass(&mut stage, character), 50.0..100.0);
}

#[test]
fn a_thrown_body_makes_it_flinch() {
    let mut stage = Stage::with_floor();
    let character = stage.extra(Vec3::zeros());
    let missile = add_box(
        stage.graph_mut(),
        "Missile",
        v(0.0, 1.4, 3.0),
        Vec3::repeat(0.3),
        RigidBodyType::Dynamic,
    );
    stage.graph_mut()[missile].set_mass(5.0);
    stage.launch(missile, v(0.0, 1.0, -10.0));
    stage.until(1.0, |stage| stage.reacting(character).is_reacting());
}

#[test]
fn a_save_or_a_copy_at_any_moment_of_a_fall_ends_on_its_feet_with_no_node_left_over() {
    for ticks in [1, 2, 3, 40, usize::MAX] {
        let mut stage = Stage::with_floor();
        let character = stage.extra(Vec3::zeros());
        stage.run(0.2);
        let nodes = |stage: &Stage, top| stage.graph().traverse_iter(top).count();
        let standing = nodes(&stage, character);
        stage.script::<HitReact>(character).knock_down().unwrap();
        let mut left = ticks;
        stage.until(10.0, |stage| {
            left -= 1;
            left == 0 || stage.posture(character) == Posture::GettingUp
        });
        let copy = stage.copy(character);
        stage.graph_mut()[copy]
            .local_transform_mut()
            .offset(v(10.0, 0.0, 0.0));
        stage.save_and_load();
        stage.run(0.1);
        for character in [character, copy] {
            let falls = ticks <= 40;
            assert_eq!(
                stage.posture(character) == Posture::Down,
                falls,
                "after {ticks} ticks"
            );
        }
        for character in [character, copy] {
            stage.until(10.0, |stage| stage.posture(character) == Posture::Standing);
            assert_eq!(nodes(&stage, character), standing, "after {ticks} ticks");
            assert_in!(stage.position(character).y, -0.05..0.05);
            stage.script::<HitReact>(character).knock_down().unwrap();
            let pelvis = stage.bone(character, Role::Pelvis);
            stage.until(3.0, |stage| stage.drawn(pelvis).translation.y < 0.5);
            stage.until(10.0, |stage| stage.posture(character) == Posture::Standing);
            assert_eq!(nodes(&stage, character), standing, "after a second fall");
        }
    }
}

#[test]
fn removing_the_script_during_a_fall_takes_the_bodies_away() {
    let mut stage = Stage::with_floor();
    let character = stage.extra(Vec3::zeros());
    stage.run(0.2);
    let standing = count(&stage);
    stage.script::<HitReact>(character).knock_down().unwrap();
    stage.run(0.5);
    assert!(stage.hit_events().contains(&EventKind::KnockedDown));
    stage.graph_mut()[character].remove_script(0);
    stage.run(0.1);
    assert_eq!(count(&stage), standing);
}

#[test]
fn an_instance_of_the_prefab_uses_its_own_ragdoll_or_else_the_prefabs() {
    let mut stage = Stage::with_floor();
    let prefab = rigged(&Skeleton::person());
    let [whole, stripped] = [0.0, 10.0].map(|x| {
        let top = prefab.instantiate(&mut stage.headless.engine.scenes[stage.scene]);
        stage.graph_mut()[top].set_position(v(x, 0.0, 0.0));
        let (character, _) = stage.graph().find_first_by_script::<HitReact>(top).unwrap();
        *stage.script::<HitReact>(character).ragdoll_prefab = Some(prefab.clone());
        character
    });
    let (ragdoll, _) = stage.graph().find_component::<Ragdoll>(stripped).unwrap();
    stage.graph_mut().remove_node(ragdoll);
    stage.run(0.1);
    let has_bodies = |character| {
        stage
            .reacting(character)
            .limbs()
            .next()
            .unwrap()
            .body
            .is_some()
    };
    assert_eq!([whole, stripped].map(has_bodies), [true, false]);
    stage.assert_falls_and_rises(stripped, 1.0, "the stripped one");
}

#[test]
fn it_waits_for_a_prefab_that_is_still_loading() {
    let mut stage = Stage::with_floor();
    let (character, _) =
        Skeleton::person().build(stage.graph_mut(), Vec3::zeros(), |_, name| name.into());
    let pending = Resource::<Model>::new_pending(Uuid::new_v4(), ResourceKind::Embedded);
    share(&mut stage, character, pending.clone());
    stage.run(0.2);
    assert_eq!(
        stage.hit(character, &punch("melee", "chest", 4.0)),
        Err(Refusal::NotReady)
    );
    let mut scene = Scene::new();
    let (root, _) =
        Skeleton::person().build(&mut scene.graph, Vec3::zeros(), |_, name| name.into());
    drop(
        Plan::new(&scene.graph, root)
            .unwrap()
            .build(&mut scene.graph, root),
    );
    pending
        .as_ref()
        .commit_ok(Model::new(NodeMapping::UseHandles, scene));
    stage.run(0.1);
    assert!(stage.reacting(character).bone_of(Role::Head).is_some());
}

#[test]
fn a_prefab_with_no_ragdoll_or_another_skeleton_is_one_clear_error() {
    for (prefab, words) in [
        (prefab(Scene::new()), "has no Ragdoll node"),
        (rigged(&Skeleton::person()), "has a limb on \"Hips\""),
    ] {
        let mut stage = Stage::with_floor();
        let character = PivotBuilder::new(at("Nobody", Vec3::zeros())).build(stage.graph_mut());
        share(&mut stage, character.to_base(), prefab);
        stage.run(0.2);
        stage.expect_log(&["\"Nobody\"", "`ragdoll_prefab`", words, "assign"]);
    }
}
