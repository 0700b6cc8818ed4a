//! Finds the listing in a file that may also hold a title, prose and fragments of it.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;

use super::join::join;
use super::prose::demote_prose;
use super::row::{
    has_damaged_number, has_mistyped_command, is_statements, leading_command, looks_like_code, looks_like_prose,
    starts_with_command_in_capitals, starts_with_slip,
};
use super::wrapping::Wrapping;
use super::{Kind, Report, SourceLine, directive};
use crate::Dialect;

/// How many rows above a wrapped listing are searched for the start of a line that has lost its number.
const MAX_LOST_ROWS: usize = 32;

/// The lines that make up the program, with their headers and directives, in the order of the file.
#[derive(Debug)]
pub(crate) struct Selection {
    pub lines: Vec<SourceLine>,
    /// The lines have no numbers, as in zmakebas's label mode.
    pub labelled: bool,
    /// The file has `#` comments, and they are not Markdown headings.
    pub commented: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum NoListing {
    Empty,
    WebPage,
    Unnumbered,
    Prose,
}

/// Numbered lines that belong together, and the other text between them. Both are indexes of lines.
#[derive(Default)]
struct Candidate {
    members: Vec<usize>,
    numbers: HashSet<u32>,
    interruptions: Vec<usize>,
}

impl Candidate {
    /// An article that quotes fragments gives its listing in one piece, so a few more lines in later prose are no part
    /// of it, whatever their numbers.
    fn split_off_afterthought(&mut self, lines: &[SourceLine]) -> Option<Self> {
        let place = self.members.partition_point(|member| Some(member) < self.interruptions.first());
        let gap = &lines[self.members.get(place.checked_sub(1)?)? + 1..*self.members.get(place)?];
        let is_spaced = gap.iter().any(|line| line.kind == Kind::Blank);
        let is_prose = is_spaced && gap.iter().any(is_phrase) && !gap.iter().any(is_unnumbered_code);
        (is_prose && place * 4 >= self.members.len() * 3).then(|| {
            let members = self.members.split_off(place);
            self.numbers = self.members.iter().filter_map(|&index| lines[index].number()).collect();
            self.interruptions.clear();
            Self { members, ..Self::default() }
        })
    }
}

pub(crate) fn select(rows: &[&str], dialect: Option<Dialect>, report: &mut Report) -> Result<Selection, NoListing> {
    let is_ours = rows.iter().any(|row| directive(row).is_some());
    let (mut lines, wrapping) = join(rows, dialect, !is_ours);
    let has = |kind| lines.iter().any(|line| line.kind == kind);
    let commented = has(Kind::Comment) && !has(Kind::Fence);
    let code: Vec<bool> = lines.iter().map(is_numbered_code).collect();
    let labelled = !code.contains(&true)
        && match dialect {
            None => {
                has(Kind::Labelled) || lines.iter().any(|line| line.pieces.len() > 1 && looks_like_code(&line.text))
            }
            Some(dialect) => {
                dialect == Dialect::Zmakebas
                    && lines.iter().any(|line| line.number().is_none() && is_unnumbered_code(line))
            }
        };
    let taken = if labelled {
        unnumbered(&lines)
    } else {
        if !is_ours {
            demote_prose(&mut lines, &code, report);
        }
        match numbered(&lines, wrapping.is_some(), report) {
            Some(taken) => taken,
            None if is_ours => Vec::new(),
            None => return Err(why_not(&lines)),
        }
    };
    if let Some(wrapping) = wrapping {
        report_wrapping(&lines, &wrapping, report);
    }
    let kept = |(index, line): &(usize, SourceLine)| {
        matches!(line.kind, Kind::Header | Kind::Directive) || taken.binary_search(index).is_ok()
    };
    let lines = lines.into_iter().enumerate().filter(kept).map(|(_, line)| line).collect();
    Ok(Selection { lines, labelled, commented })
}

fn report_wrapping(lines: &[SourceLine], wrapping: &Wrapping, report: &mut Report) {
    let width = wrapping.width;
    match wrapping.guess().and_then(|tail| lines.iter().find(|line| line.last_row() == tail + 1)) {
        Some(line) => {
            let message = format!(
                "joined this to the line above, as if wrapped at {width} columns: if it is no part of that, put a blank line between"
            );
            report.warning(line, line.pieces[line.pieces.len() - 1].at, message);
        }
        None => report.note(format!("joined lines that were wrapped at {width} columns")),
    }
}

fn is_unnumbered_code(line: &SourceLine) -> bool {
    let text = line.text.trim_start();
    let is_mistyped = || text.contains(['=', '"', ';']) && starts_with_slip(text) && has_mistyped_command(text);
    line.kind == Kind::Labelled
        || line.kind == Kind::Text && (looks_like_code(text) || has_damaged_number(text) || is_mistyped())
}

fn is_numbered_code(line: &SourceLine) -> bool {
    line.number().is_some() && (starts_with_command_in_capitals(line.body()) || looks_like_code(line.body()))
}

fn why_not(lines: &[SourceLine]) -> NoListing {
    match lines.iter().find(|line| !matches!(line.kind, Kind::Blank | Kind::Comment | Kind::Fence)) {
        None if lines.iter().all(|line| line.kind == Kind::Blank) => NoListing::Empty,
        None => NoListing::Prose,
        Some(line) if line.text.trim_start().starts_with('<') => NoListing::WebPage,
        Some(line) if is_unnumbered_code(line) => NoListing::Unnumbered,
        Some(_) => NoListing::Prose,
    }
}

/// Every line of a listing that has no numbers, but for a title or the text outside its fences.
fn unnumbered(lines: &[SourceLine]) -> Vec<usize> {
    let mut inside = !lines.iter().any(|line| line.kind == Kind::Fence);
    let mut taken = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        inside ^= line.kind == Kind::Fence;
        let is_title = || {
            let set_apart = lines.get(index + 1).is_some_and(|next| next.kind == Kind::Blank);
            taken.is_empty() && set_apart && !is_unnumbered_code(line) && looks_like_prose(&line.text)
        };
        if inside && (line.is_text() || line.number().is_some()) && !is_title() {
            taken.push(index);
        }
    }
    taken
}

