//! How much of a room's solution the player has been told.

use crate::{Hint, prelude::*};
use fyrox::fxhash::FxHashMap;

/// The next line comes by itself after this many seconds on one step.
const PATIENCE: f32 = 120.0;

/// What the HUD shows.
#[derive(Debug, Default, PartialEq)]
pub struct Advice<'a> {
    pub controls: Option<&'a str>,
    pub solution: Option<&'a str>,
    /// What the hint key would give.
    pub offer: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    /// How many of its lines have been told.
    told: usize,
    /// Seconds since the last.
    waited: f32,
}

/// It keeps each step's record, since a fall takes the player back to an earlier one.
#[derive(Debug, Default)]
pub struct Help(FxHashMap<Handle<Node>, Step>);

/// The lines that a step has, each with what to call it.
fn lines(hint: &Hint) -> impl Iterator<Item = (&'static str, &str)> {
    let both = [
        ("Hint", hint.nudge.as_str()),
        ("Answer", hint.answer.as_str()),
    ];
    both.into_iter().filter(|(_, line)| !line.is_empty())
}

impl Help {
    /// Call in each tick of play with hints on. `is_asked` if the key was pressed.
    pub fn update(&mut self, graph: &Graph, checkpoint: Handle<Node>, is_asked: bool, dt: f32) {
        let Some((node, hint)) = Hint::current(graph, checkpoint) else {
            return;
        };
        let step = self.0.entry(node).or_default();
        step.waited += dt;
        if is_asked || step.waited > PATIENCE {
            *step = Step {
                told: (step.told + 1).min(lines(hint).count()),
                waited: 0.0,
            };
        }
    }

    pub fn advice<'a>(
        &self,
        graph: &'a Graph,
        checkpoint: Handle<Node>,
        has_hints: bool,
    ) -> Advice<'a> {
        let Some((node, hint)) = Hint::current(graph, checkpoint) else {
            return Advice::default();
        };
        let told = self.0.get(&node).map_or(0, |step| step.told);
        let lines = || lines(hint).filter(|_| has_hints);
        Advice {
            controls: Some(hint.text.as_str()).filter(|text| !text.is_empty()),
            solution: lines().take(told).last().map(|(_, line)| line),
            offer: lines().nth(told).map(|(name, _)| name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

    fn room(nudge: &str) -> (Graph, Handle<Node>) {
        let (mut graph, mut hint) = (Graph::new(), Hint::default());
        (*hint.text, *hint.nudge, *hint.answer) = ("Jump".into(), nudge.into(), "Climb".into());
        let step = PivotBuilder::new(BaseBuilder::new().with_script(hint)).build(&mut graph);
        let checkpoint = PivotBuilder::new(BaseBuilder::new().with_child(step)).build(&mut graph);
        (graph, checkpoint.to_base())
    }

    #[test]
    fn the_nudge_comes_after_two_minutes_and_the_answer_after_four() {
        let ((graph, checkpoint), mut help) = (room("Look up"), Help::default());
        let told = [119.0, 2.0, 118.0, 3.0, 500.0].map(|seconds| {
            help.update(&graph, checkpoint, false, seconds);
            let advice = help.advice(&graph, checkpoint, true);
            assert_eq!(advice.controls, Some("Jump"));
            advice.solution
        });
        assert_eq!(
            told,
            [
                None,
                Some("Look up"),
                Some("Look up"),
                Some("Climb"),
                Some("Climb")
            ]
        );
    }

    #[test]
    fn the_key_gives_the_next_line_that_there_is_and_the_setting_leaves_only_the_controls() {
        let ((graph, checkpoint), mut help) = (room(""), Help::default());
        assert_eq!(help.advice(&graph, checkpoint, true).offer, Some("Answer"));
        help.update(&graph, checkpoint, true, 0.0);
        let [on, off] = [true, false].map(|has_hints| help.advice(&graph, checkpoint, has_hints));
        assert_eq!((on.solution, on.offer), (Some("Climb"), None));
        assert_eq!(
            off,
            Advice {
                controls: Some("Jump"),
                ..Advice::default()
            }
        );
    }
}
