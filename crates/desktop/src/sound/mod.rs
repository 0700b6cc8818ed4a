//! Sound in real time.
//!
//! The host's clock paces the machine, and the sound card has a clock of its own. A short queue of samples lies
//! between them, and is kept at one length by making slightly more or fewer samples of each frame.

mod device;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use zx48_machine::Machine;
use zx48_session::Synthesiser;

use self::device::{Line, News};

/// What should be left in the queue when a frame's samples arrive, in seconds: how late a frame can be unheard.
const CUSHION: f64 = 0.028;
/// A frame that finds this much more than that is dropped.
const EXCESS: f64 = 0.020;
/// The most by which the pitch is bent: a twelfth of a semitone.
const MAX_BEND: f64 = 0.005;
/// The seconds in which an error in the queue's length is worked off.
const SETTLING: f64 = 4.0;
/// The share of each new reading in the queue's average length. The card takes its samples in lumps.
const SMOOTHING: f64 = 0.02;
/// How long the first frame waits for the device, so that a program's opening notes are not lost.
const FIRST_WAIT: Duration = Duration::from_millis(500);

/// Keeps the queue's length steady.
#[derive(Debug, Default)]
struct Governor {
    error: f64,
}

impl Governor {
    /// What to multiply the sample rate by for a frame that finds `queued` seconds waiting, or `None` to drop it.
    fn bend(&mut self, queued: f64) -> Option<f64> {
        self.error += (queued - CUSHION - self.error) * SMOOTHING;
        (queued < CUSHION + EXCESS).then(|| 1.0 - (self.error / SETTLING).clamp(-MAX_BEND, MAX_BEND))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoundStatistics {
    pub frames: u32,
    pub underruns: u32,
    /// The sum, over those frames, of the time from making their first sample to its being played.
    pub delays: Duration,
}

/// Plays a machine on the default sound device, which is opened when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Speaker {
    news: Option<Receiver<News>>,
    line: Option<Line>,
    has_complained: bool,
    synthesiser: Synthesiser,
    governor: Governor,
    pub statistics: SoundStatistics,
}

impl Speaker {
    /// Opens the device, unless that has been tried. Returns a notice the first time that there is none.
    pub fn connect(&mut self) -> Option<String> {
        let news = match &self.news {
            Some(news) => news.try_recv().ok(),
            None => self.news.insert(device::start()).recv_timeout(FIRST_WAIT).ok(),
        };
        let complaint = match news? {
            News::Opened(line) => {
                self.line = Some(line);
                return None;
            }
            News::Missing => "no sound device: playing on in silence",
            News::Lost => "the sound device has gone: playing on in silence until it is back",
        };
        self.line = None;
        (!std::mem::replace(&mut self.has_complained, true)).then(|| complaint.into())
    }

    pub fn play(&mut self, machine: &Machine, speed: f64, gain: f32) {
        let Some(Line { queue, rate, shared }) = &mut self.line else { return };
        let rate = f64::from(*rate);
        let mut queued = queue.buffer().capacity() - queue.slots();
        if !shared.is_playing.load(Relaxed) {
            self.governor = Governor::default();
            while (queued as f64) < CUSHION * rate && queue.push(0.0).is_ok() {
                queued += 1;
            }
        }
        if let Some(bend) = self.governor.bend(queued as f64 / rate) {
            let samples = self.synthesiser.frame(machine, rate * bend / speed);
            if let Ok(room) = queue.write_chunk_uninit(samples.len()) {
                room.fill_from_iter(samples.iter().map(|&sample| f32::from(sample) * gain / 32768.0));
            }
        }
        shared.is_playing.store(true, Relaxed);
        self.statistics.frames = self.statistics.frames.saturating_add(1);
        self.statistics.underruns += shared.underruns.swap(0, Relaxed);
        self.statistics.delays +=
            Duration::from_secs_f64(queued as f64 / rate) + Duration::from_micros(shared.delay_micros.load(Relaxed));
    }

    /// Lets the queue run dry without that being an underrun.
    pub fn rest(&mut self) {
        self.line.iter().for_each(|line| line.shared.is_playing.store(false, Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pace::FRAME;

    #[test]
    fn the_queue_stays_short_and_never_empties_when_the_cards_clock_is_off() {
        const LUMP: f64 = 1.0 / 64.0;
        for card in [0.999, 1.0, 1.001] {
            let (mut governor, mut queued, mut owed) = (Governor::default(), CUSHION, 0.0);
            for _ in 0..50 * 3600 {
                let bend = governor.bend(queued).expect("no frame is dropped");
                assert!((bend - 1.0).abs() < 0.002 && (0.015..0.045).contains(&queued), "{card} {bend} {queued}");
                owed += FRAME.as_secs_f64() * card;
                queued += FRAME.as_secs_f64() * bend - (owed - owed % LUMP);
                owed %= LUMP;
            }
        }
    }

    #[test]
    fn a_backlog_is_dropped_and_not_played_late() {
        assert_eq!(Governor::default().bend(0.1), None);
    }
}
