//! Screen memory: a bitmap in the ULA's order, then an attribute for each cell of 8 x 8 pixels.

/// The 6,912 bytes from address 16384, which are also a whole SCR file.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen(Box<[u8; Screen::SIZE]>);

const BITMAP_SIZE: usize = 6144;
const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;

impl Screen {
    /// The size in bytes.
    pub const SIZE: usize = 6912;
    /// The width in pixels.
    pub const WIDTH: usize = 256;
    /// The height in pixels.
    pub const HEIGHT: usize = 192;

    /// Wraps screen memory.
    pub fn from_bytes(bytes: [u8; Self::SIZE]) -> Self {
        Self(Box::new(bytes))
    }

    /// The screen memory.
    pub fn bytes(&self) -> &[u8; Self::SIZE] {
        &self.0
    }

    /// Whether any cell has FLASH set.
    pub fn flashes(&self) -> bool {
        self.0[BITMAP_SIZE..].iter().any(|attribute| attribute & FLASH != 0)
    }

    /// The [`PALETTE`](crate::PALETTE) index of a pixel, with FLASH in its first phase.
    pub(super) fn colour(&self, x: usize, y: usize) -> u8 {
        let attribute = self.0[attribute_offset(x / 8, y / 8)];
        let ink = self.0[bitmap_offset(x / 8, y)] << (x % 8) & 0x80 != 0;
        let colour = if ink { attribute } else { attribute >> 3 } & 7;
        if attribute & BRIGHT != 0 && colour != 0 { colour + 8 } else { colour }
    }

    /// Builds a screen from each cell's two palette indices, which must agree in brightness or be black, and a test
    /// for the pixels that take the second. The commoner colour becomes the paper, as programs expect.
    pub(super) fn from_cells(pairs: &[[u8; 2]], second: impl Fn(usize, usize) -> bool) -> Self {
        let mut bytes = [0; Self::SIZE];
        for ((column, row), &[a, b]) in cells().zip(pairs) {
            let bits = cell_pixels(column, row).fold(0u64, |bits, (x, y)| bits << 1 | u64::from(second(x, y)));
            let (paper, ink, bits) = if bits.count_ones() > 32 { (b, a, !bits) } else { (a, b, bits) };
            // A plain cell gets an ink that shows, in case something is printed there.
            let contrasting = if paper & 7 >= 4 { 0 } else { 7 };
            let ink = if bits == 0 { contrasting } else { ink };
            let bright = if (ink | paper) & 8 != 0 { BRIGHT } else { 0 };
            bytes[attribute_offset(column, row)] = bright | (paper & 7) << 3 | ink & 7;
            for (line, byte) in bits.to_be_bytes().into_iter().enumerate() {
                bytes[bitmap_offset(column, row * 8 + line)] = byte;
            }
        }
        Self::from_bytes(bytes)
    }
}

impl std::fmt::Debug for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Screen(CRC {:08X})", crc32fast::hash(self.bytes()))
    }
}

/// The column and row of every cell, in reading order.
pub(super) fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..24 * 32).map(|index| (index % 32, index / 32))
}

/// Where a pixel's cell comes in [`cells`].
pub(super) fn cell_of(x: usize, y: usize) -> usize {
    y / 8 * 32 + x / 8
}

/// The position of every pixel in a cell, in reading order.
pub(super) fn cell_pixels(column: usize, row: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..64).map(move |index| (column * 8 + index % 8, row * 8 + index / 8))
}

/// The screen is three bands. Each stores the top line of all its cells, then their second lines, and so on.
fn bitmap_offset(column: usize, y: usize) -> usize {
    (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | column
}

fn attribute_offset(column: usize, row: usize) -> usize {
    BITMAP_SIZE + row * 32 + column
}
