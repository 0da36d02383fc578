//! The Knockabout plugin for any Fyrox game's editor. Its panels are under Utils.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(knockabout_editor::KnockaboutPlugin::default());
//! ```

mod preview;
mod profiles;
mod properties;
mod scene;
mod widgets;

pub use properties::register_property_editors;

use fyrox::{core::log::Log, engine::ApplicationLoopController};
use fyrox_ui::message::UiMessage;
use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin};

/// Makes HitReact's and Whalium's scripts editable, and adds the panels that set up, tune and
/// preview them.
#[derive(Default)]
#[non_exhaustive]
pub struct KnockaboutPlugin {
    panels: Option<Panels>,
}

struct Panels {
    scene: scene::Panel,
    profiles: profiles::Panel,
    preview: preview::Panel,
    keeper: profiles::Keeper,
}

impl EditorPlugin for KnockaboutPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        register_property_editors(&editor.property_editors, &editor.message_sender);
        self.panels = Some(Panels {
            scene: scene::Panel::new(editor),
            profiles: profiles::Panel::new(editor),
            preview: preview::Panel::new(editor),
            keeper: profiles::Keeper::default(),
        });
        Log::info(format!(
            "Knockabout {} is loaded",
            env!("CARGO_PKG_VERSION")
        ));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(panels) = &mut self.panels {
            panels.scene.handle(message, editor);
            panels.profiles.handle(message, editor);
            panels.preview.handle(message, editor);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        use Message::{DoCommand, RedoCurrentSceneCommand, UndoCurrentSceneCommand};
        if let Some(panels) = &mut self.panels
            && matches!(
                message,
                DoCommand(_) | UndoCurrentSceneCommand | RedoCurrentSceneCommand
            )
        {
            panels
                .keeper
                .before_command(&editor.engine.resource_manager);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(panels) = &mut self.panels {
            panels
                .keeper
                .after_commands(&editor.engine.resource_manager);
            panels.scene.update(editor);
            panels.profiles.update(editor);
            panels.preview.update(editor);
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.panels
            .as_ref()
            .is_some_and(|panels| panels.preview.is_running())
    }
}
