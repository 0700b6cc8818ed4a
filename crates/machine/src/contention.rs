//! The ULA shares the lower 16K of RAM with the CPU, and stops the CPU's clock while it needs it.

use crate::time::{LINE, PAPER_LINES, PAPER_START, PAPER_WIDTH, Tick};

/// The ULA holds the CPU while it fetches two cells, so the wait shrinks across each 8 T-states.
const PATTERN: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];

const FIRST: usize = PAPER_START as usize - 1;
const END: usize = FIRST + PAPER_LINES * LINE as usize;

static WAITS: [u8; END] = {
    let mut waits = [0; END];
    let mut tick = FIRST;
    while tick < END {
        let across = (tick - FIRST) % LINE as usize;
        if across < PAPER_WIDTH as usize {
            waits[tick] = PATTERN[across % 8];
        }
        tick += 1;
    }
    waits
};

/// Whether `address` is in 0x4000 to 0x7FFF. Read as signed, the addresses above those are negative.
#[inline(always)]
pub fn is_shared(address: u16) -> bool {
    address.cast_signed() >= 0x4000
}

/// When a contended cycle that is due at `tick` can start.
#[inline(always)]
pub fn wait(tick: Tick) -> Tick {
    match WAITS.get(tick as usize) {
        Some(&wait) => tick + Tick::from(wait),
        None => tick,
    }
}

/// When `count` T-states that are each contended end.
#[inline(always)]
pub fn wait_each(tick: Tick, count: u8) -> Tick {
    (0..count).fold(tick, |tick, _| wait(tick) + 1)
}

/// The second and the last T-state of an I/O cycle that is due at `tick`.
///
/// The ULA takes a port in 0x4000 to 0x7FFF for a shared address on every T-state, until it sees that the port is
/// its own. For its own port it then holds the CPU once, whatever the high byte.
pub fn io_cycle(tick: Tick, port: u16) -> (Tick, Tick) {
    let second = if is_shared(port) { wait(tick) } else { tick } + 1;
    let last = if port & 1 == 0 {
        wait(second) + 2
    } else if is_shared(port) {
        wait(wait_each(second, 2))
    } else {
        second + 2
    };
    (second, last)
}
