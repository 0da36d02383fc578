//! How the game starts, and how it ended.

use crate::{autoplay::Report, pad::PadEvent};
use std::sync::{Arc, Mutex, PoisonError};

/// Who steers the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// A person, at the keyboard and the mouse, or with a gamepad.
    #[default]
    Person,
    /// The same, with a line of JSON on stdout for each frame: where the player is and looks.
    TracedPerson,
    /// The pilot. The game ends when it has finished.
    Pilot,
}

/// How a game in a window ended, if it ended by itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ending {
    /// It could not be played, for this reason.
    Failed(String),
    /// The pilot finished, or was stuck.
    Piloted(Report),
}

/// What the command line asks for. The default is the level, behind its title screen.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// Played in place of the level, with no title screen and no saves. From the project's root.
    pub scene: Option<String>,
    /// The room to start in, counted from 1, with no title screen.
    pub room: Option<u32>,
    /// Who steers.
    pub driver: Driver,
    /// Runs this many ticks of 1/60 s for each frame, whatever the clock says, for a recording.
    pub ticks_per_frame: Option<u32>,
    ending: Arc<Mutex<Option<Ending>>>,
    pad_events: Arc<Mutex<Vec<PadEvent>>>,
}

impl Launch {
    /// How the game that was given this, or a clone of it, ended. `None` if the player left it.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Has the game that was given this, or a clone of it, take a line such as `South 1` as a gamepad's event.
    pub fn inject_pad_event(&self, line: &str) -> Result<(), String> {
        let event = line.parse()?;
        self.pad_events
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(event);
        Ok(())
    }

    pub(crate) fn take_pad_events(&self) -> Vec<PadEvent> {
        std::mem::take(
            &mut self
                .pad_events
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    pub(crate) fn end(&self, ending: Ending) {
        *self.ending.lock().unwrap_or_else(PoisonError::into_inner) = Some(ending);
    }
}
