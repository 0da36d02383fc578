//! The public items of `game` 0.1.

use super::{assert_uuid, is};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        ComponentProvider, TypeUuidProvider,
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
        reflect::Reflect,
        variable::InheritableVariable,
        visitor::Visit,
    },
    event::MouseButton,
    keyboard::KeyCode,
    plugin::{Plugin, PluginRegistrationContext},
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
    script::{ScriptMessagePayload, ScriptTrait},
};
use game::{
    Arms, Cargo, Checkpoint, Cue, Door, Driver, Ending, EventKind, Exit, Gait, Game, GameEvent,
    Hint, Intents, Landmark, Launch, Marker, Patrol, Pearls, Player, PressurePlate, Progress,
    Shuttle, Socket, Spare, Token, TokenKind, autoplay, palette, prepare, project, register, store,
};
use knockabout_support::{Document, headless::Headless};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fmt::{Debug, Display},
    hash::Hash,
    path::PathBuf,
    str::FromStr,
    time::Duration,
};
use strum::{IntoEnumIterator, VariantNames};

fn arms() {
    implements!(Arms: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq, Reflect);
    implements!(Arms: Send, Sync, TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    let _ = Arms::Swinging;
    let _ = Arms::RightOut;
    let _ = Arms::BothOut;
}

fn cargo(value: &Cargo) {
    implements!(Cargo: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Cargo: TypeUuidProvider, Visit);
    text_constants!(Cargo: ANCHOR);
    is::<InheritableVariable<String>>(&raw const value.anchor);
    let _: fn(&Cargo) -> bool = Cargo::is_carried;
}

fn checkpoint(value: &Checkpoint) {
    implements!(Checkpoint: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Checkpoint: TypeUuidProvider, Visit);
    text_constants!(Checkpoint: SIZE, PEARLS, RETURNS, ROUTE);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.size);
    is::<InheritableVariable<Pearls>>(&raw const value.pearls);
    is::<InheritableVariable<Vec<Handle<Node>>>>(&raw const value.returns);
    is::<InheritableVariable<String>>(&raw const value.route);
    let _: fn(&Checkpoint) -> bool = Checkpoint::is_reached;
}

fn cue() {
    implements!(Cue: AsRef<str>, Clone, Copy, Debug, Eq, IntoEnumIterator, PartialEq, Send, Sync);
    let _ = Cue::Grab;
    let _ = Cue::Throw;
    let _ = Cue::LightImpact;
    let _ = Cue::MediumImpact;
    let _ = Cue::HeavyImpact;
    let _ = Cue::PearlThrown;
    let _ = Cue::PearlStuck;
    let _ = Cue::PearlRecalled;
    let _ = Cue::SwitchOn;
    let _ = Cue::SwitchOff;
    let _ = Cue::Door;
    let _ = Cue::Reset;
    let _ = Cue::Clank;
    let _ = Cue::Jump;
    let _ = Cue::Land;
    let _ = Cue::Solved;
    let _: fn(Cue) -> String = Cue::path;
}

fn door(value: &Door) {
    implements!(Door: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Door: TypeUuidProvider, Visit);
    text_constants!(Door: PLATES, TRAVEL, TIME, STAYS_OPEN);
    is::<InheritableVariable<Vec<Handle<Node>>>>(&raw const value.plates);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.travel);
    is::<InheritableVariable<f32>>(&raw const value.time);
    is::<InheritableVariable<bool>>(&raw const value.stays_open);
    let _: fn(&Door) -> f32 = Door::openness;
}

