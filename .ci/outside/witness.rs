//! Watches the outside project's game and says what it sees. It changes nothing, and ends the game
//! once the file `done` exists.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Witness {
    ticks: u32,
    /// Where each node of the hero was, as the crate was last in hand.
    hero: Vec<Vector3<f32>>,
    said: Vec<String>,
    /// Where the crate came to rest.
    start: Vector3<f32>,
    /// How far down the player looks, in degrees.
    pitch: Option<i32>,
}

impl Plugin for Witness {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // A slow machine must not fall ever farther behind.
        *context.lag = context.lag.min(1.5 * context.dt);
        if std::path::Path::new("done").exists() {
            context.loop_controller.exit();
        }
        let Some(graph) = context.scenes.iter().next().map(|scene| &scene.graph) else {
            return Ok(());
        };
        let named = |name| graph.find_by_name_from_root(name).expect(name);
        let (prop, player) = (named("Cube prop").1.as_rigid_body(), named("Test player").1);
        let down = -named("Head").1.look_vector().normalize().y;
        let pitch = down.asin().to_degrees().round() as i32;
        if self.pitch.replace(pitch) != Some(pitch) {
            println!("witness: pitch {pitch}");
        }
        let is_thrown = prop.lin_vel().z < -8.0;
        let nodes = graph.traverse_iter(named("Hero").0);
        let hero: Vec<_> = nodes.map(|(_, node)| node.global_position()).collect();
        let moves = hero.iter().zip(&self.hero).map(|(now, before)| (now - before).norm());
        let has_reacted = moves.fold(0.0, f32::max) > 0.1;
        if !self.said.iter().any(|said| said == "the crate is thrown") {
            (self.hero, self.ticks) = (hero, self.ticks + 1);
        }
        if self.ticks <= 60 {
            self.start = prop.global_position();
        }
        let was_thrown = self.said.iter().any(|said| said == "the crate is thrown");
        for (is_so, words) in [
            (self.ticks > 60, "ready"),
            ((prop.global_position() - self.start).norm() > 0.1, "the crate has moved"),
            (prop.global_position().y > 0.6, "the crate is up"),
            (is_thrown, "the crate is thrown"),
            (was_thrown && has_reacted, "the hero has reacted"),
            (player.global_position().z < 3.0, "the player has walked"),
        ] {
            if is_so && !self.said.iter().any(|said| said == words) {
                println!("witness: {words}, with the crate at {:.2?}", prop.global_position());
                self.said.push(words.into());
            }
        }
        Ok(())
    }
}
