//! The 17-byte header that the ROM saves before each file, and the flag and checksum round every block.

use std::fmt::{self, Write};

const HEADER_FLAG: u8 = 0x00;
pub(super) const DATA_FLAG: u8 = 0xFF;
/// What the ROM stores in a parameter that is not in use.
const UNUSED: u16 = 0x8000;
/// The ASCII codes that the Spectrum draws differently.
const SPECIAL: [(u8, char); 3] = [(0x5E, '↑'), (0x60, '£'), (0x7F, '©')];

/// A block as the ROM saves it: the flag, the data, and a checksum of both.
pub fn rom_block(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[data.iter().fold(flag, |sum, byte| sum ^ byte)]].concat()
}

/// Whether a block, from flag to checksum, would pass the ROM's check.
pub fn checksum_is_good(block: &[u8]) -> bool {
    block.len() >= 2 && block.iter().fold(0, |sum, byte| sum ^ byte) == 0
}

/// What a file on tape holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderKind {
    /// BASIC, followed by its variables.
    Program {
        /// The line that it starts from once loaded.
        autostart: Option<u16>,
        /// The length without the variables.
        program_length: u16,
    },
    /// An array of numbers.
    NumberArray {
        /// The array's name when it was saved.
        letter: char,
    },
    /// An array of characters.
    CharacterArray {
        /// The array's name when it was saved, without the `$`.
        letter: char,
    },
    /// Bytes, which may be a screen.
    Code {
        /// Where they were saved from.
        address: u16,
    },
}

/// The header of a file on tape. It prints much as the `SAVE` that made it: `Program: "game" LINE 10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// What the file holds.
    pub kind: HeaderKind,
    /// The name in the Spectrum's character set, padded with spaces.
    pub raw_name: [u8; 10],
    /// The length of the data, without flag and checksum.
    pub length: u16,
}

impl Header {
    /// The name is cut to ten characters, and any that the Spectrum lacks become `?`.
    pub fn new(name: &str, kind: HeaderKind, length: u16) -> Self {
        let mut raw_name = [b' '; 10];
        for (byte, c) in raw_name.iter_mut().zip(name.chars()) {
            let plain = if (' '..='~').contains(&c) { c as u8 } else { b'?' };
            *byte = SPECIAL.iter().find(|&&(_, special)| special == c).map_or(plain, |&(code, _)| code);
        }
        Self { kind, raw_name, length }
    }

    /// Reads a block, from flag to checksum. It is `None` unless the ROM would accept it as a header.
    pub fn parse(block: &[u8]) -> Option<Self> {
        Self::parse_unchecked(block).filter(|_| checksum_is_good(block))
    }

    /// As [`Header::parse`], but whatever the checksum.
    pub fn parse_unchecked(block: &[u8]) -> Option<Self> {
        let &[HEADER_FLAG, kind, ref raw_name @ .., l0, l1, a0, a1, b0, b1, _] = block else { return None };
        let (first, second) = (u16::from_le_bytes([a0, a1]), u16::from_le_bytes([b0, b1]));
        let letter = char::from(a1 & 0x1F | 0x60);
        let letter = if letter.is_ascii_lowercase() { letter } else { '?' };
        let kind = match kind {
            // The ROM starts a program only if the top two bits of the line number are clear.
            0 => HeaderKind::Program { autostart: (first < 0x4000).then_some(first), program_length: second },
            1 => HeaderKind::NumberArray { letter },
            2 => HeaderKind::CharacterArray { letter },
            3 => HeaderKind::Code { address: first },
            _ => return None,
        };
        Some(Self { kind, raw_name: raw_name.try_into().ok()?, length: u16::from_le_bytes([l0, l1]) })
    }

    /// Whether a block, from flag to checksum, can be this header's data.
    pub fn announces(&self, block: &[u8]) -> bool {
        block.len() == usize::from(self.length) + 2 && Self::parse(block).is_none()
    }

    /// The header as a block, from flag to checksum.
    pub fn to_block(&self) -> Vec<u8> {
        let array = |marker: u8, letter: char| u16::from(letter as u8 & 0x1F | marker) << 8;
        let (kind, first, second) = match self.kind {
            HeaderKind::Program { autostart, program_length } => (0, autostart.unwrap_or(UNUSED), program_length),
            HeaderKind::NumberArray { letter } => (1, array(0x80, letter), UNUSED),
            HeaderKind::CharacterArray { letter } => (2, array(0xC0, letter), UNUSED),
            HeaderKind::Code { address } => (3, address, UNUSED),
        };
        let mut data = [&[kind], &self.raw_name[..]].concat();
        crate::bytes::push_words(&mut data, &[self.length, first, second]);
        rom_block(HEADER_FLAG, &data)
    }

    /// The name without its padding, safe to print: control codes, graphics and keywords appear as `\{N}`.
    pub fn name(&self) -> String {
        let mut name = String::new();
        for &byte in &self.raw_name {
            match SPECIAL.iter().find(|&&(code, _)| code == byte) {
                Some(&(_, special)) => name.push(special),
                None if (0x20..0x7F).contains(&byte) => name.push(byte.into()),
                None => _ = write!(name, "\\{{{byte}}}"),
            }
        }
        name.trim_end().to_owned()
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, length) = (self.name(), self.length);
        match self.kind {
            HeaderKind::Program { autostart: Some(line), .. } => write!(f, "Program: \"{name}\" LINE {line}"),
            HeaderKind::Program { .. } => write!(f, "Program: \"{name}\""),
            HeaderKind::NumberArray { letter } => write!(f, "Number array: \"{name}\" DATA {letter}()"),
            HeaderKind::CharacterArray { letter } => write!(f, "Character array: \"{name}\" DATA {letter}$()"),
            HeaderKind::Code { address } => write!(f, "Bytes: \"{name}\" CODE {address},{length}"),
        }
    }
}
