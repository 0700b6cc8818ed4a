//! The library on its own. The commands are tested through the binary, in the project's end-to-end tests.

mod hosts;
mod junit;
mod syntax;
