//! Breakpoints, watches and displays, which share one series of numbers.

use std::ops::RangeInclusive;

use zx48_session::{Place, Session};

use super::error::{Error, Result, refused};
use super::expression::Expression;
use super::reading::{Reading, Subject, change};
use crate::words::counted;

#[derive(Clone, Debug)]
pub(super) enum Target {
    Statement(Place),
    /// With a condition, it stops wherever that becomes true.
    AnyStatement {
        held: bool,
    },
    Address(u16),
    Value {
        subject: Subject,
        last: Option<Reading>,
    },
    Memory {
        range: RangeInclusive<u16>,
        last: Vec<u8>,
    },
    /// Never stops, and is printed at every stop.
    Display(Subject),
}

#[derive(Clone, Debug)]
pub(super) struct Point {
    pub number: u32,
    pub target: Target,
    pub condition: Option<Expression>,
    pub enabled: bool,
    /// Deleted when it is hit.
    pub temporary: bool,
    hits: u64,
}

/// What has just happened, as far as points care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    /// A statement is about to start, after the one at the second place.
    Statement(Place, Option<Place>),
    /// BASIC has stopped after this statement.
    Report(Place),
    Address(u16),
    Write(u16),
}

impl Point {
    pub fn kind(&self) -> &'static str {
        match self.target {
            Target::Statement(_) | Target::AnyStatement { .. } | Target::Address(_) => "Breakpoint",
            Target::Value { .. } => "Watch",
            Target::Memory { .. } => "Watchpoint",
            Target::Display(_) => "Display",
        }
    }

    /// `Breakpoint 1 at 30:1 if i=3`.
    pub fn describe(&self) -> String {
        let target = match &self.target {
            Target::Statement(place) => format!("at {place}"),
            Target::AnyStatement { .. } => "at any statement".to_owned(),
            Target::Address(address) => format!("at ${address:04X}"),
            Target::Value { subject, .. } => format!("on {}", subject.text()),
            Target::Memory { range, .. } if range.len() == 1 => format!("on ${:04X}", range.start()),
            Target::Memory { range, .. } => format!("on ${:04X} to ${:04X}", range.start(), range.end()),
            Target::Display(subject) => format!("of {}", subject.text()),
        };
        let condition = self.condition.as_ref().map(|condition| format!(" if {}", condition.text)).unwrap_or_default();
        let once = if self.temporary { ", once" } else { "" };
        format!("{} {} {target}{condition}{once}", self.kind(), self.number)
    }

    /// A variable that does not exist yet makes the condition false. Any other error is for the user to see.
    fn holds(&self, session: &Session) -> Result<bool> {
        match self.condition.as_ref().map(|condition| condition.number(session)) {
            None => Ok(true),
            Some(Err(Error::NoVariable(_))) => Ok(false),
            Some(value) => Ok(value? != 0.0),
        }
    }

    /// Takes the present as what changes are measured from.
    fn refresh(&mut self, session: &Session) {
        let holds = matches!(self.target, Target::AnyStatement { .. }) && self.holds(session) != Ok(false);
        match &mut self.target {
            Target::AnyStatement { held } => *held = holds,
            Target::Value { subject, last } => *last = subject.read(session).ok(),
            Target::Memory { range, last } => *last = bytes(session, range),
            _ => {}
        }
    }

    /// What to add to its name, if this is an occasion for it to stop.
    fn check(&mut self, session: &Session, occasion: Occasion) -> Option<String> {
        let detail = match (&mut self.target, occasion) {
            (Target::Statement(place), Occasion::Statement(now, _)) if *place == now => format!(" at {place}"),
            (Target::AnyStatement { .. }, Occasion::Statement(place, _)) => format!(" at {place}"),
            (Target::Address(address), Occasion::Address(now)) if *address == now => format!(" at ${address:04X}"),
            (Target::Value { subject, last }, Occasion::Statement(_, Some(place)) | Occasion::Report(place)) => {
                let old = std::mem::replace(last, subject.read(session).ok());
                format!(": {} in {place}", change(subject.text(), old.as_ref(), last.as_ref())?)
            }
            (Target::Memory { range, last }, Occasion::Write(address)) if range.contains(&address) => {
                let old = std::mem::replace(last, bytes(session, range));
                let same =
                    || format!("${address:04X} was written, and is still {}", byte(session.machine().peek(address)));
                format!(": {}", memory_change(range, &old, last).unwrap_or_else(same))
            }
            _ => return None,
        };
        let holds = self.holds(session);
        if let Target::AnyStatement { held } = &mut self.target
            && std::mem::replace(held, holds != Ok(false))
        {
            return None;
        }
        match holds {
            Ok(holds) => holds.then_some(detail),
            Err(error) => Some(format!("{detail}, whose condition failed: {error}")),
        }
    }

    /// As `check`, going back in time: `session` is at the start of the statement before the last one checked.
    fn check_backwards(&mut self, session: &Session) -> Option<String> {
        let place = session.place();
        let change = match &mut self.target {
            Target::Value { subject, last } => {
                let new = std::mem::replace(last, subject.read(session).ok());
                change(subject.text(), last.as_ref(), new.as_ref())
            }
            Target::Memory { range, last } => {
                let new = std::mem::replace(last, bytes(session, range));
                memory_change(range, last, &new)
            }
            _ => return self.check(session, Occasion::Statement(place, None)),
        };
        change.filter(|_| self.holds(session) != Ok(false)).map(|change| format!(": {change} in {place}"))
    }

    fn arm(&self, session: &mut Session, on: bool) {
        match &self.target {
            Target::Address(address) => session.set_breakpoint(*address, on),
            Target::Memory { range, .. } => range.clone().for_each(|address| session.set_watchpoint(address, on)),
            _ => {}
        }
    }
}

