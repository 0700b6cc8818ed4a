//! Finds the edges in a recording, as the EAR input's circuit would.
//!
//! A cassette's signal is rounded, noisy, off-centre and of any volume. It is smoothed, centred, and passed through a
//! trigger whose dead band follows the volume. Edges are timed between samples, so that low sample rates still load.

use super::block::Recording;

/// Pulses are stored in units of 10 T-states, which fits those of the ROM in a byte each.
const UNITS_A_SECOND: u32 = 350_000;
/// How fast each of two centring stages follows the signal, in seconds: slow beside a pulse, fast beside mains hum.
const CENTRING_TIME: f32 = 0.0012;
/// How fast the dead band follows the volume.
const VOLUME_TIME: f32 = 0.01;
/// Each of two smoothing stages; together they take out hiss above about 5 kHz.
const SMOOTHING_TIME: f32 = 0.000_025;
/// No loader's pulse lasts this long, in seconds.
const LONGEST_PULSE: f64 = 0.0012;

/// A first-order low-pass filter.
#[derive(Clone, Copy)]
struct Follower {
    value: f32,
    gain: f32,
}

impl Follower {
    fn new(start: f32, seconds: f32, rate: u32) -> Self {
        Self { value: start, gain: 1.0 - (-1.0 / (seconds * rate as f32)).exp() }
    }

    fn follow(&mut self, input: f32) -> f32 {
        let change = (input - self.value) * self.gain;
        // Without this, long silence decays into denormal numbers, which are very slow.
        self.value = if change.abs() < 1e-12 { input } else { self.value + change };
        self.value
    }
}

/// The samples without their hiss, their hum and their offset from zero.
fn conditioned(samples: impl Iterator<Item = f32> + Clone, rate: u32) -> impl Iterator<Item = f32> {
    let start = samples.clone().next().unwrap_or(0.0);
    let mut smoothing = [Follower::new(start, SMOOTHING_TIME, rate); 2];
    let mut centring = [start, 0.0].map(|start| Follower::new(start, CENTRING_TIME, rate));
    samples.map(move |sample| {
        let smooth = smoothing.iter_mut().fold(sample, |value, stage| stage.follow(value));
        centring.iter_mut().fold(smooth, |value, centre| value - centre.follow(value))
    })
}

/// The root mean square of the part of a channel that could be a tape's signal.
pub(super) fn strength(samples: impl Iterator<Item = f32> + Clone, rate: u32) -> f32 {
    let add = |(sum, count): (f64, f64), value: f32| (sum + f64::from(value * value), count + 1.0);
    let (sum, count) = conditioned(samples, rate).fold((0.0, 0.0), add);
    (sum / count.max(1.0)).sqrt() as f32
}

/// Returns the pulses, and whether the first is high.
pub(super) fn find(samples: impl Iterator<Item = f32> + Clone, rate: u32, strength: f32) -> (Recording, bool) {
    let mut edges =
        Edges { recording: Recording { rate: UNITS_A_SECOND, lengths: Vec::new(), pause_ms: 0 }, rate, last: 0 };
    let Some([low, high]) = two_levels(samples.clone()) else {
        trigger(conditioned(samples, rate), strength, &mut edges);
        return (edges.recording, false);
    };
    // A square wave made by a program needs no cleaning, and may have pulses too short to survive it.
    let mut levels = samples.map(|sample| sample > (low + high) / 2.0);
    let starts_high = levels.next().unwrap_or(false);
    let (mut level, mut count) = (starts_high, 1.0);
    for next in levels {
        if std::mem::replace(&mut level, next) != next {
            edges.mark(count);
        }
        count += 1.0;
    }
    edges.mark(count);
    (edges.recording, starts_high)
}

/// The lower and higher value, if the samples have only two.
fn two_levels(mut samples: impl Iterator<Item = f32>) -> Option<[f32; 2]> {
    let first = samples.next()?;
    let second = samples.find(|&sample| sample != first)?;
    samples.all(|sample| sample == first || sample == second).then_some([first.min(second), first.max(second)])
}

struct Edges {
    recording: Recording,
    rate: u32,
    /// The time of the last edge, in units.
    last: u64,
}

impl Edges {
    /// Ends a pulse at a time given in samples.
    fn mark(&mut self, time: f64) {
        let now = ((time * f64::from(UNITS_A_SECOND) / f64::from(self.rate)).round() as u64).max(self.last + 1);
        self.recording.push(u32::try_from(now - self.last).unwrap_or(u32::MAX));
        self.last = now;
    }
}

fn trigger(signal: impl Iterator<Item = f32>, strength: f32, edges: &mut Edges) {
    let longest = LONGEST_PULSE * f64::from(edges.rate);
    let mut volume = Follower::new(0.0, VOLUME_TIME, edges.rate);
    // `sign` makes the level being held positive, so that one set of comparisons serves for both.
    let (mut sign, mut previous, mut now) = (-1.0, 0.0, 0.0);
    let mut edge_at = 0.0;
    // When the signal last fell back into the dead band.
    let mut released_at = None;
    for value in signal {
        let band = (0.3 * volume.follow(value.abs())).max(0.12 * strength).max(1e-6);
        let (before, after) = (previous * sign, value * sign);
        let crossing =
            |level: f32| now - 1.0 + f64::from(((before - level) / (before - after).max(1e-9)).clamp(0.0, 1.0));
        if after > band {
            released_at = None;
        } else if before > band {
            released_at = Some(crossing(band));
        }
        // A block's last pulse may fall to silence rather than swing to the other level. That is its closing edge.
        let faded = released_at.filter(|&at| at - edge_at < longest && now - at > longest);
        if let Some(at) = faded.or_else(|| (after < -band).then(|| crossing(-band))) {
            edges.mark(at);
            (sign, edge_at, released_at) = (-sign, at, None);
        }
        (previous, now) = (value, now + 1.0);
    }
    edges.mark(now);
}
