//! The tape deck as its user sees it: it starts and stops by itself, loads at once where it can, and keeps saves.

mod finish;
mod listener;
mod recorder;
mod request;
mod saved;
mod transport;
mod trap;

use std::sync::Arc;

use zx48_formats::{Playhead, Tape, TapeEvent};
use zx48_machine::{Deck, TStates};

pub use self::finish::Loading;
pub(crate) use self::recorder::Recorder;
use self::request::Request;
pub(crate) use self::transport::Transport;
use crate::session::Session;
use crate::settings::TapeMode;

/// The deck takes up to two frames to notice a loader, so it runs on through a gap that is not much longer.
const SHORT_GAP: u32 = 5 * TStates::FRAME.0 as u32;

impl Session {
    /// Puts a rewound tape in the deck, with no reset. What was saved earlier can still be loaded.
    pub fn insert_tape(&mut self, tape: Arc<Tape>) {
        self.state.transport = Transport::default();
        self.state.recorder.put_back(self.machine.deck_mut());
        self.machine.deck_mut().insert(tape);
    }

    /// Starts the tape, and leaves it running whether or not anything listens.
    pub fn play_tape(&mut self) {
        self.state.transport = Transport::played_by_hand();
        self.machine.play_tape();
    }

    /// Stops the tape, and leaves it so while the loader that is listening now goes on listening.
    pub fn stop_tape(&mut self) {
        self.state.transport = Transport::stopped_by_hand();
        self.machine.deck_mut().stop();
    }

    /// Stops the tape at the start of a block, counted from 0.
    pub fn wind_tape(&mut self, block: usize) {
        self.state.transport = Transport::default();
        self.machine.deck_mut().wind_to(Playhead::at_block(block));
    }

    /// Whether a loader is reading pulses from the tape, or waiting within its leader.
    pub fn is_loading(&self) -> bool {
        self.machine.deck().is_playing() && self.state.transport.has_listener()
    }

    /// The blocks saved since this was last called, each with its flag and checksum.
    pub fn take_saved(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.unwritten)
    }

    /// Lets `LOAD` and `VERIFY` find blocks that an earlier run saved.
    pub fn remember_saved(&mut self, blocks: impl IntoIterator<Item = Vec<u8>>) {
        blocks.into_iter().for_each(|block| self.state.recorder.remember(block));
    }

    /// Does the deck's work at the end of a frame.
    #[inline]
    pub(crate) fn end_tape_frame(&mut self) {
        self.state.transport.end_frame(&mut self.machine);
        if self.state.recorder.is_playing() && self.machine.deck().has_run_out() {
            self.state.transport = Transport::default();
            self.state.recorder.put_back(self.machine.deck_mut());
        }
    }

    pub(crate) fn start_loading_block(&mut self) {
        if self.state.recorder.has_saves() {
            let request = Request::of(&self.machine);
            if self.state.recorder.serve(&request, self.machine.deck_mut()) {
                self.state.transport = Transport::default();
            }
        }
        if self.settings.tape == TapeMode::Fast {
            self.load_at_once();
        }
    }

    fn load_at_once(&mut self) {
        let deck = self.machine.deck_mut();
        let (mut head, Some(tape)) = (deck.head().clone(), deck.tape().cloned()) else { return };
        let Some(block) = head.take_rom_block(&tape) else { return };
        let unread = trap::load(&mut self.machine, &block, head.next_level());
        head.give_back(&tape, unread);
        let runs_on = head.silence_ahead(&tape).is_some_and(|silence| silence < SHORT_GAP);
        transport::stop_at(&mut self.machine, head);
        self.state.transport = if runs_on { Transport::after_block(&self.machine) } else { Transport::default() };
        if runs_on {
            self.machine.play_tape();
        }
    }

    pub(crate) fn save_block(&mut self) {
        let (block, address) = (trap::block_to_save(&self.machine), self.machine.cpu().ix);
        let (now, mut seconds) = (self.machine.frames(), 0);
        if self.settings.tape == TapeMode::Fast {
            trap::skip_saving(&mut self.machine);
        } else {
            seconds = Tape::from_blocks([block.clone()]).playing_time().unwrap_or_default().as_secs();
        }
        self.state.recorder.record(block.clone(), address, now..now + seconds * TStates::SECOND.0 / TStates::FRAME.0);
        self.unwritten.push(block);
        self.arm();
    }
}

/// Whether there is no tape, or nothing more on it to hear.
fn is_spent(deck: &Deck) -> bool {
    deck.tape().is_none_or(|tape| deck.head().silence_ahead(tape).is_none())
}

/// A place in the next tone, or `limit` pulses on if that is sooner. A recording may end in clicks and hiss, which no
/// loader is meant to hear.
fn next_tone(deck: &Deck, limit: u32) -> Option<Playhead> {
    const TONE_PULSES: u32 = 64;
    let (mut head, tape) = (deck.head().clone(), deck.tape()?);
    let (mut recent, mut alike) = ([0; 2], 0);
    for _ in 0..limit {
        match head.next(tape) {
            TapeEvent::Pulse { length, .. } => {
                alike = if length.abs_diff(recent[0]) < length / 5 { alike + 1 } else { 0 };
                recent = [recent[1], length];
            }
            TapeEvent::Stop => {}
            TapeEvent::End => return None,
        }
        if alike == TONE_PULSES {
            break;
        }
    }
    Some(head)
}
