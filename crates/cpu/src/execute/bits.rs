//! The opcodes after `CB`: shifts, `BIT`, `RES` and `SET`.

use super::{AT_HL, Core};
use crate::Bus;
use crate::alu::{self, BITS_53, CARRY, HALF};

impl<B: Bus<C>, C> Core<'_, B, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bits(&mut self, opcode: u8) {
        let value = self.byte_to_modify(opcode);
        let leaked = if opcode & 7 == AT_HL { (self.cpu.memptr >> 8) as u8 } else { value };
        if let Some(result) = self.bit_operation(opcode, value, leaked) {
            self.set_byte(opcode, result);
        }
    }

    /// Returns the byte to write back. `BIT` has none, and takes flag bits 5 and 3 from `leaked`.
    #[inline(always)]
    pub(super) fn bit_operation(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let bit = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            0 => {
                let (result, carry) = alu::shift(opcode, value, self.cpu.f);
                self.set_flags(alu::logic_flags(result) | carry);
                Some(result)
            }
            1 => {
                let tested = alu::logic_flags(value & bit) & !BITS_53;
                self.set_flags(tested | leaked & BITS_53 | HALF | self.cpu.f & CARRY);
                None
            }
            2 => Some(value & !bit),
            _ => Some(value | bit),
        }
    }
}
