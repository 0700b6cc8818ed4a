//! Arithmetic and the flags that it leaves. Each function returns its result, then F.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub const PARITY: u8 = 0x04;
pub const BIT_3: u8 = 0x08;
pub const HALF: u8 = 0x10;
pub const BIT_5: u8 = 0x20;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;

/// The two undocumented flags, which mostly copy the result.
pub const BITS_53: u8 = BIT_5 | BIT_3;
/// What the accumulator's rotates and 16-bit `ADD` leave alone.
pub const KEPT: u8 = SIGN | ZERO | PARITY;

/// The flags that follow from a result alone.
struct Tables {
    plain: [u8; 256],
    logic: [u8; 256],
    increment: [u8; 256],
    decrement: [u8; 256],
    /// H, P/V and C, by the carries out of bits 3 to 7 of an addition or subtraction.
    carries: [u8; 32],
}

const TABLES: &Tables = &{
    let mut tables =
        Tables { plain: [0; 256], logic: [0; 256], increment: [0; 256], decrement: [0; 256], carries: [0; 32] };
    let mut n = 0;
    while n < 256 {
        let plain = n as u8 & (SIGN | BITS_53) | flag(ZERO, n == 0);
        tables.plain[n] = plain;
        tables.logic[n] = plain | flag(PARITY, n.count_ones() % 2 == 0);
        tables.increment[n] = plain | flag(HALF, n & 15 == 0) | flag(PARITY, n == 0x80);
        tables.decrement[n] = plain | SUBTRACT | flag(HALF, n & 15 == 15) | flag(PARITY, n == 0x7F);
        if n < 32 {
            tables.carries[n] = flag(HALF, n & 1 != 0) | flag(PARITY, n >> 3 & 1 != n >> 4) | flag(CARRY, n >= 16);
        }
        n += 1;
    }
    tables
};

#[inline(always)]
pub const fn flag(bits: u8, set: bool) -> u8 {
    if set { bits } else { 0 }
}

/// S, Z, 5 and 3 of a result.
#[inline(always)]
pub fn plain_flags(value: u8) -> u8 {
    TABLES.plain[usize::from(value)]
}

/// S, Z, 5, 3 and parity of a result.
#[inline(always)]
pub fn logic_flags(value: u8) -> u8 {
    TABLES.logic[usize::from(value)]
}

/// `carries` is both operands XOR the result: each bit says whether a carry came into that position.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    TABLES.carries[(carries >> 4 & 31) as usize]
}

#[inline(always)]
pub fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let (a, b) = (u32::from(a), u32::from(b));
    let sum = a + b + u32::from(carry);
    (sum as u8, plain_flags(sum as u8) | carry_flags(a ^ b ^ sum))
}

#[inline(always)]
pub fn subtract(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let (a, b) = (u32::from(a), u32::from(b));
    let difference = a.wrapping_sub(b).wrapping_sub(u32::from(carry));
    (difference as u8, plain_flags(difference as u8) | carry_flags(a ^ b ^ difference) | SUBTRACT)
}

/// The accumulator operation in bits 3 to 5 of an opcode: `ADD ADC SUB SBC AND XOR OR CP`.
#[inline(always)]
pub fn accumulate(opcode: u8, a: u8, b: u8, f: u8) -> (u8, u8) {
    match opcode >> 3 & 7 {
        0 => add(a, b, 0),
        1 => add(a, b, f & CARRY),
        2 => subtract(a, b, 0),
        3 => subtract(a, b, f & CARRY),
        4 => (a & b, logic_flags(a & b) | HALF),
        5 => (a ^ b, logic_flags(a ^ b)),
        6 => (a | b, logic_flags(a | b)),
        // CP takes bits 5 and 3 from its operand.
        _ => (a, subtract(a, b, 0).1 & !BITS_53 | b & BITS_53),
    }
}

/// `INC` for an even opcode and `DEC` for an odd one. Carry is kept.
#[inline(always)]
pub fn count(opcode: u8, value: u8, f: u8) -> (u8, u8) {
    let (result, table) = if opcode & 1 == 0 {
        (value.wrapping_add(1), &TABLES.increment)
    } else {
        (value.wrapping_sub(1), &TABLES.decrement)
    };
    (result, table[usize::from(result)] | f & CARRY)
}

/// The shift in bits 3 to 5 of an opcode: `RLC RRC RL RR SLA SRA SLL SRL`. Returns the result and the carry.
#[inline(always)]
pub fn shift(opcode: u8, value: u8, f: u8) -> (u8, u8) {
    match opcode >> 3 & 7 {
        0 => (value.rotate_left(1), value >> 7),
        1 => (value.rotate_right(1), value & 1),
        2 => (value << 1 | f & CARRY, value >> 7),
        3 => (value >> 1 | f << 7, value & 1),
        4 => (value << 1, value >> 7),
        5 => (value >> 1 | value & 0x80, value & 1),
        6 => (value << 1 | 1, value >> 7),
        _ => (value >> 1, value & 1),
    }
}

/// `ADD HL,rr`: H and C come from the high byte, and S, Z and P/V are kept.
#[inline(always)]
pub fn add_words(a: u16, b: u16, f: u8) -> (u16, u8) {
    let (sum, carry) = a.overflowing_add(b);
    let half = ((a ^ b ^ sum) >> 8) as u8 & HALF;
    (sum, f & KEPT | (sum >> 8) as u8 & BITS_53 | half | u8::from(carry))
}

/// `ADC HL,rr`, or `SBC HL,rr` if `subtract`.
#[inline(always)]
pub fn add_words_with_carry(a: u16, b: u16, f: u8, subtract: bool) -> (u16, u8) {
    let (a, b, carry) = (u32::from(a), u32::from(b), u32::from(f & CARRY));
    let result = if subtract { a.wrapping_sub(b + carry) } else { a + b + carry };
    let flags = (result >> 8) as u8 & (SIGN | BITS_53)
        | flag(ZERO, result as u16 == 0)
        | carry_flags((a ^ b ^ result) >> 8)
        | flag(SUBTRACT, subtract);
    (result as u16, flags)
}

/// `DAA`: corrects A to binary-coded decimal after an addition or subtraction.
#[inline(always)]
pub fn decimal_adjust(a: u8, f: u8) -> (u8, u8) {
    let carry = f & CARRY != 0 || a > 0x99;
    let correction = flag(0x06, f & HALF != 0 || a & 15 > 9) | flag(0x60, carry);
    let result = if f & SUBTRACT == 0 { a.wrapping_add(correction) } else { a.wrapping_sub(correction) };
    (result, logic_flags(result) | f & SUBTRACT | (a ^ result) & HALF | u8::from(carry))
}
