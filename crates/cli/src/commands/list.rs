//! `zx48 list`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use zx48_basic::{Autostart, Dialect, ListOptions, Setting};
use zx48_files::Loaded;
use zx48_formats::{Header, HeaderKind, Snapshot, Tape, checksum_is_good};
use zx48_machine::rom::sysvar;
use zx48_session::Content;

use crate::messages::{Outcome, print, say};
use crate::options::ListingArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  zx48 list game.tzx                   print the first BASIC program on a tape
  zx48 list game.tzx --program 2       or the second
  zx48 list game.z80 --variables       a snapshot's program, and its variables
  zx48 list article.txt > game.bas     the listing alone, numbered and tidy")]
pub struct Args {
    /// A tape, snapshot, listing or bundled program
    file: PathBuf,
    /// Which of a tape's BASIC programs to list, counting from 1
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,
    /// List a snapshot's variables too (those saved on a tape are always listed)
    #[arg(long)]
    variables: bool,
    /// Replace the number in a listing's first `LET NAME=number`
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
    /// Read a listing as plain, zmakebas, basin, bas2tap or listbasic, rather than working that out
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Keep lines of a listing that the ROM would refuse
    #[arg(long)]
    no_check: bool,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let listing = ListingArgs { set: args.set.clone(), dialect: args.dialect, no_check: args.no_check, picture: None };
    let loaded = listing.load(Some(&args.file))?;
    print(find(&loaded, args.program, args.variables)?.text())?;
    Ok(Outcome::Done)
}

/// What `zx48 list` prints for `loaded`. `autostart` replaces the file's own.
pub fn text(loaded: &Loaded, autostart: Option<Autostart>) -> Result<String> {
    let found = find(loaded, None, false)?;
    Ok(Found { autostart: autostart.unwrap_or(found.autostart), ..found }.text())
}

/// A program, and what was saved with it.
struct Found {
    program: Vec<u8>,
    variables: Vec<u8>,
    autostart: Autostart,
}

impl Found {
    fn text(self) -> String {
        let mut options = ListOptions::default();
        options.variables = self.variables;
        options.autostart = self.autostart;
        zx48_basic::list(&self.program, &options)
    }
}

fn find(loaded: &Loaded, choice: Option<NonZeroUsize>, with_variables: bool) -> Result<Found> {
    let label = &loaded.label;
    match &loaded.program.content {
        Content::Tape(tape) => on_tape(tape, choice, label).with_context(|| label.clone()),
        _ if choice.is_some_and(|choice| choice.get() > 1) => bail!("{label}: only a tape holds several programs"),
        Content::Snapshot(snapshot) => in_snapshot(snapshot, with_variables).with_context(|| label.clone()),
        Content::Listing(listing) => Ok(Found {
            program: listing.program().to_vec(),
            variables: listing.variables().to_vec(),
            autostart: listing.autostart(),
        }),
        _ => bail!("{label}: it holds no BASIC program: expected a tape, snapshot or listing"),
    }
}

fn on_tape(tape: &Tape, choice: Option<NonZeroUsize>, label: &str) -> Result<Found> {
    let wanted = choice.map_or(1, NonZeroUsize::get);
    let mut blocks = tape.rom_blocks().peekable();
    let (mut count, mut chosen) = (0, None);
    while let Some(block) = blocks.next() {
        if let Some(header) = Header::parse_unchecked(&block)
            && let HeaderKind::Program { autostart, program_length } = header.kind
        {
            count += 1;
            let data = blocks.next_if(|block| block.first() == Some(&0xFF));
            if count == wanted {
                chosen = Some((header, autostart, program_length, data));
            }
        }
    }
    let Some((header, autostart, program_length, block)) = chosen else {
        match count {
            0 => bail!("there is no BASIC program on this tape; `zx48 info` shows what there is"),
            _ => bail!("there is no program {wanted} on this tape: it has {count}"),
        }
    };
    let name = header.name();
    let Some(block) = block else { bail!("the program \"{name}\" has a header, but no data follows it") };
    if count > 1 && choice.is_none() {
        say(format_args!(
            "{label}: note: this is \"{name}\", the first of {count} programs; `zx48 list --program N` picks another"
        ));
    }
    let length = usize::from(header.length);
    // The ROM takes as many bytes as the header says, and the next one as the checksum.
    let data = match block.get(..length + 2) {
        Some(read) => {
            if !checksum_is_good(read) {
                say(format_args!("{label}: warning: \"{name}\" has a bad checksum, so its listing may be damaged"));
            }
            &read[1..=length]
        }
        None => {
            let data = &block[1..block.len().saturating_sub(usize::from(checksum_is_good(&block)))];
            say(format_args!(
                "{label}: warning: \"{name}\" is cut short: {} of its {length} bytes are here",
                data.len()
            ));
            data
        }
    };
    let (program, variables) = data.split_at(data.len().min(program_length.into()));
    let autostart = autostart.map_or(Autostart::Never, Autostart::Line);
    Ok(Found { program: program.to_vec(), variables: variables.to_vec(), autostart })
}

fn in_snapshot(snapshot: &Snapshot, with_variables: bool) -> Result<Found> {
    let peek = |address: u16| snapshot.peek(address).unwrap_or(0);
    let [prog, vars, e_line] =
        [sysvar::PROG, sysvar::VARS, sysvar::E_LINE].map(|at| u16::from_le_bytes([peek(at), peek(at + 1)]));
    // The program lies above the system variables, and the variables end with 0x80 just below the edit line.
    if prog <= sysvar::E_LINE || vars < prog || with_variables && e_line <= vars {
        bail!("there is no BASIC program in this snapshot: the system variables that point to it are overwritten");
    }
    if vars == prog && !with_variables {
        bail!("there is no BASIC program in this snapshot");
    }
    let variables = if with_variables { (vars..e_line - 1).map(peek).collect() } else { Vec::new() };
    Ok(Found { program: (prog..vars).map(peek).collect(), variables, autostart: Autostart::FirstLine })
}
