//! The ZX Spectrum 48K: memory, ULA, keyboard, tape deck, joystick and mouse.
