//! Chooses two colours for each cell, and which pixels take which.

use super::frame::colour_number;
use super::raster::{Image, Light, to_channel, to_light};
use super::screen::{cell_of, cell_pixels, cells};
use super::{Frame, PALETTE, Screen};

/// How many mixtures of two colours are tried, less one.
const STEPS: usize = 16;
/// How much an error in hue counts beside one in lightness.
const HUE_WEIGHT: f32 = 0.7;
/// How much the speckle of a dithered mixture counts against it.
const SPECKLE_WEIGHT: f32 = 0.02;
/// Dots that differ in hue, such as red among cyan, stand out far more than their average suggests.
const HUE_SPECKLE_WEIGHT: f32 = 0.12;
/// What a cell pays for each neighbour with other colours, so that an even area does not become a patchwork.
const SEAM_WEIGHT: f32 = 0.05;
/// A colour with less hue than this is grey.
const GREY_HUE: f32 = 0.015;
/// Dithering in true linear light leaves shadows nearly bare at this resolution, so it mixes in a milder curve.
const MIXING_POWER: f32 = 0.7;

/// The paper of a picture that is a Spectrum's display, perhaps with a border and magnified by a whole number.
pub(super) fn screenshot(image: &Image) -> Option<Screen> {
    // Paper alone, our own frame, and the borders that other emulators draw.
    let shapes = [(Screen::WIDTH, Screen::HEIGHT), (Frame::WIDTH, Frame::HEIGHT), (320, 256), (352, 288)];
    let fits = |&(width, height): &(usize, usize)| {
        image.width.is_multiple_of(width) && image.height == image.width / width * height
    };
    shapes.into_iter().filter(fits).find_map(|(width, height)| {
        let scale = image.width / width;
        let number = |x: usize, y: usize| spectrum_colour(image.get(x, y));
        let mut places = (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y)));
        if !places.all(|(x, y)| number(x, y).is_some_and(|n| number(x - x % scale, y - y % scale) == Some(n))) {
            return None;
        }
        let (left, top) = ((width - Screen::WIDTH) / 2, (height - Screen::HEIGHT) / 2);
        let colour = |x: usize, y: usize| number((left + x) * scale, (top + y) * scale).unwrap_or(0);
        let pair = |(column, row)| exact_pair(cell_pixels(column, row).map(|(x, y)| colour(x, y)));
        let Some(pairs) = cells().map(pair).collect::<Option<Vec<_>>>() else {
            // A program that races the beam shows more colours in a cell than screen memory can hold.
            let light = |x: usize, y: usize| PALETTE[usize::from(colour(x, y))].map(to_light);
            return Some(photograph(&Image::from_fn(Screen::WIDTH, Screen::HEIGHT, light)));
        };
        Some(Screen::from_cells(&pairs, |x, y| colour(x, y) != pairs[cell_of(x, y)][0]))
    })
}

/// The palette index of a colour whose channels are each off or at one Spectrum-like level.
fn spectrum_colour(light: Light) -> Option<u8> {
    let rgb = light.map(to_channel);
    let level = rgb.into_iter().max()?;
    rgb.iter().all(|&channel| channel < 8 || (channel >= 168 && level - channel < 8)).then(|| colour_number(rgb))
}

fn exact_pair(mut colours: impl Iterator<Item = u8>) -> Option<[u8; 2]> {
    let first = colours.next()?;
    let second = colours.find(|&colour| colour != first).unwrap_or(first);
    let one_brightness = first == 0 || second == 0 || first & 8 == second & 8;
    (one_brightness && colours.all(|colour| colour == first || colour == second)).then_some([first, second])
}

/// A colour in the space where dots are taken to mix.
fn mixable(light: Light) -> Light {
    light.map(|channel| channel.powf(MIXING_POWER))
}

fn luma([red, green, blue]: Light) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// Lightness and two hue differences, scaled so that plain distance is roughly what the eye sees.
fn appearance(mixed: Light) -> [f32; 3] {
    let seen = mixed.map(|channel| channel.powf(0.8));
    let lightness = luma(seen);
    [lightness, (seen[0] - lightness) * HUE_WEIGHT, (seen[2] - lightness) * HUE_WEIGHT * 0.8]
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    x * x + y * y + z * z
}

/// Two colours that one cell can show.
struct Pair {
    colours: [u8; 2],
    lumas: [f32; 2],
    /// How each mixture looks, and the cost of its speckle.
    mixtures: [([f32; 3], f32); STEPS + 1],
}

impl Pair {
    fn new(colours: [u8; 2]) -> Self {
        let [a, b] = colours.map(|colour| mixable(PALETTE[usize::from(colour)].map(to_light)));
        let looks = [a, b].map(appearance);
        let [hue_a, hue_b] = looks.map(|[_, red, blue]| [0.0, red, blue]);
        let clash = if colours[0] == 0 { 0.0 } else { distance(hue_a, hue_b) };
        let speckle = SPECKLE_WEIGHT * distance(looks[0], looks[1]) + HUE_SPECKLE_WEIGHT * clash;
        let mixtures = std::array::from_fn(|step| {
            let share = step as f32 / STEPS as f32;
            let mixed = std::array::from_fn(|channel| a[channel] + (b[channel] - a[channel]) * share);
            (appearance(mixed), speckle * share * (1.0 - share))
        });
        Self { colours, lumas: [luma(a), luma(b)], mixtures }
    }

