//! Lists in place of text fields, for the names of bones, clips and files.
//!
//! The Inspector finds an editor by type alone, and every `String` is one type. So the editors of
//! our own records hand their fields another set of editors, in which a `String` is a picker.

mod known;
mod picker;

pub use known::{Kind, Known, short_name};

use fyrox::core::reflect::prelude::*;
use fyrox_ui::inspector::{
    InspectorError, PropertyChanged,
    editors::{
        PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
        PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
        collection::VecCollectionPropertyEditorDefinition,
        enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
        inherit::InheritablePropertyEditorDefinition,
        inspectable::InspectablePropertyEditorDefinition,
    },
};
use fyrox_ui::message::{MessageDirection, UiMessage};
use hit_react::{GetUpStyle, HitReact, Limit, Muscle, Profile};
use std::{any::TypeId, sync::Arc};

/// A field of one of our types. Its tooltip tells it from a namesake in a game's own.
#[derive(Debug)]
struct Field {
    name: &'static str,
    doc: String,
}

impl Field {
    fn of(owner: &dyn Reflect, name: &'static str) -> Self {
        let mut doc = String::new();
        owner.fields_ref(&mut |fields| {
            doc.extend(
                fields
                    .iter()
                    .filter(|field| field.name == name)
                    .map(|field| field.doc),
            );
        });
        Self { name, doc }
    }
}

/// A stock editor whose texts are pickers: in the given fields, or with `None` in all.
#[derive(Debug)]
pub struct Picking<D> {
    stock: D,
    fields: Vec<(Option<Field>, Arc<PropertyEditorDefinitionContainer>)>,
}

fn editors(kind: Kind) -> Arc<PropertyEditorDefinitionContainer> {
    let editors = PropertyEditorDefinitionContainer::with_default_editors();
    editors.insert(picker::Definition(kind));
    editors.insert(InspectablePropertyEditorDefinition::<Muscle>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Limit>::new());
    editors.insert(in_one_step(optional::<f32>()));
    editors.insert(in_one_step(optional::<u32>()));
    editors.insert(in_one_step(
        EnumPropertyEditorDefinition::<GetUpStyle>::new(),
    ));
    Arc::new(editors)
}

/// The stock editor of an option, in plain words.
pub fn optional<T: InspectableEnum + Default>() -> EnumPropertyEditorDefinition<Option<T>> {
    EnumPropertyEditorDefinition {
        names_generator: || vec!["None".into(), "Set".into()],
        ..EnumPropertyEditorDefinition::<T>::new_optional()
    }
}

/// The editor of an inheritable `String`.
pub fn in_streamed_room() -> impl PropertyEditorDefinition {
    let prefab = Field::of(&whalium::StreamedRoom::default(), "prefab");
    Picking {
        stock: InheritablePropertyEditorDefinition::<String>::new(),
        fields: vec![(Some(prefab), editors(Kind::Scene))],
    }
}

/// The editor of an enum, in which a choice is one step to undo.
pub fn in_one_step(stock: impl PropertyEditorDefinition) -> impl PropertyEditorDefinition {
    Picking {
        stock,
        fields: Vec::new(),
    }
}

/// The editor of a record in which every text is a name of one kind.
pub fn in_record<T: Reflect>(kind: Kind) -> impl PropertyEditorDefinition {
    Picking {
        stock: InspectablePropertyEditorDefinition::<T>::new(),
        fields: vec![(None, editors(kind))],
    }
}

/// The editor of `Vec<String>`.
pub fn in_blacklist() -> impl PropertyEditorDefinition {
    let blacklist = Field::of(&HitReact::default(), "blacklist");
    Picking {
        stock: VecCollectionPropertyEditorDefinition::<String>::new(),
        fields: vec![(Some(blacklist), editors(Kind::Bone))],
    }
}

/// The editor of `Option<String>`.
pub fn in_file_links() -> impl PropertyEditorDefinition {
    let link = |name, extension| {
        (
            Some(Field::of(&Profile::default(), name)),
            editors(Kind::File(extension)),
        )
    };
    Picking {
        stock: optional::<String>(),
        fields: vec![
            link("physical_anim_profile", "physanim"),
            link("constraint_profile", "constraints"),
        ],
    }
}

impl<D> Picking<D> {
    fn substitute(&self, shown: &FieldRef, editors: &mut Arc<PropertyEditorDefinitionContainer>) {
        let is_shown = |field: &Field| field.name == shown.name && field.doc == shown.doc;
        if let Some((_, own)) = self
            .fields
            .iter()
            .find(|entry| entry.0.as_ref().is_none_or(is_shown))
        {
            *editors = own.clone();
        }
    }
}

impl<D: PropertyEditorDefinition> PropertyEditorDefinition for Picking<D> {
    fn value_type_id(&self) -> TypeId {
        self.stock.value_type_id()
    }

    fn create_instance(
        &self,
        mut ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.substitute(ctx.property_info, &mut ctx.definition_container);
        self.stock.create_instance(ctx)
    }

    fn create_message(
        &self,
        mut ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.substitute(ctx.property_info, &mut ctx.definition_container);
        self.stock.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        // The editor of an enum takes a choice and its echo for two edits, each with an undo.
        let is_echo = ctx.message.direction() == MessageDirection::FromWidget;
        is_echo.then(|| self.stock.translate_message(ctx))?
    }
}
