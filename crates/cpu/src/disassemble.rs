//! Machine code as text, in Zilog's mnemonics with `$` before hexadecimal numbers.

use crate::execute::takes_index;

/// One disassembled instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// Such as `LD A,(IX+$05)`. Bytes that do nothing read as `DEFB`.
    pub text: String,
    /// The number of bytes, from 1 to 4.
    pub length: u16,
}

/// Disassembles the instruction at `address`, reading memory through `peek`.
pub fn disassemble(address: u16, peek: impl Fn(u16) -> u8) -> Instruction {
    let mut reader = Reader { peek: &peek, next: address, hl: "HL" };
    let text = reader.instruction();
    Instruction { text, length: reader.next.wrapping_sub(address) }
}

const BYTES: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC: [&str; 8] = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

/// An opcode's octal digits: its group, then two fields that mostly name operands.
fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, usize::from(opcode >> 3 & 7), usize::from(opcode & 7))
}

struct Reader<'a> {
    peek: &'a dyn Fn(u16) -> u8,
    next: u16,
    /// `HL`, or the index register that a prefix put in its place.
    hl: &'static str,
}

impl Reader<'_> {
    fn take(&mut self) -> u8 {
        let byte = (self.peek)(self.next);
        self.next = self.next.wrapping_add(1);
        byte
    }

    fn constant(&mut self) -> String {
        format!("${:02X}", self.take())
    }

    fn word(&mut self) -> String {
        format!("${:04X}", u16::from_le_bytes([self.take(), self.take()]))
    }

    fn relative(&mut self) -> String {
        let offset = self.take().cast_signed();
        format!("${:04X}", self.next.wrapping_add_signed(offset.into()))
    }

    fn byte(&mut self, number: usize) -> String {
        match number {
            _ if self.hl == "HL" => BYTES[number].into(),
            4 | 5 => format!("{}{}", self.hl, BYTES[number]),
            6 => {
                let offset = self.take().cast_signed();
                format!("({}{}${:02X})", self.hl, if offset < 0 { '-' } else { '+' }, offset.unsigned_abs())
            }
            _ => BYTES[number].into(),
        }
    }

    fn instruction(&mut self) -> String {
        let opcode = self.take();
        let (group, y, z) = fields(opcode);
        let hl = self.hl;
        let pair = ["BC", "DE", hl, if group == 3 { "AF" } else { "SP" }][y / 2];
        match (group, y, z) {
            (0, 0, 0) => "NOP".into(),
            (0, 1, 0) => "EX AF,AF'".into(),
            (0, 2, 0) => format!("DJNZ {}", self.relative()),
            (0, 3, 0) => format!("JR {}", self.relative()),
            (0, _, 0) => format!("JR {},{}", CONDITIONS[y - 4], self.relative()),
            (0, 0 | 2 | 4 | 6, 1) => format!("LD {pair},{}", self.word()),
            (0, _, 1) => format!("ADD {hl},{pair}"),
            (0, _, 2) => {
                let memory = if y < 4 { pair.into() } else { self.word() };
                transfer(y, if y / 2 == 2 { hl } else { "A" }, &memory)
            }
            (0, _, 3) => format!("{} {pair}", ["INC", "DEC"][y % 2]),
            (0, _, 4) => format!("INC {}", self.byte(y)),
            (0, _, 5) => format!("DEC {}", self.byte(y)),
            (0, _, 6) => format!("LD {},{}", self.byte(y), self.constant()),
            (0, _, _) => ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"][y].into(),
            (1, 6, 6) => "HALT".into(),
            (1, 6, _) => format!("LD {},{}", self.byte(y), BYTES[z]),
            (1, _, 6) => format!("LD {},{}", BYTES[y], self.byte(z)),
            (1, _, _) => format!("LD {},{}", self.byte(y), self.byte(z)),
            (2, _, _) => format!("{}{}", ARITHMETIC[y], self.byte(z)),
            (_, _, 0) => format!("RET {}", CONDITIONS[y]),
            (_, 1, 1) => "RET".into(),
            (_, 3, 1) => "EXX".into(),
            (_, 5, 1) => format!("JP ({hl})"),
            (_, 7, 1) => format!("LD SP,{hl}"),
            (_, _, 1) => format!("POP {pair}"),
            (_, _, 2) => format!("JP {},{}", CONDITIONS[y], self.word()),
            (_, 0, 3) => format!("JP {}", self.word()),
            (_, 1, 3) => self.bits(),
            (_, 2, 3) => format!("OUT ({}),A", self.constant()),
            (_, 3, 3) => format!("IN A,({})", self.constant()),
            (_, 4, 3) => format!("EX (SP),{hl}"),
            (_, _, 3) => ["EX DE,HL", "DI", "EI"][y - 5].into(),
            (_, _, 4) => format!("CALL {},{}", CONDITIONS[y], self.word()),
            (_, 1, 5) => format!("CALL {}", self.word()),
            (_, 5, 5) => self.extended(),
            (_, 3 | 7, 5) if takes_index((self.peek)(self.next)) => {
                self.hl = if y == 3 { "IX" } else { "IY" };
                self.instruction()
            }
            (_, 3 | 7, 5) => format!("DEFB ${opcode:02X}"),
            (_, _, 5) => format!("PUSH {pair}"),
            (_, _, 6) => format!("{}{}", ARITHMETIC[y], self.constant()),
            _ => format!("RST ${:02X}", y * 8),
        }
    }

    fn bits(&mut self) -> String {
        let displaced = (self.hl != "HL").then(|| self.byte(6));
        let (group, y, z) = fields(self.take());
        let operand = match displaced {
            None => BYTES[z].into(),
            Some(memory) if z == 6 || group == 1 => memory,
            Some(memory) => format!("{memory},{}", BYTES[z]),
        };
        match group {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["BIT", "RES", "SET"][usize::from(group) - 1]),
        }
    }

    fn extended(&mut self) -> String {
        let opcode = self.take();
        let (group, y, z) = fields(opcode);
        let pair = ["BC", "DE", "HL", "SP"][y / 2];
        match (group, y, z) {
            (1, 6, 0) => "IN F,(C)".into(),
            (1, _, 0) => format!("IN {},(C)", BYTES[y]),
            (1, 6, 1) => "OUT (C),0".into(),
            (1, _, 1) => format!("OUT (C),{}", BYTES[y]),
            (1, _, 2) => format!("{} HL,{pair}", ["SBC", "ADC"][y % 2]),
            (1, _, 3) => transfer(y, pair, &self.word()),
            (1, _, 4) => "NEG".into(),
            (1, 1, 5) => "RETI".into(),
            (1, _, 5) => "RETN".into(),
            (1, _, 6) => format!("IM {}", [0, 0, 1, 2][y % 4]),
            (1, 0..6, 7) => ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"][y].into(),
            (2, 4.., 0..4) => BLOCKS[y - 4][z].into(),
            _ => format!("DEFB $ED,${opcode:02X}"),
        }
    }
}

/// A load between a register and memory, whose direction is the low bit of `field`.
fn transfer(field: usize, register: &str, address: &str) -> String {
    if field.is_multiple_of(2) { format!("LD ({address}),{register}") } else { format!("LD {register},({address})") }
}
