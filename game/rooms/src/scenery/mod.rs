//! What a room is built of, and how it looks.

mod block;
mod machine;
mod mood;
mod wiring;

pub use block::Block;
pub use machine::{Machine, Stroke};
pub use mood::Mood;
pub use wiring::{Wire, Wiring};
