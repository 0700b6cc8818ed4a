//! Says what each block of a tape is, for people.

use std::time::Duration;

use super::block::{Block, Data, Entry, MILLISECOND};
use super::{Tape, seconds, tzx_notes};

/// A description of one block. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockInfo<'a> {
    /// What kind of block it is, such as "Turbo data".
    pub kind: &'static str,
    /// Its timings or its text, a line at a time. Blocks are numbered from 1 here.
    pub details: Vec<String>,
    /// Its bytes, if the file stores any.
    pub data: Option<&'a [u8]>,
    /// Whether it is in the ROM's encoding and near enough its speed, and so starts with a flag and ends with a checksum.
    pub for_rom: bool,
    /// How long it plays, pause included.
    pub duration: Duration,
    /// Where it starts in its file.
    pub offset: usize,
}

impl Tape {
    /// Describes a block, counting from 0.
    pub fn block_info(&self, index: usize) -> Option<BlockInfo<'_>> {
        let entry = self.entries.get(index)?;
        let (kind, details) = describe(entry);
        let (data, for_rom) = match &entry.block {
            Block::Data(data) => (Some(&data.bits.bytes[..]), data.suits_rom()),
            Block::Symbols(symbols) if symbols.count > 0 => (Some(&symbols.data[..]), false),
            _ => (None, false),
        };
        let (duration, offset) = (seconds(self.duration_of(index)), entry.offset as usize);
        Some(BlockInfo { kind, details, data, for_rom, duration, offset })
    }

    /// The ROM blocks that the file stores only as pulses, each with the index of the tape block in which it starts.
    pub fn decoded_blocks(&self) -> impl Iterator<Item = (usize, Vec<u8>)> + '_ {
        let stored = |index: usize, bytes: &[u8]| matches!(&self.entries[index].block, Block::Data(data) if data.bits.bytes == bytes);
        super::decode::RomBlocks::all(self).filter(move |(index, bytes)| !stored(*index, bytes))
    }
}

fn describe(entry: &Entry) -> (&'static str, Vec<String>) {
    let place = |target: &usize| format!("block {}", target + 1);
    let (kind, line) = match &entry.block {
        Block::Data(data) if data.is_standard() => return ("Standard data", vec![]),
        Block::Data(data) => (if data.pilot.is_some() { "Turbo data" } else { "Pure data" }, timings(data)),
        Block::Pulses(runs) => match runs[..] {
            [run] if run.count != 1 => ("Tone", format!("{} pulses of {} T", run.count, run.length)),
            _ => ("Pulses", format!("{} pulses", runs.iter().map(|run| u64::from(run.count)).sum::<u64>())),
        },
        Block::Symbols(block) => {
            ("Generalized data", format!("{} symbols from an alphabet of {}", block.count, block.alphabet.len()))
        }
        Block::Samples(samples) => {
            ("Direct recording", format!("{} samples of {} T", samples.bits.len(), samples.period))
        }
        Block::Recording(recording) => {
            let pulses = std::iter::successors(recording.pulse_at(0), |&(_, next)| recording.pulse_at(next));
            ("Recording", format!("{} pulses", pulses.count()))
        }
        Block::Pause(pause_ms) => ("Pause", format!("{pause_ms} ms")),
        Block::Hold(length) => ("Pause", format!("{} ms", length / MILLISECOND)),
        Block::Stop { only_48k: false } => return ("Stop the tape", vec![]),
        Block::Stop { only_48k: true } => ("Stop the tape", "on a 48K".into()),
        Block::SetLevel => ("Set level", if entry.level == Some(true) { "high" } else { "low" }.into()),
        Block::Jump(target) => ("Jump", format!("to {}", place(target))),
        Block::LoopStart(count) => ("Loop", format!("{count} times")),
        Block::LoopEnd => return ("Loop end", vec![]),
        Block::Call(targets) => ("Call", targets.iter().map(place).collect::<Vec<_>>().join(", ")),
        Block::Return => return ("Return", vec![]),
        Block::Select(targets, texts) => {
            let choices =
                targets.iter().zip(texts).map(|(to, text)| format!("{}: {}", place(to), tzx_notes::text(text)));
            return ("Menu", choices.collect());
        }
        Block::Note(id, body) => return tzx_notes::describe(*id, body),
    };
    (kind, vec![line])
}

fn timings(data: &Data) -> String {
    let lead = data.pilot.map(|p| format!("pilot {} x {} T, sync {}/{} T, ", p.count, p.length, p.sync[0], p.sync[1]));
    let last = (data.bits.unused > 0).then(|| format!(", {} bits of the last byte", 8 - data.bits.unused));
    format!("{}bits {}/{} T{}", lead.unwrap_or_default(), data.zero, data.one, last.unwrap_or_default())
}
