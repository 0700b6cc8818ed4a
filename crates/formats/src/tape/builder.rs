//! Gathers the blocks of a file being read, and applies the rules on damage that all tape formats share.

use super::Tape;
use super::block::{Block, Entry};
use super::decode::RomBlocks;
use super::flow::MAX_STEPS;
use crate::{Error, ErrorKind, Warning};

/// The most blocks in a file. Tiny blocks take far more room in memory than on disk.
const MAX_BLOCKS: usize = 500_000;

#[derive(Debug, Default)]
pub(super) struct Builder {
    pub entries: Vec<Entry>,
}

impl Builder {
    pub fn push(&mut self, offset: usize, level: Option<bool>, block: Block) -> Result<(), Error> {
        if self.entries.len() == MAX_BLOCKS {
            let cause = format!("the tape has more than the limit of {MAX_BLOCKS} blocks");
            return Err(Error::new(ErrorKind::TooLarge, cause).at(offset));
        }
        self.entries.push(Entry { block, level, offset: offset as u32 });
        Ok(())
    }

    /// Makes the tape, given how reading ended. A file cut after a whole block of data plays as far as it goes.
    pub fn finish(mut self, ending: Result<(), Error>, warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
        let cut = match ending {
            Err(error) if error.kind() != ErrorKind::Truncated || !self.has_signal() => return Err(error),
            ending => ending.err(),
        };
        let count = self.entries.len();
        for entry in &mut self.entries {
            let only_a_menu = matches!(entry.block, Block::Select(..));
            for target in entry.block.targets_mut().iter_mut().filter(|target| **target > count) {
                if cut.is_none() && !only_a_menu {
                    return Err(Error::damaged(entry.offset as usize, "a jump or call leads outside the tape"));
                }
                *target = count;
            }
        }
        let tape = Tape::new(self.entries);
        if let Some(cycle) = tape.route.cycle.filter(|cycle| !cycle.makes_pulses) {
            let offset = tape.entries[cycle.last_block].offset as usize;
            return Err(Error::damaged(offset, "the tape loops for ever without making a pulse"));
        }
        if tape.route.steps > MAX_STEPS {
            let cause = format!("the tape's loops and calls play more than the limit of {MAX_STEPS} blocks");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        match cut {
            Some(error) if !has_data(&tape) => return Err(error),
            cut => warnings.extend(cut.map(|error| error.into_warning("the tape plays as far as that"))),
        }
        Ok(tape)
    }

    pub fn has_signal(&self) -> bool {
        self.entries.iter().any(|entry| entry.block.has_signal())
    }
}

/// Whether there is a whole block of data, and not just a leader.
fn has_data(tape: &Tape) -> bool {
    let is_stored = |entry: &Entry| match &entry.block {
        Block::Symbols(symbols) => symbols.count > 0,
        Block::Pulses(_) | Block::Recording(_) => false,
        block => block.has_signal(),
    };
    tape.entries.iter().any(is_stored) || RomBlocks::opening(tape).hears_whole_block()
}
