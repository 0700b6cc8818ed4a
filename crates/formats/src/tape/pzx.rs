//! Reads PZX 1.0: tagged blocks, each of which states the level that it starts at.
//!
//! A pilot tone and the data after it are separate blocks in the file. They are joined here when they are in the ROM's
//! encoding, so that they load at once and convert as any other data block does.

use super::block::{Bits, Block, Data, Pilot, Polarity, Run, Symbol, Symbols};
use super::builder::Builder;
use super::tzx::{id, spend};
use super::{Tape, tzx_notes};
use crate::bytes::Reader;
use crate::{Error, MAX_FILE_SIZE, Warning};

pub(crate) const SIGNATURE: &[u8] = b"PZXT";
/// In a 32-bit field, the bit that gives the starting level.
const HIGH: u32 = 1 << 31;

pub(crate) fn read(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
    let mut file = Reader::new(bytes, "the PZX header");
    let mut tape = Builder::default();
    let mut room = MAX_FILE_SIZE;
    let mut read_blocks = || {
        while !file.is_empty() {
            let offset = file.offset();
            let tag = file.array()?;
            read_block(tag, &mut file.section32()?, offset, &mut tape, &mut room)?;
            file.begin("a block");
        }
        Ok(())
    };
    let ending = read_blocks();
    if ending.is_ok() && !tape.has_signal() {
        return Err(Error::truncated(bytes.len(), "the file ends without any pulses or data"));
    }
    tape.finish(ending, warnings)
}

fn read_block(
    tag: [u8; 4],
    body: &mut Reader,
    offset: usize,
    tape: &mut Builder,
    room: &mut usize,
) -> Result<(), Error> {
    match &tag {
        b"PZXT" => {
            let [major, minor] = body.array()?;
            if major > 1 {
                let cause = format!("PZX version {major}.{minor} is not supported; version 1 is");
                return Err(Error::unsupported(offset + 8, cause));
            }
            archive_note(body.remaining()).map_or(Ok(()), |note| tape.push(offset, None, note))
        }
        b"PULS" => {
            spend(room, body.remaining().len() * 3, offset)?;
            tape.push(offset, Some(false), Block::Pulses(read_runs(body)?))
        }
        b"DATA" => read_data(body, offset, tape),
        b"PAUS" => {
            let field = body.u32()?;
            tape.push(offset, Some(field & HIGH != 0), Block::Hold(field & !HIGH))
        }
        b"STOP" => tape.push(offset, None, Block::Stop { only_48k: body.u16()? == 1 }),
        b"BRWS" => {
            let text = body.remaining();
            let text = tzx_notes::encode(&String::from_utf8_lossy(&text[..text.len().min(1024)]));
            tape.push(offset, None, Block::Note(id::TEXT, text))
        }
        _ => Ok(()),
    }
}

/// The header's strings, a title and then keys and values, as a TZX archive block.
fn archive_note(info: &[u8]) -> Option<Block> {
    let mut strings = info[..info.len().min(0x4000)].split(|&byte| byte == 0).map(String::from_utf8_lossy);
    let title = strings.next().filter(|title| !title.is_empty()).map(|title| (0, title));
    let pairs = std::iter::from_fn(|| {
        let (key, value) = (strings.next()?, strings.next()?);
        let field = tzx_notes::ARCHIVE_FIELDS.iter().position(|&name| name == key);
        Some((field.map_or(tzx_notes::COMMENT_FIELD, |field| field as u8), value))
    });
    let fields = title.into_iter().chain(pairs).take(255);
    let fields: Vec<Vec<u8>> = fields.map(|(field, text)| [vec![field], tzx_notes::encode(&text)].concat()).collect();
    let body = [vec![fields.len() as u8], fields.concat()].concat();
    (!fields.is_empty()).then(|| Block::Note(id::ARCHIVE, [&(body.len() as u16).to_le_bytes(), &body[..]].concat()))
}

fn read_runs(body: &mut Reader) -> Result<Vec<Run>, Error> {
    let mut runs = Vec::new();
    while !body.is_empty() {
        // A word above 0x8000 is a repeat count. After that, one with its top bit set starts a 31-bit length.
        let first = body.u16()?;
        let (count, word) = if first > 0x8000 { (first & 0x7FFF, body.u16()?) } else { (1, first) };
        let length = if word >= 0x8000 { u32::from(word & 0x7FFF) << 16 | u32::from(body.u16()?) } else { word.into() };
        runs.push(Run { length, count });
    }
    runs.shrink_to_fit();
    Ok(runs)
}

fn read_data(body: &mut Reader, offset: usize, tape: &mut Builder) -> Result<(), Error> {
    let (field, tail, [zero_count, one_count]) = (body.u32()?, body.u16()?, body.array()?);
    let (level, count) = (field & HIGH != 0, field & !HIGH);
    let (zero, one) = (body.words(zero_count.into())?, body.words(one_count.into())?);
    let data = body.take(count.div_ceil(8) as usize)?.to_vec();
    match (&zero[..], &one[..]) {
        (&[zero, zero_again], &[one, one_again]) if (zero, one) == (zero_again, one_again) => {
            let mut data = Data { pilot: None, zero, one, bits: Bits::new(data, (count % 8) as u8), tail, pause_ms: 0 };
            let Some((pilot, offset)) = take_pilot(tape, level) else {
                return tape.push(offset, Some(level), Block::Data(data));
            };
            data.pilot = Some(pilot);
            tape.push(offset, Some(level ^ (pilot.count % 2 == 1)), Block::Data(data))
        }
        _ => {
            let alphabet = [zero, one].map(|pulses| Symbol { polarity: Polarity::Edge, pulses }).into();
            let symbols = Symbols { alphabet, count, data, tail, ..Symbols::default() };
            tape.push(offset, Some(level), Block::Symbols(symbols.into()))
        }
    }
}

/// Removes a tone and two sync pulses from the end of the tape, if they lead into data that starts at `level`.
fn take_pilot(tape: &mut Builder, level: bool) -> Option<(Pilot, usize)> {
    let entry = tape.entries.last_mut()?;
    let Block::Pulses(runs) = &mut entry.block else { return None };
    let ends_high = runs.iter().fold(false, |high, run| high ^ (run.count % 2 == 1));
    let (tone, sync, used) = match runs[..] {
        [.., tone, Run { length: first, count: 1 }, Run { length: second, count: 1 }] => (tone, [first, second], 3),
        [.., tone, Run { length, count: 2 }] => (tone, [length; 2], 2),
        _ => return None,
    };
    let short = |length: u32| u16::try_from(length).ok();
    let pilot = Pilot { length: short(tone.length)?, count: tone.count, sync: [short(sync[0])?, short(sync[1])?] };
    if ends_high != level || tone.count < 2 {
        return None;
    }
    runs.truncate(runs.len() - used);
    let offset = entry.offset as usize;
    if runs.iter().all(|run| run.length == 0) {
        tape.entries.pop();
    }
    Some((pilot, offset))
}
