//! Finds the listing in a file that may also hold a title, prose and fragments of it.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fmt::Display;

use super::join::join;
use super::row::{
    has_damaged_number, is_sentence, line_number, looks_like_code, looks_like_prose, looks_mistyped,
    starts_with_command_in_capitals,
};
use super::{Kind, Report, SourceLine, directive};
use crate::Dialect;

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

pub(crate) fn select(rows: &[&str], dialect: Option<Dialect>, report: &mut Report) -> Result<Selection, NoListing> {
    let is_ours = rows.iter().any(|row| directive(row).is_some());
    let (mut lines, wrapped_at) = join(rows, dialect, !is_ours);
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
                    && lines.iter().any(|line| number(line).is_none() && is_unnumbered_code(line))
            }
        };
    let taken = if labelled {
        unnumbered(&lines)
    } else {
        if !is_ours {
            demote_prose(&mut lines, &code);
        }
        match numbered(&lines, report) {
            Some(taken) => taken,
            None if is_ours => Vec::new(),
            None => return Err(why_not(&lines)),
        }
    };
    if let Some(width) = wrapped_at {
        report.note(format!("joined lines that were wrapped at {width} columns"));
    }
    let kept = |(index, line): &(usize, SourceLine)| {
        matches!(line.kind, Kind::Header | Kind::Directive) || taken.binary_search(index).is_ok()
    };
    let lines = lines.into_iter().enumerate().filter(kept).map(|(_, line)| line).collect();
    Ok(Selection { lines, labelled, commented })
}

fn number(line: &SourceLine) -> Option<u32> {
    match line.kind {
        Kind::Numbered(number) => Some(number),
        _ => None,
    }
}

fn is_text(line: &SourceLine) -> bool {
    matches!(line.kind, Kind::Text | Kind::Labelled)
}

fn is_unnumbered_code(line: &SourceLine) -> bool {
    line.kind == Kind::Labelled
        || line.kind == Kind::Text && (looks_like_code(&line.text) || has_damaged_number(&line.text))
}

fn body(line: &SourceLine) -> &str {
    line_number(&line.text).map_or(&line.text, |(_, body)| body)
}

