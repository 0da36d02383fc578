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
    script::register::<Shuttle>(scripts, "Shuttle");
    script::register::<Socket>(scripts, "Socket");
    script::register::<Token>(scripts, "Token");
    script::register::<Cargo>(scripts, "Cargo");
    script::register::<Marker>(scripts, "Marker");
    script::register::<Checkpoint>(scripts, "Checkpoint");
    script::register::<Hint>(scripts, "Hint");
    script::register::<Landmark>(scripts, "Landmark");
    script::register::<Spare>(scripts, "Spare");
    script::register::<Exit>(scripts, "Exit");
    script::register::<Progress>(scripts, "Progress (automatic)");
    script::register::<effects::Effects>(scripts, "Effects (automatic)");
    script::register::<autoplay::Journal>(scripts, "Journal (automatic)");
}
