//! Holds the cursor while the player plays.

use fyrox::window::Window;
use knockabout_scripts::{capture_cursor, is_cursor_locked};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Hold {
    #[default]
    Free,
    /// A browser has been asked for it, and may refuse.
    Asked,
    Held,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Focus {
    #[default]
    NeverHad,
    /// A key or a click counts too, since not every window manager says so.
    Here,
    Away,
}

#[derive(Debug, Default)]
pub struct Cursor {
    focus: Focus,
    hold: Hold,
}

impl Cursor {
    pub fn is_held(&self) -> bool {
        self.hold == Hold::Held
    }

    /// Whether the player has gone to another window.
    pub fn is_away(&self) -> bool {
        self.focus == Focus::Away
    }

    pub fn note_focus(&mut self, is_focused: bool) {
        self.focus = match (self.focus, is_focused) {
            (_, true) => Focus::Here,
            (Focus::NeverHad, false) => Focus::NeverHad,
            (_, false) => Focus::Away,
        };
    }

    /// A browser that has refused the cursor gives it after a key or a click.
    pub fn note_press(&mut self) {
        self.focus = Focus::Here;
        if self.hold == Hold::Asked {
            self.hold = Hold::Free;
        }
    }

    /// Takes or frees it. Returns true as the player takes it back from a browser, with Escape.
    pub fn update(&mut self, window: &Window, is_wanted: bool) -> bool {
        let (before, is_locked) = (self.hold, is_cursor_locked());
        self.hold = match (before, is_wanted, is_locked) {
            (Hold::Free, false, _) => Hold::Free,
            (Hold::Free, true, _) if self.focus != Focus::Here => Hold::Free,
            (Hold::Free, true, _) | (_, false, _) => match capture_cursor(window, is_wanted) {
                true if is_locked.is_some() => Hold::Asked,
                true => Hold::Held,
                false => Hold::Free,
            },
            (_, true, Some(false)) => Hold::Asked,
            (_, true, _) => Hold::Held,
        };
        (before, self.hold) == (Hold::Held, Hold::Asked)
    }
}
