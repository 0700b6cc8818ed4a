//! What each command does.

use zx48_basic::variables::Scalar;
use zx48_session::{Observer, Session};

use super::arguments::{self, Command};
use super::error::{Error, Result, refused, usage};
use super::expression::{Expression, Kind, known_names, literal, split};
use super::help::{self, Verb};
use super::history::History;
use super::points::Target;
use super::reading::{Reading, Subject};
use super::run::Goal;
use super::stepper::Stride;
use super::{Debugger, Level, RAM, at_statement, machine_code, views};
use crate::waiting::type_run;

/// How much `disassemble` and `memory` show unless they are told.
const INSTRUCTIONS: u32 = 10;
const BYTES: u32 = 64;
/// What stands between the items of `print`, as in BASIC's `PRINT`.
const SEPARATORS: &[char] = &[',', ';'];

impl Debugger {
    pub(super) fn carry_out(
        &mut self,
        command: &Command,
        session: &mut Session,
        host: &mut dyn Observer,
    ) -> Result<String> {
        use Verb::*;
        let verb = command.entry.verb;
        if matches!(
            verb,
            Continue | Finish | Reverse | Run | Restart | Breakpoints | Variables | Stack | Screen | Registers
        ) {
            command.without_arguments()?;
        }
        let level = match verb {
            StepInstruction | NextInstruction | BackInstruction => Level::MachineCode,
            Statement => Level::Basic,
            _ => self.level,
        };
        let mut step = |stride| Ok(self.go(Self::goal(stride, level, session)?, command.count()?, session, host));
        match verb {
            Step | StepInstruction | Statement => step(Stride::Into),
            Next | NextInstruction => step(Stride::Over),
            Finish => step(Stride::Out),
            Continue => Ok(self.go(Goal::Nowhere, 1, session, host)),
            Until | Watch | Display | Print | Set | Memory | Poke if command.rest.is_empty() => command.misuse(),
            Until => {
                let goal = match self.place(command.rest, session)? {
                    Target::Statement(place) => Goal::Place(place),
                    Target::Address(address) => Goal::Address(address),
                    _ => return command.misuse(),
                };
                Ok(self.go(goal, 1, session, host))
            }
            Back | BackInstruction => self.back(level, command.count()?, session),
            Reverse => self.reverse(session),
            Run => {
                self.restart(session);
                type_run(session);
                Ok(self.go(Goal::Nowhere, 1, session, host))
            }
            Restart => {
                self.restart(session);
                let is_loading = session.listing().is_some() && session.report().is_none() && !at_statement(session);
                Ok(if is_loading { self.load(session, host) } else { self.position(session) })
            }
            Break | BreakOnce => self.add_breakpoint(command, session),
            Watch => self.add_watch(command, session),
            Display => {
                let subjects = self.subjects(command.rest, session)?;
                subjects.into_iter().map(|subject| self.add_display(subject, session)).collect()
            }
            Breakpoints => Ok(self.points.list()),
            Delete | Disable | Enable => {
                self.points.edit(&command.numbers()?, session, |point| {
                    point.enabled = verb == Enable;
                    verb != Delete
                })?;
                Ok(self.points.list())
            }
            Print => self.print_all(command, session),
            Set => self.set(command, session),
            Variables => Ok(views::variables(session)),
            Stack => Ok(self.stack(session)),
            List => Ok(match command.rest.parse() {
                Ok(line) => self.list_around(line, session),
                _ if command.rest.is_empty() => self.list_around(views::current(session).line.unwrap_or(0), session),
                _ => self.list_range(command.line_range()?, session),
            }),
            Screen => Ok(views::screen(session)),
            Registers => Ok(machine_code::registers(session.machine(), session.frames())),
            Disassemble | Memory => self.examine(command, session),
            Poke => self.poke(command, session),
            Help => help::help(&command.rest.to_ascii_lowercase()),
            Script | Quit => Ok(String::new()),
        }
    }

    fn restart(&mut self, session: &mut Session) {
        session.restore(&self.start);
        (self.history, self.level, self.is_at_start) = (History::default(), Level::of(session), true);
    }

    fn add_breakpoint(&mut self, command: &Command, session: &mut Session) -> Result<String> {
        let (place, condition) = command.conditional()?;
        let target = match (place, condition, self.level) {
            ("", Some(_), _) => Target::AnyStatement { held: false },
            ("", None, Level::MachineCode) => Target::Address(session.machine().cpu().pc),
            ("", None, Level::Basic) if views::current(session).line.is_none() => return command.misuse(),
            ("", None, Level::Basic) => Target::Statement(views::current(session)),
            _ => self.place(place, session)?,
        };
        let note = match target {
            Target::Statement(place)
                if place.line.and_then(|line| self.line(line)?.statement(place.statement)).is_none() =>
            {
                "The program in memory has no such statement, but one that it loads may have.\n"
            }
            _ => "",
        };
        Ok(self.add(target, condition, command.entry.verb == Verb::BreakOnce, session)? + note)
    }

    fn add_watch(&mut self, command: &Command, session: &mut Session) -> Result<String> {
        let (what, condition) = command.conditional()?;
        // A constant never changes, so it can only be meant as an address. So is a register by itself.
        let is_address =
            |word: &&str| literal(word, session.machine().cpu()).is_some() || self.register(word, session).is_some();
        if what.is_empty() {
            return command.misuse();
        } else if what.starts_with('*') || arguments::list(what).iter().all(is_address) {
            let (start, count) = self.extent(what, session)?;
            let end = u16::try_from(u32::from(start) + count.unwrap_or(1).max(1) - 1).unwrap_or(u16::MAX);
            return self.add(Target::Memory { range: start..=end, last: Vec::new() }, condition, false, session);
        }
        let subjects = self.subjects(what, session)?;
        let add = |subject: Subject| {
            let now =
                subject.read(session).map_or_else(|error| error.to_string(), |now| format!("now {}", now.brief()));
            let added = self.add(Target::Value { subject, last: None }, condition, false, session)?;
            Ok(added.replacen('\n', &format!(": {now}\n"), 1))
        };
        subjects.into_iter().map(add).collect()
    }

