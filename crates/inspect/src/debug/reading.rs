//! What can be printed and watched: an expression, or a whole array.

use zx48_basic::variables::{Scalar, Value, Variable, quote};
use zx48_session::Session;

use super::Level;
use super::error::{Error, Result};
use super::expression::{Expression, Kind, known_names, spelled};
use crate::source::Source;
use crate::words::{counted, shortened};

/// How many changed elements of an array are named.
const CHANGES_SHOWN: usize = 4;
/// How many characters a row of an array's elements has at most, unless one element has more.
const ROW_WIDTH: usize = 68;

#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// A whole variable, as [`spelled`] names it.
    Variable(String),
    Expression(Expression),
}

/// A subject's value at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Scalar(Scalar),
    /// The dimensions leave out the length of an array's strings.
    Array {
        name: String,
        dimensions: Vec<u16>,
        elements: Vec<Scalar>,
    },
}

impl Subject {
    pub fn new(text: &str, level: Level, session: &Session, source: &Source) -> Result<Self> {
        let name = text.to_ascii_lowercase().replace(' ', "").replace("$()", "$");
        let known = known_names(session, source);
        let is_array = matches!(name.as_bytes(), [b'a'..=b'z', b'(', b')']);
        match [name.clone(), name + "()"].into_iter().find(|name| is_array || known.contains(name)) {
            Some(name) => Ok(Self::Variable(name)),
            None => Expression::new(text, Kind::Any, level, session, source).map(Self::Expression),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Variable(name) => name,
            Self::Expression(expression) => &expression.text,
        }
    }

    pub fn variables(&self) -> &[String] {
        match self {
            Self::Variable(name) => std::slice::from_ref(name),
            Self::Expression(expression) => &expression.variables,
        }
    }

    pub fn read(&self, session: &Session) -> Result<Reading> {
        match self {
            Self::Expression(expression) => expression.value(session).map(Reading::Scalar),
            Self::Variable(name) => (session.variables().into_iter())
                .find(|variable| spelled(variable) == *name)
                .map(Reading::of)
                .ok_or_else(|| Error::NoVariable(format!("there is no variable `{name}` yet"))),
        }
    }
}

impl Reading {
    pub fn of(Variable { name, value, .. }: Variable) -> Self {
        match value {
            Value::Number(value) | Value::Loop { value, .. } => Self::Scalar(Scalar::Number(value)),
            Value::String(characters) => Self::Scalar(Scalar::String(characters)),
            Value::NumberArray { dimensions, numbers } => {
                Self::Array { name, dimensions, elements: numbers.into_iter().map(Scalar::Number).collect() }
            }
            Value::CharacterArray { mut dimensions, characters } => match dimensions.pop() {
                Some(width) if !dimensions.is_empty() => {
                    let strings = characters.chunks(width.into()).map(|string| Scalar::String(string.to_vec()));
                    Self::Array { name, dimensions, elements: strings.collect() }
                }
                _ => Self::Scalar(Scalar::String(characters)),
            },
        }
    }

    /// `name = value`. An array follows in rows, each after the subscripts of its first element.
    pub fn show(&self, text: &str) -> String {
        let Self::Array { name, dimensions, elements } = self else { return format!("{text} = {}\n", self.brief()) };
        let elements: Vec<String> = elements.iter().map(Scalar::to_string).collect();
        let width = elements.iter().map(|element| element.chars().count()).max().unwrap_or(1);
        let length = dimensions.last().map_or(1, |&last| usize::from(last));
        let per_row = (ROW_WIDTH / (width + 2)).max(1);
        let per_row = if per_row < length && per_row > 5 { per_row / 5 * 5 } else { per_row };
        let last = element_name(name, dimensions, elements.len().saturating_sub(1));
        let mut shown = format!("{last} =\n");
        for (row, values) in elements.chunks(length).enumerate() {
            for (part, values) in values.chunks(per_row).enumerate() {
                let first = element_name("", dimensions, row * length + part * per_row);
                let values: String = values.iter().map(|value| format!("  {value:>width$}")).collect();
                shown += &format!("  {first:>0$}{values}\n", last.len() - name.len());
            }
        }
        shown
    }

    /// The value on one line.
    pub fn brief(&self) -> String {
        match self {
            Self::Scalar(Scalar::String(characters)) => quote(characters),
            Self::Scalar(number) => number.to_string(),
            Self::Array { elements, .. } => {
                let first: Vec<String> = elements.iter().take(ROW_WIDTH).map(Scalar::to_string).collect();
                shortened(&first.join(", "), ROW_WIDTH)
            }
        }
    }

    /// Whether BASIC would find them equal: a whole number has two forms.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(one), Self::Scalar(other)) => are_equal(one, other),
            (Self::Array { dimensions, elements, .. }, Self::Array { dimensions: sizes, elements: others, .. }) => {
                dimensions == sizes && elements.iter().zip(others).all(|(one, other)| are_equal(one, other))
            }
            _ => false,
        }
    }
}

fn are_equal(one: &Scalar, other: &Scalar) -> bool {
    one == other
        || matches!((one, other), (Scalar::Number(one), Scalar::Number(other)) if one.to_f64() == other.to_f64())
}

/// `f(2,3)`, for an index among all the elements.
pub(super) fn element_name(name: &str, dimensions: &[u16], mut index: usize) -> String {
    let mut subscripts = Vec::new();
    for &size in dimensions.iter().rev() {
        subscripts.insert(0, (index % usize::from(size) + 1).to_string());
        index /= usize::from(size);
    }
    format!("{name}({})", subscripts.join(","))
}

/// How `text` went from one value to another, if it did. `None` stands for no value.
pub(super) fn change(text: &str, old: Option<&Reading>, new: Option<&Reading>) -> Option<String> {
    match (old, new) {
        (None, None) => None,
        (Some(old), Some(new)) if old.is_like(new) => None,
        (
            Some(Reading::Array { name, dimensions, elements: old }),
            Some(Reading::Array { dimensions: sizes, elements: new, .. }),
        ) if dimensions == sizes => {
            let changed = || old.iter().zip(new).enumerate().filter(|(_, (old, new))| !are_equal(old, new));
            let describe =
                |(index, (old, new))| format!("{} changed from {old} to {new}", element_name(name, dimensions, index));
            let mut parts: Vec<String> = changed().take(CHANGES_SHOWN).map(describe).collect();
            let others = changed().count() - parts.len();
            parts.extend((others > 0).then(|| format!("and so did {}", counted(others as u64, "other"))));
            Some(parts.join(", "))
        }
        _ => {
            let [old, new] = [old, new].map(|reading| reading.map_or_else(|| "no value".to_owned(), Reading::brief));
            Some(format!("{text} changed from {old} to {new}"))
        }
    }
}
