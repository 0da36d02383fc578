//! Finds the files that hits and profiles name.

use crate::shipped;
use fyrox::asset::{Resource, manager::ResourceManager, untyped::UntypedResource};
use knockabout_support::{
    FileError,
    resource::{self, RonResource},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A file's contents as of now.
pub struct Loaded<T> {
    /// The same for every name of one file.
    pub id: u64,
    /// For messages.
    pub name: String,
    pub data: Arc<T>,
}

/// Keeps what a character has used, so that the engine does not unload it.
pub struct Library {
    resources: ResourceManager,
    known: Vec<(PathBuf, UntypedResource, Source)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Project,
    Shipped,
}

impl Library {
    pub fn new(resources: ResourceManager) -> Self {
        Self {
            resources,
            known: Vec::new(),
        }
    }

    /// The file at a path, or with a bare name.
    pub fn named<T: RonResource>(&mut self, name: &str) -> Result<Loaded<T>, FileError> {
        let path = resource::project_path(&shipped::path_of(name, T::EXTENSIONS[0]))?;
        // A shipped file gives way as soon as the project has its own.
        let in_project = || self.resources.resource_io().exists_sync(&path);
        self.known.retain(|(known, _, source)| {
            *known != path || *source == Source::Project || !in_project()
        });
        let known = self
            .known
            .iter()
            .find(|entry| entry.0 == path)
            .and_then(|entry| entry.1.try_cast());
        let resource = match known {
            Some(resource) => resource,
            None => {
                let shipped = shipped::text_of(&path);
                let suits = path
                    .extension()
                    .is_some_and(|extension| extension == T::EXTENSIONS[0]);
                let (resource, source) = match shipped.filter(|_| suits && !in_project()) {
                    Some(text) => (
                        Resource::new_embedded(T::from_bytes(&path, text.as_bytes())?),
                        Source::Shipped,
                    ),
                    None => (
                        resource::load_now(&self.resources, &path.to_string_lossy())?,
                        Source::Project,
                    ),
                };
                self.known
                    .push((path.clone(), resource.clone().into_untyped(), source));
                resource
            }
        };
        self.read(&resource, &path)
    }

    /// A resource that was assigned in the Inspector.
    pub fn assigned<T: RonResource>(
        &mut self,
        resource: &Resource<T>,
    ) -> Result<Loaded<T>, FileError> {
        match self.resources.resource_path(resource) {
            Some(path) if !resource.is_ok() => self.named(&path.to_string_lossy()),
            path => self.read(
                resource,
                &path.unwrap_or_else(|| format!("(a .{} resource)", T::EXTENSIONS[0]).into()),
            ),
        }
    }

    fn read<T: RonResource>(
        &self,
        resource: &Resource<T>,
        path: &Path,
    ) -> Result<Loaded<T>, FileError> {
        let data = resource::read(&self.resources, resource, T::clone);
        let data = data.ok_or_else(|| {
            FileError::new(
                path,
                "did not load; assign it again, and commit its .meta file",
            )
        })?;
        // The Inspector and game code change a resource without going through its file.
        data.check()
            .map_err(|problem| FileError::new(path, problem.to_string()))?;
        Ok(Loaded {
            id: resource.key(),
            name: path.display().to_string(),
            data: Arc::new(data),
        })
    }
}
