//! The ZX Spectrum 48K ROM, taken from a dependency at build time. Amstrad keeps its copyright: see `README.md`.

/// Sinclair's 1982 ROM, byte for byte.
pub static SPECTRUM_48K: &[u8; 0x4000] = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
