//! Tells a numbered line with a slip in it from prose that happens to start with a number.

use super::row::{has_mistyped_command, is_sentence, looks_like_prose, looks_mistyped, starts_with_slip};
use super::{Kind, Report, SourceLine};

/// Marks as text the lines that only happen to start with a number, such as the title `15 Puzzle`. `code` says which
/// lines are sure to be BASIC.
pub(super) fn demote_prose(lines: &mut [SourceLine], code: &[bool], report: &mut Report) {
    let content: Vec<usize> =
        (0..lines.len()).filter(|&index| !matches!(lines[index].kind, Kind::Blank | Kind::Comment)).collect();
    let has_code = code.contains(&true);
    let all_numbered = content.iter().all(|&index| !lines[index].is_text());
    // One numbered remark does not vouch for the next, so a line's neighbours are the nearest of any other kind.
    let is_remark = |index: usize| {
        let text = lines[index].body();
        has_code && !code[index] && lines[index].number().is_some() && looks_like_prose(text) && !looks_mistyped(text)
    };
    let others: Vec<usize> = (0..content.len()).filter(|&place| !is_remark(content[place])).collect();
    for (place, &index) in content.iter().enumerate() {
        let Some(own) = lines[index].number().filter(|_| !code[index] && (has_code || !all_numbered)) else { continue };
        let neighbour = |at: Option<usize>| {
            let other = *others.get(at?)?;
            Some((lines[content[other]].number()?, content[other].abs_diff(index) == other.abs_diff(place)))
        };
        let before = neighbour(others.partition_point(|&other| other < place).checked_sub(1));
        let after = neighbour(Some(others.partition_point(|&other| other <= place)));
        let in_order = before.filter(|before| before.0 < own).or(after.filter(|after| after.0 > own));
        let text = lines[index].body();
        let is_list_item = text.starts_with(['.', ')', '-']) && looks_like_prose(text.get(1..).unwrap_or(""));
        let is_title = looks_like_prose(text) && (text.contains(' ') || text.starts_with(char::is_uppercase));
        let is_phrase = text.contains(' ') && text.chars().all(|c| c.is_alphabetic() || c == ' ');
        // As in `3D`, `48K` and `1984-03-01`.
        let is_glued = lines[index].text.trim_start().starts_with(&format!("{own}{text}"))
            && text.chars().take_while(char::is_ascii_alphabetic).count() < 2;
        let is_out_of_place = match (before, after) {
            (None, Some((next, touching))) => own > next || is_glued || is_phrase && !touching,
            (Some((last, touching)), None) => own < last && (!touching || text.contains(' ')) || is_glued && !touching,
            _ => false,
        };
        let ends_a_sentence = || {
            let above = index.checked_sub(1).map(|above| &lines[above]);
            is_sentence(text) && above.is_some_and(|above| above.is_text() && is_sentence(&above.text))
        };
        let is_round = own.is_multiple_of(10) && !is_glued;
        let is_next_in_tens = all_numbered && is_round && in_order.is_some_and(|(other, _)| other.is_multiple_of(10));
        let belongs = match (before, after) {
            (None, None) => !is_list_item && (!is_title && text.contains(['=', '"']) || starts_with_slip(text)),
            (None, _) if ends_a_sentence() => false,
            _ if is_next_in_tens && !is_sentence(text) || in_order.is_some() && has_mistyped_command(text) => true,
            _ if is_list_item || is_out_of_place && !text.is_empty() && !looks_mistyped(text) => false,
            (Some(_), Some(_)) | (Some((_, true)), None) => true,
            _ => {
                let is_words = is_title || !is_round && looks_like_prose(text);
                text.contains(['=', '"', ';']) || !is_words || in_order.is_some_and(|(_, touching)| touching)
            }
        };
        if !belongs {
            let line = &mut lines[index];
            if all_numbered && !is_list_item && (is_round || in_order.is_some() && !is_glued) {
                report.warning(line, line.indent(), "this starts with a number but is not BASIC, so it is left out");
            }
            line.kind = Kind::Text;
        }
    }
}
