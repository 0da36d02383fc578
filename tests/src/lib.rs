//! What the scenario and window tests share: a scratch project, a stepped engine, and scenery.
#![allow(missing_docs, reason = "only the tests beside it use this crate")]

pub mod actors;
pub mod cast;
pub mod mechanisms;
pub mod models;
pub mod project;
pub mod props;
pub mod skeletons;
pub mod stage;
#[cfg(target_os = "linux")]
pub mod window;

pub use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBody},
};
pub use knockabout_support::scene::space::{Quat, Vec3};
pub use stage::Stage;

/// The manuals' samples, which must compile.
#[cfg(doctest)]
mod manuals {
    #[doc = include_str!("../../docs/hit-react.md")]
    struct HitReact;
    #[doc = include_str!("../../docs/hit-react-bodies.md")]
    struct HitReactBodies;
    #[doc = include_str!("../../docs/hit-react-recipes.md")]
    struct HitReactRecipes;
    #[doc = include_str!("../../docs/whalium.md")]
    struct Whalium;
    #[doc = include_str!("../../docs/no-code.md")]
    struct NoCode;
    #[doc = include_str!("../../docs/platforms.md")]
    struct Platforms;
}

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn yaw(degrees: f32) -> Quat {
    Quat::from_scaled_axis(Vec3::y() * degrees.to_radians())
}

/// Asserts that a measurement is within a range, and shows it if it is not.
#[macro_export]
macro_rules! assert_in {
    ($value:expr, $range:expr $(, $($context:tt)+)?) => {{
        let (value, range) = ($value, $range);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!(range.contains(&value), "{} is {value:?}, outside {range:?} {context}", stringify!($value));
    }};
}