fn bytes(session: &Session, range: &RangeInclusive<u16>) -> Vec<u8> {
    session.machine().memory()[usize::from(*range.start())..=usize::from(*range.end())].to_vec()
}

fn byte(value: u8) -> String {
    format!("{value} (${value:02X})")
}

/// An instruction writes two bytes at most.
fn memory_change(range: &RangeInclusive<u16>, old: &[u8], new: &[u8]) -> Option<String> {
    let changed = range.clone().zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
    let describe = |(address, (&old, &new))| format!("${address:04X} changed from {} to {}", byte(old), byte(new));
    let parts: Vec<String> = changed.take(2).map(describe).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    all: Vec<Point>,
    last_number: u32,
}

impl Points {
    pub fn add(
        &mut self,
        target: Target,
        condition: Option<Expression>,
        temporary: bool,
        session: &mut Session,
    ) -> &Point {
        self.last_number += 1;
        let point = Point { number: self.last_number, target, condition, enabled: true, temporary, hits: 0 };
        point.arm(session, true);
        self.all.push_mut(point)
    }

    pub fn enabled(&self) -> impl Iterator<Item = &Point> {
        self.all.iter().filter(|point| point.enabled)
    }

    /// Changes the points with these numbers, or all for none. Those for which `change` is false are deleted.
    pub fn edit(
        &mut self,
        numbers: &[u32],
        session: &mut Session,
        mut change: impl FnMut(&mut Point) -> bool,
    ) -> Result<()> {
        if let Some(number) = numbers.iter().find(|&&number| self.all.iter().all(|point| point.number != number)) {
            return refused(format!("nothing has the number {number}: `breakpoints` lists the numbers"));
        }
        self.rearm(session, |all| {
            all.retain_mut(|point| !numbers.is_empty() && !numbers.contains(&point.number) || change(point));
        });
        Ok(())
    }

    /// Points can share an address, so all are taken out and put back.
    fn rearm(&mut self, session: &mut Session, change: impl FnOnce(&mut Vec<Point>)) {
        self.enabled().for_each(|point| point.arm(session, false));
        change(&mut self.all);
        self.arm(session);
    }

    pub fn arm(&self, session: &mut Session) {
        self.enabled().for_each(|point| point.arm(session, true));
    }

    pub fn refresh(&mut self, session: &Session) {
        self.all.iter_mut().for_each(|point| point.refresh(session));
    }

    /// A line for each point that stops the program now.
    pub fn check(&mut self, session: &mut Session, occasion: Occasion) -> Vec<String> {
        let mut lines = Vec::new();
        for point in self.all.iter_mut().filter(|point| point.enabled) {
            if let Some(detail) = point.check(session, occasion) {
                point.hits += 1;
                lines.push(format!("{} {}{detail}", point.kind(), point.number));
            }
        }
        if !lines.is_empty() {
            self.rearm(session, |all| all.retain(|point| !point.temporary || point.hits == 0));
        }
        lines
    }

    /// A line for each point that the statement at which `session` stands is to hit or change.
    pub fn check_backwards(&mut self, session: &Session) -> Vec<String> {
        let check = |point: &mut Point| {
            let detail = point.check_backwards(session)?;
            Some(format!("{} {}{detail}", point.kind(), point.number))
        };
        self.all.iter_mut().filter(|point| point.enabled).filter_map(check).collect()
    }

    pub fn list(&self) -> String {
        let line = |point: &Point| {
            let hits = match point.hits {
                0 => String::new(),
                hits => format!(", hit {}", counted(hits, "time")),
            };
            format!("{}{hits}{}\n", point.describe(), if point.enabled { "" } else { " (disabled)" })
        };
        if self.all.is_empty() {
            "No breakpoints or watches.\n".to_owned()
        } else {
            self.all.iter().map(line).collect()
        }
    }
}
