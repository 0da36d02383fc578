//! A glove pulls a crate in and throws it. It needs no window and no files.
//!
//! From the repository's root: `cargo run -p whalium --example throw`

use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::{Pivot, PivotBuilder},
        rigidbody::{RigidBody, RigidBodyBuilder},
    },
};
use whalium::{Glove, GloveIntent, Mass, Moveability, Whalium};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    scene: Handle<Scene>,
    glove: Handle<Pivot>,
    prop: Handle<RigidBody>,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        whalium::register(&context);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        // The crate hangs in the air until the glove acts on it.
        let mut script = Whalium::with_mass(Mass::Light);
        script.set_moveability(Moveability::StaticUntilInfluenced);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(0.25, 0.25, 0.25))
            .build(graph);
        let base = BaseBuilder::new().with_child(collider).with_script(script);
        self.prop = RigidBodyBuilder::new(base).build(graph);
        graph[self.prop].set_position(Vector3::new(0.0, 0.0, 6.0));

        // A glove aims along its node's +Z.
        let mut glove = Glove::default();
        glove.send(GloveIntent::StartPull);
        self.glove = PivotBuilder::new(BaseBuilder::new().with_script(glove)).build(graph);
        self.scene = context.scenes.add(scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &mut context.scenes[self.scene].graph;
        let distance = graph[self.prop].global_position().z;
        let glove = graph.try_get_script_of_mut::<Glove>(self.glove)?;
        if glove.held().next().is_some() {
            println!("Caught the crate, {distance:.1} m away.");
            glove.send(GloveIntent::Throw);
        } else if distance > 10.0 {
            println!("Threw it at {:.1} m/s.", graph[self.prop].lin_vel().z);
            context.loop_controller.exit();
        }
        Ok(())
    }
}

fn main() -> std::io::Result<()> {
    // The engine takes the working directory for a project, and writes its registry there.
    let project = tempfile::tempdir()?;
    std::env::set_current_dir(&project)?;

    Log::set_log_info(false);
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(Game::default());
    executor.run();
    Ok(())
}
