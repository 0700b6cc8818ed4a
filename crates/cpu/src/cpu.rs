//! The CPU's state.

/// How the CPU answers INT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    /// Carries out the `RST` on the data lines. Any other byte there is read as the `RST` of its bits 3 to 5.
    #[default]
    Im0,
    /// Calls 0x0038.
    Im1,
    /// Calls through the table at `I * 256`.
    Im2,
}

/// Everything that a Z80 remembers between two instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cpu {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    /// The hidden address register, also called WZ. `BIT n,(HL)` shows two of its bits.
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub im: InterruptMode,
    /// Waiting for an interrupt, with `pc` after the `HALT`.
    pub halted: bool,
    /// No interrupt is taken before the next instruction: the last was `EI`, a `RETN` that enabled interrupts, or a
    /// prefix with nothing to modify.
    pub interrupts_held: bool,
    /// The last instruction computed flags: Q equals F, and is 0 otherwise. `SCF` and `CCF` show it.
    pub flags_set: bool,
    /// The last instruction was `LD A,I` or `LD A,R`, whose P/V flag an interrupt clears.
    pub after_ld_a_ir: bool,
}

impl Default for Cpu {
    /// The state at power-on.
    fn default() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            bc: 0,
            de: 0,
            hl: 0,
            af_alt: 0xFFFF,
            bc_alt: 0,
            de_alt: 0,
            hl_alt: 0,
            ix: 0,
            iy: 0,
            sp: 0xFFFF,
            pc: 0,
            memptr: 0,
            i: 0,
            r: 0,
            iff1: false,
            iff2: false,
            im: InterruptMode::Im0,
            halted: false,
            interrupts_held: false,
            flags_set: false,
            after_ld_a_ir: false,
        }
    }
}

impl Cpu {
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    /// Accounts for `fetches` cycles of a halted CPU. Each is an opcode fetch at `pc`, whose time the caller keeps.
    pub fn stay_halted(&mut self, fetches: u32) {
        self.r = self.r & 0x80 | self.r.wrapping_add(fetches as u8) & 0x7F;
    }

    /// Whether INT would be taken before the next instruction.
    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !self.interrupts_held
    }
}
