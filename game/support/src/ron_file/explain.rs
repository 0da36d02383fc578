//! Turns the parser's faults into a place and a fix.

use super::text;
use crate::names;
use ron::{Error, error::SpannedError};

pub(super) fn fault(fault: &SpannedError, code: &str) -> ((usize, usize), String) {
    let start = text::offset(code, (fault.span.start.line, fault.span.start.col));
    let end = text::offset(code, (fault.span.end.line, fault.span.end.col));
    let word = |word: &str| code[..end].rfind(word).unwrap_or(start);
    let unknown = |kind: &str, found: &str, expected: &[&str]| {
        let nearest = names::nearest(found, expected.iter().copied(), 1).concat();
        (
            word(found),
            format!("unknown {kind} `{found}`; did you mean `{nearest}`?"),
        )
    };
    let in_field = |complaint: &str| (end, in_field(code, end, complaint));
    let (at, message) = match &fault.code {
        _ if let Some(comma) = decimal_comma(code, end) => {
            let field = field_before(code, comma).unwrap_or("a field");
            (
                comma,
                format!("`{field}` has a decimal comma; write a point, as in 0.5"),
            )
        }
        _ if let Some(odd) = code[end..].chars().next().filter(is_typeset) => in_field(&format!(
            "`{}` (U+{:04X}) is not plain text; delete it, or type a straight quote or `-`",
            odd.escape_debug(),
            u32::from(odd)
        )),
        Error::NoSuchStructField {
            expected, found, ..
        } => unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => unknown("value", found, expected),
        Error::DuplicateStructField { field, .. } => (
            word(field),
            format!("duplicate field `{field}`; keep one of them"),
        ),
        Error::MissingStructField { field, .. } => (end, format!("`{field}` is missing; add it")),
        Error::InvalidEscape(_) => in_field("a lone backslash in quotes; write `/` or `\\\\`"),
        Error::ExpectedFloat => in_field("expected a number, such as 0.5, with no quotes or unit"),
        Error::ExpectedInteger | Error::IntegerOutOfBounds => {
            in_field("expected a whole number, 0 or more")
        }
        Error::ExpectedBoolean => in_field("expected `true` or `false`"),
        Error::ExpectedString => in_field("expected text in straight double quotes"),
        Error::ExpectedComma => in_field("expected a comma after the value"),
        Error::ExpectedArray => in_field("expected a list in square brackets"),
        Error::ExpectedMapColon => in_field("expected a colon after the field's name"),
        _ if code[end..].trim().is_empty() && fault.code != Error::TrailingCharacters => (
            end,
            "the file ends too soon; close every bracket and quote".into(),
        ),
        other => in_field(&format!(
            "{other}; check the brackets, commas and quotes here"
        )),
    };
    (text::position(code, at), message)
}

/// A complaint about what stands at `at`, with the field that it belongs to.
pub(super) fn in_field(code: &str, at: usize, complaint: &str) -> String {
    match field_before(code, at) {
        Some(field) => format!("at `{field}`: {complaint}"),
        None => complaint.to_owned(),
    }
}

/// Whether this is a word processor's quote or dash, a control code, or another sign that RON lacks.
fn is_typeset(c: &char) -> bool {
    !c.is_ascii_graphic() && !c.is_alphanumeric() && !c.is_whitespace()
}

/// The name of the last field set before `at`.
fn field_before(code: &str, at: usize) -> Option<&str> {
    let colon = code[..at].rfind(':')?;
    let name = code[..colon]
        .trim_end()
        .rsplit(|c| !text::is_word(c))
        .next();
    name.filter(|name| !name.is_empty())
}

/// The comma of `field: 0,5` or `Wait(0,5)`, if the parser stopped just after it.
fn decimal_comma(code: &str, at: usize) -> Option<usize> {
    let before = code[..at].trim_end_matches(|c: char| c.is_ascii_digit());
    let whole = before.strip_suffix(',')?;
    let lead = whole.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digit_follows = code[before.len()..].starts_with(|c: char| c.is_ascii_digit());
    let field = lead.trim_end().trim_end_matches("Some(").trim_end();
    (digit_follows && lead.len() < whole.len() && field.ends_with([':', '(']))
        .then_some(whole.len())
}
