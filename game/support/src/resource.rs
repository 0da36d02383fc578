//! RON documents as Fyrox resources that follow their files while the game runs.

use crate::{Document, FileError, ron_file::read_within_limit};
use fyrox::{
    asset::{
        Resource, TypedResourceData,
        io::{ResourceIo, normalize_path},
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, futures::executor::block_on, instant::Instant, log::Log},
    fxhash::hash64,
};
use std::{
    marker::PhantomData,
    path::{Component, Path, PathBuf},
    sync::Arc,
    time::Duration,
};

/// A file is looked at no more often than this, however many characters use it.
const POLL: Duration = Duration::from_millis(250);

/// Where a resource came from. It takes no part in comparisons.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<Watched>);

#[derive(Clone, Debug)]
struct Watched {
    path: PathBuf,
    contents: u64,
    looked: Instant,
}

impl Origin {
    fn of(path: &Path, bytes: &[u8]) -> Self {
        Self(Some(Watched {
            path: path.to_owned(),
            contents: hash64(bytes),
            looked: Instant::now(),
        }))
    }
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
        impl $crate::resource::RonResource for $type {
            const EXTENSIONS: &'static [&'static str] = &[$extension];

            fn origin(&mut self) -> &mut $crate::resource::Origin {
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
                Ok($crate::atomic::write(path, text.as_bytes())?)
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

async fn load(io: &dyn ResourceIo, path: &Path) -> Result<Vec<u8>, fyrox::core::io::FileError> {
    Ok(read_within_limit(io.file_reader(path).await?)?)
}

fn parse<T: RonResource>(path: &Path, bytes: &[u8]) -> Result<T, FileError> {
    let mut data = T::from_bytes(path, bytes)?;
    *data.origin() = Origin::of(path, bytes);
    Ok(data)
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
            let data = match load(&*io, &path).await {
                Ok(bytes) => parse::<T>(&path, &bytes),
                Err(error) => Err(FileError::new(&path, format!("cannot be read ({error})"))),
            };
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
    let io = resources.resource_io();
    let mut guard = resource.data_ref();
    let data = guard.as_loaded_mut()?;
    if let Origin(Some(watched)) = data.origin()
        && watched.looked.elapsed() >= POLL
    {
        watched.looked = Instant::now();
        if let Ok(bytes) = block_on(load(&*io, &watched.path))
            && hash64(&bytes) != watched.contents
        {
            watched.contents = hash64(&bytes);
            match parse(&watched.path, &bytes) {
                Ok(fresh) => *data = fresh,
                Err(error) => Log::err(format!("{error} (the last good version stays in use)")),
            }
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

/// Loads a resource before returning, so that the first use of a small file is not lost.
pub fn load_now<T: RonResource>(
    resources: &ResourceManager,
    typed_path: &str,
) -> Result<Resource<T>, FileError> {
    let path = project_path(typed_path)?;
    let extension = T::EXTENSIONS[0];
    if !path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case(extension))
    {
        return Err(FileError::new(
            &path,
            format!("is the wrong kind; name a .{extension} file"),
        ));
    }
    let io = resources.resource_io();
    let missing = || FileError::new(&path, "cannot be found; paths start at the project's root");
    // Parsed here, not requested: the task pool may be busy with a whole level, and this also
    // revives a resource whose file was broken and has been mended.
    let data = parse::<T>(&path, &block_on(load(&*io, &path)).map_err(|_| missing())?)?;
    let resource = resources.try_find::<T>(&path).ok_or_else(missing)?;
    if !resource.is_ok() {
        resource.as_ref().commit_ok(data);
    }
    Ok(resource)
}

/// The defaults, standing in for a file that did not load. [`read`] takes it up once it is mended.
pub fn until_mended<T: RonResource>(resources: &ResourceManager, path: &Path) -> Resource<T> {
    let bytes = block_on(load(&*resources.resource_io(), path)).unwrap_or_default();
    let mut data = T::default();
    *data.origin() = Origin::of(path, &bytes);
    Resource::new_embedded(data)
}

/// Makes a loaded resource what its file says, at once. A file that does not parse changes nothing.
pub fn reload_now<T: RonResource>(resources: &ResourceManager, path: &Path) {
    if let Some(resource) = resources.try_find::<T>(path)
        && let Ok(bytes) = block_on(load(&*resources.resource_io(), path))
        && let Ok(fresh) = parse(path, &bytes)
        && let Some(data) = resource.data_ref().as_loaded_mut()
    {
        *data = fresh;
    }
}
