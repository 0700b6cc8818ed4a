//! The calculator's arithmetic, with the rounding of the ROM's routines. A literal's bytes depend on every step.

use super::Number;

/// Report 6, Number too big.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooBig;

type Outcome = Result<Number, TooBig>;

const TOP_BIT: u32 = 1 << 31;

impl Number {
    pub(crate) fn negated(self) -> Self {
        if self.is_whole_form() {
            Self::whole(self.magnitude(), !self.is_negative())
        } else {
            Self::float(self.0[0], self.mantissa(), !self.is_negative())
        }
    }

    /// RE-STACK (0x3297): the floating form, in which zero is still five zero bytes.
    fn floating(self) -> Self {
        if !self.is_whole_form() {
            return self;
        }
        match u32::from(self.magnitude()) {
            0 => Self::ZERO,
            bits => Self::float(160 - bits.leading_zeros() as u8, bits << bits.leading_zeros(), self.is_negative()),
        }
    }

    fn signed_mantissa(self) -> i64 {
        match (self.is_zero(), self.is_negative()) {
            (true, _) => 0,
            (false, true) => -i64::from(self.mantissa()),
            (false, false) => i64::from(self.mantissa()),
        }
    }

    /// The routine at 0x3014.
    pub(crate) fn plus(self, other: Self) -> Outcome {
        if self.is_whole_form() && other.is_whole_form() {
            let sum = self.to_f64() + other.to_f64();
            if sum.abs() <= 65535.0 {
                return Ok(Self::whole(sum.abs() as u16, sum < 0.0));
            }
        }
        let (a, b) = (self.floating(), other.floating());
        let (large, small) = if b.0[0] >= a.0[0] { (b, a) } else { (a, b) };
        let mut exponent = large.0[0];
        let mut sum = large.signed_mantissa() + shift_right(small.signed_mantissa(), exponent - small.0[0]);
        if !matches!(sum >> 32, 0 | -1) {
            sum = shift_right(sum, 1);
            exponent = exponent.checked_add(1).ok_or(TooBig)?;
        }
        if sum == -(1 << 32) {
            sum /= 2;
            exponent = exponent.checked_add(1).ok_or(TooBig)?;
        }
        normalise(exponent, sum.unsigned_abs() as u32, 0, sum < 0)
    }

    /// The routine at 0x30CA.
    pub(crate) fn times(self, other: Self) -> Outcome {
        let negative = self.is_negative() != other.is_negative();
        if self.is_whole_form()
            && other.is_whole_form()
            && let Some(product) = self.magnitude().checked_mul(other.magnitude())
        {
            return Ok(Self::whole(product, negative));
        }
        let (a, b) = (self.floating(), other.floating());
        if a.is_zero() || b.is_zero() {
            return Ok(Self::ZERO);
        }
        let product = u64::from(a.mantissa()) * u64::from(b.mantissa());
        let exponent = i32::from(a.0[0]) + i32::from(b.0[0]) - 128;
        finish(exponent, (product >> 32) as u32, (product >> 24) as u8, negative)
    }

    /// The routine at 0x31AF. It never finds the quotient's 34th bit, which is why `.5` is just under a half.
    pub(crate) fn over(self, other: Self) -> Outcome {
        let (a, b) = (self.floating(), other.floating());
        if b.is_zero() {
            return Err(TooBig);
        }
        if a.is_zero() {
            return Ok(Self::ZERO);
        }
        let quotient = (u64::from(a.mantissa()) << 32) / u64::from(b.mantissa());
        let exponent = i32::from(a.0[0]) - i32::from(b.0[0]) + 129;
        finish(exponent, (quotient >> 1) as u32, (quotient << 7) as u8, a.is_negative() != b.is_negative())
    }

    /// E-TO-FP (0x2D4F): multiplies or divides by 10, 100, 10000... for each bit of the power.
    pub(crate) fn times_ten_to(mut self, power: i8) -> Outcome {
        let mut factor = Self::from(10);
        let mut bits = power.unsigned_abs();
        loop {
            if bits & 1 != 0 {
                self = if power < 0 { self.over(factor)? } else { self.times(factor)? };
            }
            bits >>= 1;
            if bits == 0 {
                return Ok(self);
            }
            factor = factor.times(factor)?;
        }
    }

    /// The whole part and the fraction of a number that is not negative.
    pub(super) fn split(self) -> Result<(Self, Self), TooBig> {
        let whole = match self.0[0] {
            0 | 160.. => self,
            1..=128 => Self::ZERO,
            exponent @ 129..=144 => Self::from((self.mantissa() >> (160 - exponent)) as u16),
            exponent => Self::float(exponent, self.mantissa() & u32::MAX << (160 - exponent), false),
        };
        Ok((whole, self.plus(whole.negated())?))
    }
}

/// SHIFT-FP (0x2FDD): adds back the last bit shifted out.
pub(super) fn shift_right(mantissa: i64, places: u8) -> i64 {
    match places {
        0 => mantissa,
        33.. => 0,
        _ if mantissa >> (places - 1) & 1 == 0 => mantissa >> places,
        _ if (mantissa >> places) as u32 == u32::MAX => 0,
        _ => (mantissa >> places) + 1,
    }
}

/// The end of a multiplication or division (0x313D), with the exponent not yet cut to a byte.
fn finish(exponent: i32, mantissa: u32, spare: u8, negative: bool) -> Outcome {
    match exponent {
        ..0 => Ok(Number::ZERO),
        0 => Ok(nearly_zero(mantissa, negative)),
        1..=255 => normalise(exponent as u8, mantissa, spare, negative),
        256 if mantissa & TOP_BIT == 0 => normalise(0, mantissa, spare, negative),
        _ => Err(TooBig),
    }
}

/// A result whose exponent has just reached 0 becomes the smallest number or zero.
fn nearly_zero(mantissa: u32, negative: bool) -> Number {
    if mantissa & TOP_BIT != 0 { Number::float(1, TOP_BIT, negative) } else { Number::ZERO }
}

/// The routine at 0x316C. `spare` holds the bits below the mantissa.
fn normalise(mut exponent: u8, mut mantissa: u32, mut spare: u8, negative: bool) -> Outcome {
    if mantissa == 0 {
        return Ok(Number::ZERO);
    }
    while mantissa & TOP_BIT == 0 {
        spare = spare.rotate_left(1);
        mantissa = mantissa << 1 | u32::from(spare & 1);
        exponent = exponent.wrapping_sub(1);
        if exponent == 0 {
            return Ok(nearly_zero(mantissa, negative));
        }
    }
    match mantissa.checked_add(u32::from(spare >> 7)) {
        Some(rounded) => Ok(Number::float(exponent, rounded, negative)),
        None => Ok(Number::float(exponent.checked_add(1).ok_or(TooBig)?, TOP_BIT, negative)),
    }
}
