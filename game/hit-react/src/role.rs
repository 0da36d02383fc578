//! Names for the parts of a body that mean the same on every rig.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use strum_macros::{AsRefStr, Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

/// A part of a body. Files and hits spell it in snake case: `upperarm_l`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c50")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[visit(optional)]
#[non_exhaustive]
pub enum Role {
    /// The hips: the limb that all others hang from.
    #[default]
    Pelvis,
    /// The lowest bone of the back.
    Spine,
    /// The bone that carries the arms, or the front legs.
    Chest,
    /// The lowest bone of the neck.
    Neck,
    /// The head.
    Head,
    /// The left collar bone.
    ClavicleL,
    /// The right collar bone.
    ClavicleR,
    /// The left upper arm, or the top of that front leg.
    UpperarmL,
    /// The right upper arm, or the top of that front leg.
    UpperarmR,
    /// The left forearm.
    LowerarmL,
    /// The right forearm.
    LowerarmR,
    /// The left hand, or front paw.
    HandL,
    /// The right hand, or front paw.
    HandR,
    /// The left thigh.
    ThighL,
    /// The right thigh.
    ThighR,
    /// The left lower leg.
    CalfL,
    /// The right lower leg.
    CalfR,
    /// The left foot.
    FootL,
    /// The right foot.
    FootR,
}

impl Role {
    /// Every role, from the pelvis outwards.
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }

    /// The name that files and hits use.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