fn driver() {
    implements!(Driver: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
    let _ = Driver::Person;
    let _ = Driver::TracedPerson;
    let _ = Driver::Pilot;
}

fn ending() {
    implements!(Ending: Clone, Debug, Send, Sync);
    let _: fn(String) -> Ending = Ending::Failed;
    let _: fn(autoplay::Report) -> Ending = Ending::Piloted;
}

fn event_kind() {
    implements!(EventKind: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
    let _ = EventKind::SwitchedOn;
    let _ = EventKind::SwitchedOff;
    let _ = EventKind::DoorMoved;
    let _ = EventKind::DoorOpened;
    let _ = EventKind::CheckpointReached;
    let _ = EventKind::ExitReached;
    let _ = EventKind::Jumped;
    let _ = EventKind::Landed;
    let _ = EventKind::Returned;
}

fn exit(value: &Exit) {
    implements!(Exit: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Exit: TypeUuidProvider, Visit);
    text_constants!(Exit: RADIUS);
    is::<InheritableVariable<f32>>(&raw const value.radius);
    let _: fn(&Exit) -> bool = Exit::is_reached;
}

fn gait() {
    const _: &str = Gait::PARAMETER;
    implements!(Gait: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
    let _ = Gait::Idle;
    let _ = Gait::Walk;
    let _ = Gait::Run;
    let _ = Gait::Jump;
}

fn game() {
    fn playing(scene_path: impl Into<String>) -> Game {
        Game::playing(scene_path)
    }
    implements!(Game: Debug, Default, Plugin, Reflect, Send, Sync, Visit);
    let _: fn(Launch) -> Game = Game::new;
}

fn game_event(value: &GameEvent) {
    implements!(GameEvent: Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Send, Sync);
    is::<Handle<Node>>(&raw const value.node);
    is::<EventKind>(&raw const value.kind);
}

fn hint(value: &Hint) {
    implements!(Hint: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Hint: TypeUuidProvider, Visit);
    text_constants!(Hint: TEXT, UNTIL);
    is::<InheritableVariable<String>>(&raw const value.text);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.until);
}

fn intents(value: &Intents) {
    implements!(Intents: Clone, Debug, Default, Send, Sync);
    is::<Vector2<f32>>(&raw const value.movement);
    is::<f32>(&raw const value.yaw);
    is::<f32>(&raw const value.pitch);
    is::<bool>(&raw const value.jump);
    is::<Vec<whalium::GloveIntent>>(&raw const value.glove);
    is::<Vec<whalium::PearlKind>>(&raw const value.pearls);
    is::<Option<whalium::PearlKind>>(&raw const value.aiming);
}

fn landmark(value: &Landmark) {
    implements!(Landmark: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Landmark: TypeUuidProvider, Visit);
    text_constants!(Landmark: SIZE, WAITS_FOR);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.size);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.waits_for);
    let _: fn(&Landmark) -> bool = Landmark::is_reached;
}

fn launch(value: &Launch) {
    implements!(Launch: Clone, Debug, Default, Send, Sync);
    is::<Option<String>>(&raw const value.scene);
    is::<Option<u32>>(&raw const value.room);
    is::<Driver>(&raw const value.driver);
    is::<Option<u32>>(&raw const value.ticks_per_frame);
    let _: fn(&Launch) -> Option<Ending> = Launch::ending;
}

fn marker(value: &Marker) {
    implements!(Marker: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Marker: TypeUuidProvider, Visit);
    text_constants!(Marker: MARKER, HEIGHT);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.marker);
    is::<InheritableVariable<f32>>(&raw const value.height);
}

fn patrol(value: &Patrol) {
    implements!(Patrol: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Patrol: TypeUuidProvider, Visit);
    text_constants!(Patrol: MODEL, WAYPOINTS, SPEED, PAUSE, ARMS);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.model);
    is::<InheritableVariable<Vec<Handle<Node>>>>(&raw const value.waypoints);
    is::<InheritableVariable<f32>>(&raw const value.speed);
    is::<InheritableVariable<f32>>(&raw const value.pause);
    is::<InheritableVariable<Arms>>(&raw const value.arms);
}

