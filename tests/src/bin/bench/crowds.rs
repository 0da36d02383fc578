//! Running robots: with animation only, with the engine's own ragdoll, and with HitReact.

use crate::{
    Failure, bounded,
    case::{Case, Play, interleave, median, ratio},
    figure,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{Scene, graph::Graph, rigidbody::RigidBodyType},
};
use hit_react::{HitReact, rig::Plan};
use knockabout_support::{atomic, clips, space::angle_between, space::pose_of_matrix};
use std::sync::Arc;
use tests::{
    Handle, Node, RigidBody, SceneGraph, actors::punch, project::scratch_file, stage::add_box, v,
};

/// Each reacting character is hit once in this many ticks. `melee` lasts for about 60.
const HIT_EVERY: usize = 30;
/// Long enough for a stock ragdoll to land, and for every character to be hit twice.
const SETTLE: usize = 70;
/// The least that a hit must turn each character's head, in degrees.
const VISIBLE: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Animated,
    StockInactive,
    StockActive,
    Idle,
    Reacting,
}

/// The hits are spread evenly over the ticks, and come from the front and the back in turn.
fn hits(characters: Vec<Handle<Node>>) -> Play {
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
    if kind != Kind::Animated {
        let script = Plan::new(graph, robot)?.build(graph, root);
        *graph[*script.ragdoll].is_active = kind == Kind::StockActive;
        for body in graph
            .linear_iter_mut()
            .filter_map(|n| n.cast_mut::<RigidBody>())
        {
            body.set_can_sleep(kind != Kind::StockActive);
            body.enable_ccd(false);
        }
        if let Kind::Idle | Kind::Reacting = kind {
            graph[root].add_script(script);
        }
    }
    let path = scratch_file("runner.rgs", &atomic::scene_text(&mut scene)?);
    Ok(block_on(resources.request::<Model>(path))?)
}

fn crowd(name: &str, kind: Kind, count: usize) -> Result<Case, Failure> {
    Case::new(format!("{name}_{count}"), SETTLE, |headless, scene| {
        let prefab = prefab(&headless.engine.resource_manager, kind)?;
        let (centre, size) = (v(50.0, -1.0, 50.0), v(200.0, 2.0, 200.0));
        add_box(
            &mut scene.graph,
            "Floor",
            centre,
            size,
            RigidBodyType::Static,
        );
        let characters = (0..count).map(|index| {
            let character = prefab.instantiate(scene);
            let place = v((index % 32) as f32, 0.0, (index / 32) as f32) * 3.0;
            scene.graph[character].set_position(place);
            clips::play_only(&mut scene.graph, character, Some("run"));
            character
        });
        let characters = characters.collect();
        scene.graph.update_hierarchical_data();
        Ok((kind == Kind::Reacting).then(|| hits(characters)))
    })
}

fn scripts(graph: &Graph) -> impl Iterator<Item = &HitReact> {
    graph.linear_iter().filter_map(|node| node.try_get_script())
}

/// How far each character's head is drawn from that of its twin with animation only, in degrees.
fn head_turns(case: &Case, twins: &Case) -> Vec<f32> {
    let [own, twins] = [case, twins].map(|case| {
        let heads = case.graph().linear_iter().filter(|n| n.name() == "head");
        heads.map(|head| pose_of_matrix(&head.global_transform()).rotation)
    });
    let angles = own.zip(twins).map(|(own, twin)| angle_between(&own, &twin));
    angles.map(f32::to_degrees).collect()
}

