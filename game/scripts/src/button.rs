//! Keys and mouse buttons as the Inspector sets them.
//!
//! The scripts read window events, because the engine's `InputState` gets mouse buttons wrong.

use fyrox::{
    event::{ElementState, Event, MouseButton, WindowEvent},
    gui::{key::KeyBinding, message::KeyCode},
    keyboard::PhysicalKey,
    utils::translate_key_to_ui,
};
use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A key or a mouse button.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f01")]
#[visit(optional)]
#[non_exhaustive]
pub enum Button {
    /// Nothing: the action is off.
    #[default]
    Unbound,
    /// A key, by its place on the keyboard.
    Key {
        /// Click the field, and press the key.
        key: KeyBinding,
    },
    /// The left mouse button.
    LeftMouse,
    /// The right mouse button.
    RightMouse,
    /// The wheel, pressed.
    MiddleMouse,
    /// The rear button under the thumb.
    BackMouse,
    /// The front button under the thumb.
    ForwardMouse,
}

impl From<KeyCode> for Button {
    fn from(key: KeyCode) -> Self {
        Self::Key {
            key: KeyBinding::Some(key),
        }
    }
}

/// The buttons that are down.
#[derive(Default)]
pub struct Held(Vec<Button>);

fn button_of(event: &WindowEvent) -> Option<(Button, ElementState)> {
    match event {
        WindowEvent::MouseInput { button, state, .. } => {
            let button = match button {
                MouseButton::Left => Button::LeftMouse,
                MouseButton::Right => Button::RightMouse,
                MouseButton::Middle => Button::MiddleMouse,
                MouseButton::Back => Button::BackMouse,
                MouseButton::Forward => Button::ForwardMouse,
                MouseButton::Other(_) => return None,
            };
            Some((button, *state))
        }
        // Keys that were already down when the window got the focus are made up.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } => match event.physical_key {
            PhysicalKey::Code(key) => Some((translate_key_to_ui(key).into(), event.state)),
            PhysicalKey::Unidentified(_) => None,
        },
        _ => None,
    }
}

/// Whether the window has lost the focus, and with it the release of any button.
pub fn loses_focus(event: &Event<()>) -> bool {
    matches!(
        event,
        Event::WindowEvent {
            event: WindowEvent::Focused(false),
            ..
        }
    )
}

impl Held {
    /// The button that an event presses or releases. A key's repeats are left out.
    pub fn follow(&mut self, event: &Event<()>) -> Option<(Button, ElementState)> {
        if loses_focus(event) {
            self.0.clear();
        }
        let Event::WindowEvent { event, .. } = event else {
            return None;
        };
        let (button, state) = button_of(event)?;
        let was_down = self.has(&button);
        self.0.retain(|down| *down != button);
        self.0.extend(state.is_pressed().then(|| button.clone()));
        (was_down != state.is_pressed()).then_some((button, state))
    }

    pub fn has(&self, button: &Button) -> bool {
        self.0.contains(button)
    }
}
