//! A project that exists only in memory.
//!
//! The engine reads nothing outside the working directory, and writes a `.meta` file beside all
//! that it finds. Given this instead of the disk, it reads files from anywhere and writes nothing.

use fyrox::{
    asset::io::{PathIter, ResourceIo, ResourceIoFuture, normalize_path},
    core::{io::FileError, parking_lot::Mutex},
    walkdir::WalkDir,
};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    future::ready,
    io,
    path::{Path, PathBuf},
};

#[derive(Clone)]
enum Contents {
    OnDisk(PathBuf),
    InMemory(Vec<u8>),
}

#[derive(Default)]
pub struct Files(Mutex<BTreeMap<PathBuf, Contents>>);

/// The folder whose `data` folder holds `file`, if any does.
pub fn project_of(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    let data = file
        .ancestors()
        .skip(1)
        .find(|folder| folder.file_name() == Some(OsStr::new("data")))?;
    Some(data.parent()?.to_owned())
}

/// The file on disk that a profile names by its path in a project. It is tried from the profile's
/// folder, from each one above it, and from the working directory.
pub fn named_by(profile: &Path, named: &Path) -> Option<PathBuf> {
    let profile = std::path::absolute(profile).ok()?;
    let roots = profile.ancestors().skip(1).chain([Path::new(".")]);
    roots
        .map(|root| root.join(named))
        .find(|place| place.is_file())
}

/// Where the files beside a prefab that is in no project are shown.
const BESIDE: &str = "data/beside the prefab";

fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_default();
    file.parent().unwrap_or(&file).to_owned()
}

/// What a prefab may refer to: its project, or else the working directory's and the files beside it.
pub fn about(prefab: &Path) -> Files {
    let (files, data) = (Files::default(), Path::new("data"));
    match project_of(prefab) {
        Some(project) => files.add_folder(data, &project.join(data), usize::MAX),
        None => {
            files.add_folder(data, data, usize::MAX);
            files.add_folder(Path::new(BESIDE), &folder_of(prefab), 1);
        }
    }
    files
}

/// The name that a file beside a prefab has among those [`about`] it.
pub fn in_engine(prefab: &Path, file: &Path) -> PathBuf {
    let folder = folder_of(prefab);
    let inside = project_of(prefab).and_then(|project| folder.strip_prefix(project).ok());
    let inside = normalize_path(inside.unwrap_or(Path::new(BESIDE))).unwrap_or_default();
    inside.join(file.file_name().unwrap_or_default())
}

/// Where one of the files [`about`] a prefab is.
pub fn on_disk(prefab: &Path, name: &Path) -> PathBuf {
    let here = std::env::current_dir().ok();
    match (
        name.strip_prefix(BESIDE),
        project_of(prefab).filter(|project| Some(project) != here.as_ref()),
    ) {
        (Ok(beside), _) => prefab.with_file_name(beside),
        (_, Some(project)) => project.join(name),
        (_, None) => name.to_owned(),
    }
}

/// Whether a folder holds build output or a tool's own files, and nothing to look at.
pub fn is_skipped(name: &OsStr) -> bool {
    name == "target" || name.to_string_lossy().starts_with('.')
}

impl Files {
    /// The contents of every scene and prefab.
    pub fn scenes(&self) -> impl Iterator<Item = Vec<u8>> + '_ {
        let paths: Vec<_> = self.0.lock().keys().cloned().collect();
        let scenes = paths
            .into_iter()
            .filter(|path| path.extension().is_some_and(|e| e == "rgs"));
        scenes.filter_map(|path| self.read(&path).ok())
    }

    pub fn add_bytes(&self, path: &Path, bytes: Vec<u8>) {
        self.0
            .lock()
            .insert(path.to_owned(), Contents::InMemory(bytes));
    }

    pub fn add_file(&self, path: &Path, on_disk: &Path) {
        self.0
            .lock()
            .insert(path.to_owned(), Contents::OnDisk(on_disk.to_owned()));
    }

    /// Shows the files of `folder`, down to `depth`, under `path`.
    fn add_folder(&self, path: &Path, folder: &Path, depth: usize) {
        let entries = WalkDir::new(folder)
            .max_depth(depth)
            .follow_links(true)
            .into_iter()
            .flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            if let Ok(relative) = entry.path().strip_prefix(folder) {
                self.add_file(&path.join(relative), entry.path());
            }
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        match self.0.lock().get(path).cloned() {
            Some(Contents::InMemory(bytes)) => Ok(bytes),
            Some(Contents::OnDisk(path)) => Ok(std::fs::read(path)?),
            None => Err(io::Error::from(io::ErrorKind::NotFound).into()),
        }
    }

    fn has_file(&self, path: &Path) -> bool {
        self.0.lock().contains_key(path)
    }

    fn has_folder(&self, path: &Path) -> bool {
        let files = self.0.lock();
        let mut after = files
            .range(path.to_owned()..)
            .map(|entry| entry.0)
            .filter(|file| *file != path);
        after.next().is_some_and(|file| file.starts_with(path))
    }
}

type Answer<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for Files {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Answer<'a, Vec<u8>> {
        Box::pin(ready(self.read(path)))
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Answer<'a, ()> {
        Box::pin(ready(self.write_file_sync(path, &data)))
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        self.add_bytes(path, data.to_vec());
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Answer<'a, ()> {
        Box::pin(async move {
            self.copy_file(source, dest)
                .await
                .and_then(|()| self.delete_file_sync(source))
        })
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Answer<'a, ()> {
        Box::pin(ready(self.delete_file_sync(path)))
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.0.lock().remove(path);
        Ok(())
    }

    fn copy_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Answer<'a, ()> {
        Box::pin(ready(
            self.read(source).map(|bytes| self.add_bytes(dest, bytes)),
        ))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        normalize_path(path)
    }

    /// Lists files at every depth, which the engine's scan takes as well as folders.
    fn read_directory<'a>(&'a self, path: &'a Path) -> Answer<'a, PathIter> {
        let inside: Vec<_> = self
            .0
            .lock()
            .keys()
            .filter(|file| file.starts_with(path))
            .cloned()
            .collect();
        Box::pin(ready(Ok(Box::new(inside.into_iter()) as PathIter)))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.has_file(path) || self.has_folder(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.has_file(path)))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.has_folder(path)))
    }
}
