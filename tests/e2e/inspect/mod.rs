//! `zx48 profile` and `zx48 debug`.

mod debug;
mod profile;
