//! A model's file, as the engine should get it.

use crate::{Up, fbx, gltf};
use hit_react::Role;
use knockabout_support::FileError;
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gltf,
    Fbx,
    Prefab,
}

impl Format {
    /// That of a file with this name.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "glb" | "gltf" | "vrm" => Self::Gltf,
            "fbx" => Self::Fbx,
            "rgs" => Self::Prefab,
            _ => return None,
        })
    }

    /// That of a file with a [`Source`]'s bytes.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Gltf => "glb",
            Self::Fbx => "fbx",
            Self::Prefab => "rgs",
        }
    }
}

/// Why a model cannot be read, and what to change.
#[derive(Debug)]
pub struct Unreadable {
    cause: String,
    fix: &'static str,
}

impl Unreadable {
    pub fn new(cause: impl Display, fix: &'static str) -> Self {
        let cause = cause.to_string();
        let words: Vec<_> = cause.split_whitespace().collect();
        Self {
            cause: words.join(" "),
            fix,
        }
    }

    /// For a file that no exporter would write so.
    pub fn damaged(cause: impl Display) -> Self {
        Self::new(cause, "export it again")
    }

    pub fn in_file(self, path: &Path) -> FileError {
        let Self { cause, fix } = self;
        FileError::new(path, format!("cannot be read as a model: {cause}; {fix}"))
    }
}

pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    /// One file that needs no other, but for an FBX model's textures.
    pub bytes: Vec<u8>,
    /// What the engine would misread in the file, and was mended in `bytes`.
    pub mended: Vec<String>,
    /// What it asks for and does not get.
    pub dropped: Vec<String>,
    pub up: Up,
    /// The roles that the file itself gives, each with its bone's name.
    pub bone_map: Vec<(Role, String)>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = std::fs::read(path).map_err(|error| {
            FileError::new(path, format!("cannot be read ({error}); check the path"))
        })?;
        let format = Format::of(path).ok_or_else(|| {
            FileError::new(
                path,
                "is no model; give a .glb, .gltf, .vrm, .fbx or .rgs file",
            )
        })?;
        let mut source = Self {
            path: path.to_owned(),
            format,
            bytes,
            mended: Vec::new(),
            dropped: Vec::new(),
            up: Up::Y,
            bone_map: Vec::new(),
        };
        let read = match format {
            _ if source.bytes.is_empty() => Err(Unreadable::damaged("it is empty")),
            Format::Gltf => gltf::mend(&mut source),
            Format::Fbx => fbx::inspect(&source.bytes).map(|up| source.up = up),
            Format::Prefab => Ok(()),
        };
        read.map_err(|fault| fault.in_file(path))?;
        Ok(source)
    }

    /// What was mended and dropped, each as a phrase for the user.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let mended = self.mended.iter();
        let mended = mended.map(|note| format!("mended in a copy of the model: {note}"));
        mended.chain(self.dropped.iter().cloned())
    }
}
