//! The ways in which a game, or a slow machine, bends time.

use crate::{TICK, audit::Audit};
use fyrox::rand::{Rng, rngs::StdRng};
use tests::Stage;

#[derive(Clone, Copy, Debug, Default)]
pub enum Pace {
    #[default]
    Usual,
    /// Ticks of this many seconds.
    Ticks(f32),
    /// Physics steps of this many seconds.
    Steps(f32),
    PhysicsOff,
}

impl Pace {
    /// Sets up the coming tick.
    pub fn apply(self, stage: &mut Stage) {
        stage.dt = if let Self::Ticks(seconds) = self {
            seconds
        } else {
            TICK
        };
        let physics = &mut stage.graph_mut().physics;
        physics.integration_parameters.dt = if let Self::Steps(seconds) = self {
            Some(seconds)
        } else {
            None
        };
        *physics.enabled = !matches!(self, Self::PhysicsOff);
    }
}

#[derive(Default)]
pub struct Clock {
    pace: Pace,
    ticks_left: u32,
}

impl Clock {
    /// The pace of the coming tick.
    pub fn advance(&mut self, random: &mut StdRng, audit: &mut Audit) -> Pace {
        if self.ticks_left == 0 {
            let (what, pace, most_ticks) = match random.gen_range(0..1000) {
                0 | 1 => ("hitches", Pace::Ticks(random.gen_range(0.05..=1.0)), 1),
                2 => ("zero_steps", Pace::Ticks(0.0), 60),
                3 => (
                    "tiny_steps",
                    Pace::Ticks(TICK * 0.1_f32.powf(random.gen_range(1.0..5.0))),
                    60,
                ),
                4 => (
                    "slow_physics",
                    Pace::Steps(TICK * random.gen_range(0.05..0.5)),
                    60,
                ),
                5 => ("paused_physics", Pace::PhysicsOff, 60),
                _ => return Pace::Usual,
            };
            (self.pace, self.ticks_left) = (pace, random.gen_range(1..=most_ticks));
            audit.note(what, (pace, self.ticks_left));
        }
        self.ticks_left -= 1;
        self.pace
    }
}
