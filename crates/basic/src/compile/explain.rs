//! Puts the ROM's bare `?` into words.

use super::draft::Draft;
use crate::keyword::token;
use crate::line::statement_ranges;
use crate::syntax::{Fault, MAX_BRACKET_DEPTH, Problem, Type};
use crate::{Keyword, charset};

const NO_ELSE: &str = "Sinclair BASIC has no ELSE: use a second IF";
const COMMENT: &str = "a comment starts with `REM`";
const LABELS: &str = "labels need a listing with no line numbers at all";

/// The byte of the line's text to point at, and the message.
pub(super) fn explain(draft: &Draft, fault: Fault) -> (usize, String) {
    let message = match fault.problem {
        Problem::NotACommand(start) => return not_a_command(draft, start, fault),
        Problem::Expected(what) => format!("expected {what}, found {}", found(draft, fault.at)),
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

/// Names what is at an offset of the edit buffer.
fn found(draft: &Draft, at: usize) -> String {
    let Some(&byte) = draft.lexed.bytes.get(at) else { return "the end of the line".to_owned() };
    let word = word_at(&draft.source.text, draft.origin(at));
    match (Keyword::from_token(byte), charset::to_char(byte).filter(|&character| character != ' ')) {
        (Some(keyword), _) => format!("the keyword {keyword}"),
        _ if word.as_bytes().first() == Some(&byte) => format!("`{word}`"),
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
        "ELSE" => Some(NO_ELSE.to_owned()),
        "ON" => Some("GO TO and GO SUB take any expression, as in `GO TO 100+10*n`".to_owned()),
        "LOCATE" => Some("did you mean `PRINT AT`?".to_owned()),
        "COLOR" | "COLOUR" => Some("did you mean `INK` or `PAPER`?".to_owned()),
        "END" => Some("did you mean `STOP`?".to_owned()),
        "WHILE" | "WEND" | "REPEAT" | "UNTIL" | "DO" | "LOOP" => Some("loop with FOR, or with IF and GO TO".to_owned()),
        "PLAY" | "SPECTRUM" => Some("that belongs to the 128K machines".to_owned()),
        "" if after.starts_with('?') => Some("did you mean `PRINT`?".to_owned()),
        "" if after.starts_with('\'') => Some(COMMENT.to_owned()),
        "" if after.starts_with('>') => {
            Some("if that is the cursor of a listing on the screen, leave it out".to_owned())
        }
        "" if after.starts_with('@') => Some(LABELS.to_owned()),
        _ if !is_word => (after_then && !word.is_empty()).then(|| format!("did you mean `GO TO {word}`?")),
        _ if after.starts_with(['=', '$']) => Some("an assignment starts with `LET`".to_owned()),
        upper => Keyword::nearest_command(upper).map(|command| format!("did you mean `{command}`?")).or_else(|| {
            (after.starts_with('(') && after.contains('=')).then(|| "an assignment starts with `LET`".to_owned())
        }),
    };
    let found = if word.is_empty() { found(draft, start) } else { format!("`{word}`") };
    let message = format!("expected a command, found {found}{}", advice.map(|a| format!(": {a}")).unwrap_or_default());
    // The ROM's marker is one byte past the start. Inside a word, the start is the clearer place.
    let marker = draft.origin(fault.at);
    let digits = if start == 0 && !is_word { word.len() } else { 0 };
    (if is_word && marker < at + word.len() { at } else { marker.max(at + digits) }, message)
}

fn hint(draft: &Draft, fault: Fault) -> Option<String> {
    let bytes = &draft.lexed.bytes;
    let before = fault.at.checked_sub(1).map(|at| bytes[at]);
    let rest = &bytes[fault.at..];
    let is_word = |word: &str| word_at(&draft.source.text, draft.origin(fault.at)).eq_ignore_ascii_case(word);
    let ends_in = |word: &str| {
        bytes[..fault.at]
            .len()
            .checked_sub(word.len())
            .is_some_and(|at| bytes[at..fault.at].eq_ignore_ascii_case(word.as_bytes()))
    };
    let command = statement_ranges(bytes).into_iter().rfind(|range| range.start <= fault.at);
    let command = command.and_then(|range| bytes.get(range.start).copied());
    let advice = match (before, rest) {
        (Some(b'='), [b'=', ..]) => "equality is one `=`",
        (_, [b'!', b'=', ..]) | (Some(b'>'), [b'<', ..]) => "not equal is `<>`",
        (Some(b'='), [b'<' | b'>', ..]) => "write `<=` or `>=`",
        (Some(b'*'), [b'*', ..]) => "a power is `^`",
        (Some(token::RND), [b'(', ..]) => "RND takes no argument",
        (Some(token::NEXT), [] | [b':', ..]) => "NEXT needs the variable of its loop",
        (_, [b'$', ..]) if ["LEFT", "MID", "RIGHT"].into_iter().any(ends_in) => "take a slice, as in `a$(2 TO 4)`",
        (Some(last), [b'$', ..]) if last.is_ascii_alphanumeric() => "the name of a string must be one letter and `$`",
        (Some(last), [b'_' | b'%', ..]) if last.is_ascii_alphanumeric() => {
            "a name holds only letters, digits and spaces"
        }
        (_, [b',', ..]) if command == Some(token::NEXT) => "each loop needs its own NEXT",
        (_, [b',', ..]) if command == Some(token::DIM) && before == Some(b')') => "each array needs its own DIM",
        (_, [b'\'', b' ', ..] | [b'/', b'/', ..]) | (Some(b'/'), [b'/', ..]) => COMMENT,
        (_, [b'@', ..]) => LABELS,
        _ if is_word("ELSE") => NO_ELSE,
        _ if is_word("MOD") => "Sinclair BASIC has no MOD: write `a-b*INT (a/b)`",
        _ => "",
    };
    if !advice.is_empty() && !matches!(fault.problem, Problem::Rule(_)) {
        return Some(advice.to_owned());
    }
    let written = |at: usize| word_at(&draft.source.text, draft.origin(at));
    if let Some(keyword) =
        before.and_then(Keyword::from_token).filter(|keyword| keyword.is_command() || keyword.token() < token::OR)
        && command != Some(keyword.token())
        && fault.problem == Problem::Expected("a value")
        && written(fault.at - 1).contains(char::is_lowercase)
    {
        return Some(format!("`{}` is read as the keyword {keyword} here", written(fault.at - 1)));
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
