//! `zx48 test`

use anyhow::{Result, bail};

use crate::messages::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Outcome> {
    bail!("`zx48 test` is not built yet")
}
