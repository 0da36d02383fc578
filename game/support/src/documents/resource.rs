//! RON documents as Fyrox resources that follow their files while the game runs.

use super::{Document, FileError, ron_file::read_within_limit, watch::Watch};
use fyrox::{
    asset::{
        Resource, TypedResourceData,
        io::{ResourceIo, normalize_path},
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, futures::executor::block_on, log::Log},
    fxhash::hash64,
};
use std::{
    marker::PhantomData,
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

impl Watched {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            contents: 0,
            watch: Watch::new(path),
        }
    }

    /// The file's value, which follows the file from here on.
    async fn load<T: RonResource>(&mut self, io: &dyn ResourceIo) -> Result<T, FileError> {
        let unreadable = |error| {
            let fault =
                format!("cannot be found or read ({error}); paths start at the project's root");
            FileError::new(&self.path, fault)
        };
        let file = io.file_reader(&self.path).await.map_err(unreadable)?;
        let bytes = read_within_limit(file).map_err(|error| unreadable(error.into()))?;
        self.contents = hash64(&bytes);
        let mut data = T::from_bytes(&self.path, &bytes)?;
        *data.origin() = Origin(Some(self.clone()));
        Ok(data)
    }
}

struct Loader<T>(PhantomData<fn() -> T>);

impl<T: RonResource> ResourceLoader for Loader<T> {
    fn extensions(&self) -> &[&str] {
        T::EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let data = Watched::new(&path).load::<T>(&*io).await;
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
    if resources.add_loader(Loader::<T>(PhantomData)).is_none() {
        resources.state().constructors_container.add::<T>();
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
        && watched.watch.has_changed()
    {
        let before = watched.contents;
        match block_on(watched.load(&*resources.resource_io())) {
            _ if watched.contents == before => {}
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

/// Loads a resource before returning, so that the first use of a small file is not lost.
pub fn load_now<T: RonResource>(
    resources: &ResourceManager,
    typed_path: &str,
) -> Result<Resource<T>, FileError> {
    let path = project_path(typed_path)?;
    let extension = T::EXTENSIONS[0];
    let fault = format!("is the wrong kind; name a .{extension} file");
    if !can_load::<T>(resources, &path) {
        return Err(FileError::new(&path, fault));
    }
    let known = resources.state().find_by_path(&path).cloned();
    if let Some(loaded) = known.filter(|known| known.is_ok()) {
        return Ok(loaded.into());
    }
    // Parsed here, not requested: the task pool may be busy with a whole level, and this also
    // revives a resource whose file was broken and has been mended.
    let data: T = block_on(Watched::new(&path).load(&*resources.resource_io()))?;
    let resource = resources.find::<T>(&path);
    resource.as_ref().commit_ok(data);
    Ok(resource)
}

/// The defaults, standing in for a file that did not load. [`read`] takes it up once it is mended.
pub fn until_mended<T: RonResource>(resources: &ResourceManager, path: &Path) -> Resource<T> {
    let mut watched = Watched::new(path);
    let mut data: T = block_on(watched.load(&*resources.resource_io())).unwrap_or_default();
    *data.origin() = Origin(Some(watched));
    Resource::new_embedded(data)
}

/// Makes a loaded resource what its file says, at once. A file that does not parse changes nothing.
pub fn reload_now<T: RonResource>(resources: &ResourceManager, path: &Path) {
    if let Some(resource) = resources.try_find::<T>(path)
        && let Ok(fresh) = block_on(Watched::new(path).load(&*resources.resource_io()))
        && let Some(data) = resource.data_ref().as_loaded_mut()
    {
        *data = fresh;
    }
}
