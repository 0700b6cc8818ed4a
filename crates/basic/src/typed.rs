//! Turns what someone types on an ordinary keyboard into what the Spectrum's editor would hold.
//!
//! Nothing here judges syntax or adds hidden numbers: the ROM does both when it gets the line.

use crate::charset;
use crate::lex::{Expecting, Names, cells, lex};

/// A character that the Spectrum lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Spectrum has no character `{}` (U+{:04X})", .character.escape_debug(), u32::from(*.character))]
#[non_exhaustive]
pub struct UnknownCharacter {
    /// The character.
    pub character: char,
    /// Its index among the characters of the text, from 0.
    pub index: usize,
}

/// The Spectrum's bytes for `text`, one for each character. A tab is a space.
pub fn encode(text: &str) -> Result<Vec<u8>, UnknownCharacter> {
    let byte = |character| if character == '\t' { Some(b' ') } else { charset::from_char(character) };
    text.chars()
        .enumerate()
        .map(|(index, character)| byte(character).ok_or(UnknownCharacter { character, index }))
        .collect()
}

/// Replaces the spelled-out keywords of a line, with or without a line number, by tokens.
///
/// `line` is in the Spectrum's character set (see [`encode`]), without its ENTER. Tokens and colour codes that it
/// already holds stay as they are.
pub fn tokenize_line(line: &[u8]) -> Vec<u8> {
    let line = &line[line.iter().take_while(|&&byte| byte == b' ').count()..];
    let (number, body) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let spaces = body.iter().take_while(|&&byte| byte == b' ').count();
    // A number and a space is how one enters a blank line, and `10 20` must not become line 1020.
    let keep_space = spaces > 0 && body.get(spaces).is_none_or(u8::is_ascii_digit);
    let body = &body[spaces - usize::from(keep_space)..];
    [number, &tokenize(body, Expecting::Command)].concat()
}

/// As [`tokenize_line`], for the answer to a numeric `INPUT`.
pub fn tokenize_expression(expression: &[u8]) -> Vec<u8> {
    if expression.trim_ascii().eq_ignore_ascii_case(b"stop") {
        return vec![crate::keyword::token::STOP];
    }
    tokenize(expression, Expecting::Operand)
}

fn tokenize(bytes: &[u8], expecting: Expecting) -> Vec<u8> {
    let cells = cells(bytes);
    let mut names = Names::open();
    lex(&cells, expecting, &names).declared.iter().for_each(|name| names.declare(name));
    lex(&cells, expecting, &names).bytes
}
