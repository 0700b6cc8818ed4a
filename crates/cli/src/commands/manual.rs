//! `zx48 completions` and `zx48 man`, both made from the arguments' own descriptions.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::messages::{Outcome, print};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  zx48 completions bash > ~/.local/share/bash-completion/completions/zx48
  zx48 completions fish > ~/.config/fish/completions/zx48.fish")]
pub struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  zx48 man | man -l -
  zx48 man > ~/.local/share/man/man1/zx48.1")]
pub struct ManArgs {}

pub fn completions(args: &CompletionsArgs, mut cli: Command) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "zx48", &mut script);
    print(String::from_utf8(script)?)?;
    Ok(Outcome::Done)
}

/// One page for everything. The options of `run` are those of the bare command.
pub fn man(mut cli: Command) -> Result<Outcome> {
    let mut page = Vec::new();
    let man = Man::new(cli.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut rest = Roff::new();
    let mut verbatim = |heading: [&str; 2], text: String| {
        rest.control(heading[0], [heading[1]]).control("nf", []).text([roman(text.trim_end())]).control("fi", []);
    };
    verbatim(["SH", "USAGE"], cli.get_after_help().map(ToString::to_string).unwrap_or_default());
    cli.build();
    for command in cli.get_subcommands_mut().filter(|command| !matches!(command.get_name(), "run" | "help")) {
        let heading = format!("ZX48 {}", command.get_name().to_uppercase());
        verbatim(["SH", &heading], command.render_long_help().to_string());
    }
    print(String::from_utf8(page)? + &rest.to_roff())?;
    Ok(Outcome::Done)
}
