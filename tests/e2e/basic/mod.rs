//! The BASIC toolchain.

mod rom_agreement;
