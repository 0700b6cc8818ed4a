//! The CPU's bus: each machine cycle with its waits and its effect.

use zx48_cpu::Bus;

use crate::beam::{self, Overwrite};
use crate::contention::{io_cycle, is_shared, wait, wait_each};
use crate::memory::{DISPLAY, Memory, mark};
use crate::peripherals::Peripherals;
use crate::time::{FRAME, Tick};
use crate::ula::Ula;

/// Everything on the bus but the CPU.
#[derive(Clone, Debug)]
pub(crate) struct Hardware {
    pub memory: Memory,
    pub ula: Ula,
    pub peripherals: Peripherals,
    /// No instruction begins from this time on.
    pub deadline: Tick,
    /// The time and address of a breakpoint that has been reported, and so lets the CPU through.
    pub passed_breakpoint: Option<(Tick, u16)>,
    pub written_watchpoint: Option<u16>,
}

impl Hardware {
    /// Makes sure that a whole frame's writes to the display can be noted. Call it before the CPU runs.
    #[inline]
    pub fn make_room(&mut self) {
        /// `PUSH` writes two bytes in 11 T-states, and nothing is quicker.
        const MOST_WRITES: usize = FRAME as usize / 5;
        self.ula.now.trace.overwrites.reserve(MOST_WRITES);
    }

    /// Writes to any address, special or not.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8, tick: Tick) {
        let marks = self.marks(address);
        if marks & mark::READ_ONLY != 0 {
            return;
        }
        let old = std::mem::replace(&mut self.memory.bytes[usize::from(address)], value);
        let overwrites = &mut self.ula.now.trace.overwrites;
        // There is always room. Asking shows the compiler that `push` will not allocate, and an instruction that
        // calls nothing has no host registers to save.
        if marks & mark::DISPLAY != 0 && value != old && overwrites.len() != overwrites.capacity() {
            overwrites.push(Overwrite { tick, address, old });
        }
    }

    #[inline(always)]
    fn marks(&self, address: u16) -> u8 {
        self.memory.marks[usize::from(address)]
    }
}

#[inline(always)]
fn contend(tick: &mut Tick, address: u16) {
    if is_shared(address) {
        *tick = wait(*tick);
    }
}

impl Bus for Hardware {
    type Clock = Tick;

    #[inline(always)]
    fn begin(&mut self, tick: &mut Tick, address: u16) -> Option<u8> {
        if *tick >= self.deadline {
            return None;
        }
        let marks = self.marks(address);
        if marks & (mark::SHARED | mark::BREAKPOINT) != 0 {
            if marks & mark::BREAKPOINT == 0 {
                *tick = wait(*tick);
            } else {
                std::hint::cold_path();
                if self.passed_breakpoint != Some((*tick, address)) {
                    return None;
                }
                contend(tick, address);
            }
        }
        *tick += 4;
        Some(self.peek(address))
    }

    #[inline(always)]
    fn fetch(&mut self, tick: &mut Tick, address: u16) -> u8 {
        contend(tick, address);
        *tick += 4;
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, tick: &mut Tick, address: u16) -> u8 {
        contend(tick, address);
        *tick += 3;
        self.peek(address)
    }

    #[inline(always)]
    fn read_word(&mut self, tick: &mut Tick, address: u16) -> u16 {
        match self.memory.bytes[usize::from(address)..].first_chunk() {
            Some(&bytes) if address.cast_signed() < 0x3FFF => {
                *tick += 6;
                u16::from_le_bytes(bytes)
            }
            _ => u16::from_le_bytes([self.read(tick, address), self.read(tick, address.wrapping_add(1))]),
        }
    }

    #[inline(always)]
    fn write(&mut self, tick: &mut Tick, address: u16, value: u8) {
        let marks = self.marks(address);
        if marks & !mark::BREAKPOINT == 0 {
            self.memory.bytes[usize::from(address)] = value;
        } else {
            contend(tick, address);
            if marks & mark::WATCHPOINT != 0 {
                std::hint::cold_path();
                self.written_watchpoint.get_or_insert(address);
                self.deadline = 0;
            }
            self.store(address, value, *tick);
        }
        *tick += 3;
    }

    #[inline(always)]
    fn idle(&mut self, tick: &mut Tick, address: u16, t_states: u8) {
        // Looking only at the high byte spares the CPU from working out R when it idles on IR.
        let is_shared = address.to_be_bytes()[0].cast_signed() >= 0x40;
        *tick = if is_shared { wait_each(*tick, t_states) } else { *tick + Tick::from(t_states) };
    }

    /// With nothing to answer, the CPU sees what the ULA is fetching.
    #[inline]
    fn input(&mut self, tick: &mut Tick, port: u16) -> u8 {
        let (_, last) = io_cycle(*tick, port);
        *tick = last + 1;
        if port & 1 == 0 {
            self.ula.read(port, last)
        } else {
            let floating = || beam::fetching(last).map(|offset| self.memory.bytes[DISPLAY.start + offset]);
            self.peripherals.read(port).or_else(floating).unwrap_or(0xFF)
        }
    }

    #[inline]
    fn output(&mut self, tick: &mut Tick, port: u16, value: u8) {
        let (second, last) = io_cycle(*tick, port);
        *tick = last + 1;
        if port & 1 == 0 {
            self.ula.write(value, second);
        }
    }

    /// Nothing drives the data lines while INT is low: the beam is far above the paper.
    #[inline(always)]
    fn acknowledge(&mut self, tick: &mut Tick) -> u8 {
        *tick += 6;
        0xFF
    }

    #[inline(always)]
    fn halt(&mut self) {
        self.deadline = 0;
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.memory.bytes[usize::from(address)]
    }
}
