//! What the Knockabout libraries share: RON resources with clear errors and live reload, scene
//! arithmetic, and the ways round the faults of Fyrox 1.0.1.
//!
//! Games depend on `hit-react` and `whalium`, which re-export what they need from here. The
//! modules hidden from these docs serve the Knockabout crates alone and may change in any release.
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

mod ron_file;

pub use ron_file::{Document, FileError, Problem};

#[doc(hidden)]
pub mod atomic;
#[doc(hidden)]
pub mod clips;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod headless;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod prefetch;
#[doc(hidden)]
pub mod query;
#[doc(hidden)]
pub mod resource;
#[doc(hidden)]
pub mod rotation_guard;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod space;
