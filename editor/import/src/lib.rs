//! The one way from a model's file to a character, behind `knockabout rig` and the editor's button.
//!
//! This crate serves those two alone, and may change in any release.
#![doc(hidden)]
#![allow(missing_docs, reason = "it is no public API")]

pub mod clips;
pub mod disk;
mod fbx;
pub mod fit;
mod gltf;
pub mod graft;
mod limits;
mod source;
mod up;

pub use source::{Format, Source, Unreadable};
pub use up::Up;
