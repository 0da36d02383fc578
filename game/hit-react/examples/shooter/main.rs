//! A small shooter that plays itself, and prints what happens. It needs no window.
//!
//! From the repository's root: `cargo run -p hit-react --example shooter`

mod level;
mod squad;
mod weapons;

use fyrox::{
    core::{
        algebra::Vector3, futures::executor::block_on, log::Log, pool::Handle, reflect::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    resource::model::Model,
    scene::{Scene, graph::Graph},
};
use hit_react::{HitReact, Role};
use squad::Squad;

const MODEL: &str = "data/models/robot.glb";
const MUZZLE: Vector3<f32> = Vector3::new(0.0, 1.5, 6.0);
/// The wall shields the last one from the muzzle and from the grenade.
const POSTS: [Vector3<f32>; 4] = [
    Vector3::new(-6.0, 0.0, 0.0),
    Vector3::new(-4.0, 0.0, 0.0),
    Vector3::new(2.0, 0.0, 0.5),
    Vector3::new(5.0, 0.0, -1.0),
];
const GRENADE: Vector3<f32> = Vector3::new(3.0, 0.1, 2.0);
/// The head shot and the grenade each kill one.
const DEATHS: u32 = 2;
const MOST_TICKS: u32 = 20 * 60;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    scene: Handle<Scene>,
    ticks: u32,
}

/// From the muzzle to a little above the bone of a body part, on whoever mans a post.
fn aim(graph: &Graph, post: usize, role: Role) -> Vector3<f32> {
    let bone = || {
        let squad = graph.try_get_script_of::<Squad>(graph.get_root()).ok()?;
        let script = graph.try_get_script_of::<HitReact>(squad.posts[post].enemy);
        script.ok()?.bone_of(role)
    };
    graph[bone().expect("the post is manned")].global_position() + Vector3::y() * 0.1 - MUZZLE
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        hit_react::register(&context);
        context
            .serialization_context
            .script_constructors
            .add::<Squad>("Squad");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let model = block_on(context.resource_manager.request::<Model>(MODEL));
        let (model, mut scene) = (model.expect("the model loads"), Scene::new());
        let pool = [1, 2, 3, 4, 5]
            .map(|number| level::add_enemy(&mut scene, &model, &format!("robot {number}")));
        let (graph, v) = (&mut scene.graph, Vector3::new);
        level::add_block(graph, "the floor", v(0.0, -1.0, 0.0), v(30.0, 1.0, 30.0));
        level::add_block(graph, "the wall", v(4.5, 1.5, 0.0), v(1.5, 1.5, 0.1));
        let root = graph.get_root();
        graph[root].add_script(Squad::new(&POSTS, pool.into()));
        self.scene = context.scenes.add(scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &mut context.scenes[self.scene].graph;
        let (seconds, root) = (self.ticks as f32 * context.dt, graph.get_root());
        let mut fire = |what, weapon: fn(&mut Graph, _, _), post, role| {
            println!("{seconds:.1} s: {what}");
            let aim = aim(graph, post, role);
            weapon(graph, MUZZLE, aim);
        };
        match self.ticks {
            30 => fire(
                "a shot at an enemy in cover",
                weapons::pistol,
                3,
                Role::Chest,
            ),
            60 => fire("a shot at a chest", weapons::pistol, 0, Role::Chest),
            120 => fire("a head shot", weapons::pistol, 0, Role::Head),
            300 => fire("a shotgun", weapons::shotgun, 1, Role::Spine),
            540 => {
                println!("{seconds:.1} s: a grenade");
                weapons::grenade(graph, GRENADE);
            }
            _ => {}
        }
        if graph.try_get_script_of::<Squad>(root)?.respawns == DEATHS {
            context.loop_controller.exit();
        }
        self.ticks += 1;
        assert!(
            self.ticks < MOST_TICKS,
            "the dead have not all been replaced"
        );
        Ok(())
    }
}

fn main() -> std::io::Result<()> {
    // The engine takes the working directory for a project, and writes its registry there.
    let project = tempfile::tempdir()?;
    std::fs::create_dir_all(project.path().join("data/models"))?;
    for file in [MODEL, &format!("{MODEL}.meta")] {
        std::fs::copy(file, project.path().join(file))?;
    }
    std::env::set_current_dir(&project)?;

    Log::set_log_info(false);
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(Game::default());
    executor.run();
    Ok(())
}
