//! Tells whether a program is listening to the tape.
//!
//! A loader is known by what it does, not by how it is written: it reads the ULA's port over and over, and where it
//! goes next depends on EAR. A loop that waits for a key does the first but not the second.

use zx48_machine::{Key, Keys, Machine, Stop, TStates};

/// Fewer reads in a frame cannot time pulses. The ROM's loader makes about 700.
const LOADER_READS: u32 = 100;
/// Enough instructions to get from anywhere in a loader's loop to its next look at EAR, and past it.
const PROBE_STEPS: usize = 400;
/// The result of a probe is trusted for this many frames, while the program stays within this many bytes of it.
const PROBE_LIFE: u8 = 20;
const PROBE_REACH: u16 = 16;
/// Longer than the 50 frames for which the ROM's loader, and every copy of it, sits out each edge that it hears.
const FORESIGHT: u32 = 75;

#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    verdict: bool,
    /// The frames for which the verdict still counts.
    life: u8,
    address: u16,
}

impl Listener {
    /// Whether a loader was at work in the frame that has just ended.
    pub fn is_listening(&mut self, machine: &Machine) -> bool {
        let address = machine.cpu().pc;
        // While the tape runs, a wrong "no" would soon stop it, so that answer is not kept.
        let is_kept = self.verdict || !machine.deck().is_playing();
        *self = if !polls(machine) {
            Self::default()
        } else if is_kept && self.life > 0 && address.abs_diff(self.address) <= PROBE_REACH {
            Self { life: self.life - 1, ..*self }
        } else {
            Self { verdict: follows_ear(machine), life: PROBE_LIFE, address }
        };
        self.verdict
    }
}

/// Whether the port was read in the last frame as often as a loader reads it.
pub fn polls(machine: &Machine) -> bool {
    machine.port_reads() >= LOADER_READS
}

/// Whether the loop that the program is in at the end of a frame is steered by EAR.
fn follows_ear(machine: &Machine) -> bool {
    if !machine.cpu().iff1 {
        return machine.branches_on_ear(PROBE_STEPS);
    }
    // The interrupt comes next, and may play a tune before it returns to the loop.
    let mut copy = machine.clone();
    while copy.time_in_frame().0 < TStates::FRAME.0 / 2 {
        copy.step();
    }
    if !copy.branches_on_ear(PROBE_STEPS) {
        return false;
    }
    // Some programs wait for a key by comparing the port's whole byte, EAR included. With keys down they leave that
    // loop whatever EAR is. Two in each half-row keep the byte's parity, and leave alone the bit that has BREAK.
    copy.set_keys(Key::ALL.into_iter().filter(|&key| matches!(key as u8 % 5, 2 | 3)).collect::<Keys>());
    (0..PROBE_STEPS / 4).for_each(|_| _ = copy.step());
    copy.branches_on_ear(PROBE_STEPS)
}

/// Whether stopping the tape now would change the program's path in the next second or so.
pub fn listens_soon(machine: &Machine) -> bool {
    let (mut playing, mut stopped) = (machine.clone(), machine.clone());
    stopped.deck_mut().stop();
    (0..FORESIGHT).any(|_| {
        [&mut playing, &mut stopped].into_iter().for_each(|copy| while copy.run() != Stop::FrameEnd {});
        playing.cpu().pc != stopped.cpu().pc
    })
}
