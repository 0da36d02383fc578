//! A file as it was last read, and the edits that are saved to it.

use super::{
    file::{Rewrite, Tunable},
    form::Note,
};
use fyroxed_base::Editor;
use knockabout_support::FileError;
use std::{path::Path, sync::mpsc::Sender};

pub struct Open {
    pub path: String,
    pub bytes: Vec<u8>,
    pub contents: Result<Tunable, FileError>,
    /// Why the last edit was not saved.
    pub refusal: Option<Note>,
}

impl Open {
    pub fn read(path: &str) -> Self {
        let (file, bytes) = (Path::new(path), std::fs::read(path));
        let contents = match &bytes {
            Ok(bytes) => Tunable::parse(file, bytes),
            Err(error) => Err(FileError::new(file, format!("cannot be read ({error})"))),
        };
        Self {
            path: path.into(),
            bytes: bytes.unwrap_or_default(),
            contents,
            refusal: None,
        }
    }

    /// Writes an edit of `field` as one undo step, unless it would not load again.
    pub fn save(
        &mut self,
        editor: &Editor,
        edited: Tunable,
        field: String,
        faults: &Sender<String>,
    ) {
        self.refusal = None;
        match edited.text() {
            Ok(_) if self.contents.as_ref() == Ok(&edited) => {}
            Ok(text) => {
                editor.message_sender.do_command(Rewrite {
                    resources: editor.engine.resource_manager.clone(),
                    path: self.path.clone().into(),
                    from: std::mem::replace(&mut self.bytes, text.clone().into_bytes()),
                    to: text.into_bytes(),
                    faults: faults.clone(),
                });
                self.contents = Ok(edited);
            }
            Err(fault) => self.refusal = Some((field, format!("Not saved: {fault}"))),
        }
    }
}
