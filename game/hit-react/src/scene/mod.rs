//! All that touches a `Graph`: reading the ragdoll and the pose, finding what is near, owning a
//! fall's bodies, and writing bones.

pub mod cache;
pub mod character;
pub mod clips;
mod debug;
pub mod fall;
pub mod impacts;
pub mod library;
mod lod;
mod obstacles;
mod pose;
pub mod ragdoll;
pub mod settings;
