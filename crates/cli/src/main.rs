//! The `zx48` command.

#![forbid(unsafe_code)]

mod commands;
mod messages;
mod options;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A ZX Spectrum 48K that runs BASIC listings straight from text.
#[derive(Debug, Parser)]
#[command(name = "zx48", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: commands::run::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a listing, tape, snapshot or bundled program (the default)
    Run(Box<commands::run::Args>),
    /// Convert a file; the extension of OUT picks the format
    Convert(commands::convert::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    messages::conclude(match cli.command {
        None => commands::run::run(&cli.run),
        Some(Command::Run(args)) => commands::run::run(&args),
        Some(Command::Convert(args)) => commands::convert::run(&args),
    })
}
