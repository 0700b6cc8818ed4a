//! Random programs on our CPU and on the `z80` crate, compared after every instruction.

use z80::{Z80, Z80_io};
use zx48_cpu::Cpu;

use crate::flat::{Cycle, Flat};

struct Ram {
    memory: Vec<u8>,
    effects: Vec<Cycle>,
}

impl Z80_io for Ram {
    fn read_byte(&self, address: u16) -> u8 {
        self.memory[address as usize]
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        self.effects.push(Cycle::Write(address, value));
        self.memory[address as usize] = value;
    }

    fn port_in(&self, port: u16) -> u8 {
        (port >> 8) as u8
    }

    fn port_out(&mut self, port: u16, value: u8) {
        self.effects.push(Cycle::Out(port, value));
    }
}

/// The other core, whose main registers are private and are reached by running PUSH and POP in a spare memory.
struct Oracle {
    z80: Z80,
    spare: Ram,
}

impl Oracle {
    fn run_stub(&mut self, stub: &[u8], sp: u16) {
        let z80 = &mut self.z80;
        let kept = (z80.pc, z80.sp, z80.r, z80.mem_ptr, z80.halted);
        self.spare.memory[..stub.len()].copy_from_slice(stub);
        (z80.pc, z80.sp, z80.halted) = (0, sp, false);
        while (z80.pc as usize) < stub.len() {
            z80.step(&mut self.spare);
        }
        (z80.pc, z80.sp, z80.r, z80.mem_ptr, z80.halted) = kept;
        self.spare.effects.clear();
    }

    fn pairs(&mut self) -> [u16; 8] {
        self.run_stub(&[0x08, 0xD9, 0xE5, 0xD5, 0xC5, 0xF5, 0x08, 0xD9, 0xE5, 0xD5, 0xC5, 0xF5], 48);
        std::array::from_fn(|n| u16::from_le_bytes([self.spare.memory[32 + 2 * n], self.spare.memory[33 + 2 * n]]))
    }

    fn set_pairs(&mut self, pairs: [u16; 8]) {
        self.spare.memory[32..].copy_from_slice(pairs.map(u16::to_le_bytes).as_flattened());
        self.run_stub(&[0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9, 0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9], 32);
    }
}

fn pairs(cpu: &Cpu) -> [u16; 8] {
    [cpu.af(), cpu.bc, cpu.de, cpu.hl, cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt]
}

/// The flags that the other core is known not to model. The single-step vectors check ours.
fn flags_left_out(opcodes: &[u8], repeated: bool) -> u8 {
    match opcodes {
        // It has no Q, from which SCF and CCF take bits 5 and 3.
        [0x37 | 0x3F] => 0x28,
        // It leaves bits 5 and 3 alone in IN r,(C), LD A,I and LD A,R.
        [0xED, 0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 | 0x57 | 0x5F] => 0x28,
        // In OUTD and OTDR it takes H, P/V and C from L counted up, not down.
        [0xED, 0xAB | 0xBB] => 0x15 | if repeated { 0x28 } else { 0 },
        // While a block instruction repeats, bits 5 and 3 come from PC, and for I/O so do changes to H and P/V.
        [0xED, 0xB0 | 0xB1 | 0xB8 | 0xB9] if repeated => 0x28,
        [0xED, 0xB2 | 0xB3 | 0xBA] if repeated => 0x3C,
        _ => 0,
    }
}

/// The instructions after which its MEMPTR is not the vectors'.
fn memptr_left_out(opcodes: &[u8]) -> bool {
    matches!(
        opcodes,
        [0x22 | 0x2A | 0xE9] | [0xED, 0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0xAB | 0xB1 | 0xB9 | 0xBB]
    )
}

/// The opcodes after ED that it does not have: those that do nothing, and two spare forms of IM 0.
fn is_unknown_to_it(opcodes: &[u8]) -> bool {
    match *opcodes {
        [0xED, 0x4E | 0x6E | 0x77 | 0x7F] => true,
        [0xED, opcode] => !(0x40..0x80).contains(&opcode) && opcode & 0xE4 != 0xA0,
        _ => false,
    }
}

