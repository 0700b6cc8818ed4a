//! Makes files byte by byte, without the crate's own writers, and plays tapes.

use std::io::{Cursor, Write};

use flate2::Compression;
use zx48_formats::{Error, Media, Playhead, Snapshot, Tape, TapeEvent, TapeFormat, read, rom_block};

pub const MS: u32 = 3500;

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Bytes after their 32-bit length.
pub fn counted(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_le_bytes(), body].concat()
}

pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

/// The header and data of `SAVE "demo" CODE 32768,40`.
pub fn demo_blocks() -> Vec<Vec<u8>> {
    let header = [&b"\x03demo      "[..], &words(&[40, 32768, 32768])].concat();
    vec![rom_block(0, &header), rom_block(255, &noise(1, 40))]
}

pub fn tap(blocks: &[Vec<u8>]) -> Vec<u8> {
    blocks.iter().flat_map(|block| [words(&[block.len() as u16]), block.clone()].concat()).collect()
}

pub fn tzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14".to_vec(), blocks.concat()].concat()
}

/// A TZX block: its ID, some words, and then any bytes.
pub fn block(id: u8, fields: &[u16], rest: &[u8]) -> Vec<u8> {
    [&[id], &words(fields)[..], rest].concat()
}

pub fn standard(bytes: &[u8], pause_ms: u16) -> Vec<u8> {
    block(0x10, &[pause_ms, bytes.len() as u16], bytes)
}

/// Block 0x11 from six timings, or 0x14 from two.
pub fn data(timings: &[u16], used_bits: u8, pause_ms: u16, bytes: &[u8]) -> Vec<u8> {
    let rest = [&[used_bits], &words(&[pause_ms, bytes.len() as u16])[..], &[0], bytes].concat();
    block(if timings.len() == 6 { 0x11 } else { 0x14 }, timings, &rest)
}

pub fn tone(length: u16, count: u16) -> Vec<u8> {
    block(0x12, &[length, count], &[])
}

pub fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag.to_vec(), counted(body)].concat()
}

pub fn pzx(chunks: &[Vec<u8>]) -> Vec<u8> {
    [chunk(b"PZXT", b"\x01\x00Title\0Author\0Nobody"), chunks.concat()].concat()
}

pub fn pzx_data(bits: u32, high: bool, tail: u16, zero: &[u16], one: &[u16], bytes: &[u8]) -> Vec<u8> {
    let head =
        [&(bits | u32::from(high) << 31).to_le_bytes()[..], &words(&[tail]), &[zero.len() as u8, one.len() as u8]];
    chunk(b"DATA", &[&head.concat(), &words(zero), &words(one), bytes].concat())
}

