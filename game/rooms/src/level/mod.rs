//! Where rooms begin and end, and what the player is told in them.

mod chain;
mod checkpoint;
mod finale;
mod hint;
mod spare;

pub use chain::RoomChain;
pub use checkpoint::{Checkpoint, Exit};
pub use finale::Finale;
pub use hint::{Hint, Landmark};
pub use spare::Spare;
