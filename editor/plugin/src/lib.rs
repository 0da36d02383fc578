//! The Knockabout plugin for any Fyrox game's editor. Its window is under Utils.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(knockabout_editor::KnockaboutPlugin::default());
//! ```

mod character;
mod copy;
mod edited;
mod findings;
mod guard;
mod labels;
mod pickers;
mod preview;
mod profiles;
mod properties;
mod props;
mod scene;
mod unassign;
mod widgets;
mod window;

pub use properties::register_property_editors;

use edited::Change;
use fyrox::{core::log::Log, engine::ApplicationLoopController};
use fyrox_ui::message::UiMessage;
use fyroxed_base::{
    Editor, message::Message, plugin::EditorPlugin, plugins::inspector::InspectorPlugin,
};
use pickers::Known;
use std::sync::Arc;

/// Makes HitReact's and Whalium's scripts editable, and adds the window that sets up, tunes and
/// previews them.
#[derive(Default)]
#[non_exhaustive]
pub struct KnockaboutPlugin {
    panels: Option<Panels>,
    known: Arc<Known>,
    /// The greatest change since the last tick.
    change: Change,
    /// An inspector has had new fields since the last tick.
    has_new_fields: bool,
}

struct Panels {
    window: window::Window,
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
        let window = window::Window::new(editor);
        self.panels = Some(Panels {
            inspector_sync: window.profiles.inspector_sync(),
            window,
            guard: guard::Guard::new(editor),
        });
        self.note(Change::Scene);
        Log::info(format!(
            "Knockabout {} is loaded",
            env!("CARGO_PKG_VERSION")
        ));
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        if let Some(panels) = &self.panels {
            panels.window.remember_place(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        widgets::fit_long_list(message, widgets::ui(editor));
        self.has_new_fields |= labels::brings_fields(message);
        self.known.answer(message, widgets::ui(editor));
        if let Some(panels) = &mut self.panels {
            panels.window.handle(message, editor);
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
        panels.window.update(editor, change, &self.known);
        if std::mem::take(&mut self.has_new_fields) {
            let footer = editor.plugins.get::<InspectorPlugin>().footer;
            for top in [widgets::ui(editor)[footer].parent(), panels.window.widget()] {
                labels::mend(widgets::ui(editor), top);
            }
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.panels
            .as_ref()
            .is_some_and(|panels| panels.window.is_busy())
    }
}
