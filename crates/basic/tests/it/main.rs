//! The crate through its public API.

mod checks;
mod dialects;
mod files;
mod forms;
mod lines;
mod lister;
mod numbers;
mod shared;
mod support;
mod variables;
mod wrapping;
