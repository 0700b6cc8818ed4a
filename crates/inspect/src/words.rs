//! Numbers and text as people read them.

use std::fmt::Display;

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 frame`, `2,000 frames`.
pub(crate) fn counted(count: u64, thing: impl Display) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `text`, or as much of it as leaves room for `...` in `width` characters.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        Some(_) => text.chars().take(width.saturating_sub(3)).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}
