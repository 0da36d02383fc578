//! Makes the Inspector's labels readable. It cuts a long one off, and calls the value in an option `0`.

use fyrox::{core::pool::Handle, graph::SceneGraph};
use fyrox_ui::{
    UiNode, UserInterface,
    formatted_text::WrapMode,
    inspector::{
        ContextEntry, Inspector, InspectorMessage, editors::collection::CollectionEditorMessage,
    },
    message::UiMessage,
    text::{Text, TextMessage},
    widget::WidgetMessage,
};
use hit_react::CurveKey;
use std::any::TypeId;

/// Whether a message brings new fields.
pub fn brings_fields(message: &UiMessage) -> bool {
    matches!(message.data(), Some(InspectorMessage::Context(_)))
        || matches!(message.data(), Some(CollectionEditorMessage::Items(_)))
}

/// What to call the one value in an enum's variant.
fn name_of(field: &ContextEntry) -> Option<&'static str> {
    let (variant, kind) = (
        field.property_name.strip_suffix("@0")?,
        field.property_value_type_id,
    );
    Some(match variant {
        _ if kind == TypeId::of::<Vec<CurveKey>>() => "Keys",
        "Custom" if field.property_path.contains("mass") => "Kilograms",
        "Some" if field.property_path.contains("_profile") => "File",
        _ => "Value",
    })
}

/// The items of a list repeat its name, and their numbers are cut off.
fn number_items(ui: &UserInterface, field: &ContextEntry) {
    for (label, node) in ui.traverse_iter(field.property_container) {
        let number = node.cast::<Text>().and_then(|text| {
            let text = text.text();
            let index = text.strip_prefix(&field.property_display_name)?;
            index
                .strip_prefix('[')?
                .strip_suffix(']')?
                .parse::<usize>()
                .ok()
        });
        if let Some(index) = number {
            ui.send(label, TextMessage::Text(format!("Item {}", index + 1)));
        }
    }
}

/// Mends those of every inspector under `top`.
pub fn mend(ui: &UserInterface, top: Handle<UiNode>) {
    let inspectors = ui
        .traverse_iter(top)
        .filter_map(|(_, node)| node.cast::<Inspector>());
    for context in inspectors.map(Inspector::context) {
        for field in context
            .entries
            .iter()
            .filter(|field| ui.is_valid_handle(field.property_container))
        {
            number_items(ui, field);
            let says_name = |node: &UiNode| {
                node.cast::<Text>()
                    .is_some_and(|text| text.text() == field.property_display_name)
            };
            let label = ui.find_handle(field.property_container, &mut |node| says_name(node));
            if label.is_none() {
                continue;
            }
            if let Some(name) = name_of(field) {
                ui.send(label, TextMessage::Text(name.into()));
            } else if field.property_display_name.contains(' ') {
                // Its column is the same at any depth, and the label starts farther in.
                let depth = field.property_path.split(['.', '[']).count() as f32;
                let width = (context.name_column_width - 22.0 - 5.0 * depth).max(60.0);
                ui.send(label, TextMessage::Wrap(WrapMode::Word));
                ui.send_many(
                    label,
                    [WidgetMessage::Width(width), WidgetMessage::Height(f32::NAN)],
                );
                ui.send(
                    label,
                    WidgetMessage::HorizontalAlignment(fyrox_ui::HorizontalAlignment::Left),
                );
            }
        }
    }
}
