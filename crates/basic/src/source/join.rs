//! Joins rows into lines: after a backslash, and where the file was wrapped at a fixed width with no sign.

use super::row::{has_odd_quotes, indent, starts_numbered_command};
use super::wrapping::Wrapping;
use super::{Kind, Piece, SourceLine};
use crate::Dialect;

impl SourceLine {
    fn new(row: usize, text: &str) -> Self {
        Self {
            text: text.to_owned(),
            pieces: vec![Piece { at: 0, row, skipped: 0, continued: false }],
            kind: Kind::of(text),
        }
    }

    fn append(&mut self, row: usize, text: &str, skipped: usize, continued: bool) {
        self.pieces.push(Piece { at: self.text.len(), row, skipped, continued });
        self.text.push_str(&text[skipped..]);
    }
}

fn ends_with_backslash(row: &str) -> bool {
    row.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

/// Whether `row` carries on `before`, which ends with a backslash.
fn continues(before: &str, row: &str, dialect: Option<Dialect>) -> bool {
    let carries_text = || !row.trim().is_empty() && !starts_numbered_command(row) && Kind::of(row) != Kind::Fence;
    // Spaces after the backslash cannot be seen, but in a string or REM they make a block graphic.
    let before_spaces = || before.trim_end().ends_with(":\\") && !has_odd_quotes(before) && indent(row) > 0;
    match dialect {
        Some(Dialect::Zmakebas) if ends_with_backslash(before) => true,
        None | Some(Dialect::Zmakebas | Dialect::Basin) => {
            (ends_with_backslash(before) || before_spaces()) && carries_text()
        }
        Some(_) => false,
    }
}

/// The lines of the file, and how it was wrapped, if it was.
pub(super) fn join(
    rows: &[&str],
    dialect: Option<Dialect>,
    may_be_wrapped: bool,
) -> (Vec<SourceLine>, Option<Wrapping>) {
    let continues = |index: usize| continues(rows[index - 1], rows[index], dialect);
    let continued = (1..rows.len()).filter(|&index| continues(index)).count();
    let wrapping = may_be_wrapped.then(|| Wrapping::detect(rows)).flatten();
    let wrapping = wrapping.filter(|wrapping| wrapping.tails.len() > 2 * continued);
    let mut lines: Vec<SourceLine> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let wrapped = |index| wrapping.as_ref().filter(|wrapping| wrapping.tails.binary_search(&index).is_ok());
        match (lines.last_mut(), wrapped(index)) {
            _ if wrapped(index + 1).is_some_and(|wrapping| wrapping.spacing == 2) => {}
            (Some(line), Some(wrapping)) => {
                line.text.extend(std::iter::repeat_n(' ', wrapping.lost_spaces(rows[index - wrapping.spacing], row)));
                line.append(index + 1, row, wrapping.hanging, false);
            }
            (Some(line), None) if !matches!(line.kind, Kind::Comment | Kind::Blank) && continues(index) => {
                line.text.truncate(line.text.rfind('\\').unwrap_or(line.text.len()));
                line.append(index + 1, row, 0, true);
            }
            (Some(line), None) if line.kind == Kind::Blank && row.trim().is_empty() => {}
            _ => lines.push(SourceLine::new(index + 1, row)),
        }
    }
    (lines, wrapping)
}
