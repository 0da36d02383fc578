//! Reads RON files as people type them, and says where and how to mend one that is wrong.

mod explain;
#[cfg(test)]
mod tests;
mod text;

use ron::{Error as RonError, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fmt,
    io::{self, Read},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

/// Slips of letter case mended in one file. Each costs a parse, so this bounds the time.
const MAX_MENDS: usize = 64;

/// A file that could not be read: where, why, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// The line and column, from 1, if the fault is at one place.
    pub position: Option<(usize, usize)>,
    /// The fault and its fix.
    pub message: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        Self {
            path: path.to_owned(),
            position: None,
            message: message.into(),
        }
    }

    /// A fault of one field of a RON file on disk, placed where the file writes that field.
    #[doc(hidden)]
    pub fn in_field(path: &Path, field: &str, complaint: impl fmt::Display) -> Self {
        let source = std::fs::read(path)
            .ok()
            .and_then(|bytes| text::decode(&bytes).ok());
        let code = text::code_only(&source.unwrap_or_default());
        let at = text::find_field(&code, field, None).map(|at| text::position(&code, at));
        Self::new(path, format!("`{field}` {complaint}")).at(at)
    }

    fn at(mut self, position: Option<(usize, usize)>) -> Self {
        self.position = position;
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// A value that is well formed but cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` {complaint}")]
pub struct Problem {
    field: &'static str,
    complaint: String,
    /// Tells apart several fields of the same name.
    value: Option<f32>,
}

impl Problem {
    /// `complaint` continues a sentence that starts with the field's name, and ends with the fix.
    pub fn new(field: &'static str, complaint: impl Into<String>) -> Self {
        Self {
            field,
            complaint: complaint.into(),
            value: None,
        }
    }

    /// Refuses a `value` outside `range`, or one that is not a number.
    pub fn check_range(
        field: &'static str,
        value: f32,
        range: RangeInclusive<f32>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let (low, high) = range.into_inner();
        Err(Self {
            field,
            complaint: format!("is {value}; use a number from {low} to {high}"),
            value: Some(value),
        })
    }
}

/// A type that is stored as a RON file.
pub trait Document: Serialize + DeserializeOwned {
    /// The newest `version` that this release reads.
    const VERSION: u32;

    /// The fields that hold a path, where a backslash is a separator and not an escape.
    #[doc(hidden)]
    const PATH_FIELDS: &[&str] = &[];

    /// Finds the first value that cannot be used.
    fn check(&self) -> Result<(), Problem>;

    /// Reads and checks the contents of a file. `path` only names it in errors.
    fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let error = |message: String| FileError::new(path, message);
        let mut source = text::decode(bytes).map_err(error)?;
        let mut code = text::code_only(&source);
        text::check_shape(&code).map_err(|(at, message)| error(message).at(at))?;
        check_version(&code, Self::VERSION)
            .map_err(|(at, message)| error(message).at(Some(text::position(&code, at))))?;

        text::respell_keywords(&mut source, &mut code);
        for field in Self::PATH_FIELDS {
            text::forward_slashes(&mut source, &code, field);
        }

        let options = options().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut mends = 0;
        let document: Self = loop {
            let fault = match options.from_str(&source) {
                Ok(document) => break document,
                Err(fault) => fault,
            };
            match respelling(&fault.code) {
                Some((from, to))
                    if mends < MAX_MENDS && text::respell(&mut source, &mut code, from, &to) =>
                {
                    mends += 1;
                }
                _ => {
                    let (at, message) = explain::fault(&fault, &code);
                    return Err(error(message).at(Some(at)));
                }
            }
        };
        document.check().map_err(|problem| {
            let at = text::find_field(&code, problem.field, problem.value);
            error(problem.to_string()).at(Some(text::position(&code, at.unwrap_or(0))))
        })?;
        match text::find_non_finite(&code) {
            Some(at) => {
                let message = explain::in_field(&code, at, "write a finite number, such as 0.5");
                Err(error(message).at(Some(text::position(&code, at))))
            }
            None => Ok(document),
        }
    }

    /// Reads and checks a file anywhere on disk.
    fn from_file(path: &Path) -> Result<Self, FileError> {
        let bytes = std::fs::File::open(path)
            .and_then(read_within_limit)
            .map_err(|e| FileError::new(path, format!("cannot be read ({e}); check the path")))?;
        Self::from_bytes(path, &bytes)
    }

    /// The canonical text of the file.
    fn to_ron(&self) -> Result<String, ron::Error> {
        let style = PrettyConfig::new().new_line("\n").depth_limit(2);
        Ok(options().to_string_pretty(self, style)? + "\n")
    }
}

/// Reads a file, but no more of it than shows that it is over the limit.
pub(crate) fn read_within_limit(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(text::MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn options() -> ron::Options {
    ron::Options::default()
}

/// Looks before parsing, because a newer file's new fields would hide the real cause.
fn check_version(code: &str, newest: u32) -> Result<(), (usize, String)> {
    let Some((at, Some(version))) = text::fields(code, "version").next() else {
        return Ok(());
    };
    if version > newest as f32 {
        let message = format!(
            "`version` is {version}, and this release reads up to {newest}; update Knockabout"
        );
        return Err((at, message));
    }
    if version < 1.0 {
        return Err((at, format!("`version` is {version}; use {newest}")));
    }
    Ok(())
}

/// A word that means one thing only, and what RON wants in its place.
fn respelling(fault: &RonError) -> Option<(&str, String)> {
    match fault {
        RonError::NoSuchStructField {
            expected, found, ..
        }
        | RonError::NoSuchEnumVariant {
            expected, found, ..
        } => {
            let meant = expected.iter().find(|e| e.eq_ignore_ascii_case(found))?;
            Some((found, meant.to_string()))
        }
        // A leading type name is a label; which one was typed does not matter.
        RonError::ExpectedDifferentStructName { found, .. } if found != "None" => {
            Some((found, " ".repeat(found.len())))
        }
        _ => None,
    }
}
