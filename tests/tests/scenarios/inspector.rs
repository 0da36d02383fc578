//! Every field has a property editor, in every variant and list item.

use fyrox::{
    core::{algebra::Vector2, reflect::Reflect},
    gui::{
        UserInterface,
        inspector::{InspectorContext, InspectorContextArgs},
        text::Text,
    },
    plugin::Plugin,
};
use fyroxed_base::{
    message::MessageSender,
    plugins::inspector::{EditorEnvironment, editors::make_property_editors_container},
};
use hit_react::{BoneData, Constraints, Document, HitReact, Muscles, Profile, RoleBone};
use std::sync::{Arc, mpsc::channel};
use tests::*;
use whalium::{Glove, Mass, Pearl, ProjectSettings, ResetZone, StreamedRoom, Whalium};

/// The libraries' scripts and files, with every list and option filled, and every variant that
/// holds a value.
fn samples() -> Vec<Box<dyn Reflect>> {
    let fixture = |name: &str| project::workspace().join("tests/fixtures").join(name);
    let (mut hit_react, mut room) = (HitReact::default(), StreamedRoom::default());
    hit_react.roles.push(RoleBone::default());
    (hit_react.knock_down.strength, *room.appear_after_ticks) = (Some(1.0), Some(1));
    vec![
        Box::new(hit_react),
        Box::new(Whalium::with_mass(Mass::Custom(2.0))),
        Box::new(Glove::default()),
        Box::new(Pearl::default()),
        Box::new(knockabout_scripts::FirstPersonPlayer::default()),
        Box::new(knockabout_scripts::GloveControls::default()),
        Box::new(knockabout_scripts::HitTrigger::default()),
        Box::new(ResetZone::default()),
        Box::new(room),
        Box::new(Profile::from_file(&fixture("v1.hitreact")).unwrap()),
        Box::new(BoneData::from_file(&fixture("v1.bonedata")).unwrap()),
        Box::new(Muscles::from_file(&fixture("v1.physanim")).unwrap()),
        Box::new(Constraints::from_file(&fixture("v1.constraints")).unwrap()),
        Box::new(ProjectSettings::default()),
    ]
}

/// The Inspector's complaints about each object.
fn complaints(with_plugin: bool) -> Vec<String> {
    let stage = Stage::void();
    let engine = &stage.headless.engine;
    let ((sender, _messages), (icon_request_sender, _icons)) = (channel(), channel());
    let sender = MessageSender(sender);
    let editors = Arc::new(make_property_editors_container(
        sender.clone(),
        engine.resource_manager.clone(),
    ));
    game::Game::default().register_property_editors(editors.clone());
    if with_plugin {
        knockabout_editor::register_property_editors(&editors, &sender);
    }
    let environment = Arc::new(EditorEnvironment {
        resource_manager: engine.resource_manager.clone(),
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        available_animations: Vec::new(),
        sender,
        icon_request_sender,
        style: None,
    });

    let samples = samples();
    // The game's own scripts too, as they are when they are added.
    let mut constructors = engine.serialization_context.script_constructors.map();
    let scripts: Vec<_> = constructors
        .values_mut()
        .map(|entry| (entry.constructor)())
        .collect();
    drop(constructors);
    let scripts = scripts.iter().map(|script| script as &dyn Reflect);
    let objects = samples.iter().map(|sample| &**sample).chain(scripts);
    let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
    for object in objects {
        InspectorContext::from_object(InspectorContextArgs {
            object,
            ctx: &mut ui.build_ctx(),
            definition_container: editors.clone(),
            environment: Some(environment.clone()),
            layer_index: 0,
            generate_property_string_values: false,
            filter: Default::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
    }
    let mut stage = stage;
    stage.take_log();
    let texts = ui
        .nodes()
        .iter()
        .filter_map(|node| node.cast::<Text>())
        .map(Text::text);
    texts
        .filter(|text| {
            text.contains("Editor Is Missing") || text.contains("Unable to create property editor")
        })
        .collect()
}

#[test]
fn with_the_plugin_no_property_editor_is_missing() {
    assert_eq!(complaints(true), [""; 0]);
    assert_in!(complaints(false).len(), 10..300);
}

/// Adds the name and the tooltip of each named field of our own types.
fn tooltips(object: &dyn Reflect, found: &mut Vec<(String, String)>) {
    if object.type_name().contains("Resource<") {
        return;
    }
    let is_ours = ["hit_react::", "whalium::", "knockabout_scripts::"]
        .iter()
        .any(|name| object.type_name().starts_with(name));
    object.as_array(&mut |list| {
        let items = list
            .into_iter()
            .flat_map(|list| (0..list.reflect_len()).filter_map(|at| list.reflect_index(at)));
        items.for_each(|item| tooltips(item, found));
    });
    object.fields_ref(&mut |fields| {
        for field in fields {
            if is_ours && !field.name.contains('@') {
                found.push((field.name.into(), field.doc.trim().into()));
            }
            tooltips(field.value.field_value_as_reflect(), found);
        }
    });
}

#[test]
fn every_field_has_a_tooltip() {
    let mut found = Vec::new();
    samples()
        .iter()
        .for_each(|sample| tooltips(&**sample, &mut found));
    assert_in!(found.len(), 110..400);
    found.retain(|(_, tooltip)| tooltip.is_empty());
    assert_eq!(found, []);
}
