//! Moving the program on or back, and deciding where it stops.

use std::ops::ControlFlow;

use zx48_machine::TStates;
use zx48_machine::rom::address;
use zx48_session::{Activity, Event, Observer, Place, Reader, Session};

use super::error::{Result, refused};
use super::points::Occasion;
use super::stepper::{Stepper, Stride};
use super::{Attendance, Debugger, Level, at_statement, machine_code};
use crate::gosub;
use crate::waiting::{KeyWait, Patience, RUN_LIMIT};
use crate::words::counted;

/// How long a stop that can be anywhere waits for the next statement to start.
const GRACE_FRAMES: u64 = 5;

/// Where a run ends if nothing stops it before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Nowhere,
    /// The next statement with at most this many `GO SUB`s open.
    Statement {
        depth: u16,
    },
    /// The next statement in a line of the program.
    Program,
    Place(Place),
    Address(u16),
    Instruction(Stride),
    /// Wherever a script, which has its own limits and its own view of reports, ends it.
    Script,
}

/// One stretch of running.
#[derive(Debug)]
pub(super) struct Run {
    goal: Goal,
    /// What the program stands at when it sets off does not stop it again.
    start: TStates,
    frames: u64,
    last_event: Option<Event>,
    last_statement: Place,
    patience: Patience,
    /// A reason to stop at the next statement, and the frame in which to stop without one.
    pending: Option<(String, u64)>,
    /// Why it stopped. Empty if it just reached its goal.
    reasons: Vec<String>,
    /// The terms to describe the stop in, once there is one.
    stop: Option<Level>,
}

impl Run {
    pub fn new(goal: Goal, session: &Session) -> Self {
        Self {
            goal,
            start: session.machine().clock(),
            frames: 0,
            last_event: None,
            last_statement: session.place(),
            patience: Patience::default(),
            pending: None,
            reasons: Vec::new(),
            stop: None,
        }
    }

    fn stop_for(&mut self, reasons: Vec<String>, level: Level) {
        if !reasons.is_empty() {
            self.reasons.extend(reasons);
            self.stop = Some(level);
        }
    }

    fn stop_soon(&mut self, reason: String) {
        let grace = if matches!(self.goal, Goal::Instruction(_)) { 0 } else { GRACE_FRAMES };
        self.pending.get_or_insert((reason, self.frames + grace));
    }
}

impl Debugger {
    /// Goes to `goal`, and on to it again up to `count` times in all, unless something else stops the program.
    pub(super) fn go(&mut self, goal: Goal, count: u32, session: &mut Session, host: &mut dyn Observer) -> String {
        let first_frame = session.frames();
        for _ in 0..count {
            self.begin(goal, session);
            self.run.frames = session.frames().saturating_sub(first_frame);
            self.drive(session, host);
            if self.run.reasons.is_empty() {
                self.run.reasons.extend(self.run.pending.take().map(|(reason, _)| reason));
            }
            if !self.run.reasons.is_empty() {
                break;
            }
        }
        self.conclude(session)
    }

    /// A step in the terms of `level`.
    pub(super) fn goal(stride: Stride, level: Level, session: &Session) -> Result<Goal> {
        let depth = gosub::depth(session.machine());
        Ok(match (level, stride) {
            (Level::MachineCode, _) => Goal::Instruction(stride),
            (Level::Basic, Stride::Into) => Goal::Statement { depth: u16::MAX },
            (Level::Basic, Stride::Over) => Goal::Statement { depth },
            (Level::Basic, Stride::Out) if depth == 0 => return refused("the program is not inside a GO SUB"),
            (Level::Basic, Stride::Out) => Goal::Statement { depth: depth - 1 },
        })
    }

    pub(super) fn begin(&mut self, goal: Goal, session: &mut Session) {
        session.watch_statements(true);
        session.watch_key_reads(true);
        self.history.follow_keys(session);
        self.history.record(session);
        self.points.refresh(session);
        self.run = Run::new(goal, session);
        // A breakpoint on the first statement has not had its turn yet.
        if goal == Goal::Nowhere && std::mem::take(&mut self.is_at_start) {
            let (occasion, level) = match at_statement(session) {
                true => (Occasion::Statement(session.place(), None), Level::Basic),
                false => (Occasion::Address(session.machine().cpu().pc), Level::MachineCode),
            };
            self.run.stop_for(self.points.check(session, occasion), level);
        }
    }

