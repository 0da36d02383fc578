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

/// The sizes of the crowds.
const SMALL: usize = 100;
const LARGE: usize = 1000;
/// Each reacting character is hit once in this many ticks. `melee` lasts for about 60.
const HIT_EVERY: usize = 30;
/// Long enough for a stock ragdoll to land, and for every character to be hit twice.
const SETTLE: usize = 70;
/// The least that a hit must turn each character's head, in degrees.
const VISIBLE: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Animated,
    StockInactive,
    StockActive,
    Idle(Ragdoll),
    Reacting(Ragdoll),
}

/// Where a HitReact character's ragdoll is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ragdoll {
    /// In its script's `ragdoll_prefab`, as the manual advises for a crowd.
    Shared,
    /// In each character.
    Own,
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
    if let Kind::Idle(Ragdoll::Shared) | Kind::Reacting(Ragdoll::Shared) = kind {
        let mut script = HitReact::default();
        let rigged = prefab(resources, Kind::Idle(Ragdoll::Own))?;
        script
            .ragdoll_prefab
            .set_value_and_mark_modified(Some(rigged));
        graph[root].add_script(script);
    } else if kind != Kind::Animated {
        let script = Plan::new(graph, robot)?.build(graph, root);
        *graph[*script.ragdoll].is_active = kind == Kind::StockActive;
        for body in graph
            .linear_iter_mut()
            .filter_map(|n| n.cast_mut::<RigidBody>())
        {
            body.set_can_sleep(kind != Kind::StockActive);
            body.enable_ccd(false);
        }
        if let Kind::Idle(_) | Kind::Reacting(_) = kind {
            graph[root].add_script(script);
        }
    }
    let path = scratch_file(&format!("{kind:?}.rgs"), &atomic::scene_text(&mut scene)?);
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
        Ok(matches!(kind, Kind::Reacting(_)).then(|| hits(characters)))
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
    case.catch_up_with(twins);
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

/// The HitReact cases with one kind of ragdoll. Their figures' names start with `prefix`.
struct Crowds {
    prefix: &'static str,
    idle: Case,
    react: Case,
    idle_large: Case,
    react_large: Case,
}

/// What they are compared with.
struct Baselines {
    animated: Case,
    animated_large: Case,
    inactive: Case,
    active: Case,
}

/// Prints a case's added microseconds per character, and returns those of each repeat.
fn added(case: &Case, baseline: &Case, count: usize) -> Vec<f64> {
    let each = case.added_to(baseline, count as f64);
    let name = format!("{}_added_us_per_character", case.name);
    figure(&name, median(each.clone()));
    each
}

fn added_memory(case: &Case, baseline: &Case) {
    let each = (case.bytes - baseline.bytes) / SMALL as f64 / 1024.0;
    figure(&format!("{}_added_kib_per_character", case.name), each);
}

impl Crowds {
    fn new(prefix: &'static str, ragdoll: Ragdoll) -> Result<Self, Failure> {
        let (idle, react) = (format!("{prefix}idle"), format!("{prefix}react"));
        Ok(Self {
            prefix,
            idle: crowd(&idle, Kind::Idle(ragdoll), SMALL)?,
            react: crowd(&react, Kind::Reacting(ragdoll), SMALL)?,
            idle_large: crowd(&idle, Kind::Idle(ragdoll), LARGE)?,
            react_large: crowd(&react, Kind::Reacting(ragdoll), LARGE)?,
        })
    }

    fn check(&mut self, base: &mut Baselines) -> Result<(), Failure> {
        let Self { idle, react, .. } = self;
        idle.catch_up_with(&base.animated);
        let turns = head_turns(idle, &base.animated);
        let in_step = turns.iter().all(|&turn| turn < 0.01);
        idle.require(in_step, "every unhit character is in step with its twin")?;
        for (case, count) in [(idle, SMALL), (&mut self.idle_large, LARGE)] {
            let ready = scripts(case.graph()).filter(|s| s.is_ready() && !s.is_reacting());
            case.require(ready.count() == count, "every script runs, unhit")?;
        }
        let least = check_reactions(react, &mut base.animated)?;
        let large = check_reactions(&mut self.react_large, &mut base.animated_large)?;
        let name = format!("{}react_least_head_turn_degrees", self.prefix);
        figure(&name, least.min(large).into());
        Ok(())
    }

    /// `stock` is the added cost of the inactive stock ragdolls, and of the active ones.
    fn report(&mut self, base: &Baselines, stock: &[Vec<f64>; 2]) {
        let idle = added(&self.idle, &base.animated, SMALL);
        let react = added(&self.react, &base.animated, SMALL);
        let react_large = added(&self.react_large, &base.animated_large, LARGE);
        // What a crowd too large for the cache costs before anything is simulated.
        added(&self.idle_large, &base.animated_large, LARGE);
        for (name, above, below, most) in [
            ("react_vs_stock", &react, &stock[1], 0.2),
            ("idle_vs_stock", &idle, &stock[0], 0.12),
            ("react_growth", &react_large, &react, 1.5),
        ] {
            bounded(&format!("{}{name}", self.prefix), ratio(above, below), most);
        }
        for case in [&mut self.idle, &mut self.react] {
            added_memory(case, &base.animated);
            case.count_allocations();
        }
    }
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let mut base = Baselines {
        animated: crowd("animated", Kind::Animated, SMALL)?,
        inactive: crowd("stock_inactive", Kind::StockInactive, SMALL)?,
        active: crowd("stock_active", Kind::StockActive, SMALL)?,
        animated_large: crowd("animated", Kind::Animated, LARGE)?,
    };
    let mut shared = Crowds::new("", Ragdoll::Shared)?;
    let mut own = Crowds::new("own_ragdoll_", Ragdoll::Own)?;
    // The smaller a difference, the nearer its two cases, since the machine's speed drifts.
    interleave(
        &mut [
            &mut base.active,
            &mut base.inactive,
            &mut own.idle,
            &mut shared.idle,
            &mut base.animated,
            &mut shared.react,
            &mut own.react,
            &mut shared.react_large,
            &mut base.animated_large,
            &mut own.react_large,
            &mut shared.idle_large,
            &mut own.idle_large,
        ],
        repeats,
    );
    check_stock(&base.active, RigidBodyType::Dynamic)?;
    check_stock(&base.inactive, RigidBodyType::KinematicPositionBased)?;
    let stock = [&base.inactive, &base.active].map(|case| added(case, &base.animated, SMALL));
    added_memory(&base.active, &base.animated);
    for crowds in [&mut shared, &mut own] {
        crowds.check(&mut base)?;
        crowds.report(&base, &stock);
    }
    base.animated.count_allocations();
    Ok(())
}
