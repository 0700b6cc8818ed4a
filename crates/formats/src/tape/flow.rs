//! The order in which blocks play: TZX's jumps, loops and calls.

use super::Tape;
use super::block::{Block, Entry};

/// The most blocks that a tape may play, counting repeats.
pub(super) const MAX_STEPS: usize = 1 << 22;

/// A place in the order of play. TZX lets a loop hold a call and a call hold a loop, but neither holds its own kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cursor {
    pub block: usize,
    /// The first block of the loop, and how many more times to go back to it.
    repeat: Option<(usize, u16)>,
    /// The call block, and which of its calls is in progress.
    call: Option<(usize, usize)>,
}

impl Cursor {
    pub fn at(block: usize) -> Self {
        Self { block, ..Self::default() }
    }

    /// Moves to the block that plays next. At the end of the tape it stays there.
    pub fn advance(&mut self, entries: &[Entry]) {
        let Some(entry) = entries.get(self.block) else { return };
        let next = self.block + 1;
        self.block = match entry.block {
            Block::Jump(target) => target,
            Block::LoopStart(count) => {
                self.repeat = Some((next, count.saturating_sub(1)));
                next
            }
            Block::LoopEnd => match self.repeat.take() {
                Some((start, left @ 1..)) => {
                    self.repeat = Some((start, left - 1));
                    start
                }
                _ => next,
            },
            Block::Call(_) => self.make_call(entries, self.block, 0),
            Block::Return => self.call.map_or(next, |(caller, number)| self.make_call(entries, caller, number + 1)),
            _ => next,
        };
    }

    fn make_call(&mut self, entries: &[Entry], caller: usize, number: usize) -> usize {
        let target = match entries.get(caller).map(|entry| &entry.block) {
            Some(Block::Call(targets)) => targets.get(number),
            _ => None,
        };
        self.call = target.map(|_| (caller, number));
        target.copied().unwrap_or(caller + 1)
    }
}

/// A part of the tape that repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    /// The last block in it, which is the one that goes back.
    pub last_block: usize,
    pub makes_pulses: bool,
}

/// What playing a tape from its start comes to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    /// How many blocks play before the tape ends or first comes round again. Past [`MAX_STEPS`], counting stops.
    pub steps: usize,
    pub duration: u64,
    pub cycle: Option<Cycle>,
}

impl Route {
    pub fn of(tape: &Tape) -> Self {
        let (steps, cycle) = measure(tape);
        let blocks = cursors(&tape.entries).take(steps);
        Self { steps, cycle, duration: blocks.map(|at| tape.duration_of(at.block)).fold(0, u64::saturating_add) }
    }
}

/// Every place that play passes through, perhaps without end.
pub(super) fn cursors(entries: &[Entry]) -> impl Iterator<Item = Cursor> + '_ {
    let advance = |&(mut cursor): &Cursor| {
        cursor.advance(entries);
        Some(cursor)
    };
    std::iter::successors(Some(Cursor::default()), advance).take_while(|cursor| cursor.block < entries.len())
}

/// Counts the steps and finds any cycle, by Brent's method, which needs no record of the places passed.
fn measure(tape: &Tape) -> (usize, Option<Cycle>) {
    let walk = || cursors(&tape.entries);
    let (mut steps, mut marked, mut marked_at) = (0usize, None, 0);
    for cursor in walk().take(MAX_STEPS + 1) {
        if marked == Some(cursor) {
            let period = steps - marked_at;
            let lead_in = walk().zip(walk().skip(period)).take_while(|(first, again)| first != again).count();
            let blocks = || walk().skip(lead_in).take(period).map(|cursor| cursor.block);
            let sounds = |index: usize| {
                let block = &tape.entries[index].block;
                block.is_signal() && tape.duration_of(index) > Block::Pause(block.pause_ms()).duration()
            };
            let cycle = Cycle { last_block: blocks().max().unwrap_or(0), makes_pulses: blocks().any(sounds) };
            return (lead_in + period, Some(cycle));
        }
        if (steps + 1).is_power_of_two() {
            (marked, marked_at) = (Some(cursor), steps);
        }
        steps += 1;
    }
    (steps, None)
}