    fn drive(&mut self, session: &mut Session, host: &mut dyn Observer) {
        let mut stepper = match self.run.goal {
            Goal::Instruction(stride) => Some(Stepper::new(stride, session.machine())),
            _ => None,
        };
        if let Goal::Address(address) = self.run.goal {
            session.set_breakpoint(address, true);
        }
        while self.run.stop.is_none() {
            let before = session.machine().clock();
            let event = if stepper.is_some() { session.step() } else { Some(session.run()) };
            if let Some(event) = event {
                self.follow(session, event);
                let now = session.machine().clock();
                if host.observe(session, event).is_break() {
                    self.run.stop_soon("Interrupted.".to_owned());
                }
                if session.machine().clock() != now {
                    self.follow_jump(session);
                }
            }
            if let Some(stepper) = &mut stepper
                && session.machine().clock() != before
                && stepper.has_arrived(session.machine())
            {
                self.run.stop = Some(Level::MachineCode);
            }
        }
        if let Goal::Address(address) = self.run.goal {
            session.set_breakpoint(address, false);
            self.points.arm(session);
        }
    }

    /// Says why the run stopped, and where.
    pub(super) fn conclude(&mut self, session: &mut Session) -> String {
        (self.level, self.is_at_start) = (self.run.stop.unwrap_or_else(|| Level::of(session)), false);
        let reasons = std::mem::take(&mut self.run.reasons);
        reasons.into_iter().map(|reason| reason + "\n").collect::<String>() + &self.position(session)
    }