fn pearls() {
    implements!(Pearls: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq, Reflect);
    implements!(Pearls: Send, Sync, TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    let _ = Pearls::Both;
    let _ = Pearls::Pulling;
    let _ = Pearls::Neither;
    let _: fn(Pearls, whalium::PearlKind) -> bool = Pearls::include;
}

fn player(value: &Player) {
    implements!(Player: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Player: TypeUuidProvider, Visit);
    text_constants!(Player: MODEL, CAMERA, GLOVE, SPEED, JUMP_HEIGHT, PEARLS);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.model);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.camera);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.glove);
    is::<InheritableVariable<f32>>(&raw const value.speed);
    is::<InheritableVariable<f32>>(&raw const value.jump_height);
    is::<InheritableVariable<Pearls>>(&raw const value.pearls);
    is::<Intents>(&raw const value.intents);
    let _: fn(&Player) -> bool = Player::is_grounded;
}

fn pressure_plate(value: &PressurePlate) {
    implements!(PressurePlate: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait);
    implements!(PressurePlate: Send, TypeUuidProvider, Visit);
    text_constants!(PressurePlate: NEEDS, LIGHTS);
    is::<InheritableVariable<f32>>(&raw const value.needs);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.lights);
    let _: fn(&PressurePlate) -> bool = PressurePlate::is_pressed;
}

fn progress() {
    implements!(Progress: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Progress: Sync, TypeUuidProvider, Visit);
    let _: fn(&Progress) -> u32 = Progress::room;
    let _: fn(&Progress) -> &[Handle<Node>] = Progress::rooms;
    let _: fn(&Progress) -> Handle<Node> = Progress::checkpoint;
    let _: fn(&Progress) -> f32 = Progress::time_in_room;
    let _: fn(&Progress) -> f32 = Progress::time;
    let _: fn(&Progress) -> u32 = Progress::solved;
    let _: fn(&Progress) -> bool = Progress::is_finished;
}

fn shuttle(value: &Shuttle) {
    implements!(Shuttle: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Shuttle: TypeUuidProvider, Visit);
    text_constants!(Shuttle: TRAVEL, REST_TIME, OUT_TIME, FAR_TIME, BACK_TIME, DELAY, STARTED_BY);
    text_constants!(Shuttle: STOPPED_BY);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.travel);
    is::<InheritableVariable<f32>>(&raw const value.rest_time);
    is::<InheritableVariable<f32>>(&raw const value.out_time);
    is::<InheritableVariable<f32>>(&raw const value.far_time);
    is::<InheritableVariable<f32>>(&raw const value.back_time);
    is::<InheritableVariable<f32>>(&raw const value.delay);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.started_by);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.stopped_by);
}

fn socket(value: &Socket) {
    implements!(Socket: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Socket: TypeUuidProvider, Visit);
    text_constants!(Socket: TAKES, RADIUS, LIGHTS);
    is::<InheritableVariable<TokenKind>>(&raw const value.takes);
    is::<InheritableVariable<f32>>(&raw const value.radius);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.lights);
    let _: fn(&Socket) -> bool = Socket::is_filled;
}

fn spare(value: &Spare) {
    implements!(Spare: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Spare: TypeUuidProvider, Visit);
    text_constants!(Spare: KIND, PREFAB);
    is::<InheritableVariable<TokenKind>>(&raw const value.kind);
    is::<InheritableVariable<Option<ModelResource>>>(&raw const value.prefab);
}

fn token(value: &Token) {
    implements!(Token: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Token: TypeUuidProvider, Visit);
    text_constants!(Token: KIND);
    is::<InheritableVariable<TokenKind>>(&raw const value.kind);
}

