//! Carries out instructions, cycle by cycle.
//!
//! Instructions are written once for each group, picking their operands from the opcode's bits. `each_opcode!`
//! then makes one copy for each of the 256 opcodes, in which the compiler folds those choices away. Everything is
//! inlined into one loop, so that the program counter and the bus's clock stay in host registers.

mod bits;
mod extended;
mod indexed;
mod unprefixed;

use std::ops::ControlFlow;

use crate::alu::{CARRY, PARITY, SIGN, ZERO};
use crate::{Bus, Cpu, InterruptMode};
pub(crate) use indexed::takes_index;

/// `match opcode { 0 => core.method(0), 1 => core.method(1), .. }`
macro_rules! each_opcode {
    ($core:ident.$method:ident($opcode:expr)) => {
        each_opcode!($core.$method($opcode) for
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37
            38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72
            73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99 100 101 102 103 104 105
            106 107 108 109 110 111 112 113 114 115 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131
            132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148 149 150 151 152 153 154 155 156 157
            158 159 160 161 162 163 164 165 166 167 168 169 170 171 172 173 174 175 176 177 178 179 180 181 182 183
            184 185 186 187 188 189 190 191 192 193 194 195 196 197 198 199 200 201 202 203 204 205 206 207 208 209
            210 211 212 213 214 215 216 217 218 219 220 221 222 223 224 225 226 227 228 229 230 231 232 233 234 235
            236 237 238 239 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255)
    };
    ($core:ident.$method:ident($opcode:expr) for $($value:literal)*) => {
        // An unoptimised build would fold nothing and keep all 256 copies whole.
        match $opcode {
            #[cfg(debug_assertions)]
            opcode => $core.$method(opcode),
            $(#[cfg(not(debug_assertions))] $value => $core.$method($value),)*
        }
    };
}
use each_opcode;

/// A count of opcode fetches. Its low seven bits are those of R.
///
/// What holds only for one instruction (Q, the delay after `EI`) is recorded as the count at which it happened.
/// It then lapses by itself, and the instructions in between spend nothing on clearing it.
type Fetches = u32;

/// A count that is never current.
const LONG_AGO: Fetches = 0;

/// The CPU while it runs.
pub(crate) struct Core<'a, B> {
    cpu: &'a mut Cpu,
    bus: B,
    pc: u16,
    fetches: Fetches,
    flags_set_at: Fetches,
    interrupts_held_at: Fetches,
    ld_a_ir_at: Fetches,
}

impl<'a, B: Bus> Core<'a, B> {
    #[inline(always)]
    pub fn enter(cpu: &'a mut Cpu, bus: B) -> Self {
        let fetches = 0x100 | Fetches::from(cpu.r);
        let at = |just_now| if just_now { fetches } else { LONG_AGO };
        Self {
            pc: cpu.pc,
            fetches,
            flags_set_at: at(cpu.flags_set),
            interrupts_held_at: at(cpu.interrupts_held),
            ld_a_ir_at: at(cpu.after_ld_a_ir),
            cpu,
            bus,
        }
    }

    #[inline(always)]
    pub fn leave(self) -> B {
        self.cpu.r = self.r();
        self.cpu.pc = self.pc;
        self.cpu.flags_set = self.flags_set_at == self.fetches;
        self.cpu.interrupts_held = self.interrupts_held_at == self.fetches;
        self.cpu.after_ld_a_ir = self.ld_a_ir_at == self.fetches;
        self.bus
    }

