//! The text of a RON file: its encoding, its limits, and places in it.

pub(super) const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// Takes UTF-8 or UTF-16, with or without a byte order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_BYTES {
        return Err("is over the limit of 1 MiB; check that this is the right file".into());
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<_> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    let text = text.ok_or("is not UTF-8 or UTF-16 text; save it as UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    // RON wants a line break after a closing comment.
    Ok(plain_spaces(&text.replace('\r', "\n")) + "\n")
}

/// Each character, and whether it is code: neither in a comment nor between quotes.
fn scan(source: &str) -> impl Iterator<Item = (char, bool)> {
    #[derive(Clone, Copy, PartialEq)]
    enum In {
        Code,
        Line,
        Block(usize),
        Text,
    }
    let (mut state, mut is_second) = (In::Code, false);
    let mut chars = source.chars().peekable();
    std::iter::from_fn(move || {
        let c = chars.next()?;
        if std::mem::take(&mut is_second) {
            return Some((c, false));
        }
        let before = state;
        (state, is_second) = match (state, c, chars.peek()) {
            (In::Code, '/', Some('/')) => (In::Line, true),
            (In::Code, '/', Some('*')) => (In::Block(1), true),
            (In::Code, '"', _) => (In::Text, false),
            (In::Line, '\n', _) | (In::Text, '"', _) => (In::Code, false),
            (In::Block(depth), '/', Some('*')) => (In::Block(depth + 1), true),
            (In::Block(1), '*', Some('/')) => (In::Code, true),
            (In::Block(depth), '*', Some('/')) => (In::Block(depth - 1), true),
            (In::Text, '\\', _) => (In::Text, true),
            _ => (state, false),
        };
        let is_quote = c == '"' && before != state;
        Some((c, is_quote || (before == In::Code && state == In::Code)))
    })
}

/// Blanks comments and the insides of strings. Byte offsets, lines and columns stay as they are.
pub(super) fn code_only(source: &str) -> String {
    // Blanks as wide as the character, in bytes and in columns.
    let blank = |c: char| [' ', '\u{a0}', '\u{2003}', '\u{e0020}'][c.len_utf8() - 1];
    scan(source)
        .map(|(c, is_code)| if is_code || c == '\n' { c } else { blank(c) })
        .collect()
}

/// Makes plain spaces of the no-break and zero-width ones that come with text pasted from a page.
fn plain_spaces(source: &str) -> String {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    let is_odd = |c: char| !c.is_ascii() && is_space(c);
    scan(source)
        .map(|(c, is_code)| if is_code && is_odd(c) { ' ' } else { c })
        .collect()
}

/// Gives RON's own words the letter case that it wants.
pub(super) fn respell_keywords(source: &mut String, code: &mut String) {
    let slips = words(code).filter_map(|(at, word)| {
        let keywords = ["Some", "None", "true", "false"].into_iter();
        let meant = keywords
            .filter(|k| *k != word)
            .find(|k| k.eq_ignore_ascii_case(word))?;
        let is_field = code[at + word.len()..].trim_start().starts_with(':');
        (!is_field).then_some((at..at + word.len(), meant))
    });
    for (place, meant) in slips.collect::<Vec<_>>() {
        source.replace_range(place.clone(), meant);
        code.replace_range(place, meant);
    }
}

/// Makes each backslash in the text of `field`, single or doubled, a slash. As escapes, most would be
/// refused, and `data\new\twitch` would be misread.
pub(super) fn forward_slashes(source: &mut String, code: &str, field: &str) {
    for (at, _) in fields(code, field) {
        let value = code[at..].split([',', ')']).next().unwrap_or_default();
        let mut quotes = value.match_indices('"').map(|(offset, _)| at + offset);
        if let (Some(open), Some(close)) = (quotes.next(), quotes.next()) {
            let typed = &source[open..=close];
            let mut path = slashed(typed);
            // Padded after the closing quote, so that later places stay as they are.
            path += &" ".repeat(typed.len() - path.len());
            source.replace_range(open..=close, &path);
        }
    }
}

fn slashed(mut rest: &str) -> String {
    let mut path = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        // What the writer makes of a quote or a combining accent stays an escape.
        let is_escape = after.starts_with(['\'', '"']) || after.starts_with("u{");
        path += before;
        path.push(if is_escape { '\\' } else { '/' });
        rest = after.strip_prefix('\\').unwrap_or(after);
    }
    path + rest
}

