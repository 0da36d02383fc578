//! Writes the game's own models, sounds, prefabs and rooms into `data`.
//!
//! The written files are what ships and what designers edit. This runs only when asked.

mod art;
mod geometry;
mod kit;
mod ledger;
mod letters;
mod music;
mod paint;
mod prefabs;
mod props;
mod robot;
mod rooms;
mod scenery;
mod site;
mod sounds;

use clap::Parser;
use fyrox::asset::io::FsResourceIo;
use game::{Cue, project};
use knockabout_support::headless::Headless;
use ledger::Ledger;
use std::{path::Path, process::ExitCode, sync::Arc};
use strum::IntoEnumIterator;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Writes the game's own files into data/, leaving alone any that were edited since
#[derive(Parser)]
struct Arguments {
    /// Replace edited files too
    #[arg(long)]
    force: bool,
}

fn write_all(arguments: &Arguments) -> Result<()> {
    if !Path::new("data").is_dir() {
        return Err("there is no data folder here; run this from the project's root".into());
    }
    let mut ledger = Ledger::open(if arguments.force {
        ledger::Edits::Replace
    } else {
        ledger::Edits::Keep
    });
    for (name, text) in hit_react::shipped::files() {
        ledger.write(
            &format!("{}/{name}", hit_react::shipped::FOLDER),
            text.as_bytes(),
        )?;
    }
    ledger.write(art::WHITE, &art::white_png()?)?;
    ledger.write(art::TILE, &art::tile_png()?)?;
    ledger.write(project::DOT, &art::dot_png()?)?;
    ledger.write(site::JOLT, include_bytes!("jolt.hitreact"))?;
    for cue in Cue::iter() {
        ledger.write(&cue.path(), &sounds::wav(cue)?)?;
    }
    ledger.write(project::MUSIC, &music::wav()?)?;
    ledger.write(paint::SHADER, include_bytes!("paint.shader"))?;
    ledger.write(prefabs::ROBOT_MODEL, &robot::glb(art::ORANGE)?)?;
    ledger.write(prefabs::PLAYER_MODEL, &robot::glb(art::TEAL)?)?;

    let engine =
        Headless::new(Arc::new(FsResourceIo), game::register).map_err(|error| error.to_string())?;
    let art = art::Art::new(&engine.engine.resource_manager);
    for paint in paint::Paint::iter() {
        ledger.write(&paint.path(), paint.file(&art)?.as_bytes())?;
    }
    art.resources.update_or_load_registry();
    for part in kit::Part::iter() {
        ledger.write_scene(&part.path(), part.build(&art))?;
    }
    for scenery in scenery::Scenery::iter() {
        ledger.write_scene(&scenery.path(), scenery.build(&art))?;
    }
    ledger.write_scene(project::FACES, robot::faces::prefab(&art))?;
    ledger.write_scene(prefabs::GIANT, prefabs::giant(&art)?)?;
    ledger.write_scene(prefabs::ROBOT, prefabs::robot(&art)?)?;
    ledger.write_scene(project::PLAYER, prefabs::player(&art)?)?;
    ledger.write_scene(project::DAYLIGHT, prefabs::daylight())?;
    for prop in props::Prop::iter() {
        ledger.write_scene(&prop.path(), prop.build(&art))?;
    }
    art.resources.update_or_load_registry();
    rooms::write_all(&art, &mut ledger)?;
    art.resources.update_or_load_registry();
    engine
        .take_log()
        .for_each(|message| eprint!("{}", message.content));
    Ok(())
}

fn main() -> ExitCode {
    if let Err(failure) = write_all(&Arguments::parse()) {
        eprintln!("error: {failure}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
