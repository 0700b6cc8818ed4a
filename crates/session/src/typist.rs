//! Keys that are held, and text that is typed as fast as BASIC asks for it.

use std::collections::VecDeque;
use std::sync::Arc;

use zx48_basic::typed::UnknownCharacter;
use zx48_machine::rom::sysvar;
use zx48_machine::{Keys, Machine};

use crate::editor::{self, Activity};
use crate::event::Reader;
use crate::session::Session;
use crate::stroke::Stroke;

/// How long a typed key stays down, and then up. The ROM takes five frames to notice that a key is free again.
const DOWN_FRAMES: u8 = 5;
const UP_FRAMES: u8 = 6;
/// The editor takes its keys from the interrupt, which sees the shortest press.
const EDITOR_DOWN_FRAMES: u8 = 1;

/// The typist's one finger on the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Finger {
    #[default]
    Ready,
    Down {
        keys: Keys,
        frames: u8,
    },
    /// The next key waits until the program has seen this one released.
    Up {
        frames: u8,
        seen: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Typist {
    /// Shared, so that checkpoints taken while nothing reads a long text do not each copy it.
    queue: Arc<VecDeque<Stroke>>,
    finger: Finger,
    awaits_read: bool,
}

impl Typist {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.finger == Finger::Ready && !self.awaits_read
    }

    fn keys(&self) -> Keys {
        match self.finger {
            Finger::Down { keys, .. } => keys,
            _ => Keys::NONE,
        }
    }

    fn press_next(&mut self, frames: u8) {
        if let Some(stroke) = Arc::make_mut(&mut self.queue).pop_front() {
            self.finger = Finger::Down { keys: stroke.keys(), frames };
        }
    }

    /// Gives the next stroke to `reader`. Returns whether the keyboard is the typist's for this read.
    fn offer(&mut self, reader: Reader, machine: &mut Machine) -> bool {
        match &mut self.finger {
            Finger::Ready => {}
            Finger::Down { .. } => return true,
            Finger::Up { seen, .. } => {
                *seen = true;
                return !self.queue.is_empty();
            }
        }
        let Some(&stroke) = self.queue.front() else {
            self.awaits_read = false;
            return false;
        };
        match (reader, stroke, stroke.code()) {
            (Reader::Editor | Reader::Input, Stroke::Press(_), _) => self.press_next(EDITOR_DOWN_FRAMES),
            (Reader::Editor | Reader::Input, Stroke::Character(_), _) => self.type_characters(machine),
            (Reader::Editor | Reader::Input, ..) => {
                Arc::make_mut(&mut self.queue).pop_front();
                editor::obey(machine, stroke);
            }
            // A program often asks `INKEY$` which key it was that ended its `PAUSE`.
            (Reader::Pause, ..) if !stroke.keys().is_empty() => self.press_next(DOWN_FRAMES),
            (Reader::Inkey, ..) | (.., None) => self.press_next(DOWN_FRAMES),
            (.., Some(code)) => {
                Arc::make_mut(&mut self.queue).pop_front();
                editor::give_key(machine, code);
            }
        }
        true
    }

    /// The editor prints its whole line again after every key, so all but the last of a run of characters go
    /// straight into the line.
    fn type_characters(&mut self, machine: &mut Machine) {
        let queue = Arc::make_mut(&mut self.queue);
        let run = queue.iter().take_while(|stroke| matches!(stroke, Stroke::Character(_))).count();
        let quoted = editor::is_in_quotes(machine);
        let mut codes = Vec::new();
        for code in queue.drain(..run).filter_map(Stroke::code) {
            codes.extend(std::iter::repeat_n(code, if quoted && code == b'"' { 2 } else { 1 }));
        }
        // As a key, a colour code or its operand would mean something else.
        let last = codes.pop_if(|code| *code >= b' ');
        if !codes.is_empty() && !editor::insert(machine, &codes) {
            // Memory is full. Entering a part of the line would change its meaning.
            queue.clear();
        } else if let Some(last) = last {
            editor::give_key(machine, last);
        }
    }

    fn end_frame(&mut self) {
        self.finger = match self.finger {
            Finger::Ready | Finger::Up { frames: 0, seen: true } => Finger::Ready,
            Finger::Down { frames: 0, .. } => Finger::Up { frames: UP_FRAMES, seen: false },
            Finger::Down { keys, frames } => Finger::Down { keys, frames: frames - 1 },
            Finger::Up { frames, seen } => Finger::Up { frames: frames.saturating_sub(1), seen },
        };
    }
}

