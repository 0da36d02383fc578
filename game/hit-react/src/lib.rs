//! Physical hit reactions for any ragdolled Fyrox character: it flinches, flops, falls and gets up
//! while its animation keeps playing.
//!
//! Call [`register`] from your plugin, put the [`HitReact`] script on a character that has a
//! `Ragdoll` node (or let [`rig`] build one), and hit it:
//!
//! ```
//! use fyrox::{
//!     core::{algebra::Vector3, pool::Handle},
//!     scene::{graph::Graph, node::Node},
//! };
//! use hit_react::{Hit, HitReact, Impulse};
//!
//! fn punch(graph: &mut Graph, character: Handle<Node>) {
//!     let hit = Hit::new("melee", "chest").linear(Impulse::Velocity(Vector3::new(0.0, 0.0, -4.0)));
//!     if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(character)
//!         && let Err(refusal) = script.hit(&hit)
//!     {
//!         println!("no reaction: {refusal}");
//!     }
//! }
//! ```
//!
//! `melee` is one of the [`shipped`] profiles, so a new project needs no files. A [`Profile`] says
//! how much of the pose physics takes and for how long, [`HitReact::knock_down`] makes the whole body
//! fall, and [`HitReactEvent`] tells other scripts what happened. The `flinch` example is a whole
//! program that runs with no window.

mod ballast;
mod body;
mod character;
mod debug;
mod event;
mod fall;
mod gate;
mod hit;
mod impact;
mod library;
mod lod;
mod lookahead;
mod pose;
mod profile;
mod query;
mod reaction;
pub mod rig;
mod role;
mod script;
mod settings;
pub mod shipped;
mod sim;
mod strike;

pub use event::{EventKind, HitReactEvent};
pub use fall::Posture;
pub use hit::{Falloff, Hit, Impulse, Outcome, Radial, Refusal};
pub use knockabout_support::{Document, FileError, Problem};
pub use profile::{
    BoneData, BoneLimit, BoneMuscle, BoneOverride, Constraints, Curve, CurveKey, Limit,
    MaxBlendHandling, Muscle, Muscles, Profile, Remap, RepeatScalar, Stage,
};
pub use query::{LimbState, RayHit, blast};
pub use role::{Role, RoleBone};
pub use script::HitReact;
pub use settings::{Impacts, KnockDown};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::resource;

/// Registers the script and its resources. Call it from `Plugin::register`.
pub fn register(context: &PluginRegistrationContext) {
    knockabout_support::script::register::<HitReact>(context.serialization_context, SCRIPT_NAME);
    resource::register::<Profile>(context.resource_manager);
    resource::register::<BoneData>(context.resource_manager);
    resource::register::<Muscles>(context.resource_manager);
    resource::register::<Constraints>(context.resource_manager);
}

const SCRIPT_NAME: &str = "HitReact";
