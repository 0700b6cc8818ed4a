//! The text of the program that is in memory.

use std::collections::HashMap;

use zx48_basic::Line;
use zx48_machine::rom::sysvar;
use zx48_session::Session;

/// The lines of the program in memory: as the listing spells them where they came from it, and listed otherwise.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub lines: Vec<Line>,
    bytes: Vec<u8>,
}

impl Source {
    pub fn of(session: &Session) -> Self {
        let bytes = session.program_bytes().to_vec();
        let lines = match session.listing() {
            Some(listing) if listing.program() == bytes => listing.lines().to_vec(),
            Some(listing) => {
                // Bytes cannot be compared, because calling a function writes to its `DEF FN`.
                let spelled: HashMap<_, _> = listing.lines().iter().map(|line| (line.bytes.start, line)).collect();
                let originals: HashMap<String, &Line> = zx48_basic::lines(listing.program())
                    .into_iter()
                    .filter_map(|listed| Some((listed.text, *spelled.get(&listed.bytes.start)?)))
                    .collect();
                let prefer_original = |listed: Line| match originals.get(&listed.text) {
                    Some(&original) => {
                        let mut line = original.clone();
                        line.bytes = listed.bytes;
                        line
                    }
                    None => listed,
                };
                zx48_basic::lines(&bytes).into_iter().map(prefer_original).collect()
            }
            None => zx48_basic::lines(&bytes),
        };
        Self { lines, bytes }
    }

    /// Whether the program in memory is still this one, byte for byte.
    pub fn is_current(&self, session: &Session) -> bool {
        self.bytes == session.program_bytes()
    }

    /// A quick test that catches nearly every new, merged or edited program, and no `POKE`.
    pub fn has_same_length(&self, session: &Session) -> bool {
        self.bytes.len() == session.program_bytes().len()
    }

    /// The index of the line that BASIC is running, which has this number. Several lines can share a number, but
    /// NXTLIN tells where the running one ends.
    pub fn running(&self, session: &Session, number: u16) -> Option<usize> {
        let word = |address| session.machine().peek_word(address);
        let end = usize::from(word(sysvar::NXTLIN).wrapping_sub(word(sysvar::PROG)));
        let by_end = self.lines.binary_search_by_key(&end, |line| line.bytes.end).ok();
        by_end.filter(|&index| self.lines[index].number == number).or_else(|| self.find(number))
    }

    /// The index of the first line with this number.
    pub fn find(&self, number: u16) -> Option<usize> {
        self.lines.iter().position(|line| line.number == number)
    }
}
