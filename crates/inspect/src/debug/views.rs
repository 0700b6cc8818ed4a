//! The BASIC program as text: where it is, its lines, its variables and its GO SUBs.

use std::ops::{Range, RangeInclusive};

use zx48_basic::variables::{Value, Variable};
use zx48_basic::{Line, printable};
use zx48_session::{Activity, Place, Session};

use super::expression::spelled;
use super::points::Target;
use super::reading::{Reading, element_name};
use super::{Debugger, Level, at_statement, machine_code};
use crate::gosub;
use crate::words::{counted, shortened};

/// How many lines `list` shows on each side of the one that it is about.
const CONTEXT: usize = 5;
/// In a longer line a terminal would wrap, and carets below it would point at nothing.
const MARKED_WIDTH: usize = 76;
const CALLERS_SHOWN: usize = 30;

impl Debugger {
    /// Where the program stands, and then each display.
    pub fn position(&mut self, session: &Session) -> String {
        self.update_source(session);
        self.rest = session.machine().clock();
        let place = session.place();
        let mut text = match (self.level, session.report()) {
            (Level::MachineCode, _) => machine_code::position(session.machine()),
            (_, Some(report)) if report.is_error() => {
                format!("{report}\n   {}\n{}", self.statement(report.place), self.values_in(report.place, session))
            }
            (_, Some(report)) => format!("{report}\n"),
            _ if at_statement(session) => format!("=> {}\n", self.statement(place)),
            _ if session.activity() == Activity::Editor => "In the editor.\n".to_owned(),
            _ => format!("in {}\n", self.statement(place)),
        };
        for point in self.points.enabled() {
            if let Target::Display(subject) = &point.target {
                let no_value = |error| format!("({error})\n");
                text += &subject.read(session).map_or_else(no_value, |reading| reading.show(subject.text()));
            }
        }
        text
    }

    pub(super) fn line(&self, number: u16) -> Option<&Line> {
        self.source.find(number).map(|index| &self.source.lines[index])
    }

    /// `30:4  PRINT AT y,x;`
    fn statement(&self, place: Place) -> String {
        let text = match place.line {
            None => Some("(a direct command)"),
            Some(number) => self.line(number).and_then(|line| line.statement_text(place.statement)),
        };
        format!("{place}  {}", printable(text.unwrap_or("(not in the program)")))
    }

    fn values_in(&self, place: Place, session: &Session) -> String {
        let statement = place.line.and_then(|number| self.line(number)?.statement(place.statement));
        let variables = session.variables();
        let value = |name: &String| variables.iter().find(|variable| spelled(variable) == *name).map(summary);
        let values = statement.iter().flat_map(|statement| &statement.variables).filter_map(value);
        let missing = session.missing_variable().map(|missing| format!("{missing}\n"));
        values.chain(missing).map(|line| format!("   {line}")).collect()
    }

    /// The lines around this one, or around the next that there is.
    pub(super) fn list_around(&self, number: u16, session: &Session) -> String {
        let lines = &self.source.lines;
        let middle = lines.iter().position(|line| line.number >= number).unwrap_or(lines.len());
        self.list(lines.iter().take(middle + CONTEXT + 1).skip(middle.saturating_sub(CONTEXT)), session)
    }

    pub(super) fn list_range(&self, range: RangeInclusive<u16>, session: &Session) -> String {
        self.list(self.source.lines.iter().filter(|line| range.contains(&line.number)), session)
    }

    fn list<'a>(&self, lines: impl Iterator<Item = &'a Line>, session: &Session) -> String {
        let (here, mut text) = (current(session), String::new());
        for line in lines {
            let is_here = here.line == Some(line.number);
            let has_breakpoint = (self.points.enabled())
                .any(|point| matches!(point.target, Target::Statement(place) if place.line == Some(line.number)));
            let shown = printable(line.text.trim());
            text +=
                &format!("{}{}{shown}\n", if is_here { "=>" } else { "  " }, if has_breakpoint { '*' } else { ' ' });
            let Some(statement) = line.statement(here.statement).filter(|_| is_here && line.statements.len() > 1)
            else {
                continue;
            };
            if shown.chars().count() > MARKED_WIDTH {
                text += &format!("   at {}\n", self.statement(here));
            } else {
                let width = |range: Range<usize>| {
                    printable(line.text.get(range).unwrap_or_default().trim_start()).chars().count()
                };
                let (indent, length) = (width(0..statement.span.start), width(statement.span.clone()));
                text += &format!("   {}{}\n", " ".repeat(indent), "^".repeat(length));
            }
        }
        if text.is_empty() { "No lines.\n".to_owned() } else { text }
    }

    /// The present statement, and each `GO SUB` that led to it. In machine code, the machine stack comes first.
    pub(super) fn stack(&self, session: &Session) -> String {
        let machine = session.machine();
        let mut text = String::new();
        if self.level == Level::MachineCode {
            text = machine_code::position(machine) + &machine_code::stack(machine);
            if current(session).line.and_then(|number| self.line(number)).is_none() {
                return text;
            }
        }
        let mut places = std::iter::once(current(session)).chain(gosub::callers(machine)).enumerate();
        for (depth, place) in places.by_ref().take(CALLERS_SHOWN) {
            text += &format!("#{depth:<2} {}\n", self.statement(place));
        }
        match places.count() {
            0 => text,
            more => text + &format!("and {}\n", counted(more as u64, "more GO SUB")),
        }
    }
}

/// The statement that is running, or that the report names.
pub(super) fn current(session: &Session) -> Place {
    session.report().map_or_else(|| session.place(), |report| report.place)
}

/// A line for each variable, in the order of their names.
pub(super) fn variables(session: &Session) -> String {
    let mut variables = session.variables();
    variables.sort_by_key(spelled);
    if variables.is_empty() { "No variables.\n".to_owned() } else { variables.iter().map(summary).collect() }
}

fn summary(variable: &Variable) -> String {
    let (name, value) = (&variable.name, shortened(&Reading::of(variable.clone()).brief(), MARKED_WIDTH));
    match &variable.value {
        Value::NumberArray { dimensions, .. } | Value::CharacterArray { dimensions, .. } => {
            let last = dimensions.iter().map(|&size| usize::from(size)).product::<usize>() - 1;
            format!("{} = {value}\n", element_name(name, dimensions, last))
        }
        Value::Loop { limit, step, line, statement, .. } => {
            let place = Place { line: Some(*line).filter(|&line| line < 0x8000), statement: statement.wrapping_sub(1) };
            format!("{name} = {value}  (TO {limit} STEP {step}, from the FOR at {place})\n")
        }
        _ => format!("{name} = {value}\n"),
    }
}

/// The screen's text in a frame, so that its empty rows show.
pub(super) fn screen(session: &mut Session) -> String {
    let edge = format!("+{}+\n", "-".repeat(32));
    let rows: String = session.text().iter().map(|row| format!("|{row:32}|\n")).collect();
    format!("{edge}{rows}{edge}")
}
