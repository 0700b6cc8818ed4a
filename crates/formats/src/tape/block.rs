//! The kinds of block that every tape format is read into. Lengths are in T-states unless named otherwise.

use crate::CLOCK_HZ;

pub(super) const MILLISECOND: u32 = CLOCK_HZ / 1000;

/// A block, with where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub block: Block,
    /// The level of the first pulse, if it does not simply follow from the block before.
    pub level: Option<bool>,
    /// Where the block starts in its file.
    pub offset: u32,
}

impl From<Block> for Entry {
    fn from(block: Block) -> Self {
        Self { block, level: None, offset: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Data(Data),
    Pulses(Vec<Run>),
    Symbols(Box<Symbols>),
    Samples(Samples),
    Recording(Recording),
    /// TZX's silence, in milliseconds: it finishes the last pulse and then goes low.
    Pause(u16),
    /// PZX's silence, which stays at the entry's level.
    Hold(u32),
    Stop {
        only_48k: bool,
    },
    /// Does nothing but carry the entry's level.
    SetLevel,
    Jump(usize),
    LoopStart(u16),
    LoopEnd,
    Call(Vec<usize>),
    Return,
    /// A menu of places to wind to, with the text of each. Playing carries straight on.
    Select(Vec<usize>, Vec<Vec<u8>>),
    /// Anything that makes no sound, as a TZX block's ID and body.
    Note(u8, Vec<u8>),
}

impl Block {
    /// The silence that ends the block, in milliseconds.
    pub fn pause_ms(&self) -> u16 {
        match self {
            Self::Data(Data { pause_ms, .. })
            | Self::Samples(Samples { pause_ms, .. })
            | Self::Recording(Recording { pause_ms, .. })
            | Self::Pause(pause_ms) => *pause_ms,
            Self::Symbols(symbols) => symbols.pause_ms,
            _ => 0,
        }
    }

    /// Whether this is a kind of block that makes pulses.
    pub fn is_signal(&self) -> bool {
        matches!(self, Self::Data(_) | Self::Pulses(_) | Self::Symbols(_) | Self::Samples(_) | Self::Recording(_))
    }

    /// As [`is_signal`](Self::is_signal), but a data block with no bytes does not count.
    pub fn has_signal(&self) -> bool {
        self.is_signal() && !matches!(self, Self::Data(data) if data.bits.bytes.is_empty())
    }

    /// The blocks that this one refers to.
    pub fn targets_mut(&mut self) -> &mut [usize] {
        match self {
            Self::Jump(target) => std::slice::from_mut(target),
            Self::Call(targets) | Self::Select(targets, _) => targets,
            _ => &mut [],
        }
    }

    /// The playing time, pause included. This reads the whole block.
    pub fn duration(&self) -> u64 {
        let signal = match self {
            Self::Data(data) => data.duration(),
            Self::Pulses(runs) => runs.iter().map(|run| run.duration()).fold(0, u64::saturating_add),
            Self::Symbols(symbols) => symbols.duration(),
            Self::Samples(samples) => samples.bits.len() * u64::from(samples.period),
            Self::Recording(recording) => recording.duration(),
            Self::Hold(length) => (*length).into(),
            _ => 0,
        };
        signal.saturating_add(u64::from(self.pause_ms()) * u64::from(MILLISECOND))
    }
}

/// Some pulses of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub length: u32,
    pub count: u16,
}

impl Run {
    fn duration(self) -> u64 {
        u64::from(self.length) * u64::from(self.count)
    }
}

/// A string of bits, the high bit of each byte first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits {
    pub bytes: Vec<u8>,
    /// How many low bits of the last byte are not played: 0 to 7.
    pub unused: u8,
}

impl Bits {
    /// `used` counts the bits of the last byte. Some tools write 0 when they mean all 8.
    pub fn new(bytes: Vec<u8>, used: u8) -> Self {
        Self { unused: if bytes.is_empty() || used == 0 { 0 } else { 8u8.saturating_sub(used) }, bytes }
    }

    pub fn len(&self) -> u64 {
        self.bytes.len() as u64 * 8 - u64::from(self.unused)
    }

    pub fn get(&self, index: u64) -> Option<bool> {
        (index < self.len()).then(|| self.bytes[(index / 8) as usize] << (index % 8) & 0x80 != 0)
    }

    fn ones(&self) -> u64 {
        let all: u64 = self.bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
        all - self.bytes.last().map_or(0, |last| u64::from((last & ((1 << self.unused) - 1)).count_ones()))
    }
}

/// The tone and two sync pulses that lead into data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pilot {
    pub length: u16,
    pub count: u16,
    pub sync: [u16; 2],
}

/// Bytes in the ROM's encoding, two equal pulses a bit, at any speed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Data {
    pub pilot: Option<Pilot>,
    pub zero: u16,
    pub one: u16,
    pub bits: Bits,
    /// One more pulse after the last bit, or 0.
    pub tail: u16,
    pub pause_ms: u16,
}

impl Data {
    const ROM_BITS: (u16, u16) = (855, 1710);

    /// A block as the ROM saves it. The ROM cannot save an empty one, so that is only its pause.
    pub fn standard(bytes: Vec<u8>, pause_ms: u16) -> Self {
        let (zero, one) = Self::ROM_BITS;
        Self { pilot: Self::rom_pilot(&bytes), zero, one, bits: Bits::new(bytes, 8), tail: 0, pause_ms }
    }

