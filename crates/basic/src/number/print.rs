//! PRINT-FP (0x2DE3): a number as up to eight significant digits.

use std::fmt;

use super::arithmetic::shift_right;
use super::{Number, TooBig};

const SIGNIFICANT: usize = 8;

/// The value is 0.`digits` times ten to the power `point`.
struct Decimal {
    digits: Vec<u8>,
    point: i32,
}

/// LOG(2^A), at 0x2DC1.
fn decimal_exponent(binary: i32) -> i32 {
    (f64::from(binary) * std::f64::consts::LOG10_2).floor() as i32
}

impl Decimal {
    fn of(positive: Number) -> Result<Self, TooBig> {
        let (mut whole, mut fraction) = positive.split()?;
        let mut point = 0;
        while whole.0[0] >= 128 + 28 {
            let power = decimal_exponent(i32::from(whole.0[0]) - 128) - 7;
            point += power;
            (whole, fraction) = whole.times_ten_to(-power as i8)?.split()?;
        }
        if whole.is_zero() {
            let power = decimal_exponent(i32::from(fraction.0[0]) - 126).abs();
            point -= power;
            (whole, fraction) = fraction.times_ten_to(power as i8)?.split()?;
        }
        let mut digits: Vec<u8> = match whole.to_f64() as u32 {
            0 => Vec::new(),
            value => value.to_string().bytes().map(|digit| digit - b'0').collect(),
        };
        point += digits.len() as i32;
        let mut bits = shift_right(i64::from(fraction.mantissa()), 128u8.wrapping_sub(fraction.0[0]));
        while digits.len() < SIGNIFICANT {
            bits *= 10;
            digits.push((bits >> 32) as u8);
            bits &= 0xFFFF_FFFF;
        }
        let round_up = digits.get(SIGNIFICANT).map_or(bits >> 31 != 0, |&ninth| ninth > 4);
        digits.truncate(SIGNIFICANT);
        Ok(Self { digits, point }.rounded(round_up))
    }

    /// Also drops trailing zeros.
    fn rounded(mut self, mut carry: bool) -> Self {
        while let Some(last) = self.digits.pop() {
            let digit = last + u8::from(carry);
            carry = digit >= 10;
            if digit != 0 && !carry {
                self.digits.push(digit);
                return self;
            }
        }
        Self { digits: vec![1], point: self.point + 1 }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.digits.iter().map(|digit| char::from(b'0' + digit)).collect();
        let width = self.point.unsigned_abs() as usize;
        match self.point {
            0 => write!(f, "0.{digits}"),
            -4..0 => write!(f, ".{}{digits}", "0".repeat(width)),
            1..=8 if digits.len() <= width => write!(f, "{digits:0<width$}"),
            1..=8 => write!(f, "{}.{}", &digits[..width], &digits[width..]),
            _ if digits.len() == 1 => write!(f, "{digits}E{:+}", self.point - 1),
            _ => write!(f, "{}.{}E{:+}", &digits[..1], &digits[1..], self.point - 1),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_whole_form() {
            return f.pad(&self.to_f64().to_string());
        }
        let (sign, positive) = if self.is_negative() { ("-", self.negated()) } else { ("", *self) };
        match Decimal::of(positive) {
            Ok(decimal) => f.pad(&format!("{sign}{decimal}")),
            Err(TooBig) => f.pad(&format!("{:.7E}", self.to_f64())),
        }
    }
}
