//! The stock field for a resource, with a button to empty it. Without one, a resource that was
//! assigned once stays for good.

use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
};
use fyrox_ui::{
    Control, UiNode, UserInterface,
    button::ButtonMessage,
    define_widget_deref,
    grid::{Column, GridMessage},
    inspector::{
        InspectorError, PropertyChanged,
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
        },
    },
    message::UiMessage,
    resources,
    utils::ImageButtonBuilder,
    widget::{Widget, WidgetBuilder},
};
use fyroxed_base::plugins::inspector::editors::resource::{
    ResourceFieldMessage, ResourceFieldPropertyEditorDefinition,
};
use std::any::TypeId;

/// Sends a message when the button in it is clicked.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a12")]
#[reflect(derived_type = "UiNode")]
struct Trigger {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    message: UiMessage,
}

define_widget_deref!(Trigger);

impl Control for Trigger {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(ButtonMessage::Click) = message.data() {
            ui.send_message(self.message.clone());
        }
    }
}

#[derive(Debug)]
pub struct Unassignable<T: TypedResourceData>(pub ResourceFieldPropertyEditorDefinition<T>);

impl<T: TypedResourceData> PropertyEditorDefinition for Unassignable<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Option<Resource<T>>>()
    }

    fn create_instance(
        &self,
        args: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let ctx = args.build_context;
        let instance = self.0.create_instance(PropertyEditorBuildContext {
            build_context: &mut *ctx,
            ..args
        })?;
        let field = instance.editor();
        let button = ImageButtonBuilder::default()
            .with_tooltip("Unassign")
            .with_image_color(Color::opaque(200, 0, 0))
            .with_image_size(12.0)
            .with_image(resources::REMOVE.clone())
            .build_button(ctx);
        let widget = WidgetBuilder::new()
            .on_column(4)
            .with_child(button)
            .build(ctx);
        let message = UiMessage::for_widget(field, ResourceFieldMessage::<T>::Value(None));
        let trigger = ctx.add(Trigger { widget, message });
        // Its grid holds an icon, the path and two buttons.
        if let Some(&grid) = ctx[field].children().first() {
            let mut columns = vec![Column::auto(); 5];
            columns[1] = Column::stretch();
            ctx.link(trigger, grid);
            ctx.inner().send(grid, GridMessage::Columns(columns));
        }
        Ok(instance)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.0.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}
