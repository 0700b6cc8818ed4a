//! Contention and the interrupt.

use zx48_machine::{InterruptMode, Stop, TStates};

use crate::machine_at;

fn length(t_state: u32, address: u16, code: &[u8], hl: u16) -> u64 {
    let mut machine = machine_at(t_state, address, code);
    (machine.cpu_mut().hl, machine.cpu_mut().bc) = (hl, hl);
    machine.step();
    machine.clock().0 - u64::from(t_state)
}

#[test]
fn fetch_from_shared_ram_waits_from_t_state_14335() {
    let lengths: Vec<_> = (14_333..14_345).map(|t_state| length(t_state, 0x6000, &[0], 0)).collect();
    assert_eq!(lengths, [4, 4, 10, 9, 8, 7, 6, 5, 4, 4, 10, 9]);
    assert_eq!(length(14_335, 0x8000, &[0], 0), 4);
    assert_eq!([191, 192].map(|line| length(14_335 + line * 224, 0x6000, &[0], 0)), [10, 4]);
}

#[test]
fn port_waits_depend_on_its_high_byte_and_its_low_bit() {
    let lengths = [0x00FF, 0x00FE, 0x40FE, 0x40FF].map(|port| length(14_327, 0x8000, &[0xED, 0x78], port));
    assert_eq!(lengths, [12, 17, 18, 24]);
}

#[test]
fn interrupt_is_taken_for_32_t_states() {
    let taken = |t_state| {
        let mut machine = machine_at(t_state, 0x8000, &[0]);
        (machine.cpu_mut().iff1, machine.cpu_mut().im) = (true, InterruptMode::Im1);
        machine.step();
        machine.cpu().pc == 0x38
    };
    assert_eq!([0, 31, 32].map(taken), [true, true, false]);
}

#[test]
fn halt_lasts_to_the_next_interrupt_and_counts_r() {
    let mut machine = machine_at(100, 0x8000, &[0xFB, 0x76]);
    (machine.cpu_mut().r, machine.cpu_mut().im) = (0, InterruptMode::Im1);
    assert_eq!(machine.run(), Stop::FrameEnd);
    assert_eq!((machine.clock(), machine.cpu().r), (TStates::FRAME, ((69_888 - 100) / 4 % 128) as u8));
    machine.step();
    assert_eq!((machine.cpu().pc, machine.peek_word(machine.cpu().sp)), (0x38, 0x8002));
}
