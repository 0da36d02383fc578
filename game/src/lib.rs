//! The Knockabout game. It uses the two libraries only through their public API.

pub mod autoplay;
mod camera;
mod controls;
mod devices;
mod gait;
mod hud;
mod patrol;
mod player;
mod plugin;
mod project;

pub use devices::{Door, Exit, PressurePlate};
pub use gait::Gait;
pub use patrol::Patrol;
pub use player::{Intents, Player};
pub use plugin::Game;
pub use project::{FIRST_ROOM, enter_project};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::script;

/// Registers every script and resource that the game's scenes use.
pub fn register(context: &PluginRegistrationContext) {
    hit_react::register(context);
    whalium::register(context);
    let scripts = context.serialization_context;
    script::register::<Player>(scripts, "Player");
    script::register::<Patrol>(scripts, "Patrol");
    script::register::<PressurePlate>(scripts, "PressurePlate");
    script::register::<Door>(scripts, "Door");
    script::register::<Exit>(scripts, "Exit");
}
