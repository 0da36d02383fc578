//! What holds for every kind of file, shown on one with each kind of field.

use super::{Document, Problem};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sample {
    version: Option<u32>,
    note: String,
    file: Option<String>,
    limit: Option<f32>,
    spare: Option<u32>,
    on: bool,
    list: Vec<(f32, f32)>,
}

impl Document for Sample {
    const VERSION: u32 = 1;
    const PATH_FIELDS: &[&str] = &["file"];

    fn check(&self) -> Result<(), Problem> {
        Ok(())
    }
}

const CLEAN: &str = "(
    version: 1,
    note: \"None\\tof\u{a0}this: \\\\ NaN\",
    file: Some(\"data/new one/très.ron\"), limit: Some(0.5),
    spare: None,
    on: true,
    list: [(1.0, -2.0)],
)";

fn read(bytes: impl AsRef<[u8]>) -> Result<Sample, String> {
    Sample::from_bytes(Path::new("a.ron"), bytes.as_ref()).map_err(|error| error.to_string())
}

#[test]
fn pasted_spaces_backslashes_and_the_case_of_keywords_change_nothing() {
    let clean = read(CLEAN).unwrap();
    assert_eq!(clean.note, "None\tof\u{a0}this: \\ NaN");
    assert_eq!(clean.file.as_deref(), Some("data/new one/très.ron"));
    for text in [
        CLEAN.replace("    ", "\u{a0}\u{a0}"),
        CLEAN.replace("on: ", "on\u{202f}:\u{200b}"),
        CLEAN.replace('/', "\\"),
        CLEAN.replace('/', "\\\\"),
        CLEAN.replace("Some", "some").replace("None,", "NONE,"),
        CLEAN.replace("true", "True"),
    ] {
        assert_eq!(read(&text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_path_with_quotes_or_combining_accents_is_read_back_as_it_was_written() {
    let sample = Sample {
        file: Some("data/it's/\u{301}e\u{301} \"b\".ron".into()),
        ..read(CLEAN).unwrap()
    };
    assert_eq!(read(sample.to_ron().unwrap()), Ok(sample));
}

#[test]
fn a_typeset_sign_a_decimal_comma_and_a_number_that_is_not_finite_are_named_in_place() {
    for (from, to, expected) in [
        ("-2.0", "\u{2212}2.0", ":7:18: at `list`: `−` (U+2212)"),
        ("\"data/new one/très.ron\"", "“a”", ":4:16: at `file`: `“`"),
        ("true,", "true,\0", ":6:14: at `on`: `\\0` (U+0000)"),
        ("0.5", "0,5", ":4:55: `limit` has a decimal comma"),
        ("0.5", "NaN", ":4:54: at `limit`: write a finite number"),
        ("-2.0", "-inf", ":7:18: at `list`: write a finite number"),
        ("-2.0", "2.0e+99", ":7:18: at `list`: write a finite number"),
        (
            "/très.ron\"), limit",
            "\\\\très.ron\"), limt",
            ":4:43: unknown field",
        ),
    ] {
        let error = read(CLEAN.replace(from, to)).unwrap_err();
        assert!(error.contains(expected), "{error}\nlacks {expected}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_in_either_encoding() {
    let utf16: Vec<_> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [CLEAN.as_bytes(), &utf16] {
        assert!(read(bytes).is_ok());
        for end in 0..bytes.len() {
            assert!(read(&bytes[..end]).is_err(), "cut at {end}");
        }
    }
}

/// The pieces that the reader looks for by itself, and some that it does not expect.
const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "//",
    "/*",
    "*/",
    "\n",
    "\r",
    " ",
    "\u{a0}",
    "é",
    "𝄞",
    "“",
    "'",
    "r#",
    "#![enable(",
    "file",
    "FILE:",
    "version:",
    "limit:",
    "some(",
    "none",
    "Sample",
    "0,5",
    "1",
    "-",
    "NaN",
    "1e99",
    "\0",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 4000, ..Default::default() })]

    #[test]
    fn random_bytes_are_refused_by_name(bytes in prop::collection::vec(any::<u8>(), 0..64)) {
        prop_assert!(read(bytes).unwrap_err().starts_with("a.ron:"));
    }

    #[test]
    fn a_damaged_file_is_refused_or_reads_the_same_once_it_is_written_back(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..6, prop::sample::select(PIECES)), 1..6),
    ) {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for (at, cut, piece) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + cut).min(text.len()), piece.chars());
        }
        match read(String::from_iter(text)) {
            // No path has a line break, and its escape would be taken for a separator.
            Ok(sample) if sample.file.iter().any(|file| file.contains(char::is_control)) => {}
            Ok(sample) => prop_assert_eq!(read(sample.to_ron().unwrap()), Ok(sample)),
            Err(error) => prop_assert!(error.starts_with("a.ron:")),
        }
    }
}
