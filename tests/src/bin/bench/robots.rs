//! The characters of every case: running robots, instanced from a prefab.

use crate::{
    Failure,
    case::{Case, Play},
    scenery,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::{HitReact, rig::Plan};
use knockabout_support::{documents::atomic, headless::Headless, scene::clips};
use std::sync::Arc;
use tests::{
    Handle, Node, RigidBody, SceneGraph, Vec3, actors::punch, project::scratch_file, stage::at, v,
};

/// Each reacting character is hit once in this many ticks. `melee` lasts for about 60.
pub const HIT_EVERY: usize = 30;
/// The name of each character's root node.
const ROBOT: &str = "Bench robot";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Animated,
    StockInactive,
    StockActive,
    /// A disabled ragdoll and no script: what the engine takes for the nodes alone.
    NodesOnly,
    Idle(Ragdoll),
    Reacting(Ragdoll),
    /// Idle with its own ragdoll, and not watching for bodies that fly into it.
    ImpactsOff,
}

/// Where a HitReact character's ragdoll is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ragdoll {
    /// In its script's `ragdoll_prefab`, as the manual advises for a crowd.
    Shared,
    /// In each character.
    Own,
}

/// The hits are spread evenly over the ticks, and come from the front and the back in turn.
pub fn hits(characters: Vec<Handle<Node>>) -> Play {
    let hits = [4.0, -4.0].map(|speed| punch("melee", "chest", speed));
    Arc::new(move |graph: &mut Graph, tick| {
        // No script has started in the first tick.
        let due = characters.iter().skip(tick % HIT_EVERY).step_by(HIT_EVERY);
        for &character in due.filter(|_| tick > 0) {
            let script = graph.try_get_script_of_mut::<HitReact>(character);
            let hit = &hits[tick / HIT_EVERY % 2];
            script.unwrap().hit(hit).expect("no hit is refused");
        }
    })
}

/// Writes a prefab of the running robot, as a game would have one, and loads it.
fn prefab(resources: &ResourceManager, kind: Kind) -> Result<ModelResource, Failure> {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    let model = block_on(resources.request::<Model>("data/models/robot.glb"))?;
    let robot = model.instantiate(&mut scene);
    let graph = &mut scene.graph;
    let root = graph.get_root();
    if let Kind::Idle(Ragdoll::Shared) | Kind::Reacting(Ragdoll::Shared) = kind {
        let mut script = HitReact::default();
        let rigged = prefab(resources, Kind::Idle(Ragdoll::Own))?;
        script
            .ragdoll_prefab
            .set_value_and_mark_modified(Some(rigged));
        graph[root].add_script(script);
    } else if kind != Kind::Animated {
        let mut script = Plan::new(graph, robot)?.build(graph, root);
        *graph[*script.ragdoll].is_active = kind == Kind::StockActive;
        graph[*script.ragdoll].set_enabled(kind != Kind::NodesOnly);
        for body in graph
            .linear_iter_mut()
            .filter_map(|n| n.cast_mut::<RigidBody>())
        {
            body.set_can_sleep(kind != Kind::StockActive);
            body.enable_ccd(false);
        }
        script.impacts.enabled = kind != Kind::ImpactsOff;
        if let Kind::Idle(_) | Kind::Reacting(_) | Kind::ImpactsOff = kind {
            graph[root].add_script(script);
        }
    }
    let path = scratch_file(&format!("{kind:?}.rgs"), &atomic::scene_text(&mut scene)?);
    Ok(block_on(resources.request::<Model>(path))?)
}

/// `count` places on the ground, in rows along X that start at the origin.
pub fn grid(count: usize, per_row: usize, spacing: f32) -> impl Iterator<Item = Vec3> {
    (0..count)
        .map(move |index| v((index % per_row) as f32, 0.0, (index / per_row) as f32) * spacing)
}

/// Adds a robot at each place, playing its run clip.
pub fn add(
    headless: &Headless,
    scene: &mut Scene,
    kind: Kind,
    places: impl Iterator<Item = Vec3>,
) -> Result<Vec<Handle<Node>>, Failure> {
    let prefab = prefab(&headless.engine.resource_manager, kind)?;
    let characters = places.map(|place| {
        let character = prefab.instantiate(scene);
        scene.graph[character].set_name(ROBOT);
        scene.graph[character].set_position(place);
        clips::play_only(&mut scene.graph, character, Some("run"));
        character
    });
    let characters = characters.collect();
    scene.graph.update_hierarchical_data();
    Ok(characters)
}

/// Puts each character under an upright capsule, as a game's controller would have it.
pub fn add_capsules(
    graph: &mut Graph,
    characters: &[Handle<Node>],
    body_type: RigidBodyType,
) -> Vec<Handle<RigidBody>> {
    let capsules = characters.iter().map(|&character| {
        let place = **graph[character].local_transform().position();
        graph[character].set_position(Vec3::zeros());
        let shape = ColliderShape::capsule(v(0.0, 0.3, 0.0), v(0.0, 1.5, 0.0), 0.3);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(shape)
            .build(graph);
        RigidBodyBuilder::new(
            at("Capsule", place)
                .with_child(collider)
                .with_child(character),
        )
        .with_body_type(body_type)
        .with_mass(70.0)
        .with_locked_rotations(true)
        .with_can_sleep(false)
        .build(graph)
    });
    let capsules = capsules.collect();
    graph.update_hierarchical_data();
    capsules
}

/// Robots that run on the spot, 3 m apart on a box floor, after `settle` ticks.
pub fn crowd(name: &str, kind: Kind, count: usize, settle: usize) -> Result<Case, Failure> {
    Case::new(format!("{name}_{count}"), settle, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        let characters = add(headless, scene, kind, grid(count, 32, 3.0))?;
        Ok(matches!(kind, Kind::Reacting(_)).then(|| hits(characters)))
    })
}

/// Every character's root, in the order that they were added.
pub fn all(graph: &Graph) -> Vec<Handle<Node>> {
    let roots = graph.linear_iter().filter(|node| node.name() == ROBOT);
    roots.map(|node| node.handle()).collect()
}

pub fn scripts(graph: &Graph) -> impl Iterator<Item = &HitReact> {
    graph.linear_iter().filter_map(|node| node.try_get_script())
}

pub fn scripts_mut(graph: &mut Graph) -> impl Iterator<Item = &mut HitReact> {
    graph
        .linear_iter_mut()
        .filter_map(|node| node.try_get_script_mut())
}

/// Where one bone of every character is drawn.
pub fn bone_positions(graph: &Graph, bone: &str) -> Vec<Vec3> {
    let bones = graph.linear_iter().filter(|node| node.name() == bone);
    bones.map(|bone| bone.global_position()).collect()
}

/// Knocks every character down, to stay there.
pub fn fell_all(graph: &mut Graph) -> Result<(), Failure> {
    for script in scripts_mut(graph) {
        script.knock_down.stay_down = true;
        script.knock_down()?;
    }
    Ok(())
}

/// Fails unless `count` scripts run, with no reaction.
pub fn check_unhit(case: &Case, count: usize) -> Result<(), Failure> {
    let unhit = scripts(case.graph()).filter(|script| script.is_ready() && !script.is_reacting());
    case.require(unhit.count() == count, "every script runs, unhit")
}
