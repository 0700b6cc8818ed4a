//! The text of the program that is in memory.

use zx48_basic::Line;
use zx48_machine::rom::sysvar;
use zx48_session::Session;

/// The lines of the program in memory, and the bytes that they were made from.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub lines: Vec<Line>,
    bytes: Vec<u8>,
}

impl Source {
    pub fn of(session: &Session) -> Self {
        Self { lines: session.lines(), bytes: session.program_bytes().to_vec() }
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
