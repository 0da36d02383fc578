//! Physical hit reactions for any ragdolled Fyrox character: it flinches, staggers, falls and gets up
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
//! fall, [`HitReact::kill`] keeps it down, [`cast_ray`] finds what a shot meets, and [`HitReactEvent`]
//! tells other scripts what happened. The `flinch` and `shooter` examples are whole programs that run
//! with no window.

// Each paragraph of this list is a layer, and imports point down it. A test holds them to that.
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub mod check;
pub mod rig;

mod script;

mod scene;

mod motion;

mod skeleton;

mod event;
mod hit;
mod profile;
mod role;
pub mod shipped;

pub use event::{EventKind, EventKind as HitEventKind, HitReactEvent};
pub use hit::{Falloff, Falloff as HitFalloff, Hit, Impulse, Outcome, Radial, Refusal};
pub use knockabout_support::{
    Document, FileError, Interpolation, Problem, scene::grip, set_live_tuning, support_hot_reload,
};
pub use profile::{
    BoneData, BoneLimit, BoneMuscle, BoneOverride, Constraints, Curve, CurveKey, Limit,
    MaxBlendHandling, Muscle, Muscles, Profile, Remap, RepeatScalar, Stage, StillLimbHandling,
};
pub use role::Role;
pub use scene::{
    fall::Posture,
    impacts::Impacts,
    library::preload,
    settings::{GetUpStyle, KnockDown, RoleBone, RootMotion},
};
pub use script::{
    CoverHit, Filter, Found, HitReact, LimbHit, LimbState, Pin, RayHit, blast, blast_with_cover,
    cast_ray, cast_sphere, characters_in_box,
};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::{documents::resource, workarounds::scripts};

/// Registers the script and its resources. Call it from `Plugin::register`.
pub fn register(context: &PluginRegistrationContext) {
    let known = context.serialization_context;
    scripts::register::<HitReact>(known, "HitReact");
    scripts::register::<script::CacheScript>(known, "HitReactCache (automatic)");
    grip::register(known);
    resource::register::<Profile>(context.resource_manager);
    resource::register::<BoneData>(context.resource_manager);
    resource::register::<Muscles>(context.resource_manager);
    resource::register::<Constraints>(context.resource_manager);
}
