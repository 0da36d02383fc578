//! The list that stands for one name. It speaks a text box's messages, so the stock editors of
//! lists and options take it for one.

use super::{Kind, Known};
use crate::widgets::{self, ALARM};
use fyrox::core::{
    pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use fyrox::graph::SceneGraph;
use fyrox_ui::{
    Control, Thickness, UiNode, UserInterface,
    brush::Brush,
    define_widget_deref,
    dropdown_list::{DropdownList, DropdownListMessage},
    inspector::{
        InspectorError, PropertyChanged,
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
            string::StringPropertyEditorDefinition,
        },
    },
    message::{MessageData, UiMessage},
    text::{Text, TextMessage},
    utils::make_dropdown_list_option,
    widget::{Widget, WidgetBuilder, WidgetMessage},
};
use std::{any::TypeId, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub enum PickerMessage {
    /// It has no options yet.
    Built,
    Offer(Arc<Known>),
}

impl MessageData for PickerMessage {}

#[derive(Clone, Debug, Default)]
struct State {
    kind: Kind,
    known: Arc<Known>,
    value: String,
    /// The value of each row of the list.
    rows: Vec<String>,
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a11")]
#[reflect(derived_type = "UiNode")]
pub struct Picker {
    widget: Widget,
    list: Handle<DropdownList>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: State,
}

define_widget_deref!(Picker);

impl Picker {
    fn show(&mut self, ui: &mut UserInterface) {
        let State {
            kind,
            known,
            value,
            rows,
        } = &mut self.state;
        let (mut options, is_lost) = (known.options(*kind), known.lacks(*kind, value));
        let listed = options.iter().position(|option| option.1 == *value);
        if listed.is_none() {
            let mark = if is_lost { " (not found)" } else { "" };
            options.insert(0, (format!("{value}{mark}"), value.clone()));
        }
        let ctx = &mut ui.build_ctx();
        let items: Vec<_> = options
            .iter()
            .map(|option| make_dropdown_list_option(ctx, &option.0))
            .collect();
        if listed.is_none() && is_lost {
            let text = ctx
                .inner()
                .find_handle(items[0], &mut |node| node.cast::<Text>().is_some());
            ctx[text].set_foreground(Brush::Solid(ALARM));
        }
        *rows = options.into_iter().map(|option| option.1).collect();
        let list = widgets::dropdown(ctx, items, listed.or(Some(0)));
        let old = std::mem::replace(&mut self.list, list);
        if old.is_some() {
            ui.send(old, WidgetMessage::Remove);
        }
        ui.send(list, WidgetMessage::LinkWith(self.handle));
    }
}

impl Control for Picker {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(PickerMessage::Offer(known)) = message.data_for(self.handle) {
            self.state.known = known.clone();
            self.show(ui);
        } else if let Some(TextMessage::Text(value)) = message.data_for(self.handle) {
            if *value != self.state.value {
                self.state.value.clone_from(value);
                self.show(ui);
            }
        } else if let Some(&DropdownListMessage::Selection(Some(row))) =
            message.data_from(self.list)
            && let Some(value) = self
                .state
                .rows
                .get(row)
                .filter(|value| **value != self.state.value)
        {
            ui.post(self.handle, TextMessage::Text(value.clone()));
            self.state.value = value.clone();
        }
    }
}

/// The editor of a `String` that names something.
#[derive(Debug)]
pub struct Definition(pub Kind);

impl PropertyEditorDefinition for Definition {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<String>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let value = ctx.property_info.cast_value::<String>()?.clone();
        let widget = WidgetBuilder::new()
            .with_margin(Thickness::top_bottom(1.0))
            .build(ctx.build_context);
        let picker = ctx.build_context.add(Picker {
            widget,
            list: Handle::NONE,
            state: State {
                kind: self.0,
                value,
                ..State::default()
            },
        });
        let ui = ctx.build_context.inner();
        // The roles alone, in an editor that has our property editors but not the plugin.
        ui.send(picker, PickerMessage::Offer(Arc::default()));
        ui.post(picker, PickerMessage::Built);
        Ok(PropertyEditorInstance::simple(picker))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        StringPropertyEditorDefinition.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        StringPropertyEditorDefinition.translate_message(ctx)
    }
}
