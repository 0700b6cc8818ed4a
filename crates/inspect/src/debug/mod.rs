//! The debugger: it takes a line as typed at its prompt, and answers with text.

mod arguments;
mod commands;
mod error;
mod evaluate;
mod expression;
mod help;
mod history;
mod machine_code;
mod points;
mod reading;
mod registers;
mod run;
mod stepper;
mod views;

use zx48_basic::printable;
use zx48_machine::rom::{Part, address, sysvar};
use zx48_machine::{Keys, Machine, TStates};
use zx48_session::{Checkpoint, Observer, Session};

pub use self::error::Error;
use self::help::Verb;
use self::history::History;
use self::points::Points;
use self::run::{Goal, Run};
use crate::source::Source;

const RAM: u16 = 0x4000;
const KEY_COMMANDS: [&str; 5] = ["press", "hold", "release", "type", "queue"];

/// Whether anybody can press a key while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    Attended,
    /// A run stops when the program waits for a key, and after [`RUN_LIMIT`](crate::RUN_LIMIT) frames.
    Unattended,
}

/// The answer to a command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// Whole lines, safe for a terminal.
    Text(String),
    /// The line is in the script language. Run it between [`Debugger::before_script`] and
    /// [`Debugger::after_script`].
    Script,
    Quit,
}

/// The terms that a stop is described in, and that steps from it are made in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Basic,
    MachineCode,
}

impl Level {
    /// For a stop at no particular place.
    fn of(session: &Session) -> Self {
        let machine = session.machine();
        if machine.cpu().pc < RAM && has_sinclair_rom(machine) { Self::Basic } else { Self::MachineCode }
    }
}

fn has_sinclair_rom(machine: &Machine) -> bool {
    machine.memory().first_chunk().is_some_and(|rom| Part::Interpreter.is_intact(rom))
}

fn at_statement(session: &Session) -> bool {
    let machine = session.machine();
    machine.cpu().pc == address::STATEMENT && machine.peek(sysvar::FLAGS) & sysvar::RUNNING != 0
}

/// Breakpoints, watches and history for one session.
///
/// Whatever runs the program shows each event to a `host`, such as a window, whose `Break` interrupts the run.
#[derive(Debug)]
pub struct Debugger {
    attendance: Attendance,
    source: Source,
    points: Points,
    history: History,
    run: Run,
    level: Level,
    /// What `restart` goes back to, and whether the program has not moved since.
    start: Checkpoint,
    is_at_start: bool,
    /// The clock at the last stop.
    rest: TStates,
}

impl Debugger {
    /// Takes over a session as it stands.
    pub fn new(session: &Session, attendance: Attendance) -> Self {
        Self {
            attendance,
            source: Source::of(session),
            points: Points::default(),
            history: History::default(),
            run: Run::new(Goal::Nowhere, session),
            level: Level::of(session),
            start: session.checkpoint(None),
            is_at_start: true,
            rest: session.machine().clock(),
        }
    }

    /// Runs a listing or tape that has just been opened up to its first statement, and makes that the start.
    pub fn load(&mut self, session: &mut Session, host: &mut dyn Observer) -> String {
        if !has_sinclair_rom(session.machine()) {
            return self.position(session);
        }
        let text = self.go(Goal::Program, 1, session, host);
        (self.start, self.is_at_start, self.history) = (session.checkpoint(None), true, History::default());
        text
    }

    /// Call this when a script has opened another program, which `restart` then goes back to.
    pub fn follow_opening(&mut self, session: &Session) {
        (self.start, self.history) = (session.checkpoint(None), History::default());
        self.points.refresh(session);
    }

    /// A window can rewind the session, or open a program in it.
    fn follow_jump(&mut self, session: &Session) {
        self.level = Level::of(session);
        if session.frames() == 0 {
            self.follow_opening(session);
        }
        self.points.refresh(session);
    }

    pub fn set_attendance(&mut self, attendance: Attendance) {
        self.attendance = attendance;
    }

    /// Carries out one line. An empty line or a `#` comment does nothing.
    pub fn execute(&mut self, line: &str, session: &mut Session, host: &mut dyn Observer) -> Result<Reply, Error> {
        let line = printable(line.trim());
        if line.is_empty() || line.starts_with('#') {
            return Ok(Reply::Text(String::new()));
        }
        if std::mem::replace(&mut self.rest, session.machine().clock()) != self.rest {
            self.follow_jump(session);
        }
        self.update_source(session);
        let command = arguments::Command::parse(&line)?;
        match command.entry.verb {
            Verb::Quit => Ok(Reply::Quit),
            Verb::Script => {
                if line.split([' ', ';']).any(|word| KEY_COMMANDS.iter().any(|it| it.eq_ignore_ascii_case(word))) {
                    self.history.cancel_coming_keys(session);
                }
                // A script's `release all` knows only the keys that it has pressed itself.
                if line.eq_ignore_ascii_case("release all") {
                    session.hold_keys(Keys::NONE);
                }
                Ok(Reply::Script)
            }
            _ => self.carry_out(&command, session, host).map(Reply::Text),
        }
    }

    /// Call this before something else runs the session with the debugger as an [`Observer`].
    pub fn before_script(&mut self, session: &mut Session) {
        self.begin(Goal::Script, session);
    }

    /// Says where the program stands, if the script has moved it.
    pub fn after_script(&mut self, session: &mut Session, host: &mut dyn Observer) -> String {
        if self.has_stopped() {
            self.history.finish_press(session);
        } else if session.machine().clock() == self.rest {
            return String::new();
        } else if session.frames() == 0 && session.machine().cpu().pc == address::LINE_NEW {
            // The script has ended by opening a listing.
            return self.load(session, host);
        } else {
            self.finish_assignment(session, host);
        }
        self.conclude(session)
    }

    /// Whether `line` is a step, which people expect an empty line to repeat.
    pub fn is_repeatable(line: &str) -> bool {
        use Verb::*;
        let steps =
            [Continue, Step, Next, Finish, Back, Reverse, StepInstruction, NextInstruction, BackInstruction, Statement];
        arguments::Command::parse(line.trim()).is_ok_and(|command| steps.contains(&command.entry.verb))
    }

    /// The names of the commands, for completion.
    pub fn command_names() -> impl Iterator<Item = &'static str> {
        help::names()
    }

    fn update_source(&mut self, session: &Session) {
        if !self.source.is_current(session) {
            self.source = Source::of(session);
        }
    }
}
