//! R, and the state that lasts for only one instruction.

use crate::Cpu;

/// A count of opcode fetches. Its low seven bits are those of R.
type Fetches = u32;

/// A count that is never current.
const LONG_AGO: Fetches = 0;

/// What holds only for one instruction (Q, the delay after `EI`) is stamped with the count of fetches at which it
/// happened. It then lapses by itself, and the instructions in between spend nothing on clearing it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps {
    now: Fetches,
    flags_set: Fetches,
    interrupts_held: Fetches,
    ld_a_ir: Fetches,
}

impl Stamps {
    #[inline(always)]
    pub fn of(cpu: &Cpu) -> Self {
        let Self { now, .. } = Self::starting_at(cpu.r);
        let at = |just_now| if just_now { now } else { LONG_AGO };
        Self {
            now,
            flags_set: at(cpu.flags_set),
            interrupts_held: at(cpu.interrupts_held),
            ld_a_ir: at(cpu.after_ld_a_ir),
        }
    }

    #[inline(always)]
    pub fn starting_at(r: u8) -> Self {
        Self { now: 0x100 | Fetches::from(r), flags_set: LONG_AGO, interrupts_held: LONG_AGO, ld_a_ir: LONG_AGO }
    }

    #[inline(always)]
    pub fn put_back(&self, cpu: &mut Cpu) {
        cpu.r = cpu.r & 0x80 | self.refresh() & 0x7F;
        cpu.flags_set = self.flags_set == self.now;
        cpu.interrupts_held = self.interrupts_held == self.now;
        cpu.after_ld_a_ir = self.ld_a_ir == self.now;
    }

    /// R, apart from its top bit.
    #[inline(always)]
    pub fn refresh(&self) -> u8 {
        self.now as u8
    }

    #[inline(always)]
    pub fn count(&mut self, fetches: Fetches) {
        self.now = self.now.wrapping_add(fetches);
    }

    /// A prefix with nothing to modify counts as an instruction of its own, so that a run of them cannot keep the bus
    /// from stopping the CPU. It keeps Q, and lets no interrupt in.
    pub fn count_lone_prefix(&mut self) {
        self.count(1);
        if self.follows_flags() {
            self.note_flags();
        }
        self.hold_interrupts();
    }

    #[inline(always)]
    pub fn note_flags(&mut self) {
        self.flags_set = self.now;
    }

    /// Whether the instruction before this one-byte one computed flags.
    #[inline(always)]
    pub fn follows_flags(&self) -> bool {
        self.flags_set == self.now.wrapping_sub(1)
    }

    #[inline(always)]
    pub fn hold_interrupts(&mut self) {
        self.interrupts_held = self.now;
    }

    #[inline(always)]
    pub fn note_ld_a_ir(&mut self) {
        self.ld_a_ir = self.now;
    }
}
