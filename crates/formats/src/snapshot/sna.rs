//! SNA: 27 bytes of registers, then RAM. PC is on the stack, as an NMI would leave it.

use super::{InterruptMode, Model, RAM_SIZE, RAM_START, Snapshot};
use crate::Error;
use crate::bytes::{Reader, push_words};

const HEADER_SIZE: usize = 27;
pub(crate) const SIZE: usize = HEADER_SIZE + RAM_SIZE;
/// A 128K file is longer when the bank paged in is one of the two that are always stored.
pub(crate) const SIZES_128K: [usize; 2] = [131_103, 147_487];
const SP_OFFSET: usize = 23;
const IFF2: u8 = 4;

/// Whether the stack is in RAM, and the interrupt mode and the border are ones that exist.
pub(crate) fn has_likely_header(bytes: &[u8]) -> bool {
    matches!(bytes.get(SP_OFFSET..HEADER_SIZE), Some([_, 0x40..=0xFF, 0..=2, 0..=7]))
}

pub(crate) fn read(bytes: &[u8]) -> Result<Snapshot, Error> {
    let size = bytes.len();
    if SIZES_128K.contains(&size) {
        return Err(Error::other_machine(SIZE, "Spectrum 128K"));
    } else if size < SIZE {
        return Err(Error::truncated(size, format!("the file is cut short: an SNA has {SIZE} bytes, not {size}")));
    } else if size > SIZE {
        return Err(Error::damaged(SIZE, format!("an SNA has {SIZE} bytes, not {size}")));
    }
    let mut file = Reader::new(bytes, "the SNA header");
    let mut snapshot = Snapshot::blank(Model::Spectrum48K);
    let r = &mut snapshot.registers;
    r.i = file.u8()?;
    for pair in [&mut r.hl_alt, &mut r.de_alt, &mut r.bc_alt, &mut r.af_alt] {
        *pair = file.u16()?;
    }
    for pair in [&mut r.hl, &mut r.de, &mut r.bc, &mut r.iy, &mut r.ix] {
        *pair = file.u16()?;
    }
    r.iff2 = file.u8()? & IFF2 != 0;
    r.iff1 = r.iff2;
    r.r = file.u8()?;
    r.af = file.u16()?;
    let sp = file.u16()?;
    r.im = InterruptMode::from_number(file.u8()? & 3, SP_OFFSET + 2)?;
    snapshot.border = file.u8()? & 7;
    snapshot.ram.copy_from_slice(file.remaining());

    let (Some(low), Some(high)) = (snapshot.peek(sp), snapshot.peek(sp.wrapping_add(1))) else {
        return Err(Error::damaged(SP_OFFSET, format!("the stack pointer, {sp}, is in the ROM, so PC is lost")));
    };
    snapshot.registers.pc = u16::from_le_bytes([low, high]);
    snapshot.registers.sp = sp.wrapping_add(2);
    Ok(snapshot)
}

pub(super) fn write(snapshot: &Snapshot) -> Result<Vec<u8>, Error> {
    let r = &snapshot.registers;
    let sp = r.sp.wrapping_sub(2);
    if !(RAM_START..u16::MAX).contains(&sp) {
        return Err(Error::cannot_hold(format!(
            "SNA keeps PC on the stack, but the stack pointer, {}, has no RAM below it; save as .szx or .z80",
            r.sp
        )));
    }
    let mut out = vec![r.i];
    push_words(&mut out, &[r.hl_alt, r.de_alt, r.bc_alt, r.af_alt, r.hl, r.de, r.bc, r.iy, r.ix]);
    out.extend([if r.iff2 { IFF2 } else { 0 }, r.r]);
    push_words(&mut out, &[r.af, sp]);
    out.extend([r.im as u8, snapshot.border & 7]);
    out.extend_from_slice(&snapshot.ram[..]);
    // The format cannot say "halted". It resumes at the start of a frame, where an interrupt would end the HALT.
    let pc = if r.iff2 { r.pc } else { snapshot.pc_on_halt() };
    out[HEADER_SIZE + usize::from(sp - RAM_START)..][..2].copy_from_slice(&pc.to_le_bytes());
    Ok(out)
}
