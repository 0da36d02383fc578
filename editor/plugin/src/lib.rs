//! The Knockabout plugin for any Fyrox game's editor.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(knockabout_editor::KnockaboutPlugin::default());
//! ```

mod properties;

pub use properties::register_property_editors;

use fyrox::core::log::Log;
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Makes HitReact's and Whalium's scripts and resources editable.
#[derive(Default)]
#[non_exhaustive]
pub struct KnockaboutPlugin {}

impl EditorPlugin for KnockaboutPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        register_property_editors(&editor.property_editors, &editor.message_sender);
        Log::info(format!(
            "Knockabout {} is loaded",
            env!("CARGO_PKG_VERSION")
        ));
    }
}
