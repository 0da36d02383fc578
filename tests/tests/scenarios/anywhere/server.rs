//! The project's files as a browser has them: no folders, no writing, and no answer until the test allows it.

use fyrox::{
    asset::{
        io::{FsResourceIo, ResourceIo, ResourceIoFuture},
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{
        Uuid,
        futures::{channel::oneshot, executor::block_on},
        io::FileError,
        parking_lot::Mutex,
    },
};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
};
use tests::*;

#[derive(Clone)]
pub enum File {
    Text(&'static str),
    Missing,
    /// The registry lists it, and the request fails.
    Unreachable,
}

#[derive(Default)]
pub struct Server {
    /// These stand in for what is on the disk.
    files: BTreeMap<PathBuf, File>,
    /// The requests that wait. With `None`, each is answered as it comes.
    held: Mutex<Option<Vec<oneshot::Sender<()>>>>,
}

impl Server {
    /// A stage with a floor, on a server that has these files beside the project's.
    pub fn stage(files: &[(&str, File)]) -> (Stage, Arc<Self>) {
        let files = files.iter().map(|(path, file)| (path.into(), file.clone()));
        let server = Arc::new(Self {
            files: files.collect(),
            ..Self::default()
        });
        let mut stage = Stage::on(server.clone());
        // The engine does this itself only where it is built for the web or Android.
        let path = project::workspace().join(ResourceRegistry::DEFAULT_PATH);
        let mut listed = block_on(RegistryContainer::load_from_file(&path, &FsResourceIo)).unwrap();
        for (path, file) in &server.files {
            if let File::Missing = file {
                listed.retain(|_, known| known != path);
            } else if !listed.values().any(|known| known == path) {
                listed.insert(Uuid::new_v4(), path.clone());
            }
        }
        let registry = stage
            .headless
            .engine
            .resource_manager
            .state()
            .resource_registry
            .clone();
        registry.lock().modify().set_container(listed);
        registry.lock().status_flag().mark_as_loaded();
        stage.wall(v(0.0, -1.0, 0.0), v(200.0, 2.0, 200.0));
        (stage, server)
    }

    pub fn hold(&self) {
        *self.held.lock() = Some(Vec::new());
    }

    /// Answers all that waits, and all that follows.
    pub fn answer(&self) {
        self.held.lock().take();
    }

    async fn get(&self, path: &Path) -> Option<Vec<u8>> {
        let (release, released) = oneshot::channel();
        if let Some(held) = &mut *self.held.lock() {
            held.push(release);
        } else {
            drop(release);
        }
        released.await.ok();
        match self.files.get(path) {
            Some(File::Text(text)) => Some(text.as_bytes().into()),
            Some(File::Missing | File::Unreachable) => None,
            None => std::fs::read(path).ok(),
        }
    }
}

type Answer<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

fn refused<'a>() -> Answer<'a, ()> {
    Box::pin(async { Err("read only".into()) })
}

impl ResourceIo for Server {
    fn load_file<'a>(&'a self, path: &'a Path) -> Answer<'a, Vec<u8>> {
        let missing = || FileError::Io(std::io::ErrorKind::NotFound.into());
        Box::pin(async move { self.get(path).await.ok_or_else(missing) })
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(async move { self.get(path).await.is_some() })
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn exists_sync(&self, _: &Path) -> bool {
        false
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(async { false })
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Answer<'a, ()> {
        refused()
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        block_on(refused())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        block_on(refused())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Answer<'a, ()> {
        refused()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Answer<'a, ()> {
        refused()
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Answer<'a, ()> {
        refused()
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        block_on(refused())
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }
}
