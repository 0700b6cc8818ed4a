//! The work of the ROM's LD-BYTES and SA-BYTES, done at once. Each way out goes through the ROM's own last
//! instructions, so the caller finds the registers and flags that it would have found.

use zx48_formats::rom_block;
use zx48_machine::Machine;
use zx48_machine::rom::address;

pub const CARRY: u8 = 0x01;
const ZERO: u8 = 0x40;
/// What LD-BYTES keeps in C after a byte: the border's colour, and in bit 5 the level of EAR.
const STRIPE: [u8; 2] = [0x01, 0xFE];

/// Reads `block` for a CPU at LD-START, and leaves it having heard EAR go to `level`. In F', carry asks for a load
/// rather than a verify, and zero says that the flag byte needs no check.
///
/// Returns how many bytes come after all that were asked for. The caller may go on to read those by its own means.
pub fn load(machine: &mut Machine, block: &[u8], level: bool) -> usize {
    let [wanted_flag, flags] = machine.cpu().af_alt.to_be_bytes();
    let mut flag_is_due = flags & ZERO == 0;
    let (mut parity, mut timer) = (0, 0xB0);
    let mut last;
    let mut bytes = block.iter();
    let exit = loop {
        let Some(&byte) = bytes.next() else {
            (last, timer) = (1, 0xFF);
            machine.cpu_mut().set_af(0);
            break address::LD_SAMPLE;
        };
        last = byte;
        parity ^= byte;
        let (target, left) = (machine.cpu().ix, machine.cpu().de);
        if left == 0 {
            break address::LOAD_PARITY;
        }
        let expected = if flag_is_due { Some(wanted_flag) } else { (flags & CARRY == 0).then(|| machine.peek(target)) };
        if let Some(expected) = expected.filter(|&expected| expected != byte) {
            machine.cpu_mut().a = expected;
            break address::LOAD_COMPARE;
        }
        if std::mem::take(&mut flag_is_due) {
            machine.cpu_mut().af_alt = u16::from_be_bytes([0x01, 0x44 | flags & CARRY]);
        } else {
            machine.poke(target, byte);
            let cpu = machine.cpu_mut();
            (cpu.ix, cpu.de) = (target.wrapping_add(1), left - 1);
        }
    };
    // The calls that time the last bit write over whatever was loaded just below the stack pointer.
    let sp = machine.cpu().sp;
    machine.poke_word(sp.wrapping_sub(2), address::AFTER_BIT_CALL);
    machine.poke_word(sp.wrapping_sub(4), address::AFTER_EDGE_CALL);
    let cpu = machine.cpu_mut();
    cpu.hl = u16::from_be_bytes([parity, last]);
    cpu.bc = u16::from_be_bytes([timer, STRIPE[usize::from(level)]]);
    cpu.pc = exit;
    if exit == address::LOAD_PARITY { bytes.len() } else { 0 }
}

/// The block that a CPU at the start of SA-BYTES is about to save.
pub fn block_to_save(machine: &Machine) -> Vec<u8> {
    let cpu = machine.cpu();
    let data: Vec<u8> = (0..cpu.de).map(|offset| machine.peek(cpu.ix.wrapping_add(offset))).collect();
    rom_block(cpu.a, &data)
}

/// Leaves SA-BYTES as it ends when BREAK was not pressed.
pub fn skip_saving(machine: &mut Machine) {
    let cpu = machine.cpu_mut();
    cpu.ix = cpu.ix.wrapping_add(cpu.de).wrapping_add(1);
    (cpu.bc, cpu.de, cpu.hl) = (0x000E, 0xFFFF, 0);
    cpu.set_af(0x0051);
    (cpu.iff1, cpu.iff2) = (false, false);
    cpu.pc = address::SAVE_RETURN;
}
