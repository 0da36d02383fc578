//! Runs the game. The editor's Play button needs this package to be called `executor`.

mod window;

use clap::Parser;
use fyrox::{asset::io::FsResourceIo, core::log::MessageKind, event_loop::EventLoop};
use game::{
    Driver, Ending, Launch,
    autoplay::{self, Report},
    project::LEVEL,
};
use knockabout_support::headless::Headless;
use std::{path::Path, process::ExitCode, sync::Arc};

/// The Knockabout game
#[derive(Parser)]
#[command(name = "Knockabout", version)]
struct Arguments {
    /// Start in this room, counted from 1, with no title screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    room: Option<u32>,
    /// Let the game play by itself, and print what happened. Saves are left alone
    #[arg(long)]
    autoplay: bool,
    /// Open no window, and run as fast as the machine allows. It implies --autoplay
    #[arg(long)]
    headless: bool,
    /// Play this scene in place of the level, given from the project's root. Saves are left alone
    #[arg(long, value_name = "FILE")]
    override_scene: Option<String>,
    /// Print where the player is and looks, as a line of JSON for each frame
    #[arg(long, conflicts_with_all = ["autoplay", "headless"])]
    trace: bool,
    /// Run this many ticks of 1/60 s for each frame, whatever the clock says, for a recording
    #[arg(long, value_name = "N", conflicts_with = "headless", value_parser = clap::value_parser!(u32).range(1..=600))]
    ticks_per_frame: Option<u32>,
    /// Take gamepad events from stdin too, one to a line, such as `South 1` or `LeftY -0.5`
    #[arg(long, conflicts_with = "headless")]
    pad_from_stdin: bool,
}

fn conclude(report: &Report, errors: usize) -> Result<(), String> {
    report.entries.iter().for_each(|entry| println!("{entry}"));
    println!("{}", report.summary(errors));
    match (&report.stuck_at, errors) {
        (Some(fault), _) => Err(format!("it did not finish: {fault}")),
        (None, 0) => Ok(()),
        (None, errors) => Err(format!("the engine logged {errors} errors")),
    }
}

fn play_without_a_window(scene: &str, room: u32) -> Result<(), String> {
    let mut engine =
        Headless::new(Arc::new(FsResourceIo), game::register).map_err(|error| error.to_string())?;
    let loaded = engine.load(Path::new(scene)).map_err(|error| {
        format!("{scene} cannot be played ({error}); save it again in the editor")
    })?;
    let report = autoplay::play_from(&mut engine, loaded, room);
    let logged = engine
        .take_log()
        .filter(|message| !window::is_harmless(message));
    let logged = logged.inspect(|message| eprint!("{}", message.content));
    conclude(
        &report,
        logged
            .filter(|message| message.kind == MessageKind::Error)
            .count(),
    )
}

fn feed_pad(launch: &Launch) {
    for (line, number) in std::io::stdin().lines().zip(1..) {
        let fed = line
            .map_err(|error| error.to_string())
            .and_then(|line| launch.inject_pad_event(&line));
        if let Err(fault) = fed {
            eprintln!("error: line {number} of stdin: {fault}");
        }
    }
}

fn play(arguments: Arguments) -> Result<(), String> {
    game::enter_project()?;
    let scene = arguments.override_scene.as_deref().unwrap_or(LEVEL);
    if !Path::new(scene).is_file() {
        return Err(format!(
            "{scene} cannot be found; give --override-scene a path from the project's root"
        ));
    }
    let event_loop = (!arguments.headless).then(EventLoop::new);
    let Some(Ok(event_loop)) = event_loop else {
        if !arguments.headless {
            println!("There is no display, so the game plays by itself, without a window.");
        }
        return play_without_a_window(scene, arguments.room.unwrap_or(1));
    };
    let mut launch = Launch::default();
    (launch.scene, launch.room) = (arguments.override_scene, arguments.room);
    launch.ticks_per_frame = arguments.ticks_per_frame;
    launch.driver = match (arguments.autoplay, arguments.trace) {
        (true, _) => Driver::Pilot,
        (false, true) => Driver::TracedPerson,
        (false, false) => Driver::Person,
    };
    if arguments.pad_from_stdin {
        let launch = launch.clone();
        std::thread::spawn(move || feed_pad(&launch));
    }
    let errors = window::play(event_loop, launch.clone());
    match launch.ending() {
        Some(Ending::Failed(fault)) => Err(fault),
        Some(Ending::Piloted(report)) => conclude(&report, errors),
        _ if arguments.autoplay => Err("it did not finish: the window was closed".into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    play(Arguments::parse()).map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
