//! The whole state of a machine, and the three file formats that store it.

pub(crate) mod sna;
pub(crate) mod szx;
pub(crate) mod z80;

use crate::{Error, Warning};

const RAM_START: u16 = 0x4000;
const RAM_SIZE: usize = 49152;
const PAGE_SIZE: usize = 16384;
/// How long the ULA holds the interrupt line at the start of a frame, in T-states.
const INTERRUPT_LENGTH: u32 = 32;

/// How the Z80 answers an interrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    /// Runs the instruction on the bus, which on a Spectrum is `RST 38h`.
    #[default]
    Im0,
    /// Calls 0x0038.
    Im1,
    /// Calls through a table in page `I`.
    Im2,
}

impl InterruptMode {
    fn from_number(number: u8, offset: usize) -> Result<Self, Error> {
        match number {
            0 => Ok(Self::Im0),
            1 => Ok(Self::Im1),
            2 => Ok(Self::Im2),
            _ => Err(Error::damaged(offset, format!("there is no interrupt mode {number}"))),
        }
    }
}

/// How much RAM is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// RAM from 0x4000 to 0xFFFF.
    #[default]
    Spectrum48K,
    /// RAM from 0x4000 to 0x7FFF.
    Spectrum16K,
}

impl Model {
    fn pages(self) -> usize {
        match self {
            Self::Spectrum48K => 3,
            Self::Spectrum16K => 1,
        }
    }
}

/// The state of the Z80 between two instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the registers go by their own names")]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    /// The hidden address latch, also called WZ.
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub im: InterruptMode,
    /// Waiting for an interrupt, with `pc` just after the `HALT`.
    pub halted: bool,
    /// An interrupt is held off for one more instruction.
    pub after_ei: bool,
    /// The last instruction wrote F, which `SCF` and `CCF` can tell.
    pub flags_set: bool,
    /// The last instruction was `LD A,I` or `LD A,R`, so an interrupt now clears P/V.
    pub after_ld_a_ir: bool,
}

/// A snapshot file format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotFormat {
    /// Version 3. Keeps the registers and the time in the frame, but not the Z80's hidden state or the speaker.
    Z80,
    /// Keeps the registers only, and overwrites the two bytes below the stack pointer.
    Sna,
    /// Keeps everything.
    Szx,
}

/// A stopped machine.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The Z80.
    pub registers: Registers,
    /// Memory from 0x4000. On reading a 16K snapshot, the part that is not fitted is filled with 0xFF.
    pub ram: Box<[u8; RAM_SIZE]>,
    /// How much RAM is fitted.
    pub model: Model,
    /// The border colour, 0 to 7.
    pub border: u8,
    /// Bit 4 of the last write to the ULA.
    pub speaker: bool,
    /// Bit 3 of the last write to the ULA.
    pub mic: bool,
    /// T-states since the frame's interrupt began, below 69,888. A file that does not say gives 0.
    pub t_state: u32,
    /// EAR reads back as on an issue 2 board.
    pub issue2: bool,
    /// Frames modulo 32. FLASH swaps ink and paper from 16 up.
    pub flash_counter: u8,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            ram: Box::new([0; RAM_SIZE]),
            model: Model::default(),
            border: 0,
            speaker: false,
            mic: false,
            t_state: 0,
            issue2: false,
            flash_counter: 0,
        }
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot")
            .field("registers", &self.registers)
            .field("ram", &format_args!("CRC {:08X}", crc32fast::hash(&self.ram[..])))
            .field("model", &self.model)
            .field("border", &self.border)
            .field("speaker", &self.speaker)
            .field("mic", &self.mic)
            .field("t_state", &self.t_state)
            .field("issue2", &self.issue2)
            .field("flash_counter", &self.flash_counter)
            .finish()
    }
}

impl Snapshot {
    /// The bytes of a snapshot file. Only SNA can fail: it needs two bytes of RAM below the stack pointer.
    pub fn write(&self, format: SnapshotFormat) -> Result<Vec<u8>, Error> {
        match format {
            SnapshotFormat::Z80 => Ok(z80::write(self)),
            SnapshotFormat::Sna => sna::write(self),
            SnapshotFormat::Szx => szx::write(self),
        }
    }

    /// What a format leaves out of this state that a program is likely to notice.
    pub fn losses(&self, format: SnapshotFormat) -> Option<Warning> {
        let sna = [
            (self.t_state >= INTERRUPT_LENGTH, "the time in the frame"),
            (self.registers.iff1 != self.registers.iff2, "IFF1"),
            (self.model == Model::Spectrum16K, "the 16K's lack of upper RAM"),
            (self.issue2, "the issue 2 board"),
        ];
        let lost: Vec<_> = sna.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        (format == SnapshotFormat::Sna && !lost.is_empty())
            .then(|| Warning::new(format!("SNA has no place for {}; .szx keeps everything", lost.join(" or "))))
    }

    /// The byte at an address, or `None` in the ROM.
    pub fn peek(&self, address: u16) -> Option<u8> {
        address.checked_sub(RAM_START).map(|index| self.ram[usize::from(index)])
    }

    /// What is in the screen memory.
    pub fn screen(&self) -> crate::Screen {
        crate::Screen::from_bytes(std::array::from_fn(|index| self.ram[index]))
    }

    fn blank(model: Model) -> Self {
        let mut snapshot = Self { model, ..Self::default() };
        snapshot.ram[model.pages() * PAGE_SIZE..].fill(0xFF);
        snapshot
    }

    /// PC, but on the `HALT` if the Z80 is waiting there.
    fn pc_on_halt(&self) -> u16 {
        self.registers.pc.wrapping_sub(u16::from(self.registers.halted))
    }

    /// The fitted 16K pages, each with the number that `numbers` gives it.
    fn pages(&self, numbers: [u8; 3]) -> impl Iterator<Item = (u8, &[u8])> {
        numbers.into_iter().zip(self.ram.chunks(PAGE_SIZE)).take(self.model.pages())
    }
}

/// Collects a file's numbered 16K pages and notices a missing one.
struct Pages {
    /// What the format calls the pages at 0x4000, 0x8000 and 0xC000.
    numbers: [u8; 3],
    seen: [bool; 3],
    fitted: usize,
}

impl Pages {
    fn new(numbers: [u8; 3], model: Model) -> Self {
        Self { numbers, seen: [false; 3], fitted: model.pages() }
    }

    /// The memory for a page, which the caller fills, or `None` if the machine has no such page.
    fn claim<'a>(&mut self, number: u8, snapshot: &'a mut Snapshot) -> Option<&'a mut [u8]> {
        let index = self.numbers[..self.fitted].iter().position(|&known| known == number)?;
        self.seen[index] = true;
        Some(&mut snapshot.ram[index * PAGE_SIZE..][..PAGE_SIZE])
    }

    fn check_complete(&self, offset: usize) -> Result<(), Error> {
        let Some(index) = self.seen[..self.fitted].iter().position(|seen| !seen) else { return Ok(()) };
        let (number, start) = (self.numbers[index], (index + 1) * PAGE_SIZE);
        Err(Error::truncated(offset, format!("the file ends without RAM page {number}, which starts at {start}")))
    }
}
