//! Looks up `total`, `f(1,2)`, `a$` or `a$(2 TO 3)`.

use std::fmt;
use std::str::FromStr;

use super::{Value, Variable, joined, quote};
use crate::Number;

/// A variable, an element of an array or a part of a string. Parse it from its text; subscripts are whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    name: String,
    subscripts: Vec<usize>,
    /// The ends of a `TO` after the subscripts.
    slice: Option<(Option<usize>, Option<usize>)>,
}

/// One number or one string. `Display` shows a number as `PRINT` would, and a string in quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Scalar {
    Number(Number),
    String(Vec<u8>),
}

/// What a [`Reference`] refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Its value.
    pub value: Scalar,
    /// Where the number's five bytes, or the string's characters, are in the variables area.
    pub offset: usize,
}

/// Why a [`Reference`] could not be read or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// The text is not a reference.
    #[error("`{}` is not a variable: expected a name such as `v`, `a$` or `f(1,2)`", crate::printable(.0))]
    Syntax(String),
    /// There is no such variable.
    #[error("there is no variable `{0}`")]
    NotFound(String),
    /// The subscripts do not fit.
    #[error("`{reference}` is out of range: the size is ({size})")]
    Subscript {
        /// What was asked for.
        reference: String,
        /// The array's dimensions, or the string's length.
        size: String,
    },
}

impl FromStr for Reference {
    type Err = LookupError;

    fn from_str(text: &str) -> Result<Self, LookupError> {
        Self::parse(&text.replace(' ', "").to_ascii_lowercase()).ok_or_else(|| LookupError::Syntax(text.to_owned()))
    }
}

impl Reference {
    fn parse(text: &str) -> Option<Self> {
        let (name, inside) = match text.split_once('(') {
            Some((name, rest)) => (name, Some(rest.strip_suffix(')')?)),
            None => (text, None),
        };
        let valid = match name.as_bytes() {
            [b'a'..=b'z'] | [b'a'..=b'z', b'$'] => true,
            [b'a'..=b'z', rest @ ..] => inside.is_none() && rest.iter().all(u8::is_ascii_alphanumeric),
            _ => false,
        };
        let mut parts: Vec<&str> = inside.map(|inside| inside.split(',').collect()).unwrap_or_default();
        let mut slice = None;
        if let Some((from, to)) = parts.last().and_then(|last| last.split_once("to")).filter(|_| name.ends_with('$')) {
            let end = |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
            slice = Some((end(from)?, end(to)?));
            parts.pop();
        }
        let subscripts = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
        valid.then(|| Self { name: name.to_owned(), subscripts, slice })
    }

    /// The variable's name, in lower case with its `$`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it refers to a string.
    pub fn is_string(&self) -> bool {
        self.name.ends_with('$')
    }

    /// Finds it among the variables that [`parse`](super::parse) gave.
    pub fn look_up(&self, variables: &[Variable]) -> Result<Found, LookupError> {
        let wants_array = !self.is_string() && !self.subscripts.is_empty();
        let matches = |variable: &&Variable| {
            variable.name == self.name && matches!(variable.value, Value::NumberArray { .. }) == wants_array
        };
        let missing = || LookupError::NotFound(format!("{}{}", self.name, if wants_array { "()" } else { "" }));
        let variable = variables.iter().find(matches).ok_or_else(missing)?;
        let length;
        let (dimensions, found): (&[u16], _) = match &variable.value {
            Value::Number(value) | Value::Loop { value, .. } => (&[], Some((0, Scalar::Number(*value)))),
            Value::NumberArray { dimensions, numbers } => {
                let element = |index: usize| Some((5 * index, Scalar::Number(*numbers.get(index)?)));
                (dimensions, flat_index(&self.subscripts, dimensions).and_then(element))
            }
            Value::String(characters) => {
                length = [characters.len() as u16];
                (&length, self.substring(&length, characters))
            }
            Value::CharacterArray { dimensions, characters } => (dimensions, self.substring(dimensions, characters)),
        };
        let out_of_range = || LookupError::Subscript { reference: self.to_string(), size: joined(dimensions) };
        let (offset, value) = found.ok_or_else(out_of_range)?;
        Ok(Found { value, offset: variable.value_offset + offset })
    }

    /// The last dimension of a character array is the length of its strings.
    fn substring(&self, dimensions: &[u16], characters: &[u8]) -> Option<(usize, Scalar)> {
        let (&width, outer) = dimensions.split_last()?;
        let width = usize::from(width);
        let (row, rest) = self.subscripts.split_at_checked(outer.len())?;
        let (from, to) = match (rest, self.slice) {
            ([], None) => (1, width),
            ([], Some((from, to))) => (from.unwrap_or(1), to.unwrap_or(width)),
            (&[index], None) => (index, index),
            _ => return None,
        };
        let start = flat_index(row, outer)? * width;
        if from > to {
            return Some((start, Scalar::String(Vec::new())));
        }
        let part = characters.get(start..start + width)?.get(from.checked_sub(1)?..to)?;
        Some((start + from - 1, Scalar::String(part.to_vec())))
    }
}

fn flat_index(subscripts: &[usize], dimensions: &[u16]) -> Option<usize> {
    let mut pairs = subscripts.iter().zip(dimensions.iter().map(|&size| usize::from(size)));
    let index = pairs.try_fold(0, |index, (&at, size)| (1..=size).contains(&at).then(|| index * size + at - 1));
    index.filter(|_| subscripts.len() == dimensions.len())
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: Option<usize>| end.map(|end| end.to_string()).unwrap_or_default();
        let slice = self.slice.map(|(from, to)| format!("{} TO {}", end(from), end(to)));
        let parts: Vec<String> = self.subscripts.iter().map(usize::to_string).chain(slice).collect();
        if parts.is_empty() { f.write_str(&self.name) } else { write!(f, "{}({})", self.name, parts.join(",")) }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::String(characters) => f.write_str(&quote(characters)),
        }
    }
}
