//! The opcodes with no prefix.

use std::mem::{replace, swap};

use super::Core;
use crate::Bus;
use crate::alu::{self, BITS_53, CARRY, HALF, KEPT, SUBTRACT};

impl<B: Bus<C>, C> Core<'_, B, C> {
    /// Carries out the instruction whose first byte has just been fetched.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unprefixed(&mut self, opcode: u8) {
        let target = opcode >> 3;
        match opcode {
            // NOP
            0x00 => {}
            // HALT
            0x76 => {
                self.cpu.halted = true;
                self.bus.halt();
            }
            // DI
            0xF3 => (self.cpu.iff1, self.cpu.iff2) = (false, false),
            // EI
            0xFB => {
                (self.cpu.iff1, self.cpu.iff2) = (true, true);
                self.stamps.hold_interrupts();
            }

            // LD r,r
            0x40..=0x7F => {
                let value = self.byte(opcode);
                self.set_byte(target, value);
            }
            // LD r,n
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x36 | 0x3E => {
                let value = self.operand();
                self.set_byte(target, value);
            }
            // LD (BC),A; LD (DE),A; LD (nn),A
            0x02 | 0x12 | 0x32 => {
                let address = if opcode == 0x32 { self.operand_word() } else { self.pair(opcode) };
                self.write(address, self.cpu.a);
                self.cpu.memptr = u16::from_be_bytes([self.cpu.a, address.wrapping_add(1) as u8]);
            }
            // LD A,(BC); LD A,(DE); LD A,(nn)
            0x0A | 0x1A | 0x3A => {
                let address = if opcode == 0x3A { self.operand_word() } else { self.pair(opcode) };
                self.cpu.a = self.read(address);
                self.cpu.memptr = address.wrapping_add(1);
            }

            // LD rr,nn
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.operand_word();
                self.set_pair(opcode, value);
            }
            // LD (nn),HL
            0x22 => self.store_word(self.cpu.hl),
            // LD HL,(nn)
            0x2A => self.cpu.hl = self.load_word(),
            // LD SP,HL
            0xF9 => {
                self.idle(2);
                self.cpu.sp = self.cpu.hl;
            }
            // POP rr
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop();
                self.set_pair(opcode, value);
            }
            // POP AF
            0xF1 => [self.cpu.a, self.cpu.f] = self.pop().to_be_bytes(),
            // PUSH rr
            0xC5 | 0xD5 | 0xE5 | 0xF5 => {
                self.idle(1);
                self.push(if opcode == 0xF5 { self.af() } else { self.pair(opcode) });
            }

            // EX AF,AF'
            0x08 => {
                let af = self.af();
                [self.cpu.a, self.cpu.f] = replace(&mut self.cpu.af_alt, af).to_be_bytes();
            }
            // EXX
            0xD9 => {
                swap(&mut self.cpu.bc, &mut self.cpu.bc_alt);
                swap(&mut self.cpu.de, &mut self.cpu.de_alt);
                swap(&mut self.cpu.hl, &mut self.cpu.hl_alt);
            }
            // EX DE,HL
            0xEB => swap(&mut self.cpu.de, &mut self.cpu.hl),
            // EX (SP),HL
            0xE3 => self.cpu.hl = self.exchange_with_stack(self.cpu.hl),

            // ADD, ADC, SUB, SBC, AND, XOR, OR and CP with a register
            0x80..=0xBF => {
                let value = self.byte(opcode);
                self.accumulate(opcode, value);
            }
            // The same with a constant
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                let value = self.operand();
                self.accumulate(opcode, value);
            }
            // INC r; DEC r
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x34 | 0x3C | 0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x35
            | 0x3D => {
                let value = self.byte_to_modify(target);
                let value = self.result(alu::count(opcode, value, self.cpu.f));
                self.set_byte(target, value);
            }
            // INC rr; DEC rr: no flags
            0x03 | 0x13 | 0x23 | 0x33 | 0x0B | 0x1B | 0x2B | 0x3B => {
                let value = self.count_word(opcode, self.pair(opcode));
                self.set_pair(opcode, value);
            }
            // ADD HL,rr
            0x09 | 0x19 | 0x29 | 0x39 => self.cpu.hl = self.add_words(self.cpu.hl, self.pair(opcode)),
            // RLCA; RRCA; RLA; RRA: S, Z and P/V are kept
            0x07 | 0x0F | 0x17 | 0x1F => {
                let (a, carry) = alu::shift(opcode, self.cpu.a, self.cpu.f);
                self.cpu.a = a;
                self.set_flags(self.cpu.f & KEPT | a & BITS_53 | carry);
            }
            // DAA
            0x27 => self.cpu.a = self.result(alu::decimal_adjust(self.cpu.a, self.cpu.f)),
            // CPL
            0x2F => {
                self.cpu.a = !self.cpu.a;
                self.set_flags(self.cpu.f & (KEPT | CARRY) | self.cpu.a & BITS_53 | HALF | SUBTRACT);
            }
            // SCF; CCF: bits 5 and 3 are those of (Q xor F) or A
            0x37 | 0x3F => {
                let f = self.cpu.f;
                let leaked = if self.stamps.follows_flags() { self.cpu.a } else { self.cpu.a | f };
                let carry = if opcode == 0x3F && f & CARRY != 0 { HALF } else { CARRY };
                self.set_flags(f & KEPT | leaked & BITS_53 | carry);
            }

            // DJNZ
            0x10 => {
                self.idle(1);
                self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
                self.jump_relative_if(self.cpu.bc > 0xFF);
            }
            // JR
            0x18 => self.jump_relative_if(true),
            // JR cc
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative_if(self.condition(opcode & 0x18)),
            // JP; JP cc
            0xC3 | 0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                let address = self.operand_word();
                self.cpu.memptr = address;
                if opcode == 0xC3 || self.condition(opcode) {
                    self.pc = address;
                }
            }
            // JP (HL)
            0xE9 => self.pc = self.cpu.hl,
            // CALL; CALL cc
            0xCD | 0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                let address = self.operand_word();
                self.cpu.memptr = address;
                if opcode == 0xCD || self.condition(opcode) {
                    self.idle_on_operand(1);
                    self.push(self.pc);
                    self.pc = address;
                }
            }
            // RET
            0xC9 => self.ret(),
            // RET cc
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                self.idle(1);
                if self.condition(opcode) {
                    self.ret();
                }
            }
            // RST
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.idle(1);
                self.push(self.pc);
                self.jump(u16::from(opcode & 0x38));
            }

            // OUT (n),A
            0xD3 => {
                let low = self.operand();
                self.output(u16::from_be_bytes([self.cpu.a, low]), self.cpu.a);
                self.cpu.memptr = u16::from_be_bytes([self.cpu.a, low.wrapping_add(1)]);
            }
            // IN A,(n): no flags
            0xDB => {
                let port = u16::from_be_bytes([self.cpu.a, self.operand()]);
                self.cpu.a = self.input(port);
                self.cpu.memptr = port.wrapping_add(1);
            }

            0xCB | 0xED | 0xDD | 0xFD => unreachable!("a prefix has a page of its own"),
        }
    }

    #[inline(always)]
    fn af(&self) -> u16 {
        u16::from_be_bytes([self.cpu.a, self.cpu.f])
    }

    #[inline(always)]
    pub(super) fn accumulate(&mut self, opcode: u8, value: u8) {
        self.cpu.a = self.result(alu::accumulate(opcode, self.cpu.a, value, self.cpu.f));
    }

    #[inline(always)]
    pub(super) fn add_words(&mut self, target: u16, value: u16) -> u16 {
        self.idle(7);
        self.cpu.memptr = target.wrapping_add(1);
        self.result(alu::add_words(target, value, self.cpu.f))
    }

    /// `INC rr`, or `DEC rr` if bit 3 of the opcode is set.
    #[inline(always)]
    pub(super) fn count_word(&mut self, opcode: u8, value: u16) -> u16 {
        self.idle(2);
        if opcode & 8 == 0 { value.wrapping_add(1) } else { value.wrapping_sub(1) }
    }

    #[inline(always)]
    pub(super) fn exchange_with_stack(&mut self, value: u16) -> u16 {
        let (sp, above) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        let [low, high] = value.to_le_bytes();
        let top = self.read_word(sp);
        self.idle_on(above, 1);
        self.write(above, high);
        self.write(sp, low);
        self.idle_on(sp, 2);
        self.cpu.memptr = top;
        top
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, taken: bool) {
        let offset = self.operand().cast_signed();
        if taken {
            self.idle_on_operand(5);
            self.jump(self.pc.wrapping_add_signed(offset.into()));
        }
    }
}
