//! Sinclair BASIC: text to program bytes and back, the syntax check, and variables.
