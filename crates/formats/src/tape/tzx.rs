//! Reads TZX 1.20: a 10-byte header, then blocks that each start with an ID.

use super::block::{Bits, Block, Data, Pilot, Polarity, Run, Samples, Symbol, Symbols};
use super::builder::Builder;
use super::{Tape, csw, tzx_notes};
use crate::bytes::Reader;
use crate::{Error, MAX_FILE_SIZE, Warning};

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";

/// Block IDs.
pub(super) mod id {
    pub const STANDARD: u8 = 0x10;
    pub const TURBO: u8 = 0x11;
    pub const TONE: u8 = 0x12;
    pub const PULSES: u8 = 0x13;
    pub const PURE_DATA: u8 = 0x14;
    pub const DIRECT: u8 = 0x15;
    pub const C64_ROM: u8 = 0x16;
    pub const C64_TURBO: u8 = 0x17;
    pub const CSW: u8 = 0x18;
    pub const GENERALIZED: u8 = 0x19;
    pub const PAUSE: u8 = 0x20;
    pub const GROUP_START: u8 = 0x21;
    pub const GROUP_END: u8 = 0x22;
    pub const JUMP: u8 = 0x23;
    pub const LOOP_START: u8 = 0x24;
    pub const LOOP_END: u8 = 0x25;
    pub const CALL: u8 = 0x26;
    pub const RETURN: u8 = 0x27;
    pub const SELECT: u8 = 0x28;
    pub const STOP_48K: u8 = 0x2A;
    pub const SET_LEVEL: u8 = 0x2B;
    pub const TEXT: u8 = 0x30;
    pub const MESSAGE: u8 = 0x31;
    pub const ARCHIVE: u8 = 0x32;
    pub const HARDWARE: u8 = 0x33;
    pub const EMULATION: u8 = 0x34;
    pub const CUSTOM: u8 = 0x35;
    pub const SNAPSHOT: u8 = 0x40;
    pub const KANSAS_CITY: u8 = 0x4B;
    pub const GLUE: u8 = 0x5A;
}

pub(crate) fn read(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
    let mut file = Reader::new(bytes, "the TZX header");
    let [.., major, minor] = file.array::<10>()?;
    if major > 1 {
        return Err(Error::unsupported(8, format!("TZX version {major}.{minor} is not supported; version 1 is")));
    }
    if file.is_empty() {
        return Err(Error::truncated(file.offset(), "the file ends after the TZX header, with no blocks"));
    }
    let mut parser = Parser { file, tape: Builder::default(), room: MAX_FILE_SIZE };
    let ending = parser.read_blocks();
    warnings.extend(parser.tape.entries.iter().filter_map(tzx_notes::warning).take(5));
    let has_signal = parser.tape.has_signal();
    let tape = parser.tape.finish(ending, warnings)?;
    if has_signal { Ok(tape) } else { Err(Error::truncated(bytes.len(), "the file ends without any pulses or data")) }
}

struct Parser<'a> {
    file: Reader<'a>,
    tape: Builder,
    /// How many more bytes the file's blocks may unpack to.
    room: usize,
}

impl Parser<'_> {
    fn read_blocks(&mut self) -> Result<(), Error> {
        while !self.file.is_empty() {
            let offset = self.file.offset();
            self.file.begin("a block");
            match self.file.u8()? {
                id::SET_LEVEL => {
                    let level = self.file.section32()?.u8()? != 0;
                    self.tape.push(offset, Some(level), Block::SetLevel)?;
                }
                id => {
                    let block = self.read_block(id, offset)?;
                    self.tape.push(offset, None, block)?;
                }
            }
        }
        Ok(())
    }

    fn read_block(&mut self, id: u8, offset: usize) -> Result<Block, Error> {
        let file = &mut self.file;
        let here = self.tape.entries.len();
        // A place before the first block becomes one far past the last, which is refused later.
        let target = |distance: u16| here.checked_add_signed((distance as i16).into()).unwrap_or(usize::MAX);
        Ok(match id {
            id::STANDARD => {
                let (pause_ms, length) = (file.u16()?, file.u16()?);
                Block::Data(Data::standard(file.take(length.into())?.to_vec(), pause_ms))
            }
            id::TURBO => {
                let (length, sync, zero, one) = (file.u16()?, [file.u16()?, file.u16()?], file.u16()?, file.u16()?);
                let pilot = Some(Pilot { length, sync, count: file.u16()? });
                let (used, pause_ms) = (file.u8()?, file.u16()?);
                Block::Data(Data { pilot, zero, one, bits: read_bits(file, used)?, tail: 0, pause_ms })
            }
            id::TONE => Block::Pulses(vec![Run { length: file.u16()?.into(), count: file.u16()? }]),
            id::PULSES => {
                let count = file.u8()?;
                let lengths = file.words(count.into())?;
                Block::Pulses(lengths.into_iter().map(|length| Run { length: length.into(), count: 1 }).collect())
            }
            id::PURE_DATA => {
                let (zero, one, used, pause_ms) = (file.u16()?, file.u16()?, file.u8()?, file.u16()?);
                Block::Data(Data { pilot: None, zero, one, bits: read_bits(file, used)?, tail: 0, pause_ms })
            }
            id::DIRECT => {
                let (period, pause_ms, used) = (file.u16()?, file.u16()?, file.u8()?);
                Block::Samples(Samples { period, pause_ms, bits: read_bits(file, used)? })
            }
            id::CSW => Block::Recording(csw::read_tzx_block(&mut file.section32()?, offset, &mut self.room)?),
            id::GENERALIZED => Block::Symbols(read_generalized(&mut file.section32()?, offset, &mut self.room)?.into()),
            id::PAUSE => match file.u16()? {
                0 => Block::Stop { only_48k: false },
                pause_ms => Block::Pause(pause_ms),
            },
            id::JUMP => Block::Jump(target(file.u16()?)),
            id::LOOP_START => Block::LoopStart(file.u16()?),
            id::LOOP_END => Block::LoopEnd,
            id::CALL => {
                let count = file.u16()?.into();
                spend(&mut self.room, count * size_of::<usize>(), offset)?;
                Block::Call(file.words(count)?.into_iter().map(target).collect())
            }
            id::RETURN => Block::Return,
            id::SELECT => {
                let length = file.u16()?;
                let mut menu = file.section(length.into())?;
                let (mut targets, mut texts) = (Vec::new(), Vec::new());
                for _ in 0..menu.u8()? {
                    targets.push(target(menu.u16()?));
                    let length = menu.u8()?;
                    texts.push(menu.take(length.into())?.to_vec());
                }
                spend(&mut self.room, texts.len() * SMALL_ITEM_COST, offset)?;
                Block::Select(targets, texts)
            }
            id::STOP_48K => {
                file.section32()?;
                Block::Stop { only_48k: true }
            }
            _ => {
                let length = note_length(id, &mut file.clone())?;
                Block::Note(id, file.take(length)?.to_vec())
            }
        })
    }
}

