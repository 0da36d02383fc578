//! Finds the game's files. The engine looks for them in the working directory only.

use std::{env, path::Path};

/// A small yard with one of everything, which the editor opens first. From the project's root.
pub const FIRST_ROOM: &str = "data/scene.rgs";
/// The nine rooms, the ending and the player.
pub const LEVEL: &str = "data/level.rgs";
/// The crowd to try profiles on.
pub const RANGE: &str = "data/range.rgs";
/// The prefab that a room gets when it is played by itself.
pub const PLAYER: &str = "data/prefabs/player.rgs";
/// The sun for such a room.
pub const DAYLIGHT: &str = "data/prefabs/daylight.rgs";
/// The texture of every spark and bead.
pub const DOT: &str = "data/textures/dot.png";

/// What the robots' screens can show.
pub const FACES: &str = "data/prefabs/faces.rgs";
/// The loop that plays all through the game.
pub const MUSIC: &str = "data/sounds/music.wav";

/// Makes the working directory the one that holds `data`: the program's own, as in a package, or else
/// the nearest at or above the present one, or above the program.
pub fn enter_project() -> Result<(), String> {
    let starts = [env::current_dir().ok(), env::current_exe().ok()];
    let beside = starts[1].as_deref().and_then(Path::parent);
    let above = starts.iter().flatten().flat_map(|start| start.ancestors());
    let mut folders = beside.into_iter().chain(above);
    let root: &Path = folders
        .find(|folder| folder.join(LEVEL).is_file())
        .ok_or(format!(
            "{LEVEL} cannot be found; run this from the project, or keep `data` beside the program"
        ))?;
    env::set_current_dir(root)
        .map_err(|error| format!("{} cannot be entered ({error})", root.display()))
}
