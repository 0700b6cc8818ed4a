//! `zx48 programs`

use anyhow::{Result, bail};

use crate::messages::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Outcome> {
    bail!("`zx48 programs` is not built yet")
}
