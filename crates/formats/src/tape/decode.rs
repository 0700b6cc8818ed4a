//! Finds the blocks that the ROM's loader could read, listening to the pulses where the file has no bytes for them.

use super::block::Block;
use super::{Header, Playhead, Tape, TapeEvent, checksum_is_good};

/// Steps of the playhead to spend on finding the first header, and on a whole tape. An hour of sound is 10 million.
const OPENING_BUDGET: u32 = 4_000_000;
const FULL_BUDGET: u32 = 100_000_000;
/// This many like pulses in a row are a tone that some loader is meant to hear, and not noise.
const TONE: u32 = 256;
/// A tape that is not a recording has no noise, so it may have only this many pulses beside its blocks.
const SPARE_PULSES: u32 = 16;

/// Yields the bytes of each block, after the index of the tape block in which it starts.
pub(super) struct RomBlocks<'a> {
    tape: &'a Tape,
    playhead: Playhead,
    budget: u32,
    /// The level and length of the pulse so far: the playhead may give one in several parts.
    pulse: (bool, u32),
    listener: Listener,
    started_in: usize,
    first_unread: Option<usize>,
    /// Pulses in recordings that were part of no block and no tone.
    noise: u32,
}

impl<'a> RomBlocks<'a> {
    pub fn all(tape: &'a Tape) -> Self {
        let (playhead, listener) = Default::default();
        Self {
            tape,
            playhead,
            budget: FULL_BUDGET,
            pulse: (false, 0),
            listener,
            started_in: 0,
            first_unread: None,
            noise: 0,
        }
    }

    /// Gives up after the first quarter of an hour or so of pulses.
    pub fn opening(tape: &'a Tape) -> Self {
        Self { budget: OPENING_BUDGET, ..Self::all(tape) }
    }

    /// The first tape block with a signal that has been passed over.
    pub fn first_unread(&self) -> Option<usize> {
        self.first_unread
    }

    /// Whether more than a few clicks of a recording were passed over. Hiss cannot be told from data with no pilot.
    pub fn passed_noise(&self) -> bool {
        self.noise > TONE
    }

    /// Whether a tone that led to no data was passed over.
    pub fn passed_tone(&self) -> bool {
        self.listener.lone_tone
    }

    /// Whether a whole block can be heard on a tape that is cut short. The start of a block may have a good checksum
    /// by chance, so only a header counts if it runs up to the cut.
    pub fn hears_whole_block(mut self) -> bool {
        while let Some((_, bytes)) = self.next() {
            let ends_before_cut = self.playhead.block_index() < self.tape.len();
            if ends_before_cut && checksum_is_good(&bytes) || Header::parse(&bytes).is_some() {
                return true;
            }
        }
        false
    }

    fn index(&self) -> usize {
        self.playhead.block_index().min(self.tape.len().saturating_sub(1))
    }

    /// Ends the pulse in progress.
    fn edge(&mut self) -> Option<(usize, Vec<u8>)> {
        let length = std::mem::take(&mut self.pulse.1);
        if length == 0 {
            return None;
        }
        let started_in = self.started_in;
        let block = self.listener.hear(length);
        if self.listener.is_idle() && self.listener.tone_count <= 1 {
            self.started_in = self.index();
        }
        let noisy = matches!(self.tape.entries[self.index()].block, Block::Recording(_) | Block::Samples(_));
        if noisy {
            self.noise = self.noise.saturating_add(std::mem::take(&mut self.listener.spare));
        }
        if self.listener.missed_data || self.listener.spare > SPARE_PULSES {
            self.first_unread.get_or_insert(started_in);
        }
        block.map(|bytes| (started_in, bytes))
    }

    /// Ends whatever is being heard, as a long silence would.
    fn silence(&mut self) -> Option<(usize, Vec<u8>)> {
        let block = self.edge();
        self.pulse.1 = u32::MAX;
        self.edge().or(block)
    }
}

impl Iterator for RomBlocks<'_> {
    type Item = (usize, Vec<u8>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.tape.is_empty() {
            return None;
        }
        while self.budget > 0 {
            self.budget -= 1;
            if self.playhead.at_block_start() {
                if self.tape.route.cycle.is_some() && self.playhead.steps() >= self.tape.route.steps {
                    return self.silence();
                }
                let index = self.playhead.block_index();
                let block = self.tape.entries.get(index).map(|entry| &entry.block);
                let mut ahead = self.playhead.clone();
                if matches!(block, Some(Block::Data(data)) if data.suits_rom())
                    && let Some(bytes) = ahead.take_rom_block(self.tape)
                {
                    // A tone just before the block is only more of its pilot.
                    if self.pulse.1 < Listener::LONGEST {
                        self.listener.tone_count = 0;
                    }
                    if let Some(heard) = self.silence() {
                        return Some(heard);
                    }
                    self.playhead = ahead;
                    self.budget = self.budget.saturating_sub(bytes.len() as u32 + 256);
                    return Some((index, bytes));
                }
            }
            match self.playhead.step(self.tape) {
                Some(TapeEvent::Pulse { level, length }) => {
                    let block = if level == self.pulse.0 { None } else { self.edge() };
                    self.pulse = (level, self.pulse.1.saturating_add(length));
                    if block.is_some() {
                        return block;
                    }
                }
                Some(TapeEvent::End) => return self.silence(),
                Some(TapeEvent::Stop) | None => {}
            }
        }
        self.first_unread = self.first_unread.or(Some(self.index()));
        None
    }
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Tone,
    Sync,
    /// The first half of a bit, if it has been heard.
    Bits(Option<u32>),
}

