//! Every field has a property editor, in every variant and list item.

use fyrox::{
    core::{algebra::Vector2, reflect::Reflect},
    gui::{
        UserInterface,
        inspector::{InspectorContext, InspectorContextArgs},
        text::Text,
    },
};
use fyroxed_base::{
    message::MessageSender,
    plugins::inspector::{EditorEnvironment, editors::make_property_editors_container},
};
use hit_react::{BoneData, Constraints, Document, HitReact, Muscles, Profile, RoleBone};
use std::sync::{Arc, mpsc::channel};
use tests::*;
use whalium::{Glove, Mass, Pearl, ProjectSettings, ResetZone, StreamedRoom, Whalium};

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

    let fixture = |name: &str| project::workspace().join("tests/fixtures").join(name);
    let (mut hit_react, mut room, mut patrol, mut door) = (
        HitReact::default(),
        StreamedRoom::default(),
        game::Patrol::default(),
        game::Door::default(),
    );
    hit_react.roles.push(RoleBone::default());
    (hit_react.knock_down.strength, *room.appear_after_ticks) = (Some(1.0), Some(1));
    (*patrol.waypoints, *door.plates) = (vec![Handle::NONE], vec![Handle::NONE]);
    let objects: [&dyn Reflect; 16] = [
        &hit_react,
        &Whalium::with_mass(Mass::Custom(2.0)),
        &Glove::default(),
        &Pearl::default(),
        &ResetZone::default(),
        &room,
        &Profile::from_file(&fixture("v1.hitreact")).unwrap(),
        &BoneData::from_file(&fixture("v1.bonedata")).unwrap(),
        &Muscles::from_file(&fixture("v1.physanim")).unwrap(),
        &Constraints::from_file(&fixture("v1.constraints")).unwrap(),
        &ProjectSettings::default(),
        &game::Player::default(),
        &patrol,
        &game::PressurePlate::default(),
        &door,
        &game::Exit::default(),
    ];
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
    assert_in!(complaints(false).len(), 10..100);
}
