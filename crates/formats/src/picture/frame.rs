//! The picture on the television, border included, as palette indices.

use super::{Screen, decode};
use crate::{Error, ErrorKind, Format};

/// Red, green and blue for colours 0 to 7, and then for the same colours bright.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut index = 0;
    while index < 16 {
        let level = if index < 8 { 192 } else { 255 };
        palette[index as usize] = [(index >> 1 & 1) * level, (index >> 2 & 1) * level, (index & 1) * level];
        index += 1;
    }
    palette
};

const PIXELS: usize = Frame::WIDTH * Frame::HEIGHT;

/// The palette index that a colour stands for. Emulators draw normal colours at anything from 170 to 216.
pub(super) fn colour_number([red, green, blue]: [u8; 3]) -> u8 {
    let on = |channel: u8| u8::from(channel >= 112);
    u8::from(red.max(green).max(blue) >= 236) << 3 | on(green) << 2 | on(red) << 1 | on(blue)
}

/// One frame: indices into [`PALETTE`], row by row. Bright black is stored as 0. The default is all black.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame(Box<[u8; PIXELS]>);

impl Default for Frame {
    fn default() -> Self {
        Self(Box::new([0; PIXELS]))
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame(CRC {:08X})", crc32fast::hash(self.pixels()))
    }
}

impl Frame {
    /// The width in pixels.
    pub const WIDTH: usize = 320;
    /// The height in pixels.
    pub const HEIGHT: usize = 240;
    /// The paper's left edge.
    pub const PAPER_X: usize = 32;
    /// The paper's top edge.
    pub const PAPER_Y: usize = 24;

    /// The palette indices.
    pub fn pixels(&self) -> &[u8; PIXELS] {
        &self.0
    }

    /// The palette indices, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [u8; PIXELS] {
        &mut self.0
    }

    /// A screen inside a border of one colour, with FLASH in its first phase.
    pub fn from_screen(screen: &Screen, border: u8) -> Self {
        let mut frame = Self(Box::new([border & 7; PIXELS]));
        for (y, row) in frame.0.chunks_mut(Self::WIDTH).skip(Self::PAPER_Y).take(Screen::HEIGHT).enumerate() {
            for (x, pixel) in row[Self::PAPER_X..][..Screen::WIDTH].iter_mut().enumerate() {
                *pixel = screen.colour(x, y);
            }
        }
        frame
    }

    /// Reads a 320 x 240 PNG of any colour type. Colours are matched by number, so the shades that another emulator
    /// uses compare equal to ours.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let (width, height) = decode::size(bytes, Format::Png)?;
        if (width, height) != (Self::WIDTH, Self::HEIGHT) {
            let cause = format!("the picture is {width} x {height}, but a frame is {} x {}", Self::WIDTH, Self::HEIGHT);
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let mut frame = Self::default();
        decode::pixels(bytes, Format::Png, &mut |x, y, [red, green, blue, _]| {
            frame.0[y * Self::WIDTH + x] = colour_number([red, green, blue]);
        })?;
        Ok(frame)
    }

    /// The frame as a PNG with a palette.
    pub fn to_png(&self) -> Vec<u8> {
        indexed_png(PALETTE.as_flattened(), &self.0.map(|index| index & 15))
    }

    /// If the frames differ: in how many pixels, the first of them as (x, y), and a PNG that shows them in red on a
    /// dim copy of this frame.
    pub fn difference(&self, other: &Self) -> Option<(usize, (usize, usize), Vec<u8>)> {
        const MARK: u8 = 16;
        let pairs = || self.0.iter().zip(other.0.iter());
        let first = pairs().position(|(ours, theirs)| ours != theirs)?;
        let marked: Vec<u8> = pairs().map(|(ours, theirs)| if ours == theirs { ours & 15 } else { MARK }).collect();
        let dim = PALETTE.map(|[red, green, blue]| [red / 10 + green / 5 + blue / 16; 3]);
        let picture = indexed_png(&[dim.as_flattened(), &[255, 0, 0]].concat(), &marked);
        let count = marked.iter().filter(|&&index| index == MARK).count();
        Some((count, (first % Self::WIDTH, first / Self::WIDTH), picture))
    }
}

fn indexed_png(palette: &[u8], indices: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut encoder = png::Encoder::new(&mut out, Frame::WIDTH as u32, Frame::HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(indices).and(writer.finish()));
    written.expect("a frame of indices can always be encoded into memory");
    out
}
