//! The public items of `knockabout-editor` 0.1.

use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyroxed_base::{message::MessageSender, plugin::EditorPlugin};
use knockabout_editor::{KnockaboutPlugin, register_property_editors};

fn knockabout_plugin() {
    implements!(KnockaboutPlugin: Default, EditorPlugin);
}

fn free_items() {
    let _: fn(&PropertyEditorDefinitionContainer, &MessageSender) = register_property_editors;
}
