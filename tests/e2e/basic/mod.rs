//! The BASIC toolchain.
