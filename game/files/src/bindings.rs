//! Which key or button does what.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use knockabout_support::Problem;
use serde::{Deserialize, Deserializer, Serialize, de};
use std::{collections::BTreeMap, fmt, marker::PhantomData};
use strum::IntoEnumIterator;
use strum_macros::{EnumIter, IntoStaticStr};

/// Something that a key can be bound to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[allow(missing_docs, reason = "`label` says what each is")]
#[non_exhaustive]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Walk,
    Pull,
    Throw,
    Drop,
    Turn,
    PullingPearl,
    PushingPearl,
    Hint,
}

impl Action {
    /// Its name in the menu, and the input that it starts with.
    fn about(self) -> (&'static str, Input) {
        use Input::{Key, Mouse};
        match self {
            Self::Forward => ("Forward", Key(KeyCode::KeyW)),
            Self::Back => ("Backward", Key(KeyCode::KeyS)),
            Self::Left => ("Left", Key(KeyCode::KeyA)),
            Self::Right => ("Right", Key(KeyCode::KeyD)),
            Self::Jump => ("Jump", Key(KeyCode::Space)),
            Self::Walk => ("Walk slowly", Key(KeyCode::ShiftLeft)),
            Self::Pull => ("Pull", Mouse(MouseButton::Right)),
            Self::Throw => ("Throw or push", Mouse(MouseButton::Left)),
            Self::Drop => ("Drop", Key(KeyCode::KeyF)),
            Self::Turn => ("Turn what is held", Key(KeyCode::KeyR)),
            Self::PullingPearl => ("Pulling pearl", Key(KeyCode::KeyQ)),
            Self::PushingPearl => ("Pushing pearl", Key(KeyCode::KeyE)),
            Self::Hint => ("Hint", Key(KeyCode::KeyH)),
        }
    }

    /// Its name in the menu.
    pub fn label(self) -> &'static str {
        self.about().0
    }

    /// Replaces each `{Action}` in a text with its `name`, in square brackets.
    #[doc(hidden)]
    pub fn fill_in(text: &str, name: impl Fn(Self) -> String) -> String {
        Self::iter().fold(text.to_owned(), |text, action| {
            text.replace(&format!("{{{action:?}}}"), &format!("[{}]", name(action)))
        })
    }
}

/// A key, by its place on a US keyboard, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the type's own line says it")]
#[non_exhaustive]
pub enum Input {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mouse(MouseButton::Other(number)) => write!(f, "Button {number}"),
            Self::Mouse(button) => write!(f, "{button:?} button"),
            Self::Key(key) => {
                let name = format!("{key:?}");
                let name = name.trim_start_matches("Key").trim_start_matches("Digit");
                let sided = ["Left", "Right"]
                    .into_iter()
                    .find_map(|side| Some((side, name.strip_suffix(side)?)));
                match sided {
                    Some((side, key)) => write!(f, "{side} {key}"),
                    None => f.write_str(name),
                }
            }
        }
    }
}

/// The actions that were bound anew. The others have their first input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(#[serde(deserialize_with = "each_once")] BTreeMap<Action, Input>);

/// A plain map would keep the last of two lines for one action, and say nothing.
pub(super) fn each_once<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> Result<BTreeMap<Action, T>, D::Error> {
    struct Entries<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Entries<T> {
        type Value = BTreeMap<Action, T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map from actions to keys")
        }

        fn visit_map<M: de::MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            let mut entries = BTreeMap::new();
            while let Some((action, input)) = map.next_entry::<Action, _>()? {
                if entries.insert(action, input).is_some() {
                    return Err(de::Error::duplicate_field(action.into()));
                }
            }
            Ok(entries)
        }
    }

    source.deserialize_map(Entries(PhantomData))
}

impl Bindings {
    /// What an action is bound to.
    pub fn input(&self, action: Action) -> Input {
        let first = || match action {
            Action::Hint => self.free_key_for_hints(),
            _ => action.about().1,
        };
        self.0.get(&action).copied().unwrap_or_else(first)
    }

    /// Release 0.1 had no such action, so its files may have given the key to another.
    fn free_key_for_hints(&self) -> Input {
        use KeyCode::*;
        let usual = Action::Hint.about().1;
        let spare = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].map(Input::Key);
        let mut keys = [usual].into_iter().chain(spare);
        keys.find(|key| !self.0.values().any(|taken| taken == key))
            .unwrap_or(usual)
    }

    /// What an input does, if anything.
    pub fn action(&self, input: Input) -> Option<Action> {
        Action::iter().find(|&action| self.input(action) == input)
    }

    /// Binds an input. An action that had it gets the one that is set free, so none is left unbound.
    pub fn bind(&mut self, action: Action, input: Input) {
        if let Some(other) = self.action(input) {
            self.0.insert(other, self.input(action));
        }
        self.0.insert(action, input);
    }

    /// Replaces each `{Action}` in a text with its input.
    pub fn fill_in(&self, text: &str) -> String {
        Action::fill_in(text, |action| self.input(action).to_string())
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        Action::iter().try_for_each(|action| {
            let input = self.input(action);
            let other = match self.action(input) {
                _ if input == Input::Key(KeyCode::Escape) => "the menu".into(),
                Some(other) if other != action => format!("{other:?}"),
                _ => return Ok(()),
            };
            Err(Problem::new(
                "bindings",
                format!(
                    "gives {input} to both {other} and {action:?}; give one of them another key"
                ),
            ))
        })
    }
}
