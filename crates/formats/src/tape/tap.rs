//! TAP: the bytes of each block that the ROM saved, each after a 16-bit length. There is no signature.

use std::io::Write;

use super::block::{Block, Data};
use super::builder::Builder;
use super::decode::RomBlocks;
use super::{Header, Tape, checksum_is_good, flow};
use crate::bytes::Reader;
use crate::{Error, MAX_FILE_SIZE, Warning};

/// The silence after each block, which the format leaves to the player.
pub(super) const PAUSE_MS: u16 = 1000;

/// How much some bytes look like a TAP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    /// The lengths add up, or the first block's checksum does. Chance can do as much.
    Possible,
    Certain,
}

fn next_block<'a>(file: &mut Reader<'a>) -> Result<&'a [u8], Error> {
    file.begin("a block");
    let length = file.u16()?;
    file.take(length.into())
}

pub(crate) fn likeness(bytes: &[u8]) -> Likeness {
    let mut file = Reader::new(bytes, "a block");
    let (mut good, mut bad, mut empty, mut starts_well, mut adds_up) = (0, 0, 0, false, true);
    while adds_up && !file.is_empty() {
        match next_block(&mut file) {
            Ok([]) => empty += 1,
            Ok(block) if good + bad + empty < 8 && Header::parse(block).is_some() => return Likeness::Certain,
            // Runs of zeros have a good checksum too, and screens and snapshots are full of them.
            Ok(block) if checksum_is_good(block) && block.iter().any(|&byte| byte != 0) => {
                starts_well |= good + bad == 0;
                good += 1;
            }
            Ok(_) => bad += 1,
            Err(_) => adds_up = false,
        }
    }
    if adds_up && bad == 0 && good > empty {
        Likeness::Certain
    } else if (starts_well && empty <= good) || (adds_up && good + bad > empty) {
        Likeness::Possible
    } else {
        Likeness::None
    }
}

pub(crate) fn read(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
    let mut file = Reader::new(bytes, "a block");
    let mut tape = Builder::default();
    let mut read_blocks = || {
        while !file.is_empty() {
            let offset = file.offset();
            if !tape.entries.is_empty() && is_padding(file.remaining()) {
                let count = file.remaining().len();
                let what = if count == 1 { "1 stray byte".into() } else { format!("{count} bytes of padding") };
                warnings.push(Warning::at(offset, format!("ignoring {what} after the last block")));
                break;
            }
            let block = next_block(&mut file)?;
            let pause_ms = if block.is_empty() { 0 } else { PAUSE_MS };
            tape.push(offset, None, Block::Data(Data::standard(block.to_vec(), pause_ms)))?;
        }
        Ok(())
    };
    let ending = read_blocks();
    if ending.is_ok() && !tape.has_signal() {
        return Err(Error::damaged(0, "the tape holds no data"));
    }
    tape.finish(ending, warnings)
}

/// Whether the rest of a file is one byte repeated, as XMODEM and disk sectors leave it. Only its ends are looked at,
/// so that asking at every block stays cheap.
fn is_padding(rest: &[u8]) -> bool {
    rest.iter().take(1024).chain(rest.iter().rev().take(1024)).all(|&byte| byte == rest[0])
}

pub(super) fn write(tape: &Tape, out: &mut impl Write) -> Result<Vec<Warning>, Error> {
    let mut warnings = Vec::new();
    let mut file = Vec::new();
    let mut blocks = RomBlocks::all(tape);
    let mut numbered = blocks.by_ref().enumerate().peekable();
    while let Some((number, (index, bytes))) = numbered.next() {
        let Ok(length) = u16::try_from(bytes.len()) else {
            let cause = format!("block {} has {} bytes, and a block in a TAP holds 65535", index + 1, bytes.len());
            return Err(Error::cannot_hold(cause));
        };
        if !checksum_is_good(&bytes) && !matches!(tape.entries[index].block, Block::Data(_)) {
            warnings.push(Warning::new(format!("block {} of the TAP was decoded with a bad checksum", number + 1)));
        }
        if let Some(header) = Header::parse(&bytes)
            && !numbered.peek().is_some_and(|(_, (_, next))| header.announces(next))
        {
            let (number, length) = (number + 1, header.length);
            warnings.push(Warning::new(format!(
                "block {number} of the TAP is a header ({header}), but no data block of {length} bytes follows it"
            )));
        }
        file.extend(length.to_le_bytes());
        file.extend(bytes);
        if file.len() > MAX_FILE_SIZE {
            return Err(Error::too_large("the TAP would be", MAX_FILE_SIZE));
        }
    }
    if let Some(index) = blocks.first_unread() {
        return Err(Error::cannot_hold(format!(
            "block {} has a signal that the ROM cannot load, such as turbo data, which TAP cannot hold; convert to .tzx \
             or .wav",
            index + 1
        )));
    }
    if file.is_empty() && !tape.is_empty() {
        return Err(Error::cannot_hold("the tape has no block that the ROM can load, and TAP holds nothing else"));
    }
    if blocks.passed_noise() {
        warnings
            .push(Warning::new("sound between the blocks is left out: it may be noise, or data for another loader"));
    }
    if blocks.passed_tone() {
        warnings.push(Warning::new("a tone with no data after it is left out"));
    }
    warnings.extend(losses(tape));
    if tape.entries.iter().any(|entry| matches!(entry.block, Block::Note(..) | Block::Stop { .. })) {
        warnings.push(Warning::new("TAP has no place for the tape's notes and stop marks, so they are left out"));
    }
    out.write_all(&file)?;
    Ok(warnings)
}

/// What is lost by writing a tape out in the order that it plays.
pub(super) fn losses(tape: &Tape) -> Vec<Warning> {
    let mut played = vec![false; tape.len()];
    flow::cursors(&tape.entries).take(tape.route.steps).for_each(|cursor| played[cursor.block] = true);
    let skipped = tape.entries.iter().zip(played).position(|(entry, played)| !played && entry.block.is_signal());
    let skipped =
        skipped.map(|index| format!("blocks that the tape jumps over are left out, from block {}", index + 1));
    let endless = tape.route.cycle.map(|_| "the tape goes round for ever, and is written out once".to_owned());
    skipped.into_iter().chain(endless).map(Warning::new).collect()
}
