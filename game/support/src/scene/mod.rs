//! Geometry and queries on a scene's graph, in metres and radians.

pub mod clips;
pub mod draw;
pub mod grip;
pub mod mirror;
pub mod query;
pub mod script;
pub mod shape;
#[doc(hidden)]
pub mod singleton;
pub mod solid;
pub mod space;
mod terrain;
pub mod time;
