//! The editor's own Inspector for a file, with a place for a warning under each field. Unlike the
//! stock one, it stays live during Play.

use crate::widgets::{self, ui};
use fyrox::core::{log::Log, pool::Handle, reflect::Reflect};
use fyrox_ui::{
    BuildContext,
    inspector::{
        Inspector, InspectorBuilder, InspectorContext, InspectorContextArgs, InspectorMessage,
        PropertyAction,
    },
    message::UiMessage,
    text::Text,
};
use fyroxed_base::Editor;

/// A warning, and the path of the field that it is about.
pub type Note = (String, String);

pub struct Form {
    pub inspector: Handle<Inspector>,
    /// The text under each of the outermost fields, with that field's name.
    notes: Vec<(String, Handle<Text>)>,
}

impl Form {
    pub fn new(ctx: &mut BuildContext) -> Self {
        Self {
            inspector: InspectorBuilder::new(widgets::spaced()).build(ctx),
            notes: Vec::new(),
        }
    }

    fn rebuild(&mut self, editor: &mut Editor, object: &dyn Reflect) {
        let definition_container = editor.property_editors.clone();
        let ctx = &mut ui(editor).build_ctx();
        let context = InspectorContext::from_object(InspectorContextArgs {
            object,
            ctx,
            definition_container,
            environment: None,
            layer_index: 0,
            generate_property_string_values: true,
            filter: Default::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
        self.notes.clear();
        for field in &context.entries {
            let note = widgets::warning(ctx);
            let both = widgets::column(ctx, &[]);
            ctx.link(field.property_container, both);
            ctx.link(note, both);
            ctx.link(both, context.stack_panel);
            self.notes.push((field.property_name.clone(), note));
        }
        ctx.inner()
            .send(self.inspector, InspectorMessage::Context(context));
    }

    /// Shows new values, keeping the focus and what is unfolded if it can.
    pub fn show(&mut self, editor: &mut Editor, object: &dyn Reflect, notes: &[Note]) {
        let context = ui(editor)[self.inspector].context().clone();
        if context
            .sync(
                object,
                ui(editor),
                0,
                true,
                Default::default(),
                String::new(),
            )
            .is_err()
        {
            self.rebuild(editor, object);
        }
        for (field, widget) in &self.notes {
            let own = notes
                .iter()
                .filter(|note| note.0.split(['.', '[']).next() == Some(field));
            let lines: Vec<_> = own.map(|note| note.1.as_str()).collect();
            widgets::say(ui(editor), *widget, lines.join("\n"));
        }
    }

    /// Applies the user's edit to `object`, and returns its field's path.
    pub fn handle(&self, message: &UiMessage, object: &mut dyn Reflect) -> Option<String> {
        let Some(InspectorMessage::PropertyChanged(edit)) = message.data_from(self.inspector)
        else {
            return None;
        };
        let path = edit.path();
        PropertyAction::from_field_action(&edit.action)
            .apply(&path, object, &mut |result| Log::verify(result));
        Some(path)
    }
}