fn candidates(lines: &[SourceLine]) -> Vec<Candidate> {
    let mut all: Vec<Candidate> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(own) = line.number() else { continue };
        let carried_on = all.last_mut().and_then(|candidate| {
            let last = *candidate.members.last()?;
            let gap = last + 1..index;
            let text: Vec<usize> = gap.clone().filter(|&index| lines[index].is_text()).collect();
            let fenced = lines[gap.clone()].iter().any(|line| line.kind == Kind::Fence);
            let tight = text.len() == gap.len() && text.len() == 1;
            let lost_lines = || tight || text.iter().all(|&index| is_unnumbered_code(&lines[index]));
            let joins = !fenced && text.is_empty()
                || lines[last].number() < Some(own)
                || !fenced && !candidate.numbers.contains(&own) && lost_lines();
            joins.then(|| candidate.interruptions.extend(text))
        });
        if carried_on.is_none() {
            all.push(Candidate::default());
        }
        if let Some(candidate) = all.last_mut() {
            candidate.members.push(index);
            candidate.numbers.insert(own);
        }
    }
    all
}

/// The fullest run of numbered lines. Of equals, it is the least interrupted, and then the last.
fn numbered(lines: &[SourceLine], is_wrapped: bool, report: &mut Report) -> Option<Vec<usize>> {
    let mut all = candidates(lines);
    let merit = |candidate: &Candidate| {
        let is_basic = |line: &&SourceLine| !looks_like_prose(line.body()) || looks_like_code(line.body());
        let basic = candidate.members.iter().map(|&index| &lines[index]).filter(is_basic);
        (basic.map(SourceLine::number).collect::<HashSet<_>>().len(), Reverse(candidate.interruptions.len()))
    };
    let best = if all.len() == 1 { 0 } else { (0..all.len()).max_by_key(|&index| merit(&all[index]))? };
    let mut best = all.remove(best);
    if !all.is_empty() {
        all.extend(best.split_off_afterthought(lines));
    }
    let (first, last) = (*best.members.first()?, *best.members.last()?);

    report_interruptions(lines, &best, report);
    let in_capitals =
        LazyCell::new(|| best.members.iter().all(|&index| starts_with_command_in_capitals(lines[index].body())));
    let may_be_lost = |line: &&SourceLine| line.is_text() && !(is_in_sentence_case(line) && *in_capitals);
    let before = lines[..first].iter().rev().take_while(may_be_lost);
    let after = lines[last + 1..].iter().take_while(may_be_lost);
    let is_remnant = |line: &&SourceLine| line.text.contains(['=', '"', ';']) && !looks_like_prose(&line.text);
    let mut lost: Vec<_> = before.take_while(|line| is_unnumbered_code(line) && !is_heading(line)).collect();
    if is_wrapped && lost.is_empty() {
        lost.extend(wrapped_code(&lines[..first]).filter(|line| !is_heading(line)));
    }
    for line in lost.into_iter().chain(after.take_while(|line| is_unnumbered_code(line) || is_remnant(line))) {
        report_lost_number(line, report);
    }
    let double_spaced = best.members.windows(2).all(|pair| pair[1] > pair[0] + 1);
    if all.is_empty() || double_spaced {
        report_code_set_apart(lines, first, last, may_be_lost, report);
    }

    let mut others = all.iter().flat_map(|other| &other.members).map(|&index| &lines[index]);
    if let Some(line) = others.find(|line| line.number().is_some_and(|own| !best.numbers.contains(&own))) {
        report.warning(line, line.indent(), "this line is not in the longest listing of the file, so it is left out");
    }
    if !all.is_empty() || lines.iter().any(SourceLine::is_text) {
        let (from, to) = (lines[first].first_row(), lines[last].last_row());
        let (low, high) = (best.numbers.iter().min()?, best.numbers.iter().max()?);
        report.note(format!("took {} of the file as the listing (BASIC {})", span(from, to), span(low, high)));
    }
    Some(best.members)
}

