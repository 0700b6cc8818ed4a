//! The SingleStepTests vectors: registers, memory, ports, and the address, data and pins of every T-state.

use std::io::{BufRead, BufReader};

use serde::Deserialize;
use zx48_cpu::{Cpu, InterruptMode};

use crate::flat::{Cycle, Flat};

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<(u16, Option<u8>, String)>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

#[rustfmt::skip]
#[derive(Deserialize)]
struct State {
    a: u8, f: u8, b: u8, c: u8, d: u8, e: u8, h: u8, l: u8, i: u8, r: u8,
    af_: u16, bc_: u16, de_: u16, hl_: u16, ix: u16, iy: u16, pc: u16, sp: u16, wz: u16,
    iff1: u8, iff2: u8, im: usize, ei: u8, p: u8, q: u8,
    ram: Vec<(usize, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        (cpu.a, cpu.f, cpu.i, cpu.r) = (self.a, self.f, self.i, self.r);
        [cpu.bc, cpu.de, cpu.hl] = [[self.b, self.c], [self.d, self.e], [self.h, self.l]].map(u16::from_be_bytes);
        (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (self.af_, self.bc_, self.de_, self.hl_);
        (cpu.ix, cpu.iy, cpu.pc, cpu.sp, cpu.memptr) = (self.ix, self.iy, self.pc, self.sp, self.wz);
        (cpu.iff1, cpu.iff2) = (self.iff1 != 0, self.iff2 != 0);
        cpu.im = [InterruptMode::Im0, InterruptMode::Im1, InterruptMode::Im2][self.im];
        (cpu.interrupts_held, cpu.after_ld_a_ir, cpu.flags_set) = (self.ei != 0, self.p != 0, self.q != 0);
        cpu
    }

    fn memory(&self) -> Vec<u8> {
        let mut memory = vec![0; 0x10000];
        for &(address, value) in &self.ram {
            memory[address] = value;
        }
        memory
    }
}

/// Our cycles in the vectors' notation. The refresh address follows from I and the count of fetches.
fn pins(cycles: &[Cycle], i: u8, mut r: u8) -> Vec<(u16, Option<u8>, String)> {
    let mut pins = Vec::new();
    for &cycle in cycles {
        let quiet = |address| (address, None, "----");
        let refresh = u16::from_be_bytes([i, r]);
        pins.extend(match cycle {
            Cycle::Fetch(address, value) => {
                r = r & 0x80 | r.wrapping_add(1) & 0x7F;
                vec![quiet(address), (address, None, "r-m-"), (refresh, Some(value), "----"), quiet(refresh)]
            }
            Cycle::Read(at, value) => vec![quiet(at), (at, None, "r-m-"), (at, Some(value), "----")],
            Cycle::Write(at, value) => vec![quiet(at), (at, Some(value), "-wm-"), quiet(at)],
            Cycle::Idle(at, count) => vec![quiet(at); count.into()],
            Cycle::In(at, value) => vec![quiet(at), quiet(at), (at, None, "r--i"), (at, Some(value), "----")],
            Cycle::Out(at, value) => vec![quiet(at), quiet(at), (at, Some(value), "-w-i"), quiet(at)],
            Cycle::Acknowledge => panic!("no case has an interrupt"),
        });
    }
    pins.into_iter().map(|(address, data, pins)| (address, data, pins.to_string())).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_single_step_case_matches() {
    let packed = crate::shared("single-step.jsonl.gz");
    let mut count = 0;
    for line in BufReader::new(flate2::read::GzDecoder::new(&packed[..])).lines() {
        let case: Case = serde_json::from_str(&line.unwrap()).unwrap();
        let name = &case.name;
        let mut cpu = case.initial.cpu();
        let mut bus = Flat::new(case.initial.memory());
        bus.port_value = case.ports.first().map(|port| port.1);
        bus.step(&mut cpu);

        let mut expected = case.r#final.cpu();
        expected.halted = name.split(' ').rev().skip(1).filter(|byte| !matches!(*byte, "DD" | "FD")).eq(["76"]);
        // The vectors have no field for the delay after a RETN that changes IFF1.
        expected.interrupts_held |= name.starts_with("ED") && case.initial.iff1 != case.r#final.iff1;
        // Q is F or 0, so the vectors cannot say whether an F of 0 was computed.
        cpu.flags_set &= cpu.f != 0;
        assert_eq!(cpu, expected, "{name}");
        assert_eq!(case.r#final.q, if cpu.flags_set { cpu.f } else { 0 }, "{name}");
        assert!(bus.memory == case.r#final.memory(), "{name}: memory");
        assert_eq!(pins(&bus.cycles, case.initial.i, case.initial.r), case.cycles, "{name}");
        let ports = bus.cycles.iter().filter_map(|cycle| match *cycle {
            Cycle::In(port, value) => Some((port, value, 'r')),
            Cycle::Out(port, value) => Some((port, value, 'w')),
            _ => None,
        });
        assert_eq!(ports.collect::<Vec<_>>(), case.ports, "{name}");
        count += 1;
    }
    assert_eq!(count, 32_080);
}
