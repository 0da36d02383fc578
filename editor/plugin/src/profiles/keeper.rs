//! Keeps files in step with the stock Inspector, whose undo saves before it reverts, and whose
//! paste never saves.

use super::file::Tunable;
use fyrox::{asset::manager::ResourceManager, core::log::Log};
use knockabout_support::atomic;
use std::path::PathBuf;

/// What was in memory before this tick's commands.
#[derive(Default)]
pub struct Keeper(Option<Vec<(PathBuf, Tunable)>>);

impl Keeper {
    pub fn before_command(&mut self, resources: &ResourceManager) {
        self.0.get_or_insert_with(|| {
            let loaded = resources.state().resources();
            let paths = loaded
                .iter()
                .filter_map(|resource| resources.resource_path(resource));
            paths
                .filter_map(|path| Some((path.clone(), Tunable::in_memory(resources, &path)?)))
                .collect()
        });
    }

    pub fn after_commands(&mut self, resources: &ResourceManager) {
        for (path, before) in self.0.take().unwrap_or_default() {
            let Some(now) = Tunable::in_memory(resources, &path).filter(|now| *now != before)
            else {
                continue;
            };
            // A file that does not parse holds someone's typing, and is never overwritten.
            let on_disk = std::fs::read(&path)
                .ok()
                .and_then(|bytes| Tunable::parse(&path, &bytes).ok());
            if on_disk.is_some_and(|on_disk| on_disk != now) {
                let written = now.text().and_then(|text| {
                    atomic::write(&path, text.as_bytes()).map_err(|error| error.to_string())
                });
                if let Err(fault) = written {
                    Log::err(format!("{} is not saved: {fault}", path.display()));
                }
                Tunable::reload(resources, &path);
            }
        }
    }
}
