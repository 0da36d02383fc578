//! The player's files, in their home folder.

use super::Folders;
use knockabout_support::{Document, FileError, documents::atomic};
use std::{fs, path::Path};

pub fn folders() -> Result<Folders, &'static str> {
    let folders = directories::ProjectDirs::from("", "", "Knockabout");
    let folders = folders.ok_or("There is no home folder")?;
    Ok(Folders {
        settings: folders.config_dir().into(),
        save: folders.data_dir().into(),
    })
}

pub fn read<T: Document>(path: &Path) -> Result<T, FileError> {
    T::from_file(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_readable(path: &Path) -> bool {
    path.is_file() && fs::File::open(path).is_ok()
}

pub fn rename(from: &Path, to: &Path) -> bool {
    fs::rename(from, to).is_ok()
}

pub fn write(path: &Path, text: &str) -> Result<(), String> {
    atomic::write(path, text.as_bytes())
        .map_err(|error| format!("({error}); check the folder's permissions and free space"))
}
