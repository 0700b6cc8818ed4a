//! From a file as someone saved it to the lines of one listing.

mod decode;
mod join;
mod prose;
mod row;
mod select;
mod wrapping;

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Diagnostic, Position, Severity};
pub use decode::{decode_text, looks_like_text};
pub(crate) use decode::{split_rows, with_plain_spaces, without_quoting};
pub(crate) use row::{Kind, directive, line_number};
pub(crate) use select::{NoListing, Selection, select};

/// A line of the listing: one row of the file, or several that were wrapped or continued.
#[derive(Clone, Debug)]
pub(crate) struct SourceLine {
    pub text: String,
    pub pieces: Vec<Piece>,
    pub kind: Kind,
}

/// Where a row of the file starts in a line's text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// A byte offset.
    pub at: usize,
    /// Counts from 1.
    pub row: usize,
    /// How many spaces at the start of the row are left out.
    pub skipped: usize,
    /// The row before it ended with a backslash.
    pub continued: bool,
}

impl SourceLine {
    fn number(&self) -> Option<u32> {
        match self.kind {
            Kind::Numbered(number) => Some(number),
            _ => None,
        }
    }

    fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Labelled)
    }

    /// The text after the line's number.
    fn body(&self) -> &str {
        line_number(&self.text).map_or(&self.text, |(_, body)| body)
    }

    pub fn first_row(&self) -> usize {
        self.pieces[0].row
    }

    pub fn last_row(&self) -> usize {
        self.pieces[self.pieces.len() - 1].row
    }

    /// The offset of the first character that is not a space.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// The place in the file of the byte `at` of the text.
    pub fn position(&self, at: usize) -> Position {
        let piece = self.pieces[self.pieces.partition_point(|piece| piece.at <= at) - 1];
        Position { line: piece.row, column: piece.skipped + self.text[piece.at..at].chars().count() + 1 }
    }
}

/// How many errors, and how many warnings, are kept: one for every line that a program can have.
const MAX_MESSAGES: usize = 10_000;

/// Collects diagnostics, each with its row of the file.
#[derive(Clone, Debug)]
pub(crate) struct Report<'a> {
    rows: &'a [&'a str],
    quoted: HashMap<usize, Arc<str>>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl<'a> Report<'a> {
    pub fn new(rows: &'a [&'a str]) -> Self {
        Self { rows, quoted: HashMap::new(), diagnostics: Vec::new(), errors: 0, warnings: 0 }
    }

    /// Whether further errors are only counted.
    pub fn is_full(&self) -> bool {
        self.errors >= MAX_MESSAGES
    }

    fn add(&mut self, severity: Severity, line: &SourceLine, at: usize, message: impl Into<String>) {
        let count = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count > MAX_MESSAGES {
            return;
        }
        let position = line.position(at);
        let row = self.quoted.entry(position.line).or_insert_with(|| self.rows[position.line - 1].into());
        self.diagnostics.push(Diagnostic::new(severity, message).at(position, Arc::clone(row)));
    }

    pub fn error(&mut self, line: &SourceLine, at: usize, message: impl Into<String>) {
        self.add(Severity::Error, line, at, message);
    }

    pub fn warning(&mut self, line: &SourceLine, at: usize, message: impl Into<String>) {
        self.add(Severity::Warning, line, at, message);
    }

    pub fn note(&mut self, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(Severity::Note, message));
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.position);
        let unshown = self.errors.saturating_sub(MAX_MESSAGES) + self.warnings.saturating_sub(MAX_MESSAGES);
        if unshown > 0 {
            self.note(format!("{unshown} more messages are not shown"));
        }
        self.diagnostics
    }
}
