//! Steps through the pulses of one block without expanding it.

use super::block::{Block, Data, Polarity, Recording, Samples, Symbols};
use crate::CLOCK_HZ;

/// A stretch of signal. A length of 0 changes the level and takes no time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    Pulse(Polarity, u32),
    /// Nothing here, but the block goes on.
    Skip,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Pilot,
    Body,
    Done,
}

/// A place in a block. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    part: Part,
    /// The pulse, run, symbol, sample or byte reached, as suits the block.
    item: u32,
    repeat: u16,
    pulse: u16,
    /// What rounding a recording's samples to T-states has left over, so that the error never builds up.
    remainder: u32,
}

fn edge(length: impl Into<u32>) -> Option<Piece> {
    Some(Piece::Pulse(Polarity::Edge, length.into()))
}

impl Position {
    /// The place just after the last bit of a data block.
    pub fn after(data: &Data) -> Self {
        Self { part: Part::Body, item: (data.bits.len() * 2) as u32, ..Self::default() }
    }

    /// The place just before a byte of a data block.
    pub fn at_byte(index: usize) -> Self {
        Self { part: Part::Body, item: index as u32 * 16, ..Self::default() }
    }

    /// Whether a data block's sync pulses are still to come.
    pub fn in_pilot(&self, data: &Data) -> bool {
        self.pilot_left(data) > 0
    }

    /// How many pulses of a data block are left up to its first sync pulse, counting that.
    pub fn pilot_left(&self, data: &Data) -> u32 {
        let pilot = data.pilot.filter(|_| self.part == Part::Pilot);
        pilot.map_or(0, |pilot| (u32::from(pilot.count) + 1).saturating_sub(self.item))
    }

    /// Whether every bit of a data block has been played.
    pub fn is_after(&self, data: &Data) -> bool {
        self.part == Part::Done || *self == Self::after(data)
    }

    /// The next piece, or `None` when only the block's pause is left.
    pub fn next(&mut self, block: &Block) -> Option<Piece> {
        match block {
            Block::Data(data) => self.next_in_data(data),
            Block::Pulses(runs) => {
                let run = runs.get(self.item as usize)?;
                self.count_repeat(run.count);
                if run.count == 0 { Some(Piece::Skip) } else { edge(run.length) }
            }
            Block::Symbols(symbols) => self.next_in_symbols(symbols),
            Block::Samples(samples) => self.next_in_samples(samples),
            Block::Recording(recording) => self.next_in_recording(recording),
            _ => None,
        }
    }

    fn count_repeat(&mut self, repeats: u16) {
        self.repeat += 1;
        if self.repeat >= repeats {
            (self.item, self.repeat) = (self.item + 1, 0);
        }
    }

    fn enter(&mut self, part: Part) {
        *self = Self { part, ..Self::default() };
    }

    fn finish(&mut self, tail: u16) -> Option<Piece> {
        self.enter(Part::Done);
        if tail > 0 { edge(tail) } else { None }
    }

    fn next_in_data(&mut self, data: &Data) -> Option<Piece> {
        if self.part == Part::Pilot {
            let length = data.pilot.and_then(|pilot| match self.item.checked_sub(pilot.count.into()) {
                None => Some(pilot.length),
                Some(sync) => pilot.sync.get(sync as usize).copied(),
            });
            if let Some(length) = length {
                self.item += 1;
                return edge(length);
            }
            self.enter(Part::Body);
        }
        if self.part == Part::Done {
            return None;
        }
        let Some(bit) = data.bits.get((self.item / 2).into()) else { return self.finish(data.tail) };
        self.item += 1;
        edge(if bit { data.one } else { data.zero })
    }

    fn next_in_symbols(&mut self, block: &Symbols) -> Option<Piece> {
        let (symbol, repeats) = match self.part {
            Part::Pilot => match block.pilot.get(self.item as usize) {
                Some(&(number, repeats)) => (block.pilot_alphabet.get(usize::from(number)), repeats),
                None => {
                    self.enter(Part::Body);
                    return Some(Piece::Skip);
                }
            },
            Part::Body if self.item < block.count => (block.alphabet.get(block.number_at(self.item)), 1),
            Part::Body => return self.finish(block.tail),
            Part::Done => return None,
        };
        let pulse = symbol.filter(|_| repeats > 0).and_then(|symbol| {
            let polarity = if self.pulse == 0 { symbol.polarity } else { Polarity::Edge };
            symbol.pulses.get(usize::from(self.pulse)).map(|&length| Piece::Pulse(polarity, length.into()))
        });
        self.pulse += 1;
        if pulse.is_none() {
            self.pulse = 0;
            self.count_repeat(repeats);
        }
        pulse.or(Some(Piece::Skip))
    }

    fn next_in_samples(&mut self, samples: &Samples) -> Option<Piece> {
        let start = u64::from(self.item);
        let high = samples.bits.get(start)?;
        // Capping the run bounds the work of one call, and keeps its length within 32 bits.
        let count = (start..start + 4096).take_while(|&index| samples.bits.get(index) == Some(high)).count() as u32;
        self.item += count;
        Some(Piece::Pulse(if high { Polarity::High } else { Polarity::Low }, count * u32::from(samples.period)))
    }

    fn next_in_recording(&mut self, recording: &Recording) -> Option<Piece> {
        let (samples, next) = recording.pulse_at(self.item as usize)?;
        let (scaled, rate) = (u64::from(samples) * u64::from(CLOCK_HZ) + u64::from(self.remainder), recording.rate);
        (self.item, self.remainder) = (next as u32, (scaled % u64::from(rate)) as u32);
        edge(u32::try_from(scaled / u64::from(rate)).unwrap_or(u32::MAX))
    }
}
