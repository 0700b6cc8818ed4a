//! What one row of a file looks like, before its dialect is known.

use crate::lex::{Expecting, Names, cells, lex};
use crate::{Keyword, charset, syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Blank,
    Comment,
    /// A comment that starts `# zx48:`.
    Directive,
    /// The edge of a block of code, in Markdown, HTML or a forum post.
    Fence,
    /// BASin's `Check`, `Auto` or `Var`.
    Header,
    Numbered(u32),
    /// Starts with zmakebas's `@name:`.
    Labelled,
    Text,
}

impl Kind {
    pub fn of(row: &str) -> Self {
        let row = row.trim();
        match row.as_bytes().first() {
            None => Self::Blank,
            Some(b'#') if directive(row).is_some() => Self::Directive,
            Some(b'#') => Self::Comment,
            Some(b'@') if row.split_once(':').is_some_and(|(name, _)| !name.contains(' ')) => Self::Labelled,
            _ if row.starts_with("```") || row.starts_with("~~~") || is_code_tag(row) => Self::Fence,
            _ if is_header(row) => Self::Header,
            _ => line_number(row).map_or(Self::Text, |(number, _)| Self::Numbered(number)),
        }
    }
}

/// What follows `# zx48:`.
pub(crate) fn directive(row: &str) -> Option<&str> {
    Some(row.trim().strip_prefix('#')?.trim_start().strip_prefix("zx48:")?.trim_start())
}

pub(super) fn is_quote(character: char) -> bool {
    charset::from_char(character) == Some(b'"')
}

pub(super) fn has_odd_quotes(row: &str) -> bool {
    row.matches(is_quote).count() % 2 == 1
}

pub(super) fn indent(row: &str) -> usize {
    row.bytes().take_while(|&byte| byte == b' ').count()
}

fn is_code_tag(row: &str) -> bool {
    const TAGS: [&str; 8] =
        ["<pre>", "</pre>", "<code>", "</code>", "<pre><code>", "</code></pre>", "[code]", "[/code]"];
    TAGS.iter().any(|tag| row.eq_ignore_ascii_case(tag))
}

fn is_header(row: &str) -> bool {
    match row.split_once(' ') {
        Some(("Check", sum)) => sum.len() == 8 && sum.bytes().all(|byte| byte.is_ascii_hexdigit()),
        Some(("Auto", line)) => line.trim_start().bytes().all(|byte| byte.is_ascii_digit()),
        Some(("Var", rest)) => rest.split_once(':').is_some_and(|(_, rest)| rest.contains('=')),
        _ => false,
    }
}

/// The number that a row starts with, and the text after it and its spaces.
pub(crate) fn line_number(row: &str) -> Option<(u32, &str)> {
    let row = row.trim_start();
    let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());

    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest.trim_start_matches([' ', '\t'])))
}

/// The spelling of the command that `text` starts with.
pub(super) fn leading_command(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (keyword, length) = Keyword::longest(|at| text.as_bytes().get(at).copied())?;
    keyword.is_command().then(|| &text[..length])
}

pub(super) fn starts_numbered_command(row: &str) -> bool {
    line_number(row).is_some_and(|(_, body)| leading_command(body).is_some())
}

/// The number and text of a row that is laid out like a line, though no command follows the number. No statement goes
/// on in that way, so only the text of a string or a `REM` can be wrapped into such a row.
pub(super) fn numbered_without_command(row: &str) -> Option<(u32, &str)> {
    let (number, body) = line_number(row)?;
    let is_set_apart = row[..row.len() - body.len()].ends_with([' ', '\t']);
    let word = body.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let is_infix = ["THEN", "TO", "STEP", "AND", "OR"]
        .iter()
        .any(|infix| word.starts_with(infix) || word.eq_ignore_ascii_case(infix));
    let is_operator = body.starts_with(['+', '-', '*', '/', '^', '↑', '=', '<', '>', ')', ',', ';', '\'']);
    (is_set_apart && !body.is_empty() && !is_infix && !is_operator).then_some((number, body))
}

/// Whether the ROM would accept `text` after a line number. Escapes in its strings make no difference.
pub(super) fn is_statements(text: &str) -> bool {
    let byte = |character| charset::from_char(character).unwrap_or(b' ');
    let bytes: Vec<u8> = text.chars().map(byte).collect();
    syntax::check(&lex(&cells(&bytes), Expecting::Command, &Names::open()).bytes).fault.is_none()
}

/// Whether a row with no number reads as BASIC, right or wrong, rather than as a title or a sentence.
pub(super) fn looks_like_code(text: &str) -> bool {
    leading_command(text).is_some_and(|command| {
        let capitals = !command.bytes().any(|byte| byte.is_ascii_lowercase());
        let glued = text.trim_start()[command.len()..].starts_with(|c: char| c.is_ascii_lowercase());
        if glued && !capitals { false } else { is_statements(text) || capitals && text.contains(['"', '=', ';']) }
    })
}

/// Whether a row is good statements after something that is nearly a line number, such as `l0`, `-10` or `[code]10`.
pub(super) fn has_damaged_number(text: &str) -> bool {
    text.trim_start().split_once(' ').is_some_and(|(word, rest)| {
        let is_number =
            word.ends_with(|c: char| c.is_ascii_digit()) || word.chars().all(|c| "lIO0123456789".contains(c));
        is_number && word != "I" && rest.contains(['=', '"', ':', ';']) && looks_like_code(rest) && is_statements(rest)
    })
}

/// Whether the text after a number, which does not start with a command, is likely to be BASIC with a slip in it.
pub(super) fn looks_mistyped(text: &str) -> bool {
    text.contains(['=', '"', ';']) || text.contains('(') != text.contains(')') || has_mistyped_command(text)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take(40).take_while(u8::is_ascii_alphabetic).count())
}

/// Whether the first word is in capitals, and is nearly a command.
pub(super) fn starts_with_slip(text: &str) -> bool {
    let (word, _) = first_word(text.trim_start());
    !word.contains(char::is_lowercase) && Keyword::nearest_command(word).is_some()
}

pub(super) fn has_mistyped_command(text: &str) -> bool {
    let (word, rest) = first_word(text);
    looks_like_code(rest)
        || Keyword::nearest_command(word).is_some_and(|command| is_statements(&format!("{command} {rest}")))
}

/// Whether text is too wordy to be BASIC with a slip in it.
pub(super) fn is_sentence(text: &str) -> bool {
    text.split_whitespace().nth(3).is_some()
        && looks_like_prose(text)
        && !text.contains(['=', '"'])
        && !has_mistyped_command(text)
}

pub(super) fn starts_with_command_in_capitals(text: &str) -> bool {
    leading_command(text).is_some_and(|command| !command.bytes().any(|byte| byte.is_ascii_lowercase()))
}

/// Whether most of a row is words.
pub(super) fn looks_like_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        word.chars().any(char::is_lowercase) && word.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
    };
    text.split_whitespace().filter(is_word).count() * 2 > text.split_whitespace().count()
}
