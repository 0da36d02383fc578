//! The Fyrox editor, with the game and the Knockabout plugin.

mod gizmos;
mod kit;

use clap::Parser;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use game::{FIRST_ROOM, Game};
use knockabout_editor::KnockaboutPlugin;
use std::{path::PathBuf, process::ExitCode};

/// The Fyrox editor, with the Knockabout game and plugin
#[derive(Parser)]
#[command(name = "Knockabout editor", version)]
struct Arguments {
    /// The scenes to open, given from the project's root
    #[arg(default_value = FIRST_ROOM)]
    scenes: Vec<PathBuf>,
}

fn edit(scenes: Vec<PathBuf>) -> Result<(), String> {
    // Before the editor exists, since it scans whatever folder it is made in.
    game::enter_project()?;
    let working_directory = std::env::current_dir().map_err(|error| error.to_string())?;
    let inside = |scene: PathBuf| {
        let found = working_directory
            .canonicalize()
            .and_then(|root| Ok((root, scene.canonicalize()?)));
        let relative = found
            .ok()
            .and_then(|(root, path)| Some(path.strip_prefix(root).ok()?.to_owned()));
        relative.ok_or_else(|| {
            format!(
                "{} is not in this project; give a path from its root",
                scene.display()
            )
        })
    };
    let scenes = scenes.into_iter().map(inside).collect::<Result<_, _>>()?;
    let event_loop =
        EventLoop::new().map_err(|_| "there is no display, and the editor needs one")?;
    let mut editor = Editor::new(Some(StartupData {
        working_directory,
        scenes,
        named_objects: false,
    }));
    editor.add_game_plugin(Game::default());
    editor.add_editor_plugin(KnockaboutPlugin::default());
    editor.add_editor_plugin(kit::KitPlugin::default());
    editor.run(event_loop);
    Ok(())
}

fn main() -> ExitCode {
    if let Err(failure) = edit(Arguments::parse().scenes) {
        eprintln!("error: {failure}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
