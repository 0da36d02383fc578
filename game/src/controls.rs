//! From keys, the mouse and a pad to the player's intents.
//!
//! It reads window events, because the engine's `InputState` gets mouse buttons wrong.

use crate::{
    Intents,
    pad::{self, Control, Pad, Way},
    prelude::*,
    store::{Action, Input, Settings},
};
use fyrox::{
    event::{DeviceEvent, ElementState, Event, MouseScrollDelta, WindowEvent},
    fxhash::FxHashSet,
    keyboard::{KeyCode, PhysicalKey},
};
use whalium::{GloveIntent, PearlKind};

/// Radians for each count of the mouse, at a sensitivity of 1.
const SENSITIVITY: f32 = 0.0025;
/// Radians per second, for the arrow keys and for turning a held prop.
const KEY_TURN: f32 = 1.8;
/// The share of full speed while walking slowly.
const WALK: f32 = 0.3;
/// Metres for each notch of the wheel.
const NOTCH: f32 = 0.3;
/// The turn and the tilt at the end of a stick's travel, in radians per second at a sensitivity of 1.
const STICK_TURN: (f32, f32) = (3.0, 1.8);
/// How fast the directional pad moves a held prop, in m/s.
const REACH_SPEED: f32 = 2.5;

/// The key or button that an event presses or releases.
pub fn input_of(event: &WindowEvent) -> Option<(Input, ElementState)> {
    match event {
        WindowEvent::MouseInput { button, state, .. } => Some((Input::Mouse(*button), *state)),
        // Keys that were already down when the window got the focus are made up.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } => match event.physical_key {
            PhysicalKey::Code(key) => Some((Input::Key(key), event.state)),
            PhysicalKey::Unidentified(_) => None,
        },
        _ => None,
    }
}

/// What the player has in hand, which decides what a button does.
#[derive(Clone, Copy, Default)]
pub struct Situation {
    pub holding: bool,
    /// Whether the pulling and the pushing pearl are ready to throw.
    pub stowed: [bool; 2],
}

#[derive(Debug, Default)]
pub struct Controls {
    down: FxHashSet<Input>,
    /// The yaw and the pitch that keys and the stick added in the last tick, in radians.
    pub key_turn: Vector2<f32>,
    /// The hint key has been pressed, and not yet answered.
    pub wants_hint: bool,
}

impl Controls {
    pub fn act(
        &mut self,
        action: Action,
        state: ElementState,
        intents: &mut Intents,
        situation: Situation,
    ) {
        use ElementState::{Pressed, Released};
        let mut pearl = |kind, stowed| match state {
            Pressed if stowed => intents.aiming = Some(kind),
            Pressed => intents.pearls.push(kind),
            Released => intents
                .pearls
                .extend(intents.aiming.take_if(|aimed| *aimed == kind)),
        };
        match (action, state) {
            (Action::PullingPearl, _) => pearl(PearlKind::Pull, situation.stowed[0]),
            (Action::PushingPearl, _) => pearl(PearlKind::Push, situation.stowed[1]),
            (Action::Hint, Pressed) => self.wants_hint = true,
            (Action::Jump, Pressed) => intents.jump = true,
            (Action::Pull, Pressed) => intents.glove.push(GloveIntent::StartPull),
            (Action::Pull, Released) => intents.glove.push(GloveIntent::StopPull),
            (Action::Throw, Pressed) if situation.holding => {
                intents.glove.push(GloveIntent::StartCharge)
            }
            (Action::Throw, Pressed) => intents.glove.push(GloveIntent::Push),
            (Action::Throw, Released) => intents.glove.push(GloveIntent::Throw),
            (Action::Drop, Pressed) => intents.glove.push(GloveIntent::Drop),
            _ => {}
        }
    }

    /// Forgets the keys that are down, since a menu will get their release.
    pub fn let_go(&mut self, intents: &mut Intents) {
        *self = Self::default();
        (intents.movement, intents.aiming) = (Vector2::zeros(), None);
        intents
            .glove
            .extend([GloveIntent::StopPull, GloveIntent::CancelCharge]);
    }

    /// Returns an input that was newly pressed, if it is bound to nothing.
    pub fn handle(
        &mut self,
        event: &Event<()>,
        settings: &Settings,
        intents: &mut Intents,
        situation: Situation,
    ) -> Option<Input> {
        match event {
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta },
                ..
            } => {
                let turn = SENSITIVITY * settings.sensitivity;
                intents.yaw -= delta.0 as f32 * turn;
                intents.pitch += delta.1 as f32 * if settings.invert { -turn } else { turn };
            }
            Event::WindowEvent {
                event: WindowEvent::MouseWheel { delta, .. },
                ..
            } => intents.glove.push(GloveIntent::Reach(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches * NOTCH,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0 * NOTCH,
            })),
            Event::WindowEvent { event, .. } => {
                let (input, state) = input_of(event)?;
                let changed = match state {
                    ElementState::Pressed => self.down.insert(input),
                    ElementState::Released => self.down.remove(&input),
                };
                match settings.bindings.action(input) {
                    Some(action) if changed => self.act(action, state, intents, situation),
                    None if changed && state.is_pressed() => return Some(input),
                    _ => {}
                }
            }
            _ => {}
        }
        None
    }

    /// Applies the keys and the sticks that are being held. `target` is what aim assist leans towards.
    pub fn update(
        &mut self,
        settings: &Settings,
        pad: &Pad,
        target: Option<Vector2<f32>>,
        intents: &mut Intents,
        dt: f32,
    ) {
        let [walk, look] = pad.sticks();
        let held = |action| f32::from(self.down.contains(&settings.bindings.input(action)));
        // The arrow keys look about, unless they have been given something else to do.
        let arrow = |key| {
            let input = Input::Key(key);
            f32::from(self.down.contains(&input) && settings.bindings.action(input).is_none())
        };
        let movement = Vector2::new(
            held(Action::Right) - held(Action::Left),
            held(Action::Forward) - held(Action::Back),
        );
        intents.movement =
            (movement + walk).cap_magnitude(1.0) * (1.0 + (WALK - 1.0) * held(Action::Walk));
        // The square of the travel, for a fine aim near the middle.
        let look = look * look.norm() * settings.sensitivity * dt;
        let tilt = if settings.invert {
            STICK_TURN.1
        } else {
            -STICK_TURN.1
        };
        let stick_turn = Vector2::new(-look.x * STICK_TURN.0, look.y * tilt);
        let key_turn = target.map_or(stick_turn, |off| pad::assisted(stick_turn, off))
            + Vector2::new(
                arrow(KeyCode::ArrowLeft) - arrow(KeyCode::ArrowRight),
                (arrow(KeyCode::ArrowDown) - arrow(KeyCode::ArrowUp)) * 0.5,
            ) * KEY_TURN
                * dt;
        intents.yaw += key_turn.x;
        intents.pitch += key_turn.y;
        let reach = f32::from(pad.holds(Control::Cross(Way::Up)))
            - f32::from(pad.holds(Control::Cross(Way::Down)));
        if reach != 0.0 {
            intents
                .glove
                .push(GloveIntent::Reach(reach * REACH_SPEED * dt));
        }
        let turns = settings
            .buttons
            .button(Action::Turn)
            .is_some_and(|button| pad.holds(Control::Bound(button)));
        if turns || held(Action::Turn) > 0.0 {
            let turn = Quat::from_axis_angle(&Vec3::y_axis(), KEY_TURN * dt);
            intents.glove.push(GloveIntent::Turn(turn));
        }
        self.key_turn = key_turn;
    }
}
