//! CSW.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zx48_fuzz::file(b"Compressed Square Wave\x1A", bytes, "a.csw"));
