//! A tunable file of any kind, and the undoable change to one.

use fyrox::{
    asset::manager::ResourceManager,
    core::{SafeLock, Uuid, log::Log, reflect::Reflect},
};
use fyroxed_base::command::{CommandContext, CommandTrait};
use hit_react::{BoneData, Constraints, Muscles, Profile, shipped};
use knockabout_support::{
    Document, FileError,
    documents::{
        atomic,
        resource::{self, RonResource},
    },
};
use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::mpsc::Sender,
};
use whalium::ProjectSettings;

#[derive(Clone, Debug, PartialEq)]
pub enum Tunable {
    Profile(Profile),
    BoneData(BoneData),
    Muscles(Muscles),
    Constraints(Constraints),
    Settings(ProjectSettings),
}

macro_rules! each_kind {
    ($tunable:expr, $data:ident => $work:expr) => {
        match $tunable {
            Tunable::Profile($data) => $work,
            Tunable::BoneData($data) => $work,
            Tunable::Muscles($data) => $work,
            Tunable::Constraints($data) => $work,
            Tunable::Settings($data) => $work,
        }
    };
}

/// A path as our files spell it.
pub fn typed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Makes these the file's bytes, unless they are already.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let fault = |error| {
        format!(
            "{} cannot be written ({error}); make it writable",
            path.display()
        )
    };
    atomic::write(path, bytes).map_err(fault)
}

/// Writes a file unless it exists, and makes it known to the editor.
pub fn create(resources: &ResourceManager, path: &Path, bytes: &[u8]) -> Result<(), String> {
    let fault = |error: &dyn Display| {
        format!(
            "{} cannot be written ({error}); make its folder writable.",
            path.display()
        )
    };
    if !path.exists() {
        atomic::write(path, bytes).map_err(|error| fault(&error))?;
    }
    // A .meta that is left over keeps the id that scenes know the file by.
    let registry = resources.state().resource_registry.clone();
    let mut registry = registry.safe_lock();
    if registry.modify().read_metadata(path.to_owned()).is_err() {
        let id = registry.path_to_uuid(path).unwrap_or_else(Uuid::new_v4);
        let written = registry.modify().write_metadata(id, path.to_owned());
        written.map_err(|error| fault(&error))?;
    }
    Ok(())
}

/// Copies the shipped files that the project lacks into it, and returns how many there were.
pub fn add_shipped(resources: &ResourceManager) -> Result<usize, String> {
    let mut added = 0;
    for (name, text) in shipped::files() {
        let path = Path::new(shipped::FOLDER).join(name);
        added += usize::from(!path.exists());
        create(resources, &path, text.as_bytes())?;
    }
    Ok(added)
}

impl Tunable {
    /// The defaults of the kind that a path's extension stands for.
    pub fn kind_of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "hitreact" => Self::Profile(Default::default()),
            "bonedata" => Self::BoneData(Default::default()),
            "physanim" => Self::Muscles(Default::default()),
            "constraints" => Self::Constraints(Default::default()),
            "whalium" => Self::Settings(Default::default()),
            _ => return None,
        })
    }

    /// The project's tunable files, from its root.
    pub fn paths(resources: &ResourceManager) -> Vec<String> {
        let registry = resources.state().resource_registry.clone();
        let registry = registry.safe_lock();
        let tunable = |path: &&PathBuf| Self::kind_of(path).is_some() && path.is_file();
        let paths = registry.inner().values().filter(tunable);
        let mut paths: Vec<_> = paths.map(|path| typed(path)).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut tunable =
            Self::kind_of(path).ok_or_else(|| FileError::new(path, "is no profile"))?;
        each_kind!(&mut tunable, data => *data = Document::from_bytes(path, bytes)?);
        Ok(tunable)
    }

    /// The text of its file, or why it would not load again.
    pub fn text(&self) -> Result<String, String> {
        each_kind!(self, data => {
            data.check().map_err(|problem| problem.to_string())?;
            data.to_ron().map_err(|error| error.to_string())
        })
    }

    pub fn reflected(&mut self) -> &mut dyn Reflect {
        each_kind!(self, data => data)
    }

    pub fn profile(&self) -> Option<&Profile> {
        match self {
            Self::Profile(profile) => Some(profile),
            _ => None,
        }
    }

    /// What the editor has in memory for a path, if it has loaded it.
    pub fn in_memory(resources: &ResourceManager, path: &Path) -> Option<Self> {
        fn copy<T: RonResource>(resources: &ResourceManager, path: &Path) -> Option<T> {
            resources
                .try_find::<T>(path)?
                .data_ref()
                .as_loaded_ref()
                .cloned()
        }
        let mut tunable = Self::kind_of(path)?;
        each_kind!(&mut tunable, data => *data = copy(resources, path)?);
        Some(tunable)
    }

    /// Makes this the editor's copy in memory.
    pub fn put_in_memory(&self, resources: &ResourceManager, path: &Path) {
        fn put<T: RonResource>(data: &T, resources: &ResourceManager, path: &Path) -> Option<()> {
            *resources.try_find::<T>(path)?.data_ref().as_loaded_mut()? = data.clone();
            Some(())
        }
        each_kind!(self, data => put(data, resources, path));
    }

    /// Makes the editor's copy in memory what the file says.
    pub fn reload(resources: &ResourceManager, path: &Path) {
        fn of_kind<T: RonResource>(_: &T, resources: &ResourceManager, path: &Path) {
            resource::reload_now::<T>(resources, path);
        }
        if let Some(kind) = Self::kind_of(path) {
            each_kind!(&kind, data => of_kind(data, resources, path));
        }
    }
}

/// Replaces a file's bytes. Undo brings back the very bytes, comments included.
#[derive(Debug)]
pub struct Rewrite {
    pub resources: ResourceManager,
    pub path: PathBuf,
    /// What the file must hold for the change to go ahead.
    pub from: Vec<u8>,
    pub to: Vec<u8>,
    /// Hears why the file could not be changed.
    pub faults: Sender<String>,
}

impl CommandTrait for Rewrite {
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Tune {}", self.path.display())
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        let on_disk = std::fs::read(&self.path).unwrap_or_default();
        let written = if on_disk == self.from || on_disk == self.to {
            write(&self.path, &self.to)
        } else {
            let path = self.path.display();
            Err(format!(
                "{path} was changed by something else, so it is left as it is"
            ))
        };
        if let Err(fault) = written {
            Log::warn(&fault);
            drop(self.faults.send(fault));
        }
        Tunable::reload(&self.resources, &self.path);
        std::mem::swap(&mut self.from, &mut self.to);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
