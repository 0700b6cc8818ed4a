//! Joins rows into lines: after a backslash, and where the file was wrapped at a fixed width with no sign.

use super::row::{is_statements, line_number, looks_mistyped, numbered_without_command, starts_numbered_command};
use super::{Kind, Piece, SourceLine};
use crate::Dialect;

/// Widths at which one doubtful join is enough to go by.
const USUAL_WIDTHS: [usize; 8] = [32, 40, 64, 72, 76, 78, 79, 80];
/// The same for text under the last line, which is more often a remark than the rest of that line.
const ROUND_WIDTHS: [usize; 5] = [32, 40, 64, 72, 80];
const NARROWEST: usize = 16;
/// How many spaces an editor may have trimmed from the end of a full row.
const TRIMMED: usize = 4;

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

fn width(row: &str) -> usize {
    row.chars().count()
}

fn has_odd_quotes(row: &str) -> bool {
    row.chars().filter(|&c| crate::charset::from_char(c) == Some(b'"')).count() % 2 == 1
}

/// The ROM accepts a line that ends so, but people seldom write one.
fn is_unfinished(row: &str) -> bool {
    row.trim_end().ends_with(':') || row.trim_end().ends_with("THEN")
}

fn ends_with_backslash(row: &str) -> bool {
    row.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

fn indent(row: &str) -> usize {
    row.bytes().take_while(|&byte| byte == b' ').count()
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

/// How a file was wrapped.
struct Wrapping {
    width: usize,
    /// The indexes of the rows that carry on the row before them, in order.
    tails: Vec<usize>,
    /// Rows end at a space, not at the last column.
    at_words: bool,
    /// The width counts bytes of UTF-8, as `fold` does, rather than characters.
    in_bytes: bool,
    /// How far every tail is indented, which is layout and not part of its line.
    hanging: usize,
    /// How many rows back the start of a tail's line is: 2 where a blank row follows every row.
    spacing: usize,
    /// Joining mends a line that the ROM would refuse.
    certain: bool,
}

impl Wrapping {
    fn detect(rows: &[&str]) -> Option<Self> {
        if !rows.iter().skip(1).step_by(2).all(|row| row.is_empty()) {
            return Self::of_adjacent(rows);
        }
        let filled: Vec<&str> = rows.iter().copied().step_by(2).collect();
        let found = Self::of_adjacent(&filled).filter(|found| found.certain)?;
        Some(Self { tails: found.tails.iter().map(|tail| tail * 2).collect(), spacing: 2, ..found })
    }

    fn of_adjacent(rows: &[&str]) -> Option<Self> {
        let last_head = rows.iter().rposition(|row| starts_numbered_command(row))?;
        let limit = rows.iter().filter(|row| starts_numbered_command(row)).map(|row| width(row)).max()?;
        if limit < NARROWEST {
            return None;
        }
        let (mut tails, mut doubtful, mut certain) = (Vec::new(), 0, false);
        let mut index = 0;
        while index < rows.len() {
            let head = index;
            index += 1;
            if !starts_numbered_command(rows[head]) {
                continue;
            }
            let mut quoted = has_odd_quotes(rows[head]);
            let (number, body) = line_number(rows[head])?;
            let next_line = |row| numbered_without_command(row).filter(|&(own, _)| own > number).map(|(_, body)| body);
            let is_mistyped_line =
                |row| next_line(row).is_some_and(|body| !body.starts_with(':') && looks_mistyped(body));
            while index < rows.len()
                && carries_on(rows[index - 1], rows[index], limit, quoted)
                && (quoted || !is_mistyped_line(rows[index]))
            {
                quoted ^= has_odd_quotes(rows[index]);
                tails.push(index);
                index += 1;
            }
            if index > head + 1 && !certain && Kind::of(rows[head + 1]) != Kind::Comment {
                let mended = |glue| is_statements(&[&[body], &rows[head + 1..index]].concat().join(glue));
                let tail = rows[head + 1].trim_start();
                certain = !is_statements(body) && (mended("") || mended(" "));
                let stands_alone = numbered_without_command(tail).is_some()
                    || is_statements(tail) && !tail.starts_with(':') && !is_unfinished(body);
                let fills = |row: &str| width(row) == limit;
                let is_remark = head == last_head && !ROUND_WIDTHS.contains(&limit) && !fills(rows[head + 1]);
                doubtful += if stands_alone || is_remark { 0 } else { index - head - 1 };
            }
        }
        let joined = || tails.iter().flat_map(|&tail| [rows[tail - 1], rows[tail]]);
        let (longest, limit) = (limit, joined().map(width).max()?);
        let in_bytes = tails.iter().all(|&tail| rows[tail - 1].len() == limit);
        let short = tails.iter().filter(|&&tail| rows[tail - 1].len() < limit).count();
        let hanging = tails.iter().map(|&tail| indent(rows[tail])).min()?;
        let at_words = short * 2 + usize::from(hanging >= 2) > tails.len();
        let hanging = if hanging >= 2 && tails.len() >= if at_words { 2 } else { 3 } { hanging } else { 0 };
        (certain || doubtful >= 2 || doubtful == 1 && limit >= longest && USUAL_WIDTHS.contains(&limit))
            .then_some(Self { width: limit, tails, at_words, in_bytes, hanging, spacing: 1, certain })
    }

    /// How many spaces were lost between two rows.
    fn lost_spaces(&self, before: &str, after: &str) -> usize {
        let after = &after[self.hanging..];
        let room = self.width.saturating_sub(width(before));
        if !self.at_words {
            return if self.in_bytes { 0 } else { room };
        }
        let word = before.rsplit(' ').next().unwrap_or("").len() + after.split(' ').next().unwrap_or("").len();
        let cut_a_word = room == 0 && word + self.hanging > self.width;
        usize::from(!(before.ends_with([' ', '-']) || after.starts_with(' ') || cut_a_word))
    }
}

/// Whether `row` can be the rest of `before`, in a file wrapped at `limit`.
fn carries_on(before: &str, row: &str, limit: usize, quoted: bool) -> bool {
    let kind = Kind::of(row);
    let starts_afresh = row.is_empty() || matches!(kind, Kind::Fence | Kind::Directive) || row.starts_with("# ");
    if starts_afresh || width(row) > limit + limit / 4 {
        return false;
    }
    let full = width(before) >= limit || before.len() == limit;
    if starts_numbered_command(row) {
        return width(before) + TRIMMED > limit
            && quoted
            && !is_statements(line_number(row).map_or("", |(_, body)| body));
    }
    let word = row.trim_start().split(' ').next().map_or(0, width);
    let nearly_full = width(before) + TRIMMED.max(word + 1) > limit;
    full || nearly_full && kind != Kind::Blank && (quoted || is_unfinished(before) || !is_statements(row))
}

/// The lines of the file, and the width that it was wrapped at, if it was.
pub(super) fn join(rows: &[&str], dialect: Option<Dialect>, may_be_wrapped: bool) -> (Vec<SourceLine>, Option<usize>) {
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
    (lines, wrapping.map(|wrapping| wrapping.width))
}
