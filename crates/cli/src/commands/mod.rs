//! One module for each command, with its arguments.

pub mod convert;
pub mod run;
