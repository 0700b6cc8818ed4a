//! Puts what is saved after the end of the tape in the deck, where `LOAD` and `VERIFY` find it.

use std::sync::Arc;

use zx48_formats::{Header, Playhead, Tape};
use zx48_machine::Deck;

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    inserted: Arc<Tape>,
    saved: Arc<Vec<Vec<u8>>>,
    /// Whether this command has already been given the saved blocks from their start.
    wrapped: bool,
}

impl Recorder {
    pub fn insert(&mut self, tape: Arc<Tape>, deck: &mut Deck) {
        self.inserted = tape;
        deck.insert(self.whole_tape());
    }

    pub fn record(&mut self, block: Vec<u8>, deck: &mut Deck) {
        let saved = Arc::make_mut(&mut self.saved);
        let first_saved = self.inserted.len();
        let head = deck.head();
        let mut resume_at =
            if deck.has_run_out() { Playhead::at_block(first_saved + saved.len()) } else { head.clone() };

        // A file saved again under its name hides the older one.
        if let Some(older) = saved.iter().position(|older| is_same_file(older, &block)) {
            saved.drain(older..saved.len().min(older + 2));
            if resume_at.block_index() >= first_saved {
                resume_at = Playhead::at_block(first_saved + saved.len());
            }
        }
        saved.push(block);
        deck.insert(self.whole_tape());
        deck.wind_to(resume_at);
    }

    pub fn begin_command(&mut self) {
        self.wrapped = false;
    }

    /// Winds back to the first saved block if the tape has run out. It does so once for each command, so that a
    /// search for a name that is not there comes to rest.
    pub fn wrap_round(&mut self, deck: &mut Deck) {
        if deck.has_run_out() && !self.saved.is_empty() && !self.wrapped {
            self.wrapped = true;
            deck.wind_to(Playhead::at_block(self.inserted.len()));
        }
    }

    fn whole_tape(&self) -> Arc<Tape> {
        let mut tape = Arc::clone(&self.inserted);
        if !self.saved.is_empty() {
            Arc::make_mut(&mut tape).append(Tape::from_blocks(self.saved.iter().cloned()));
        }
        tape
    }
}

/// Whether both blocks are headers with the same type and name.
fn is_same_file(one: &[u8], other: &[u8]) -> bool {
    const FLAG_TYPE_AND_NAME: usize = 12;
    [one, other].iter().all(|block| Header::parse(block).is_some())
        && one[..FLAG_TYPE_AND_NAME] == other[..FLAG_TYPE_AND_NAME]
}