/// Decodes the ROM's encoding. Like the ROM it times pulses in pairs, which cancels a lopsided signal; unlike the ROM
/// it takes its speed from the pilot tone.
#[derive(Debug, Default)]
struct Listener {
    state: State,
    previous: u32,
    /// The running mean of a pair of pulses in the tone.
    tone_pair: u32,
    tone_count: u32,
    bytes: Vec<u8>,
    /// The bits of the next byte, after a leading 1.
    shift: u16,
    /// Pulses since the last silence that were part of no block.
    spare: u32,
    /// Pulses since a tone that led to no block, until the next silence. More than a few are another loader's data.
    after_tone: Option<u32>,
    /// A pilot tone has broken off, and neither its block nor silence has come yet.
    pilot_is_open: bool,
    lone_tone: bool,
    missed_data: bool,
}

impl Listener {
    /// Any longer pulse is silence.
    const LONGEST: u32 = 20_000;

    fn is_idle(&self) -> bool {
        matches!(self.state, State::Tone)
    }

    fn hear(&mut self, length: u32) -> Option<Vec<u8>> {
        let length = length.min(Self::LONGEST);
        match self.state {
            State::Tone => self.hear_tone(length),
            State::Sync => (self.state, self.shift) = (State::Bits(None), 1),
            // Pairs of the ROM's 0, 1 and pilot last 1710, 3420 and 4336 T-states.
            State::Bits(None) if length < self.tone_pair * 3 / 4 => self.state = State::Bits(Some(length)),
            State::Bits(Some(first)) if (26..92).contains(&((first + length) * 100 / self.tone_pair)) => {
                self.push_bit((first + length) * 100 / self.tone_pair >= 59);
            }
            State::Bits(half) => {
                // A recording may fade into silence with no edge to end its very last bit.
                if let Some(first) = half.filter(|_| self.shift >= 0x80) {
                    self.push_bit(first * 200 / self.tone_pair >= 59);
                }
                self.state = State::Tone;
                self.missed_data |= self.bytes.len() == 1;
                if self.bytes.is_empty() {
                    self.end_lone_tone(length);
                }
                return Some(std::mem::take(&mut self.bytes)).filter(|bytes| bytes.len() >= 2);
            }
        }
        None
    }

    fn hear_tone(&mut self, length: u32) {
        let pair = length + std::mem::replace(&mut self.previous, length);
        let rom_tone = self.tone_count >= TONE && (3500..5800).contains(&self.tone_pair);
        if rom_tone && (300..self.tone_pair / 4).contains(&length) {
            (self.state, self.tone_count, self.spare, self.after_tone) = (State::Sync, 0, 0, None);
            self.pilot_is_open = false;
        } else if length < Self::LONGEST && pair.abs_diff(self.tone_pair) <= self.tone_pair / 5 {
            self.tone_count = self.tone_count.saturating_add(1);
            self.tone_pair = (self.tone_pair * 7 + pair + 4) / 8;
        } else {
            // A click in a pilot tone is no loss, as long as the tone goes on.
            let is_silence = length == Self::LONGEST;
            let mut passed = if rom_tone { 1 } else { self.tone_count.saturating_add(1) };
            if let Some(count) = self.after_tone.map(|count| count.saturating_add(passed)) {
                self.missed_data |= count > SPARE_PULSES;
                self.after_tone = (!is_silence).then_some(count);
            } else if self.tone_count >= TONE && !rom_tone {
                self.end_lone_tone(length);
                passed = 1;
            }
            self.pilot_is_open |= rom_tone;
            self.lone_tone |= is_silence && std::mem::take(&mut self.pilot_is_open);
            let spare = if rom_tone { 1 } else { self.spare.saturating_add(passed) };
            self.spare = if is_silence && spare <= SPARE_PULSES { 0 } else { spare };
            (self.tone_pair, self.tone_count) = (pair, 0);
        }
    }

    /// Notes that a pulse of this length has ended a tone, and begun no block.
    fn end_lone_tone(&mut self, length: u32) {
        (self.lone_tone, self.after_tone) = (true, (length < Self::LONGEST).then_some(0));
    }

    fn push_bit(&mut self, bit: bool) {
        self.state = State::Bits(None);
        self.shift = self.shift << 1 | u16::from(bit);
        if self.shift > 0xFF {
            self.bytes.push(self.shift as u8);
            self.shift = 1;
        }
    }
}