fn span<T: Display + PartialEq>(first: T, last: T) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

fn report_lost_number(line: &SourceLine, report: &mut Report) {
    let advice = match line.kind {
        Kind::Labelled => "labels need a listing with no line numbers at all",
        _ => "expected one, or `#` before a comment",
    };
    report.error(line, line.indent(), format!("this line has no line number: {advice}"));
}

fn is_phrase(line: &SourceLine) -> bool {
    line.is_text() && line.text.trim().contains(' ') && looks_like_prose(&line.text)
}

/// A title such as `Print Shop` or `DATABASE` is also a valid statement.
fn is_heading(line: &SourceLine) -> bool {
    let text = line.text.trim();
    let is_longer_word = leading_command(text)
        .is_some_and(|command| text[command.len()..].bytes().take_while(u8::is_ascii_uppercase).count() >= 2);
    is_longer_word && text.chars().all(|c| c.is_alphanumeric() || c == ' ')
        || text.split_whitespace().all(|word| word.starts_with(char::is_uppercase) && looks_like_prose(word))
}

/// The first row of a wrapped line that has lost its number, if `above` ends with such a line.
fn wrapped_code(above: &[SourceLine]) -> Option<&SourceLine> {
    let count = above.iter().rev().take(MAX_LOST_ROWS).take_while(|line| line.kind != Kind::Blank).count();
    let is_code = |rows: &&[SourceLine]| {
        let texts: Vec<&str> = rows.iter().map(|row| row.text.as_str()).collect();
        starts_with_command_in_capitals(texts[0]) && ["", " "].iter().any(|glue| is_statements(&texts.join(glue)))
    };
    (2..=count).map(|count| &above[above.len() - count..]).find(is_code).map(|rows| &rows[0])
}

/// `Read more` is a valid statement too, but is not one of a listing whose commands are in capitals.
fn is_in_sentence_case(line: &SourceLine) -> bool {
    let mut letters = line.text.trim_start().chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase)
        && looks_like_prose(&line.text)
        && !line.text.contains(['=', '"', ';'])
}

fn report_interruptions(lines: &[SourceLine], listing: &Candidate, report: &mut Report) {
    let mut previous = None;
    for &index in &listing.interruptions {
        let line = &lines[index];
        let place = listing.members.partition_point(|&member| member < index);
        let (above, below) = (listing.members[place - 1], listing.members[place]);
        let fenced = || lines[above + 1].kind == Kind::Fence && lines[below - 1].kind == Kind::Fence;
        let touches = above + 1 == index || index + 1 == below;
        if !fenced() && (touches || is_unnumbered_code(line) || !is_phrase(line)) {
            report_lost_number(line, report);
        } else if previous.replace(place) != Some(place) {
            report.warning(line, line.indent(), "skipped this text, and took the parts around it as one listing");
        }
    }
}

/// In a file that is one listing, or where every line is set apart, a statement beyond a blank line has lost its number too.
fn report_code_set_apart(
    lines: &[SourceLine],
    first: usize,
    last: usize,
    may_be_lost: impl Fn(&&SourceLine) -> bool,
    report: &mut Report,
) {
    for (gap, outer) in [(first.wrapping_sub(1), first.wrapping_sub(2)), (last + 1, last + 2)] {
        let set_apart = lines.get(gap).is_some_and(|line| line.kind == Kind::Blank);
        let Some(line) = lines.get(outer).filter(|line| set_apart && may_be_lost(line) && is_unnumbered_code(line))
        else {
            continue;
        };
        if outer > last && !line.text.trim().eq_ignore_ascii_case("run") || line.text.contains(['=', '"', ':', ';']) {
            report_lost_number(line, report);
        } else if !is_heading(line) {
            report.warning(line, line.indent(), "this line has no line number, so it is left out");
        }
    }
}
