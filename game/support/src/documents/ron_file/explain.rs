//! Turns the parser's errors into a place and a fix.

use super::text::{Position, Token};
use crate::documents::names;
use ron::{Error, error::SpannedError};

/// What is wrong, and where.
pub(super) type Fault = (Position, String);

pub(super) fn parse_error(error: &SpannedError, tokens: &[Token]) -> Fault {
    let at = (error.span.end.line, error.span.end.col);
    let (read, unread) = tokens.split_at(tokens.partition_point(|token| token.at < at));
    let last_use = |name: &str| read.iter().rfind(|t| t.text == name).map_or(at, |t| t.at);
    let unknown = |kind: &str, found: &str, expected: &[&str]| {
        let nearest = names::nearest(found, expected.iter().copied(), 1).concat();
        let message = format!("unknown {kind} `{found}`; did you mean `{nearest}`?");
        (last_use(found), message)
    };
    let complaint = match &error.code {
        _ if let Some(fault) = odd_sign(tokens) => return fault,
        _ if let Some(comma) = decimal_comma(read, at) => {
            let field = comma.field.unwrap_or("a field");
            let message = format!("`{field}` has a decimal comma; write a point, as in 0.5");
            return (comma.at, message);
        }
        Error::NoSuchStructField {
            expected, found, ..
        } => return unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => return unknown("value", found, expected),
        Error::DuplicateStructField { field, .. } => {
            let message = format!("duplicate field `{field}`; keep one of them");
            return (last_use(field), message);
        }
        Error::MissingStructField { field, .. } => {
            return (at, format!("`{field}` is missing; add it"));
        }
        Error::InvalidEscape(_) => "a lone backslash in quotes; write `/` or `\\\\`",
        Error::ExpectedFloat => "expected a number, such as 0.5, with no quotes or unit",
        Error::ExpectedInteger | Error::IntegerOutOfBounds => "expected a whole number, 0 or more",
        Error::ExpectedBoolean => "expected `true` or `false`",
        Error::ExpectedString => "expected text in straight double quotes",
        Error::ExpectedComma => "expected a comma after the value",
        Error::ExpectedArray => "expected a list in square brackets",
        Error::ExpectedMapColon => "expected a colon after the field's name",
        _ if unread.is_empty() => {
            let message = "the file ends too soon; close every bracket and quote";
            return (at, message.into());
        }
        other => &format!("{other}; check the brackets, commas and quotes here"),
    };
    in_field(tokens, at, complaint)
}

/// A complaint about what stands at `at`, with the field that it belongs to.
pub(super) fn in_field(tokens: &[Token], at: Position, complaint: &str) -> Fault {
    let before = tokens.iter().rfind(|token| token.at < at);
    match before.and_then(|token| token.field) {
        Some(field) => (at, format!("at `{field}`: {complaint}")),
        None => (at, complaint.to_owned()),
    }
}

/// The first word processor's quote or dash, control code, or other sign that RON lacks.
fn odd_sign(tokens: &[Token]) -> Option<Fault> {
    let is_odd = |c: char| !c.is_ascii_graphic() && !c.is_alphanumeric();
    let token = tokens.iter().find(|token| token.text.starts_with(is_odd))?;
    let sign = token.text.chars().next()?;
    let fix = match sign {
        '\0' => "if the file is UTF-16 with no byte order mark, save it as UTF-8",
        _ => "type a straight quote or `-`",
    };
    let (shown, code) = (sign.escape_debug(), u32::from(sign));
    let complaint = format!("`{shown}` (U+{code:04X}) is not plain text; delete it, or {fix}");
    Some(in_field(tokens, token.at, &complaint))
}

/// The comma of `field: 0,5` or `Wait(0,5)`, if the parser stopped just after it.
fn decimal_comma<'a>(read: &'a [Token], at: Position) -> Option<&'a Token<'a>> {
    let [lead, whole, comma] = read.last_chunk()?;
    let is_decimal = matches!(lead.text, ":" | "(")
        && whole.text.parse::<i64>().is_ok()
        && comma.text == ","
        && comma.at == (at.0, at.1 - 1)
        && comma.next.starts_with(|c: char| c.is_ascii_digit());
    is_decimal.then_some(comma)
}
