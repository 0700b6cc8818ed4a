//! Gathers a picture's pixels, turns it upright and scales it. Colours are in linear light, where mixing is averaging.

use super::Screen;

/// Red, green and blue, from 0 to 1.
pub(super) type Light = [f32; 3];

const GAMMA: f32 = 2.2;
/// A larger picture is averaged down by a whole factor as it arrives.
const WORKING_SIDE: usize = 1280;

pub(super) fn to_light(channel: u8) -> f32 {
    (f32::from(channel) / 255.0).powf(GAMMA)
}

pub(super) fn to_channel(light: f32) -> u8 {
    (light.max(0.0).powf(1.0 / GAMMA) * 255.0).round() as u8
}

pub(super) struct Image {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Light>,
}

/// A picture being decoded. It holds sums of darkness, so that a pixel that is transparent or absent is white.
pub(super) struct Raster {
    darkness: Image,
    source: (usize, usize),
    factor: usize,
    table: [f32; 256],
}

impl Raster {
    pub fn new(source: (usize, usize)) -> Self {
        let factor = source.0.max(source.1).div_ceil(WORKING_SIDE);
        let darkness = Image::from_fn(source.0.div_ceil(factor), source.1.div_ceil(factor), |_, _| [0.0; 3]);
        Self { darkness, source, factor, table: std::array::from_fn(|channel| 1.0 - to_light(channel as u8)) }
    }

    pub fn add(&mut self, x: usize, y: usize, [red, green, blue, alpha]: [u8; 4]) {
        let sums = &mut self.darkness.pixels[y / self.factor * self.darkness.width + x / self.factor];
        for (sum, channel) in sums.iter_mut().zip([red, green, blue]) {
            *sum += self.table[usize::from(channel)] * (f32::from(alpha) / 255.0);
        }
    }

    pub fn finish(self) -> Image {
        let span = |index: usize, side: usize| self.factor.min(side - index * self.factor);
        Image::from_fn(self.darkness.width, self.darkness.height, |x, y| {
            let count = (span(x, self.source.0) * span(y, self.source.1)) as f32;
            self.darkness.get(x, y).map(|sum| (1.0 - sum / count).max(0.0))
        })
    }
}

impl Image {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Light) -> Self {
        Self { width, height, pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect() }
    }

    pub fn get(&self, x: usize, y: usize) -> Light {
        self.pixels[y * self.width + x]
    }

    /// Undoes an Exif orientation: 2 to 4 are mirrors and a half turn, and 5 to 8 the same with the axes swapped.
    pub fn upright(self, orientation: u8) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let swapped = orientation >= 5;
        let (width, height) = if swapped { (self.height, self.width) } else { (self.width, self.height) };
        Self::from_fn(width, height, |x, y| {
            let (x, y) = if swapped { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.get(x, y)
        })
    }

    /// The picture as large as fits the screen with its proportions kept, in the middle of a black screen.
    pub fn fitted(&self) -> Self {
        let scale = (Screen::WIDTH as f32 / self.width as f32).min(Screen::HEIGHT as f32 / self.height as f32);
        let columns = coverage(self.width, scale, Screen::WIDTH);
        let rows = coverage(self.height, scale, Screen::HEIGHT);
        Self::from_fn(Screen::WIDTH, Screen::HEIGHT, |x, y| {
            let mut sum = [0.0; 3];
            for (&(y, tall), &(x, wide)) in rows[y].iter().flat_map(|row| columns[x].iter().map(move |c| (row, c))) {
                sum = std::array::from_fn(|channel| sum[channel] + self.get(x, y)[channel] * tall * wide);
            }
            sum
        })
    }
}

/// For each pixel along one side of the screen, the source pixels that it covers and the share of each.
fn coverage(source: usize, scale: f32, screen: usize) -> Vec<Vec<(usize, f32)>> {
    let used = ((source as f32 * scale).round() as usize).clamp(1, screen);
    let margin = (screen - used) / 2;
    // In units of which a source pixel has `used` and a screen pixel has `source`, every boundary is whole.
    let covered = |index: usize| {
        let (start, end) = (index * source, (index + 1) * source);
        let share = |pixel: usize| (end.min((pixel + 1) * used) - start.max(pixel * used)) as f32 / source as f32;
        (start / used..end.div_ceil(used)).map(|pixel| (pixel, share(pixel))).collect()
    };
    (0..screen).map(|at| at.checked_sub(margin).filter(|&index| index < used).map_or(Vec::new(), covered)).collect()
}
