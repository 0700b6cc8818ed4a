//! `zx48 run`

mod outputs;
mod saves;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use zx48_machine::View;
use zx48_session::{Event, Observer};

use self::outputs::OutputArgs;
use self::saves::Saves;
use crate::messages::{Outcome, say};
use crate::options::{ListingArgs, MachineArgs, protect_inputs};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A listing, tape, snapshot or picture, or the name of a bundled program [default: the puzzle]
    file: Option<PathBuf>,
    /// No window or sound, full speed, and the same result on every run
    #[arg(long)]
    headless: bool,
    /// Run N more frames, and stop
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let (true, Some(mut frames)) = (args.headless, args.frames) else {
        bail!("a headless run needs something to end it: give --frames");
    };
    args.outputs.check()?;
    let inputs = [args.file.as_deref(), args.listing.picture.as_deref(), args.machine.rom.as_deref()];
    protect_inputs(&inputs, &args.outputs.paths())?;
    let loaded = args.listing.load(args.file.as_deref())?;
    let mut session = args.machine.open(&loaded, args.machine.settings())?;

    let mut saves = Saves::new(&loaded.program.name);
    let mut outcome = Outcome::Done;
    while frames > 0 && outcome == Outcome::Done {
        let event = session.run();
        match event {
            Event::FrameEnd => frames -= 1,
            Event::Report(report) if report.is_error() => {
                say(format_args!("{}: error: {report}", loaded.label));
                outcome = Outcome::Failed;
            }
            _ => {}
        }
        if saves.observe(&mut session, event) == ControlFlow::Break(()) {
            break;
        }
    }
    args.outputs.write(&mut session, if outcome == Outcome::Done { View::Beam } else { View::Memory })?;
    saves.finish()?;
    Ok(outcome)
}
