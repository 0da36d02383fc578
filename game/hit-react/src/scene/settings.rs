//! The script's settings, as the layers below it see them.

use super::impacts::Impacts;
use crate::{hit::Refusal, profile::BoneData, role::Role};
use fyrox::resource::model::ModelResource;
use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How a character gets up where it has no clip.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c62")]
#[visit(optional)]
#[non_exhaustive]
pub enum GetUpStyle {
    /// It rolls, plants its hands, kneels and stands. A person takes about 3 s.
    #[default]
    Natural,
    /// It swings straight back to its animation, in twice the Blend Time.
    Blend,
}

/// What moves the root of a staggering character.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c63")]
#[visit(optional)]
#[non_exhaustive]
pub enum RootMotion {
    /// The script moves it, on top of whatever else does.
    #[default]
    Applied,
    /// Your controller moves it, by what take_root_motion gives in each tick.
    Offered,
}

/// When a character falls, and how it gets up.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c61")]
#[visit(optional)]
#[non_exhaustive]
pub struct KnockDown {
    /// A hit of this many newton seconds knocks it down. With None it falls only on request, or when it
    /// loses its balance.
    #[reflect(min_value = 0.0)]
    pub strength: Option<f32>,
    /// Stays down until your code calls get_up.
    pub stay_down: bool,
    /// How long it lies still before it gets up, in seconds.
    #[reflect(min_value = 0.2, max_value = 3600.0, step = 0.1)]
    pub rest_time: f32,
    /// The clip that gets up from the back. Empty leaves that to Get Up Style.
    pub face_up_clip: String,
    /// The clip that gets up from the front. It may be the other one, which it then rolls over for.
    pub face_down_clip: String,
    /// How long the blends into and out of the clip take, in seconds. The Blend style takes twice this.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub blend_time: f32,
    /// Hits within this many seconds add up towards Strength, as a shotgun's pellets should. At 0 each
    /// counts alone.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub sum_time: f32,
    /// While more bodies than this are down and unfrozen in the scene, the oldest corpses at rest are
    /// frozen. None never freezes this character.
    pub max_simulated: Option<u32>,
    /// How hard it tries to break its fall, from 0 (a limp ragdoll) to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub consciousness: f32,
    /// How it gets up where it has no clip.
    pub get_up_style: GetUpStyle,
    /// Beyond this level of detail it falls limp, and gets up by a blend. None never does.
    pub lod_threshold: Option<u32>,
}

impl KnockDown {
    /// The clip for lying face up, and that for lying face down, each after its field's name.
    pub(crate) fn clips(&self) -> [(&str, &str); 2] {
        [
            ("face_up_clip", &self.face_up_clip),
            ("face_down_clip", &self.face_down_clip),
        ]
    }
}

impl Default for KnockDown {
    fn default() -> Self {
        Self {
            strength: None,
            stay_down: false,
            rest_time: 0.5,
            face_up_clip: String::new(),
            face_down_clip: String::new(),
            blend_time: 0.4,
            sum_time: 0.1,
            max_simulated: None,
            consciousness: 1.0,
            get_up_style: GetUpStyle::Natural,
            lod_threshold: None,
        }
    }
}

/// Says which bone plays a role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c51")]
#[visit(optional)]
#[non_exhaustive]
pub struct RoleBone {
    /// The part of the body.
    pub role: Role,
    /// Its bone. Leave it unassigned to say that this character has no such part.
    pub bone: Handle<Node>,
}

impl RoleBone {
    /// Gives `role` to `bone`.
    pub fn new(role: Role, bone: Handle<Node>) -> Self {
        Self { role, bone }
    }
}

/// The settings that are read as a character starts.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// The node with the script.
    pub node: Handle<Node>,
    pub ragdoll: Handle<Ragdoll>,
    pub ragdoll_prefab: Option<&'a ModelResource>,
    pub body: Handle<RigidBody>,
    pub roles: &'a [RoleBone],
    /// Those of another node, if it is a character too.
    pub of_node: fn(&Node) -> Option<Setup<'_>>,
}

/// What the script hands down in each tick, with every number in its range.
pub struct Settings<'a> {
    pub setup: Setup<'a>,
    /// Why hits are refused, while reactions are switched off.
    pub switched_off: Option<Refusal>,
    pub toggle_fade_time: f32,
    pub cooldown: f32,
    pub bone_data: Option<&'a Resource<BoneData>>,
    pub blacklist: &'a [String],
    pub impacts: &'a Impacts,
    pub knock_down: &'a KnockDown,
    pub root_motion: RootMotion,
    pub simulation_rate: f32,
    pub time_scale: f32,
    pub out_of_world_height: f32,
    pub lod_distances: &'a [f32],
    pub lod_observer: Handle<Node>,
    pub debug_draw: bool,
}
