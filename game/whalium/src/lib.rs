//! A glove and two force pearls that move any Fyrox rigid body, with weight classes, highlights,
//! reset zones and streamed rooms.
//!
//! Call [`register`] from your plugin, put [`Whalium`] on a rigid body and [`Glove`] on the node
//! that aims, and steer the glove with intents. The library never reads input.
//!
//! ```
//! use fyrox::{
//!     core::pool::Handle,
//!     scene::{graph::Graph, node::Node},
//! };
//! use whalium::{Glove, GloveIntent};
//!
//! fn on_click(graph: &mut Graph, hand: Handle<Node>) {
//!     if let Ok(glove) = graph.try_get_script_of_mut::<Glove>(hand) {
//!         let holding = glove.held().next().is_some();
//!         glove.send(if holding { GloveIntent::Throw } else { GloveIntent::StartPull });
//!     }
//! }
//! ```
//!
//! A [`Pearl`] is steered in the same way. A [`ResetZone`] sends props home, a [`StreamedRoom`] loads
//! a prefab as the player comes near, and [`blast`] scatters props. [`WhaliumEvent`],
//! [`ImpactEvent`], [`GloveEvent`] and [`PearlEvent`] tell other scripts what happened. The
//! `throw` example is a whole program that runs with no window.

// Each paragraph of this list is a layer, and imports point down it. A test holds them to that.
#[doc(hidden)]
pub mod check;
mod director;

mod outline;

mod blast;
mod glove;
mod pearl;
mod streaming;

mod highlights;
mod resets;

mod props;
mod room;
mod zone;

mod event;
mod falloff;
mod project;

mod prop;

pub use blast::Blast;
pub use director::blast;
pub use event::{
    EventKind, EventKind as PropEventKind, GloveEvent, ImpactEvent, PearlEvent, PearlEventKind,
    PullFailure, RoomEvent, WhaliumEvent,
};
pub use falloff::{Falloff, Falloff as ForceFalloff};
pub use glove::{Glove, GloveIntent, GrabAt, HoldSettings, Landing, OnTeleport, ThrowSettings};
pub use knockabout_support::{
    Document, FileError, Interpolation, Problem, set_live_tuning, support_hot_reload,
};
#[doc(hidden)]
pub use outline::OutlinePreview;
pub use pearl::{Pearl, PearlIntent, PearlKind, PearlState};
pub use project::{ProjectSettings, preload};
pub use prop::{HeldPose, Highlight, Influence, Mass, Moveability, Outline, ResetCause, Whalium};
pub use room::StreamedRoom;
pub use zone::{ResetZone, ZoneShape};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::{documents::resource, scene::grip, workarounds::scripts};

/// Registers the scripts and the settings resource. Call it from `Plugin::register`.
pub fn register(context: &PluginRegistrationContext) {
    let known = context.serialization_context;
    scripts::register::<Whalium>(known, "Whalium");
    scripts::register::<Glove>(known, "Glove");
    scripts::register::<Pearl>(known, "Pearl");
    scripts::register::<ResetZone>(known, "ResetZone");
    scripts::register::<StreamedRoom>(known, "StreamedRoom");
    scripts::register::<director::Director>(known, "WhaliumDirector (automatic)");
    grip::register(known);
    resource::register::<ProjectSettings>(context.resource_manager);
}
