//! Starts the tape when a loader listens, and stops it when none does.
//!
//! A loader is known by what it does, not by how it is written: it reads the ULA's port over and over, and where it
//! goes next depends on EAR. A loop that waits for a key does the first but not the second.

use zx48_formats::Playhead;
use zx48_machine::Machine;

/// Fewer reads in a frame cannot time pulses. The ROM's loader makes about 700.
const LOADER_READS: u32 = 100;
/// Enough instructions to get from anywhere in a loader's loop to its next look at EAR, and past it.
const PROBE_STEPS: usize = 400;
/// Frames for which the result of a probe is trusted.
const PROBE_LIFE: u8 = 20;

/// How long the tape runs on with nobody listening. The ROM's loader sits out 50 frames of each leader.
const PATIENCE: u16 = 60;
/// The same for a loader that has only just heard the tape, and may sit out more of the leader than the ROM's.
const LEADER_PATIENCE: u16 = 300;
const LEADER_FRAMES: u16 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Control {
    #[default]
    Automatic,
    PlayedByHand,
    StoppedByHand,
}

#[derive(Clone, Debug, Default)]
pub struct Transport {
    control: Control,
    /// The last probe's result, and the frames for which it still counts.
    probe: (bool, u8),
    /// Frames for which the tape was last listened to without a break.
    heard: u16,
    /// Frames since then, and where the tape was at the end of the first.
    ignored: Option<(u16, Playhead)>,
}

impl Transport {
    pub fn played_by_hand() -> Self {
        Self { control: Control::PlayedByHand, ..Self::default() }
    }

    pub fn stopped_by_hand() -> Self {
        Self { control: Control::StoppedByHand, ..Self::default() }
    }

    /// Whether the tape is listened to, or was until a loader began to sit out the leader.
    pub fn has_listener(&self) -> bool {
        self.heard > 0
    }

    #[inline]
    pub fn end_frame(&mut self, machine: &mut Machine) {
        if !machine.deck().has_run_out() {
            self.follow(machine);
        }
    }

    fn follow(&mut self, machine: &mut Machine) {
        let playing = machine.deck().is_playing();
        let listening = self.is_listening(machine);
        match (self.control, playing, listening) {
            (Control::StoppedByHand, _, true) => {}
            (_, false, false) => *self = Self { probe: self.probe, ..Self::default() },
            (_, false, true) => {
                *self = Self { probe: self.probe, heard: 1, ..Self::default() };
                machine.play_tape();
            }
            (_, true, true) => {
                self.heard = if self.ignored.take().is_some() { 1 } else { self.heard.saturating_add(1) }
            }
            (Control::PlayedByHand, true, false) => self.heard = 0,
            (_, true, false) => {
                let (frames, place) = self.ignored.get_or_insert_with(|| (0, machine.deck().head().clone()));
                *frames += 1;
                if *frames >= if self.heard < LEADER_FRAMES { LEADER_PATIENCE } else { PATIENCE } {
                    // Winding back loses nothing that went by while nobody listened.
                    machine.deck_mut().wind_to(place.clone());
                }
            }
        }
    }

    fn is_listening(&mut self, machine: &Machine) -> bool {
        self.probe = match self.probe {
            _ if machine.port_reads() < LOADER_READS => (false, 0),
            // While the tape runs, a wrong "no" would soon stop it, so that answer is not kept.
            (result, life @ 1..) if result || !machine.deck().is_playing() => (result, life - 1),
            _ => (machine.branches_on_ear(PROBE_STEPS), PROBE_LIFE),
        };
        self.probe.0
    }
}
