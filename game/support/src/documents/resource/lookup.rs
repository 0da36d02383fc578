//! Finds a project's file by its path: at once on a disk, and elsewhere as soon as it has come.

use super::{Loader, Origin, RonResource, Watched, can_load, load, project_path, read_file};
use crate::documents::{
    FileError,
    fetch::{self, Answer},
};
use fyrox::{
    asset::{Resource, manager::ResourceManager},
    core::parking_lot::Mutex,
    fxhash::FxHashMap,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// What a project has at a path.
#[derive(Clone)]
pub enum Lookup<T: RonResource> {
    /// A file that loaded.
    Found(Resource<T>),
    /// No file.
    Absent,
    /// A file that cannot be read or used.
    Broken(FileError),
    /// The answer has not come yet. Ask again in a later tick.
    Waiting,
}

pub enum Entry<T: RonResource> {
    Asked(Answer<Option<Result<T, FileError>>>),
    Answered(Lookup<T>),
}

/// One engine's answers that are late, or would be late again. Its loader keeps them.
pub type Shelf<T> = Arc<Mutex<FxHashMap<PathBuf, Entry<T>>>>;

pub fn shelf<T: RonResource>(resources: &ResourceManager) -> Option<Shelf<T>> {
    let loaders = resources.state().loaders.clone();
    Some(loaders.lock().find::<Loader<T>>()?.0.clone())
}

/// The paths of the project's files of this kind, from the engine's registry.
pub fn listed<T: RonResource>(resources: &ResourceManager) -> Vec<PathBuf> {
    let registry = resources.state().resource_registry.clone();
    let mut paths: Vec<_> = registry.lock().inner().values().cloned().collect();
    paths.retain(|path| can_load::<T>(resources, path));
    paths.sort();
    paths
}

/// Parsed here, not requested: the task pool may be busy with a whole level, and this also revives a
/// resource whose file was broken and has been mended.
fn ask<T: RonResource>(resources: &ResourceManager, path: &Path) -> Entry<T> {
    // A request that fails looks like a missing file, so the registry has the last word.
    let registry = resources.state().resource_registry.clone();
    let must_exist = !fetch::is_on_disk(resources) && registry.lock().is_registered(path);
    let (path, io) = (path.to_owned(), resources.resource_io());
    Entry::Asked(Answer::to(resources, async move {
        if must_exist || io.exists(&path).await {
            Some(load(path, io).await)
        } else {
            None
        }
    }))
}

/// `keeps` says whether an answer stays on the shelf.
fn consult<T: RonResource>(
    resources: &ResourceManager,
    path: &Path,
    keeps: fn(&Lookup<T>) -> bool,
) -> Lookup<T> {
    let Some(shelf) = shelf::<T>(resources).filter(|_| can_load::<T>(resources, path)) else {
        let fault = format!("is the wrong kind; name a .{} file", T::EXTENSIONS[0]);
        return Lookup::Broken(FileError::new(path, fault));
    };
    let known = resources.state().find_by_path(path).cloned();
    if let Some(loaded) = known.filter(|known| known.is_ok()) {
        return Lookup::Found(loaded.into());
    }
    let mut shelf = shelf.lock();
    let entry = shelf.entry(path.to_owned());
    let entry = entry.or_insert_with(|| ask(resources, path));
    let lookup = match entry {
        Entry::Answered(lookup) => lookup.clone(),
        Entry::Asked(answer) => match answer.take() {
            None => return Lookup::Waiting,
            Some(None) => Lookup::Absent,
            Some(Some(Err(error))) => Lookup::Broken(error),
            Some(Some(Ok(data))) => {
                let resource = resources.find::<T>(path);
                resource.as_ref().commit_ok(data);
                Lookup::Found(resource)
            }
        },
    };
    if keeps(&lookup) && !fetch::is_on_disk(resources) {
        *entry = Entry::Answered(lookup.clone());
    } else {
        shelf.remove(path);
    }
    lookup
}

/// What the project has at a path that [`project_path`] gave. A broken file is read again next time.
pub fn look_up<T: RonResource>(resources: &ResourceManager, path: &Path) -> Lookup<T> {
    consult(resources, path, |lookup| {
        !matches!(lookup, Lookup::Broken(_))
    })
}

/// Asks for a file before it is needed. True once [`look_up`] has its answer.
pub fn fetch_ahead<T: RonResource>(resources: &ResourceManager, path: &Path) -> bool {
    !matches!(consult::<T>(resources, path, |_| true), Lookup::Waiting)
}

/// The error for a file that is needed and is [`Lookup::Absent`].
fn absent(path: &Path) -> FileError {
    FileError::new(path, "cannot be found; paths start at the project's root")
}

impl<T: RonResource> Lookup<T> {
    /// The file at `path`, which must exist. `None` while it is on its way.
    pub fn required(self, path: &Path) -> Option<Result<Resource<T>, FileError>> {
        match self {
            Self::Found(resource) => Some(Ok(resource)),
            Self::Absent => Some(Err(absent(path))),
            Self::Broken(error) => Some(Err(error)),
            Self::Waiting => None,
        }
    }
}

/// Loads a resource before returning. Off a disk, that is an error until the file has come.
pub fn load_now<T: RonResource>(
    resources: &ResourceManager,
    typed_path: &str,
) -> Result<Resource<T>, FileError> {
    let path = project_path(typed_path)?;
    let late = || Err(FileError::new(&path, "has not come yet; ask again later"));
    look_up(resources, &path)
        .required(&path)
        .unwrap_or_else(late)
}

/// The defaults, standing in for a file that did not load. [`super::read`] takes it up once it is mended.
pub fn until_mended<T: RonResource>(resources: &ResourceManager, path: &Path) -> Resource<T> {
    let mut watched = Watched::new(path, &*resources.resource_io());
    let reading = read_file(path.to_owned(), resources.resource_io());
    let bytes = fetch::wait_if_on_disk(resources, reading).and_then(Result::ok);
    let parsed = bytes.and_then(|bytes| watched.parse::<T>(&bytes).ok());
    let mut data = parsed.unwrap_or_default();
    *data.origin() = Origin(Some(watched));
    Resource::new_embedded(data)
}

/// Makes a loaded resource what its file on disk says, at once. One that does not parse changes nothing.
pub fn reload_now<T: RonResource>(resources: &ResourceManager, path: &Path) {
    let loading = load(path.to_owned(), resources.resource_io());
    if let Some(resource) = resources.try_find::<T>(path)
        && let Some(Ok(fresh)) = fetch::wait_if_on_disk(resources, loading)
        && let Some(data) = resource.data_ref().as_loaded_mut()
    {
        *data = fresh;
    }
}
