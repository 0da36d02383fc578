//! Where a model's copy goes, and writes that leave all of their files or none.

use crate::Source;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{Uuid, futures::executor::block_on},
};
use knockabout_support::FileError;
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

/// Where the engine keeps a file's id.
pub fn meta_of(file: &Path) -> PathBuf {
    fyrox::core::append_extension(file, "meta")
}

/// The id that scenes know a file by.
pub fn id_of(file: &Path) -> Option<Uuid> {
    let meta = block_on(ResourceMetadata::load_from_file_async(
        &meta_of(file),
        &FsResourceIo,
    ));
    meta.ok().map(|meta| meta.resource_id)
}

pub fn meta_text(id: Uuid) -> Vec<u8> {
    format!("(\n    resource_id: \"{id}\",\n)\n").into_bytes()
}

/// Where the copy of a model goes, beside a file and named after it. The place is free, or holds the
/// same bytes, or holds some that `may_replace` accepts and is not the model itself.
pub fn copy_path(source: &Source, beside: &Path, may_replace: impl Fn(&[u8]) -> bool) -> PathBuf {
    let extension = source.format.extension();
    let mut paths = (1..).map(|number| match number {
        1 => beside.with_extension(format!("model.{extension}")),
        _ => beside.with_extension(format!("model-{number}.{extension}")),
    });
    let is_source =
        |path: &Path| fs::canonicalize(path).ok() == fs::canonicalize(&source.path).ok();
    let serves = |path: &PathBuf| match fs::read(path) {
        Ok(bytes) => bytes == source.bytes || (may_replace(&bytes) && !is_source(path)),
        Err(_) => fs::symlink_metadata(path).is_err(),
    };
    paths.find(serves).expect("there is no end to the names")
}

/// Files that are written together.
#[derive(Default)]
pub struct Batch(Vec<(PathBuf, Vec<u8>)>);

impl Batch {
    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) {
        self.0.push((path.to_owned(), bytes));
    }

    /// Adds a file that scenes refer to, with a `.meta` file if it has none.
    pub fn add_resource(&mut self, path: &Path, id: Uuid, bytes: Vec<u8>) {
        // The id first, or an open editor would give the new file one of its own.
        if id_of(path) != Some(id) {
            self.add(&meta_of(path), meta_text(id));
        }
        self.add(path, bytes);
    }

    pub fn files(&self) -> &[(PathBuf, Vec<u8>)] {
        &self.0
    }

    /// All that can fill the disk is done before any file is replaced.
    pub fn write(&self) -> Result<(), FileError> {
        let fault = |path: &Path, error: io::Error| {
            FileError::new(
                path,
                format!(
                    "cannot be written ({error}), so nothing was; make room, or choose another folder"
                ),
            )
        };
        let mut staged = Vec::new();
        for (path, bytes) in &self.0 {
            let old = fs::read(path).ok();
            if old.as_ref() != Some(bytes) {
                let both = stage(path, bytes)
                    .and_then(|new| Ok((new, old.map(|old| stage(path, &old)).transpose()?)));
                staged.push((path, both.map_err(|error| fault(path, error))?));
            }
        }
        let mut done: Vec<(&PathBuf, Option<NamedTempFile>)> = Vec::new();
        for (path, (new, old)) in staged {
            if let Err(failure) = new.persist(path) {
                for (path, old) in done {
                    match old {
                        Some(old) => drop(old.persist(path)),
                        None => drop(fs::remove_file(path)),
                    }
                }
                return Err(fault(path, failure.error));
            }
            done.push((path, old));
        }
        Ok(())
    }
}

/// A whole file under another name, beside the one that it is to replace.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // A plain `File::create` follows the umask, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
