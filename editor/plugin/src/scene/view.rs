//! What the main viewport shows of Knockabout.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*};
use strum_macros::{AsRefStr, EnumString, VariantNames};

#[derive(Clone, Debug, Reflect)]
pub struct View {
    /// Whose zones, ranges, rooms, weight classes and limbs are drawn.
    pub gizmos: Scope,
    /// Which props get the game's own outline.
    pub highlight: Lit,
    /// The state that they are shown in. A probe chooses it by itself.
    pub state: State,
    /// How far ahead of the camera the pearl probe is, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub probe_distance: f32,
}

impl Default for View {
    fn default() -> Self {
        Self {
            gizmos: Scope::default(),
            highlight: Lit::default(),
            state: State::default(),
            probe_distance: 8.0,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a01")]
pub enum Scope {
    Off,
    #[default]
    Selected,
    All,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a02")]
pub enum Lit {
    #[default]
    Off,
    Selected,
    All,
    /// What a glove at the camera would light.
    GloveProbe,
    /// What a pearl ahead of the camera would light.
    PearlProbe,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a03")]
pub enum State {
    #[default]
    InRange,
    Aimed,
    Held,
}
