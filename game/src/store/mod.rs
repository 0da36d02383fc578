//! The player's own files: the save and the settings.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod medium;

pub use knockabout_game_files::{
    Action, Bindings, Button, Buttons, Input, Quality, Save, Settings,
};

use knockabout_support::{Document, Problem};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Where the player's files are.
struct Folders {
    settings: PathBuf,
    save: PathBuf,
}

/// Any file, read only for its version.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
}

impl Document for Header {
    const VERSION: u32 = u32::MAX;

    fn check(&self) -> Result<(), Problem> {
        Ok(())
    }
}

/// A value that is kept in a file. Whatever is wrong with the file, there is a value to go on with.
#[derive(Debug, Default)]
pub struct Stored<T> {
    /// What was read, or the default.
    pub value: T,
    /// `None` is never written.
    path: Option<PathBuf>,
}

fn is_newer<T: Document>(path: &Path) -> bool {
    medium::read::<Header>(path).is_ok_and(|header| header.version > T::VERSION)
}

/// Moves a damaged file to a name that is free, so that nothing is lost.
fn keep_aside(path: &Path) -> Option<PathBuf> {
    let mut names = (1..1000).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    let aside = names.find(|name| !medium::exists(name))?;
    medium::rename(path, &aside).then_some(aside)
}

impl<T: Document + Default> Stored<T> {
    /// Reads the file, if there is one. With the value comes what the player must be told.
    pub fn open(path: PathBuf) -> (Self, Option<String>) {
        let (mut value, mut writable, mut notice) = (T::default(), true, None);
        match medium::read(&path) {
            Ok(read) => value = read,
            Err(_) if !medium::exists(&path) => {}
            Err(error) => {
                let damaged = medium::is_readable(&path) && !is_newer::<T>(&path);
                let aside = damaged.then(|| keep_aside(&path)).flatten();
                writable = aside.is_some();
                notice = Some(match aside.as_deref().and_then(Path::file_name) {
                    Some(name) => format!("{error}. It was kept as {}.", name.display()),
                    None => format!("{error}. It was left alone, and changes will not be saved."),
                });
            }
        }
        let path = writable.then_some(path);
        (Self { value, path }, notice)
    }

    /// Writes the value, unless a newer release has written the file.
    pub fn write(&self) -> Result<(), String> {
        let Some(path) = self.path.as_ref().filter(|path| !is_newer::<T>(path)) else {
            return Ok(());
        };
        let text = self.value.to_ron().map_err(|error| error.to_string())?;
        medium::write(path, &text)
            .map_err(|fault| format!("{} cannot be written {fault}", path.display()))
    }
}

/// Both files, and what was wrong with them.
#[derive(Debug, Default)]
pub(crate) struct Store {
    pub settings: Stored<Settings>,
    pub save: Stored<Save>,
    pub notices: Vec<String>,
}

impl Store {
    /// The settings, with a save that is never read or written.
    pub fn without_save() -> Self {
        let mut store = Self::default();
        if let Some(folders) = store.folders() {
            let (settings, notice) = Stored::open(folders.settings.join("settings.ron"));
            store.settings = settings;
            store.tell(notice);
        }
        store
    }

    pub fn with_save() -> Self {
        let mut store = Self::without_save();
        if let Some(folders) = store.folders() {
            let (save, notice) = Stored::open(folders.save.join("save.ron"));
            store.save = save;
            store.tell(notice);
        }
        store
    }

    fn folders(&mut self) -> Option<Folders> {
        let lack = |lack| self.tell(Some(format!("{lack}, so nothing will be saved.")));
        medium::folders().map_err(lack).ok()
    }

    /// Shows a notice in the menus, once, and logs it.
    pub fn tell(&mut self, notice: Option<String>) {
        if let Some(notice) = notice.filter(|notice| !self.notices.contains(notice)) {
            fyrox::core::log::Log::warn(&notice);
            self.notices.push(notice);
        }
    }
}
