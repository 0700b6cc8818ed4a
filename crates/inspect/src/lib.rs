//! The profiler and the debugger.
