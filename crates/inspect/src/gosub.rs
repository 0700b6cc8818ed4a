//! The GO SUB stack. It lies between BASIC's error handler and RAMTOP, three bytes to an entry.

use zx48_machine::Machine;
use zx48_machine::rom::{address, sysvar};
use zx48_session::Place;

/// In place of a line number's high byte, this ends the stack.
const END_MARKER: u8 = 0x3E;

/// Where the newest entry is. The editor and `INPUT` each push ERR_SP, and then a handler of their own.
fn top(machine: &Machine) -> u16 {
    let mut handler = machine.peek_word(sysvar::ERR_SP);
    for _ in 0..3 {
        if matches!(machine.peek_word(handler), address::ED_ERROR | address::ED_FULL | address::IN_VAR_1) {
            handler = machine.peek_word(handler.wrapping_add(2));
        }
    }
    handler.saturating_add(2)
}

/// How many `GO SUB`s have not returned.
pub(crate) fn depth(machine: &Machine) -> u16 {
    machine.peek_word(sysvar::RAMTOP).saturating_sub(top(machine)) / 3
}

/// The `GO SUB` statements that have not returned, the newest first.
pub(crate) fn callers(machine: &Machine) -> impl Iterator<Item = Place> {
    let (entries, _) = machine.memory()[usize::from(top(machine))..].as_chunks();
    let entries = entries.iter().take(depth(machine).into()).take_while(|&&[_, high, _]| high != END_MARKER);
    entries.map(|&[low, high, next_statement]| Place {
        line: Some(u16::from_le_bytes([low, high])).filter(|&line| line < 0x8000),
        statement: next_statement.wrapping_sub(1),
    })
}
