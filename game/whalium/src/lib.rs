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
//! a prefab as the player comes near, and [`WhaliumEvent`] tells other scripts what happened. The
//! `throw` example is a whole program that runs with no window.

mod event;
mod glove;
mod outline;
mod pearl;
mod project;
mod prop;
mod room;
mod world;
mod zone;

pub use event::{EventKind, Highlight, Influence, ResetCause, RoomEvent, WhaliumEvent};
pub use glove::{Glove, GloveIntent, HoldSettings, ThrowSettings};
pub use knockabout_support::{Document, FileError, Problem};
#[doc(hidden)]
pub use outline::OutlinePreview;
pub use pearl::{Falloff, Pearl, PearlIntent, PearlKind, PearlState};
pub use project::ProjectSettings;
pub use prop::{Mass, Moveability, Outline, Whalium};
pub use room::StreamedRoom;
pub use zone::{ResetZone, ZoneShape};

use fyrox::plugin::PluginRegistrationContext;
use knockabout_support::{resource, script};

/// Registers the scripts and the settings resource. Call it from `Plugin::register`.
pub fn register(context: &PluginRegistrationContext) {
    let scripts = context.serialization_context;
    script::register::<Whalium>(scripts, "Whalium");
    script::register::<Glove>(scripts, "Glove");
    script::register::<Pearl>(scripts, "Pearl");
    script::register::<ResetZone>(scripts, "ResetZone");
    script::register::<StreamedRoom>(scripts, "StreamedRoom");
    script::register::<world::Director>(scripts, "WhaliumDirector (automatic)");
    resource::register::<ProjectSettings>(context.resource_manager);
}
