//! Plays rooms through the player's own intents, by the routes that their checkpoints name.

mod hands;
mod journal;
mod pilot;

pub use journal::{Entry, Happening};
use knockabout_game_files::route;
pub use pilot::Pilot;

pub(crate) use journal::Journal;

use crate::{RoomChain, level, prelude::*, project};
use fyrox::asset::io::FsResourceIo;
use knockabout_support::headless::Headless;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use whalium::StreamedRoom;

const DT: f32 = 1.0 / 60.0;

/// How a run went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What happened, in order.
    pub entries: Vec<Entry>,
    /// The step that it could not finish, if it did not reach the exit.
    pub stuck_at: Option<String>,
    /// Game time, in seconds.
    pub seconds: f32,
}

impl Report {
    /// The run in one line of JSON, with the number of errors that the engine logged.
    pub fn summary(&self, errors: usize) -> String {
        let count = |test: fn(&Happening) -> bool| {
            self.entries
                .iter()
                .filter(|entry| test(&entry.happening))
                .count()
        };
        format!(
            r#"{{"finished": {}, "rooms": {}, "seconds": {:.1}, "hits": {}, "knock_downs": {}, "resets": {}, "errors": {errors}}}"#,
            self.stuck_at.is_none(),
            count(|happening| *happening == Happening::ReachedExit),
            self.seconds,
            count(|happening| matches!(happening, Happening::Flinched { .. })),
            count(|happening| matches!(happening, Happening::KnockedDown { .. })),
            count(|happening| matches!(happening, Happening::Reset { .. })),
        )
    }
}

/// Has each streamed room appear on a fixed tick, since game time outruns the disk without a window.
pub fn stream_in_step(graph: &mut Graph) {
    for room in RoomChain::in_order(graph) {
        if let Ok(room) = graph.try_get_script_of_mut::<StreamedRoom>(room) {
            *room.appear_after_ticks = Some(120);
        }
    }
}

fn run(
    engine: &mut Headless,
    mut scene: Scene,
    room: u32,
    mut timed: impl FnMut(Duration),
) -> Report {
    if let Err(fault) = level::prepare(&mut scene, &engine.engine.resource_manager, room) {
        return Report {
            stuck_at: Some(fault),
            ..Report::default()
        };
    }
    stream_in_step(&mut scene.graph);
    let mut pilot = Pilot::new(&mut scene.graph);
    let scene = engine.add(scene);
    while pilot.steer(&mut engine.engine.scenes[scene].graph, DT) {
        let start = Instant::now();
        engine.tick(DT);
        timed(start.elapsed());
    }
    pilot.report().clone()
}

/// Plays `scene` from its start, as fast as the machine allows.
pub fn play(engine: &mut Headless, scene: Scene) -> Report {
    play_from(engine, scene, 1)
}

/// Plays `scene` from a room, counted from 1.
pub fn play_from(engine: &mut Headless, scene: Scene, room: u32) -> Report {
    run(engine, scene, room, drop)
}

/// Plays the whole level in the working directory, and returns how long each of the engine's ticks took.
pub fn tick_times() -> Result<Vec<Duration>, String> {
    let mut engine = Headless::new(Arc::new(FsResourceIo), crate::register)
        .map_err(|error| error.to_string())?;
    let scene = engine
        .load(project::LEVEL.as_ref())
        .map_err(|error| format!("{}: {error}", project::LEVEL))?;
    let mut times = Vec::new();
    run(&mut engine, scene, 1, |time| times.push(time))
        .stuck_at
        .map_or(Ok(times), Err)
}
