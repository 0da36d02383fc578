//! From keys and the mouse to the player's intents.
//!
//! It reads window events, because the engine's `InputState` gets mouse buttons wrong.

use crate::Intents;
use fyrox::{
    core::algebra::{UnitQuaternion, Vector2, Vector3},
    event::{DeviceEvent, ElementState, Event, MouseButton, MouseScrollDelta, WindowEvent},
    fxhash::FxHashSet,
    keyboard::{KeyCode, PhysicalKey},
    window::{CursorGrabMode, Window},
};
use whalium::{GloveIntent, PearlKind};

/// Radians for each count of the mouse.
const SENSITIVITY: f32 = 0.0025;
/// Radians per second, for the arrow keys and for turning a held prop.
const KEY_TURN: f32 = 1.8;
/// The share of full speed while Shift is down.
const WALK: f32 = 0.3;
/// Metres for each notch of the wheel.
const NOTCH: f32 = 0.3;

#[derive(Debug, Default)]
pub struct Controls {
    down: FxHashSet<KeyCode>,
    /// Whether the cursor is ours. The mouse steers only then.
    pub captured: bool,
}

impl Controls {
    pub fn capture(&mut self, window: &Window, capture: bool) {
        // X11 cannot lock the cursor, and macOS cannot confine it.
        let modes = if capture {
            [CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            [CursorGrabMode::None; 2]
        };
        let done = modes
            .into_iter()
            .any(|mode| window.set_cursor_grab(mode).is_ok());
        self.captured = capture && done;
        window.set_cursor_visible(!self.captured);
    }

    /// `holding` says whether the glove has something to throw.
    pub fn handle(
        &mut self,
        event: &Event<()>,
        window: &Window,
        intents: &mut Intents,
        holding: bool,
    ) {
        match event {
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta },
                ..
            } if self.captured => {
                intents.yaw -= delta.0 as f32 * SENSITIVITY;
                intents.pitch += delta.1 as f32 * SENSITIVITY;
            }
            Event::WindowEvent { event, .. } => self.handle_window(event, window, intents, holding),
            _ => {}
        }
    }

    fn handle_window(
        &mut self,
        event: &WindowEvent,
        window: &Window,
        intents: &mut Intents,
        holding: bool,
    ) {
        use ElementState::{Pressed, Released};
        match event {
            WindowEvent::Focused(focused) => {
                self.down.clear();
                self.capture(window, *focused);
            }
            WindowEvent::MouseInput { state: Pressed, .. } if !self.captured => {
                self.capture(window, true)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                intents.glove.extend(match (button, state) {
                    (MouseButton::Right, Pressed) => Some(GloveIntent::StartPull),
                    (MouseButton::Right, Released) => Some(GloveIntent::StopPull),
                    (MouseButton::Left, Pressed) => Some(if holding {
                        GloveIntent::StartCharge
                    } else {
                        GloveIntent::Push
                    }),
                    (MouseButton::Left, Released) => Some(GloveIntent::Throw),
                    _ => None,
                })
            }
            WindowEvent::MouseWheel { delta, .. } => {
                intents.glove.push(GloveIntent::Reach(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches * NOTCH,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0 * NOTCH,
                }))
            }
            WindowEvent::KeyboardInput { event, .. } => match (event.physical_key, event.state) {
                (PhysicalKey::Code(key), Released) => drop(self.down.remove(&key)),
                (PhysicalKey::Code(key), Pressed) if self.down.insert(key) => match key {
                    KeyCode::Space => intents.jump = true,
                    KeyCode::KeyF => intents.glove.push(GloveIntent::Drop),
                    KeyCode::KeyQ => intents.pearls.push(PearlKind::Pull),
                    KeyCode::KeyE => intents.pearls.push(PearlKind::Push),
                    KeyCode::Escape => self.capture(window, false),
                    _ => {}
                },
                _ => {}
            },
            _ => {}
        }
    }

    /// Applies the keys that are being held.
    pub fn update(&self, intents: &mut Intents, dt: f32) {
        let axis = |plus, minus| {
            f32::from(self.down.contains(&plus)) - f32::from(self.down.contains(&minus))
        };
        let pace = if self.down.contains(&KeyCode::ShiftLeft) {
            WALK
        } else {
            1.0
        };
        let movement = Vector2::new(
            axis(KeyCode::KeyD, KeyCode::KeyA),
            axis(KeyCode::KeyW, KeyCode::KeyS),
        );
        intents.movement = movement.cap_magnitude(1.0) * pace;
        intents.yaw += axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) * KEY_TURN * dt;
        intents.pitch += axis(KeyCode::ArrowDown, KeyCode::ArrowUp) * KEY_TURN * 0.5 * dt;
        if self.down.contains(&KeyCode::KeyR) {
            intents
                .glove
                .push(GloveIntent::Turn(UnitQuaternion::from_axis_angle(
                    &Vector3::y_axis(),
                    KEY_TURN * dt,
                )));
        }
    }
}
