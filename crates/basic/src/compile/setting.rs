//! Replaces the number in a listing's first `LET NAME=number`.

use std::ops::Range;
use std::str::FromStr;

use super::draft::Draft;
use super::{CompileError, ErrorKind};
use crate::Number;
use crate::keyword::token;
use crate::line::statement_ranges;

/// `NAME=VALUE`: a new number for the first `LET NAME=number` of a listing. Parse it from that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: String,
    value: String,
}

impl Setting {
    /// The variable, as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number, as it was given.
    pub fn value(&self) -> &str {
        &self.value
    }
}

/// Text that is no [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidSetting(String);

impl From<InvalidSetting> for CompileError {
    fn from(error: InvalidSetting) -> Self {
        Self::new(ErrorKind::UnknownSetting, error.0)
    }
}

impl FromStr for Setting {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let error = |message: String| InvalidSetting(crate::printable(&message));
        let (name, value) = text.split_once('=').ok_or_else(|| error(format!("expected NAME=VALUE, not `{text}`")))?;
        let (name, value) = (name.trim(), value.trim());
        if !is_name(name.as_bytes()) {
            return Err(error(format!("`{name}` is not the name of a numeric variable")));
        }
        if Number::parse(value).is_none() || value.contains(|c: char| c.is_control() || !c.is_ascii()) {
            return Err(error(format!("`{value}` is not a number that a Spectrum can hold")));
        }
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

fn is_name(name: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_alphabetic) && name.iter().all(|&c| c.is_ascii_alphanumeric() || c == b' ')
}

/// Each `LET name=number` of a line: the name without its spaces, and where the number is.
fn constants<'a>(draft: &'a Draft) -> impl Iterator<Item = (String, Range<usize>)> + 'a {
    let bytes = &draft.lexed.bytes;
    statement_ranges(bytes).into_iter().filter_map(|range| {
        let assignment = bytes[range.clone()].strip_prefix(&[token::LET])?;
        let (name, value) = assignment.split_at(assignment.iter().position(|&byte| byte == b'=')?);
        let value = value[1..].trim_ascii_start();
        let is_binary =
            value.strip_prefix(&[token::BIN]).is_some_and(|bits| bits.iter().all(|bit| b"01 ".contains(bit)));
        let is_number = is_binary || Number::parse(str::from_utf8(value).ok()?).is_some();
        let start = range.end - value.len();
        let spelled = name.iter().filter(|&&byte| byte != b' ').map(|&byte| char::from(byte)).collect();
        (is_name(name) && is_number).then(|| (spelled, start..start + value.trim_ascii_end().len()))
    })
}

pub(super) fn apply(setting: &Setting, drafts: &mut [Draft]) -> Result<(), String> {
    let wanted = setting.name.replace(' ', "");
    for draft in drafts.iter_mut().filter(|draft| !draft.mode.is_raw()) {
        let Some((_, range)) = constants(draft).find(|(name, _)| name.eq_ignore_ascii_case(&wanted)) else { continue };
        let lexed = &mut draft.lexed;
        let origin = lexed.origins[range.start];
        let old_end = range.end + lexed.bytes[range.end..].iter().take_while(|&&byte| byte == b' ').count();
        lexed.hidden.retain(|&(at, _)| at <= range.start || at > old_end);
        for (at, _) in lexed.hidden.iter_mut().filter(|(at, _)| *at > old_end) {
            *at = *at + setting.value.len() - range.len();
        }
        lexed.bytes.splice(range.clone(), setting.value.bytes());
        lexed.origins.splice(range, setting.value.bytes().map(|_| origin));
        draft.analyse();
        return Ok(());
    }
    let mut names: Vec<String> = drafts.iter().flat_map(constants).map(|(name, _)| name).collect();
    names.sort_by_key(|name| name.to_ascii_lowercase());
    names.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    Err(format!("cannot set {0}: the listing has no `LET {0}=number` (names that can be set: {others})", setting.name))
}
