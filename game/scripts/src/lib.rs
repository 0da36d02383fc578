//! Ready-made scripts that read the keys and the mouse, so that HitReact and Whalium need no code.
//!
//! | Script | Job |
//! |---|---|
//! | [`FirstPersonPlayer`] | Walks, looks, shoots and shoves. [`add_player`] builds one with a glove and pearls |
//! | [`GloveControls`] | Steers a glove and its pearls, on any character |
//! | [`HitTrigger`] | Hits whatever character enters it |
//!
//! Call [`register`] from your plugin. A game's own controller can use [`Legs`] and [`aim_pearl`] too.

mod attack;
mod build;
mod button;
mod cursor;
mod glove_controls;
mod legs;
mod lob;
mod player;
mod trigger;

pub use attack::Attack;
pub use build::add_player;
pub use button::Button;
pub use cursor::{capture_cursor, is_cursor_locked};
pub use glove_controls::GloveControls;
pub use knockabout_support::{Interpolation, set_live_tuning, support_hot_reload};
pub use legs::{Footfall, Legs};
pub use lob::aim_pearl;
pub use player::FirstPersonPlayer;
pub use trigger::{HitTrigger, TriggerEffect};

use fyrox::{
    plugin::PluginRegistrationContext,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::workarounds::scripts;

/// Registers these scripts, HitReact and Whalium. Call it from `Plugin::register`.
pub fn register(context: &PluginRegistrationContext) {
    hit_react::register(context);
    whalium::register(context);
    let known = context.serialization_context;
    scripts::register::<FirstPersonPlayer>(known, "FirstPersonPlayer");
    scripts::register::<GloveControls>(known, "GloveControls");
    scripts::register::<HitTrigger>(known, "HitTrigger");
}

/// What a node's scripts of this crate would log as they start, each with the script's name.
#[doc(hidden)]
pub fn mistakes(graph: &Graph, node: &Node) -> Vec<(&'static str, &'static str)> {
    let players = node.try_get_scripts::<FirstPersonPlayer>();
    let players =
        players.filter_map(|own| Some(("FirstPersonPlayer", own.fault(graph, node.handle())?)));
    let controls = node.try_get_scripts::<GloveControls>();
    let controls = controls.filter_map(|_| Some(("GloveControls", glove_controls::fault(node)?)));
    players.chain(controls).collect()
}
