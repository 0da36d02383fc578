//! The Knockabout game. It uses the two libraries only through their public API.

mod app;
pub mod autoplay;
mod controls;
mod display;
mod effects;
mod launch;
mod level;
mod pad;
mod playthrough;
mod plugin;
pub mod project;
mod range;
pub mod store;
mod ui;

pub use effects::{Cue, Face};
pub use knockabout_game_rooms::{
    Arms, Block, Cargo, Checkpoint, Door, EventKind, Exit, Finale, Gait, GameEvent, Hint, Intents,
    Landmark, Lever, Machine, Marker, Mood, Patrol, Pearls, Player, PressurePlate, RoomChain,
    Shuttle, Socket, Spare, Stroke, Token, TokenKind, Wiring, palette,
};
pub use launch::{Driver, Ending, Launch};
pub use level::{Progress, prepare};
pub use plugin::Game;
pub use project::{FIRST_ROOM, enter_project};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_game_rooms::prelude;
use knockabout_support::workarounds::scripts;

/// Registers every script and resource that the game's scenes use.
pub fn register(context: &PluginRegistrationContext) {
    knockabout_game_rooms::register(context);
    let scripts = context.serialization_context;
    scripts::register::<Progress>(scripts, "Progress (automatic)");
    scripts::register::<effects::Effects>(scripts, "Effects (automatic)");
    scripts::register::<autoplay::Journal>(scripts, "Journal (automatic)");
}
