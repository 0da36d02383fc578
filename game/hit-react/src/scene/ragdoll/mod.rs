//! Finds a character's ragdoll, and binds its nodes to a skeleton.

mod body;
mod error;
mod limbs;
pub mod rest;
mod shared;
pub mod tree;

pub use body::{Body, FoundRagdoll, Skeletons};
pub use error::SetupError;
pub use limbs::{ball_joint, mirror_collider};
pub use rest::LimbRest;
pub use shared::SharedRagdoll;
pub use tree::{LimbNodes, LimbTree};
