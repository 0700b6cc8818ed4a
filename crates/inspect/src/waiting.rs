//! Tells when a program that nobody is playing has nothing left to do but wait for a key.

use std::fmt;

use zx48_formats::Screen;
use zx48_session::{Event, Reader, Session};

/// The most frames that a run goes on for when nothing else would end it: ten minutes on a real machine.
pub const RUN_LIMIT: u64 = 30_000;

/// How long a program may read the keyboard and change nothing before it is taken to be waiting: a second.
const STILL_FRAMES: u32 = 50;

/// Where a program waits for a key. `Display` completes "the program waits for a key ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyWait(pub Reader);

impl fmt::Display for KeyWait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Reader::Inkey => "in an INKEY$ loop",
            Reader::Pause => "in PAUSE 0",
            Reader::Editor => "in the editor",
            Reader::Input => "in INPUT",
            Reader::Scroll => "at `scroll?`",
            _ => "at a prompt",
        })
    }
}

/// Follows a run for a [`KeyWait`]. It needs [`Session::watch_key_reads`].
#[derive(Debug, Default)]
pub struct Patience {
    /// The screen and the variables at the first of the reads that have changed nothing.
    before: Option<(Screen, Vec<u8>)>,
    frames: u32,
}

impl Patience {
    /// Takes each event of the run, and returns the wait once it is plain that only a key would end it.
    pub fn follow(&mut self, session: &Session, event: Event) -> Option<KeyWait> {
        let machine = session.machine();
        match event {
            Event::FrameEnd => {
                let is_still = |(screen, variables): &(Screen, Vec<u8>)| {
                    variables == session.variable_bytes() && *screen == machine.screen()
                };
                self.before = self.before.take().filter(is_still);
                self.frames = if self.before.is_some() { self.frames + 1 } else { 0 };
                None
            }
            Event::KeyRead(_) if session.is_typing() => None,
            Event::KeyRead(reader) => {
                self.before.get_or_insert_with(|| (machine.screen(), session.variable_bytes().to_vec()));
                let is_blocked = reader != Reader::Inkey && machine.keys().is_empty();
                (is_blocked || self.frames >= STILL_FRAMES).then_some(KeyWait(reader))
            }
            _ => None,
        }
    }
}
