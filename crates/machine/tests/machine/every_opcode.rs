//! Every opcode in the machine, against the same CPU on a plain, slow bus.
//!
//! The compiler makes its own copy of each instruction for the machine's bus, and the CPU's vectors never run that
//! copy. Run this with `--release` too.

use zx48_cpu::{Bus, Circuit};

use crate::random_machine;

/// The rules of contention with no table and no shortcut, one T-state at a time.
struct Plain {
    memory: Vec<u8>,
    deadline: u32,
    /// The floating bus and EAR are not modelled here, so after a port is read only the time is compared.
    read_a_port: bool,
    halted: bool,
}

fn hold(time: &mut u32) {
    while (14_335..14_335 + 192 * 224).contains(time) && (*time - 14_335) % 224 < 128 && (*time - 14_335) % 8 < 6 {
        *time += 1;
    }
}

fn cycle(time: &mut u32, address: u16, length: u32) {
    if (0x4000..0x8000).contains(&address) {
        hold(time);
    }
    *time += length;
}

impl Bus<u32> for Plain {
    fn begin(&mut self, time: &mut u32, address: u16) -> Option<u8> {
        (*time < self.deadline && !self.halted).then(|| self.fetch(time, address))
    }

    #[inline(never)]
    fn fetch(&mut self, time: &mut u32, address: u16) -> u8 {
        cycle(time, address, 4);
        self.peek(address)
    }

    #[inline(never)]
    fn read(&mut self, time: &mut u32, address: u16) -> u8 {
        cycle(time, address, 3);
        self.peek(address)
    }

    #[inline(never)]
    fn write(&mut self, time: &mut u32, address: u16, value: u8) {
        cycle(time, address, 3);
        if address >= 0x4000 {
            self.memory[usize::from(address)] = value;
        }
    }

    #[inline(never)]
    fn idle(&mut self, time: &mut u32, address: u16, t_states: u8) {
        (0..t_states).for_each(|_| cycle(time, address, 1));
    }

    fn input(&mut self, time: &mut u32, port: u16) -> u8 {
        self.output(time, port, 0);
        self.read_a_port = true;
        0xFF
    }

    #[inline(never)]
    fn output(&mut self, time: &mut u32, port: u16, _: u8) {
        cycle(time, port, 1);
        if port & 1 == 0 { cycle(time, 0x4000, 3) } else { self.idle(time, port, 3) }
    }

    fn acknowledge(&mut self, _: &mut u32) -> u8 {
        unreachable!()
    }

    fn halt(&mut self) {
        self.halted = true;
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }
}

#[test]
fn each_opcode_has_the_effect_and_the_length_that_the_plain_rules_give() {
    const PAGES: [&[u8]; 7] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x85], &[0xFD, 0xCB, 0x07]];
    let mut random = fastrand::Rng::with_seed(48);
    let mut machine = random_machine(48);
    let bus = Plain { memory: machine.memory().to_vec(), deadline: 0, read_a_port: false, halted: false };
    let mut plain = Circuit::new(machine.cpu().clone(), bus);
    // Half of the addresses are at an edge of RAM or of its shared part.
    let mut address = || {
        if random.bool() { random.u16(..) } else { random.u16(..4).wrapping_sub(2).wrapping_add(random.u16(..4) << 14) }
    };
    for round in 0..300 {
        for (page, opcode) in PAGES.into_iter().flat_map(|page| (0..=255).map(move |opcode| (page, opcode))) {
            let cpu = machine.cpu_mut();
            [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy, cpu.sp] = [(); 6].map(|()| address());
            cpu.set_af(address());
            (cpu.pc, cpu.i, cpu.iff1, cpu.halted) = (address().clamp(0x4000, 0xFFFC), address() as u8, false, false);
            let (before, code) = (cpu.clone(), [page, &[opcode]].concat());
            machine.poke_bytes(before.pc, &code);
            plain.bus.memory[usize::from(before.pc)..][..code.len()].copy_from_slice(&code);

            let (clock, start) = (machine.clock(), machine.time_in_frame().0 as u32);
            (plain.cpu, plain.bus.deadline, plain.bus.halted) = (before.clone(), start + 1, false);
            machine.step();
            let case = format_args!("{code:02X?} at {start} from {before:?}");
            assert_eq!((machine.clock() - clock).0, u64::from(plain.run(start) - start), "{case}");
            if std::mem::take(&mut plain.bus.read_a_port) {
                plain.bus.memory[usize::from(before.hl)] = machine.peek(before.hl);
            } else {
                assert_eq!(*machine.cpu(), plain.cpu, "{case}");
            }
        }
        assert!(plain.bus.memory == machine.memory(), "memory differs in round {round}");
    }
}
