//! SCANNING (0x24FB) and the variables, subscripts and slices inside an expression.

use super::{Checked, Checker, Hidden, Problem, Role, Type};
use crate::keyword::token;

/// An operator or function that waits for its right-hand operand.
#[derive(Clone, Copy)]
struct Pending {
    priority: u8,
    /// `None` for USR, which takes either.
    operand: Option<Type>,
    result: Type,
    /// What to say when the operand is of the wrong type, if not just that.
    complaint: Option<&'static str>,
}

impl Pending {
    fn new(priority: u8, operand: Type, result: Type) -> Self {
        Self { priority, operand: Some(operand), result, complaint: None }
    }
}

const FUNCTION: u8 = 16;

/// The form of a variable's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    Letter,
    Long,
    String,
}

pub(super) struct Variable {
    pub name: Name,
    /// A one-letter name with `(` next.
    pub subscripted: bool,
}

fn prefix(byte: u8) -> Option<Pending> {
    use Type::{Number, String};
    Some(match byte {
        b'-' => Pending::new(9, Number, Number),
        token::NOT => Pending::new(4, Number, Number),
        token::VAL_STRING => Pending::new(FUNCTION, String, String),
        token::CODE..=token::LEN => Pending::new(FUNCTION, String, Number),
        token::SIN..=token::IN => Pending::new(FUNCTION, Number, Number),
        token::USR => Pending { operand: None, ..Pending::new(FUNCTION, Number, Number) },
        token::STR | token::CHR => Pending::new(FUNCTION, Number, String),
        _ => return None,
    })
}

fn priority(byte: u8) -> u8 {
    match byte {
        token::OR => 2,
        token::AND => 3,
        b'=' | b'<' | b'>' | token::LESS_OR_EQUAL..=token::NOT_EQUAL => 5,
        b'+' | b'-' => 6,
        b'*' | b'/' => 8,
        b'^' => 10,
        _ => 0,
    }
}