/// A block as the ROM saves it, in PZX.
pub fn pzx_rom_block(bytes: &[u8]) -> Vec<u8> {
    let pilot = chunk(b"PULS", &words(&[0x8000 + if bytes[0] < 128 { 8063 } else { 3223 }, 2168, 667, 735]));
    let data = pzx_data(bytes.len() as u32 * 8, true, 945, &[855; 2], &[1710; 2], bytes);
    [pilot, data, chunk(b"PAUS", &3_500_000u32.to_le_bytes())].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A tape's pulses in CSW's encoding, at 44,100 Hz.
pub fn csw_pulses(tape: &Tape) -> Vec<u8> {
    let (mut time, mut written) = (0, 0);
    let encode = |(_, length): (bool, u32)| {
        time += u64::from(length);
        let samples = (time * 44_100 / 3_500_000 - written) as u32;
        written += u64::from(samples);
        u8::try_from(samples).map_or([&[0], &samples.to_le_bytes()[..]].concat(), |short| vec![short])
    };
    signal(tape).into_iter().flat_map(encode).collect()
}

pub fn csw(version: u8, compressed: bool, pulses: &[u8]) -> Vec<u8> {
    let fields = match version {
        1 => [&[1, 1][..], &words(&[44_100]), &[1, 0, 0, 0, 0]].concat(),
        _ => [&[2, 0][..], &words(&[44_100, 0, 0, 0]), &[1 + u8::from(compressed), 0, 3], &[b'x'; 16 + 3]].concat(),
    };
    [b"Compressed Square Wave\x1A".to_vec(), fields, if compressed { zlib(pulses) } else { pulses.to_vec() }].concat()
}

#[track_caller]
pub fn tape(file: &[u8]) -> Tape {
    match read(file, "").map(|opened| opened.media) {
        Ok(Media::Tape(tape)) => tape,
        other => panic!("not a tape: {other:?}"),
    }
}

#[track_caller]
pub fn snapshot(file: &[u8], name: &str) -> Snapshot {
    match read(file, name).map(|opened| opened.media) {
        Ok(Media::Snapshot(snapshot)) => snapshot,
        other => panic!("not a snapshot: {other:?}"),
    }
}

#[track_caller]
pub fn refusal(file: &[u8], name: &str) -> Error {
    read(file, name).map(|opened| opened.format).unwrap_err()
}

/// A tape's file, and the warnings that come with it.
#[track_caller]
pub fn written(tape: &Tape, format: TapeFormat) -> (Vec<u8>, Vec<String>) {
    let mut file = Vec::new();
    let warnings = tape.write_to(format, &mut file).unwrap();
    (file, warnings.iter().map(ToString::to_string).collect())
}

pub fn events_from(mut playhead: Playhead, tape: &Tape) -> Vec<TapeEvent> {
    std::iter::repeat_with(|| playhead.next(tape)).take_while(|&event| event != TapeEvent::End).collect()
}

/// The level and length of each stretch between two edges.
pub fn signal(tape: &Tape) -> Vec<(bool, u32)> {
    let mut merged: Vec<(bool, u32)> = Vec::new();
    for event in events_from(Playhead::default(), tape) {
        match (event, merged.last_mut()) {
            (TapeEvent::Pulse { level, length }, Some(last)) if last.0 == level => last.1 += length,
            (TapeEvent::Pulse { level, length }, _) => merged.push((level, length)),
            _ => {}
        }
    }
    merged
}

pub fn lengths(tape: &Tape) -> Vec<u32> {
    signal(tape).into_iter().map(|(_, length)| length).collect()
}

/// Block 0x19 with a pilot of two symbols, then data from an alphabet of three, which takes two bits a symbol.
pub fn generalized() -> Vec<u8> {
    let head = [&words(&[0, 2, 0])[..], &[2, 2], &words(&[4, 0]), &[2, 3]].concat();
    let pilot = [block(0, &[100, 0], &[]), block(0, &[20, 30], &[]), block(0, &[3], &[]), block(1, &[1], &[])].concat();
    let alphabet = [block(1, &[5, 6], &[]), block(2, &[7, 0], &[]), block(3, &[8, 9], &[])].concat();
    block(0x19, &[], &counted(&[head, pilot, alphabet, vec![0b00_10_01_01]].concat()))
}

/// A TZX with one of every kind of block.
pub fn every_block() -> Vec<u8> {
    let recording = [&words(&[5, 44_100])[..], &[0, 2], &words(&[3, 0]), &zlib(&[10, 20, 30])].concat();
    tzx(&[
        block(0x30, &[], b"\x05a\x1B[2J"),
        block(0x32, &[9], b"\x01\x02\x06Andr\xE9\r"),
        block(0x33, &[], &[1, 0, 1, 0]),
        block(0x21, &[], b"\x02go"),
        standard(&demo_blocks()[0], 10),
        block(0x22, &[], &[]),
        data(&[1000, 300, 310, 400, 800, 50], 3, 2, &[0xA5, 0xE0]),
        block(0x24, &[3], &[]),
        tone(500, 3),
        block(0x25, &[], &[]),
        block(0x26, &[2, 2, 2], &[]),
        block(0x23, &[3], &[]),
        block(0x13, &[], &[2, 1, 1, 2, 2]),
        block(0x27, &[], &[]),
        data(&[200, 400], 8, 0, &[0x0F]),
        block(0x2B, &[1, 0], &[1]),
        generalized(),
        block(0x15, &[79, 3], &[4, 2, 0, 0, 0xF0, 0xA0]),
        block(0x20, &[7], &[]),
        block(0x20, &[0], &[]),
        block(0x2A, &[0, 0], &[]),
        block(0x28, &[6], b"\x01\x01\x00\x02B!"),
        block(0x31, &[], b"\x05\x02hi"),
        block(0x34, &[0; 4], &[]),
        block(0x35, &[], &[&b"POKEs           "[..], &counted(b"none")].concat()),
        block(0x6C, &[], &counted(b"future")),
        block(0x5A, &[], b"XTape!\x1A\x01\x14"),
        block(0x18, &[], &counted(&recording)),
    ])
}
