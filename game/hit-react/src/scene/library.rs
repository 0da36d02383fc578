//! Finds the files that hits and profiles name. Only a file's first use, or a change to it, reads it.

use crate::{
    hit::Refusal,
    motion::resolve::{File, ProfileFiles, ResolvedProfile},
    profile::{BoneData, Constraints, Muscles, Profile},
    shipped,
    skeleton::Skeleton,
};
use fyrox::{
    asset::{Resource, manager::ResourceManager},
    fxhash::{FxHashMap, hash64},
};
use knockabout_support::{
    FileError,
    documents::{
        resource::{self, Lookup, RonResource},
        watch::Watch,
    },
};
use std::sync::{Arc, Weak};

/// How a file is asked for.
#[derive(Clone, Copy)]
pub enum Source<'a, T: RonResource> {
    /// By a path, or a bare name.
    Named(&'a str),
    /// As a resource, such as one that was assigned in the Inspector.
    Assigned(&'a Resource<T>),
}

struct Entry<T: RonResource> {
    /// As it was typed, unless it was assigned.
    typed: Option<String>,
    /// Kept, so that the engine does not unload it.
    resource: Resource<T>,
    /// A shipped file gives way as soon as the project has its own.
    replacement: Option<Watch>,
    newest: Arc<File<T>>,
}

impl<T: RonResource + PartialEq> Entry<T> {
    fn load(resources: &ResourceManager, source: Source<T>) -> Result<Self, Refusal> {
        let extension = T::EXTENSIONS[0];
        let (typed, path) = match source {
            Source::Named(name) => {
                let path = resource::project_path(&shipped::path_of(name, extension))?;
                (Some(name.to_owned()), Some(path))
            }
            Source::Assigned(resource) => (None, resources.resource_path(resource)),
        };
        let embedded = format!("(a .{extension} resource)");
        let name = path
            .as_deref()
            .map_or(embedded, |path| path.display().to_string());
        let shipped = shipped::text_of(name.as_ref()).filter(|_| name.ends_with(extension));
        let mut replacement = None;
        let resource = match source {
            Source::Assigned(own) if own.is_ok() || path.is_none() => own.clone(),
            _ => match (resource::look_up(resources, name.as_ref()), shipped) {
                (Lookup::Absent, Some(text)) => {
                    replacement = Some(Watch::new(name.as_ref(), &*resources.resource_io()));
                    Resource::new_embedded(T::from_bytes(name.as_ref(), text.as_bytes())?)
                }
                (found, _) => {
                    let loading = || Refusal::Loading { file: name.clone() };
                    found.required(name.as_ref()).ok_or_else(loading)??
                }
            },
        };
        let (id, data) = (path.as_ref().map_or(resource.key(), hash64), T::default());
        Ok(Self {
            typed,
            newest: Arc::new(File { id, name, data }),
            resource,
            replacement,
        })
    }

    fn is_wanted(&mut self) -> bool {
        let is_replaced = self.replacement.as_mut().is_some_and(Watch::has_changed);
        !is_replaced && (self.typed.is_some() || self.resource.use_count() > 1)
    }

    /// The Inspector and game code change a resource without going through its file.
    fn refresh(&mut self, resources: &ResourceManager) -> Result<Arc<File<T>>, FileError> {
        let (id, name) = (self.newest.id, &self.newest.name);
        let error = |fault: &str| FileError::new(name.as_ref(), fault);
        let if_changed = |now: &T| (*now != self.newest.data).then(|| now.clone());
        let lost = || error("did not load; assign it again, and commit its .meta file");
        if let Some(data) =
            resource::read(resources, &self.resource, if_changed).ok_or_else(lost)?
        {
            data.check().map_err(|fault| error(&fault.to_string()))?;
            let name = name.clone();
            self.newest = Arc::new(File { id, name, data });
        }
        Ok(self.newest.clone())
    }
}

/// The files of one kind that a scene has used.
#[derive(Default)]
pub struct Files<T: RonResource>(Vec<Entry<T>>);

impl<T: RonResource + PartialEq> Files<T> {
    pub fn get(
        &mut self,
        resources: &ResourceManager,
        source: Source<T>,
    ) -> Result<Arc<File<T>>, Refusal> {
        self.0.retain_mut(Entry::is_wanted);
        let known = self.0.iter().position(|entry| match source {
            Source::Named(name) => entry.typed.as_deref() == Some(name),
            Source::Assigned(resource) => entry.resource == *resource,
        });
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(Entry::load(resources, source)?);
        }
        Ok(self.0[index].refresh(resources)?)
    }
}

fn fetch_all<T: RonResource>(resources: &ResourceManager) -> bool {
    let shipped = shipped::paths().filter(|path| resource::can_load::<T>(resources, path));
    let paths = resource::listed::<T>(resources).into_iter().chain(shipped);
    // Each is asked for before any answer is needed.
    let late = paths.filter(|path| !resource::fetch_ahead::<T>(resources, path));
    late.count() == 0
}

/// Loads all the project's profiles, and the files that they name, so that no hit has to wait for one.
/// Call it in each tick of a loading screen, until it returns true. On a disk the first call does.
pub fn preload(resources: &ResourceManager) -> bool {
    fetch_all::<Profile>(resources)
        & fetch_all::<BoneData>(resources)
        & fetch_all::<Muscles>(resources)
        & fetch_all::<Constraints>(resources)
}

/// A skeleton's address, which a weak pointer reserves, and the ids of a profile and its bone data.
type Key = (usize, u64, Option<u64>);

#[derive(Default)]
pub struct Library {
    profiles: Files<Profile>,
    pub bone_data: Files<BoneData>,
    muscles: Files<Muscles>,
    constraints: Files<Constraints>,
    resolved: FxHashMap<Key, (Weak<Skeleton>, Arc<ResolvedProfile>)>,
}

impl Library {
    /// A profile with the files that it names and a hit's bone data, as they apply to a skeleton.
    pub fn profile(
        &mut self,
        resources: &ResourceManager,
        skeleton: &Arc<Skeleton>,
        profile: Source<Profile>,
        bone_data: Option<&str>,
    ) -> Result<Arc<ResolvedProfile>, Refusal> {
        let profile = self.profiles.get(resources, profile)?;
        let (muscles, limits) = (profile.data.muscles_file(), profile.data.constraints_file());
        let bone_data = bone_data.map(|name| self.bone_data.get(resources, Source::Named(name)));
        let muscles = muscles.map(|name| self.muscles.get(resources, Source::Named(name)));
        let limits = limits.map(|name| self.constraints.get(resources, Source::Named(name)));
        let files = ProfileFiles {
            profile,
            bone_data: bone_data.transpose()?,
            muscles: muscles.transpose()?,
            constraints: limits.transpose()?,
        };
        let bone_data = files.bone_data.as_ref().map(|file| file.id);
        let key = (Arc::as_ptr(skeleton).addr(), files.profile.id, bone_data);
        if self
            .resolved
            .get(&key)
            .is_none_or(|known| known.1.files != files)
        {
            let is_in_use = |id| self.profiles.0.iter().any(|entry| entry.newest.id == id);
            self.resolved
                .retain(|key, known| known.0.strong_count() > 0 && is_in_use(key.1));
            let resolved = ResolvedProfile::new(skeleton, files)?.into();
            self.resolved
                .insert(key, (Arc::downgrade(skeleton), resolved));
        }
        Ok(self.resolved[&key].1.clone())
    }
}