impl Checker<'_> {
    pub(super) fn typed(&mut self, wanted: Type) -> Checked {
        if self.expression()? == wanted { Ok(()) } else { self.fail(Problem::Needs(wanted)) }
    }

    pub(super) fn numeric(&mut self) -> Checked {
        self.typed(Type::Number)
    }

    pub(super) fn two_numbers(&mut self) -> Checked {
        self.numeric()?;
        self.expect(b',', "`,` and a second number")?;
        self.numeric()
    }

    pub(super) fn expression(&mut self) -> Checked<Type> {
        let mut pending: Vec<Pending> = Vec::new();
        loop {
            let (mut value, stray_bracket) = self.operand(&mut pending)?;
            while value == Type::String && self.cursor.get() == b'(' {
                self.slice()?;
            }
            let operator = self.cursor.get();
            if let Some(complaint) = stray_bracket.filter(|_| operator == b'(') {
                // The ROM leaves a register unset here, and takes the bracket for a tight operator on a string.
                pending.push(Pending { complaint: Some(complaint), ..Pending::new(u8::MAX, Type::String, value) });
                self.cursor.next();
                continue;
            }
            let priority = priority(operator);
            while let Some(done) = pending.pop_if(|top| top.priority >= priority) {
                if let Some(wanted) = done.operand.filter(|&wanted| wanted != value) {
                    return self.fail(done.complaint.map_or(Problem::Needs(wanted), Problem::Rule));
                }
                value = done.result;
            }
            pending.push(match (value, operator) {
                _ if priority == 0 => return Ok(value),
                (Type::Number, _) => Pending::new(priority, value, value),
                (Type::String, b'+') => Pending::new(priority, value, value),
                (Type::String, token::AND) => Pending::new(priority, Type::Number, value),
                (Type::String, _) if priority == 5 => Pending::new(priority, value, Type::Number),
                (Type::String, _) => {
                    return self.fail(Problem::Rule("expected `+`, `AND` or a comparison after a string"));
                }
            });
            self.cursor.next();
        }
    }

    /// Passes prefixes, then a value. Also gives what is wrong with a `(` after it, where the ROM reads on past one.
    fn operand(&mut self, pending: &mut Vec<Pending>) -> Checked<(Type, Option<&'static str>)> {
        let value = loop {
            match self.cursor.get() {
                b'"' => break self.cursor.string().map(|()| Type::String)?,
                b'(' => break self.bracketed(Self::expression)?,
                b'0'..=b'9' | b'.' | token::BIN => {
                    let value = self.cursor.number()?;
                    self.cursor.get();
                    self.findings.hidden.push(Hidden { at: self.cursor.offset(), value, is_slot: false });
                    break Type::Number;
                }
                b'A'..=b'Z' | b'a'..=b'z' => {
                    return Ok(match self.reference(Role::Read)? {
                        Name::String => (Type::String, None),
                        Name::Letter => (Type::Number, Some("an array's subscripts go in one pair of brackets")),
                        Name::Long => (Type::Number, Some("the name of an array must be one letter")),
                    });
                }
                token::FN => break self.call()?,
                token::RND | token::PI => {
                    self.cursor.next();
                    break Type::Number;
                }
                token::INKEY if self.cursor.next() != b'#' => break Type::String,
                token::INKEY => pending.push(Pending::new(FUNCTION, Type::Number, Type::String)),
                function @ (token::POINT | token::SCREEN | token::ATTR) => {
                    if self.cursor.next() != b'(' {
                        return self.fail(Problem::Expected("`(` and two numbers"));
                    }
                    self.bracketed(Self::two_numbers)?;
                    break if function == token::SCREEN { Type::String } else { Type::Number };
                }
                b'+' => {}
                other => match prefix(other) {
                    Some(function) => pending.push(function),
                    None => return self.fail(Problem::Expected("a value")),
                },
            }
            self.cursor.next();
        };
        Ok((value, None))
    }

    /// Passes `(`, what `inside` reads, and `)`.
    pub(super) fn bracketed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let result = self.nested(|checker| {
            checker.cursor.next();
            inside(checker)
        })?;
        self.expect(b')', "`)`")?;
        Ok(result)
    }

    /// The name after FN or DEF FN, up to its `(`.
    pub(super) fn function_name(&mut self, role: Role) -> Checked<Type> {
        if !self.cursor.get().is_ascii_alphabetic() {
            return self.fail(Problem::Expected("the function's one-letter name"));
        }
        let start = self.cursor.at;
        self.cursor.next();
        let result = if self.take(b'$') { Type::String } else { Type::Number };
        self.mention(start, false, role);
        if self.cursor.get() != b'(' {
            return self.fail(Problem::Expected("`(` after the function's one-letter name"));
        }
        Ok(result)
    }

    fn call(&mut self) -> Checked<Type> {
        self.cursor.next();
        let result = self.function_name(Role::Call)?;
        self.bracketed(|checker| if checker.cursor.get() == b')' { Ok(()) } else { checker.expressions() })?;
        Ok(result)
    }

    /// One or more, with commas between them.
    pub(super) fn expressions(&mut self) -> Checked {
        self.expression()?;
        while self.take(b',') {
            self.expression()?;
        }
        Ok(())
    }

    /// LOOK-VARS (0x28B2): passes a variable's name.
    pub(super) fn variable(&mut self, role: Role) -> Checked<Variable> {
        if !self.cursor.get().is_ascii_alphabetic() {
            return self.fail(Problem::Expected("a variable"));
        }
        let start = self.cursor.at;
        self.cursor.next();
        let mut name = if self.take(b'$') { Name::String } else { Name::Letter };
        while name != Name::String && self.cursor.get().is_ascii_alphanumeric() {
            name = Name::Long;
            self.cursor.next();
        }
        let subscripted = name != Name::Long && self.cursor.get() == b'(';
        self.mention(start, subscripted, role);
        Ok(Variable { name, subscripted })
    }

    /// A variable with its subscripts and slices.
    pub(super) fn reference(&mut self, role: Role) -> Checked<Name> {
        let Variable { name, subscripted } = self.variable(role)?;
        if subscripted {
            self.subscripts(name == Name::String)?;
            while name == Name::String && self.cursor.get() == b'(' {
                self.slice()?;
            }
        }
        Ok(name)
    }

    /// STK-VAR (0x2996), from the `(`. The last subscript of a string can be a slice.
    pub(super) fn subscripts(&mut self, of_string: bool) -> Checked {
        self.bracketed(|checker| {
            for count in 1usize.. {
                if of_string && matches!(checker.cursor.get(), b')' | token::TO) {
                    break;
                }
                checker.numeric()?;
                if count > u8::MAX.into() {
                    return checker.fail(Problem::Rule("an array has at most 255 dimensions"));
                }
                if !checker.take(b',') {
                    break;
                }
            }
            if of_string { checker.slice_end() } else { Ok(()) }
        })
    }

    /// SLICING (0x2A52), from the `(`.
    fn slice(&mut self) -> Checked {
        self.bracketed(|checker| {
            if !matches!(checker.cursor.get(), b')' | token::TO) {
                checker.numeric()?;
            }
            checker.slice_end()
        })
    }

    fn slice_end(&mut self) -> Checked {
        if self.take(token::TO) && self.cursor.get() != b')' { self.numeric() } else { Ok(()) }
    }
}
