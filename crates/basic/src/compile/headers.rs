//! The lines of a listing that are not BASIC: BASin's `Auto` and `Var`, and our own `# zx48:` comments.

use crate::dialect::read;
use crate::lex::Content;
use crate::source::{Report, SourceLine, directive};
use crate::variables::{Value, encode};
use crate::{Autostart, Dialect, Line, Number};

/// Two spaces read as a number, which BASin writes for a program with no autostart.
const BASIN_NO_AUTOSTART: u16 = 0x2020;

#[derive(Default)]
pub(super) struct Headers {
    auto: Option<u16>,
    directed_autostart: Option<Autostart>,
    pub keep_order: bool,
    pub variables: Vec<u8>,
    pub trailing_bytes: Vec<u8>,
    /// For the next line of BASIC.
    pub slots: Vec<Number>,
}

impl Headers {
    pub fn read(&mut self, line: &SourceLine, dialect: Dialect, report: &mut Report) {
        let outcome = match (directive(&line.text), line.text.trim().split_once(' ')) {
            (Some(directive), _) => self.directive(directive),
            (_, Some(("Auto", number))) => {
                self.auto = number.trim().parse().ok();
                Ok(())
            }
            (_, Some(("Var", _))) => self.variable(line, dialect, report),
            _ => Ok(()),
        };
        if let Err(expected) = outcome {
            report.error(line, line.indent(), format!("expected {expected}"));
        }
    }

    /// An `Auto` line past the end of the program would run nothing, so it is ignored.
    pub fn autostart(&self, lines: &[Line]) -> Autostart {
        let reaches = |auto: &u16| {
            lines
                .iter()
                .any(|line| if *auto == BASIN_NO_AUTOSTART { line.number == *auto } else { line.number >= *auto })
        };
        self.directed_autostart.or(self.auto.filter(reaches).map(Autostart::Line)).unwrap_or_default()
    }

    fn directive(&mut self, text: &str) -> Result<(), &'static str> {
        let (name, operand) = text.split_once(' ').map_or((text, ""), |(name, operand)| (name, operand.trim()));
        match (name, operand) {
            ("dialect", _) => drop(operand.parse::<Dialect>().map_err(|_| "the name of a dialect")?),
            ("keep-order", "") => self.keep_order = true,
            ("autostart", "none") => self.directed_autostart = Some(Autostart::Never),
            ("autostart", _) => {
                self.directed_autostart =
                    Some(Autostart::Line(operand.parse().map_err(|_| "a line number or `none`")?));
            }
            ("slots", _) => self.slots = hex(operand)?.as_chunks().0.iter().copied().map(Number::from_bytes).collect(),
            ("variables", _) => self.variables.extend(hex(operand)?),
            ("bytes", _) => self.trailing_bytes.extend(hex(operand)?),
            _ => return Err("dialect, keep-order, autostart, slots, variables or bytes after `zx48:`"),
        }
        Ok(())
    }

    /// `Var name: Type(dimensions) = values`.
    fn variable(&mut self, line: &SourceLine, dialect: Dialect, report: &mut Report) -> Result<(), &'static str> {
        const FORM: &str = "`Var NAME: TYPE = VALUE`, with the type Num, NumFOR, Str, NumArray or StrArray";
        let (name, rest) = line.text.trim_start()["Var".len()..].split_once(':').ok_or(FORM)?;
        let (kind, values) = rest.split_once('=').ok_or(FORM)?;
        let (kind, dimensions) = kind.split_once('(').unwrap_or((kind, ""));
        let dimensions = || -> Result<Vec<u16>, _> {
            let sizes = dimensions.trim().trim_end_matches(')').split(',').map(|size| size.trim().parse());
            sizes.collect::<Result<_, _>>().map_err(|_| "the array's dimensions in brackets")
        };
        let numbers = || -> Result<Vec<Number>, _> {
            let numbers = values.split(',').map(|value| Number::from_f64(value.trim().parse().ok()?));
            numbers.collect::<Option<_>>().ok_or("numbers that a Spectrum can hold, with commas between them")
        };
        let mut characters = || {
            let cells = read(line, line.text.len() - values.trim_start().len(), dialect, &None, report);
            unquote(&cells.unwrap_or_default().iter().map(|cell| cell.content).collect::<Vec<_>>())
                .ok_or("a string in quotes")
        };
        let value = match kind.trim() {
            "Num" => Value::Number(<[Number; 1]>::try_from(numbers()?).map_err(|_| "one number")?[0]),
            "NumFOR" => {
                let [value, limit, step, line, statement] =
                    numbers()?.try_into().map_err(|_| "the value, limit, step, line and statement")?;
                Value::Loop { value, limit, step, line: line.to_f64() as u16, statement: statement.to_f64() as u8 }
            }
            "Str" => Value::String(characters()?),
            "NumArray" => Value::NumberArray { dimensions: dimensions()?, numbers: numbers()? },
            "StrArray" => Value::CharacterArray { dimensions: dimensions()?, characters: characters()? },
            _ => return Err(FORM),
        };
        self.variables.extend(encode(&name.replace(' ', "").to_ascii_lowercase(), &value)?);
        Ok(())
    }
}

fn hex(text: &str) -> Result<Vec<u8>, &'static str> {
    let digits: Option<Vec<u8>> =
        text.chars().filter(|&c| c != ' ').map(|c| c.to_digit(16).map(|digit| digit as u8)).collect();
    let digits = digits.filter(|digits| digits.len() % 2 == 0).ok_or("pairs of hexadecimal digits")?;
    Ok(digits.as_chunks().0.iter().map(|[high, low]| high << 4 | low).collect())
}

/// The bytes between the first quote and the last. BASin does not double the quotes between them.
fn unquote(cells: &[Content]) -> Option<Vec<u8>> {
    const QUOTE: Content = Content::Text(b'"');
    let inside = cells.strip_prefix(&[QUOTE])?;
    let byte = |cell: &Content| match *cell {
        Content::Text(byte) | Content::Byte(byte) => Some(byte),
        Content::Hidden(_) => None,
    };
    inside[..inside.iter().rposition(|&cell| cell == QUOTE)?].iter().map(byte).collect()
}
