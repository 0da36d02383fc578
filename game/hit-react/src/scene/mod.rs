//! All that touches a `Graph`: reading the ragdoll and the pose, finding what is near, owning a
//! fall's bodies, and writing bones.

pub mod cache;
pub mod character;
pub mod clips;
mod debug;
pub mod fall;
mod floor;
pub mod impacts;
mod joints;
pub mod library;
mod lod;
mod obstacles;
pub mod path;
mod pose;
pub mod ragdoll;
pub mod roster;
pub mod settings;
mod shapes;
mod solver_groups;
mod step;
mod terrain;
