//! The genuine ROM, judging a line that is put straight into its edit buffer.

use zx48_basic::{Number, charset};
use zx48_machine::rom::address::MAIN_2;
use zx48_machine::rom::sysvar::{E_LINE, ERR_NR, PROG, STKBOT, STKEND, VARS, WORKSP};
use zx48_machine::{Machine, Stop};

/// Where the main loop goes once it has stored a line.
const MAIN_EXEC: u16 = 0x12A2;
/// The main loop's `CALL LINE-SCAN`, and where that returns to, with or without an error.
const SCAN: u16 = 0x12B4;
const SCANNED: u16 = 0x12B7;
/// The address of the flashing `?`.
const X_PTR: u16 = 23647;

#[derive(Debug)]
pub enum Verdict {
    Stored(Vec<u8>),
    /// `marker` is an offset in the edit buffer as it was given.
    Refused {
        report: char,
        marker: usize,
    },
}

/// A machine that has just reached the editor.
pub struct Oracle(Machine);

fn run_to(machine: &mut Machine, address: u16) {
    machine.set_breakpoint(address, true);
    assert!((0..5000).any(|_| machine.run() == Stop::Breakpoint(address)), "never reached {address:04X}");
    machine.set_breakpoint(address, false);
}

fn between(machine: &Machine, from: u16, to: u16) -> &[u8] {
    &machine.memory()[machine.peek_word(from).into()..machine.peek_word(to).into()]
}

impl Oracle {
    pub fn new() -> Self {
        let mut machine = Machine::new(zx48_roms::SPECTRUM_48K);
        run_to(&mut machine, MAIN_2);
        Self(machine)
    }

    /// `line` holds no byte 0x0E of its own.
    pub fn enter(&self, line: &[u8]) -> Verdict {
        let mut machine = self.0.clone();
        let start = machine.peek_word(E_LINE);
        machine.poke_bytes(start, &[line, b"\r\x80"].concat());
        for pointer in [WORKSP, STKBOT, STKEND] {
            machine.poke_word(pointer, start + line.len() as u16 + 2);
        }
        machine.cpu_mut().pc = SCAN;
        run_to(&mut machine, SCANNED);
        let report = charset::report_code(machine.peek(ERR_NR)).unwrap();
        if report == '0' {
            run_to(&mut machine, MAIN_EXEC);
            return Verdict::Stored(between(&machine, PROG, VARS).to_vec());
        }
        let (mut checked, mut marker) = (between(&machine, E_LINE, X_PTR), 0);
        while let Some(&byte) = checked.first() {
            checked = &checked[if byte == 0x0E { 6 } else { 1 }..];
            marker += usize::from(byte != 0x0E);
        }
        Verdict::Refused { report, marker }
    }

    /// What `STR$` gives.
    pub fn print(&self, number: Number) -> String {
        const CODE: u16 = 0x8000;
        // RST 0x28; str$; end-calc; CALL STK-FETCH.
        const ROUTINE: [u8; 6] = [0xEF, 0x2E, 0x38, 0xCD, 0xF1, 0x2B];
        let mut machine = self.0.clone();
        let top = machine.peek_word(STKEND);
        machine.poke_bytes(top, &number.to_bytes());
        machine.poke_word(STKEND, top + 5);
        machine.poke_bytes(CODE, &ROUTINE);
        machine.cpu_mut().pc = CODE;
        run_to(&mut machine, CODE + ROUTINE.len() as u16);
        let text = &machine.memory()[machine.cpu().de.into()..][..machine.cpu().bc.into()];
        String::from_utf8_lossy(text).into_owned()
    }
}