    #[inline(always)]
    pub fn run(&mut self) {
        while let Some(opcode) = self.bus.begin(self.pc) {
            self.count_fetch();
            if let ControlFlow::Break(()) = each_opcode!(self.unprefixed(opcode)) {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn interrupt(&mut self) {
        // `LD A,I` and `LD A,R` copy IFF2 so late that they see it already reset.
        if self.cpu.after_ld_a_ir {
            self.cpu.f &= !PARITY;
        }
        self.cpu.iff2 = false;
        let data = self.bus.acknowledge();
        self.enter_handler();
        self.jump(match self.cpu.im {
            InterruptMode::Im0 => u16::from(data & 0x38),
            InterruptMode::Im1 => 0x0038,
            InterruptMode::Im2 => u16::from_be_bytes([self.cpu.i, data]),
        });
        if self.cpu.im == InterruptMode::Im2 {
            let handler = self.read_word(self.pc);
            self.jump(handler);
        }
    }

    pub fn nmi(&mut self) {
        self.bus.fetch(self.pc);
        self.enter_handler();
        self.jump(0x0066);
    }

    #[inline(always)]
    fn enter_handler(&mut self) {
        self.cpu.halted = false;
        self.cpu.iff1 = false;
        self.fetches = self.fetches.wrapping_add(1);
        self.idle(1);
        self.push(self.pc);
    }

    // Bus cycles.

    #[inline(always)]
    fn count_fetch(&mut self) {
        self.pc = self.pc.wrapping_add(1);
        self.fetches = self.fetches.wrapping_add(1);
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.count_fetch();
        opcode
    }

    /// Idles straight after a fetch, when the refresh address is still on the bus.
    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        let refreshed = self.cpu.r & 0x80 | self.fetches.wrapping_sub(1) as u8 & 0x7F;
        self.bus.idle(u16::from(self.cpu.i) << 8 | u16::from(refreshed), t_states);
    }

    /// Idles after an operand, whose address is still on the bus.
    #[inline(always)]
    fn idle_on_operand(&mut self, t_states: u8) {
        self.bus.idle(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    fn operand(&mut self) -> u8 {
        let value = self.bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    fn operand_word(&mut self) -> u16 {
        let value = self.read_word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        value
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.bus.read(address), self.bus.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn push(&mut self, value: u16) {
        let [low, high] = value.to_le_bytes();
        let sp = self.cpu.sp.wrapping_sub(2);
        self.cpu.sp = sp;
        self.bus.write(sp.wrapping_add(1), high);
        self.bus.write(sp, low);
    }

    #[inline(always)]
    fn pop(&mut self) -> u16 {
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_add(2);
        self.read_word(sp)
    }

    // Steps that several opcode pages share.

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.pc = address;
        self.cpu.memptr = address;
    }

    #[inline(always)]
    fn ret(&mut self) {
        let address = self.pop();
        self.jump(address);
    }

    /// `LD rr,(nn)`
    #[inline(always)]
    fn load_word(&mut self) -> u16 {
        let address = self.operand_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.read_word(address)
    }

    /// `LD (nn),rr`
    #[inline(always)]
    fn store_word(&mut self, value: u16) {
        let address = self.operand_word();
        let [low, high] = value.to_le_bytes();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write(address, low);
        self.bus.write(address.wrapping_add(1), high);
    }

    /// Takes a result from the ALU: keeps its flags and returns its value.
    #[inline(always)]
    fn result<T>(&mut self, (value, flags): (T, u8)) -> T {
        self.set_flags(flags);
        value
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.flags_set_at = self.fetches;
    }

    /// Whether the instruction before this one-byte one computed flags.
    #[inline(always)]
    fn follows_flags(&self) -> bool {
        self.flags_set_at == self.fetches.wrapping_sub(1)
    }

    // Operands, by their numbers in an opcode.

    #[inline(always)]
    fn r(&self) -> u8 {
        self.cpu.r & 0x80 | self.fetches as u8 & 0x7F
    }

    /// `B C D E H L (HL) A`, by the low three bits of `number`.
    #[inline(always)]
    fn byte(&mut self, number: u8) -> u8 {
        match number & 7 {
            0 | 1 => half(self.cpu.bc, number),
            2 | 3 => half(self.cpu.de, number),
            4 | 5 => half(self.cpu.hl, number),
            AT_HL => self.bus.read(self.cpu.hl),
            _ => self.cpu.a,
        }
    }

    #[inline(always)]
    fn set_byte(&mut self, number: u8, value: u8) {
        match number & 7 {
            0 | 1 => self.cpu.bc = with_half(self.cpu.bc, number, value),
            2 | 3 => self.cpu.de = with_half(self.cpu.de, number, value),
            4 | 5 => self.cpu.hl = with_half(self.cpu.hl, number, value),
            AT_HL => self.bus.write(self.cpu.hl, value),
            _ => self.cpu.a = value,
        }
    }

    /// Reads an operand that is about to be changed or tested, which takes one T-state more from memory.
    #[inline(always)]
    fn byte_to_modify(&mut self, number: u8) -> u8 {
        let value = self.byte(number);
        if number & 7 == AT_HL {
            self.bus.idle(self.cpu.hl, 1);
        }
        value
    }

    /// `BC DE HL SP`, by bits 4 and 5 of `opcode`.
    #[inline(always)]
    fn pair(&self, opcode: u8) -> u16 {
        match opcode >> 4 & 3 {
            0 => self.cpu.bc,
            1 => self.cpu.de,
            2 => self.cpu.hl,
            _ => self.cpu.sp,
        }
    }

    #[inline(always)]
    fn set_pair(&mut self, opcode: u8, value: u16) {
        match opcode >> 4 & 3 {
            0 => self.cpu.bc = value,
            1 => self.cpu.de = value,
            2 => self.cpu.hl = value,
            _ => self.cpu.sp = value,
        }
    }

    /// `NZ Z NC C PO PE P M`, by bits 3 to 5 of `opcode`.
    #[inline(always)]
    fn condition(&self, opcode: u8) -> bool {
        let flag = match opcode >> 4 & 3 {
            0 => ZERO,
            1 => CARRY,
            2 => PARITY,
            _ => SIGN,
        };
        (self.cpu.f & flag != 0) == (opcode & 8 != 0)
    }
}

/// The operand number that means memory rather than a register.
const AT_HL: u8 = 6;

/// The high byte of a pair for an even operand number, and the low byte for an odd one.
#[inline(always)]
fn half(pair: u16, number: u8) -> u8 {
    if number & 1 == 0 { (pair >> 8) as u8 } else { pair as u8 }
}

#[inline(always)]
fn with_half(pair: u16, number: u8, value: u8) -> u16 {
    if number & 1 == 0 { pair & 0x00FF | u16::from(value) << 8 } else { pair & 0xFF00 | u16::from(value) }
}