impl Session {
    /// The keys that the user holds down.
    pub fn held_keys(&self) -> Keys {
        self.state.held
    }

    /// Makes these the keys that the user holds down.
    pub fn hold_keys(&mut self, keys: Keys) {
        self.state.held = keys;
        self.update_matrix();
    }

    /// Types `text` as the editor, `INPUT` or `INKEY$` needs it. If a character cannot be typed, none is.
    pub fn type_text(&mut self, text: &str) -> Result<(), UnknownCharacter> {
        let mut strokes = Vec::new();
        for line in text.split_inclusive('\n') {
            let bytes = zx48_basic::typed::encode(line.trim_end_matches(['\r', '\n']))?;
            strokes.extend(bytes.into_iter().map(Stroke::Character));
            strokes.extend(line.ends_with('\n').then_some(Stroke::Enter));
        }
        self.type_strokes(strokes);
        Ok(())
    }

    /// Adds to what is waiting to be typed.
    pub fn type_strokes(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        Arc::make_mut(&mut self.state.typist.queue).extend(strokes);
        self.arm();
        if let Some(reader) = self.reader().filter(|_| self.knows_basic) {
            self.offer_keyboard(reader);
        }
    }

    /// Whether anything is still to be typed, or a typed key is still down.
    pub fn is_typing(&self) -> bool {
        let typist = &self.state.typist;
        !typist.queue.is_empty() || matches!(typist.finger, Finger::Down { .. })
    }

    /// How many strokes are waiting.
    pub fn strokes_waiting(&self) -> usize {
        self.state.typist.queue.len()
    }

    /// Drops what is still to be typed.
    pub fn cancel_typing(&mut self) {
        self.state.typist = Typist::default();
        self.update_matrix();
        self.arm();
    }

    /// Makes [`awaits_key_read`](Self::awaits_key_read) true until BASIC next looks for a key and none is waiting
    /// to be typed.
    pub fn await_key_read(&mut self) {
        self.state.typist.awaits_read = true;
        self.arm();
    }

    pub fn awaits_key_read(&self) -> bool {
        self.state.typist.awaits_read
    }

    /// Returns whether the typist took this read of the keyboard.
    pub(crate) fn offer_keyboard(&mut self, reader: Reader) -> bool {
        if self.state.typist.is_idle() {
            return false;
        }
        let taken = self.state.typist.offer(reader, &mut self.machine);
        self.after_typing();
        taken
    }

    pub(crate) fn end_typing_frame(&mut self) {
        let is_running = self.activity() == Activity::Running;
        let typist = &mut self.state.typist;
        typist.end_frame();
        if is_running && typist.queue.front() == Some(&Stroke::Break) {
            typist.press_next(DOWN_FRAMES);
        }
        // With another ROM nothing tells when the keyboard is read, but its editor may well use the same variables.
        if !self.knows_basic && self.machine.peek(sysvar::FLAGS) & sysvar::NEW_KEY == 0 {
            self.state.typist.offer(Reader::Prompt, &mut self.machine);
        }
        self.after_typing();
    }

    fn after_typing(&mut self) {
        self.update_matrix();
        if self.state.typist.is_idle() {
            self.arm();
        }
    }

    fn update_matrix(&mut self) {
        self.machine.set_keys(self.state.held | self.state.typist.keys());
    }
}
