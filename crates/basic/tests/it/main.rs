//! The crate through its public API.

mod shared;
mod support;
