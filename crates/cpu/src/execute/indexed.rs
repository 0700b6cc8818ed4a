//! The opcodes after `DD` and `FD`, which put IX or IY in the place of HL.

use super::{AT_HL, Core, half, with_half};
use crate::{Bus, alu};

#[derive(Clone, Copy)]
pub(super) enum Index {
    Ix,
    Iy,
}

/// Whether a prefix changes what `opcode` does.
pub(crate) const fn takes_index(opcode: u8) -> bool {
    const fn is_hl(number: u8) -> bool {
        matches!(number & 7, 4..=AT_HL)
    }
    match opcode {
        0x76 => false,
        0x40..=0x7F => is_hl(opcode) || is_hl(opcode >> 3),
        0x80..=0xBF => is_hl(opcode),
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2E | 0x34..=0x36 | 0x39 | 0xCB | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => true,
        _ => false,
    }
}

impl<B: Bus<C>, C> Core<'_, B, C> {
    #[inline(always)]
    pub(super) fn with_index(&mut self, opcode: u8, index: Index) {
        match index {
            Index::Ix => self.cpu.ix = self.indexed(opcode, self.cpu.ix),
            Index::Iy => self.cpu.iy = self.indexed(opcode, self.cpu.iy),
        }
    }

    /// Returns the index register's new value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn indexed(&mut self, opcode: u8, index: u16) -> u16 {
        let target = opcode >> 3 & 7;
        match opcode {
            0xCB => self.indexed_bits(index),

            // LD IX,nn; LD (nn),IX; LD IX,(nn)
            0x21 => return self.operand_word(),
            0x22 => self.store_word(index),
            0x2A => return self.load_word(),
            // INC IX; DEC IX
            0x23 | 0x2B => return self.count_word(opcode, index),
            // ADD IX,rr
            0x29 => return self.add_words(index, index),
            0x09 | 0x19 | 0x39 => return self.add_words(index, self.pair(opcode)),
            // POP IX; EX (SP),IX; PUSH IX
            0xE1 => return self.pop(),
            0xE3 => return self.exchange_with_stack(index),
            0xE5 => {
                self.idle(1);
                self.push(index);
            }
            // JP (IX); LD SP,IX
            0xE9 => self.pc = index,
            0xF9 => {
                self.idle(2);
                self.cpu.sp = index;
            }

            // INC and DEC of IXH and IXL
            0x24 | 0x25 | 0x2C | 0x2D => {
                return with_half(index, target, self.result(alu::count(opcode, half(index, target), self.cpu.f)));
            }
            // LD IXH,n; LD IXL,n
            0x26 | 0x2E => return with_half(index, target, self.operand()),
            // INC (IX+d); DEC (IX+d)
            0x34 | 0x35 => {
                let address = self.displace_and_idle(index);
                let value = self.read(address);
                self.idle_on(address, 1);
                let value = self.result(alu::count(opcode, value, self.cpu.f));
                self.write(address, value);
            }
            // LD (IX+d),n: the addition overlaps the reading of n
            0x36 => {
                let address = self.displace(index);
                let value = self.operand();
                self.idle_on_operand(2);
                self.write(address, value);
            }
            // LD (IX+d),r: H and L stay themselves
            0x70..=0x77 => {
                let address = self.displace_and_idle(index);
                let value = self.byte(opcode);
                self.write(address, value);
            }

            // The other loads, and arithmetic
            _ => {
                let value = match opcode & 7 {
                    4 | 5 => half(index, opcode),
                    AT_HL => {
                        let address = self.displace_and_idle(index);
                        self.read(address)
                    }
                    _ => self.byte(opcode),
                };
                if opcode >= 0x80 {
                    self.accumulate(opcode, value);
                } else if matches!(target, 4 | 5) && opcode & 7 != AT_HL {
                    return with_half(index, target, value);
                } else {
                    self.set_byte(target, value);
                }
            }
        }
        index
    }

    /// `DD CB d op`. The last byte is read, not fetched, and a result also goes to the register that it names.
    #[inline(always)]
    fn indexed_bits(&mut self, index: u16) {
        let address = self.displace(index);
        let opcode = self.operand();
        self.idle_on_operand(2);
        let value = self.read(address);
        self.idle_on(address, 1);
        if let Some(result) = self.bit_operation(opcode, value, (address >> 8) as u8) {
            self.write(address, result);
            if opcode & 7 != AT_HL {
                self.set_byte(opcode, result);
            }
        }
    }

    #[inline(always)]
    fn displace(&mut self, index: u16) -> u16 {
        let address = index.wrapping_add_signed(self.operand().cast_signed().into());
        self.cpu.memptr = address;
        address
    }

    #[inline(always)]
    fn displace_and_idle(&mut self, index: u16) -> u16 {
        let address = self.displace(index);
        self.idle_on_operand(5);
        address
    }
}
