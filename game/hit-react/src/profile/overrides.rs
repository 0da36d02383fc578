//! Exceptions for single bones.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use knockabout_support::{
    Document, Problem,
    documents::{ranges, resource::Origin},
    ron_resource,
};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Weakens or stops reactions on a bone and those below it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c20")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct BoneOverride {
    /// A role, such as hand_r, or a bone's name.
    pub bone: String,
    /// Off leaves the bone itself alone, and applies only to those below it.
    pub include_self: bool,
    /// Keeps these bones on the animation exactly, whatever else is running.
    pub disable_physics: bool,
    /// Multiplies their weight: 0 to 10. The weight itself never passes 1.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub blend_weight_scalar: f32,
}

impl Default for BoneOverride {
    fn default() -> Self {
        Self::new("")
    }
}

impl BoneOverride {
    /// An override of `bone` that changes nothing yet.
    pub fn new(bone: impl Into<String>) -> Self {
        Self {
            bone: bone.into(),
            include_self: true,
            disable_physics: false,
            blend_weight_scalar: 1.0,
        }
    }
}

/// Simulates one bone when another is hit.
#[derive(
    Clone, Debug, Default, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c21")]
#[serde(deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct Remap {
    /// The role or bone that is hit.
    pub from: String,
    /// The role or bone that is simulated instead, with those below it.
    pub to: String,
}

impl Remap {
    /// Simulates from `to` down when `from` is hit.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
        }
    }
}

/// What a hit does when no limb that it would simulate may move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c23")]
#[visit(optional)]
#[non_exhaustive]
pub enum StillLimbHandling {
    /// The hit is refused.
    #[default]
    Refuse,
    /// The hit goes to the nearest limb that may move.
    Nearest,
}

/// Overrides that come with a hit, or are set on a character: a `.bonedata` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c22")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
pub struct BoneData {
    #[reflect(hidden)]
    version: u32,
    /// What this is for. Only people read it.
    pub description: String,
    /// Added to the overrides of every profile.
    pub bone_overrides: Vec<BoneOverride>,
    #[serde(skip)]
    #[visit(skip)]
    #[reflect(hidden)]
    origin: Origin,
}

ron_resource!(BoneData, "bonedata");

impl Default for BoneData {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            description: String::new(),
            bone_overrides: Vec::new(),
            origin: Origin::default(),
        }
    }
}

impl Document for BoneData {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        ranges::check(self)
    }
}
