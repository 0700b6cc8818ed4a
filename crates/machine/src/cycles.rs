//! The CPU's bus: each machine cycle with its waits and its effect.

use zx48_cpu::Bus;

use crate::beam::{self, Overwrite};
use crate::contention::{io_cycle, is_shared, wait, wait_each};
use crate::memory::{DISPLAY, Memory, mark};
use crate::peripherals::Peripherals;
use crate::time::Tick;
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
    /// Writes to any address, special or not.
    #[inline]
    pub fn store(&mut self, address: u16, value: u8, tick: Tick) {
        let index = usize::from(address);
        let (marks, old) = (self.memory.marks[index], self.memory.bytes[index]);
        if marks & mark::READ_ONLY != 0 || value == old {
            return;
        }
        self.memory.bytes[index] = value;
        if marks & mark::DISPLAY != 0 {
            self.ula.now.trace.overwrites.push(Overwrite { tick, offset: address - DISPLAY.start as u16, old });
        }
    }

    #[cold]
    #[inline(never)]
    fn write_marked(&mut self, address: u16, value: u8, tick: Tick) {
        if self.memory.marks[usize::from(address)] & mark::WATCHPOINT != 0 {
            self.written_watchpoint.get_or_insert(address);
            self.deadline = 0;
        }
        self.store(address, value, tick);
    }

    /// Returns the byte, and when the cycle ends. With nothing to answer, the CPU sees what the ULA is fetching.
    #[cold]
    #[inline(never)]
    fn input(&mut self, port: u16, tick: Tick) -> (u8, Tick) {
        let (_, last) = io_cycle(tick, port);
        let value = if port & 1 == 0 {
            self.ula.read(port, last)
        } else {
            let floating = || beam::fetching(last).map(|offset| self.memory.bytes[DISPLAY.start + offset]);
            self.peripherals.read(port).or_else(floating).unwrap_or(0xFF)
        };
        (value, last + 1)
    }

    #[cold]
    #[inline(never)]
    fn output(&mut self, port: u16, value: u8, tick: Tick) -> Tick {
        let (second, last) = io_cycle(tick, port);
        if port & 1 == 0 {
            self.ula.write(value, second);
        }
        last + 1
    }
}

/// The hardware with the clock beside it. Calls that are not inlined take the clock by value, never by reference,
/// so that it can stay in a host register.
pub(crate) struct Cycles<'a> {
    pub hardware: &'a mut Hardware,
    pub tick: Tick,
}

impl Cycles<'_> {
    #[inline(always)]
    fn contend(&mut self, address: u16) {
        if is_shared(address) {
            self.tick = wait(self.tick);
        }
    }

    #[inline(always)]
    fn marks(&self, address: u16) -> u8 {
        self.hardware.memory.marks[usize::from(address)]
    }
}

impl Bus for Cycles<'_> {
    #[inline(always)]
    fn begin(&mut self, address: u16) -> Option<u8> {
        if self.tick >= self.hardware.deadline {
            return None;
        }
        let marks = self.marks(address);
        if marks & (mark::SHARED | mark::BREAKPOINT) != 0 {
            if marks & mark::BREAKPOINT == 0 {
                self.tick = wait(self.tick);
            } else {
                std::hint::cold_path();
                if self.hardware.passed_breakpoint != Some((self.tick, address)) {
                    return None;
                }
                self.contend(address);
            }
        }
        self.tick += 4;
        Some(self.peek(address))
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.contend(address);
        self.tick += 4;
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.contend(address);
        self.tick += 3;
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.contend(address);
        if self.marks(address) & (mark::READ_ONLY | mark::DISPLAY | mark::WATCHPOINT) == 0 {
            self.hardware.memory.bytes[usize::from(address)] = value;
        } else {
            self.hardware.write_marked(address, value, self.tick);
        }
        self.tick += 3;
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.tick = if is_shared(address) { wait_each(self.tick, t_states) } else { self.tick + Tick::from(t_states) };
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.tick) = self.hardware.input(port, self.tick);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.tick = self.hardware.output(port, value, self.tick);
    }

    /// Nothing drives the data lines while INT is low: the beam is far above the paper.
    #[inline(always)]
    fn acknowledge(&mut self) -> u8 {
        self.tick += 6;
        0xFF
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.hardware.memory.bytes[usize::from(address)]
    }
}
