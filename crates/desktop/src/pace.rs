//! Keeps the machine to time.
//!
//! Each frame's deadline is the last one's plus a period, never the present plus a period, so oversleeping does not
//! add up.

use std::time::{Duration, Instant, SystemTime};

use zx48_machine::TStates;
use zx48_session::Seed;

use crate::options::Speed;

pub(crate) const FRAME: Duration = Duration::from_nanos(TStates::FRAME.0 * 1_000_000_000 / TStates::SECOND.0);
/// Less lost time than this is made up. More is a stall, and making that up would be a rush that nobody could play.
const STALL: Duration = Duration::from_millis(100);
/// The least time between two pictures while frames come faster than a screen shows them.
const REFRESH: Duration = Duration::from_millis(15);

/// FRAMES as it would be on a Spectrum that had been left on, so that `RANDOMIZE` differs from one run to the next.
pub fn clock_seed() -> Seed {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Seed::Frames((time.as_nanos() / FRAME.as_nanos()) as u16)
}

#[derive(Debug)]
pub(crate) struct Pacer {
    deadline: Instant,
    shown: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { deadline: now, shown: now }
    }

    /// Takes note of a frame that has just ended, and returns whether there is time to show it.
    pub fn end_frame(&mut self, now: Instant, speed: Speed) -> bool {
        let period = speed.multiple().map(|multiple| FRAME.div_f64(multiple));
        self.deadline = period.map(|period| self.deadline + period).filter(|&due| now <= due + STALL).unwrap_or(now);
        now.max(self.deadline) >= self.shown + REFRESH
    }

    /// Takes note that a picture has been shown, and returns when the next frame may start.
    pub fn shown(&mut self, now: Instant) -> Instant {
        self.shown = now.max(self.deadline);
        self.deadline
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs for a time in which a frame takes `work`, a picture `drawing`, and every sleep a millisecond too long.
    /// Returns the frames and the pictures.
    fn run(pacer: &mut Pacer, now: &mut Instant, millis: u64, speed: &str, drawing: u64) -> (u32, u32) {
        let (end, mut frames, mut pictures) = (*now + Duration::from_millis(millis), 0, 0);
        while *now < end {
            (*now, frames) = (*now + Duration::from_micros(100), frames + 1);
            if pacer.end_frame(*now, speed.parse().unwrap()) {
                (*now, pictures) = (*now + Duration::from_millis(drawing), pictures + 1);
                let deadline = pacer.shown(*now);
                *now = if deadline > *now { deadline + Duration::from_millis(1) } else { *now };
            }
        }
        (frames, pictures)
    }

    fn minute(speed: &str, drawing: u64) -> (u32, u32) {
        let mut now = Instant::now();
        run(&mut Pacer::new(now), &mut now, 60_000, speed, drawing)
    }

    #[test]
    fn a_minute_has_3005_frames_however_long_each_sleep_is() {
        assert_eq!(minute("1", 2), (3005, 3005));
        assert_eq!(minute("0.5", 2), (1503, 1503));
    }

    #[test]
    fn a_slow_screen_costs_pictures_and_not_speed() {
        let (frames, pictures) = minute("1", 39);
        assert!(frames.abs_diff(3005) <= 3 && pictures > 1000, "{frames} {pictures}");
    }

    #[test]
    fn high_speeds_show_no_more_than_a_screen_can() {
        let (frames, pictures) = minute("10", 2);
        assert!(frames.abs_diff(30_048) < 60 && (2000..4000).contains(&pictures), "{frames} {pictures}");
        let (frames, pictures) = minute("max", 2);
        assert!(frames > 500_000 && (2000..4000).contains(&pictures), "{frames} {pictures}");
    }

    #[test]
    fn a_stall_is_not_made_up() {
        let mut now = Instant::now();
        let mut pacer = Pacer::new(now);
        now += Duration::from_secs(3);
        assert_eq!(run(&mut pacer, &mut now, 990, "1", 2).0, 51);
    }
}
