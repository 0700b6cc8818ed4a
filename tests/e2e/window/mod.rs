//! The window and its sound.
