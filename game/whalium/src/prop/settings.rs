//! The kinds of value that a prop is set up with.

use super::status::Highlight;
use fyrox::core::color::Color;
use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A prop's true total mass, whatever its shapes and densities.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b20")]
#[visit(optional)]
#[non_exhaustive]
pub enum Mass {
    /// 5 kg unless the project says otherwise. It snaps to the hand and flies far.
    #[default]
    Light,
    /// 25 kg unless the project says otherwise. It lags behind the hand.
    Medium,
    /// 100 kg unless the project says otherwise. It is dragged.
    Heavy,
    /// In kilograms.
    Custom(#[reflect(min_value = 0.000001, max_value = 1000000000.0, step = 1.0)] f32),
}

/// What can move a prop.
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
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b21")]
#[visit(optional)]
#[non_exhaustive]
pub enum Moveability {
    /// Everything.
    #[default]
    AlwaysMoveable,
    /// Everything but a character that walks into it, who is stopped.
    NotPushableByCharacter,
    /// Nothing. It never highlights.
    Static,
    /// Nothing, until a glove or a pearl acts on it and makes it AlwaysMoveable.
    StaticUntilInfluenced,
}

impl Moveability {
    /// Whether gloves and pearls light it and act on it.
    pub fn answers(self) -> bool {
        self != Self::Static
    }

    pub(crate) fn is_frozen(self) -> bool {
        matches!(self, Self::Static | Self::StaticUntilInfluenced)
    }
}

/// How a prop sits in a glove.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b23")]
#[visit(optional)]
#[non_exhaustive]
pub enum HeldPose {
    /// Turned as it was when it was caught.
    #[default]
    AsTaken,
    /// With its own +Y up.
    Upright,
    /// With its +Z where the glove is heading, and then turned by these degrees about X, Y and Z.
    Turned(#[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)] Vector3<f32>),
}

/// The line drawn about a prop that is lit.
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b22")]
#[visit(optional)]
#[non_exhaustive]
pub struct Outline {
    /// Off leaves the look to your own code, which still gets the highlight events.
    pub enabled: bool,
    /// Its colour within reach of a glove or a pearl.
    pub in_range: Color,
    /// Its colour when a glove would take it.
    pub aimed: Color,
    /// Its colour in a glove.
    pub held: Color,
    /// Its width in pixels, from 1 to 12. Aimed at or held, it is half as wide again.
    #[reflect(min_value = 1.0, max_value = 12.0, step = 1.0)]
    pub width: f32,
}

impl Default for Outline {
    fn default() -> Self {
        Self {
            enabled: true,
            in_range: Color::opaque(64, 224, 255),
            aimed: Color::opaque(255, 240, 64),
            held: Color::opaque(96, 255, 128),
            width: 2.0,
        }
    }
}

impl Outline {
    /// The colour and the width in pixels in a state, or `None` if the outline is off.
    pub fn look(&self, state: Highlight) -> Option<(Color, u8)> {
        let width = ranges::clamped(self, |s| &s.width);
        let (colour, width) = match state {
            Highlight::InRange => (self.in_range, width),
            Highlight::Aimed => (self.aimed, width * 1.5),
            Highlight::Held => (self.held, width * 1.5),
        };
        self.enabled.then_some((colour, width.round() as u8))
    }
}