    fn rom_pilot(bytes: &[u8]) -> Option<Pilot> {
        bytes.first().map(|&flag| Pilot {
            length: 2168,
            count: if flag < 0x80 { 8063 } else { 3223 },
            sync: [667, 735],
        })
    }

    /// Whether the timings are exactly the ROM's.
    pub fn is_standard(&self) -> bool {
        self.pilot == Self::rom_pilot(&self.bits.bytes)
            && (self.zero, self.one) == Self::ROM_BITS
            && self.bits.unused == 0
    }

    /// Whether the ROM's loader is sure to read this. It waits a second in the pilot tone and then wants 512 more
    /// pulses; it tells pilot from sync at about 1,100 T-states, and 0 from 1 at about 1,230 a pulse.
    pub fn suits_rom(&self) -> bool {
        let leads_in = |pilot: Pilot| {
            (1900..=2700).contains(&pilot.length)
                && u32::from(pilot.count.saturating_sub(540)) * u32::from(pilot.length) > CLOCK_HZ
                && pilot.sync.iter().all(|sync| (500..=950).contains(sync))
        };
        self.pilot.is_some_and(leads_in)
            && (600..=1050).contains(&self.zero)
            && (1400..=2200).contains(&self.one)
            && self.bits.unused == 0
            && !self.bits.bytes.is_empty()
    }

    fn duration(&self) -> u64 {
        let lead = self.pilot.map_or(0, |Pilot { length, count, sync }| {
            u64::from(length) * u64::from(count) + u64::from(sync[0]) + u64::from(sync[1])
        });
        let ones = self.bits.ones();
        lead + 2 * (ones * u64::from(self.one) + (self.bits.len() - ones) * u64::from(self.zero)) + u64::from(self.tail)
    }
}

/// How a symbol's first pulse relates to the pulse before. The numbers are TZX's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Edge = 0,
    Same = 1,
    Low = 2,
    High = 3,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    pub polarity: Polarity,
    pub pulses: Vec<u16>,
}

/// Data in which each group of bits picks any sequence of pulses: TZX's generalized block and PZX's DATA.
/// A number that is not in its alphabet plays nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Symbols {
    pub pilot_alphabet: Vec<Symbol>,
    /// Symbols, each with its number of repeats.
    pub pilot: Vec<(u8, u16)>,
    pub alphabet: Vec<Symbol>,
    pub count: u32,
    pub data: Vec<u8>,
    /// One more pulse after the last symbol, or 0.
    pub tail: u16,
    pub pause_ms: u16,
}

impl Symbols {
    /// How many bits pick one symbol of an alphabet.
    pub fn width(alphabet_size: usize) -> u32 {
        alphabet_size.next_power_of_two().ilog2()
    }

    pub fn number_at(&self, index: u32) -> usize {
        let width = Self::width(self.alphabet.len());
        let bit = u64::from(index) * u64::from(width);
        let byte = |ahead: usize| self.data.get((bit / 8) as usize + ahead).copied().unwrap_or(0);
        let window = u32::from(u16::from_be_bytes([byte(0), byte(1)]));
        (window >> (16 - width - (bit % 8) as u32) & ((1 << width) - 1)) as usize
    }

    fn duration(&self) -> u64 {
        let lengths = |alphabet: &[Symbol]| -> Vec<u64> {
            alphabet.iter().map(|symbol| symbol.pulses.iter().copied().map(u64::from).sum()).collect()
        };
        let length = |lengths: &[u64], number: usize| lengths.get(number).copied().unwrap_or(0);
        let (pilot_lengths, data_lengths) = (lengths(&self.pilot_alphabet), lengths(&self.alphabet));
        let pilot = self.pilot.iter().map(|&(number, count)| length(&pilot_lengths, number.into()) * u64::from(count));
        let data = match data_lengths[..] {
            // With one symbol there are no data bits, so the file's size does not bound the count.
            [only] => only * u64::from(self.count),
            _ => (0..self.count).map(|index| length(&data_lengths, self.number_at(index))).sum(),
        };
        pilot.fold(data + u64::from(self.tail), u64::saturating_add)
    }
}

/// A level for each sample: TZX's direct recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Samples {
    pub period: u16,
    pub bits: Bits,
    pub pause_ms: u16,
}

/// Pulse lengths in samples, in CSW's encoding: a byte each, or 0 and then 32 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Recording {
    /// Samples a second; never 0.
    pub rate: u32,
    pub lengths: Vec<u8>,
    pub pause_ms: u16,
}

impl Recording {
    /// The pulse encoded at a position, and the position of the next.
    pub fn pulse_at(&self, position: usize) -> Option<(u32, usize)> {
        match *self.lengths.get(position..)? {
            [0, a, b, c, d, ..] => Some((u32::from_le_bytes([a, b, c, d]), position + 5)),
            [samples @ 1..=255, ..] => Some((samples.into(), position + 1)),
            _ => None,
        }
    }

    pub fn push(&mut self, samples: u32) {
        match u8::try_from(samples) {
            Ok(short @ 1..) => self.lengths.push(short),
            _ => self.lengths.extend([0].into_iter().chain(samples.to_le_bytes())),
        }
    }

    fn duration(&self) -> u64 {
        let pulses = std::iter::successors(self.pulse_at(0), |&(_, next)| self.pulse_at(next));
        let samples: u64 = pulses.map(|(samples, _)| u64::from(samples)).sum();
        samples.saturating_mul(CLOCK_HZ.into()) / u64::from(self.rate)
    }
}
