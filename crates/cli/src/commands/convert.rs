//! `zx48 convert`

use std::path::PathBuf;

use anyhow::{Result, bail};
use zx48_formats::TapeFormat;

use crate::messages::Outcome;
use crate::options::{ListingArgs, MachineArgs, protect_inputs};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A listing, tape, snapshot, picture or bundled program
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let inputs = [Some(args.input.as_path()), args.listing.picture.as_deref(), args.machine.rom.as_deref()];
    protect_inputs(&inputs, &[Some(&args.output)])?;
    let loaded = args.listing.load(Some(&args.input))?;
    if zx48_files::extension(&args.output) == "tap" {
        let Some(tape) = loaded.program.tape().map_err(|cause| loaded.refusal(cause))? else {
            bail!("{}: only a listing or a tape can become a tape", loaded.label);
        };
        zx48_files::write(&args.output, &tape.write(TapeFormat::Tap).map_err(|cause| loaded.refusal(cause))?)?;
    } else {
        let session = args.machine.open(&loaded, args.machine.settings())?;
        zx48_files::save_snapshot(&args.output, &session.machine().snapshot())?;
    }
    Ok(Outcome::Done)
}
