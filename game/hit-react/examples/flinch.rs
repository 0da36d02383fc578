//! Rigs a character, punches it, and prints where its head is. It needs no window.
//!
//! From the repository's root: `cargo run -p hit-react --example flinch`

use fyrox::{
    core::{
        algebra::Vector3, futures::executor::block_on, log::Log, pool::Handle, reflect::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, animation::AnimationPlayer, node::Node},
};
use hit_react::{Hit, HitReact, Impulse, Role, rig::Plan};

const MODEL: &str = "data/models/robot.glb";

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    scene: Handle<Scene>,
    character: Handle<Node>,
    ticks: u32,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        hit_react::register(&context);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let model = context.resource_manager.request::<Model>(MODEL);
        let mut scene = Scene::new();
        self.character = block_on(model)
            .expect("the model loads")
            .instantiate(&mut scene);
        let graph = &mut scene.graph;
        for player in graph
            .linear_iter_mut()
            .filter_map(|node| node.cast_mut::<AnimationPlayer>())
        {
            for clip in player.animations_mut().iter_mut() {
                clip.set_enabled(clip.name() == "idle");
            }
        }
        let plan = Plan::new(graph, self.character).expect("the model has a skeleton");
        let script = plan.build(graph, self.character);
        graph[self.character].add_script(script);
        self.scene = context.scenes.add(scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &mut context.scenes[self.scene].graph;
        let script = graph.try_get_script_of_mut::<HitReact>(self.character)?;
        // It has no roles until its script has started.
        let Some(head) = script.bone_of(Role::Head) else {
            return Ok(());
        };
        if self.ticks == 0 {
            let push = Impulse::Velocity(Vector3::new(0.0, 0.0, -4.0));
            println!(
                "{:?}",
                script.hit(&Hit::new("melee", Role::Chest).linear(push))
            );
        }
        if !script.is_reacting() {
            context.loop_controller.exit();
        }
        if self.ticks.is_multiple_of(6) {
            let (time, z) = (
                self.ticks as f32 * context.dt,
                graph[head].global_position().z,
            );
            println!("{time:.1} s: the head is at z = {z:+.2} m");
        }
        self.ticks += 1;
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
