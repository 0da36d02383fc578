//! What a pad has done, from the system or from a line of text.

use crate::{prelude::*, store::Button};
use gilrs::{Axis, EventType};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString)]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

/// Something that is up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Bound(Button),
    Start,
    /// The directional pad.
    Cross(Way),
    /// The left stick, pushed far.
    Flick(Way),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// With how far it is down, from 0 to 1.
    Button(Control, f32),
    /// The left stick is 0, and so is the axis to the right. The value is from -1 to 1.
    Stick {
        stick: usize,
        axis: usize,
        value: f32,
    },
    Unplugged,
}

/// In the order of their sticks and axes.
const AXES: [(Axis, &str); 4] = [
    (Axis::LeftStickX, "LeftX"),
    (Axis::LeftStickY, "LeftY"),
    (Axis::RightStickX, "RightX"),
    (Axis::RightStickY, "RightY"),
];

fn control(button: gilrs::Button) -> Option<Control> {
    use gilrs::Button as Theirs;
    Some(match button {
        Theirs::South => Control::Bound(Button::South),
        Theirs::East => Control::Bound(Button::East),
        Theirs::West => Control::Bound(Button::West),
        Theirs::North => Control::Bound(Button::North),
        Theirs::LeftTrigger => Control::Bound(Button::LeftBumper),
        Theirs::RightTrigger => Control::Bound(Button::RightBumper),
        Theirs::LeftTrigger2 => Control::Bound(Button::LeftTrigger),
        Theirs::RightTrigger2 => Control::Bound(Button::RightTrigger),
        Theirs::LeftThumb => Control::Bound(Button::LeftStick),
        Theirs::RightThumb => Control::Bound(Button::RightStick),
        Theirs::Select => Control::Bound(Button::Select),
        Theirs::Start => Control::Start,
        Theirs::DPadUp => Control::Cross(Way::Up),
        Theirs::DPadDown => Control::Cross(Way::Down),
        Theirs::DPadLeft => Control::Cross(Way::Left),
        Theirs::DPadRight => Control::Cross(Way::Right),
        _ => return None,
    })
}

impl PadEvent {
    fn stick(index: usize, value: f32) -> Self {
        Self::Stick {
            stick: index / 2,
            axis: index % 2,
            value,
        }
    }

    pub fn of(event: EventType) -> Option<Self> {
        Some(match event {
            EventType::ButtonPressed(button, _) => Self::Button(control(button)?, 1.0),
            EventType::ButtonReleased(button, _) => Self::Button(control(button)?, 0.0),
            EventType::AxisChanged(axis, value, _) => {
                Self::stick(AXES.iter().position(|known| known.0 == axis)?, value)
            }
            EventType::Disconnected => Self::Unplugged,
            _ => return None,
        })
    }
}

impl FromStr for PadEvent {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let read = || {
            let (name, value) = match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["Unplugged"] => return Some(Self::Unplugged),
                [name, value] => (
                    name,
                    value
                        .parse()
                        .ok()
                        .filter(|value: &f32| value.abs() <= 1.0)?,
                ),
                _ => return None,
            };
            if let Some(index) = AXES.iter().position(|axis| axis.1 == name) {
                return Some(Self::stick(index, value));
            }
            let control = match name {
                "Start" => Control::Start,
                _ => name
                    .parse()
                    .map(Control::Bound)
                    .or(name.parse().map(Control::Cross))
                    .ok()?,
            };
            (value >= 0.0).then_some(Self::Button(control, value))
        };
        read().ok_or_else(|| {
            format!("{line:?} is no pad event; give a button and 0 to 1, as in `South 1`, or a stick and -1 to 1, as in `LeftY -0.5`")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_events_and_the_typed_ones_are_the_same() {
        use gilrs::Button::*;
        let code = South.to_nec().unwrap();
        let pairs = [
            (EventType::ButtonPressed(South, code), "South 1"),
            (EventType::ButtonPressed(LeftTrigger, code), "LeftBumper 1"),
            (
                EventType::ButtonReleased(RightTrigger2, code),
                "RightTrigger 0",
            ),
            (EventType::ButtonPressed(DPadLeft, code), " Left\t1\r"),
            (EventType::ButtonPressed(Start, code), "Start 1"),
            (
                EventType::AxisChanged(Axis::RightStickY, -0.5, code),
                "RightY -0.5",
            ),
            (EventType::Disconnected, "Unplugged"),
        ];
        for (event, line) in pairs {
            assert_eq!(PadEvent::of(event), Some(line.parse().unwrap()));
        }
        for line in [
            "South",
            "South 2",
            "South -1",
            "LeftX NaN",
            "LeftX 0,5",
            "A 1",
            "South 1 1",
        ] {
            assert!(line.parse::<PadEvent>().unwrap_err().contains(line));
        }
    }
}