    fn is_grey(&self) -> bool {
        self.colours.iter().all(|colour| matches!(colour & 7, 0 | 7))
    }

    /// The cost of the mixture nearest to a colour.
    fn cost(&self, wanted: [f32; 3]) -> f32 {
        self.mixtures.iter().map(|&(look, speckle)| distance(look, wanted) + speckle).fold(f32::MAX, f32::min)
    }
}

/// Converts a picture of 256 x 192.
pub(super) fn photograph(image: &Image) -> Screen {
    let shade = |colour: u8, bright: u8| if colour == 0 { 0 } else { colour | bright };
    let darker_first = (0..8).flat_map(|high| (0..high).map(move |low| (low, high)));
    let pairs = darker_first.flat_map(|(low, high)| [0, 8].map(|bright| [shade(low, bright), shade(high, bright)]));
    let pairs: Vec<Pair> = pairs.map(Pair::new).collect();

    let costs_in = |(column, row)| {
        let looks: Vec<_> = cell_pixels(column, row).map(|(x, y)| appearance(mixable(image.get(x, y)))).collect();
        // Sparse blue dots are nearer to a very dark grey than any white ones, but a grey picture should stay grey.
        let is_grey = looks.iter().all(|[_, red, blue]| red.abs().max(blue.abs()) < GREY_HUE);
        let cost = |pair: &Pair| looks.iter().map(|&look| pair.cost(look)).sum();
        pairs.iter().map(|pair| if is_grey && !pair.is_grey() { f32::MAX } else { cost(pair) }).collect()
    };
    let chosen = choose(&pairs, &cells().map(costs_in).collect::<Vec<_>>());
    let lighter = diffuse(image, &chosen);
    let colours: Vec<[u8; 2]> = chosen.iter().map(|pair| pair.colours).collect();
    Screen::from_cells(&colours, |x, y| lighter[y * Screen::WIDTH + x])
}

/// Gives each cell its cheapest pair, then lets cells lean towards their neighbours where that costs little.
fn choose<'a>(pairs: &'a [Pair], costs: &[Vec<f32>]) -> Vec<&'a Pair> {
    let cheapest =
        |cost: &dyn Fn(usize) -> f32| (0..pairs.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
    let mut chosen: Vec<usize> = costs.iter().map(|costs| cheapest(&|pair| costs[pair])).collect();
    let seam = |a: usize, b: usize| (0..2).filter(|&end| pairs[a].colours[end] != pairs[b].colours[end]).count() as f32;
    for (cell, (column, row)) in (0..4).flat_map(|_| cells().enumerate()) {
        let beside =
            [(column.wrapping_sub(1), row), (column + 1, row), (column, row.wrapping_sub(1)), (column, row + 1)];
        let beside = beside.into_iter().filter(|&(x, y)| x < Screen::WIDTH / 8 && y < Screen::HEIGHT / 8);
        let seams = |pair: usize| beside.clone().map(|(x, y)| seam(pair, chosen[cell_of(x * 8, y * 8)])).sum::<f32>();
        // Leaning never more than doubles a cell's error, so a cell that can be exact stays so.
        let most = 2.0 * costs[cell][cheapest(&|pair| costs[cell][pair])] + 1e-4;
        chosen[cell] = cheapest(&|pair| {
            if costs[cell][pair] > most { f32::MAX } else { costs[cell][pair] + SEAM_WEIGHT * seams(pair) }
        });
    }
    chosen.into_iter().map(|pair| &pairs[pair]).collect()
}

/// Floyd-Steinberg dithering of lightness alone, to and fro. What a cell's colours cannot show is dropped rather than
/// passed on, or it would bleed into the next cell.
fn diffuse(image: &Image, chosen: &[&Pair]) -> Vec<bool> {
    let mut lighter = vec![false; Screen::WIDTH * Screen::HEIGHT];
    let mut below = [0.0; Screen::WIDTH + 2];
    for y in 0..Screen::HEIGHT {
        let mut errors = std::mem::replace(&mut below, [0.0; Screen::WIDTH + 2]);
        for step in 0..Screen::WIDTH {
            let x = if y % 2 == 0 { step } else { Screen::WIDTH - 1 - step };
            let (behind, ahead) = if y % 2 == 0 { (x, x + 2) } else { (x + 2, x) };
            let [dark, light] = chosen[cell_of(x, y)].lumas;
            let share = ((luma(mixable(image.get(x, y))) - dark) / (light - dark)).clamp(0.0, 1.0);
            // A colour that is all but exact stays flat, so that line art and the black bars get no stray dots.
            let wanted = if (0.02..0.98).contains(&share) { share + errors[x + 1] } else { share.round() };
            lighter[y * Screen::WIDTH + x] = wanted >= 0.5;
            let error = (wanted - f32::from(wanted >= 0.5)) / 16.0;
            errors[ahead] += error * 7.0;
            below[behind] += error * 3.0;
            below[x + 1] += error * 5.0;
            below[ahead] += error;
        }
    }
    lighter
}
