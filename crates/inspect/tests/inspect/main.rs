//! The profiler and the debugger on real programs, run by the real ROM.

mod support;

mod expressions;
mod history;
mod machine_code;
mod profile;
mod stopping;
