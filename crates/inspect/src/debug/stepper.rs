//! Decides when a step through machine code is complete.

use zx48_machine::{Cpu, Machine};

/// How far one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stride {
    /// Into a subroutine.
    Into,
    /// Over a subroutine.
    Over,
    /// Out of the present subroutine.
    Out,
}

/// What an instruction does to the flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Call,
    Return,
    /// `JP (HL)` and its like: how a routine returns that has popped its return address to read the data there.
    JumpToRegister,
    /// `LDIR` and its like.
    Repeat,
    Other,
}

impl Flow {
    pub fn at(machine: &Machine, address: u16) -> Self {
        match machine.peek_word(address).to_le_bytes() {
            [0xCD, _] => Self::Call,
            [0xC9, _] => Self::Return,
            [0xE9, _] | [0xDD | 0xFD, 0xE9] => Self::JumpToRegister,
            [0xED, second] if second & 0xC7 == 0x45 => Self::Return,
            [0xED, second] if second & 0xF4 == 0xB0 => Self::Repeat,
            [first, _] if matches!(first & 0xC7, 0xC4 | 0xC7) => Self::Call,
            [first, _] if first & 0xC7 == 0xC0 => Self::Return,
            _ => Self::Other,
        }
    }
}

/// It follows the stack, not the address after a call, so it also finds the end of `RST $28` and of recursion.
#[derive(Debug)]
pub(super) struct Stepper {
    stride: Stride,
    before: Cpu,
    flow: Flow,
    /// Where the return address is of the call or interrupt that is being passed over.
    inside: Option<u16>,
    is_done: bool,
}

impl Stepper {
    pub fn new(stride: Stride, machine: &Machine) -> Self {
        let before = machine.cpu().clone();
        let is_done = before.halted && stride != Stride::Out;
        Self { stride, flow: Flow::at(machine, before.pc), before, inside: None, is_done }
    }

    /// Call it each time that the machine has moved on by an instruction, an interrupt or a cycle of `HALT`.
    pub fn has_arrived(&mut self, machine: &Machine) -> bool {
        let cpu = machine.cpu();
        let before = std::mem::replace(&mut self.before, cpu.clone());
        let flow = std::mem::replace(&mut self.flow, Flow::at(machine, cpu.pc));
        let popped_since = |sp: u16| cpu.sp.wrapping_sub(sp).cast_signed();
        let pushed = popped_since(before.sp) == -2;
        if self.stride == Stride::Into {
            self.is_done = true;
        } else if let Some(sp) = self.inside {
            if matches!(flow, Flow::Return | Flow::JumpToRegister) && !before.halted && popped_since(sp) > 0 {
                self.inside = None;
            }
        } else if pushed && before.iff1 && !cpu.iff1 {
            self.inside = Some(cpu.sp);
        } else if !before.halted {
            self.inside = (flow == Flow::Call && pushed).then_some(cpu.sp);
            self.is_done = match self.stride {
                Stride::Out => flow == Flow::Return && popped_since(before.sp) > 0,
                _ => flow != Flow::Repeat || cpu.pc != before.pc,
            };
        }
        self.is_done && self.inside.is_none() && !cpu.halted
    }
}
