//! What to call each action's key or button, on the device that was last used.

use crate::store::{Action, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub settings: &'a Settings,
    pub device: Device,
}

const STICK: &str = "Left stick";

impl Names<'_> {
    pub fn of(self, action: Action) -> String {
        match (self.device, self.settings.buttons.button(action)) {
            (Device::Keyboard, _) => self.settings.bindings.input(action).to_string(),
            (Device::Pad, Some(button)) => button.to_string(),
            (Device::Pad, None) => STICK.into(),
        }
    }

    /// What moves a held prop nearer or farther.
    pub fn reach(self) -> &'static str {
        match self.device {
            Device::Keyboard => "Wheel",
            Device::Pad => "D-pad",
        }
    }

    pub fn menu(self) -> &'static str {
        match self.device {
            Device::Keyboard => "Arrows, Enter and Esc, or the mouse",
            Device::Pad => "The stick or the D-pad; A chooses, and B goes back",
        }
    }

    /// Replaces each `{Action}` in a text with its name. The stick is named once for a row of its actions.
    pub fn fill_in(self, text: &str) -> String {
        let (mut text, once) = (
            Action::fill_in(text, |action| self.of(action)),
            format!("[{STICK}]"),
        );
        let twice = format!("{once} {once}");
        while text.contains(&twice) {
            text = text.replace(&twice, &once);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Button;

    #[test]
    fn a_hint_names_the_keys_or_the_buttons_as_they_are_bound() {
        let mut settings = Settings::default();
        settings.buttons.bind(Action::Pull, Button::South);
        let said = [Device::Keyboard, Device::Pad].map(|device| {
            Names {
                settings: &settings,
                device,
            }
            .fill_in("{Forward} {Left} {Back} {Right}, {Pull}, {Jump}")
        });
        assert_eq!(
            said,
            [
                "[W] [A] [S] [D], [Right button], [Space]",
                "[Left stick], [A], [LT]"
            ]
        );
    }
}
