//! A required prop is never lost, whenever it is removed.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{Scene, mesh::Mesh, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use knockabout_support::{documents::atomic, scene::shape};
use tests::{project::scratch_file, props::*, stage::at, *};
use whalium::*;

const HOME: Vec3 = Vec3::new(1.0, 0.25, 2.0);

/// Removes a node in its own first update.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f230")]
struct Remover {
    node: Handle<Node>,
}

impl ScriptTrait for Remover {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.scene.graph.remove_node(self.node);
        ctx.scene.graph.remove_node(ctx.handle);
        Ok(())
    }
}

fn props(stage: &Stage) -> Vec<Prop> {
    let nodes = stage
        .graph()
        .pair_iter()
        .filter(|(_, node)| node.has_script::<Whalium>());
    nodes.map(|(handle, _)| handle.to_variant()).collect()
}

/// Asserts that the scene's one prop lies at home, and weighs what it should.
#[track_caller]
fn assert_is_back(stage: &mut Stage, context: &str) -> Prop {
    stage.run(1.0);
    let [prop] = props(stage)[..] else {
        panic!("{} props {context}", props(stage).len())
    };
    assert_in!((stage.position(prop) - HOME).norm(), 0.0..0.02, "{context}");
    assert_in!(
        shape::body_mass(stage.graph(), prop),
        4.99..5.01,
        "{context}"
    );
    prop
}

fn room_with_a_required_crate(stage: &mut Stage) -> String {
    let mut scene = Scene::new();
    add_prop(&mut scene.graph, HOME, |script| *script.required = true);
    stage.tick();
    scratch_file("required.rgs", &atomic::scene_text(&mut scene).unwrap())
}

#[test]
fn one_that_is_removed_before_its_first_update_comes_back() {
    let mut stage = Stage::with_floor();
    let remover = PivotBuilder::new(at("Remover", Vec3::zeros())).build(stage.graph_mut());
    let node = stage
        .prop_with(HOME, |script| *script.required = true)
        .to_base();
    stage.graph_mut()[remover].add_script(Remover { node });
    assert_ne!(assert_is_back(&mut stage, "").to_base::<Node>(), node);
}

#[test]
fn one_that_is_removed_as_its_room_appears_comes_back() {
    let mut stage = Stage::with_floor();
    let mut room = StreamedRoom::default();
    *room.prefab = room_with_a_required_crate(&mut stage);
    stage.wearer(Vec3::zeros());
    PivotBuilder::new(at("Room", Vec3::zeros()).with_script(room)).build(stage.graph_mut());
    stage.until(1.0, |stage| !props(stage).is_empty());
    let prop = props(&stage)[0];
    stage.graph_mut().remove_node(prop);
    assert_is_back(&mut stage, "");
}

#[test]
fn one_that_is_removed_in_the_tick_of_a_save_or_just_after_a_load_comes_back_whole() {
    for (origin, before_saving) in ["code", "prefab", "room"]
        .into_iter()
        .flat_map(|origin| [(origin, true), (origin, false)])
    {
        let mut stage = Stage::with_floor();
        match origin {
            "code" => drop(stage.prop_with(HOME, |_| {})),
            "prefab" => drop(stage.instance("data/prefabs/light_crate.rgs", HOME)),
            _ => {
                let room = room_with_a_required_crate(&mut stage);
                stage.instance(&room, Vec3::zeros());
            }
        }
        let prop = props(&stage)[0];
        *stage.script::<Whalium>(prop).required = true;
        let surfaces = |stage: &Stage| -> usize {
            let meshes = stage
                .graph()
                .linear_iter()
                .filter_map(|node| node.cast::<Mesh>());
            meshes.map(|mesh| mesh.surfaces().len()).sum()
        };
        let drawn = surfaces(&stage);
        stage.launch(prop, v(4.0, 0.0, 0.0));
        stage.run(0.5);
        if !before_saving {
            stage.save_and_load();
        }
        stage.graph_mut().remove_node(prop);
        // A second save, with no tick since the load, must not lose it either.
        if before_saving || origin != "room" {
            stage.save_and_load();
        }
        let context = format!("from {origin}, removed before saving: {before_saving}");
        assert_is_back(&mut stage, &context);
        assert_eq!(surfaces(&stage), drawn, "{context}");
        let log = stage.take_log();
        assert!(
            log.iter()
                .all(|line| origin == "room" && line.contains("is missing")),
            "{log:?}"
        );
    }
}

#[test]
fn one_that_stops_being_required_as_it_is_removed_stays_gone() {
    let mut stage = Stage::with_floor();
    let prop = stage.prop_with(HOME, |script| *script.required = true);
    stage.run(0.1);
    *stage.script::<Whalium>(prop).required = false;
    stage.graph_mut().remove_node(prop);
    stage.run(0.5);
    assert_eq!((props(&stage), stage.all_prop_events()), (vec![], vec![]));
}
