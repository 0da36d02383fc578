//! What the player has chosen.

use super::{Bindings, Buttons};
use knockabout_support::{Document, Problem};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// How much the renderer is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Quality {
    /// A disc for each shadow, and no glow or smoothing.
    Low,
    /// Hard shadows.
    Medium,
    /// Soft shadows and glow.
    #[default]
    High,
}

/// The contents of `settings.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    /// Multiplies the turn of the mouse or the stick, from 0.1 to 5.
    pub sensitivity: f32,
    /// Whether the mouse or the stick going forwards looks down.
    pub invert: bool,
    /// From the top of the picture to the bottom, in degrees from 40 to 100.
    pub field_of_view: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// Whether the music plays.
    pub music: bool,
    /// Whether the window covers the screen.
    pub full_screen: bool,
    /// Of the graphics.
    pub quality: Quality,
    /// Whether a room gives hints, on their key and after a long time stuck.
    pub hints: bool,
    /// Whether a hit shakes the view, and stops the game for a moment.
    pub shake: bool,
    /// The key or button of each action.
    pub bindings: Bindings,
    /// The gamepad's button for each action.
    pub buttons: Buttons,
    /// Whether a gamepad's aim slows at a target, and leans towards it.
    pub aim_assist: bool,
}

impl Settings {
    #[doc(hidden)]
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
    #[doc(hidden)]
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 40.0..=100.0;
    #[doc(hidden)]
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            sensitivity: 1.0,
            invert: false,
            field_of_view: 58.0,
            volume: 0.8,
            music: true,
            full_screen: false,
            quality: Quality::default(),
            hints: true,
            shake: true,
            bindings: Bindings::default(),
            buttons: Buttons::default(),
            aim_assist: true,
        }
    }
}

impl Document for Settings {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        Problem::check_range("sensitivity", self.sensitivity, Self::SENSITIVITY)?;
        Problem::check_range("field_of_view", self.field_of_view, Self::FIELD_OF_VIEW)?;
        Problem::check_range("volume", self.volume, Self::VOLUME)?;
        self.bindings.check()?;
        self.buttons.check()
    }
}