/// Where a value is NaN, infinite, or too large to be anything else.
pub(super) fn find_non_finite(code: &str) -> Option<usize> {
    let mut values = code.split(|c| !is_word(c) && !matches!(c, '.' | '+' | '-'));
    let found = values.find(|value| {
        let is_name = value.starts_with(char::is_alphabetic) && !matches!(*value, "NaN" | "inf");
        !is_name && value.parse().is_ok_and(|number: f32| !number.is_finite())
    });
    found.map(|value| value.as_ptr() as usize - code.as_ptr() as usize)
}

type Located = (Option<(usize, usize)>, String);

/// Refuses a file with nothing in it, or one nested too deeply.
pub(super) fn check_shape(code: &str) -> Result<(), Located> {
    if code.trim().is_empty() {
        let message = "is empty; write at least `()`, which takes every default";
        return Err((Some((1, 1)), message.into()));
    }
    let mut depth = 0_usize;
    for (at, c) in code.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => continue,
        }
        if depth > MAX_DEPTH {
            let message = format!("is nested deeper than the limit of {MAX_DEPTH}; close brackets");
            return Err((Some(position(code, at)), message));
        }
    }
    Ok(())
}

/// The line and column of a byte offset, from 1.
pub(super) fn position(code: &str, at: usize) -> (usize, usize) {
    let before = &code[..at];
    let line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, line.chars().count() + 1)
}

/// The byte offset of a line and column.
pub(super) fn offset(code: &str, (line, column): (usize, usize)) -> usize {
    let lines = code.split_inclusive('\n').take(line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let found = code[start..].char_indices().nth(column.saturating_sub(1));
    found.map_or(code.len(), |(at, _)| start + at)
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Each whole word, with its byte offset.
fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let start = code.as_ptr() as usize;
    let words = code.split(|c| !is_word(c)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr() as usize - start, word))
}

/// Each place where the field `name` is set, and the number it is set to.
pub(super) fn fields<'a>(
    code: &'a str,
    name: &'a str,
) -> impl Iterator<Item = (usize, Option<f32>)> + 'a {
    let named = words(code).filter(move |(_, word)| word.eq_ignore_ascii_case(name));
    named.filter_map(|(at, word)| {
        let value = code[at + word.len()..].trim_start().strip_prefix(':')?;
        let value = value.trim_start().trim_start_matches("Some(");
        let number = value.split([',', ')', '\n']).next()?.trim().parse().ok();
        Some((at, number))
    })
}

/// Where a variant `name(...)` holds the number `value`.
fn find_variant(code: &str, name: &str, value: f32) -> Option<usize> {
    let mut named = words(code).filter(|(_, word)| word.eq_ignore_ascii_case(name));
    let holds_it = |&(at, word): &(usize, &str)| {
        let mut depth = 0;
        let rest = code[at + word.len()..].trim_start();
        let inside = rest.split(move |c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth <= 0
        });
        let mut items = inside
            .take(1)
            .flat_map(|items| items.split([',', '(', ')']));
        items.any(|item| item.trim().parse().map(f32::to_bits) == Ok(value.to_bits()))
    };
    named.find(holds_it).map(|(at, _)| at)
}

/// Where `name` is set to `value`, or else where it is first set, or else is a variant that holds it.
pub(super) fn find_field(code: &str, name: &str, value: Option<f32>) -> Option<usize> {
    let bits = |number: Option<f32>| number.map(f32::to_bits);
    let exact = fields(code, name).find(|(_, number)| bits(*number) == bits(value));
    exact
        .or_else(|| fields(code, name).next())
        .map(|(at, _)| at)
        .or_else(|| find_variant(code, name, value?))
}

/// Replaces the word `from` by `to`, of the same length, in both texts. False if it is not there.
pub(super) fn respell(source: &mut String, code: &mut String, from: &str, to: &str) -> bool {
    let found = words(code).filter(|(_, word)| *word == from && from != to);
    let places: Vec<_> = found.map(|(at, _)| at..at + from.len()).collect();
    for place in &places {
        source.replace_range(place.clone(), to);
        code.replace_range(place.clone(), to);
    }
    !places.is_empty()
}
