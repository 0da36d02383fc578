//! Keeps files in step with the stock Inspector. Its undo saves before it reverts, its paste never
//! saves, and it writes over a file that was broken after it was loaded.

use super::{file::Tunable, settle::settle};
use fyrox::asset::manager::ResourceManager;
use fyroxed_base::{Editor, message::Message};
use knockabout_support::atomic;
use std::{
    fs,
    path::{Path, PathBuf},
};

struct Before {
    path: PathBuf,
    in_memory: Tunable,
    on_disk: Vec<u8>,
}

/// Each loaded file as it was before the commands that are running.
#[derive(Default)]
pub struct Keeper(Option<Vec<Before>>);

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    atomic::write(path, bytes).map_err(|error| {
        format!(
            "{} cannot be written ({error}); make it writable",
            path.display()
        )
    })
}

impl Keeper {
    pub fn before_command(&mut self, resources: &ResourceManager) {
        self.0.get_or_insert_with(|| {
            let loaded = resources.state().resources();
            let paths = loaded
                .iter()
                .filter_map(|resource| resources.resource_path(resource));
            let before = |path: PathBuf| {
                Some(Before {
                    in_memory: Tunable::in_memory(resources, &path)?,
                    on_disk: fs::read(&path).ok()?,
                    path,
                })
            };
            paths.filter_map(before).collect()
        });
    }

    /// Returns why the commands must be undone, if they must.
    pub fn after_commands(&mut self, editor: &Editor) -> Option<String> {
        let files = self.0.take()?.into_iter();
        files.filter_map(|before| before.keep(editor).err()).last()
    }
}

impl Before {
    fn keep(self, editor: &Editor) -> Result<(), String> {
        let (resources, path) = (&editor.engine.resource_manager, &self.path);
        let Some(mut now) =
            Tunable::in_memory(resources, path).filter(|now| *now != self.in_memory)
        else {
            return Ok(());
        };
        if let Err(fault) = Tunable::parse(path, &self.on_disk) {
            // It holds someone's typing.
            write(path, &self.on_disk)?;
            return Err(format!("{fault}\nMend it in a text editor first."));
        }
        settle(&mut now, &self.in_memory);
        let text = now
            .text()
            .map_err(|fault| format!("{}: {fault}", path.display()))?;
        let on_disk = fs::read(path)
            .ok()
            .and_then(|bytes| Tunable::parse(path, &bytes).ok());
        if on_disk != Some(now) {
            write(path, text.as_bytes())?;
        }
        Tunable::reload(resources, path);
        editor.message_sender.send(Message::ForceSync);
        Ok(())
    }
}
