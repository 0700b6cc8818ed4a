//! The Fuse emulator's vectors: registers, memory, and the time of every access and contention point.

use zx48_cpu::{Cpu, InterruptMode};

use crate::flat::{Cycle, Flat};

/// These stop inside a repeating block instruction, whose effect on F and MEMPTR was found after they were made.
const OLDER_FLAGS: [&str; 4] = ["edb2_1", "edb3_1", "edb9_2", "edbb_1"];
const OLDER_MEMPTR: [&str; 4] = ["edb2_1", "edb3_1", "edba_1", "edbb_1"];

fn hex(word: &str) -> u16 {
    u16::from_str_radix(word, 16).unwrap()
}

/// The CPU and the T-states, from a case's two lines of state.
fn state(lines: &[&str]) -> (Cpu, u32) {
    let pairs: Vec<_> = lines[0].split_whitespace().map(hex).collect();
    let rest: Vec<_> = lines[1].split_whitespace().collect();
    let mut cpu = Cpu::default();
    cpu.set_af(pairs[0]);
    [cpu.bc, cpu.de, cpu.hl, cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt] = pairs[1..8].try_into().unwrap();
    [cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr] = pairs[8..].try_into().unwrap();
    (cpu.i, cpu.r) = (hex(rest[0]) as u8, hex(rest[1]) as u8);
    (cpu.iff1, cpu.iff2, cpu.halted) = (rest[2] == "1", rest[3] == "1", rest[5] == "1");
    cpu.im = [InterruptMode::Im0, InterruptMode::Im1, InterruptMode::Im2][hex(rest[4]) as usize];
    // Fuse leaves PC on a HALT.
    cpu.pc += u16::from(cpu.halted);
    (cpu, rest[6].parse().unwrap())
}

fn fill(memory: &mut [u8], lines: &[&str]) {
    for line in lines {
        let words: Vec<_> = line.split_whitespace().take_while(|word| *word != "-1").map(hex).collect();
        for (offset, value) in words.iter().skip(1).enumerate() {
            memory[(words[0] as usize + offset) & 0xFFFF] = *value as u8;
        }
    }
}

fn events(cycles: &[Cycle]) -> Vec<String> {
    let mut events = Vec::new();
    let mut time = 0;
    for (index, &cycle) in cycles.iter().enumerate() {
        match cycle {
            Cycle::Fetch(address, value) | Cycle::Read(address, value) | Cycle::Write(address, value) => {
                events.push(format!("{time} MC {address:04x}"));
                time += if matches!(cycle, Cycle::Fetch(..)) { 4 } else { 3 };
                let kind = if matches!(cycle, Cycle::Write(..)) { "MW" } else { "MR" };
                if !is_unused_offset(cycles, index) {
                    events.push(format!("{time} {kind} {address:04x} {value:02x}"));
                }
            }
            Cycle::Idle(mut address, count) => {
                // Fuse puts R on the bus as it is after the fetch, where the chip has it as it was before.
                if matches!(cycles[index - 1], Cycle::Fetch(..)) {
                    address = address & 0xFF80 | address.wrapping_add(1) & 0x7F;
                }
                for _ in 0..count {
                    events.push(format!("{time} MC {address:04x}"));
                    time += 1;
                }
            }
            Cycle::In(port, value) | Cycle::Out(port, value) => {
                let shared = port & 0xC000 == 0x4000;
                let point = |after: u32| format!("{} PC {port:04x}", time + after);
                let kind = if matches!(cycle, Cycle::In(..)) { "PR" } else { "PW" };
                events.extend(shared.then(|| point(0)));
                events.push(format!("{} {kind} {port:04x} {value:02x}", time + 1));
                let points = if port & 1 == 0 { 1 } else { 3 * u32::from(shared) };
                events.extend((1..=points).map(point));
                time += 4;
            }
            Cycle::Acknowledge => panic!("no case has an interrupt"),
        }
    }
    events
}

/// Fuse does not read the offset of a relative jump that is not taken.
fn is_unused_offset(cycles: &[Cycle], index: usize) -> bool {
    matches!(
        cycles[..=index],
        [.., Cycle::Fetch(_, 0x20 | 0x28 | 0x30 | 0x38), Cycle::Read(..)]
            | [.., Cycle::Fetch(_, 0x10), Cycle::Idle(..), Cycle::Read(..)]
    ) && !matches!(cycles.get(index + 1), Some(Cycle::Idle(_, 5)))
}

#[test]
#[ignore = "needs ../shared"]
fn every_fuse_case_matches() {
    let [inputs, results] = ["tests.in", "tests.expected"].map(|name| String::from_utf8(crate::shared(name)).unwrap());
    let cases = inputs.trim().split("\n\n").zip(results.trim().split("\n\n"));
    let mut count = 0;
    for (input, result) in cases {
        let input: Vec<_> = input.trim().lines().collect();
        let result: Vec<_> = result.trim().lines().collect();
        let name = input[0];
        assert_eq!(name, result[0]);

        let (mut cpu, least) = state(&input[1..]);
        let mut memory = [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000);
        fill(&mut memory, &input[3..]);
        let mut bus = Flat::new(memory.clone());
        while bus.t_states() < least {
            bus.step(&mut cpu);
        }

        let timed = result[1..].iter().take_while(|line| line.starts_with(' '));
        let expected_events: Vec<_> = timed.map(|line| line.trim()).collect();
        let rest = &result[1 + expected_events.len()..];
        let (mut expected, t_states) = state(rest);
        fill(&mut memory, &rest[2..]);
        if OLDER_FLAGS.contains(&name) {
            expected.f = cpu.f;
        }
        if OLDER_MEMPTR.contains(&name) {
            expected.memptr = cpu.pc + 1;
        }
        // The vectors do not hold these three.
        (cpu.flags_set, cpu.interrupts_held, cpu.after_ld_a_ir) = (false, false, false);
        assert_eq!(cpu, expected, "{name}");
        assert_eq!(bus.t_states(), t_states, "{name}");
        assert_eq!(events(&bus.cycles), expected_events, "{name}");
        assert!(bus.memory == memory, "{name}: memory");
        count += 1;
    }
    assert_eq!(count, 1356);
}
