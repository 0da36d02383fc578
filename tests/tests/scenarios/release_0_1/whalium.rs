//! The public items of `whalium` 0.1.

use super::{assert_uuid, is};
use fyrox::{
    asset::ResourceData,
    core::{
        ComponentProvider, TypeUuidProvider,
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
        reflect::Reflect,
        variable::InheritableVariable,
        visitor::Visit,
    },
    plugin::PluginRegistrationContext,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
    script::{ScriptMessagePayload, ScriptTrait},
};
use knockabout_support::Document;
use serde::{Serialize, de::DeserializeOwned};
use std::{fmt::Debug, hash::Hash, str::FromStr};
use strum::VariantNames;
use whalium::{
    EventKind, Falloff, Glove, GloveIntent, Highlight, HoldSettings, Influence, Mass, Moveability,
    Outline, Pearl, PearlIntent, PearlKind, PearlState, ProjectSettings, ResetCause, ResetZone,
    RoomEvent, StreamedRoom, ThrowSettings, Whalium, WhaliumEvent, ZoneShape, register,
};

fn event_kind(value: &EventKind) {
    implements!(EventKind: Clone, Copy, Debug, PartialEq, Send, Sync);
    let _: fn(Influence) -> EventKind = EventKind::InfluenceChanged;
    if let EventKind::PickedUp { glove, .. } = value {
        is::<Handle<Node>>(glove);
    }
    if let EventKind::Released { glove, .. } = value {
        is::<Handle<Node>>(glove);
    }
    if let EventKind::Thrown { velocity, .. } = value {
        is::<Vector3<f32>>(velocity);
    }
    let _: fn(Highlight) -> EventKind = EventKind::HighlightOn;
    let _: fn(Highlight) -> EventKind = EventKind::HighlightChanged;
    let _ = EventKind::HighlightOff;
    let _: fn(Moveability) -> EventKind = EventKind::MoveabilityChanged;
    let _: fn(ResetCause) -> EventKind = EventKind::Reset;
    let _ = EventKind::Travelled;
}

