//! Gamepads. All that are plugged in count as one.

mod assist;
mod event;

pub use assist::{assisted, target};
pub use event::{Control, PadEvent, Way};

use crate::prelude::*;
use fyrox::{core::log::Log, event::ElementState, fxhash::FxHashSet};
use gilrs::Gilrs;
use std::cell::RefCell;

/// A stick counts from this share of its travel.
const DEAD_ZONE: f32 = 0.15;
/// A trigger or a button is down beyond the first share of its travel, until it is back within the second.
const TRAVEL: (f32, f32) = (0.55, 0.35);

thread_local! {
    /// Not in the plugin, which must be `Send` and `Sync`.
    static DRIVER: RefCell<Option<Gilrs>> = RefCell::new(
        Gilrs::new().inspect_err(|error| Log::info(format!("No gamepad can be used: {error}"))).ok(),
    );
}

/// What the system's pads have done since the last call.
pub fn poll() -> Vec<PadEvent> {
    DRIVER.with_borrow_mut(|driver| {
        let events = std::iter::from_fn(|| driver.as_mut()?.next_event());
        events
            .filter_map(|event| PadEvent::of(event.event))
            .collect()
    })
}

/// What is held now.
#[derive(Debug, Default)]
pub struct Pad {
    /// The left and the right one, to the right and up.
    sticks: [Vector2<f32>; 2],
    down: FxHashSet<Control>,
}

impl Pad {
    /// Takes in an event. Returns each control that it has pressed or released.
    pub fn follow(&mut self, event: PadEvent) -> Vec<(Control, ElementState)> {
        let travels = match event {
            PadEvent::Button(control, travel) => vec![(control, travel)],
            PadEvent::Stick { stick, axis, value } => {
                self.sticks[stick][axis] = value;
                let [x, y] = self.sticks[0].into();
                use event::Way::*;
                [(Right, x), (Left, -x), (Up, y), (Down, -y)]
                    .map(|(way, travel)| (Control::Flick(way), travel))
                    .into()
            }
            PadEvent::Unplugged => {
                self.sticks = Default::default();
                self.down.iter().map(|&control| (control, 0.0)).collect()
            }
        };
        let changes = travels
            .into_iter()
            .filter_map(|(control, travel)| match travel {
                _ if travel > TRAVEL.0 => self
                    .down
                    .insert(control)
                    .then_some((control, ElementState::Pressed)),
                _ if travel < TRAVEL.1 => self
                    .down
                    .remove(&control)
                    .then_some((control, ElementState::Released)),
                _ => None,
            });
        changes.collect()
    }

    pub fn holds(&self, control: Control) -> bool {
        self.down.contains(&control)
    }

    /// The left and the right stick, each from 0 at the rim of its dead zone up to length 1.
    pub fn sticks(&self) -> [Vector2<f32>; 2] {
        self.sticks.map(|stick| {
            ((stick - stick.cap_magnitude(DEAD_ZONE)) / (1.0 - DEAD_ZONE)).cap_magnitude(1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Button;

    fn follow(pad: &mut Pad, line: &str) -> Vec<(Control, bool)> {
        let changes = pad.follow(line.parse().unwrap());
        changes
            .into_iter()
            .map(|(control, state)| (control, state.is_pressed()))
            .collect()
    }

    #[test]
    fn a_trigger_that_trembles_is_pressed_once_and_unplugging_lets_it_go() {
        let (mut pad, trigger) = (Pad::default(), Control::Bound(Button::LeftTrigger));
        let changes = [0.4, 0.6, 0.5, 0.6, 0.4]
            .map(|travel| follow(&mut pad, &format!("LeftTrigger {travel}")));
        assert_eq!(changes.concat(), [(trigger, true)]);
        follow(&mut pad, "RightX 1");
        assert_eq!(follow(&mut pad, "Unplugged"), [(trigger, false)]);
        assert_eq!(pad.sticks(), [Vector2::zeros(); 2]);
    }

    #[test]
    fn a_stick_that_drifts_does_nothing_and_a_corner_is_no_faster_than_a_side() {
        let mut pad = Pad::default();
        assert_eq!(follow(&mut pad, "LeftX 0.1"), []);
        assert_eq!(pad.sticks()[0], Vector2::zeros());
        assert_eq!(
            follow(&mut pad, "LeftY -1"),
            [(Control::Flick(Way::Down), true)]
        );
        follow(&mut pad, "LeftX 1");
        assert!((pad.sticks()[0].norm() - 1.0).abs() < 1e-6);
    }
}
