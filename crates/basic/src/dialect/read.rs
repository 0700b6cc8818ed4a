//! From a line's text to cells: characters, escapes and labels.

use std::collections::HashMap;

use super::Dialect;
use super::escape::{Meaning, braced, escape, zmakebas_word};
use crate::charset;
use crate::lex::{Cell, Content};
use crate::source::{Report, SourceLine};

/// The line number of each label, in a listing that has labels.
pub(crate) type Labels = Option<HashMap<String, u32>>;

const MAX_LABEL: usize = 64;

struct Reader<'a> {
    line: &'a SourceLine,
    dialect: Dialect,
    cells: Vec<Cell>,
    at: usize,
    quoted: bool,
    /// Inside curly quotes, inside a string that straight ones enclose.
    quoting: bool,
    opened_straight: bool,
    in_comment: bool,
    warned: bool,
}

/// The cells of `line` from the byte `from`, or `None` after reporting the first thing that the Spectrum cannot hold.
pub(crate) fn read(
    line: &SourceLine,
    from: usize,
    dialect: Dialect,
    labels: &Labels,
    report: &mut Report,
) -> Option<Vec<Cell>> {
    let mut reader = Reader {
        line,
        dialect,
        cells: Vec::with_capacity(line.text.len() - from),
        at: from,
        quoted: false,
        quoting: false,
        opened_straight: false,
        in_comment: false,
        warned: false,
    };
    let mut indents = line.pieces.iter().filter(|piece| piece.continued).peekable();
    while let Some(character) = reader.rest().chars().next() {
        if indents.next_if(|piece| piece.at <= reader.at).is_some() {
            reader.pass_indent();
        } else if let Err(message) = reader.item(character, labels, report) {
            report.error(line, reader.at, message);
            return None;
        }
    }
    Some(reader.cells)
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    fn push(&mut self, content: Content) {
        self.cells.push(Cell { content, at: self.at as u32 });
    }

    /// The indent of a continued row is layout. Only zmakebas keeps it, and only in a string or after REM.
    fn pass_indent(&mut self) {
        let (rest, is_text) = (self.rest().trim_start(), self.quoted || self.in_comment);
        if is_text && self.dialect != Dialect::Basin {
            return;
        }
        let is_word = |c: char| c.is_ascii_alphanumeric();
        let between_words = self.line.text[..self.at].ends_with(is_word) && rest.starts_with(is_word);
        if !is_text && between_words && rest.len() < self.rest().len() {
            self.push(Content::Text(b' '));
        }
        self.at = self.line.text.len() - rest.len();
    }

    fn item(&mut self, character: char, labels: &Labels, report: &mut Report) -> Result<(), String> {
        if matches!(character, '\\' | '{') && self.escape(report)? {
            return Ok(());
        }
        if matches!(character, 'r' | 'R' | 'b' | 'B') && self.zmakebas_word() {
            return Ok(());
        }
        match (character, labels) {
            ('@', Some(labels)) if !self.in_comment => return self.label(labels),
            ('\t', _) => match self.dialect {
                Dialect::Zmakebas if self.quoted => {}
                Dialect::Bas2tap if self.quoted => self.push(Content::Byte(6)),
                _ => self.push(Content::Text(b' ')),
            },
            _ => match charset::from_char(character).ok_or_else(|| self.lacks(character))? {
                b'"' => self.quote(character),
                byte => {
                    self.in_comment |= matches!(byte, b'R' | b'r') && self.starts_comment();
                    self.push(Content::of(byte));
                }
            },
        }
        self.at += character.len_utf8();
        Ok(())
    }

    fn zmakebas_word(&mut self) -> bool {
        let in_code = self.dialect == Dialect::Zmakebas && !self.quoted && !self.in_comment;
        let word = in_code.then(|| zmakebas_word(&self.line.text[..self.at], self.rest())).flatten();
        let Some((word, length)) = word.filter(|(word, _)| word.starts_with("BIN") || self.at_statement_start()) else {
            return false;
        };
        word.bytes().for_each(|byte| self.push(Content::Text(byte)));
        self.at += length;
        true
    }

    fn starts_comment(&self) -> bool {
        self.rest().get(..3).is_some_and(|word| word.eq_ignore_ascii_case("rem")) && self.at_statement_start()
    }

    fn at_statement_start(&self) -> bool {
        let before = || self.cells.iter().rev().map(|cell| cell.content).filter(|&cell| cell != Content::Text(b' '));
        let is_letter = |(cell, letter): (Content, u8)| matches!(cell, Content::Text(byte) if byte | 0x20 == letter);
        let after_then = || before().zip(*b"neht").filter(|&pair| is_letter(pair)).count() == 4;
        !self.quoted && (before().next().is_none_or(|cell| cell == Content::Text(b':')) || after_then())
    }

    /// In `"say “hi”"` the curly quotes are part of the string.
    fn quote(&mut self, character: char) {
        let opens_pair = || {
            let mut quotes = self.rest().chars().skip(1).filter(|&c| charset::from_char(c) == Some(b'"'));
            character == '“' && quotes.next() == Some('”') && quotes.next().is_some()
        };
        if self.quoting || self.quoted && self.opened_straight && !self.in_comment && opens_pair() {
            self.quoting = !self.quoting;
            self.push(Content::Text(b'"'));
        } else {
            self.quoted = !self.quoted;
            self.opened_straight = character == '"';
        }
        self.push(Content::Text(b'"'));
    }

    fn lacks(&self, character: char) -> String {
        let code = u32::from(character);
        let instead = match character {
            '‐'..='―' | '−' => ": write `-`".to_owned(),
            '…' => ": write `...`".to_owned(),
            '×' => ": write `*`".to_owned(),
            '÷' => ": write `/`".to_owned(),
            '≤' => ": write `<=`".to_owned(),
            '≥' => ": write `>=`".to_owned(),
            '≠' => ": write `<>`".to_owned(),
            'π' => ": write `PI`".to_owned(),
            '\0'..' ' => format!(": for that byte, write {}", self.dialect.escape_for(code as u8)),
            _ => String::new(),
        };
        let shown = if character.is_control() { String::new() } else { format!("`{character}` ") };
        format!("the Spectrum has no character {shown}(U+{code:04X}){instead}")
    }

    /// Takes an escape, if one starts here.
    fn escape(&mut self, report: &mut Report) -> Result<bool, String> {
        let rest = self.rest();
        let (meaning, length) = match escape(rest, self.dialect) {
            Some(escape) => escape,
            None if self.dialect == Dialect::Zmakebas && rest.starts_with('\\') => self.unknown_escape(report)?,
            None => {
                if self.dialect == Dialect::Basin && (rest.starts_with("\\{") || rest.starts_with("\\#")) {
                    self.warn_once("BASin has no such escape, so it is kept as text", report);
                }
                return Ok(false);
            }
        };
        match meaning {
            Meaning::Bytes(bytes) => bytes.into_iter().for_each(|byte| self.push(Content::Byte(byte))),
            Meaning::Hidden(number) => self.push(Content::Hidden(number)),
        }
        self.at += length;
        Ok(true)
    }

    /// zmakebas drops the backslash of an escape that it does not know, and reads 0 from braces with no number.
    fn unknown_escape(&mut self, report: &mut Report) -> Result<(Meaning, usize), String> {
        let after = &self.rest()[1..];
        let (bytes, length, effect) = match braced(after) {
            Some(inside) if inside.starts_with(|c: char| c.is_ascii_digit() || c == '=') => {
                return Err(format!("`\\{{{inside}}}` is not a byte: expected a number from 0 to 255"));
            }
            Some(inside) => (vec![0], inside.len() + 3, "it is byte 0"),
            None if after.starts_with(['`', '£']) => return Ok((Meaning::Bytes(Vec::new()), 1)),
            None => (Vec::new(), 1, "the backslash is dropped (write `\\\\` to keep it)"),
        };
        self.warn_once(&format!("zmakebas has no such escape, so {effect}"), report);
        Ok((Meaning::Bytes(bytes), length))
    }

    fn warn_once(&mut self, message: &str, report: &mut Report) {
        if !std::mem::replace(&mut self.warned, true) {
            report.warning(self.line, self.at, message);
        }
    }

    fn label(&mut self, labels: &HashMap<String, u32>) -> Result<(), String> {
        let rest = &self.rest()[1..];
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let ends =
            || (1..=rest.len().min(MAX_LABEL)).filter(|&end| rest.get(end..).is_some_and(|r| !r.starts_with(is_name)));
        let Some((end, number)) = ends().rev().find_map(|end| Some((end, labels.get(&rest[..end])?))) else {
            let name = &rest[..ends().next().unwrap_or(0)];
            return Err(format!("there is no label `@{name}` (for the character itself, write `\\@`)"));
        };
        number.to_string().bytes().for_each(|digit| self.push(Content::Text(digit)));
        self.at += 1 + end;
        Ok(())
    }
}