fn falloff() {
    implements!(Falloff: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq, Reflect);
    implements!(Falloff: Send, Sync, TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    let _ = Falloff::Constant;
    let _ = Falloff::Linear;
    let _ = Falloff::Quadratic;
}

fn glove(value: &Glove) {
    fn held(this: &Glove) -> impl Iterator<Item = Handle<RigidBody>> {
        Glove::held(this)
    }
    implements!(Glove: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Glove: TypeUuidProvider, Visit);
    text_constants!(Glove: HOLDER, RANGE, CONE_DEGREES, PREVENT_FLYING, HOLD, THROW);
    is::<InheritableVariable<Handle<RigidBody>>>(&raw const value.holder);
    is::<InheritableVariable<f32>>(&raw const value.range);
    is::<InheritableVariable<f32>>(&raw const value.cone_degrees);
    is::<InheritableVariable<bool>>(&raw const value.prevent_flying);
    is::<InheritableVariable<HoldSettings>>(&raw const value.hold);
    is::<InheritableVariable<ThrowSettings>>(&raw const value.throw);
    let _: fn(&mut Glove, GloveIntent) = Glove::send;
    let _: fn(&Glove) -> Option<Handle<RigidBody>> = Glove::aimed;
    let _: fn(&Glove) -> Option<Handle<RigidBody>> = Glove::pulled;
    let _: fn(&Glove) -> Option<Vector3<f32>> = Glove::hold_point;
    let _: fn(&Glove) -> Option<f32> = Glove::charge;
}

fn glove_intent() {
    implements!(GloveIntent: Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Send, Sync);
    let _ = GloveIntent::StartPull;
    let _ = GloveIntent::StopPull;
    let _ = GloveIntent::Drop;
    let _ = GloveIntent::StartCharge;
    let _ = GloveIntent::Throw;
    let _ = GloveIntent::Push;
    let _: fn(UnitQuaternion<f32>) -> GloveIntent = GloveIntent::Turn;
    let _: fn(f32) -> GloveIntent = GloveIntent::Reach;
    let _ = GloveIntent::CancelCharge;
}

fn highlight() {
    implements!(Highlight: Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, Send, Sync);
    let _ = Highlight::InRange;
    let _ = Highlight::Aimed;
    let _ = Highlight::Held;
}

fn hold_settings(value: &HoldSettings) {
    implements!(HoldSettings: Clone, Copy, Debug, Default, PartialEq, Reflect, Send, Sync);
    implements!(HoldSettings: TypeUuidProvider, Visit);
    text_constants!(HoldSettings: DISTANCE, NEAREST, FARTHEST, OFFSET, HERTZ, STRENGTH, LIFT_LIMIT);
    text_constants!(HoldSettings: MAX_SPEED, MAX_RELEASE_SPEED, LOST_TIME, MAX_CLUMP);
    is::<f32>(&raw const value.distance);
    is::<f32>(&raw const value.nearest);
    is::<f32>(&raw const value.farthest);
    is::<Vector3<f32>>(&raw const value.offset);
    is::<f32>(&raw const value.hertz);
    is::<f32>(&raw const value.strength);
    is::<f32>(&raw const value.lift_limit);
    is::<f32>(&raw const value.max_speed);
    is::<f32>(&raw const value.max_release_speed);
    is::<f32>(&raw const value.lost_time);
    is::<u32>(&raw const value.max_clump);
}

fn influence(value: &Influence) {
    implements!(Influence: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
    is::<bool>(&raw const value.glove);
    is::<bool>(&raw const value.pulling_pearl);
    is::<bool>(&raw const value.pushing_pearl);
    let _: fn(Influence) -> bool = Influence::any;
}

fn mass() {
    implements!(Mass: AsRef<str>, Clone, Copy, Debug, Default, FromStr, PartialEq, Reflect, Send);
    implements!(Mass: Sync, TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    text_constants!(Mass: CUSTOM_F_0);
    let _ = Mass::Light;
    let _ = Mass::Medium;
    let _ = Mass::Heavy;
    let _: fn(f32) -> Mass = Mass::Custom;
}

fn moveability() {
    implements!(Moveability: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq);
    implements!(Moveability: Reflect, Send, Sync, TryFrom<&'static str>);
    implements!(Moveability: TypeUuidProvider, VariantNames);
    implements!(Moveability: Visit);
    let _ = Moveability::AlwaysMoveable;
    let _ = Moveability::NotPushableByCharacter;
    let _ = Moveability::Static;
    let _ = Moveability::StaticUntilInfluenced;
    let _: fn(Moveability) -> bool = Moveability::answers;
}

fn outline(value: &Outline) {
    implements!(Outline: Clone, Copy, Debug, Default, PartialEq, Reflect, Send, Sync);
    implements!(Outline: TypeUuidProvider, Visit);
    text_constants!(Outline: ENABLED, IN_RANGE, AIMED, HELD, WIDTH);
    is::<bool>(&raw const value.enabled);
    is::<Color>(&raw const value.in_range);
    is::<Color>(&raw const value.aimed);
    is::<Color>(&raw const value.held);
    is::<f32>(&raw const value.width);
    let _: fn(&Outline, Highlight) -> Option<(Color, u8)> = Outline::look;
}

fn pearl(value: &Pearl) {
    fn trace_arc(
        this: &Pearl,
        graph: &Graph,
        node: Handle<Node>,
        direction: Vector3<f32>,
        visit: impl FnMut(Vector3<f32>),
    ) -> Option<Vector3<f32>> {
        Pearl::trace_arc(this, graph, node, direction, visit)
    }
    implements!(Pearl: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Pearl: TypeUuidProvider, Visit);
    text_constants!(Pearl: KIND, RADIUS, FORCE, FALLOFF, MAX_ACCELERATION, CUTOFF_RADIUS);
    text_constants!(Pearl: THROW_SPEED, RECALL_SPEED, BALL_RADIUS, MAX_FLIGHT_TIME);
    is::<InheritableVariable<PearlKind>>(&raw const value.kind);
    is::<InheritableVariable<f32>>(&raw const value.radius);
    is::<InheritableVariable<f32>>(&raw const value.force);
    is::<InheritableVariable<Falloff>>(&raw const value.falloff);
    is::<InheritableVariable<f32>>(&raw const value.max_acceleration);
    is::<InheritableVariable<f32>>(&raw const value.cutoff_radius);
    is::<InheritableVariable<f32>>(&raw const value.throw_speed);
    is::<InheritableVariable<f32>>(&raw const value.recall_speed);
    is::<InheritableVariable<f32>>(&raw const value.ball_radius);
    is::<InheritableVariable<f32>>(&raw const value.max_flight_time);
    let _: fn(PearlKind) -> Pearl = Pearl::new;
    let _: fn(&mut Pearl, PearlIntent) = Pearl::send;
    let _: fn(&Pearl) -> PearlState = Pearl::state;
    let _: fn(&Pearl) -> bool = Pearl::is_switched_on;
}

fn pearl_intent() {
    implements!(PearlIntent: Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Send, Sync);
    let _: fn(Vector3<f32>) -> PearlIntent = PearlIntent::Throw;
    let _ = PearlIntent::Activate;
    let _ = PearlIntent::Deactivate;
    let _ = PearlIntent::Recall;
}

fn pearl_kind() {
    implements!(PearlKind: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq);
    implements!(PearlKind: Reflect, Send, Sync, TryFrom<&'static str>);
    implements!(PearlKind: TypeUuidProvider, VariantNames);
    implements!(PearlKind: Visit);
    let _ = PearlKind::Pull;
    let _ = PearlKind::Push;
}

fn pearl_state() {
    implements!(PearlState: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync, Visit);
    let _ = PearlState::Stowed;
    let _ = PearlState::Flying;
    let _ = PearlState::Stuck;
    let _ = PearlState::Returning;
}

fn project_settings(value: &ProjectSettings) {
    const _: &str = ProjectSettings::PATH;
    implements!(ProjectSettings: Clone, Debug, Default, DeserializeOwned, Document, PartialEq);
    implements!(ProjectSettings: Reflect, ResourceData, Send, Serialize, Sync, TypeUuidProvider);
    implements!(ProjectSettings: Visit);
    text_constants!(ProjectSettings: LIGHT_MASS, MEDIUM_MASS, HEAVY_MASS, WHALIUM_GROUP);
    text_constants!(ProjectSettings: CHARACTER_GROUP, HOLDER_GROUP);
    is::<f32>(&raw const value.light_mass);
    is::<f32>(&raw const value.medium_mass);
    is::<f32>(&raw const value.heavy_mass);
    is::<u8>(&raw const value.whalium_group);
    is::<u8>(&raw const value.character_group);
    is::<u8>(&raw const value.holder_group);
    let _: fn(&ProjectSettings, Mass) -> f32 = ProjectSettings::kilograms;
}

fn reset_cause() {
    implements!(ResetCause: Clone, Copy, Debug, Eq, PartialEq, Send, Sync, Visit);
    let _: fn(Handle<Node>) -> ResetCause = ResetCause::Zone;
    let _ = ResetCause::Fell;
    let _ = ResetCause::Requested;
    let _ = ResetCause::Destroyed;
    let _ = ResetCause::Jointed;
}

fn reset_zone(value: &ResetZone) {
    implements!(ResetZone: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(ResetZone: TypeUuidProvider, Visit);
    text_constants!(ResetZone: SHAPE, SIZE, SPARES_TRAVELLERS);
    is::<InheritableVariable<ZoneShape>>(&raw const value.shape);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.size);
    is::<InheritableVariable<bool>>(&raw const value.spares_travellers);
    let _: fn(ZoneShape, Vector3<f32>) -> ResetZone = ResetZone::new;
    let _: fn(&ResetZone, &Graph, Handle<Node>, Vector3<f32>) -> bool = ResetZone::contains;
}

fn room_event() {
    implements!(RoomEvent: Clone, Copy, Debug, Eq, PartialEq, ScriptMessagePayload, Send, Sync);
    let _: fn(Handle<Node>) -> RoomEvent = RoomEvent::Loaded;
    let _: fn(Handle<Node>) -> RoomEvent = RoomEvent::Unloaded;
    let _: fn(Handle<Node>) -> RoomEvent = RoomEvent::Entered;
}

fn streamed_room(value: &StreamedRoom) {
    implements!(StreamedRoom: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(StreamedRoom: TypeUuidProvider, Visit);
    text_constants!(StreamedRoom: PREFAB, FOLLOW, CENTRE, SIZE, LOAD_DISTANCE, UNLOAD_DISTANCE);
    text_constants!(StreamedRoom: ARRIVAL, APPEAR_AFTER_TICKS);
    is::<InheritableVariable<String>>(&raw const value.prefab);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.follow);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.centre);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.size);
    is::<InheritableVariable<f32>>(&raw const value.load_distance);
    is::<InheritableVariable<f32>>(&raw const value.unload_distance);
    is::<InheritableVariable<Vector3<f32>>>(&raw const value.arrival);
    is::<InheritableVariable<Option<u32>>>(&raw const value.appear_after_ticks);
    let _: fn(&StreamedRoom) -> bool = StreamedRoom::is_loaded;
    let _: fn(&mut StreamedRoom) = StreamedRoom::restart;
    let _: fn(&StreamedRoom, &Graph, Handle<Node>) -> Vector3<f32> = StreamedRoom::arrival_in_world;
    let _: fn(&StreamedRoom, &Graph, Handle<Node>, Vector3<f32>) -> f32 = StreamedRoom::distance_to;
}

fn throw_settings(value: &ThrowSettings) {
    implements!(ThrowSettings: Clone, Copy, Debug, Default, PartialEq, Reflect, Send, Sync);
    implements!(ThrowSettings: TypeUuidProvider, Visit);
    text_constants!(ThrowSettings: MIN_SPEED, MAX_SPEED, CHARGE_TIME, PUSH_SPEED);
    is::<f32>(&raw const value.min_speed);
    is::<f32>(&raw const value.max_speed);
    is::<f32>(&raw const value.charge_time);
    is::<f32>(&raw const value.push_speed);
}

fn whalium(value: &Whalium) {
    implements!(Whalium: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(Whalium: TypeUuidProvider, Visit);
    text_constants!(Whalium: BODY, MASS, MOVEABILITY, OUTLINE, NO_PICK_UP, IS_CONSTRAINT);
    text_constants!(Whalium: ADD_FORCE_AT_LOCATION, IGNORE_FORCE_CUTOFF);
    text_constants!(Whalium: TRAVEL_BETWEEN_STREAMING_LEVELS, REQUIRED, RESET_BELOW, RESET_DELAY);
    is::<InheritableVariable<Handle<RigidBody>>>(&raw const value.body);
    is::<InheritableVariable<Mass>>(&raw const value.mass);
    is::<InheritableVariable<Moveability>>(&raw const value.moveability);
    is::<InheritableVariable<Outline>>(&raw const value.outline);
    is::<InheritableVariable<bool>>(&raw const value.no_pick_up);
    is::<InheritableVariable<bool>>(&raw const value.is_constraint);
    is::<InheritableVariable<bool>>(&raw const value.add_force_at_location);
    is::<InheritableVariable<bool>>(&raw const value.ignore_force_cutoff);
    is::<InheritableVariable<bool>>(&raw const value.travel_between_streaming_levels);
    is::<InheritableVariable<bool>>(&raw const value.required);
    is::<InheritableVariable<Option<f32>>>(&raw const value.reset_below);
    is::<InheritableVariable<f32>>(&raw const value.reset_delay);
    let _: fn(Mass) -> Whalium = Whalium::with_mass;
    let _: fn(&mut Whalium, Moveability) = Whalium::set_moveability;
    let _: fn(&mut Whalium) = Whalium::request_reset;
    let _: fn(&Whalium) -> Option<Highlight> = Whalium::highlight;
    let _: fn(&Whalium) -> Influence = Whalium::influence;
    let _: fn(&Whalium) -> Option<Handle<Node>> = Whalium::holder;
    let _: fn(&Whalium, &Graph, Handle<Node>) -> Option<Handle<RigidBody>> = Whalium::governed_body;
}

fn whalium_event(value: &WhaliumEvent) {
    implements!(WhaliumEvent: Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Send, Sync);
    is::<Handle<Node>>(&raw const value.node);
    is::<Handle<RigidBody>>(&raw const value.part);
    is::<EventKind>(&raw const value.kind);
}

fn zone_shape() {
    implements!(ZoneShape: AsRef<str>, Clone, Copy, Debug, Default, Eq, FromStr, PartialEq);
    implements!(ZoneShape: Reflect, Send, Sync, TryFrom<&'static str>);
    implements!(ZoneShape: TypeUuidProvider, VariantNames);
    implements!(ZoneShape: Visit);
    let _ = ZoneShape::Box;
    let _ = ZoneShape::Sphere;
}

fn free_items() {
    let _: fn(&PluginRegistrationContext) = register;
}

fn re_exports(error: &whalium::FileError, problem: &whalium::Problem) {
    implements!(ProjectSettings: whalium::Document);
    is::<knockabout_support::FileError>(error);
    is::<knockabout_support::Problem>(problem);
}

#[test]
fn saved_types_keep_their_uuids() {
    assert_uuid::<Falloff>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b52");
    assert_uuid::<Glove>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b40");
    assert_uuid::<HoldSettings>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b41");
    assert_uuid::<Mass>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b20");
    assert_uuid::<Moveability>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b21");
    assert_uuid::<Outline>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b22");
    assert_uuid::<Pearl>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b50");
    assert_uuid::<PearlKind>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b51");
    assert_uuid::<ProjectSettings>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b10");
    assert_uuid::<ResetZone>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b30");
    assert_uuid::<StreamedRoom>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b60");
    assert_uuid::<ThrowSettings>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b42");
    assert_uuid::<Whalium>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b00");
    assert_uuid::<ZoneShape>("9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b31");
}