    fn add_display(&mut self, subject: Subject, session: &mut Session) -> Result<String> {
        let now = subject.read(session).map(|now| now.show(subject.text())).unwrap_or_default();
        Ok(self.add(Target::Display(subject), None, false, session)? + &now)
    }

    fn subjects(&self, text: &str, session: &Session) -> Result<Vec<Subject>> {
        split(text, SEPARATORS).into_iter().map(|text| Subject::new(text, self.level, session, &self.source)).collect()
    }

    /// A misspelled name would never stop the program, so it gets a warning.
    fn add(
        &mut self,
        target: Target,
        condition: Option<&str>,
        temporary: bool,
        session: &mut Session,
    ) -> Result<String> {
        let level = if matches!(target, Target::Address(_) | Target::Memory { .. }) {
            Level::MachineCode
        } else {
            Level::Basic
        };
        let condition =
            condition.map(|text| Expression::new(text, Kind::Number, level, session, &self.source)).transpose()?;
        let watched = match &target {
            Target::Value { subject, .. } | Target::Display(subject) => subject.variables(),
            _ => &[],
        };
        let known = known_names(session, &self.source);
        let names = watched.iter().chain(condition.iter().flat_map(|condition| &condition.variables));
        let warn = |name| format!("The program never mentions `{name}`.\n");
        let warnings: String = names.filter(|&name| !known.contains(name)).map(warn).collect();
        Ok(format!("{}\n{warnings}", self.points.add(target, condition, temporary, session).describe()))
    }

    /// Of several values, one that is missing does not hide the others.
    fn print_all(&self, command: &Command, session: &Session) -> Result<String> {
        let items = split(command.rest, SEPARATORS);
        let print = |text: &&str| match self.print(text, command.format, session) {
            Err(error @ (Error::NoVariable(_) | Error::Refused(_))) if items.len() > 1 => Ok(format!("({error})\n")),
            printed => printed,
        };
        items.iter().map(print).collect()
    }

    fn print(&self, text: &str, format: &str, session: &Session) -> Result<String> {
        if let Some(register) = self.register(text, session) {
            return Ok(format!("{text} = {}\n", register.show(session.machine().cpu())));
        }
        let reading = Subject::new(text, self.level, session, &self.source)?.read(session)?;
        let whole = match &reading {
            Reading::Scalar(Scalar::Number(number)) => Some(number.to_f64()).filter(|&it| f64::from(it as u32) == it),
            _ => None,
        };
        match (format, whole) {
            ("" | "d", _) => Ok(reading.show(text)),
            ("x", Some(whole)) => Ok(format!("{text} = ${:02X}\n", whole as u32)),
            ("t" | "b", Some(whole)) => Ok(format!("{text} = BIN {:08b}\n", whole as u32)),
            ("x" | "t" | "b", None) => refused(format!("`{text}` is not a whole number from 0 up")),
            _ => usage(format!("there is no format `/{format}`: /x is hexadecimal, and /t binary")),
        }
    }

    fn set(&mut self, command: &Command, session: &mut Session) -> Result<String> {
        let parts = split(command.rest, &['=']);
        let name = parts.first().filter(|&&name| parts.len() > 1 && command.rest.starts_with(name));
        let Some(&name) = name else { return command.misuse() };
        let value = command.rest[name.len()..].trim_start().trim_start_matches('=').trim();
        if let Some(register) = self.register(name, session) {
            let value = self.whole(value, register.largest().into(), session)?;
            register.set(session.machine_mut().cpu_mut(), value as u16);
        } else {
            Expression::new(command.rest, Kind::Assignment, self.level, session, &self.source)?.assign(session)?;
        }
        // What was assigned to may no longer be there: `set a(a(1))=99`.
        Ok(self.print(name, "", session).unwrap_or_default())
    }

    fn examine(&self, command: &Command, session: &Session) -> Result<String> {
        let machine = session.machine();
        let (start, count) = match command.rest {
            "" => (machine.cpu().pc, None),
            text => self.extent(text, session)?,
        };
        let in_format = command.format.trim_end_matches(char::is_alphabetic).parse::<u16>().ok().map(u32::from);
        let count = count.or(in_format);
        if command.entry.verb == Verb::Memory && !command.format.contains('i') {
            return Ok(machine_code::memory(machine, start, count.unwrap_or(BYTES)));
        }
        let has_breakpoint =
            |at| self.points.enabled().any(|point| matches!(point.target, Target::Address(it) if it == at));
        Ok(machine_code::disassembly(machine, start, count.unwrap_or(INSTRUCTIONS), has_breakpoint))
    }

    fn poke(&self, command: &Command, session: &mut Session) -> Result<String> {
        let parts = arguments::list(command.rest);
        let Some((address, values @ [_, ..])) = parts.split_first() else { return command.misuse() };
        let start = self.address(address, session)?;
        let bytes = values.iter().map(|text| Ok(self.whole(text, 255, session)? as u8)).collect::<Result<Vec<u8>>>()?;
        if start < RAM || usize::from(start) + bytes.len() > 0x1_0000 {
            return refused("only RAM can be written: from 16384 ($4000) to 65535 ($FFFF)");
        }
        session.machine_mut().poke_bytes(start, &bytes);
        Ok(machine_code::memory(session.machine(), start, bytes.len() as u32))
    }
}
