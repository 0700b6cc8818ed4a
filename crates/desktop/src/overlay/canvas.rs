//! Boxes and two sizes of text, drawn on a frame.

use zx48_basic::charset;
use zx48_formats::{Frame, PALETTE};
use zx48_machine::rom::address;

use crate::host::Point;

/// The Spectrum's colours that the overlay uses, and from 16 up its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black = 0,
    Red = 10,
    Green = 12,
    Cyan = 13,
    Yellow = 14,
    White = 15,
    Panel = 16,
    Rubber,
    Salmon,
    Grey,
}

/// Each number that can be in a frame with its overlay, as `0RGB`.
pub(crate) const COLOURS: [u32; 32] = {
    let mut colours = [0; 32];
    let mut index = 0;
    while index < PALETTE.len() {
        let [red, green, blue] = PALETTE[index];
        colours[index] = u32::from_be_bytes([0, red, green, blue]);
        index += 1;
    }
    colours[Colour::Panel as usize] = 0x14_161C;
    colours[Colour::Rubber as usize] = 0x3C_4858;
    colours[Colour::Salmon as usize] = 0xFF_9080;
    colours[Colour::Grey as usize] = 0xA8_B0BC;
    colours
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub(super) const WIDTH: i32 = Frame::WIDTH as i32;
pub(super) const HEIGHT: i32 = Frame::HEIGHT as i32;

impl Area {
    /// A strip right across the frame.
    pub const fn band(y: i32, height: i32) -> Self {
        Self { x: 0, y, width: WIDTH, height }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x) && (self.y..self.y + self.height).contains(&point.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Font {
    /// The ROM's, with each character as narrow as it can be.
    Normal,
    /// Capitals five pixels high, for what is printed on the keys.
    Tiny,
}

/// A character's rows, flush left, and its width.
type Glyph = ([u8; 8], i32);

impl Font {
    fn glyph(self, character: char) -> Glyph {
        let mut rows = [0; 8];
        if self == Self::Tiny {
            // Only the dollar sign reaches up into the first row.
            for (row, pixels) in rows.iter_mut().skip((character != '$').into()).zip(tiny(character).split(' ')) {
                *row = pixels.bytes().zip(0..).map(|(pixel, column)| u8::from(pixel == b'#') << (7 - column)).sum();
            }
        } else {
            let code = charset::from_char(character).filter(u8::is_ascii).unwrap_or(b'?');
            rows.copy_from_slice(
                &zx48_roms::SPECTRUM_48K[usize::from(address::FONT) + 8 * usize::from(code - b' ')..][..8],
            );
        }
        match rows.iter().fold(0, |all, row| all | row) {
            0 => (rows, if self == Self::Tiny { 1 } else { 3 }),
            all => {
                (rows.map(|row| row << all.leading_zeros()), 8 - (all.leading_zeros() + all.trailing_zeros()) as i32)
            }
        }
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|character| self.glyph(character).1 + 1).sum::<i32>() - 1
    }

    /// Breaks text into rows no wider than `width`, between words where it can.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut rows = vec![String::new()];
        for character in text.chars() {
            let row = rows.last_mut().expect("there is always a row");
            row.push(character);
            if self.width(row) > width {
                let rest =
                    row.split_off(row.rfind([' ', '/', '\\']).map_or(row.len() - character.len_utf8(), |at| at + 1));
                rows.push(rest);
            }
        }
        rows
    }
}

fn tiny(character: char) -> &'static str {
    match character {
        'A' => ".#. #.# ### #.# #.#",
        'B' => "##. #.# ##. #.# ##.",
        'C' => ".## #.. #.. #.. .##",
        'D' => "##. #.# #.# #.# ##.",
        'E' => "### #.. ##. #.. ###",
        'F' => "### #.. ##. #.. #..",
        'G' => ".## #.. #.# #.# .##",
        'H' => "#.# #.# ### #.# #.#",
        'I' => "# # # # #",
        'K' => "#.# #.# ##. #.# #.#",
        'L' => "#.. #.. #.. #.. ###",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".#. #.# #.# #.# .#.",
        'P' => "##. #.# ##. #.. #..",
        'Q' => ".#. #.# #.# ##. .##",
        'R' => "##. #.# ##. #.# #.#",
        'S' => ".## #.. .#. ..# ##.",
        'T' => "### .#. .#. .#. .#.",
        'U' => "#.# #.# #.# #.# ###",
        'V' => "#.# #.# #.# #.# .#.",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#.# #.# .#. #.# #.#",
        'Y' => "#.# #.# .#. .#. .#.",
        '$' => ".#. .## #.. .#. ..# ##. .#.",
        '#' => ".#.#. ##### .#.#. ##### .#.#.",
        '<' => "..# .#. #.. .#. ..#",
        '>' => "#.. .#. ..# .#. #..",
        '=' => "... ### ... ### ...",
        '←' => "..#... .#.... ###### .#.... ..#...",
        '→' => "...#.. ....#. ###### ....#. ...#..",
        '↑' => "..#.. .###. #.#.# ..#.. ..#..",
        '↓' => "..#.. ..#.. #.#.# .###. ..#..",
        _ => "",
    }
}

pub(super) struct Canvas<'a>(pub &'a mut Frame);

impl Canvas<'_> {
    pub fn fill(&mut self, area: Area, colour: Colour) {
        let [left, right] = [area.x, area.x + area.width].map(|x| x.clamp(0, WIDTH) as usize);
        for y in area.y.max(0)..(area.y + area.height).min(HEIGHT) {
            self.0.pixels_mut()[y as usize * Frame::WIDTH..][left..right.max(left)].fill(colour as u8);
        }
    }

    pub fn text(&mut self, mut x: i32, top: i32, text: &str, font: Font, colour: Colour) {
        for character in text.chars() {
            let (rows, width) = font.glyph(character);
            for (row, y) in rows.into_iter().zip(top - i32::from(font == Font::Tiny)..) {
                for column in (0..width).filter(|column| row << column & 0x80 != 0) {
                    self.fill(Area { x: x + column, y, width: 1, height: 1 }, colour);
                }
            }
            x += width + 1;
        }
    }

    pub fn centred(&mut self, middle: i32, top: i32, text: &str, font: Font, colour: Colour) {
        self.text(middle - (font.width(text) + 1) / 2, top, text, font, colour);
    }
}
