//! The public items of `hit-react` 0.1.

use super::{assert_uuid, is};
use fyrox::{
    asset::{Resource, ResourceData},
    core::{
        ComponentProvider, TypeUuidProvider, algebra::Vector3, pool::Handle, reflect::Reflect,
        variable::InheritableVariable, visitor::Visit,
    },
    plugin::PluginRegistrationContext,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll, rigidbody::RigidBody},
    script::{ScriptMessagePayload, ScriptTrait},
};
use hit_react::{
    BoneData, BoneLimit, BoneMuscle, BoneOverride, Constraints, Curve, CurveKey, EventKind,
    Falloff, Hit, HitReact, HitReactEvent, Impacts, Impulse, KnockDown, LimbState, Limit,
    MaxBlendHandling, Muscle, Muscles, Outcome, Posture, Profile, Radial, RayHit, Refusal, Remap,
    RepeatScalar, Role, RoleBone, Stage, blast, register, rig, shipped,
};
use knockabout_support::{Document, FileError};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    str::FromStr,
};
use strum::{IntoEnumIterator, VariantNames};

fn bone_data(value: &BoneData) {
    implements!(BoneData: Clone, Debug, Default, DeserializeOwned, Document, PartialEq, Reflect);
    implements!(BoneData: ResourceData, Send, Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(BoneData: DESCRIPTION, BONE_OVERRIDES);
    is::<String>(&raw const value.description);
    is::<Vec<BoneOverride>>(&raw const value.bone_overrides);
}

fn bone_limit(value: &BoneLimit) {
    implements!(BoneLimit: Clone, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(BoneLimit: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(BoneLimit: BONE, LIMIT);
    is::<String>(&raw const value.bone);
    is::<Limit>(&raw const value.limit);
}

fn bone_muscle(value: &BoneMuscle) {
    implements!(BoneMuscle: Clone, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(BoneMuscle: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(BoneMuscle: BONE, MUSCLE);
    is::<String>(&raw const value.bone);
    is::<Muscle>(&raw const value.muscle);
}

fn bone_override(value: &BoneOverride) {
    fn new(bone: impl Into<String>) -> BoneOverride {
        BoneOverride::new(bone)
    }
    implements!(BoneOverride: Clone, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(BoneOverride: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(BoneOverride: BONE, INCLUDE_SELF, DISABLE_PHYSICS, BLEND_WEIGHT_SCALAR);
    is::<String>(&raw const value.bone);
    is::<bool>(&raw const value.include_self);
    is::<bool>(&raw const value.disable_physics);
    is::<f32>(&raw const value.blend_weight_scalar);
}

fn constraints(value: &Constraints) {
    implements!(Constraints: Clone, Debug, Default, DeserializeOwned, Document, PartialEq, Reflect);
    implements!(Constraints: ResourceData, Send, Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Constraints: DESCRIPTION, DEFAULT, BONES);
    is::<String>(&raw const value.description);
    is::<Limit>(&raw const value.default);
    is::<Vec<BoneLimit>>(&raw const value.bones);
}

fn curve() {
    implements!(Curve: AsRef<str>, Clone, Debug, Default, DeserializeOwned, FromStr, PartialEq);
    implements!(Curve: Reflect, Send, Serialize, Sync, TryFrom<&'static str>, TypeUuidProvider);
    implements!(Curve: VariantNames, Visit);
    text_constants!(Curve: CUSTOM_F_0);
    let _ = Curve::Linear;
    let _ = Curve::HermiteCubic;
    let _ = Curve::Sinusoidal;
    let _ = Curve::QuadraticIn;
    let _ = Curve::QuadraticOut;
    let _ = Curve::QuadraticInOut;
    let _ = Curve::CubicIn;
    let _ = Curve::CubicOut;
    let _ = Curve::CubicInOut;
    let _ = Curve::QuarticIn;
    let _ = Curve::QuarticOut;
    let _ = Curve::QuarticInOut;
    let _ = Curve::QuinticIn;
    let _ = Curve::QuinticOut;
    let _ = Curve::QuinticInOut;
    let _ = Curve::CircularIn;
    let _ = Curve::CircularOut;
    let _ = Curve::CircularInOut;
    let _ = Curve::ExponentialIn;
    let _ = Curve::ExponentialOut;
    let _ = Curve::ExponentialInOut;
    let _: fn(Vec<CurveKey>) -> Curve = Curve::Custom;
    let _: fn(&Curve, f32) -> f32 = Curve::at;
}

fn curve_key(value: &CurveKey) {
    const fn new(time: f32, value: f32) -> CurveKey {
        CurveKey::new(time, value)
    }
    implements!(CurveKey: Clone, Copy, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(CurveKey: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(CurveKey: TIME, VALUE);
    is::<f32>(&raw const value.time);
    is::<f32>(&raw const value.value);
}

fn event_kind(value: &EventKind) {
    implements!(EventKind: Clone, Debug, PartialEq, Send, Sync);
    if let EventKind::Started { bone, by, .. } = value {
        is::<Handle<Node>>(bone);
        is::<Option<Handle<Node>>>(by);
    }
    let _: fn(Refusal) -> EventKind = EventKind::Refused;
    let _ = EventKind::Ended;
    if let EventKind::Toggled { on, .. } = value {
        is::<bool>(on);
    }
    let _ = EventKind::KnockedDown;
    let _ = EventKind::GotUp;
}

fn falloff() {
    implements!(Falloff: Clone, Copy, Debug, DeserializeOwned, Eq, PartialEq, Send, Serialize);
    implements!(Falloff: Sync);
    let _ = Falloff::Constant;
    let _ = Falloff::Linear;
}

fn hit(value: &Hit) {
    fn new(profile: impl Into<String>, bone: impl AsRef<str>) -> Hit {
        Hit::new(profile, bone)
    }
    fn bone_data(this: Hit, name: impl Into<String>) -> Hit {
        Hit::bone_data(this, name)
    }
    fn impulse_bone(this: Hit, bone: impl AsRef<str>) -> Hit {
        Hit::impulse_bone(this, bone)
    }
    implements!(Hit: Clone, Debug, Default, DeserializeOwned, PartialEq, ScriptMessagePayload);
    implements!(Hit: Send, Serialize, Sync);
    is::<String>(&raw const value.profile);
    is::<String>(&raw const value.bone);
    is::<bool>(&raw const value.include_self);
    is::<Option<String>>(&raw const value.bone_data);
    is::<Option<String>>(&raw const value.impulse_bone);
    is::<Option<Impulse<Vector3<f32>>>>(&raw const value.linear);
    is::<Option<Impulse<Vector3<f32>>>>(&raw const value.angular);
    is::<Option<Radial>>(&raw const value.radial);
    is::<Option<Vector3<f32>>>(&raw const value.point);
    let _: fn(Hit, Impulse<Vector3<f32>>) -> Hit = Hit::linear;
    let _: fn(Hit, Impulse<Vector3<f32>>) -> Hit = Hit::angular;
    let _: fn(Hit, Radial) -> Hit = Hit::radial;
    let _: fn(Hit, Vector3<f32>) -> Hit = Hit::at;
    let _: fn(Hit) -> Hit = Hit::below_only;
}

fn hit_react(value: &HitReact) {
    fn limbs(this: &HitReact) -> impl Iterator<Item = LimbState> {
        HitReact::limbs(this)
    }
    implements!(HitReact: Clone, ComponentProvider, Debug, Default, Reflect, ScriptTrait, Send);
    implements!(HitReact: TypeUuidProvider, Visit);
    text_constants!(HitReact: RAGDOLL, RAGDOLL_PREFAB, BODY, ENABLED, TOGGLE_FADE_TIME, COOLDOWN);
    text_constants!(HitReact: BONE_DATA, BLACKLIST, ROLES, IMPACTS, KNOCK_DOWN, SIMULATION_RATE);
    text_constants!(HitReact: LOD_DISTANCES, LOD_OBSERVER, DEBUG_DRAW);
    is::<InheritableVariable<Handle<Ragdoll>>>(&raw const value.ragdoll);
    is::<InheritableVariable<Option<ModelResource>>>(&raw const value.ragdoll_prefab);
    is::<InheritableVariable<Handle<RigidBody>>>(&raw const value.body);
    is::<InheritableVariable<bool>>(&raw const value.enabled);
    is::<InheritableVariable<f32>>(&raw const value.toggle_fade_time);
    is::<InheritableVariable<f32>>(&raw const value.cooldown);
    is::<InheritableVariable<Option<Resource<BoneData>>>>(&raw const value.bone_data);
    is::<InheritableVariable<Vec<String>>>(&raw const value.blacklist);
    is::<InheritableVariable<Vec<RoleBone>>>(&raw const value.roles);
    is::<InheritableVariable<Impacts>>(&raw const value.impacts);
    is::<InheritableVariable<KnockDown>>(&raw const value.knock_down);
    is::<InheritableVariable<f32>>(&raw const value.simulation_rate);
    is::<InheritableVariable<Vec<f32>>>(&raw const value.lod_distances);
    is::<InheritableVariable<Handle<Node>>>(&raw const value.lod_observer);
    is::<InheritableVariable<bool>>(&raw const value.debug_draw);
    let _: fn(&HitReact) -> bool = HitReact::is_ready;
    let _: fn(&HitReact) -> bool = HitReact::is_reacting;
    let _: fn(&HitReact) -> u32 = HitReact::level_of_detail;
    let _: fn(&HitReact, Role) -> Option<Handle<Node>> = HitReact::bone_of;
    let _: fn(&HitReact, &Graph) -> Option<Vector3<f32>> = HitReact::facing;
    let _: fn(&HitReact, &Graph, Vector3<f32>, Vector3<f32>, f32) -> Option<RayHit> =
        HitReact::cast_ray;
    let _: fn(&mut HitReact, &Hit) -> Result<Outcome, Refusal> = HitReact::hit;
    let _: fn(&mut HitReact) -> Result<(), Refusal> = HitReact::knock_down;
    let _: fn(&mut HitReact) = HitReact::get_up;
    let _: fn(&HitReact) -> Posture = HitReact::posture;
    let _: fn(&mut HitReact, bool) = HitReact::set_enabled;
    let _: fn(&mut HitReact, &str) = HitReact::hold_off;
    let _: fn(&mut HitReact, &str) = HitReact::release;
    let _: fn(&HitReact) -> bool = HitReact::is_switched_on;
    let _: fn(&mut HitReact, Option<Resource<BoneData>>) = HitReact::set_bone_data;
}

fn hit_react_event(value: &HitReactEvent) {
    implements!(HitReactEvent: Clone, Debug, PartialEq, ScriptMessagePayload, Send, Sync);
    is::<Handle<Node>>(&raw const value.character);
    is::<EventKind>(&raw const value.kind);
}

fn impacts(value: &Impacts) {
    implements!(Impacts: Clone, Debug, Default, PartialEq, Reflect, Send, Sync, TypeUuidProvider);
    implements!(Impacts: Visit);
    text_constants!(Impacts: ENABLED, PROFILE, MIN_SPEED, MIN_MOMENTUM, IMPULSE_SCALAR);
    is::<bool>(&raw const value.enabled);
    is::<Option<Resource<Profile>>>(&raw const value.profile);
    is::<f32>(&raw const value.min_speed);
    is::<f32>(&raw const value.min_momentum);
    is::<f32>(&raw const value.impulse_scalar);
}

fn impulse() {
    implements!(Impulse<f32>: Clone, Copy, Debug, DeserializeOwned, PartialEq, Send, Serialize);
    implements!(Impulse<f32>: Sync);
    let _: fn(f32) -> Impulse<f32> = Impulse::Velocity;
    let _: fn(f32) -> Impulse<f32> = Impulse::Momentum;
}

fn knock_down(value: &KnockDown) {
    implements!(KnockDown: Clone, Debug, Default, PartialEq, Reflect, Send, Sync, TypeUuidProvider);
    implements!(KnockDown: Visit);
    text_constants!(KnockDown: STRENGTH, STAY_DOWN, REST_TIME, FACE_UP_CLIP, FACE_DOWN_CLIP);
    text_constants!(KnockDown: BLEND_TIME);
    is::<Option<f32>>(&raw const value.strength);
    is::<bool>(&raw const value.stay_down);
    is::<f32>(&raw const value.rest_time);
    is::<String>(&raw const value.face_up_clip);
    is::<String>(&raw const value.face_down_clip);
    is::<f32>(&raw const value.blend_time);
}

fn limb_state(value: &LimbState) {
    implements!(LimbState: Clone, Copy, Debug, PartialEq, Send, Sync);
    is::<Handle<Node>>(&raw const value.bone);
    is::<Handle<RigidBody>>(&raw const value.body);
    is::<f32>(&raw const value.weight);
}

fn limit(value: &Limit) {
    implements!(Limit: Clone, Copy, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(Limit: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Limit: SWING_DEGREES, TWIST_DEGREES);
    is::<f32>(&raw const value.swing_degrees);
    is::<f32>(&raw const value.twist_degrees);
}

fn max_blend_handling() {
    implements!(MaxBlendHandling: AsRef<str>, Clone, Copy, Debug, Default, DeserializeOwned, Eq);
    implements!(MaxBlendHandling: FromStr, PartialEq, Reflect, Send, Serialize, Sync);
    implements!(MaxBlendHandling: TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    let _ = MaxBlendHandling::Disabled;
    let _ = MaxBlendHandling::Blocked;
    let _ = MaxBlendHandling::ImpulseOnly;
}

fn muscle(value: &Muscle) {
    implements!(Muscle: Clone, Copy, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(Muscle: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Muscle: HERTZ, DAMPING_RATIO, MAX_TORQUE);
    is::<f32>(&raw const value.hertz);
    is::<f32>(&raw const value.damping_ratio);
    is::<Option<f32>>(&raw const value.max_torque);
}

fn muscles(value: &Muscles) {
    implements!(Muscles: Clone, Debug, Default, DeserializeOwned, Document, PartialEq, Reflect);
    implements!(Muscles: ResourceData, Send, Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Muscles: DESCRIPTION, DEFAULT, BONES);
    is::<String>(&raw const value.description);
    is::<Muscle>(&raw const value.default);
    is::<Vec<BoneMuscle>>(&raw const value.bones);
}

fn outcome(value: &Outcome) {
    implements!(Outcome: Clone, Copy, Debug, PartialEq, Send, Sync);
    if let Outcome::Started { impulse_scalar, .. } = value {
        is::<f32>(impulse_scalar);
    }
    let _ = Outcome::Pushed;
    let _ = Outcome::KnockedDown;
}

fn posture() {
    implements!(Posture: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
    let _ = Posture::Standing;
    let _ = Posture::Down;
    let _ = Posture::GettingUp;
}

fn profile(value: &Profile) {
    implements!(Profile: Clone, Debug, Default, DeserializeOwned, Document, PartialEq, Reflect);
    implements!(Profile: ResourceData, Send, Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Profile: DESCRIPTION, BLEND_IN, BLEND_HOLD_TIME, BLEND_OUT, MAX_BLEND_WEIGHT);
    text_constants!(Profile: BONE_BLEND_RATE, BONE_OVERRIDES, REMAP_SIMULATED_BONES);
    text_constants!(Profile: PHYSICAL_ANIM_PROFILE, CONSTRAINT_PROFILE, SUBSEQUENT_IMPULSE_SCALARS);
    text_constants!(Profile: COOLDOWN, MAX_BLEND_HANDLING, MAX_ACTIVE_BLENDS, LOD_THRESHOLD);
    is::<String>(&raw const value.description);
    is::<Stage>(&raw const value.blend_in);
    is::<f32>(&raw const value.blend_hold_time);
    is::<Stage>(&raw const value.blend_out);
    is::<f32>(&raw const value.max_blend_weight);
    is::<f32>(&raw const value.bone_blend_rate);
    is::<Vec<BoneOverride>>(&raw const value.bone_overrides);
    is::<Vec<Remap>>(&raw const value.remap_simulated_bones);
    is::<Option<String>>(&raw const value.physical_anim_profile);
    is::<Option<String>>(&raw const value.constraint_profile);
    is::<Vec<RepeatScalar>>(&raw const value.subsequent_impulse_scalars);
    is::<f32>(&raw const value.cooldown);
    is::<MaxBlendHandling>(&raw const value.max_blend_handling);
    is::<u32>(&raw const value.max_active_blends);
    is::<Option<u32>>(&raw const value.lod_threshold);
    let _: fn(&Profile) -> f32 = Profile::total_time;
    let _: fn(&Profile, f32) -> f32 = Profile::target_weight;
}

fn radial(value: &Radial) {
    implements!(Radial: Clone, Copy, Debug, DeserializeOwned, PartialEq, Send, Serialize, Sync);
    is::<Vector3<f32>>(&raw const value.centre);
    is::<f32>(&raw const value.radius);
    is::<Impulse<f32>>(&raw const value.strength);
    is::<Falloff>(&raw const value.falloff);
    let _: fn(Vector3<f32>, f32, Impulse<f32>, Falloff) -> Radial = Radial::new;
}

fn ray_hit(value: &RayHit) {
    implements!(RayHit: Clone, Copy, Debug, PartialEq, Send, Sync);
    is::<Handle<Node>>(&raw const value.bone);
    is::<Vector3<f32>>(&raw const value.point);
    is::<Vector3<f32>>(&raw const value.normal);
    is::<f32>(&raw const value.distance);
}

fn refusal(value: &Refusal) {
    implements!(Refusal: Clone, Debug, Display, Error, From<FileError>, PartialEq, Send, Sync);
    let _ = Refusal::NotReady;
    let _ = Refusal::ToggledOff;
    if let Refusal::HeldOff { reason } = value {
        is::<String>(reason);
    }
    if let Refusal::CoolingDown { remaining } = value {
        is::<f32>(remaining);
    }
    if let Refusal::TooMany { running } = value {
        is::<usize>(running);
    }
    if let Refusal::TooFar { level } = value {
        is::<u32>(level);
    }
    let _: fn(Role) -> Refusal = Refusal::MissingRole;
    let _ = Refusal::NothingToSimulate;
    if let Refusal::UnknownBone {
        field,
        name,
        nearest,
    } = value
    {
        is::<String>(field);
        is::<String>(name);
        is::<Vec<String>>(nearest);
    }
    if let Refusal::BadNumber { field } = value {
        is::<&'static str>(field);
    }
    let _: fn(FileError) -> Refusal = Refusal::File;
    let _: fn(&Refusal) -> bool = Refusal::is_mistake;
}

fn remap(value: &Remap) {
    fn new(from: impl Into<String>, to: impl Into<String>) -> Remap {
        Remap::new(from, to)
    }
    implements!(Remap: Clone, Debug, Default, DeserializeOwned, PartialEq, Reflect, Send);
    implements!(Remap: Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(Remap: FROM, TO);
    is::<String>(&raw const value.from);
    is::<String>(&raw const value.to);
}

fn repeat_scalar(value: &RepeatScalar) {
    implements!(RepeatScalar: Clone, Copy, Debug, Default, DeserializeOwned, PartialEq, Reflect);
    implements!(RepeatScalar: Send, Serialize, Sync, TypeUuidProvider, Visit);
    text_constants!(RepeatScalar: ELAPSED_TIME, IMPULSE_SCALAR);
    is::<f32>(&raw const value.elapsed_time);
    is::<f32>(&raw const value.impulse_scalar);
    let _: fn(f32, f32) -> RepeatScalar = RepeatScalar::new;
}

fn role() {
    fn all() -> impl Iterator<Item = Role> {
        Role::all()
    }
    implements!(&'static str: From<Role>);
    implements!(&'static str: From<&'static Role>);
    implements!(Role: AsRef<str>, Clone, Copy, Debug, Default, Display, Eq, FromStr, Hash);
    implements!(Role: IntoEnumIterator, Ord, PartialEq, PartialOrd, Reflect, Send, Sync);
    implements!(Role: TryFrom<&'static str>, TypeUuidProvider, VariantNames, Visit);
    let _ = Role::Pelvis;
    let _ = Role::Spine;
    let _ = Role::Chest;
    let _ = Role::Neck;
    let _ = Role::Head;
    let _ = Role::ClavicleL;
    let _ = Role::ClavicleR;
    let _ = Role::UpperarmL;
    let _ = Role::UpperarmR;
    let _ = Role::LowerarmL;
    let _ = Role::LowerarmR;
    let _ = Role::HandL;
    let _ = Role::HandR;
    let _ = Role::ThighL;
    let _ = Role::ThighR;
    let _ = Role::CalfL;
    let _ = Role::CalfR;
    let _ = Role::FootL;
    let _ = Role::FootR;
    let _: fn(Role) -> &'static str = Role::name;
}

fn role_bone(value: &RoleBone) {
    implements!(RoleBone: Clone, Copy, Debug, Default, PartialEq, Reflect, Send, Sync);
    implements!(RoleBone: TypeUuidProvider, Visit);
    text_constants!(RoleBone: ROLE, BONE);
    is::<Role>(&raw const value.role);
    is::<Handle<Node>>(&raw const value.bone);
    let _: fn(Role, Handle<Node>) -> RoleBone = RoleBone::new;
}

fn stage(value: &Stage) {
    implements!(Stage: Clone, Debug, Default, PartialEq, Reflect, Send, Serialize, Sync);
    implements!(Stage: TypeUuidProvider, Visit);
    text_constants!(Stage: TIME, CURVE);
    is::<f32>(&raw const value.time);
    is::<Curve>(&raw const value.curve);
    let _: fn(f32, Curve) -> Stage = Stage::new;
}

fn rig_plan() {
    implements!(rig::Plan: Clone, Debug, Send, Sync);
    let _: fn(&Graph, Handle<Node>) -> Result<rig::Plan, rig::RigError> = rig::Plan::new;
    let _: fn(&rig::Plan) -> &[RoleBone] = rig::Plan::roles;
    let _: fn(&rig::Plan) -> &[String] = rig::Plan::guesses;
    let _: fn(&rig::Plan) -> f32 = rig::Plan::height;
    let _: fn(&rig::Plan) -> usize = rig::Plan::limb_count;
    let _: fn(&rig::Plan) -> f32 = rig::Plan::mass;
    let _: fn(&rig::Plan, &mut Graph, Handle<Node>) -> HitReact = rig::Plan::build;
}

fn rig_error() {
    implements!(rig::RigError: Clone, Debug, Display, Eq, Error, PartialEq, Send, Sync);
    let _: fn(String) -> rig::RigError = rig::RigError::NoSkeleton;
    let _: fn(String) -> rig::RigError = rig::RigError::BadBone;
    let _: fn(String) -> rig::RigError = rig::RigError::BadRagdoll;
}

fn free_items() {
    const _: &str = shipped::FOLDER;
    fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
        shipped::files()
    }
    let _: fn(&mut Graph, &Hit) -> Vec<(Handle<Node>, Result<Outcome, Refusal>)> = blast;
    let _: fn(&PluginRegistrationContext) = register;
    let _: fn(f32) -> Option<f32> = rig::believable_scale;
    let _: fn(&Graph, Handle<Node>) -> Option<Handle<Ragdoll>> = rig::find_ragdoll;
    let _: fn(&Graph, Handle<Node>, &HitReact) -> Result<Vec<RoleBone>, rig::RigError> =
        rig::find_roles;
}

fn re_exports(error: &hit_react::FileError, problem: &hit_react::Problem) {
    implements!(Profile: hit_react::Document);
    is::<knockabout_support::FileError>(error);
    is::<knockabout_support::Problem>(problem);
}

#[test]
fn saved_types_keep_their_uuids() {
    assert_uuid::<BoneData>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c22");
    assert_uuid::<BoneLimit>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c41");
    assert_uuid::<BoneMuscle>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c31");
    assert_uuid::<BoneOverride>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c20");
    assert_uuid::<Constraints>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c42");
    assert_uuid::<Curve>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c01");
    assert_uuid::<CurveKey>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c02");
    assert_uuid::<HitReact>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c00");
    assert_uuid::<Impacts>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c60");
    assert_uuid::<KnockDown>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c61");
    assert_uuid::<Limit>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c40");
    assert_uuid::<MaxBlendHandling>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c13");
    assert_uuid::<Muscle>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c30");
    assert_uuid::<Muscles>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c32");
    assert_uuid::<Profile>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c10");
    assert_uuid::<Remap>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c21");
    assert_uuid::<RepeatScalar>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c12");
    assert_uuid::<Role>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c50");
    assert_uuid::<RoleBone>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c51");
    assert_uuid::<Stage>("5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c11");
}
