//! Five-byte numbers. The end-to-end tests compare conversion and printing with the ROM itself.

use zx48_basic::Number;
use zx48_basic::charset::{from_char, report_code, report_message, to_char};

#[test]
fn a_literal_is_converted_with_the_roms_rounding() {
    assert_eq!(Number::parse(".5").unwrap().to_bytes(), [0x7F, 0x7F, 0xFF, 0xFF, 0xFF]);
    assert_eq!(Number::from_f64(0.5).unwrap().to_bytes(), [0x80, 0, 0, 0, 0]);
    assert_eq!(Number::parse("-1").unwrap().to_bytes(), [0, 0xFF, 0xFF, 0xFF, 0]);
    assert_eq!(["", "-", "1e39", "1x", "1 2", "."].map(Number::parse), [None; 6]);
}

#[test]
fn every_number_survives_the_trip_through_f64() {
    for exponent in 1..=255 {
        for mantissa in [[0, 0, 0, 0], [0xFF, 0xFF, 0xFF, 0xFF], [0x12, 0x34, 0x56, 0x79]] {
            let value = Number::from_bytes([exponent, mantissa[0], mantissa[1], mantissa[2], mantissa[3]]).to_f64();
            assert_eq!(Number::from_f64(value).unwrap().to_f64(), value);
        }
    }
    assert_eq!([1.8e38, f64::NAN].map(Number::from_f64), [None; 2]);
}

#[test]
fn numbers_print_with_eight_digits_in_the_roms_style() {
    let values = [0.0, -7.0, 0.5, 0.05, 0.00001, 0.000001, 99999999.0, 1e8, 123456789.0, std::f64::consts::PI];
    let printed = values.map(|value| Number::from_f64(value).unwrap().to_string());
    assert_eq!(printed, ["0", "-7", "0.5", ".05", ".00001", "1E-6", "99999999", "1E+8", "1.2345679E+8", "3.1415927"]);
}

#[test]
fn every_printable_byte_has_a_character_that_reads_back() {
    for byte in (0x20..=0x8F).filter(|&byte| byte != 0x80) {
        assert_eq!(to_char(byte).and_then(from_char), Some(byte));
    }
}

#[test]
fn reports_are_named_by_err_nr() {
    assert_eq!([255, 11, 26, 27].map(report_code), [Some('0'), Some('C'), Some('R'), None]);
    assert_eq!(report_message('c'), Some("Nonsense in BASIC"));
}
