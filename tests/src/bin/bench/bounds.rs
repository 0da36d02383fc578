//! The most that each headline figure may be.

use crate::{Failure, figure};
use Check::{Enforced, Reported};
use std::sync::Mutex;

/// What comes of a figure that is over its bound.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    /// The run fails, once everything has been measured.
    Enforced,
    /// It is only named on stderr.
    Reported,
}

const BOUNDS: &[(&str, f64, Check)] = &[
    ("react_vs_stock", 0.12, Enforced),
    ("idle_vs_stock", 0.12, Enforced),
    ("react_growth", 2.0, Enforced),
    ("stagger_vs_stock", 0.20, Enforced),
    ("own_ragdoll_react_vs_stock", 0.12, Reported),
    ("own_ragdoll_idle_vs_stock", 0.12, Reported),
    ("own_ragdoll_react_growth", 2.0, Reported),
    ("runners_vs_animated", 2.0, Enforced),
    ("corridor_react_vs_open", 3.0, Enforced),
    ("fall_vs_stock", 1.3, Enforced),
    ("corpses_vs_standing", 4.0, Enforced),
    ("frozen_vs_standing", 1.0, Enforced),
    ("ray_vs_engine", 5.0, Enforced),
    ("riders_vs_impacts_off", 2.0, Enforced),
    ("hull_prop_vs_impacts_off", 2.0, Enforced),
    ("runners_vs_impacts_off", 1.3, Enforced),
    ("long_tick_vs_impacts_off", 1.3, Enforced),
    ("first_hit_vs_later", 2.0, Enforced),
    ("felling_vs_falling", 2.0, Enforced),
    ("props_idle_vs_plain", 1.5, Enforced),
    ("pearl_vs_plain", 1.5, Enforced),
    ("resets_vs_teleports", 2.0, Enforced),
    ("resets_among_robots_vs_teleports", 2.0, Enforced),
    ("moving_zone_vs_still", 2.0, Enforced),
    ("not_pushable_vs_pushable", 2.0, Enforced),
    ("prop_start_growth", 2.0, Enforced),
    ("prop_rest_growth", 2.0, Enforced),
    ("prop_reset_growth", 2.0, Enforced),
    ("prop_return_growth", 2.0, Enforced),
    ("required_prop_kib", 16.0, Enforced),
    ("level_tick_p99_ms", 4.0, Enforced),
];

/// The figures so far that are over an enforced bound.
static BROKEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// Prints a figure, and holds it to its bound.
pub fn bounded(name: &str, value: f64) {
    figure(name, value);
    let bound = BOUNDS.iter().find(|bound| bound.0 == name);
    let &(name, most, check) = bound.expect("the figure is listed in BOUNDS");
    if value <= most {
        return;
    }
    match check {
        Enforced => {
            eprintln!("bench: {name} is over its bound of {most}");
            BROKEN.lock().unwrap().push(name);
        }
        Reported => eprintln!("bench: {name} is over its bound of {most}, which is not enforced"),
    }
}

/// Fails if any figure was over an enforced bound.
pub fn verdict() -> Result<(), Failure> {
    match &BROKEN.lock().unwrap()[..] {
        [] => Ok(()),
        names => Err(format!("over an enforced bound: {}", names.join(", ")).into()),
    }
}
