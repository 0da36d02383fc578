//! Finds the game's files. The engine looks for them in the working directory only.

use std::{env, path::Path};

/// The scene that the game starts in, from the project's root.
pub const FIRST_ROOM: &str = "data/scene.rgs";

/// Makes the working directory the one that holds `data`: the nearest at or above the present one,
/// or else above the program.
pub fn enter_project() -> Result<(), String> {
    let starts = [env::current_dir().ok(), env::current_exe().ok()];
    let mut folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    let root: &Path = folders
        .find(|folder| folder.join(FIRST_ROOM).is_file())
        .ok_or(format!("{FIRST_ROOM} cannot be found; run this from the project, or keep `data` beside the program"))?;
    env::set_current_dir(root)
        .map_err(|error| format!("{} cannot be entered ({error})", root.display()))
}
