//! RON documents as Fyrox resources that follow their files while the game runs.

mod lookup;

pub use lookup::{Lookup, fetch_ahead, listed, load_now, look_up, reload_now, until_mended};

use super::{Document, FileError, fetch::Answer, ron_file::read_within_limit, watch::Watch};
use crate::workarounds::hot_reload;
use fyrox::{
    asset::{
        Resource, TypedResourceData,
        io::{ResourceIo, normalize_path},
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, log::Log},
    fxhash::hash64,
};
use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

/// Where a resource came from. It takes no part in comparisons.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<Watched>);

#[derive(Clone, Debug)]
struct Watched {
    path: PathBuf,
    contents: u64,
    watch: Watch,
    /// The file is being read again.
    rereading: Option<Answer<Result<Vec<u8>, FileError>>>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A [`Document`] that is also a resource. Implement it with [`crate::ron_resource`].
pub trait RonResource: Document + TypedResourceData + Clone {
    /// The file extension, without its dot.
    const EXTENSIONS: &'static [&'static str];

    /// Where this value was read from.
    fn origin(&mut self) -> &mut Origin;
}

/// Makes a [`Document`] with an `origin` field a resource with the given file extension.
#[doc(hidden)]
#[macro_export]
macro_rules! ron_resource {
    ($type:ty, $extension:literal) => {
        impl $crate::documents::resource::RonResource for $type {
            const EXTENSIONS: &'static [&'static str] = &[$extension];

            fn origin(&mut self) -> &mut $crate::documents::resource::Origin {
                &mut self.origin
            }
        }

        impl fyrox::asset::ResourceData for $type {
            fn type_uuid(&self) -> fyrox::core::Uuid {
                <Self as fyrox::core::TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
                // A file that would not load again must not replace one that does.
                $crate::Document::check(self)?;
                let text = $crate::Document::to_ron(self)?;
                Ok($crate::documents::atomic::write(path, text.as_bytes())?)
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn fyrox::asset::ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}

/// The bytes of a project's file.
pub async fn read_file(path: PathBuf, io: Arc<dyn ResourceIo>) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| {
        let fault = format!("cannot be found or read ({error}); paths start at the project's root");
        FileError::new(&path, fault)
    };
    let file = io.file_reader(&path).await.map_err(unreadable)?;
    read_within_limit(file).map_err(|error| unreadable(error.into()))
}

impl Watched {
    fn new(path: &Path, io: &dyn ResourceIo) -> Self {
        Self {
            path: path.to_owned(),
            contents: 0,
            watch: Watch::new(path, io),
            rereading: None,
        }
    }

    /// The value in the file's bytes, which follows the file from here on.
    fn parse<T: RonResource>(&mut self, bytes: &[u8]) -> Result<T, FileError> {
        self.contents = hash64(bytes);
        let mut data = T::from_bytes(&self.path, bytes)?;
        *data.origin() = Origin(Some(self.clone()));
        Ok(data)
    }

    /// What the file has become, if it has changed since the last call.
    fn changed<T: RonResource>(
        &mut self,
        resources: &ResourceManager,
    ) -> Option<Result<T, FileError>> {
        if self.watch.has_changed() {
            let reading = read_file(self.path.clone(), resources.resource_io());
            self.rereading = Some(Answer::to(resources, reading));
        }
        let bytes = self.rereading.as_ref()?.take()?;
        self.rereading = None;
        let bytes = bytes.ok().filter(|bytes| hash64(bytes) != self.contents)?;
        Some(self.parse(&bytes))
    }
}

async fn load<T: RonResource>(path: PathBuf, io: Arc<dyn ResourceIo>) -> Result<T, FileError> {
    let mut watched = Watched::new(&path, &*io);
    watched.parse(&read_file(path, io).await?)
}

struct Loader<T: RonResource>(lookup::Shelf<T>);

impl<T: RonResource> ResourceLoader for Loader<T> {
    fn extensions(&self) -> &[&str] {
        T::EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let data = load::<T>(path, io).await;
            data.map(LoaderPayload::new).map_err(|error| {
                // The engine reports a failed load only at the information level.
                Log::err(error.to_string());
                LoadError::new(error)
            })
        })
    }
}

/// Teaches `resources` to load and create `T`. A second call changes nothing.
pub fn register<T: RonResource>(resources: &ResourceManager) {
    if lookup::shelf::<T>(resources).is_some() {
        return;
    }
    resources.add_loader(Loader::<T>(Default::default()));
    resources.state().constructors_container.add::<T>();
    hot_reload::note_resource_type(<T as TypeUuidProvider>::type_uuid(), T::EXTENSIONS);
    // A hot reload has emptied those that are in use.
    let known = resources.state().resources();
    let emptied = known.iter().filter(|resource| resource.is_unloaded());
    let paths = emptied.filter_map(|resource| resources.resource_path(resource));
    for path in paths.filter(|path| can_load::<T>(resources, path)) {
        look_up::<T>(resources, &path);
    }
}

/// Reads the resource, first taking up any change to its file: the executor never does.
/// A broken save is logged once, and the last good value stays.
pub fn read<T: RonResource, R>(
    resources: &ResourceManager,
    resource: &Resource<T>,
    reader: impl FnOnce(&T) -> R,
) -> Option<R> {
    let mut guard = resource.data_ref();
    let data = guard.as_loaded_mut()?;
    if let Origin(Some(watched)) = data.origin()
        && let Some(changed) = watched.changed(resources)
    {
        match changed {
            Ok(fresh) => *data = fresh,
            Err(error) => Log::err(format!("{error} (the last good version stays in use)")),
        }
    }
    Some(reader(data))
}

/// A typed path as the engine wants it. The engine panics on one that leaves the project.
pub fn project_path(typed: &str) -> Result<PathBuf, FileError> {
    let path = PathBuf::from(typed.trim().replace('\\', "/"));
    let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let normal = path
        .components()
        .all(inside)
        .then(|| normalize_path(&path).ok());
    normal.flatten().ok_or_else(|| {
        let fix = "write the path from the project's root, as in data/profiles/melee.hitreact";
        FileError::new(&path, format!("may be outside the project; {fix}"))
    })
}

/// Whether a path has an extension that `T` is loaded from. The engine panics on a request for another.
pub fn can_load<T: TypedResourceData>(resources: &ResourceManager, path: &Path) -> bool {
    let loaders = resources.state().loaders.clone();
    loaders.lock().is_extension_matches_type::<T>(path)
}
