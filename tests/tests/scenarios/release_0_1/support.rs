//! The public items of `knockabout-support` 0.1.

use super::is;
use knockabout_support::{Document, FileError, Problem};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    error::Error,
    fmt::{Debug, Display},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

fn file_error(value: &FileError) {
    fn new(path: &Path, message: impl Into<String>) -> FileError {
        FileError::new(path, message)
    }
    implements!(FileError: Clone, Debug, Display, Eq, Error, PartialEq, Send, Sync);
    is::<PathBuf>(&raw const value.path);
    is::<Option<(usize, usize)>>(&raw const value.position);
    is::<String>(&raw const value.message);
}

fn problem() {
    fn new(field: &'static str, complaint: impl Into<String>) -> Problem {
        Problem::new(field, complaint)
    }
    implements!(Problem: Clone, Debug, Display, Error, PartialEq, Send, Sync);
    let _: fn(&'static str, f32, RangeInclusive<f32>) -> Result<(), Problem> = Problem::check_range;
}

fn document<T: Document>() {
    fn supertraits<T: Serialize + DeserializeOwned>() {}
    supertraits::<T>();
    let _: u32 = T::VERSION;
    let _: fn(&T) -> Result<(), Problem> = T::check;
    let _: fn(&Path, &[u8]) -> Result<T, FileError> = T::from_bytes;
    let _: fn(&Path) -> Result<T, FileError> = T::from_file;
    let _: fn(&T) -> Result<String, ron::Error> = T::to_ron;
}

/// A game's own document, which gives only what release 0.1 required of it.
#[derive(Serialize, Deserialize)]
struct Minimal;

impl Document for Minimal {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        Ok(())
    }
}