fn token_kind() {
    implements!(TokenKind: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq);
    implements!(TokenKind: Reflect, Send, Sync, TryFrom<&'static str>);
    implements!(TokenKind: TypeUuidProvider, VariantNames);
    implements!(TokenKind: Visit);
    let _ = TokenKind::Key;
    let _ = TokenKind::Core;
    let _ = TokenKind::Orb;
}

fn autoplay_entry(value: &autoplay::Entry) {
    implements!(autoplay::Entry: Clone, Debug, Display, PartialEq, Send, Sync);
    is::<f32>(&raw const value.time);
    is::<autoplay::Happening>(&raw const value.happening);
}

fn autoplay_happening(value: &autoplay::Happening) {
    implements!(autoplay::Happening: Clone, Debug, PartialEq, Send, Sync);
    if let autoplay::Happening::PickedUp { prop } = value {
        is::<String>(prop);
    }
    if let autoplay::Happening::Thrown { prop, speed } = value {
        is::<String>(prop);
        is::<f32>(speed);
    }
    if let autoplay::Happening::Flinched {
        character,
        bone,
        by,
    } = value
    {
        is::<String>(character);
        is::<String>(bone);
        is::<String>(by);
    }
    if let autoplay::Happening::Recovered { character } = value {
        is::<String>(character);
    }
    if let autoplay::Happening::Reset { prop } = value {
        is::<String>(prop);
    }
    let _ = autoplay::Happening::DoorOpened;
    let _ = autoplay::Happening::ReachedExit;
    if let autoplay::Happening::KnockedDown { character } = value {
        is::<String>(character);
    }
    if let autoplay::Happening::Entered { room } = value {
        is::<String>(room);
    }
}

fn autoplay_pilot() {
    implements!(autoplay::Pilot: Debug, Send, Sync);
    let _: fn(&mut Graph) -> autoplay::Pilot = autoplay::Pilot::new;
    let _: fn(&autoplay::Pilot) -> &autoplay::Report = autoplay::Pilot::report;
    let _: fn(&autoplay::Pilot) -> f32 = autoplay::Pilot::share_done;
    let _: fn(&mut autoplay::Pilot, &mut Graph, f32) -> bool = autoplay::Pilot::steer;
}

fn autoplay_report(value: &autoplay::Report) {
    implements!(autoplay::Report: Clone, Debug, Default, Send, Sync);
    is::<Vec<autoplay::Entry>>(&raw const value.entries);
    is::<Option<String>>(&raw const value.stuck_at);
    is::<f32>(&raw const value.seconds);
    let _: fn(&autoplay::Report, usize) -> String = autoplay::Report::summary;
}

fn store_action() {
    implements!(&'static str: From<store::Action>);
    implements!(&'static str: From<&'static store::Action>);
    implements!(store::Action: Clone, Copy, Debug, DeserializeOwned, Eq, IntoEnumIterator, Ord);
    implements!(store::Action: PartialEq, PartialOrd, Send, Serialize, Sync);
    let _ = store::Action::Forward;
    let _ = store::Action::Back;
    let _ = store::Action::Left;
    let _ = store::Action::Right;
    let _ = store::Action::Jump;
    let _ = store::Action::Walk;
    let _ = store::Action::Pull;
    let _ = store::Action::Throw;
    let _ = store::Action::Drop;
    let _ = store::Action::Turn;
    let _ = store::Action::PullingPearl;
    let _ = store::Action::PushingPearl;
    let _: fn(store::Action) -> &'static str = store::Action::label;
}

fn store_bindings() {
    implements!(store::Bindings: Clone, Debug, Default, DeserializeOwned, PartialEq, Send);
    implements!(store::Bindings: Serialize, Sync);
    let _: fn(&store::Bindings, store::Action) -> store::Input = store::Bindings::input;
    let _: fn(&store::Bindings, store::Input) -> Option<store::Action> = store::Bindings::action;
    let _: fn(&mut store::Bindings, store::Action, store::Input) = store::Bindings::bind;
    let _: fn(&store::Bindings, &str) -> String = store::Bindings::fill_in;
}

fn store_input() {
    implements!(store::Input: Clone, Copy, Debug, DeserializeOwned, Display, Eq, Hash, PartialEq);
    implements!(store::Input: Send, Serialize, Sync);
    let _: fn(KeyCode) -> store::Input = store::Input::Key;
    let _: fn(MouseButton) -> store::Input = store::Input::Mouse;
}

fn store_quality() {
    implements!(store::Quality: Clone, Copy, Debug, Default, DeserializeOwned, Eq, PartialEq, Send);
    implements!(store::Quality: Serialize, Sync);
    let _ = store::Quality::Low;
    let _ = store::Quality::Medium;
    let _ = store::Quality::High;
}

fn store_save(value: &store::Save) {
    implements!(store::Save: Clone, Debug, Default, DeserializeOwned, Document, PartialEq, Send);
    implements!(store::Save: Serialize, Sync);
    is::<u32>(&raw const value.room);
    is::<u32>(&raw const value.reached);
    is::<f32>(&raw const value.seconds);
}

fn store_settings(value: &store::Settings) {
    implements!(store::Settings: Clone, Debug, Default, DeserializeOwned, Document, PartialEq);
    implements!(store::Settings: Send, Serialize, Sync);
    is::<f32>(&raw const value.sensitivity);
    is::<bool>(&raw const value.invert);
    is::<f32>(&raw const value.field_of_view);
    is::<f32>(&raw const value.volume);
    is::<bool>(&raw const value.full_screen);
    is::<store::Quality>(&raw const value.quality);
    is::<store::Bindings>(&raw const value.bindings);
}

fn store_stored(value: &store::Stored<store::Save>) {
    implements!(store::Stored<store::Save>: Debug, Default, Send, Sync);
    is::<store::Save>(&raw const value.value);
    let _: fn(PathBuf) -> (store::Stored<store::Save>, Option<String>) = store::Stored::open;
    let _: fn(&store::Stored<store::Save>) -> Result<(), String> = store::Stored::write;
}

fn free_items() {
    const _: Color = palette::BLUE;
    const _: Color = palette::BRICK;
    const _: Color = palette::CREAM;
    const _: Color = palette::GOLD;
    const _: Color = palette::ICE;
    const _: Color = palette::INK;
    const _: Color = palette::LIME;
    const _: Color = palette::ORANGE;
    const _: Color = palette::PLUM;
    const _: Color = palette::ROSE;
    const _: Color = palette::SAND;
    const _: Color = palette::SLATE;
    const _: Color = palette::TEAL;
    const _: &str = project::DAYLIGHT;
    const _: &str = project::DOT;
    const _: &str = project::FIRST_ROOM;
    const _: &str = project::LEVEL;
    const _: &str = project::PLAYER;
    const _: &str = project::RANGE;
    let _: fn(&mut Headless, Scene) -> autoplay::Report = autoplay::play;
    let _: fn(&mut Headless, Scene, u32) -> autoplay::Report = autoplay::play_from;
    let _: fn(&mut Graph) = autoplay::stream_in_step;
    let _: fn() -> Result<Vec<Duration>, String> = autoplay::tick_times;
    let _: fn(&mut Scene, &ResourceManager, u32) -> Result<Handle<Node>, String> = prepare;
    let _: fn() -> Result<(), String> = project::enter_project;
    let _: fn(&PluginRegistrationContext) = register;
}

#[test]
fn saved_types_keep_their_uuids() {
    assert_uuid::<Arms>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce2");
    assert_uuid::<Cargo>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c08");
    assert_uuid::<Checkpoint>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0a");
    assert_uuid::<Door>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c03");
    assert_uuid::<Exit>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c04");
    assert_uuid::<Hint>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0b");
    assert_uuid::<Landmark>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0f");
    assert_uuid::<Marker>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c09");
    assert_uuid::<Patrol>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c01");
    assert_uuid::<Pearls>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce1");
    assert_uuid::<Player>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c00");
    assert_uuid::<PressurePlate>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c02");
    assert_uuid::<Progress>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0d");
    assert_uuid::<Shuttle>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c05");
    assert_uuid::<Socket>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c07");
    assert_uuid::<Spare>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0c");
    assert_uuid::<Token>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c06");
    assert_uuid::<TokenKind>("c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce0");
}