/// The memory that a symbol or a menu item takes, however short it is in the file.
pub(super) const SMALL_ITEM_COST: usize = 64;

/// Counts memory that blocks take beyond their size in the file, so that the limit on unpacking covers it.
pub(super) fn spend(room: &mut usize, bytes: usize, offset: usize) -> Result<(), Error> {
    *room =
        room.checked_sub(bytes).ok_or_else(|| Error::too_large("the unpacked tape is", MAX_FILE_SIZE).at(offset))?;
    Ok(())
}

fn read_bits(file: &mut Reader, used: u8) -> Result<Bits, Error> {
    let length = file.u24()?;
    Ok(Bits::new(file.take(length as usize)?.to_vec(), used))
}

/// The length of the body of a block that makes no sound.
fn note_length(id: u8, body: &mut Reader) -> Result<usize, Error> {
    let start = body.offset();
    let rest = match id {
        id::GROUP_END => 0,
        id::GROUP_START | id::TEXT => body.u8()?.into(),
        id::MESSAGE => body.array::<2>()?[1].into(),
        id::ARCHIVE => body.u16()?.into(),
        id::HARDWARE => u32::from(body.u8()?) * 3,
        id::EMULATION => 8,
        id::CUSTOM => body.take(16).and_then(|_| body.u32())?,
        id::SNAPSHOT => body.u8().and_then(|_| body.u24())?,
        id::GLUE => 9,
        // Every block added since version 1.10 starts with its length, so that old readers can pass over it.
        _ => body.u32()?,
    };
    Ok((body.offset() - start).saturating_add(rest as usize))
}

fn read_generalized(body: &mut Reader, offset: usize, room: &mut usize) -> Result<Symbols, Error> {
    let mut block = Symbols { pause_ms: body.u16()?, ..Symbols::default() };
    let (pilot_count, pilot_shape) = (body.u32()?, body.array()?);
    let (count, shape) = (body.u32()?, body.array()?);
    if pilot_count > 0 {
        block.pilot_alphabet = read_alphabet(body, pilot_shape)?;
        for _ in 0..pilot_count {
            block.pilot.push((body.u8()?, body.u16()?));
        }
    }
    if count > 0 {
        block.alphabet = read_alphabet(body, shape)?;
        let bits = u64::from(count) * u64::from(Symbols::width(block.alphabet.len()));
        block.data = body.take(bits.div_ceil(8) as usize)?.to_vec();
        block.count = count;
    }
    spend(room, (block.pilot_alphabet.len() + block.alphabet.len() + 2) * SMALL_ITEM_COST, offset)?;
    Ok(block)
}

fn read_alphabet(body: &mut Reader, [most_pulses, size]: [u8; 2]) -> Result<Vec<Symbol>, Error> {
    let read_symbol = |_| {
        let polarity = [Polarity::Edge, Polarity::Same, Polarity::Low, Polarity::High][usize::from(body.u8()? & 3)];
        let mut pulses = body.words(most_pulses.into())?;
        // A zero ends a symbol that is shorter than the longest.
        pulses.truncate(pulses.iter().take_while(|&&length| length != 0).count());
        Ok(Symbol { polarity, pulses })
    };
    (0..if size == 0 { 256 } else { u16::from(size) }).map(read_symbol).collect()
}
