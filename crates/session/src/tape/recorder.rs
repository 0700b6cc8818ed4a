//! Keeps what is saved, and plays it when `LOAD` or `VERIFY` asks for it.
//!
//! Saves are on a tape of their own, as they were for anyone with a game in several parts: the tape in the deck is
//! put aside while a saved file plays, and comes back at the place where it was.

use std::sync::Arc;

use zx48_formats::{Header, HeaderKind, Tape};
use zx48_machine::Deck;

use super::is_spent;
use super::request::{Request, Wanted};

/// How far ahead the tape in the deck is searched, in blocks. It may go round for ever.
const SEARCH_LIMIT: usize = 1000;
/// The type in a program's header.
const PROGRAM: u8 = 0;

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    files: Arc<Vec<Arc<File>>>,
    /// The first file that has not been played since the last time round.
    next: usize,
    /// The saved file that is in the deck, and the deck as it was before.
    playing: Option<(Arc<File>, Deck)>,
}

/// A header and its data, or one block alone.
#[derive(Clone, Debug)]
struct File {
    first: Vec<u8>,
    data: Option<Vec<u8>>,
    /// Where `first` was saved from, if that is known.
    address: Option<u16>,
}

impl File {
    /// Whether this is the same thing saved again.
    fn replaces(&self, older: &Self) -> bool {
        match [self, older].map(|file| Header::parse(&file.first)) {
            [Some(new), Some(old)] => {
                let are_programs = [new, old].iter().all(|header| matches!(header.kind, HeaderKind::Program { .. }));
                new.raw_name == old.raw_name && (are_programs || new.kind == old.kind)
            }
            [None, None] => {
                (self.first.first(), self.first.len()) == (older.first.first(), older.first.len())
                    && older.address.is_none_or(|_| older.address == self.address)
            }
            _ => false,
        }
    }

    fn lacks(&self, block: &[u8]) -> bool {
        let announced = Header::parse(&self.first).map(|header| usize::from(header.length) + 2);
        self.data.is_none() && announced == Some(block.len()) && Header::parse(block).is_none()
    }
}

impl Recorder {
    /// What is left after a reset, which empties the deck but does not lose the saves.
    pub fn after_reset(&self) -> Self {
        Self { files: Arc::clone(&self.files), ..Self::default() }
    }

    /// Whether a saved file is in the deck.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn has_saves(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn record(&mut self, block: Vec<u8>, address: Option<u16>) {
        let files = Arc::make_mut(&mut self.files);
        if let Some(last) = files.last_mut().filter(|last| last.lacks(&block)) {
            Arc::make_mut(last).data = Some(block);
            return;
        }
        let file = File { first: block, data: None, address };
        if let Some(older) = files.iter().position(|older| file.replaces(older)) {
            files.remove(older);
            self.next -= usize::from(older < self.next);
        }
        files.push(file.into());
    }

    /// Puts in the deck whichever tape has what the ROM's loader asks for. Returns whether it changed the tape.
    pub fn serve(&mut self, request: &Request, deck: &mut Deck) -> bool {
        if let Some((file, _)) = &self.playing {
            let is_at_it = deck.head().block_index() == 0 && request.accepts(&file.first);
            if !is_spent(deck) && (is_at_it || file.data.as_ref().is_some_and(|data| request.accepts(data))) {
                return false;
            }
        }
        let changed = self.put_back(deck);
        let Some(index) = self.find(request).filter(|_| is_for_saves(request, deck)) else { return changed };
        let file = Arc::clone(&self.files[index]);
        deck.stop();
        let aside = deck.clone();
        deck.insert(Tape::from_blocks([Some(file.first.clone()), file.data.clone()].into_iter().flatten()).into());
        (self.playing, self.next) = (Some((file, aside)), index + 1);
        true
    }

    /// Brings back the tape that was put aside, if one was.
    pub fn put_back(&mut self, deck: &mut Deck) -> bool {
        self.playing.take().map(|(_, aside)| *deck = aside).is_some()
    }

    /// The saved file that is asked for. Files come round in the order saved, but a program is verified against the
    /// latest: no earlier one could match.
    fn find(&self, request: &Request) -> Option<usize> {
        let fits = |&index: &usize| request.accepts(&self.files[index].first);
        if request.verifies && matches!(request.wanted, Wanted::File { kind: PROGRAM, .. }) {
            (0..self.files.len()).rfind(fits)
        } else {
            (self.next..self.files.len()).chain(0..self.next).find(fits)
        }
    }
}

/// Whether a request that a saved file would satisfy is meant for that, and not for the tape in the deck.
fn is_for_saves(request: &Request, deck: &Deck) -> bool {
    let Some(tape) = deck.tape().filter(|_| !request.verifies) else { return true };
    let mut head = deck.head().clone();
    match request.wanted {
        Wanted::File { name: Some(_), .. } => true,
        Wanted::File { .. } => {
            let mut ahead = std::iter::from_fn(|| head.take_rom_block(tape)).take(SEARCH_LIMIT);
            // What is stored as pulses has to be played to know what it is.
            !ahead.any(|block| request.accepts(&block)) && head.silence_ahead(tape).is_none()
        }
        Wanted::Block { .. } => head.take_rom_block(tape).map_or(is_spent(deck), |next| !request.accepts(&next)),
    }
}
