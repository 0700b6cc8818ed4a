//! `zx48 profile`

use anyhow::{Result, bail};

use crate::messages::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Outcome> {
    bail!("`zx48 profile` is not built yet")
}
