//! The scripts that the puzzle game's rooms are made of, apart from it so that `knockabout check` can read them.
//!
//! Use them through the game. This crate may change in any release.

pub mod check;
mod devices;
mod event;
mod fall;
mod gait;
mod level;
pub mod links;
pub mod palette;
mod patrol;
mod player;
pub mod prelude;
mod scenery;

pub use devices::{
    Cargo, Door, Lever, Marker, PressurePlate, Shuttle, Socket, Token, TokenKind, is_on,
};
pub use event::{EventKind, GameEvent};
pub use gait::Gait;
pub use level::{Checkpoint, Exit, Finale, Hint, Landmark, RoomChain, Spare};
pub use patrol::{Arms, Patrol};
pub use player::{Intents, Pearls, Player};
pub use scenery::{Block, Machine, Mood, Stroke, Wire, Wiring};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::workarounds::scripts;

/// Registers these scripts, and those of the libraries.
pub fn register(context: &PluginRegistrationContext) {
    knockabout_scripts::register(context);
    let scripts = context.serialization_context;
    scripts::register::<Player>(scripts, "Player");
    scripts::register::<Patrol>(scripts, "Patrol");
    scripts::register::<PressurePlate>(scripts, "PressurePlate");
    scripts::register::<Door>(scripts, "Door");
    scripts::register::<Shuttle>(scripts, "Shuttle");
    scripts::register::<Socket>(scripts, "Socket");
    scripts::register::<Lever>(scripts, "Lever");
    scripts::register::<Token>(scripts, "Token");
    scripts::register::<Cargo>(scripts, "Cargo");
    scripts::register::<Marker>(scripts, "Marker");
    scripts::register::<Checkpoint>(scripts, "Checkpoint");
    scripts::register::<Hint>(scripts, "Hint");
    scripts::register::<Landmark>(scripts, "Landmark");
    scripts::register::<Spare>(scripts, "Spare");
    scripts::register::<Exit>(scripts, "Exit");
    scripts::register::<RoomChain>(scripts, "RoomChain");
    scripts::register::<Finale>(scripts, "Finale");
    scripts::register::<Block>(scripts, "Block");
    scripts::register::<Wiring>(scripts, "Wiring");
    scripts::register::<Machine>(scripts, "Machine");
    scripts::register::<Mood>(scripts, "Mood");
}
