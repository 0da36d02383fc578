//! The `knockabout` command: rigs any character, measures and films hits on it and checks scenes, with no window.

mod canonical;
mod character;
mod check;
mod files;
mod film;
mod foreign;
mod hit;
mod logged;
mod open;
mod rig;
mod skin;
mod terminal;
mod trial;

use clap::{
    Parser, Subcommand,
    builder::{PathBufValueParser, TypedValueParser},
};
use std::{path::PathBuf, process::ExitCode};

/// One message for the user, with its fix.
type Failure = Box<dyn std::error::Error>;

/// Tools for Knockabout's characters, scenes and profiles
#[derive(Parser)]
#[command(name = "knockabout", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Finds mistakes in scenes, prefabs, profiles and models
    Check(check::Options),
    /// Draws a strip or an animation of a character that is hit
    Film(film::Options),
    /// Hits a character and prints, as CSV, how each limb moves against an unhit twin
    Hit(hit::Options),
    /// Writes a prefab with a fitted ragdoll and the HitReact script
    Rig(rig::Options),
}

/// A parser for a number within a range, which also keeps out NaN.
fn within(low: f32, high: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text
            .parse()
            .ok()
            .filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("use a number from {low} to {high}"))
    }
}

/// A parser for a path, which on any system may be typed with backslashes.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| match path.to_str() {
        Some(typed) if cfg!(not(windows)) && !path.exists() => typed.replace('\\', "/").into(),
        _ => path,
    })
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Check(options) => check::run(&options),
        Command::Film(options) => film::run(&options),
        Command::Hit(options) => hit::run(&options),
        Command::Rig(options) => rig::run(&options),
    };
    result.map_or_else(
        |failure| {
            terminal::tell(format_args!("error: {failure}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
