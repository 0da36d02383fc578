//! The files that designers type: reading them, checking their numbers, and writing them safely.

pub mod atomic;
#[doc(hidden)]
pub mod fetch;
pub mod names;
pub mod ranges;
#[doc(hidden)]
pub mod resource;
#[doc(hidden)]
pub mod watch;

mod ron_file;

pub use ron_file::{Document, FileError, Problem};
pub use watch::set_live_tuning;
