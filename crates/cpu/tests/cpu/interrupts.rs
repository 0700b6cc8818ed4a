use zx48_cpu::{Circuit, Cpu, InterruptMode};

use crate::flat::Flat;

fn after(code: &[u8], steps: usize, prepare: impl Fn(&mut Cpu)) -> (Cpu, Flat) {
    let (mut cpu, mut bus) = (Cpu::default(), Flat::with_code(code));
    prepare(&mut cpu);
    (0..steps).for_each(|_| bus.step_once(&mut cpu));
    bus.cycles.clear();
    (cpu, bus)
}

fn enabled(cpu: &mut Cpu) {
    (cpu.iff1, cpu.iff2) = (true, true);
}

#[test]
fn each_mode_reaches_its_handler_in_its_time() {
    use InterruptMode::*;
    for (mode, handler, t_states) in [(Im0, 0x38, 13), (Im1, 0x38, 13), (Im2, 0x1234, 19)] {
        let (mut cpu, mut bus) = after(&[0x00], 1, enabled);
        (cpu.im, cpu.i, cpu.sp) = (mode, 0x80, 0x9000);
        bus.memory[0x80FF..0x8101].copy_from_slice(&[0x34, 0x12]);
        bus.drive(&mut cpu, Circuit::interrupt);
        assert_eq!((cpu.pc, cpu.memptr, bus.t_states()), (handler, handler, t_states));
        assert_eq!((cpu.iff1, cpu.iff2, cpu.r, cpu.sp), (false, false, 2, 0x8FFE));
        assert_eq!(bus.memory[0x8FFE..0x9000], [1, 0]);
    }
}

#[test]
fn nmi_keeps_iff2_and_retn_restores_it_one_instruction_later() {
    let (mut cpu, mut bus) = after(&[], 0, enabled);
    bus.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    bus.drive(&mut cpu, Circuit::nmi);
    assert_eq!((cpu.pc, cpu.iff1, cpu.iff2, bus.t_states()), (0x66, false, true, 11));
    bus.step(&mut cpu);
    assert_eq!((cpu.pc, cpu.iff1, cpu.accepts_interrupt()), (0, true, false));
    bus.step(&mut cpu);
    assert!(cpu.accepts_interrupt());
}

#[test]
fn no_interrupt_comes_straight_after_ei_or_a_prefix() {
    let code = [0xFB, 0xFB, 0xDD, 0xFD, 0x00];
    let accepted = [1, 2, 3, 4, 5].map(|steps| after(&code, steps, |_| {}).0.accepts_interrupt());
    assert_eq!(accepted, [false, false, false, false, true]);
}

#[test]
fn an_interrupt_ends_halt_and_returns_after_it() {
    let (mut cpu, mut bus) = after(&[0x76], 3, enabled);
    assert!(cpu.halted);
    bus.drive(&mut cpu, Circuit::interrupt);
    assert!(!cpu.halted);
    assert_eq!(bus.memory[cpu.sp as usize], 1);
}

#[test]
fn an_interrupt_after_ld_a_i_clears_parity() {
    let (mut cpu, mut bus) = after(&[0xED, 0x57], 1, enabled);
    assert_eq!(cpu.f & 4, 4);
    bus.drive(&mut cpu, Circuit::interrupt);
    assert_eq!(cpu.f & 4, 0);
}

#[test]
fn a_halted_cpu_counts_r_and_keeps_its_top_bit() {
    let mut cpu = Cpu::default();
    cpu.r = 0xFE;
    cpu.stay_halted(131);
    assert_eq!(cpu.r, 0x81);
}
