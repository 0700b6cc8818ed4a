//! Bounds-checked reading of little-endian fields, and size-checked unpacking.

use std::io::{self, Read};

use crate::Error;

/// A position in a file. Running out of bytes is an error that names the part being read and where it began.
#[derive(Clone, Debug)]
pub(crate) struct Reader<'a> {
    /// The file, cut off where this reader must stop.
    bytes: &'a [u8],
    offset: usize,
    part: &'static str,
    part_start: usize,
    /// The end is a length that the file declared, so running out is damage and not truncation.
    bounded: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { bytes, offset: 0, part, part_start: 0, bounded: false }
    }

    /// Names the part that starts here.
    pub fn begin(&mut self, part: &'static str) {
        (self.part, self.part_start) = (part, self.offset);
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn remaining(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn is_empty(&self) -> bool {
        self.offset == self.bytes.len()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let Some(taken) = self.remaining().get(..count) else { return Err(self.ran_out()) };
        self.offset += count;
        Ok(taken)
    }

    /// A reader of the next `count` bytes alone.
    pub fn section(&mut self, count: usize) -> Result<Self, Error> {
        let offset = self.offset;
        self.take(count)?;
        Ok(Self { bytes: &self.bytes[..self.offset], offset, bounded: true, ..*self })
    }

    /// A reader of the bytes that a 32-bit length counts.
    pub fn section32(&mut self) -> Result<Self, Error> {
        let length = self.u32()?;
        self.section(length as usize)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn u8(&mut self) -> Result<u8, Error> {
        Ok(self.array::<1>()?[0])
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u24(&mut self) -> Result<u32, Error> {
        self.array().map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]))
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn words(&mut self, count: usize) -> Result<Vec<u16>, Error> {
        Ok(self.take(count * 2)?.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect())
    }

    #[cold]
    fn ran_out(&self) -> Error {
        if self.bounded {
            Error::damaged(self.part_start, format!("{} is shorter than its contents need", self.part))
        } else {
            let (size, part) = (self.bytes.len(), self.part);
            Error::truncated(self.part_start, format!("the file is cut short: it ends inside {part}, at byte {size}"))
        }
    }
}

/// Appends little-endian words.
pub(crate) fn push_words(out: &mut Vec<u8>, words: &[u16]) {
    out.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// Why unpacking stopped early.
#[derive(Debug)]
pub(crate) enum UnpackError {
    PastLimit,
    /// The stream broke after yielding these bytes.
    Broken(Vec<u8>, io::Error),
}

/// Reads a decompressor to its end, never holding more than `limit` bytes.
pub(crate) fn unpack(mut stream: impl Read, limit: usize) -> Result<Vec<u8>, UnpackError> {
    let mut out = Vec::new();
    let mut chunk = [0; 32 << 10];
    loop {
        match stream.read(&mut chunk) {
            Ok(0) => {
                out.shrink_to_fit();
                return Ok(out);
            }
            Ok(count) if out.len() + count > limit => return Err(UnpackError::PastLimit),
            Ok(count) => {
                if out.capacity() - out.len() < count {
                    out.reserve_exact(out.len().max(count).min(limit - out.len()));
                }
                out.extend_from_slice(&chunk[..count]);
            }
            Err(error) => return Err(UnpackError::Broken(out, error)),
        }
    }
}