    /// A frame can end while the ROM is moving the variables, which then cannot be read. So a statement that assigns
    /// to them is let finish.
    pub(super) fn finish_assignment(&mut self, session: &mut Session, host: &mut dyn Observer) {
        self.update_source(session);
        let place = session.place();
        let text = place.line.and_then(|number| self.line(number)?.statement_text(place.statement)).unwrap_or_default();
        let assigns = ["LET", "DIM", "FOR", "READ"].iter().any(|word| text.to_ascii_uppercase().starts_with(word));
        let is_running = session.activity() == Activity::Running && Level::of(session) == Level::Basic;
        if assigns && is_running && self.run.last_event == Some(Event::FrameEnd) {
            self.begin(Goal::Statement { depth: u16::MAX }, session);
            self.run.stop_soon(String::new());
            self.drive(session, host);
            self.run.reasons.retain(|reason| !reason.is_empty());
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.run.stop.is_some()
    }

    fn follow(&mut self, session: &mut Session, event: Event) {
        if matches!(event, Event::Statement(_) | Event::FrameEnd | Event::Breakpoint(address::STATEMENT)) {
            self.history.record(session);
        }
        self.history.follow_keys(session);
        self.run.last_event = Some(event);
        let has_moved = session.machine().clock() != self.run.start;
        match event {
            Event::Statement(place) if has_moved => self.reach_statement(session, place),
            Event::Breakpoint(address) if has_moved => {
                if at_statement(session) {
                    self.reach_statement(session, session.place());
                }
                self.run.stop_for(self.points.check(session, Occasion::Address(address)), Level::MachineCode);
                if self.run.goal == Goal::Address(address) {
                    self.run.stop = Some(Level::MachineCode);
                }
            }
            Event::Watchpoint(address) => {
                let mut reasons = self.points.check(session, Occasion::Write(address));
                if !reasons.is_empty() {
                    let before = self.history.before_last_instruction(session);
                    reasons.extend(before.map(|before| machine_code::writer(before.machine())));
                }
                self.run.stop_for(reasons, Level::MachineCode);
            }
            Event::Report(report) => {
                self.run.stop_for(self.points.check(session, Occasion::Report(report.place)), Level::Basic);
                let is_routine = report.code == '0' && report.place.line.is_none() && self.run.goal == Goal::Nowhere;
                if self.run.goal != Goal::Script && !is_routine {
                    self.run.stop = Some(Level::Basic);
                    self.run.reasons.push("The program has stopped.".to_owned());
                }
            }
            Event::LineRefused if self.attendance == Attendance::Unattended && self.run.goal != Goal::Script => {
                self.run.stop_soon("The Spectrum refused what was typed.".to_owned());
            }
            Event::FrameEnd => self.run.frames += 1,
            _ => {}
        }
        if self.attendance == Attendance::Unattended && self.run.goal != Goal::Script {
            self.keep_from_hanging(session, event);
        }
        let frames = self.run.frames;
        if let Some((reason, _)) =
            self.run.pending.take_if(|(_, deadline)| event == Event::FrameEnd && frames > *deadline)
        {
            let is_stepping = matches!(self.run.goal, Goal::Instruction(_));
            self.run.stop_for(vec![reason], if is_stepping { Level::MachineCode } else { Level::of(session) });
        }
    }

    fn reach_statement(&mut self, session: &mut Session, place: Place) {
        let occasion = Occasion::Statement(place, Some(std::mem::replace(&mut self.run.last_statement, place)));
        self.run.stop_for(self.points.check(session, occasion), Level::Basic);
        let has_arrived = match self.run.goal {
            Goal::Statement { depth } => gosub::depth(session.machine()) <= depth,
            Goal::Program => place.line.is_some(),
            Goal::Place(goal) => goal == place,
            _ => false,
        };
        if has_arrived {
            self.run.stop = Some(Level::Basic);
        }
        if let Some((reason, _)) = self.run.pending.take() {
            self.run.stop_for(vec![reason], Level::Basic);
        }
    }

    /// With no window, nobody can press a key while the program runs.
    fn keep_from_hanging(&mut self, session: &Session, event: Event) {
        let is_stepping = self.run.goal == Goal::Instruction(Stride::Into);
        if let Some(wait) =
            self.run.patience.follow(session, event).filter(|_| !self.history.has_coming_keys() && !is_stepping)
        {
            let example =
                if matches!(wait.0, Reader::Editor | Reader::Input) { "type \"TEXT\\n\"" } else { "press KEY" };
            let reason = format!("Waiting for a key {wait}: give it one with `{example}`.");
            if wait == KeyWait(Reader::Inkey) {
                self.run.stop_soon(reason);
            } else {
                self.run.stop_for(vec![reason], Level::Basic);
            }
        }
        if event == Event::FrameEnd && self.run.frames >= RUN_LIMIT {
            self.run.stop_soon(format!("Still running after {}.", counted(RUN_LIMIT, "frame")));
        }
    }

    /// Goes back `count` statements or instructions, or as many as are remembered.
    pub(super) fn back(&mut self, level: Level, count: u32, session: &mut Session) -> Result<String> {
        let mut done = 0;
        while done < count {
            let earlier = match level {
                Level::Basic => self.history.statements_before(session).next().cloned(),
                Level::MachineCode => self.history.before_last_instruction(session).map(|then| then.checkpoint(None)),
            };
            let Some(earlier) = earlier else { break };
            self.history.go_to(&earlier, session);
            done += 1;
        }
        let unit = if level == Level::Basic { "statement" } else { "instruction" };
        let note = match done {
            0 => return refused(format!("no earlier {unit} is remembered")),
            _ if done < count => {
                format!("Went back {}, which is all that is remembered.\n", counted(done.into(), unit))
            }
            _ => String::new(),
        };
        self.level = level;
        Ok(note + &self.position(session))
    }

    /// Goes back to the last statement that has a breakpoint, or that changed something watched.
    pub(super) fn reverse(&mut self, session: &mut Session) -> Result<String> {
        self.points.refresh(session);
        let (mut copy, mut searched) = (session.clone(), 0);
        let found = self.history.statements_before(session).find_map(|checkpoint| {
            copy.restore(checkpoint);
            searched += 1;
            let reasons = self.points.check_backwards(&copy);
            (!reasons.is_empty()).then(|| (checkpoint.clone(), reasons))
        });
        let Some((checkpoint, reasons)) = found else {
            return refused(format!("no breakpoint or watch is hit in the last {}", counted(searched, "statement")));
        };
        self.history.go_to(&checkpoint, session);
        self.level = Level::Basic;
        Ok(reasons.join("\n") + "\n" + &self.position(session))
    }
}

/// For a script's run, between [`Debugger::before_script`] and [`Debugger::after_script`]. It breaks at a breakpoint
/// or watch.
impl Observer for Debugger {
    fn observe(&mut self, session: &mut Session, event: Event) -> ControlFlow<()> {
        self.follow(session, event);
        if self.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
