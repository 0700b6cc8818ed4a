//! The session, and how it follows the ROM through breakpoints of its own.

use std::collections::BTreeSet;
use std::sync::Arc;

use zx48_basic::{Listing, charset};
use zx48_machine::rom::{Part, address, sysvar};
use zx48_machine::{Keys, Machine, Rom, Stop};

use crate::editor;
use crate::event::{Event, Reader, Report};
use crate::missing::MissingVariable;
use crate::settings::Settings;
use crate::tape::{Recorder, Transport};
use crate::text::TextReader;
use crate::typist::Typist;

/// A machine with someone at it: it can be given programs and text, and it tells what BASIC is doing.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) machine: Machine,
    pub(crate) settings: Settings,
    pub(crate) state: State,
    pub(crate) text: TextReader,
    /// Saved blocks that nobody has taken yet. Going back in time does not lose them.
    pub(crate) unwritten: Vec<Vec<u8>>,
    /// Whether the ROM has Sinclair's tape routines, and Sinclair's interpreter.
    pub(crate) knows_tape: bool,
    pub(crate) knows_basic: bool,
    watches: Watches,
}

/// All that changes as a session runs, apart from the machine.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub listing: Option<Arc<Listing>>,
    pub first_frame: u64,
    pub held: Keys,
    pub typist: Typist,
    pub transport: Transport,
    pub recorder: Recorder,
    /// Between a report and the next direct command.
    pub at_prompt: bool,
    pub report_number: u8,
    pub report: Option<Report>,
    /// What the last report missed.
    pub missing: Option<MissingVariable>,
}

#[derive(Clone, Debug, Default)]
struct Watches {
    statements: bool,
    key_reads: bool,
    answer_scroll: bool,
    breakpoints: BTreeSet<u16>,
    watchpoints: BTreeSet<u16>,
}

/// A session at one moment, to go back to. Breakpoints, watches and settings are not part of it.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    machine: zx48_machine::Checkpoint,
    state: State,
}

impl Checkpoint {
    /// About how many bytes this holds and does not share with `other`.
    pub fn size_beside(&self, other: Option<&Self>) -> usize {
        size_of::<State>() + self.machine.size_beside(other.map(|other| &other.machine))
    }
}

impl Session {
    /// A machine that has just been switched on.
    pub fn new(rom: &Rom, settings: Settings) -> Self {
        let mut session = Self {
            machine: Machine::new(rom),
            settings,
            state: State::default(),
            text: TextReader::default(),
            unwritten: Vec::new(),
            knows_tape: Part::Tape.is_intact(rom),
            knows_basic: Part::Interpreter.is_intact(rom),
            watches: Watches::default(),
        };
        session.machine.set_board(session.settings.board);
        session.change_settings(|_| {});
        session
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// For pokes, registers, the joystick and the mouse. Keys, breakpoints and the tape go through the session.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The seed and the board take effect when a program is next opened, and the rest at once.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        let plugged = self.machine.peripherals_mut();
        plugged.joystick = self.settings.joystick.then(|| plugged.joystick.unwrap_or_default());
        plugged.mouse = self.settings.mouse.then(|| plugged.mouse.unwrap_or_default());
        self.arm();
    }

    /// Frames completed since the program was opened.
    pub fn frames(&self) -> u64 {
        self.machine.frames() - self.state.first_frame
    }

    /// Runs until something happens, at the latest to the end of the frame.
    pub fn run(&mut self) -> Event {
        loop {
            let stop = self.machine.run();
            if let Some(event) = self.handle(stop) {
                return event;
            }
        }
    }

    /// Runs to the end of `count` frames, whatever happens on the way.
    pub fn run_frames(&mut self, count: u64) {
        for _ in 0..count {
            while self.run() != Event::FrameEnd {}
        }
    }

    /// Carries out one instruction, as [`Machine::step`] does. If there is something to tell before that
    /// instruction, it tells that instead, and the clock stays where it was.
    pub fn step(&mut self) -> Option<Event> {
        loop {
            let stop = self.machine.step()?;
            if let Some(event) = self.handle(stop) {
                return Some(event);
            }
        }
    }

    /// Asks for [`Event::Statement`], or stops asking. No watch changes the machine's timing.
    pub fn watch_statements(&mut self, on: bool) {
        self.watches.statements = on;
        self.arm();
    }

    /// Asks for [`Event::KeyRead`], or stops asking.
    pub fn watch_key_reads(&mut self, on: bool) {
        self.watches.key_reads = on;
        self.arm();
    }

    /// Answers every `scroll?` with ENTER, or stops doing so.
    pub fn answer_scroll(&mut self, on: bool) {
        self.watches.answer_scroll = on;
        self.arm();
    }

