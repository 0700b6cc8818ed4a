//! A small copy of the machine to go back to.

use std::sync::Arc;

use zx48_cpu::Cpu;
use zx48_formats::Model;

use crate::machine::Machine;
use crate::memory::RAM_START;
use crate::peripherals::Peripherals;
use crate::time::Tick;
use crate::ula::Ula;

const PAGE: usize = 1024;
const PAGES: usize = 48;

/// The machine at one moment, tape included, without its ROM, breakpoints and the last frame's picture and sound.
///
/// Pages of RAM that have not changed are shared with the checkpoint before, so a history of them is cheap.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    cpu: Cpu,
    ula: Ula,
    peripherals: Peripherals,
    model: Model,
    passed_breakpoint: Option<(Tick, u16)>,
    tick: Tick,
    frames: u64,
    pages: [Arc<[u8; PAGE]>; PAGES],
}

impl Checkpoint {
    /// The bytes that this holds and does not share with `other`.
    pub fn size_beside(&self, other: Option<&Self>) -> usize {
        let own = |&n: &usize| other.is_none_or(|other| !Arc::ptr_eq(&self.pages[n], &other.pages[n]));
        size_of::<Self>() + (0..PAGES).filter(own).count() * (PAGE + 2 * size_of::<usize>())
    }
}

impl Machine {
    /// A checkpoint that shares what it can with `previous`.
    pub fn checkpoint(&self, previous: Option<&Checkpoint>) -> Checkpoint {
        let hardware = &self.circuit.bus;
        let (pages, _) = hardware.memory.bytes[RAM_START..].as_chunks::<PAGE>();
        Checkpoint {
            cpu: self.cpu().clone(),
            ula: hardware.ula.without_record(),
            peripherals: hardware.peripherals,
            model: hardware.memory.model(),
            passed_breakpoint: hardware.passed_breakpoint,
            tick: self.tick,
            frames: self.frames,
            pages: std::array::from_fn(|n| match previous {
                Some(previous) if *previous.pages[n] == pages[n] => Arc::clone(&previous.pages[n]),
                _ => Arc::new(pages[n]),
            }),
        }
    }

    /// Goes back to a checkpoint. From there the machine runs just as it did.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.circuit.cpu = checkpoint.cpu.clone();
        let hardware = &mut self.circuit.bus;
        hardware.ula = checkpoint.ula.clone();
        hardware.peripherals = checkpoint.peripherals;
        hardware.passed_breakpoint = checkpoint.passed_breakpoint;
        hardware.memory.set_model(checkpoint.model);
        let (pages, _) = hardware.memory.bytes[RAM_START..].as_chunks_mut::<PAGE>();
        for (page, kept) in pages.iter_mut().zip(&checkpoint.pages) {
            *page = **kept;
        }
        self.tick = checkpoint.tick;
        self.frames = checkpoint.frames;
    }
}
