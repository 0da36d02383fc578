//! The puzzle game's own files, apart from it so that `knockabout check` can read them.
//!
//! Use them through the game. This crate may change in any release.

mod bindings;
mod buttons;
#[doc(hidden)]
pub mod route;
mod save;
mod settings;

pub use bindings::{Action, Bindings, Input};
pub use buttons::{Button, Buttons};
pub use save::Save;
pub use settings::{Quality, Settings};
