//! What the Knockabout libraries share, and any Fyrox game may use.
//!
//! | Part | For |
//! |---|---|
//! | [`scene`] | Geometry and queries: where nodes are now, their shapes, and what a sweep meets |
//! | [`workarounds`] | The ways round the faults of Fyrox 1.0.1 |
//! | [`documents`] | RON files with clear errors, the ranges of their numbers, and atomic writes |
//! | [`Interpolation`] | Drawing between ticks, for fast displays and slow motion |
//! | `headless` | The real engine with no window, for tests and tools. It needs the feature `headless` |
//!
//! A [`Document`] reads a file as people type it, and says where a wrong one is wrong:
//!
//! ```
//! use knockabout_support::{Document, Problem};
//!
//! #[derive(Debug, serde::Serialize, serde::Deserialize)]
//! struct Door {
//!     speed: f32,
//! }
//!
//! impl Document for Door {
//!     const VERSION: u32 = 1;
//!
//!     fn check(&self) -> Result<(), Problem> {
//!         Problem::check_range("speed", self.speed, 0.1..=10.0)
//!     }
//! }
//!
//! let read = |text: &str| Door::from_bytes("door.ron".as_ref(), text.as_bytes());
//! assert_eq!(read("Door(speed: 2) // m/s").unwrap().speed, 2.0);
//! assert_eq!(
//!     read("(speed: 20)").unwrap_err().to_string(),
//!     "door.ron:1:2: `speed` is 20; use a number from 0.1 to 10",
//! );
//! ```

pub mod documents;
#[cfg(feature = "headless")]
pub mod headless;
mod interpolation;
#[doc(hidden)]
pub mod prelude;
pub mod scene;
pub mod workarounds;

pub use documents::{Document, FileError, Problem, set_live_tuning};
pub use interpolation::Interpolation;
pub use workarounds::hot_reload::support_hot_reload;

// The paths that games copied from release 0.1's own.
#[doc(hidden)]
pub use {
    documents::{atomic, resource},
    scene::{clips, query, shape, space},
};
#[doc(hidden)]
pub mod script {
    pub use crate::{scene::script::*, workarounds::scripts::*};
}
