//! The Knockabout plugin for any Fyrox game's editor. Its panels are under Utils.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(knockabout_editor::KnockaboutPlugin::default());
//! ```

mod copy;
mod edited;
mod guard;
mod pickers;
mod preview;
mod profiles;
mod properties;
mod scene;
mod unassign;
mod widgets;

pub use properties::register_property_editors;

use edited::Change;
use fyrox::{core::log::Log, engine::ApplicationLoopController};
use fyrox_ui::message::UiMessage;
use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin};
use pickers::Known;
use std::sync::Arc;

/// Makes HitReact's and Whalium's scripts editable, and adds the panels that set up, tune and
/// preview them.
#[derive(Default)]
#[non_exhaustive]
pub struct KnockaboutPlugin {
    panels: Option<Panels>,
    known: Arc<Known>,
    /// The greatest change since the last tick.
    change: Change,
}

struct Panels {
    scene: scene::Panel,
    profiles: profiles::Panel,
    preview: preview::Panel,
    guard: guard::Guard,
    inspector_sync: profiles::InspectorSync,
}

impl Panels {
    fn sync_files(&mut self, editor: &mut Editor) {
        if let Some(fault) = self.inspector_sync.after_command(editor) {
            self.guard.explain(editor, &fault);
        }
    }
}

impl KnockaboutPlugin {
    fn note(&mut self, change: Change) {
        self.change = self.change.max(change);
    }
}

impl EditorPlugin for KnockaboutPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        register_property_editors(&editor.property_editors, &editor.message_sender);
        let (scene, profiles) = (scene::Panel::new(editor), profiles::Panel::new(editor));
        self.panels = Some(Panels {
            inspector_sync: profiles.inspector_sync(),
            scene,
            profiles,
            preview: preview::Panel::new(editor),
            guard: guard::Guard::new(editor),
        });
        self.note(Change::Scene);
        Log::info(format!(
            "Knockabout {} is loaded",
            env!("CARGO_PKG_VERSION")
        ));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        widgets::fit_long_list(message, widgets::ui(editor));
        self.known.answer(message, widgets::ui(editor));
        if let Some(panels) = &mut self.panels {
            panels.scene.handle(message, editor);
            panels.profiles.handle(message, editor);
            panels.preview.handle(message, editor);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Some(panels) = &mut self.panels else {
            return;
        };
        panels.sync_files(editor);
        panels.guard.before_message(message, editor);
        if edited::edits(message, editor) {
            panels
                .inspector_sync
                .before_command(message, &editor.engine.resource_manager);
            self.note(Change::Contents);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if let Some(panels) = &mut self.panels {
            panels.sync_files(editor);
            panels.guard.after_commands(editor);
        }
        self.note(Change::Selection);
    }

    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.note(Change::Scene);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(panels) = &mut self.panels else {
            return;
        };
        let change = std::mem::take(&mut self.change);
        if change > Change::None {
            self.known.refresh(editor);
        }
        panels.guard.end_tick();
        panels.scene.update(editor, change);
        panels.profiles.update(editor, change, &self.known);
        panels.preview.update(editor, change, &self.known);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.panels
            .as_ref()
            .is_some_and(|panels| panels.preview.is_running() || panels.scene.is_probing())
    }
}
