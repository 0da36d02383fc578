//! What changes the edited scene, and what is drawn in it.

mod character;
pub mod commands;
pub mod gizmos;
pub mod highlights;
pub mod mechanism;
mod model;
mod player;
mod probe;
pub mod prop;
pub mod rooms;
pub mod set_up;
pub mod shapes;
