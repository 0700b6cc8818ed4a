//! From what is typed at the prompt to the bytes that the ROM evaluates.

use std::collections::BTreeSet;

use zx48_basic::variables::{Scalar, Value, Variable};
use zx48_basic::{Dialect, Options, Severity, compile};
use zx48_machine::Cpu;
use zx48_session::Session;

use super::error::{Error, Result, refused, usage};
use super::registers::Register;
use super::{Level, evaluate};
use crate::source::Source;

/// What an expression is checked as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A number or a string.
    Any,
    Number,
    /// `NAME=VALUE`.
    Assignment,
}

/// Sinclair BASIC, with registers, hexadecimal numbers, and C's spellings of four operators.
#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub text: String,
    /// The variables that it names: `total`, `a$`, `f()`.
    pub variables: Vec<String>,
    kind: Kind,
    /// The program's long names that occur in it, which the compiler might otherwise take for keywords.
    names: Vec<String>,
    /// The registers that it names without a `$`.
    registers: Vec<String>,
    /// A statement that holds it, unless a register makes that differ each time.
    statement: Option<Vec<u8>>,
}

impl Expression {
    /// `level` is that of the stops at which it is to be worked out.
    pub fn new(text: &str, kind: Kind, level: Level, session: &Session, source: &Source) -> Result<Self> {
        let squeezed = text.to_ascii_lowercase().replace(' ', "");
        let is_long = |name: &String| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let known = known_names(session, source);
        let names = known.iter().filter(|name| is_long(name) && squeezed.contains(*name)).cloned().collect();
        let mut expression =
            Self { text: text.to_owned(), variables: Vec::new(), kind, names, registers: Vec::new(), statement: None };
        let (basic, has_registers) = translate(text, &[], session.machine().cpu());
        let (statement, variables) = expression.compile(&basic)?;
        (expression.registers, expression.variables) =
            variables.into_iter().partition(|name| bare_register(name, level, &known).is_some());
        expression.statement = (!has_registers && expression.registers.is_empty()).then_some(statement);
        Ok(expression)
    }

    /// Its value, worked out on a copy of the machine.
    pub fn value(&self, session: &Session) -> Result<Scalar> {
        evaluate::value(session.machine(), &self.statement(session)?).map_err(|error| self.explain(error, session))
    }

    pub fn number(&self, session: &Session) -> Result<f64> {
        match self.value(session)? {
            Scalar::Number(number) => Ok(number.to_f64()),
            Scalar::String(_) => refused(format!("`{}` is a string, not a number", self.text)),
        }
    }

    /// Carries out an [assignment](Kind::Assignment).
    pub fn assign(&self, session: &mut Session) -> Result<()> {
        let statement = self.statement(session)?;
        evaluate::assign(session, &statement).map_err(|error| self.explain(error, session))
    }

    fn statement(&self, session: &Session) -> Result<Vec<u8>> {
        match &self.statement {
            Some(statement) => Ok(statement.clone()),
            None => Ok(self.compile(&translate(&self.text, &self.registers, session.machine().cpu()).0)?.0),
        }
    }

    /// The statement from its keyword to its ENTER, and its variables.
    fn compile(&self, basic: &str) -> Result<(Vec<u8>, Vec<String>)> {
        let keyword = match self.kind {
            Kind::Any => "PRINT",
            Kind::Number => "RANDOMIZE",
            Kind::Assignment => "LET",
        };
        let declarations: String = self.names.iter().map(|name| format!("LET {name}=0:")).collect();
        let mut options = Options::default();
        options.dialect = Some(Dialect::Zmakebas);
        let listing = compile(format!("1 {declarations}REM\n2 {keyword} {basic}\n").as_bytes(), &options);
        let listing = listing.map_err(|error| {
            let first = error.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
            Error::Usage(format!("`{}`: {}", self.text, first.map_or("this is not BASIC", |first| &first.message)))
        })?;
        match listing.line(2) {
            Some(line) if line.statements.len() == 1 && !basic.trim().is_empty() => {
                Ok((listing.program()[line.bytes.clone()][4..].to_vec(), line.statements[0].variables.clone()))
            }
            _ => usage(format!("`{}` is not one expression", self.text)),
        }
    }

