//! The ULA shares the lower 16K of RAM with the CPU, and stops the CPU's clock while it needs it.

use crate::time::{LINE, PAPER_LINES, PAPER_START, PAPER_WIDTH, Tick};

/// The ULA holds the CPU while it fetches two cells, so the wait shrinks across each 8 T-states.
const PATTERN: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];

/// Room for a run of T-states that begins before a line's first wait.
const LEAD: usize = 8;
const START: usize = PAPER_START as usize - 1 - LEAD;
const END: usize = START + PAPER_LINES * LINE as usize;

/// For a run of 1 to 7 T-states that are each contended, and the time at which it is due: how long it waits in all.
static WAITS: [[u8; END]; 7] = {
    let mut waits = [[0; END]; 7];
    let mut count = 1;
    while count <= waits.len() {
        let line = line_of_waits(count);
        let (lines, _) = waits[count - 1].split_at_mut(START).1.as_chunks_mut();
        let mut n = 0;
        while n < lines.len() {
            lines[n] = line;
            n += 1;
        }
        count += 1;
    }
    waits
};

const fn line_of_waits(count: usize) -> [u8; LINE as usize] {
    let mut line = [0; _];
    let mut due = 0;
    while due < line.len() {
        let mut done = 0;
        while done < count {
            let now = due + done + line[due] as usize;
            if now >= LEAD && now < LEAD + PAPER_WIDTH as usize {
                line[due] += PATTERN[now % 8];
            }
            done += 1;
        }
        due += 1;
    }
    line
}

/// Whether `address` is in 0x4000 to 0x7FFF. Read as signed, the addresses above those are negative.
#[inline(always)]
pub fn is_shared(address: u16) -> bool {
    address.cast_signed() >= 0x4000
}

/// When a contended cycle that is due at `tick` can start.
#[inline(always)]
pub fn wait(tick: Tick) -> Tick {
    tick + waits(tick, 1)
}

/// When `count` T-states that are each contended end.
#[inline(always)]
pub fn wait_each(tick: Tick, count: u8) -> Tick {
    tick + Tick::from(count) + waits(tick, count)
}

/// Each look-up has to wait for the one before it, so it pays to leave them out above and below the paper.
#[inline(always)]
fn waits(tick: Tick, count: u8) -> Tick {
    let due = tick as usize;
    if (START..END).contains(&due) { WAITS[usize::from(count) - 1][due].into() } else { 0 }
}

/// The second and the last T-state of an I/O cycle that is due at `tick`.
///
/// The ULA takes a port in 0x4000 to 0x7FFF for a shared address on every T-state, until it sees that the port is
/// its own. For its own port it then holds the CPU once, whatever the high byte.
#[inline]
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
