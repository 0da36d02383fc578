//! The player's files, in the browser's local storage. A file's path is its key.

use super::Folders;
use knockabout_support::{Document, FileError};
use std::path::Path;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn text(path: &Path) -> Option<String> {
    storage()?.get_item(path.to_str()?).ok()?
}

pub fn folders() -> Result<Folders, &'static str> {
    storage().ok_or("This browser lets the page store nothing")?;
    Ok(Folders {
        settings: "knockabout".into(),
        save: "knockabout".into(),
    })
}

pub fn read<T: Document>(path: &Path) -> Result<T, FileError> {
    let text = text(path).ok_or_else(|| FileError::new(path, "is not in the browser's storage"))?;
    T::from_bytes(path, text.as_bytes())
}

pub fn exists(path: &Path) -> bool {
    text(path).is_some()
}

pub use exists as is_readable;

pub fn rename(from: &Path, to: &Path) -> bool {
    let remove = || storage()?.remove_item(from.to_str()?).ok();
    text(from).is_some_and(|text| write(to, &text).is_ok()) && remove().is_some()
}

pub fn write(path: &Path, text: &str) -> Result<(), String> {
    let written = || storage()?.set_item(path.to_str()?, text).ok();
    written().ok_or("to the browser's storage; allow this site to store data".into())
}