/// Runs both on, and checks that every character reacts all the time, at the finest level of
/// detail, and visibly. Returns the least of their heads' greatest turns.
fn check_reactions(case: &mut Case, twins: &mut Case) -> Result<f32, Failure> {
    let mut peaks = head_turns(case, twins);
    for _ in 0..HIT_EVERY {
        case.run(1);
        twins.run(1);
        let awake = scripts(case.graph()).filter(|s| s.is_reacting() && s.level_of_detail() == 0);
        case.require(awake.count() == peaks.len(), "every character reacts")?;
        for (peak, turn) in peaks.iter_mut().zip(head_turns(case, twins)) {
            *peak = peak.max(turn);
        }
    }
    let least = peaks.into_iter().reduce(f32::min).unwrap_or(0.0);
    case.require(least > VISIBLE, "every head visibly turns")?;
    Ok(least)
}

fn check_stock(case: &Case, kind: RigidBodyType) -> Result<(), Failure> {
    let bodies = case
        .graph()
        .linear_iter()
        .filter_map(|n| n.cast::<RigidBody>());
    let limbs: Vec<_> = bodies.filter(|body| body.name() != "Floor").collect();
    let as_meant = |limb: &&RigidBody| {
        let awake = kind != RigidBodyType::Dynamic || !limb.is_sleeping();
        limb.body_type() == kind && awake && (-0.5..3.0).contains(&limb.global_position().y)
    };
    let claim = format!("every limb is {kind:?}, awake and on the floor");
    case.require(!limbs.is_empty() && limbs.iter().all(as_meant), &claim)
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let animated = &mut crowd("animated", Kind::Animated, 100)?;
    let idle = &mut crowd("idle", Kind::Idle, 100)?;
    let react = &mut crowd("react", Kind::Reacting, 100)?;
    let inactive = &mut crowd("stock_inactive", Kind::StockInactive, 100)?;
    let active = &mut crowd("stock_active", Kind::StockActive, 100)?;
    let animated_large = &mut crowd("animated", Kind::Animated, 1000)?;
    let react_large = &mut crowd("react", Kind::Reacting, 1000)?;
    let idle_large = &mut crowd("idle", Kind::Idle, 1000)?;
    interleave(
        &mut [
            inactive,
            idle,
            animated,
            active,
            react,
            react_large,
            animated_large,
            idle_large,
        ],
        repeats,
    );
    let in_step = head_turns(idle, animated).iter().all(|&turn| turn < 0.01);
    idle.require(in_step, "every unhit character is in step with its twin")?;
    let least = check_reactions(react, animated)?;
    let least = least.min(check_reactions(react_large, animated_large)?);
    figure("react_least_head_turn_degrees", least.into());
    check_stock(active, RigidBodyType::Dynamic)?;
    check_stock(inactive, RigidBodyType::KinematicPositionBased)?;
    let ready = scripts(idle.graph()).filter(|script| script.is_ready() && !script.is_reacting());
    idle.require(ready.count() == 100, "every script runs, unhit")?;

    let added = |name: &str, case: &Case, baseline: &Case, count: f64| {
        let each = case.added_to(baseline, count);
        figure(
            &format!("{name}_added_us_per_character"),
            median(each.clone()),
        );
        each
    };
    let react_each = added("react_100", react, animated, 100.0);
    let active_each = added("stock_active_100", active, animated, 100.0);
    let idle_each = added("idle_100", idle, animated, 100.0);
    let inactive_each = added("stock_inactive_100", inactive, animated, 100.0);
    let large_each = added("react_1000", react_large, animated_large, 1000.0);
    // What a crowd too large for the cache costs before anything is simulated.
    added("idle_1000", idle_large, animated_large, 1000.0);
    bounded("react_vs_stock", ratio(&react_each, &active_each), 0.2);
    bounded("idle_vs_stock", ratio(&idle_each, &inactive_each), 0.12);
    bounded("react_growth", ratio(&large_each, &react_each), 1.5);

    for (name, case) in [("idle", &idle), ("react", &react), ("stock", &active)] {
        let each = (case.bytes - animated.bytes) / 100.0 / 1024.0;
        figure(&format!("{name}_added_kib_per_character"), each);
    }
    for case in [animated, idle, react] {
        case.count_allocations();
    }
    Ok(())
}
