//! Gathers the blocks of a file being read, and applies the rules on damage that all tape formats share.

use super::Tape;
use super::block::{Block, Entry};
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

    /// Makes the tape, given how reading ended. A file cut after a whole block of signal plays as far as it goes.
    pub fn finish(mut self, ending: Result<(), Error>, warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
        let cut = ending.is_err();
        match ending {
            Err(error) if error.kind() == ErrorKind::Truncated && self.has_signal() => {
                warnings.push(error.into_warning("the tape plays as far as that"));
            }
            ending => ending?,
        }
        let count = self.entries.len();
        for entry in &mut self.entries {
            let only_a_menu = matches!(entry.block, Block::Select(..));
            for target in entry.block.targets_mut().iter_mut().filter(|target| **target > count) {
                if !cut && !only_a_menu {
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
        Ok(tape)
    }

    pub fn has_signal(&self) -> bool {
        self.entries.iter().any(|entry| match &entry.block {
            Block::Data(data) => !data.bits.bytes.is_empty(),
            block => block.is_signal(),
        })
    }
}
