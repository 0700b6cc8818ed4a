//! SNA, filled out to its one size.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zx48_fuzz::sized(49179, bytes, "a.sna"));