fn run_program(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut byte = || if random.u8(..) < 40 { [0xCB, 0xDD, 0xED, 0xFD][random.usize(..4)] } else { random.u8(..) };
    let memory: Vec<u8> = (0..0x10000).map(|_| byte()).collect();
    let mut ours = Flat::new(memory.clone());
    let mut theirs = Ram { memory, effects: Vec::new() };
    let mut cpu = Cpu::default();
    [cpu.bc, cpu.de, cpu.hl, cpu.bc_alt, cpu.de_alt, cpu.hl_alt] = [(); 6].map(|()| random.u16(..));
    let mut oracle = Oracle { z80: Z80::new(), spare: Ram { memory: vec![0; 48], effects: Vec::new() } };
    oracle.z80.init();
    oracle.set_pairs(pairs(&cpu));

    for step in 0..5_000 {
        // Random code soon falls into a loop or a HALT.
        if step % 25 == 0 || cpu.halted {
            (cpu.pc, cpu.halted) = (random.u16(..), false);
            (oracle.z80.pc, oracle.z80.halted) = (cpu.pc, false);
        }
        let start = cpu.pc;
        let place = format!(
            "seed {seed}, step {step}: {:02X?}",
            [0, 1, 2, 3].map(|n| ours.memory[start.wrapping_add(n) as usize])
        );
        ours.cycles.clear();
        theirs.effects.clear();
        ours.step(&mut cpu);

        let fetched = ours.cycles.iter().filter_map(|cycle| match cycle {
            Cycle::Fetch(_, opcode) => Some(*opcode),
            _ => None,
        });
        let opcodes: Vec<_> = fetched.skip_while(|opcode| matches!(opcode, 0xDD | 0xFD)).collect();
        // It counts a needless prefix in R only after the instruction, too late for LD R,A and LD A,R.
        let prefixed_r = matches!(opcodes[..], [0xED, 0x4F | 0x5F]) && ours.cycles.len() > 3;
        if is_unknown_to_it(&opcodes) || prefixed_r {
            oracle.set_pairs(pairs(&cpu));
            (oracle.z80.pc, oracle.z80.r, oracle.z80.interrupt_mode) = (cpu.pc, cpu.r, cpu.im as u8);
            continue;
        }
        let t_states = oracle.z80.step(&mut theirs);
        let repeated = matches!(ours.cycles.last(), Some(Cycle::Idle(_, 5))) && cpu.memptr == cpu.pc.wrapping_add(1);
        let left_out = u16::from(flags_left_out(&opcodes, repeated));
        let mut expected = oracle.pairs();
        expected[0] = expected[0] & !left_out | cpu.af() & left_out;
        oracle.set_pairs(expected);

        let z80 = &mut oracle.z80;
        if memptr_left_out(&opcodes) {
            z80.mem_ptr = cpu.memptr;
        }
        // In block output it puts B on the bus before counting it down.
        if let ([0xED, 0xA3 | 0xAB | 0xB3 | 0xBB], [Cycle::Out(port, _)]) = (&opcodes[..], &mut theirs.effects[..]) {
            *port = port.wrapping_sub(0x100);
        }
        assert_eq!(pairs(&cpu), expected, "{place}");
        assert_eq!([cpu.pc, cpu.sp, cpu.ix, cpu.iy], [z80.pc, z80.sp, z80.ix, z80.iy], "{place}");
        assert_eq!((cpu.i, cpu.r, cpu.im as u8), (z80.i, z80.r, z80.interrupt_mode), "{place}");
        assert_eq!((cpu.iff1, cpu.iff2, cpu.halted), (z80.iff1, z80.iff2, z80.halted), "{place}");
        assert_eq!(ours.t_states(), t_states, "{place}");
        assert_eq!(cpu.memptr, z80.mem_ptr, "{place}");
        // It writes the two bytes of a word in its own order.
        let effects: Vec<_> = ours.cycles.iter().filter(|c| matches!(c, Cycle::Write(..) | Cycle::Out(..))).collect();
        assert!(effects.len() == theirs.effects.len() && effects.iter().all(|e| theirs.effects.contains(e)), "{place}");
    }
}

#[test]
fn random_programs_agree_with_the_z80_crate() {
    (0..40).for_each(run_program);
}