fn is_numbered_code(line: &SourceLine) -> bool {
    number(line).is_some() && (starts_with_command_in_capitals(body(line)) || looks_like_code(body(line)))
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

/// Marks as text the lines that only happen to start with a number, such as the title `15 Puzzle`.
fn demote_prose(lines: &mut [SourceLine], code: &[bool]) {
    let content: Vec<usize> =
        (0..lines.len()).filter(|&index| !matches!(lines[index].kind, Kind::Blank | Kind::Comment)).collect();
    let has_code = code.contains(&true);
    let all_numbered = !has_code && content.iter().all(|&index| !is_text(&lines[index]));
    // One numbered remark does not vouch for the next, so a line's neighbours are the nearest of any other kind.
    let is_remark = |index: usize| {
        let text = body(&lines[index]);
        has_code && !code[index] && number(&lines[index]).is_some() && looks_like_prose(text) && !looks_mistyped(text)
    };
    let others: Vec<usize> = (0..content.len()).filter(|&place| !is_remark(content[place])).collect();
    for (place, &index) in content.iter().enumerate() {
        let Some(own) = number(&lines[index]).filter(|_| !code[index] && !all_numbered) else { continue };
        let neighbour = |at: Option<usize>| {
            let other = *others.get(at?)?;
            Some((number(&lines[content[other]])?, content[other].abs_diff(index) == other.abs_diff(place)))
        };
        let before = neighbour(others.partition_point(|&other| other < place).checked_sub(1));
        let after = neighbour(Some(others.partition_point(|&other| other <= place)));
        let in_order = before.filter(|before| before.0 < own).or(after.filter(|after| after.0 > own));
        let text = body(&lines[index]);
        let is_list_item = text.starts_with(['.', ')', '-']) && looks_like_prose(text.get(1..).unwrap_or(""));
        let is_title = looks_like_prose(text) && (text.contains(' ') || text.starts_with(char::is_uppercase));
        let is_phrase = text.contains(' ') && text.chars().all(|c| c.is_alphabetic() || c == ' ');
        // As in `3D`, `48K` and `1984-03-01`.
        let is_glued = lines[index].text.trim_start().starts_with(&format!("{own}{text}"))
            && text.chars().take_while(char::is_ascii_alphabetic).count() < 2;
        let is_out_of_place = match (before, after) {
            (None, Some((next, touching))) => own > next || is_glued || is_phrase && !touching,
            (Some((last, touching)), None) => own < last && (!touching || text.contains(' ')),
            _ => false,
        };
        let ends_a_sentence = || {
            let above = index.checked_sub(1).map(|above| &lines[above]);
            is_sentence(text) && above.is_some_and(|above| is_text(above) && is_sentence(&above.text))
        };
        let belongs = match (before, after) {
            (None, None) => !is_list_item && !is_title && text.contains(['=', '"']),
            (None, _) if ends_a_sentence() => false,
            _ if is_list_item || is_out_of_place && !text.is_empty() && !looks_mistyped(text) => false,
            (Some(_), Some(_)) | (Some((_, true)), None) => true,
            _ => text.contains(['=', '"', ';']) || !is_title || in_order.is_some_and(|(_, touching)| touching),
        };
        if !belongs {
            lines[index].kind = Kind::Text;
        }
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
        if inside && (is_text(line) || number(line).is_some()) && !is_title() {
            taken.push(index);
        }
    }
    taken
}

fn candidates(lines: &[SourceLine]) -> Vec<Candidate> {
    let mut all: Vec<Candidate> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(own) = number(line) else { continue };
        let carried_on = all.last_mut().and_then(|candidate| {
            let last = *candidate.members.last()?;
            let gap = last + 1..index;
            let text: Vec<usize> = gap.clone().filter(|&index| is_text(&lines[index])).collect();
            let fenced = lines[gap.clone()].iter().any(|line| line.kind == Kind::Fence);
            let tight = text.len() == gap.len() && text.len() == 1;
            let lost_lines = || tight || text.iter().all(|&index| is_unnumbered_code(&lines[index]));
            let joins = !fenced && text.is_empty()
                || number(&lines[last]) < Some(own)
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
fn numbered(lines: &[SourceLine], report: &mut Report) -> Option<Vec<usize>> {
    let mut all = candidates(lines);
    let merit = |candidate: &Candidate| (candidate.numbers.len(), std::cmp::Reverse(candidate.interruptions.len()));
    let best = (0..all.len()).max_by_key(|&index| merit(&all[index]))?;
    let best = all.remove(best);
    let (first, last) = (*best.members.first()?, *best.members.last()?);

    report_interruptions(lines, &best, report);
    let in_capitals =
        LazyCell::new(|| best.members.iter().all(|&index| starts_with_command_in_capitals(body(&lines[index]))));
    let may_be_lost = |line: &&SourceLine| is_text(line) && !(is_in_sentence_case(line) && *in_capitals);
    let before = lines[..first].iter().rev().take_while(may_be_lost);
    let after = lines[last + 1..].iter().take_while(may_be_lost);
    let is_remnant = |line: &&SourceLine| line.text.contains(['=', '"', ';']) && !looks_like_prose(&line.text);
    let lost = before.take_while(|line| is_unnumbered_code(line) && !is_heading(line));
    for line in lost.chain(after.take_while(|line| is_unnumbered_code(line) || is_remnant(line))) {
        report_lost_number(line, report);
    }
    let double_spaced = best.members.windows(2).all(|pair| pair[1] > pair[0] + 1);
    if all.is_empty() || double_spaced {
        report_code_set_apart(lines, first, last, may_be_lost, report);
    }

    let mut others = all.iter().flat_map(|other| &other.members).map(|&index| &lines[index]);
    if let Some(line) = others.find(|line| number(line).is_some_and(|own| !best.numbers.contains(&own))) {
        report.warning(line, line.indent(), "this line is not in the longest listing of the file, so it is left out");
    }
    if !all.is_empty() || lines.iter().any(is_text) {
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

/// A title such as `Print Shop` is also a valid statement.
fn is_heading(line: &SourceLine) -> bool {
    line.text.split_whitespace().all(|word| word.starts_with(char::is_uppercase) && looks_like_prose(word))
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
        let is_phrase = line.text.trim().contains(' ') && looks_like_prose(&line.text);
        if !fenced() && (touches || is_unnumbered_code(line) || !is_phrase) {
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
