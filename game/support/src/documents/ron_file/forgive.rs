//! Parses strictly, and corrects the slips that people type only if that fails.

use super::{
    Document,
    text::{self, Token},
};
use ron::{Error, error::SpannedError, extensions::Extensions};

/// Names corrected in one file. Each costs a parse, so this bounds the time.
const MAX_CORRECTIONS: usize = 64;
const KEYWORDS: &[&str] = &["Some", "None", "true", "false"];

pub(super) fn parse<T: Document>(text: &str, tokens: &mut [Token]) -> Result<T, SpannedError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    // With no error, RON would find escapes in `data\new\twitch`, and run a comment past a lone CR.
    let would_misread =
        text.replace("\r\n", "").contains('\r') || tokens.iter().any(is_backslashed_path::<T>);
    if !would_misread && let Ok(document) = options.from_str(text) {
        return Ok(document);
    }
    for value in tokens.iter_mut().filter(|token| token.next != ":") {
        value.text = other_case(value.text, KEYWORDS).unwrap_or(value.text);
    }
    for _ in 0..MAX_CORRECTIONS {
        match options.from_str(&plain_text::<T>(tokens)) {
            Err(error) if correct_name(tokens, &error).is_some() => {}
            result => return result,
        }
    }
    options.from_str(&plain_text::<T>(tokens))
}

/// Writes each token at its own line and column, with only plain spaces and line feeds between.
fn plain_text<T: Document>(tokens: &[Token]) -> String {
    let (mut text, mut end) = (String::new(), (1, 1));
    for token in tokens {
        let (line, column) = token.at;
        text += &"\n".repeat(line - end.0);
        text += &" ".repeat(column - if line == end.0 { end.1 } else { 1 });
        let path = is_backslashed_path::<T>(token).then(|| with_slashes(token.text));
        let written = path.as_deref().unwrap_or(token.text);
        text += written;
        end = text::advance(token.at, written);
    }
    text
}

fn is_backslashed_path<T: Document>(token: &Token) -> bool {
    let is_field = |name: &&str| token.field.is_some_and(|f| f.eq_ignore_ascii_case(name));
    token.text.contains('\\') && token.text.contains('"') && T::PATH_FIELDS.iter().any(is_field)
}

/// Makes each backslash in a string, single or doubled, a slash.
fn with_slashes(string: &str) -> String {
    // What the writer makes of a quote or a combining accent.
    const ESCAPES: [&str; 3] = ["\\'", "\\\"", "\\u{"];
    let string = string.replace("\\\\", "/");
    let is_raw = string.starts_with('r');
    let is_escape = |at: usize| !is_raw && ESCAPES.iter().any(|e| string[at..].starts_with(e));
    let slash = |(at, c)| if c == '\\' && !is_escape(at) { '/' } else { c };
    string.char_indices().map(slash).collect()
}

/// Corrects each use of the name that the parser stopped at. `None` if the name is no slip.
fn correct_name(tokens: &mut [Token], error: &SpannedError) -> Option<()> {
    let end = (error.span.end.line, error.span.end.col);
    let &Token { text, next, .. } = tokens.iter().rfind(|token| token.at < end)?;
    let meant = match error.code {
        Error::NoSuchStructField { expected, .. } | Error::NoSuchEnumVariant { expected, .. } => {
            other_case(text, expected)?
        }
        // A leading type name is a label; which one was typed does not matter.
        Error::ExpectedDifferentStructName { .. } if next == "(" => "",
        _ => return None,
    };
    for token in tokens
        .iter_mut()
        .filter(|t| (t.text, t.next) == (text, next))
    {
        token.text = meant;
    }
    Some(())
}

fn other_case(typed: &str, names: &[&'static str]) -> Option<&'static str> {
    let mut names = names.iter().copied();
    names.find(|name| *name != typed && name.eq_ignore_ascii_case(typed))
}
