//! What holds for every kind of file, shown on one with each kind of field.

use super::{Document, Problem};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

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
    parts: Vec<Part>,
    keys: BTreeMap<Action, Action>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Action {
    Jump,
    None,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Part {
    version: u32,
    hold: Option<Step>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Hold(f32),
}

impl Document for Sample {
    const VERSION: u32 = 1;
    const PATH_FIELDS: &[&str] = &["file"];

    fn check(&self) -> Result<(), Problem> {
        let mut steps = self.parts.iter().flat_map(|part| &part.hold);
        steps.try_for_each(|&Step::Hold(time)| Problem::check_range("Hold", time, 0.0..=9.0))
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

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, expected: &str) {
    let error = read(bytes).unwrap_err();
    assert!(error.contains(expected), "{error}\nlacks {expected}");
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
        ("-2.0", "inff32", ":7:18: at `list`: write a finite number"),
        ("-2.0", "1e9_9", ":7:18: at `list`: write a finite number"),
        ("-2.0", "2.0e+99", ":7:18: at `list`: write a finite number"),
        (
            "/très.ron\"), limit",
            "\\\\très.ron\"), limt",
            ":4:43: unknown field",
        ),
    ] {
        assert_refused(CLEAN.replace(from, to), expected);
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_in_either_encoding() {
    let utf16 = utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes);
    for bytes in [CLEAN.as_bytes(), &utf16] {
        assert!(read(bytes).is_ok());
        for end in 0..bytes.len() {
            assert!(read(&bytes[..end]).is_err(), "cut at {end}");
        }
    }
}

#[test]
fn utf16_needs_its_byte_order_mark_and_malformed_text_is_refused() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = utf16(&format!("\u{feff}{CLEAN}"), unit);
        assert_eq!(read(marked), Ok(read(CLEAN).unwrap()));
        for text in [CLEAN, "()", "// a\n()", "Sample(on: true)", "\n(on: true)"] {
            assert_refused(utf16(text, unit), "byte order mark");
            assert_refused(utf16(text, unit), "save it as UTF-8");
        }
    }
    assert_refused(b"(note: \"tr\xe8s\")", "save it as UTF-8");
}

#[test]
fn every_line_ending_ends_a_comment_and_counts_as_a_line() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("(// \"{ending}on: true,{ending}spare: 3\n) // end");
        let sample = read(&text).unwrap();
        assert_eq!((sample.on, sample.spare), (true, Some(3)));
        assert_refused(text.replace('3', "x"), ":3:8: at `spare`");
    }
}

#[test]
fn a_backslash_in_a_path_is_a_slash_in_every_kind_of_string() {
    for value in [
        r#""data\new\twitch""#,
        r#""data\\new\twitch""#,
        r#"r"data\new\\twitch""#,
        r###"Some( /* "a", b) */ r##"data\new\twitch"##)"###,
    ] {
        for field in ["file", "FILE\u{a0}"] {
            let sample = read(format!(r#"({field}: {value}, note: "a\nb")"#)).unwrap();
            assert_eq!(sample.file.as_deref(), Some("data/new/twitch"), "{value}");
            assert_eq!(sample.note, "a\nb");
        }
    }
    let sample = read(r#"(file: r"a\u{41}\'b\", on: TRUE)"#).unwrap();
    assert_eq!(sample.file.as_deref(), Some("a/u{41}/'b/"));
}

#[test]
fn only_the_top_level_version_counts_in_any_spelling() {
    for (typed, version) in [
        ("0x2", 2),
        ("0b10", 2),
        ("0o2", 2),
        ("2_0", 20),
        ("+2", 2),
        ("2u32", 2),
        ("0x1e", 30),
        ("Some( /* 1 */ 2)", 2),
    ] {
        assert_refused(
            format!("(novelty: (version: 1),\n Version: {typed})"),
            &format!(":2:2: `version` is {version}, and this release reads up to 1; update"),
        );
    }
    assert_refused("(version: 0x0)", ":1:2: `version` is 0; use 1");
    let sample = read("(parts: [(version: 9)], version: 0x1, spare: 7)").unwrap();
    assert_eq!((sample.version, sample.parts[0].version), (Some(1), 9));
    assert_eq!(read("(version: None, spare: 7)").unwrap().spare, Some(7));
}

#[test]
fn a_field_and_a_value_of_one_name_each_get_their_own_letter_case() {
    let sample = read("Any(parts: [Label(hold: hold(1)), (Hold: Hold(2))])").unwrap();
    let steps: Vec<_> = sample.parts.into_iter().map(|part| part.hold).collect();
    assert_eq!(steps, [Some(Step::Hold(1.0)), Some(Step::Hold(2.0))]);
}

#[test]
fn the_letter_case_of_a_map_key_changes_nothing() {
    let sample = read("(keys: {jump: none, NONE: jump})").unwrap();
    let expected = [(Action::Jump, Action::None), (Action::None, Action::Jump)];
    assert_eq!(sample.keys, expected.into());
}

#[test]
fn a_block_comment_that_never_closes_is_refused() {
    for text in ["(on: /* true)", "(on: TRUE) /* /* */"] {
        assert_refused(text, "ends too soon");
    }
}

#[test]
fn a_bare_word_is_not_taken_for_a_type_name() {
    assert_refused("(parts: [hand])", ":1:14: at `parts`");
}

#[test]
fn a_number_out_of_range_is_placed_at_the_entry_that_holds_it() {
    let text = "(parts: [(hold: Hold(1)),\n(hold: Hold(1_0))])";
    assert_refused(text, ":2:2: `Hold` is 10");
}

/// Checks that `note` is read from each kind of string, in a strict file and in one with slips.
fn assert_survives(note: &str) {
    let mut hashes = String::new();
    while note.contains(&format!("\"{hashes}")) {
        hashes.push('#');
    }
    let barely_escaped = note.replace('\\', "\\\\").replace('"', "\\\"");
    for string in [
        ron::to_string(note).unwrap(),
        format!("\"{barely_escaped}\""),
        format!("r{hashes}\"{note}\"{hashes}"),
        format!("r##{hashes}\"{note}\"{hashes}##"),
    ] {
        for text in [
            format!("(note: {string}, on: true, file: \"a/b\")"),
            format!("Any(NOTE:\u{a0}{string}, On: TRUE, file: \"a\\b\")"),
        ] {
            let expected = Sample {
                note: note.into(),
                on: true,
                file: Some("a/b".into()),
                ..Sample::default()
            };
            assert_eq!(read(&text), Ok(expected), "{text}");
        }
    }
}

#[test]
fn a_string_that_looks_like_code_is_left_alone() {
    for note in [
        r#"lasts "inf" seconds"#,
        r#"the "TRUE" hit"#,
        r##"" version: 9, "# NaN NOTE On Any( // /*"##,
        r#"", file: "a\new\"#,
        "a\r\nb\rc\u{a0}\u{200b}\u{feff}\0",
        &"(".repeat(40),
    ] {
        assert_survives(note);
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
    "#",
    "inf",
    "TRUE",
    "version: 9",
    "\r\n",
    "\u{200b}",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 4000, ..Default::default() })]

    #[test]
    fn any_string_survives_plain_and_raw(
        parts in prop::collection::vec(prop_oneof![
            3 => prop::sample::select(PIECES).prop_map(String::from),
            1 => any::<char>().prop_map(String::from),
        ], 0..12),
    ) {
        assert_survives(&parts.concat());
    }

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
