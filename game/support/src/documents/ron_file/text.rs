//! Splits RON text into tokens, so that nothing mistakes a string's contents or a comment for code.

/// A line and a column, from 1.
pub(super) type Position = (usize, usize);

/// A name, a number, a whole string or one sign.
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub at: Position,
    /// The text of the next token.
    pub next: &'a str,
    /// How many brackets are open after this token.
    pub depth: usize,
    /// The innermost field that is being set after this token.
    pub field: Option<&'a str>,
}

impl Token<'_> {
    /// The value of a number, in any of RON's spellings.
    pub fn number(&self) -> Option<f64> {
        match ron::from_str(self.text) {
            Ok(ron::Value::Number(number)) => Some(number.into_f64()),
            _ => None,
        }
    }
}

/// Everything in a text but its spaces and comments. The text need not be valid RON.
pub(super) fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut end, mut field, mut outer_fields) = ((1, 1), None, Vec::new());
    while !rest.is_empty() {
        let (text, at) = (&rest[..first_length(rest).unwrap_or(rest.len())], end);
        rest = &rest[text.len()..];
        end = advance(at, &text.replace("\r\n", "\n").replace('\r', "\n"));
        match text {
            _ if text.starts_with(is_space) || text.starts_with("//") => continue,
            _ if text.starts_with("/*") && block_comment_length(text).is_some() => continue,
            ":" => field = tokens.last().map(|name| name.text),
            "(" | "[" | "{" => outer_fields.push(field),
            ")" | "]" | "}" => field = outer_fields.pop().flatten(),
            _ => {}
        }
        if let Some(last) = tokens.last_mut() {
            last.next = text;
        }
        tokens.push(Token {
            text,
            at,
            next: "",
            depth: outer_fields.len(),
            field,
        });
    }
    tokens
}

/// Where `text` ends, if it starts at `start`.
pub(super) fn advance(start: Position, text: &str) -> Position {
    text.chars().fold(start, |(line, column), c| match c {
        '\n' => (line + 1, 1),
        _ => (line, column + 1),
    })
}

/// The length of the first token, space or comment, unless it runs to the end of `text`.
fn first_length(text: &str) -> Option<usize> {
    match text.chars().next()? {
        '/' if text.starts_with("//") => text.find(['\n', '\r']),
        '/' if text.starts_with("/*") => block_comment_length(text),
        quote @ ('"' | '\'') => quoted_length(text, quote),
        _ if let Some((opening, inside)) = raw_opening(text) => {
            let closing = format!("\"{}", opening.trim_matches(|c| c != '#'));
            Some(opening.len() + inside.find(&closing)? + closing.len())
        }
        first if is_word(first) => text.find(|c| !is_word(c)),
        first if is_space(first) => text.find(|c| !is_space(c)),
        sign => Some(sign.len_utf8()),
    }
}

/// Block comments nest. One that never closes is left as a token, for the parser to refuse.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        (length, depth) = match text.as_bytes().get(length..length + 2)? {
            b"/*" => (length + 2, depth + 1),
            b"*/" => (length + 2, depth - 1),
            _ => (length + 1, depth),
        };
    }
    Some(length)
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    let inside = text[1..].find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    })?;
    Some(inside + 2)
}

/// Splits `text` after the opening of a raw string, such as `r#"`, if it starts with one.
fn raw_opening(text: &str) -> Option<(&str, &str)> {
    let hashes = text.strip_prefix('r').or(text.strip_prefix("br"))?;
    let inside = hashes.trim_start_matches('#').strip_prefix('"')?;
    Some(text.split_at(text.len() - inside.len()))
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-')
}

/// Includes the no-break and zero-width spaces that come with text pasted from a page.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

/// The numbers in the value of the field or variant that `tokens` starts with.
pub(super) fn numbers_in(tokens: &[Token]) -> impl Iterator<Item = f64> {
    let depth = tokens[0].depth;
    let is_inside = move |t: &&Token| t.depth > depth || (t.depth == depth && t.text != ",");
    let value = tokens[1..].iter().take_while(is_inside);
    value.filter_map(Token::number)
}

/// Where the field or variant `name` holds `value`, or else where the first of that name is.
pub(super) fn find_field(tokens: &[Token], name: &str, value: Option<f32>) -> Option<Position> {
    let is_named = |t: &Token| t.text.eq_ignore_ascii_case(name) && matches!(t.next, ":" | "(");
    let is_value = |number: f64| Some((number as f32).to_bits()) == value.map(f32::to_bits);
    let holds_value = |&index: &usize| numbers_in(&tokens[index..]).any(is_value);
    let mut named = (0..tokens.len()).filter(|&index| is_named(&tokens[index]));
    let index = named.clone().find(holds_value).or(named.next())?;
    Some(tokens[index].at)
}
