//! What the Knockabout libraries share: RON resources with clear errors and live reload, scene
//! arithmetic, and the ways round the faults of Fyrox 1.0.1.
//!
//! Games depend on `hit-react` and `whalium`, which re-export what they need from here. The
//! modules hidden from these docs serve the Knockabout crates alone and may change in any release.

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
