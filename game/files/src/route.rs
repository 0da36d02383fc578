//! The solution of a room, as a `.route` file.

use knockabout_support::{Document, Problem};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// What the pilot does in one room. Places are in metres in the room's own scene, and names are
/// those of nodes.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    #[serde(default = "first_version")]
    pub version: u32,
    #[serde(default)]
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// To this X and Z.
    Walk(f32, f32),
    /// Jumps, and steers to land on this X and Z.
    Jump(f32, f32),
    /// Pulls a prop that is in reach, until it is held.
    Fetch(String),
    /// Moves the hold point this much farther out.
    Reach(f32),
    /// Walks until what is held hangs at this point.
    Carry(f32, f32, f32),
    Drop,
    /// Carries what is held to a socket, until the socket has it.
    Offer(String),
    /// At a robot's chest, with this charge from 0 to 1.
    Throw(String, f32),
    /// Throws a pearl at a node.
    Pearl(Pearl, String),
    Recall(Pearl),
    /// In seconds.
    Wait(f32),
    Until(Condition),
    /// Takes a prop by one of its nodes, such as a handle, and pulls until the next `Drop`.
    Tug(String),
    /// Turns the view to a node.
    Look(String),
    /// Goes back this many steps, unless the condition holds.
    Retry(usize, Condition),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Pearl {
    Pulling,
    Pushing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Condition {
    /// A switch is on.
    On(String),
    /// A node is within some metres of a point.
    Near(String, (f32, f32, f32), f32),
    /// A body is on the move, or is not.
    Moving(String),
    Still(String),
    Reset(String),
    Flinched(String),
    Recovered(String),
    KnockedDown(String),
}

fn first_version() -> u32 {
    1
}

impl Step {
    /// The node whose place explains why this step is stuck.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::Fetch(name)
            | Self::Tug(name)
            | Self::Throw(name, _)
            | Self::Until(Condition::Near(name, ..)) => Some(name),
            _ => None,
        }
    }
}

impl Document for Route {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        self.steps.iter().enumerate().try_for_each(|(index, step)| {
            const PLACE: RangeInclusive<f32> = -1000.0..=1000.0;
            let (name, numbers, range) = match *step {
                Step::Throw(_, charge) => ("Throw", vec![charge], 0.0..=1.0),
                Step::Wait(seconds) => ("Wait", vec![seconds], 0.0..=20.0),
                Step::Walk(x, z) => ("Walk", vec![x, z], PLACE),
                Step::Jump(x, z) => ("Jump", vec![x, z], PLACE),
                Step::Reach(metres) => ("Reach", vec![metres], PLACE),
                Step::Carry(x, y, z) => ("Carry", vec![x, y, z], PLACE),
                Step::Until(Condition::Near(_, (x, y, z), radius)) => {
                    ("Near", vec![x, y, z, radius], PLACE)
                }
                Step::Retry(count, _) => ("Retry", vec![count as f32], 1.0..=index as f32),
                _ => return Ok(()),
            };
            numbers
                .into_iter()
                .try_for_each(|number| Problem::check_range(name, number, range.clone()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_route_keeps_every_step() {
        let text = include_str!("../../../tests/fixtures/v1.route");
        let route = Route::from_bytes("v1.route".as_ref(), text.as_bytes()).unwrap();
        let read: Vec<_> = route
            .steps
            .iter()
            .map(|step| format!("{step:?},"))
            .collect();
        let written = text.lines().filter(|line| line.starts_with("        "));
        assert_eq!(read, written.map(str::trim).collect::<Vec<_>>());
    }
}
