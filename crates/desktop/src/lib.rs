//! The zx48 window and its sound.
