//! A Z80 that reports every bus cycle, and its disassembler.
