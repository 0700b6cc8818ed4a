//! The programs that are timed, each as a snapshot at the start of a frame.

use std::path::Path;

use anyhow::{Result, bail};
use zx48_formats::{Media, Snapshot};
use zx48_session::{Content, Program, Session, Settings};

pub struct Workload {
    pub name: String,
    pub start: Snapshot,
    /// Whether this is one of ours, on which any exact machine ends with the same screen.
    pub is_ours: bool,
}

const PAINTER_START: u16 = 0x6000;

/// Runs in contended RAM. Each pass rewrites the bitmap, scrolls the attributes, and flips the border and speaker.
#[rustfmt::skip]
const PAINTER: &[u8] = &[
    0x21, 0x00, 0x40, // pass:  LD HL,0x4000
    0x3A, 0xB0, 0x5C, //        LD A,(23728)
    0x3C,             //        INC A
    0x32, 0xB0, 0x5C, //        LD (23728),A
    0x4F,             //        LD C,A
    0x06, 0x20,       // row:   LD B,32
    0x7D,             // cell:  LD A,L
    0x81,             //        ADD A,C
    0xAC,             //        XOR H
    0x77,             //        LD (HL),A
    0x23,             //        INC HL
    0x10, 0xF9,       //        DJNZ cell
    0x0F,             //        RRCA
    0xE6, 0x17,       //        AND 0x17
    0xD3, 0xFE,       //        OUT (254),A
    0x7C,             //        LD A,H
    0xFE, 0x58,       //        CP 0x58
    0x38, 0xED,       //        JR C,row
    0x79,             //        LD A,C
    0x54,             //        LD D,H
    0x5D,             //        LD E,L
    0x23,             //        INC HL
    0x01, 0xFF, 0x02, //        LD BC,767
    0xED, 0xB0,       //        LDIR
    0x12,             //        LD (DE),A
    0x18, 0xD6,       //        JR pass
];

pub fn ours() -> Result<Vec<Workload>> {
    let painter: Vec<String> = PAINTER.iter().map(u8::to_string).collect();
    let screen = format!(
        "10 FOR a={PAINTER_START} TO {}: READ b: POKE a,b: NEXT a: RANDOMIZE USR {PAINTER_START}\n20 DATA {}",
        usize::from(PAINTER_START) + PAINTER.len() - 1,
        painter.join(",")
    );
    let sources = [("basic", include_str!("basic.bas")), ("screen", &screen), ("idle", "10 PRINT \"idle\": PAUSE 0")];
    let started = |(name, source): (&str, &str)| {
        let mut session = open(source)?;
        session.run_frames(100);
        Ok(Workload { name: name.into(), start: session.machine().snapshot(), is_ours: true })
    };
    sources.into_iter().map(started).collect()
}

/// From text to a machine that is about to run the first statement.
pub fn open(source: &str) -> Result<Session> {
    let listing = zx48_basic::compile(source.as_bytes(), &Default::default())?;
    let mut session = Session::new(zx48_roms::SPECTRUM_48K, Settings::default());
    session.open(&Program::new("bench", Content::Listing(listing.into())))?;
    Ok(session)
}

pub fn from_file(path: &Path) -> Result<Workload> {
    let Media::Snapshot(start) = zx48_formats::read(&std::fs::read(path)?, &path.to_string_lossy())?.media else {
        bail!("it is not a snapshot");
    };
    Ok(Workload { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), start, is_ours: false })
}
