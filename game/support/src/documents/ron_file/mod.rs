//! Reads RON files as people type them, and says where and how to fix one that is wrong.

mod explain;
mod forgive;
#[cfg(test)]
mod tests;
mod text;

use explain::Fault;
use ron::ser::PrettyConfig;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fmt,
    io::{self, Read},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use text::Token;

const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// A file that could not be read: where, why, and how to fix it.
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
        let text = decode(&std::fs::read(path).unwrap_or_default()).unwrap_or_default();
        let at = text::find_field(&text::tokens(&text), field, None);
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
    field: String,
    complaint: String,
    /// Tells apart several fields of the same name.
    value: Option<f32>,
}

impl Problem {
    /// `complaint` continues a sentence that starts with the field's name, and ends with the fix.
    pub fn new(field: &'static str, complaint: impl Into<String>) -> Self {
        Self {
            field: field.into(),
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
        Err(Self::out_of_range(field, value, &range))
    }

    pub(super) fn out_of_range(field: &str, value: f32, range: &RangeInclusive<f32>) -> Self {
        let (low, high) = (range.start(), range.end());
        let fix = match (low.is_finite(), high.is_finite()) {
            (true, true) => format!("a number from {low} to {high}"),
            (true, false) => format!("a number of at least {low}"),
            (false, true) => format!("a number of at most {high}"),
            (false, false) => "a finite number".to_owned(),
        };
        Self {
            field: field.into(),
            complaint: format!("is {value}; use {fix}"),
            value: Some(value),
        }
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
        let text = decode(bytes).map_err(|message| FileError::new(path, message))?;
        read(&text).map_err(|(at, message)| FileError::new(path, message).at(Some(at)))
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
        Ok(ron::ser::to_string_pretty(self, style)? + "\n")
    }
}

/// Reads a file, but no more of it than shows that it is over the limit.
pub(crate) fn read_within_limit(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.len() > MAX_BYTES {
        return Err("is over the limit of 1 MiB; check that this is the right file");
    }
    // A byte order mark overrides the encoding.
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err("is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8"),
    }
}

fn read<T: Document>(text: &str) -> Result<T, Fault> {
    let mut tokens = text::tokens(text);
    check_shape(&tokens)?;
    check_version(&tokens, T::VERSION)?;
    let parsed = forgive::parse::<T>(text, &mut tokens);
    let document = parsed.map_err(|error| explain::parse_error(&error, &tokens))?;
    document.check().map_err(|problem| {
        let at = text::find_field(&tokens, &problem.field, problem.value);
        (at.unwrap_or((1, 1)), problem.to_string())
    })?;
    check_finite(&tokens)?;
    Ok(document)
}

/// Refuses a file with nothing in it, or one nested too deeply.
fn check_shape(tokens: &[Token]) -> Result<(), Fault> {
    if tokens.is_empty() {
        let message = "is empty; write at least `()`, which takes every default";
        return Err(((1, 1), message.into()));
    }
    if let Some(bracket) = tokens.iter().find(|token| token.depth > MAX_DEPTH) {
        let message = format!("is nested deeper than the limit of {MAX_DEPTH}; close brackets");
        return Err((bracket.at, message));
    }
    Ok(())
}

/// Looks before parsing, because a newer file's new fields would hide the real cause.
fn check_version(tokens: &[Token], newest: u32) -> Result<(), Fault> {
    let is_version =
        |t: &Token| t.depth == 1 && t.next == ":" && t.text.eq_ignore_ascii_case("version");
    let Some(index) = tokens.iter().position(is_version) else {
        return Ok(());
    };
    let message = match text::numbers_in(&tokens[index..]).next() {
        Some(version) if version > newest.into() => format!(
            "`version` is {version}, and this release reads up to {newest}; update Knockabout"
        ),
        Some(version) if version < 1.0 => format!("`version` is {version}; use {newest}"),
        _ => return Ok(()),
    };
    Err((tokens[index].at, message))
}

/// Refuses NaN, infinity, and a number too large for an `f32`.
fn check_finite(tokens: &[Token]) -> Result<(), Fault> {
    for token in tokens.iter().filter(|token| token.next != ":") {
        if token.number().is_some_and(|n| !(n as f32).is_finite()) {
            let complaint = "write a finite number, such as 0.5";
            return Err(explain::in_field(tokens, token.at, complaint));
        }
    }
    Ok(())
}
