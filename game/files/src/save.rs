//! How far the player has come.

use knockabout_support::{Document, Problem};
use serde::{Deserialize, Serialize};

/// The contents of `save.ron`. Rooms are counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Save {
    version: u32,
    /// The room to continue in.
    pub room: u32,
    /// The farthest room that may be chosen.
    pub reached: u32,
    /// Time played since the last new game, in seconds.
    pub seconds: f32,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            room: 1,
            reached: 1,
            seconds: 0.0,
        }
    }
}

impl Document for Save {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        Problem::check_range("reached", self.reached as f32, 1.0..=1000.0)?;
        Problem::check_range("room", self.room as f32, 1.0..=self.reached as f32)?;
        Problem::check_range("seconds", self.seconds, 0.0..=1e9)
    }
}
