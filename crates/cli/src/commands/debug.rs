//! `zx48 debug`

use anyhow::{Result, bail};

use crate::messages::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Outcome> {
    bail!("`zx48 debug` is not built yet")
}
