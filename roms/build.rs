//! Reads the 48K ROM out of `rustzx-core`, restores the one byte that its copy changes, and checks the result.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Stopwatch, StubDebugInterface,
    StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

const SINCLAIR_SHA1: &str = "5ea7c2b824672e914525d1d5c419d71b84a426a2";

/// The jump in the NMI routine: `JR NZ` in Sinclair's ROM, `JR Z` in the dependency's copy.
const NMI_JUMP: (usize, u8) = (0x006D, 0x20);

/// A host that shows nothing and keeps no time.
struct Idle;

impl Host for Idle {
    type Context = Idle;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Idle;
    type EmulationStopwatch = Idle;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Idle> for Idle {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Idle {
    type Context = ();
    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Idle
    }
    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for Idle {
    fn new() -> Self {
        Idle
    }
    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::FrameCount(1),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    let emulator = Emulator::<Idle>::new(settings, Idle).map_err(|error| format!("rustzx-core: {error:?}"))?;
    let mut rom: Vec<u8> = (0..0x4000).map(|address| emulator.peek(address)).collect();
    rom[NMI_JUMP.0] = NMI_JUMP.1;

    let sha1 = sha1_smol::Sha1::from(&rom).digest().to_string();
    if sha1 != SINCLAIR_SHA1 {
        return Err(format!("the ROM's SHA-1 is {sha1}, not {SINCLAIR_SHA1}").into());
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("48.rom"), rom)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