    /// Asks for [`Event::Breakpoint`] at an address. There it takes the place of any other event.
    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        toggle(&mut self.watches.breakpoints, address, on);
        self.machine.set_breakpoint(address, on);
        self.arm();
    }

    /// Asks for [`Event::Watchpoint`] when the CPU writes to an address.
    pub fn set_watchpoint(&mut self, address: u16, on: bool) {
        toggle(&mut self.watches.watchpoints, address, on);
        self.machine.set_watchpoint(address, on);
    }

    /// A checkpoint that shares what it can with `previous`.
    pub fn checkpoint(&self, previous: Option<&Checkpoint>) -> Checkpoint {
        let machine = self.machine.checkpoint(previous.map(|previous| &previous.machine));
        Checkpoint { machine, state: self.state.clone() }
    }

    /// Goes back to a checkpoint, with the keys that were down then. Until a frame has run, the picture is a still
    /// of display memory.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.machine.restore(&checkpoint.machine);
        self.state = checkpoint.state.clone();
        self.arm();
    }

    /// Switches off and on again.
    pub(crate) fn power_cycle(&mut self) {
        self.machine.power_cycle();
        self.machine.set_board(self.settings.board);
        self.state = State { recorder: self.state.recorder.after_reset(), ..State::default() };
        self.change_settings(|_| {});
    }

    /// Puts the user's breakpoints and watchpoints into a new machine.
    pub(crate) fn restore_watches(&mut self) {
        self.watches.breakpoints.iter().for_each(|&address| self.machine.set_breakpoint(address, true));
        self.watches.watchpoints.iter().for_each(|&address| self.machine.set_watchpoint(address, true));
    }

    pub(crate) fn rom(&self) -> &Rom {
        self.machine.memory().first_chunk().expect("the ROM is inside memory")
    }

    /// Sets the breakpoints that are needed now, and clears the others.
    pub(crate) fn arm(&mut self) {
        use address::*;
        let keys = self.watches.key_reads || !self.state.typist.is_idle();
        let hooks: [(&[u16], bool); 5] = [
            (&[LD_START, SAVE_BLOCK], self.knows_tape),
            (&[MAIN_2, MAIN_G, MAIN_9, LINE_RUN, LINE_REFUSED, INPUT_EDIT], self.knows_basic),
            (&[STATEMENT], self.knows_basic && (self.watches.statements || self.state.recorder.is_saving())),
            (&[KEY_POLL, INKEY_SCAN, PAUSE_1], self.knows_basic && keys),
            (&[SCROLL_PROMPT], self.knows_basic && self.watches.answer_scroll),
        ];
        for (addresses, needed) in hooks {
            for &address in addresses {
                self.machine.set_breakpoint(address, needed || self.watches.breakpoints.contains(&address));
            }
        }
    }

    #[inline]
    pub(crate) fn handle(&mut self, stop: Stop) -> Option<Event> {
        match stop {
            Stop::Breakpoint(address) => {
                let event = self.reach(address);
                if self.watches.breakpoints.contains(&address) { Some(Event::Breakpoint(address)) } else { event }
            }
            Stop::Watchpoint(address) => Some(Event::Watchpoint(address)),
            _ => {
                self.end_tape_frame();
                if !self.state.typist.is_idle() {
                    self.end_typing_frame();
                }
                Some(Event::FrameEnd)
            }
        }
    }

    fn reach(&mut self, address: u16) -> Option<Event> {
        use address::*;
        if address == STATEMENT && self.state.recorder.is_saving() {
            self.state.recorder.end_save();
            self.arm();
        }
        match address {
            LD_START if self.knows_tape => self.start_loading_block(),
            SAVE_BLOCK if self.knows_tape => {
                self.save_block();
                return Some(Event::Saved);
            }
            _ if !self.knows_basic => {}
            STATEMENT if self.watches.statements && self.machine.peek(sysvar::FLAGS) & sysvar::RUNNING != 0 => {
                return Some(Event::Statement(self.place()));
            }
            KEY_POLL | INKEY_SCAN | PAUSE_1 => {
                let reader = self.reader()?;
                let typed = self.offer_keyboard(reader);
                return (!typed && self.watches.key_reads).then_some(Event::KeyRead(reader));
            }
            SCROLL_PROMPT if self.watches.answer_scroll => editor::give_key(&mut self.machine, charset::ENTER),
            MAIN_2 => self.state.at_prompt = true,
            LINE_RUN => (self.state.at_prompt, self.state.report) = (false, None),
            MAIN_G => (self.state.at_prompt, self.state.report_number) = (true, self.machine.cpu().a),
            MAIN_9 => return Some(Event::Report(self.note_report())),
            INPUT_EDIT if self.machine.peek(sysvar::ERR_NR) == 0xFF => {}
            LINE_REFUSED | INPUT_EDIT => {
                self.cancel_typing();
                return Some(Event::LineRefused);
            }
            _ => {}
        }
        None
    }

    fn note_report(&mut self) -> Report {
        let code = charset::report_code(self.state.report_number.wrapping_sub(1)).unwrap_or('?');
        let mut place = self.place();
        // For CONTINUE's sake, the ROM has by now moved on from a statement that was complete.
        if matches!(self.machine.peek(sysvar::ERR_NR), 0x08 | 0x14) {
            place.statement = place.statement.wrapping_sub(1);
        }
        self.state.missing = if code == '2' { self.find_missing_variable() } else { None };
        *self.state.report.insert(Report { code, place })
    }

    /// What is about to wait for a key or read one, if the CPU is at such a place.
    pub(crate) fn reader(&self) -> Option<Reader> {
        let cpu = self.machine.cpu();
        let key_waiting = self.machine.peek(sysvar::FLAGS) & sysvar::NEW_KEY != 0;
        match cpu.pc {
            address::INKEY_SCAN => Some(Reader::Inkey),
            address::PAUSE_1 if !key_waiting && matches!(cpu.bc, 0 | 0xFFFF) => Some(Reader::Pause),
            // WAIT-KEY's caller is three words down the stack.
            address::KEY_POLL if !key_waiting => Some(match self.machine.peek_word(cpu.sp.wrapping_add(6)) {
                address::AFTER_EDITOR_KEY if editor::serves_input(&self.machine) => Reader::Input,
                address::AFTER_EDITOR_KEY => Reader::Editor,
                address::AFTER_SCROLL_KEY => Reader::Scroll,
                _ => Reader::Prompt,
            }),
            _ => None,
        }
    }
}

fn toggle(set: &mut BTreeSet<u16>, address: u16, on: bool) {
    if on {
        set.insert(address);
    } else {
        set.remove(&address);
    }
}
