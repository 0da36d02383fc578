//! A property editor for every type in the libraries' scripts and resources.
//!
//! Each is inserted, since the editor's `register_*` helpers panic on a type that a game has
//! registered already.

use crate::{
    pickers::{self, Kind},
    unassign::Unassignable,
};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::reflect::Reflect,
};
use fyrox_ui::inspector::editors::{
    PropertyEditorDefinitionContainer,
    collection::{CollectionItem, VecCollectionPropertyEditorDefinition},
    enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
    inherit::InheritablePropertyEditorDefinition,
    inspectable::InspectablePropertyEditorDefinition,
};
use fyroxed_base::{
    message::MessageSender,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};
use std::{any::TypeId, str::FromStr};
use strum::VariantNames;

struct Registry<'a>(&'a PropertyEditorDefinitionContainer, &'a MessageSender);

impl Registry<'_> {
    fn inheritable<T: Reflect + Clone + PartialEq>(&self) -> &Self {
        self.0
            .insert(InheritablePropertyEditorDefinition::<T>::new());
        self
    }

    fn record<T: Reflect + Clone + PartialEq>(&self) -> &Self {
        self.0
            .insert(InspectablePropertyEditorDefinition::<T>::new());
        self.inheritable::<T>()
    }

    fn choice<T>(&self) -> &Self
    where
        T: InspectableEnum + PartialEq + FromStr<Err: std::fmt::Debug> + VariantNames + AsRef<str>,
    {
        self.0.insert(pickers::in_one_step(
            EnumPropertyEditorDefinition::<T>::new(),
        ));
        self.inheritable::<T>()
    }

    fn list<T: CollectionItem + PartialEq>(&self) -> &Self {
        self.0
            .insert(VecCollectionPropertyEditorDefinition::<T>::new());
        self.inheritable::<Vec<T>>()
    }

    /// A record in which every text is a name of one kind.
    fn naming<T: CollectionItem + PartialEq>(&self, kind: Kind) -> &Self {
        self.0.insert(pickers::in_record::<T>(kind));
        self.inheritable::<T>().list::<T>()
    }

    fn records<T: CollectionItem + PartialEq>(&self) -> &Self {
        self.record::<T>().list::<T>()
    }

    fn optional<T: InspectableEnum + Default + PartialEq>(&self) -> &Self {
        self.0
            .insert(pickers::in_one_step(pickers::optional::<T>()));
        self.inheritable::<Option<T>>()
    }

    fn resource<T: TypedResourceData>(&self) -> &Self {
        self.0.insert(Unassignable(
            ResourceFieldPropertyEditorDefinition::<T>::new(self.1.clone()),
        ));
        self.inheritable::<Option<Resource<T>>>()
    }
}

/// Adds the libraries' property editors. [`KnockaboutPlugin`](crate::KnockaboutPlugin) calls this.
pub fn register_property_editors(
    editors: &PropertyEditorDefinitionContainer,
    sender: &MessageSender,
) {
    // An editor counts as that of the last plugin to register, and goes when that is hot reloaded.
    let owner = std::mem::replace(
        &mut *editors.context_type_id.lock(),
        TypeId::of::<Registry>(),
    );
    insert_all(editors, sender);
    *editors.context_type_id.lock() = owner;
}

fn insert_all(editors: &PropertyEditorDefinitionContainer, sender: &MessageSender) {
    let registry = Registry(editors, sender);
    editors.insert(pickers::in_blacklist());
    editors.insert(pickers::in_file_links());
    editors.insert(pickers::in_streamed_room());
    registry
        .inheritable::<Vec<String>>()
        .inheritable::<Option<String>>()
        .list::<f32>();
    registry.optional::<f32>().optional::<u32>();
    {
        use hit_react::*;
        registry
            .resource::<Profile>()
            .resource::<BoneData>()
            .resource::<Muscles>()
            .resource::<Constraints>();
        registry
            .record::<Impacts>()
            .record::<Stage>()
            .record::<Muscle>()
            .record::<Limit>();
        registry
            .records::<RoleBone>()
            .records::<RepeatScalar>()
            .records::<CurveKey>();
        registry
            .naming::<BoneOverride>(Kind::Bone)
            .naming::<Remap>(Kind::Bone)
            .naming::<BoneMuscle>(Kind::Bone)
            .naming::<BoneLimit>(Kind::Bone)
            .naming::<KnockDown>(Kind::Clip);
        registry
            .choice::<Role>()
            .choice::<Curve>()
            .choice::<GetUpStyle>()
            .choice::<RootMotion>()
            .choice::<MaxBlendHandling>()
            .choice::<StillLimbHandling>();
    }
    {
        use whalium::*;
        registry
            .record::<Outline>()
            .record::<HoldSettings>()
            .record::<ThrowSettings>();
        registry
            .choice::<Mass>()
            .choice::<Moveability>()
            .choice::<HeldPose>()
            .choice::<GrabAt>()
            .choice::<OnTeleport>()
            .choice::<ZoneShape>()
            .choice::<PearlKind>()
            .choice::<Falloff>();
    }
    {
        use knockabout_scripts::*;
        registry
            .record::<Attack>()
            .choice::<Button>()
            .choice::<TriggerEffect>();
    }
}
