//! Runs the game. The editor's Play button needs this package to be called `executor`.

use clap::Parser;
use fyrox::{
    asset::io::FsResourceIo,
    core::log::MessageKind,
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use game::{FIRST_ROOM, Game, autoplay};
use knockabout_support::headless::Headless;
use std::{path::Path, process::ExitCode, sync::Arc};

/// The Knockabout game
#[derive(Parser)]
#[command(name = "Knockabout", version)]
struct Arguments {
    /// Play this scene, given from the project's root
    #[arg(long, value_name = "FILE", default_value = FIRST_ROOM)]
    override_scene: String,
    /// Play the room by itself with no window, and print what happened
    #[arg(long)]
    headless: bool,
}

fn play_in_window(event_loop: EventLoop<()>, scene: String) {
    let window = WindowAttributes::default()
        .with_title("Knockabout")
        .with_inner_size(LogicalSize::new(1280, 720));
    let graphics = GraphicsContextParams {
        window_attributes: window,
        vsync: true,
        ..Default::default()
    };
    let mut executor = Executor::from_params(Some(event_loop), graphics);
    // Its watcher covers the whole folder and is never read. The libraries follow their own files.
    executor.set_resource_hot_reloading_enabled(false);
    // Or a hitch would reach the physics as one long step.
    executor.set_throttle_threshold(f32::MAX);
    executor.add_plugin(Game::playing(scene));
    executor.run();
}

fn play_by_itself(scene: &str) -> Result<(), String> {
    let mut engine =
        Headless::new(Arc::new(FsResourceIo), game::register).map_err(|error| error.to_string())?;
    let loaded = engine.load(Path::new(scene)).map_err(|error| {
        format!("{scene} cannot be played ({error}); save it again in the editor")
    })?;
    let report = autoplay::play(&mut engine, loaded);
    report.entries.iter().for_each(|entry| println!("{entry}"));
    let logged = engine
        .take_log()
        .inspect(|message| eprint!("{}", message.content));
    match (
        report.stuck_at,
        logged
            .filter(|message| message.kind == MessageKind::Error)
            .count(),
    ) {
        (Some(step), _) => Err(format!("the room was not finished: stuck {step}")),
        (None, 0) => {
            println!("Finished the room in {:.1} s of game time.", report.seconds);
            Ok(())
        }
        (None, errors) => Err(format!("the engine logged {errors} errors")),
    }
}

fn play(arguments: Arguments) -> Result<(), String> {
    game::enter_project()?;
    let scene = arguments.override_scene;
    if !Path::new(&scene).is_file() {
        return Err(format!(
            "{scene} cannot be found; give --override-scene a path from the project's root"
        ));
    }
    if !arguments.headless {
        if let Ok(event_loop) = EventLoop::new() {
            play_in_window(event_loop, scene);
            return Ok(());
        }
        println!("There is no display, so the room plays by itself, without a window.");
    }
    play_by_itself(&scene)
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
