//! The Knockabout game. It uses the two libraries only through their public API.

mod app;
pub mod autoplay;
mod controls;
mod devices;
mod display;
mod effects;
mod event;
mod fall;
mod gait;
mod launch;
mod level;
pub mod palette;
mod patrol;
mod player;
mod playthrough;
mod plugin;
mod prelude;
pub mod project;
mod range;
pub mod store;
mod ui;

pub use devices::{Cargo, Door, Marker, PressurePlate, Shuttle, Socket, Token, TokenKind};
pub use effects::Cue;
pub use event::{EventKind, GameEvent};
pub use gait::Gait;
pub use launch::{Driver, Ending, Launch};
pub use level::{Checkpoint, Exit, Hint, Landmark, Progress, Spare, prepare};
pub use patrol::{Arms, Patrol};
pub use player::{Intents, Pearls, Player};
pub use plugin::Game;
pub use project::{FIRST_ROOM, enter_project};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::workarounds::scripts;

/// Registers every script and resource that the game's scenes use.
pub fn register(context: &PluginRegistrationContext) {
    knockabout_scripts::register(context);
    let scripts = context.serialization_context;
    scripts::register::<Player>(scripts, "Player");
    scripts::register::<Patrol>(scripts, "Patrol");
    scripts::register::<PressurePlate>(scripts, "PressurePlate");
    scripts::register::<Door>(scripts, "Door");
    scripts::register::<Shuttle>(scripts, "Shuttle");
    scripts::register::<Socket>(scripts, "Socket");
    scripts::register::<Token>(scripts, "Token");
    scripts::register::<Cargo>(scripts, "Cargo");
    scripts::register::<Marker>(scripts, "Marker");
    scripts::register::<Checkpoint>(scripts, "Checkpoint");
    scripts::register::<Hint>(scripts, "Hint");
    scripts::register::<Landmark>(scripts, "Landmark");
    scripts::register::<Spare>(scripts, "Spare");
    scripts::register::<Exit>(scripts, "Exit");
    scripts::register::<Progress>(scripts, "Progress (automatic)");
    scripts::register::<effects::Effects>(scripts, "Effects (automatic)");
    scripts::register::<autoplay::Journal>(scripts, "Journal (automatic)");
}
