//! zx48 and its peers behind one interface. Each starts from the same SNA file, which is all that rustzx reads.

use std::hint::black_box;

use anyhow::{Result, anyhow, bail};
use rustzx_core::host::{self, BufferCursor, Duration, FrameBufferSource, StubDebugInterface, StubIoExtender};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, RustzxSettings};
use z80::{Z80, Z80_io};
use zx48_formats::{InterruptMode, Media, Snapshot};
use zx48_machine::{Display, TStates, View};
use zx48_session::{Content, Program, Session, Settings};

pub trait Emulator {
    fn run(&mut self, frames: u32) -> Result<()>;
    fn peek(&self, address: u16) -> u8;
}

fn read(sna: &[u8]) -> Result<Snapshot> {
    match zx48_formats::read(sna, "start.sna")?.media {
        Media::Snapshot(snapshot) => Ok(snapshot),
        _ => bail!("the SNA file did not read back"),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawing {
    LastFrame,
    EveryFrame,
}

pub struct Zx48 {
    session: Session,
    display: Display,
    drawing: Drawing,
}

impl Zx48 {
    pub fn new(sna: &[u8], drawing: Drawing) -> Result<Self> {
        let mut settings = Settings::default();
        (settings.joystick, settings.mouse) = (false, false);
        let mut session = Session::new(zx48_roms::SPECTRUM_48K, settings);
        session.open(&Program::new("bench", Content::Snapshot(read(sna)?)))?;
        Ok(Self { session, display: Display::default(), drawing })
    }
}

impl Emulator for Zx48 {
    fn run(&mut self, frames: u32) -> Result<()> {
        for frame in 1..=frames {
            self.session.run_frames(1);
            if self.drawing == Drawing::EveryFrame || frame == frames {
                self.display.update(self.session.machine(), View::Beam);
                black_box(self.display.frame());
            }
        }
        Ok(())
    }

    fn peek(&self, address: u16) -> u8 {
        self.session.machine().peek(address)
    }
}

pub struct Rustzx(rustzx_core::Emulator<Pixels>);

/// rustzx's host: a frame of palette indices, as ours is, and no clock.
#[derive(Default)]
pub struct Pixels {
    width: usize,
    indices: Vec<u8>,
}

impl host::Host for Pixels {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl host::HostContext<Self> for Pixels {
    fn frame_buffer_context(&self) {}
}

impl host::FrameBuffer for Pixels {
    type Context = ();

    fn new(width: usize, height: usize, _: FrameBufferSource, (): ()) -> Self {
        Self { width, indices: vec![0; width * height] }
    }

    fn set_color(&mut self, x: usize, y: usize, colour: ZXColor, brightness: ZXBrightness) {
        self.indices[y * self.width + x] = colour as u8 | (brightness as u8) << 3;
    }
}

impl host::Stopwatch for Pixels {
    fn new() -> Self {
        Self::default()
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

impl Rustzx {
    pub fn new(sna: &[u8]) -> Result<Self> {
        let settings = RustzxSettings {
            load_default_rom: true,
            machine: ZXMachine::Sinclair48K,
            mouse_enabled: false,
            kempston_enabled: false,
            tape_fastload_enabled: false,
            emulation_mode: EmulationMode::FrameCount(1),
        };
        let mut emulator = rustzx_core::Emulator::new(settings, Pixels::default()).map_err(refusal)?;
        emulator.load_snapshot(host::Snapshot::Sna(BufferCursor::new(sna.to_vec()))).map_err(refusal)?;
        Ok(Self(emulator))
    }
}

fn refusal(error: rustzx_core::error::Error) -> anyhow::Error {
    anyhow!("rustzx-core: {error:?}")
}

impl Emulator for Rustzx {
    fn run(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            self.0.emulate_frames(Duration::MAX).map_err(refusal)?;
        }
        black_box((&self.0.screen_buffer().indices, &self.0.border_buffer().indices));
        Ok(())
    }

    fn peek(&self, address: u16) -> u8 {
        self.0.peek(address)
    }
}

/// The `z80` crate with memory and an interrupt, and no ULA: no contention, picture or sound.
pub struct BareZ80 {
    cpu: Z80,
    memory: FlatMemory,
    time: u64,
}

struct FlatMemory(Box<[u8; 0x1_0000]>);

impl Z80_io for FlatMemory {
    fn read_byte(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        if address >= 0x4000 {
            self.0[usize::from(address)] = value;
        }
    }

    fn port_in(&self, _: u16) -> u8 {
        0xBF
    }

    fn port_out(&mut self, _: u16, _: u8) {}
}

impl BareZ80 {
    pub fn new(sna: &[u8]) -> Result<Self> {
        const POP_ALL: &[u8] = &[0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9, 0xF1, 0xC1, 0xD1, 0xE1];
        let start = read(sna)?;
        let r = &start.registers;
        let (mut cpu, mut memory) = (Z80::new(), FlatMemory(Box::new([0; _])));
        cpu.init();

        // Its main registers are private, so it has to load them itself.
        let pairs = [r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.af, r.bc, r.de, r.hl].map(u16::to_le_bytes);
        let stub = [POP_ALL, pairs.as_flattened()].concat();
        memory.0[..stub.len()].copy_from_slice(&stub);
        (cpu.pc, cpu.sp) = (0, POP_ALL.len() as u16);
        for _ in POP_ALL {
            cpu.step(&mut memory);
        }
        (cpu.pc, cpu.sp, cpu.ix, cpu.iy, cpu.i, cpu.r) = (r.pc, r.sp, r.ix, r.iy, r.i, r.r);
        (cpu.iff1, cpu.iff2) = (r.iff1, r.iff2);
        cpu.interrupt_mode = if r.im == InterruptMode::Im2 { 2 } else { 1 };
        memory.0.copy_from_slice(&[&zx48_roms::SPECTRUM_48K[..], &start.ram[..]].concat());
        Ok(Self { cpu, memory, time: 0 })
    }

    fn run_until(&mut self, time: u64) {
        while self.time < time {
            self.time += u64::from(self.cpu.step(&mut self.memory));
        }
    }
}

impl Emulator for BareZ80 {
    fn run(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            self.cpu.assert_irq(0xFF);
            self.run_until(32);
            self.cpu.clr_irq();
            self.run_until(TStates::FRAME.0);
            self.time -= TStates::FRAME.0;
        }
        Ok(())
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.read_byte(address)
    }
}
