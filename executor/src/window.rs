//! The engine's executor, set up for the game.

use fyrox::{
    core::log::{Log, LogMessage, MessageKind},
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use game::{Driver, Game, Launch};
use std::{panic, process, sync::mpsc};

/// The engine reports a missing sound device and a read-only folder, and goes on without them.
pub fn is_harmless(message: &LogMessage) -> bool {
    [
        "audio output device",
        "Unable to write the resource registry",
    ]
    .iter()
    .any(|words| message.content.contains(words))
}

/// The engine panics where it cannot start OpenGL, with no way to ask it first.
fn explain_missing_opengl() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let in_start_up = info.location().is_some_and(|place| {
            place.file().contains("glutin") || place.file().contains("fyrox-graphics-gl")
        });
        let text = info.payload_as_str().unwrap_or_default();
        if !in_start_up && !text.contains("Unable to initialize graphics context") {
            return usual(info);
        }
        eprintln!(
            "error: the game needs OpenGL 3.3, which did not work on this display. Install or update \
             the graphics driver, or run with --headless.\nThe engine said: {text}"
        );
        process::exit(1);
    }));
}

/// Runs until the game ends. Returns how many errors the engine logged, if the pilot played.
pub fn play(event_loop: EventLoop<()>, launch: Launch) -> usize {
    explain_missing_opengl();
    let (listener, log) = mpsc::channel();
    // The messages pile up until the end, which a person may put off for hours.
    if launch.driver == Driver::Pilot {
        Log::add_listener(listener);
    }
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
    executor.add_plugin(Game::new(launch));
    executor.run();
    log.try_iter()
        .filter(|message| message.kind == MessageKind::Error && !is_harmless(message))
        .count()
}
