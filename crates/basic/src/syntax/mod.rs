//! The ROM's syntax check, over a line as it stands in the edit buffer.
//!
//! This follows the ROM's routines step for step, so that it stops at the same byte: the order in which it moves on
//! and tests types is deliberate. Like the ROM, it also works out the hidden form of each number.

mod cursor;
mod expression;
mod statement;
mod unchecked;

use std::ops::Range;

use crate::Number;
use crate::charset::ENTER;
use cursor::Cursor;
pub(crate) use unchecked::hidden_without_check;

/// The deepest that brackets may nest.
pub const MAX_BRACKET_DEPTH: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    String,
}

/// Why the ROM refuses a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    /// Something else had to come here.
    Expected(&'static str),
    /// The statement that starts at this offset does not start with a command.
    NotACommand(usize),
    /// The expression that ends here had to be of this type.
    Needs(Type),
    /// A rule of the language, in words.
    Rule(&'static str),
    NumberTooBig,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// The offset that the flashing `?` stands in front of.
    pub at: usize,
    pub problem: Problem,
}

type Checked<T = ()> = Result<T, Fault>;

/// Six bytes that the ROM inserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hidden {
    /// The offset that they go in front of.
    pub at: usize,
    pub value: Number,
    /// The room for an argument of `DEF FN`, rather than a literal's value.
    pub is_slot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Read,
    /// Given a value by LET, READ, INPUT or LOAD DATA.
    Set,
    Dim,
    For,
    Next,
    /// Named between the brackets of a `DEF FN`.
    Parameter,
    Define,
    Call,
}

/// A place where a variable or function is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    /// Includes the `$`, and any spaces inside and after the name.
    pub name: Range<usize>,
    pub subscripted: bool,
    pub role: Role,
}

/// What the check learned about a line, as far as it got.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub hidden: Vec<Hidden>,
    pub mentions: Vec<Mention>,
    pub fault: Option<Fault>,
}

struct Checker<'a> {
    cursor: Cursor<'a>,
    findings: Findings,
    depth: usize,
}

/// Checks the statements of a line, given without its number and its ENTER.
pub(crate) fn check(body: &[u8]) -> Findings {
    let mut checker = Checker { cursor: Cursor::new(body), findings: Findings::default(), depth: 0 };
    checker.findings.fault = checker.line().err();
    checker.findings
}

/// The value of `text`, if all of it is one decimal literal.
pub(crate) fn literal(text: &[u8]) -> Option<Number> {
    let mut cursor = Cursor::new(text);
    if !matches!(cursor.get(), b'0'..=b'9' | b'.') {
        return None;
    }
    cursor.number().ok().filter(|_| cursor.get() == ENTER && cursor.at == text.len())
}

impl Checker<'_> {
    fn fail<T>(&self, problem: Problem) -> Checked<T> {
        Err(self.cursor.fault(problem))
    }

    /// Passes `byte` if it is next.
    fn take(&mut self, byte: u8) -> bool {
        let found = self.cursor.get() == byte;
        if found {
            self.cursor.next();
        }
        found
    }

    fn expect(&mut self, byte: u8, what: &'static str) -> Checked {
        if self.take(byte) { Ok(()) } else { self.fail(Problem::Expected(what)) }
    }

    /// Runs `inside` one bracket deeper.
    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == MAX_BRACKET_DEPTH {
            return self.fail(Problem::TooDeep);
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    fn mention(&mut self, start: usize, subscripted: bool, role: Role) {
        self.findings.mentions.push(Mention { name: start..self.cursor.offset(), subscripted, role });
    }
}