    /// The ROM does not say which variable it missed.
    fn explain(&self, error: Error, session: &Session) -> Error {
        let Error::NoVariable(_) = error else { return Error::Refused(format!("`{}`: {error}", self.text)) };
        let existing: Vec<String> = session.variables().iter().map(spelled).collect();
        match self.variables.iter().rev().find(|name| !existing.contains(name)) {
            Some(name) => Error::NoVariable(format!("there is no variable `{name}`")),
            None => error,
        }
    }
}

/// A variable's name as [`Expression::variables`] has it.
pub(super) fn spelled(variable: &Variable) -> String {
    let brackets = if matches!(variable.value, Value::NumberArray { .. }) { "()" } else { "" };
    format!("{}{brackets}", variable.name)
}

/// The variables that exist, and those that the program names.
pub(super) fn known_names(session: &Session, source: &Source) -> BTreeSet<String> {
    let named = source.lines.iter().flat_map(|line| &line.statements).flat_map(|statement| &statement.variables);
    named.cloned().chain(session.variables().iter().map(spelled)).collect()
}

/// The register that a name without `$` means, unless it is one of the `known` variables. In BASIC, only a pair can be
/// written so.
pub(super) fn bare_register(name: &str, level: Level, known: &BTreeSet<String>) -> Option<Register> {
    let could_be = level == Level::MachineCode || name.trim_end_matches('\'').len() == 2;
    Register::named(name).filter(|_| could_be && !known.contains(&name.to_ascii_lowercase()))
}

/// A whole number in decimal, or in hexadecimal after `$` or `0x`, or a register's value after `$`.
pub(super) fn literal(word: &str, cpu: &Cpu) -> Option<u32> {
    let register = word.strip_prefix('$').and_then(Register::named);
    let digits = ["$", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix));
    match (register, digits) {
        (Some(register), _) => Some(register.get(cpu).into()),
        (None, Some(digits)) => u32::from_str_radix(digits, 16).ok(),
        (None, None) => word.parse().ok(),
    }
}

/// Plain BASIC, and whether it took any value from `cpu`. The names in `registers` need no `$`, and nor does `hl'`.
fn translate(text: &str, registers: &[String], cpu: &Cpu) -> (String, bool) {
    const OPERATORS: [(&str, &str); 4] = [("==", "="), ("!=", "<>"), ("&&", " AND "), ("||", " OR ")];
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || character == '\'';
    let (mut basic, mut has_registers, mut quoted, mut rest) = (String::new(), false, false, text);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let operator = OPERATORS.iter().find(|(from, _)| rest.starts_with(from));
        quoted ^= first == '"';
        let starts_word = !quoted && !basic.ends_with(|last: char| last.is_ascii_alphanumeric());
        let after = if starts_word { rest[length..].trim_start_matches(is_in_word) } else { rest };
        let word = &rest[..rest.len() - after.len()];
        // `a$`, `a(1)` and `FN a()` are BASIC's.
        let is_bare = (registers.contains(&word.to_ascii_lowercase()) || word.ends_with('\''))
            && !after.trim_start().starts_with(['$', '(']);
        if let Some((from, to)) = operator.filter(|_| !quoted) {
            basic += to;
            length = from.len();
        } else if let Some(register) = word.strip_prefix('$').or(is_bare.then_some(word)).and_then(Register::named) {
            basic += &register.get(cpu).to_string();
            (length, has_registers) = (word.len(), true);
        } else if ["$", "0x", "0X"].iter().any(|prefix| word.starts_with(prefix)) {
            basic += &literal(word, cpu).map_or_else(|| word.to_owned(), |number| number.to_string());
            length = word.len();
        } else {
            basic.push(first);
        }
        rest = &rest[length..];
    }
    (basic, has_registers)
}

/// Splits at each of `separators` that is outside strings and brackets.
pub(super) fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut depth, mut quoted) = (0_usize, false);
    let is_separator = |character: char| {
        match character {
            '"' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        !quoted && depth == 0 && separators.contains(&character)
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}
