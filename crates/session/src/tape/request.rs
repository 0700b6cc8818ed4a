//! What the ROM's loader has been called for.

use zx48_formats::Header;
use zx48_machine::Machine;
use zx48_machine::rom::{address, sysvar};

use super::trap::CARRY;

/// The low byte of T_ADDR during a `VERIFY`.
const VERIFY: u8 = 2;
/// In the header that a command asks for, a name that starts with this stands for any.
const ANY_NAME: u8 = 0xFF;
const HEADER_LENGTH: u16 = 17;
/// Types in a header.
const PROGRAM: u8 = 0;
const BYTES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// A BASIC command looks for a file of this type, and of this name if it gave one.
    File { kind: u8, name: Option<[u8; 10]> },
    /// Anything else asks for a block with this flag and this many bytes.
    Block { flag: u8, length: u16 },
}

/// Where in the machine a file comes from, or is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Address(u16),
    Array(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub wanted: Wanted,
    pub place: Option<Place>,
    pub verifies: bool,
}

impl Request {
    /// The request of a CPU at LD-START.
    pub fn of(machine: &Machine) -> Self {
        let cpu = machine.cpu();
        if machine.peek_word(cpu.sp.wrapping_add(2)) != address::AFTER_HEADER_SEARCH {
            let [flag, flags] = cpu.af_alt.to_be_bytes();
            let wanted = Wanted::Block { flag, length: cpu.de };
            return Self { wanted, place: Some(Place::Address(cpu.ix)), verifies: flags & CARRY == 0 };
        }
        // The command has made a header of what it wants, just below the room for the one that it finds.
        let field = |offset: usize| machine.peek(cpu.ix.wrapping_sub(HEADER_LENGTH).wrapping_add(offset as u16));
        let name = (field(1) != ANY_NAME).then(|| std::array::from_fn(|index| field(1 + index)));
        let place = match (field(0), u16::from_le_bytes([field(13), field(14)])) {
            (PROGRAM, _) | (BYTES, 0) => None,
            (BYTES, address) => Some(Place::Address(address)),
            _ => Some(Place::Array(char::from(field(14) & 0x1F | 0x60))),
        };
        Self { wanted: Wanted::File { kind: field(0), name }, place, verifies: machine.peek(sysvar::T_ADDR) == VERIFY }
    }

    /// Whether this block, from flag to checksum, is one that is asked for.
    pub fn accepts(&self, block: &[u8]) -> bool {
        match self.wanted {
            Wanted::File { kind, name } => Header::parse(block)
                .is_some_and(|header| block[1] == kind && name.is_none_or(|name| name == header.raw_name)),
            Wanted::Block { flag, length } => block.len() == usize::from(length) + 2 && block[0] == flag,
        }
    }
}
