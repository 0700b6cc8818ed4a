//! Puts the ROM's bare `?` into words.

use super::draft::Draft;
use crate::keyword::token;
use crate::syntax::{Fault, MAX_BRACKET_DEPTH, Problem, Type};
use crate::{Keyword, charset};

/// The byte of the line's text to point at, and the message.
pub(super) fn explain(draft: &Draft, fault: Fault) -> (usize, String) {
    let message = match fault.problem {
        Problem::NotACommand(start) => return not_a_command(draft, start, fault),
        Problem::Expected(what) => format!("expected {what}, found {}", describe(draft.lexed.bytes.get(fault.at))),
        Problem::Needs(Type::Number) => "expected a number before here, found a string".to_owned(),
        Problem::Needs(Type::String) => "expected a string before here, found a number".to_owned(),
        Problem::Rule(rule) => rule.to_owned(),
        Problem::NumberTooBig => {
            "number too big: expected at most 1.7e38, an exponent up to 63, or 16 bits after BIN".to_owned()
        }
        Problem::TooDeep => format!("brackets are nested past the limit of {MAX_BRACKET_DEPTH}"),
    };
    match hint(draft, fault) {
        Some(hint) => (draft.origin(fault.at), format!("{message}: {hint}")),
        None => (draft.origin(fault.at), message),
    }
}

fn describe(byte: Option<&u8>) -> String {
    let Some(&byte) = byte else { return "the end of the line".to_owned() };
    match (Keyword::from_token(byte), charset::to_char(byte).filter(|&character| character != ' ')) {
        (Some(keyword), _) => format!("the keyword {keyword}"),
        (_, Some(character)) => format!("`{character}`"),
        _ => format!("byte 0x{byte:02X}"),
    }
}

fn word_at(text: &str, at: usize) -> &str {
    let rest = &text[at..];
    &rest[..rest.bytes().take(40).take_while(u8::is_ascii_alphanumeric).count()]
}

fn not_a_command(draft: &Draft, start: usize, fault: Fault) -> (usize, String) {
    let (text, bytes) = (&draft.source.text, &draft.lexed.bytes);
    let at = draft.origin(start);
    let word = word_at(text, at);
    let after = text[at + word.len()..].trim_start();
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic());
    let after_then = start > 0 && bytes[start - 1] == token::THEN;
    let advice = match word.to_ascii_uppercase().as_str() {
        "ELSE" => Some("Sinclair BASIC has no ELSE: use a second IF".to_owned()),
        "END" => Some("did you mean `STOP`?".to_owned()),
        "WHILE" | "WEND" | "REPEAT" | "UNTIL" | "DO" | "LOOP" => Some("loop with FOR, or with IF and GO TO".to_owned()),
        "PLAY" | "SPECTRUM" => Some("that belongs to the 128K machines".to_owned()),
        "" if after.starts_with('?') => Some("did you mean `PRINT`?".to_owned()),
        "" if after.starts_with('\'') => Some("a comment starts with `REM`".to_owned()),
        _ if !is_word => (after_then && !word.is_empty()).then(|| format!("did you mean `GO TO {word}`?")),
        _ if after.starts_with(['=', '$']) => Some("an assignment starts with `LET`".to_owned()),
        upper => nearest_command(upper).map(|command| format!("did you mean `{command}`?")).or_else(|| {
            (after.starts_with('(') && after.contains('=')).then(|| "an assignment starts with `LET`".to_owned())
        }),
    };
    let found = if word.is_empty() { describe(bytes.get(start)) } else { format!("`{word}`") };
    let message = format!("expected a command, found {found}{}", advice.map(|a| format!(": {a}")).unwrap_or_default());
    // The ROM's marker is one byte past the start. Inside a word, the start is the clearer place.
    let marker = draft.origin(fault.at);
    let digits = if start == 0 && !is_word { word.len() } else { 0 };
    (if is_word && marker < at + word.len() { at } else { marker.max(at + digits) }, message)
}

fn nearest_command(word: &str) -> Option<Keyword> {
    let distance = |keyword: Keyword| edit_distance(word.as_bytes(), keyword.name().replace([' ', '#'], "").as_bytes());
    let allowed = if word.len() > 5 { 2 } else { usize::from(word.len() > 1) };
    let commands = Keyword::all().filter(|keyword| keyword.is_command());
    // Of equals, the later tokens are the commoner commands.
    let nearest = commands.min_by_key(|&keyword| (distance(keyword), std::cmp::Reverse(keyword)));
    nearest.filter(|&keyword| distance(keyword) <= allowed)
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut rows: Vec<Vec<usize>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for i in 1..=a.len() {
        for j in 1..=b.len() {
            let replace = rows[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            let swap = if swapped { rows[i - 2][j - 2] + 1 } else { replace };
            rows[i][j] = replace.min(swap).min(rows[i - 1][j] + 1).min(rows[i][j - 1] + 1);
        }
    }
    rows[a.len()][b.len()]
}

fn hint(draft: &Draft, fault: Fault) -> Option<String> {
    let bytes = &draft.lexed.bytes;
    let before = fault.at.checked_sub(1).map(|at| bytes[at]);
    match (before, &bytes[fault.at..]) {
        (Some(b'='), [b'=', ..]) => return Some("equality is one `=`".to_owned()),
        (_, [b'!', b'=', ..]) | (Some(b'>'), [b'<', ..]) => return Some("not equal is `<>`".to_owned()),
        (Some(b'='), [b'<' | b'>', ..]) => return Some("write `<=` or `>=`".to_owned()),
        (_, [b'_', ..]) => return Some("a name holds only letters, digits and spaces".to_owned()),
        _ => {}
    }
    let statement = bytes[..fault.at].iter().rposition(|&byte| byte == b':').unwrap_or(0);
    let names = draft.findings.mentions.iter().rev().take_while(|mention| mention.name.start >= statement);
    names.map(|mention| &bytes[mention.name.clone()]).find_map(|name| glued_keyword(name, fault.problem))
}

/// `FNa(1)` and `FOR i=aTO 9` have a keyword inside what reads as a name.
fn glued_keyword(name: &[u8], problem: Problem) -> Option<String> {
    let name = str::from_utf8(name).ok()?.trim();
    let name = name.get(..40).unwrap_or(name);
    let keyword = match problem {
        Problem::Expected(what @ ("`THEN`" | "`TO`")) => Keyword::from_name(what.trim_matches('`'))
            .filter(|keyword| name.to_ascii_uppercase().contains(keyword.name())),
        Problem::Rule(_) => Keyword::longest(|at| name.as_bytes().get(at).copied())
            .filter(|&(keyword, length)| keyword.token() == token::FN && length + 1 == name.len())
            .map(|(keyword, _)| keyword),
        _ => None,
    }?;
    Some(format!("`{name}` reads as one name, so put spaces around {keyword}"))
}
