//! The tape deck as its user sees it: it starts and stops by itself, loads at once where it can, and keeps saves.

mod recorder;
mod transport;
mod trap;

use std::sync::Arc;

use zx48_formats::{Playhead, Tape};

pub(crate) use self::recorder::Recorder;
pub(crate) use self::transport::Transport;
use crate::session::Session;
use crate::settings::TapeMode;

impl Session {
    /// Puts a rewound tape in the deck, with no reset. What was saved earlier follows it.
    pub fn insert_tape(&mut self, tape: Arc<Tape>) {
        self.state.transport = Transport::default();
        self.state.recorder.insert(tape, self.machine.deck_mut());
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

    pub(crate) fn start_loading_block(&mut self) {
        self.state.recorder.wrap_round(self.machine.deck_mut());
        if self.settings.tape == TapeMode::Real {
            return;
        }
        let deck = self.machine.deck_mut();
        let mut head = deck.head().clone();
        let Some(tape) = deck.tape().cloned() else { return };
        let Some(block) = head.take_rom_block(&tape) else { return };
        let is_last = head.block_index() + 1 >= tape.len();
        deck.wind_to(head);
        self.state.transport = Transport::default();
        if is_last {
            // Let it run out, so that nothing has to be watched for any more.
            self.machine.play_tape();
        }
        trap::load(&mut self.machine, &block);
    }

    pub(crate) fn save_block(&mut self) {
        let block = trap::block_to_save(&self.machine);
        if self.settings.tape == TapeMode::Fast {
            trap::skip_saving(&mut self.machine);
        }
        self.state.transport = Transport::default();
        self.state.recorder.record(block.clone(), self.machine.deck_mut());
        self.unwritten.push(block);
    }
}
