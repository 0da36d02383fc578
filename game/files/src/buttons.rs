//! Which of a gamepad's buttons does what.

use super::{Action, bindings::each_once};
use knockabout_support::Problem;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};
use strum::IntoEnumIterator;
use strum_macros::EnumString;

/// A gamepad's button that can be bound, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named for its place")]
#[non_exhaustive]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
}

/// As it is printed on the commonest pad.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::South => "A",
            Self::East => "B",
            Self::West => "X",
            Self::North => "Y",
            Self::LeftBumper => "LB",
            Self::RightBumper => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::LeftStick => "L3",
            Self::RightStick => "R3",
            Self::Select => "Select",
        })
    }
}

/// The actions that were given another button. The others have their first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Buttons(#[serde(deserialize_with = "each_once")] BTreeMap<Action, Button>);

impl Buttons {
    /// What an action is bound to. `None` for those that the left stick does.
    pub fn button(&self, action: Action) -> Option<Button> {
        let first = match action {
            Action::Jump => Button::South,
            Action::Drop => Button::East,
            Action::Turn => Button::West,
            Action::Hint => Button::North,
            Action::Pull => Button::LeftTrigger,
            Action::Throw => Button::RightTrigger,
            Action::PullingPearl => Button::LeftBumper,
            Action::PushingPearl => Button::RightBumper,
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::Walk => {
                return None;
            }
        };
        Some(self.0.get(&action).copied().unwrap_or(first))
    }

    /// What a button does, if anything.
    pub fn action(&self, button: Button) -> Option<Action> {
        Action::iter().find(|&action| self.button(action) == Some(button))
    }

    /// Binds a button. An action that had it gets the one that is set free. The stick's actions stay its own.
    pub fn bind(&mut self, action: Action, button: Button) {
        if let Some(freed) = self.button(action) {
            self.0
                .extend(self.action(button).map(|other| (other, freed)));
            self.0.insert(action, button);
        }
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        Action::iter().try_for_each(|action| {
            let fault = match self.button(action).map(|button| (button, self.action(button))) {
                None if self.0.contains_key(&action) => format!("has {action:?}, which the left stick does; remove it"),
                Some((button, Some(other))) if other != action => {
                    format!("gives {button:?} to both {other:?} and {action:?}; give one of them another button")
                }
                _ => return Ok(()),
            };
            Err(Problem::new("buttons", fault))
        })
    }
}
