//! How a force weakens with distance.

use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How the force of a pearl or a blast weakens with distance. `ForceFalloff` is the same type.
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
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b52")]
#[visit(optional)]
#[non_exhaustive]
pub enum Falloff {
    /// Full force out to the radius.
    Constant,
    /// Evenly down to nothing at the radius.
    #[default]
    Linear,
    /// Strong up close, and faint over the outer half.
    Quadratic,
}

impl Falloff {
    /// The share of the force at `depth`, from 0 at the centre to 1 at the radius.
    pub(crate) fn at(self, depth: f32) -> f32 {
        let left = (1.0 - depth).max(0.0);
        match self {
            Self::Constant => 1.0,
            Self::Linear => left,
            Self::Quadratic => left * left,
        }
    }
}
