//! `zx48 run`

mod outputs;
mod saves;
pub mod script;

use std::path::PathBuf;

use anyhow::{Result, bail};
use zx48_script::Runner;

use self::outputs::OutputArgs;
use self::saves::Saves;
use self::script::{ScriptArgs, Terminal};
use crate::messages::Outcome;
use crate::options::{ListingArgs, MachineArgs, protect_inputs};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A listing, tape, snapshot or picture, or the name of a bundled program [default: the puzzle]
    file: Option<PathBuf>,
    /// No window or sound, full speed, and the same result on every run
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    script: ScriptArgs,
    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    if !(args.headless && args.script.is_given()) {
        bail!("a headless run needs something to end it: give --frames, --do or --script");
    }
    args.outputs.check()?;
    let plan = args.script.plan()?;
    let named = [args.file.as_deref(), args.listing.picture.as_deref(), args.machine.rom.as_deref()];
    let script_inputs = plan.script.inputs();
    let inputs: Vec<_> = named.into_iter().chain(script_inputs.iter().map(|path| Some(path.as_path()))).collect();
    protect_inputs(&inputs, &args.outputs.paths())?;
    let loaded = args.listing.load(args.file.as_deref())?;
    let mut session = args.machine.open(&loaded, args.machine.settings())?;

    let mut saves = Saves::new(&loaded.program.name);
    let mut terminal = Terminal::with_progress(&plan);
    let mut runner = Runner::new(&mut session, &loaded.label);
    runner.add_host(&mut saves).add_host(&mut terminal);
    for input in named.into_iter().flatten() {
        runner.protect(input);
    }
    let result = plan.run(&mut runner);
    let view = runner.view();
    drop(terminal);

    let outcome = script::outcome(result);
    args.outputs.write(&mut session, view)?;
    saves.finish()?;
    outcome
}
