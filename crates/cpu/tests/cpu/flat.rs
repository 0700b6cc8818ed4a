//! 64K of RAM with no waits, which notes every cycle.

use zx48_cpu::{Bus, Circuit, Cpu};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cycle {
    Fetch(u16, u8),
    Read(u16, u8),
    Write(u16, u8),
    Idle(u16, u8),
    In(u16, u8),
    Out(u16, u8),
    Acknowledge,
}

#[derive(Debug)]
pub struct Flat {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// What a port reads. With none, it reads its own high byte.
    pub port_value: Option<u8>,
    may_begin: bool,
}

impl Flat {
    pub fn new(memory: Vec<u8>) -> Self {
        Flat { memory, cycles: Vec::new(), port_value: None, may_begin: false }
    }

    pub fn with_code(code: &[u8]) -> Self {
        let mut memory = code.to_vec();
        memory.resize(0x10000, 0);
        Flat::new(memory)
    }

    /// One instruction, where a prefix with nothing to modify counts as one.
    #[inline(never)]
    pub fn step_once(&mut self, cpu: &mut Cpu) {
        self.may_begin = true;
        self.drive(cpu, Circuit::run);
    }

    pub fn drive<'a>(&'a mut self, cpu: &mut Cpu, action: fn(&mut Circuit<&'a mut Flat>, ())) {
        let mut circuit = Circuit::new(cpu.clone(), self);
        action(&mut circuit, ());
        *cpu = circuit.cpu;
    }

    /// One instruction with all its prefixes.
    pub fn step(&mut self, cpu: &mut Cpu) {
        loop {
            let before = self.cycles.len();
            self.step_once(cpu);
            if !matches!(self.cycles[before..], [Cycle::Fetch(_, 0xDD | 0xFD)]) {
                return;
            }
        }
    }

    pub fn t_states(&self) -> u32 {
        let length = |cycle: &Cycle| match *cycle {
            Cycle::Fetch(..) | Cycle::In(..) | Cycle::Out(..) => 4,
            Cycle::Read(..) | Cycle::Write(..) => 3,
            Cycle::Idle(_, n) => u32::from(n),
            Cycle::Acknowledge => 6,
        };
        self.cycles.iter().map(length).sum()
    }
}

impl Bus<()> for &mut Flat {
    fn begin(&mut self, _: &mut (), address: u16) -> Option<u8> {
        std::mem::take(&mut self.may_begin).then(|| self.fetch(&mut (), address))
    }

    #[inline(never)]
    fn fetch(&mut self, _: &mut (), address: u16) -> u8 {
        self.cycles.push(Cycle::Fetch(address, self.peek(address)));
        self.peek(address)
    }

    #[inline(never)]
    fn read(&mut self, _: &mut (), address: u16) -> u8 {
        self.cycles.push(Cycle::Read(address, self.peek(address)));
        self.peek(address)
    }

    #[inline(never)]
    fn write(&mut self, _: &mut (), address: u16, value: u8) {
        self.cycles.push(Cycle::Write(address, value));
        self.memory[address as usize] = value;
    }

    #[inline(never)]
    fn idle(&mut self, _: &mut (), address: u16, t_states: u8) {
        self.cycles.push(Cycle::Idle(address, t_states));
    }

    fn input(&mut self, _: &mut (), port: u16) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.cycles.push(Cycle::In(port, value));
        value
    }

    fn output(&mut self, _: &mut (), port: u16, value: u8) {
        self.cycles.push(Cycle::Out(port, value));
    }

    fn acknowledge(&mut self, _: &mut ()) -> u8 {
        self.cycles.push(Cycle::Acknowledge);
        0xFF
    }

    fn halt(&mut self) {}

    fn peek(&self, address: u16) -> u8 {
        self.memory[address as usize]
    }
}
