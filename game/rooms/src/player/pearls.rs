//! Which pearls the player has.

use crate::prelude::*;
use whalium::PearlKind;

/// The pearls that the player has.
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
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce1")]
#[visit(optional)]
#[non_exhaustive]
pub enum Pearls {
    /// The pulling and the pushing pearl.
    #[default]
    Both,
    /// Only the pulling pearl.
    Pulling,
    /// The glove alone.
    Neither,
}

impl Pearls {
    /// Whether this kind is among them.
    pub fn include(self, kind: PearlKind) -> bool {
        self == Self::Both || (self == Self::Pulling && kind == PearlKind::Pull)
    }
}
