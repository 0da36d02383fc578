//! Keeps files in step with the stock Inspector. Its undo saves before it reverts, and panics on a list
//! that a text editor has shortened. Its paste never saves, and it writes over a file that was broken
//! after it was loaded. So each of its commands is swapped, once it has run, for a [`Rewrite`].

use super::{
    file::{self, Rewrite, Tunable},
    settle::settle,
};
use fyrox::asset::manager::ResourceManager;
use fyroxed_base::{Editor, command::Command, message::Message};
use std::{fs, path::PathBuf, sync::mpsc::Sender};

struct Before {
    path: PathBuf,
    in_memory: Tunable,
    on_disk: Vec<u8>,
}

/// The command that is running, and each loaded file as it was before.
struct Running {
    /// It is not being undone or redone, so it is the last on the stack.
    is_new: bool,
    files: Vec<Before>,
}

pub struct InspectorSync {
    running: Option<Running>,
    faults: Sender<String>,
}

impl InspectorSync {
    /// `faults` hears why an undo or a redo could not change its file.
    pub fn new(faults: Sender<String>) -> Self {
        Self {
            running: None,
            faults,
        }
    }

    pub fn before_command(&mut self, message: &Message, resources: &ResourceManager) {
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
        self.running = Some(Running {
            is_new: matches!(message, Message::DoCommand(_)),
            files: paths.filter_map(before).collect(),
        });
    }

    /// Call before the next command runs. Returns why this one was taken back, if it was.
    pub fn after_command(&mut self, editor: &mut Editor) -> Option<String> {
        let Running { is_new, files } = self.running.take()?;
        let resources = editor.engine.resource_manager.clone();
        let changed = |before: Before| Some((before.edited(&resources)?, before));
        let (now, before) = files.into_iter().find_map(changed)?;
        let saved = before.save(now, &resources);
        editor.message_sender.send(Message::ForceSync);
        let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
        if is_new {
            stack.commands.pop();
            stack.commands.extend(saved.iter().map(|bytes| {
                Command::new(Rewrite {
                    resources: resources.clone(),
                    path: before.path.clone(),
                    from: bytes.clone(),
                    to: before.on_disk.clone(),
                    faults: self.faults.clone(),
                })
            }));
            stack.top = stack.commands.len().checked_sub(1);
        }
        saved.err()
    }
}

impl Before {
    /// What is in memory now, if the command changed it. The editor may also have reloaded the file.
    fn edited(&self, resources: &ResourceManager) -> Option<Tunable> {
        let now = Tunable::in_memory(resources, &self.path).filter(|now| *now != self.in_memory)?;
        let on_disk = Tunable::parse(&self.path, &self.on_disk);
        (on_disk.as_ref() != Ok(&now)).then_some(now)
    }

    /// Returns the file's new bytes. If they cannot stand, the file and memory are as they were.
    fn save(&self, mut now: Tunable, resources: &ResourceManager) -> Result<Vec<u8>, String> {
        let path = &self.path;
        settle(&mut now, &self.in_memory);
        let text = match Tunable::parse(path, &self.on_disk) {
            // It holds someone's typing.
            Err(fault) => Err(format!("{fault}\nMend it in a text editor first.")),
            Ok(_) => (now.text()).map_err(|fault| format!("{}: {fault}", path.display())),
        };
        let saved = text.and_then(|text| file::write(path, text.as_bytes()).map(|()| text.into()));
        if saved.is_ok() {
            Tunable::reload(resources, path);
        } else {
            self.in_memory.put_in_memory(resources, path);
            file::write(path, &self.on_disk)?;
        }
        saved
    }
}
