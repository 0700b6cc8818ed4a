//! `zx48 convert`

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use zx48_basic::{Autostart, printable};
use zx48_files::{Loaded, ScreenshotFormat, display};
use zx48_formats::{Frame, Header, HeaderKind, Snapshot, SnapshotFormat, Tape};
use zx48_session::{Content, Loading};

use crate::messages::{Outcome, say};
use crate::options::{ListingArgs, MachineArgs, protect_inputs};

/// The border that a Spectrum starts with.
const WHITE: u8 = 7;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  zx48 convert game.bas game.tap                    a tape that starts by itself
  zx48 convert game.bas game.wav                    sound to play into a real Spectrum
  zx48 convert game.tap open.tap --autostart none   the same tape, but it waits for RUN
  zx48 convert game.tzx game.szx                    load a tape, and keep the machine
  zx48 convert game.z80 game.bas                    the BASIC program as text
  zx48 convert photo.jpg photo.scr                  a picture as a Spectrum screen")]
pub struct Args {
    /// A listing, tape, snapshot, picture or bundled program
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .tap, .tzx, .wav, .z80, .sna, .szx, .scr, .png or .bas
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The line that the program starts at once loaded [default: its first]
    #[arg(long, value_name = "LINE|none", value_parser = parse_autostart)]
    autostart: Option<Autostart>,
    /// The name on the tape, of up to 10 characters [default: that of IN]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

fn parse_autostart(text: &str) -> Result<Autostart, &'static str> {
    match text.parse() {
        Ok(line @ 0..=9999) => Ok(Autostart::Line(line)),
        _ if text.eq_ignore_ascii_case("none") => Ok(Autostart::Never),
        _ => Err("expected a line number from 0 to 9999, or `none`"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Tape,
    Snapshot(SnapshotFormat),
    Picture(ScreenshotFormat),
    Listing,
}

impl Target {
    fn of(path: &Path) -> Result<Self> {
        Ok(if zx48_files::tape_format(path).is_ok() {
            Self::Tape
        } else if let Ok(format) = zx48_files::snapshot_format(path) {
            Self::Snapshot(format)
        } else if let Ok(format) = zx48_files::screenshot_format(path) {
            Self::Picture(format)
        } else if zx48_files::extension(path) == "bas" {
            Self::Listing
        } else {
            bail!("{}: the name must end in .tap, .tzx, .wav, .z80, .sna, .szx, .scr, .png or .bas", display(path))
        })
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let target = Target::of(&args.output)?;
    let inputs = [Some(args.input.as_path()), args.listing.picture.as_deref(), args.machine.rom.as_deref()];
    protect_inputs(inputs.iter().flatten(), &[Some(&args.output)])?;
    let mut options = args.listing.load_options()?;
    // A listing that is written without its picture must not be told that one follows.
    let drops_picture = target == Target::Listing && options.picture.take().is_some();
    let loaded = zx48_files::load(&args.input, Path::new(""), &options)?;
    loaded.notices.iter().for_each(say);
    let mut job = Job { args, loaded };
    job.apply_options(target)?;
    match target {
        Target::Tape => job.write_tape()?,
        Target::Snapshot(format) => job.write_snapshot(format)?,
        Target::Picture(format) => job.write_picture(format)?,
        Target::Listing => job.write_listing()?,
    }
    if drops_picture {
        job.warn("the picture is left out: only a tape holds one");
    }
    Ok(Outcome::Done)
}

struct Job<'a> {
    args: &'a Args,
    loaded: Loaded,
}

impl Job<'_> {
    fn warn(&self, message: impl Display) {
        say(format_args!("{}: warning: {message}", display(&self.args.output)));
    }

    /// Puts `--name` and `--autostart` into the program, or says that they have nothing to act on.
    fn apply_options(&mut self, target: Target) -> Result<()> {
        let program = &mut self.loaded.program;
        let is_basic = matches!(program.content, Content::Listing(_) | Content::Tape(_));
        let can_start = target == Target::Listing || is_basic && !matches!(target, Target::Picture(_));
        let name = self.args.name.as_deref().filter(|_| target == Target::Tape);
        let autostart = self.args.autostart.filter(|_| can_start);

        program.name = name.unwrap_or(&program.name).to_owned();
        match &mut program.content {
            Content::Listing(listing) => {
                let own = if target == Target::Tape { listing.autostart() } else { program.autostart };
                program.autostart = autostart.unwrap_or(own);
                if let Some(Autostart::Line(start)) = autostart
                    && listing.lines().iter().all(|line| line.number < start)
                {
                    self.warn(format_args!("there is no line {start} or later, so the program will stop at once"));
                }
            }
            Content::Tape(tape) if target != Target::Listing && (name.is_some() || autostart.is_some()) => {
                let Some(header) = tape.first_header().and_then(|header| changed(header, name, autostart)) else {
                    let wanted = if autostart.is_some() { "a BASIC program to start" } else { "a header to rename" };
                    bail!("{}: the tape does not begin with {wanted}", self.loaded.label);
                };
                Arc::make_mut(tape).replace_first_header(header).map_err(|cause| self.loaded.refusal(cause))?;
            }
            _ => {}
        }

        if let Some(name) = name {
            let stored = Header::new(name, HeaderKind::Code { address: 0 }, 0).name();
            if stored != name.trim_end() {
                self.warn(format_args!("the name \"{}\" is \"{stored}\" on tape", printable(name)));
            }
        } else if self.args.name.is_some() {
            self.warn("--name is left out: only a tape has a name");
        }
        if self.args.autostart != autostart {
            self.warn("--autostart is left out: no BASIC program is loaded from a tape here");
        }
        Ok(())
    }

    fn write_tape(&self) -> Result<()> {
        let (program, label) = (&self.loaded.program, &self.loaded.label);
        let tape = match (&program.content, program.tape().map_err(|cause| self.loaded.refusal(cause))?) {
            (_, Some(tape)) => tape,
            (Content::Screen(screen), _) => Tape::screen(&program.name, screen).into(),
            (Content::Snapshot(_), _) => bail!(
                "{label}: a snapshot cannot become a tape; for its BASIC program or its screen, convert it to .bas \
                 or .scr first"
            ),
            _ => bail!("{label}: there is nothing to put on a tape"),
        };
        zx48_files::save_tape(&self.args.output, &tape)?.iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    fn write_snapshot(&self, format: SnapshotFormat) -> Result<()> {
        let snapshot = self.machine_state()?;
        zx48_files::save_snapshot(&self.args.output, &snapshot)?;
        // A machine that was started only to be saved has no time in the frame worth keeping.
        if matches!(self.loaded.program.content, Content::Snapshot(_)) || snapshot.issue2 {
            snapshot.losses(format).inspect(|warning| self.warn(warning));
        }
        Ok(())
    }

    /// The machine with the program in it, and as much of its tape as loads with no key pressed.
    fn machine_state(&self) -> Result<Snapshot> {
        let label = &self.loaded.label;
        let mut session = self.args.machine.open(&self.loaded, self.args.machine.settings())?;
        match session.finish_loading() {
            Loading::Whole => {}
            Loading::Failed(report) => bail!("{label}: the tape does not load: {report}"),
            Loading::Waiting => self.warn("the tape ends while the program is still waiting for more of it"),
            Loading::Unread { .. } if self.loaded.program.picture.is_some() => {
                self.warn("the picture is left out: the program does not load it without a key being pressed");
            }
            Loading::Unread { block } => {
                self.warn(format_args!("the tape is left out from block {}, where loading stops", block + 1));
            }
        }
        Ok(session.machine().snapshot())
    }

    fn write_picture(&self, format: ScreenshotFormat) -> Result<()> {
        let shown = |snapshot: &Snapshot| (snapshot.screen(), snapshot.border);
        let (screen, border) = match &self.loaded.program.content {
            Content::Screen(screen) => (screen.clone(), WHITE),
            Content::Snapshot(snapshot) => shown(snapshot),
            Content::Tape(tape) => match tape.first_screen() {
                Some(screen) => (screen, WHITE),
                None => {
                    let state = self.machine_state()?;
                    self.warn(
                        "the tape has no SCREEN$ that the ROM can load, so this is the screen once it has loaded",
                    );
                    shown(&state)
                }
            },
            _ => bail!(
                "{}: a listing has no picture until it runs; use `zx48 run FILE --headless --frames N --screenshot {}`",
                self.loaded.label,
                display(&self.args.output)
            ),
        };
        if format == ScreenshotFormat::Scr {
            return Ok(zx48_files::write(&self.args.output, screen.bytes())?);
        }
        zx48_files::write(&self.args.output, &Frame::from_screen(&screen, border).to_png())?;
        if screen.flashes() {
            self.warn("PNG cannot flash, so the cells that do are in their first phase");
        }
        Ok(())
    }

    fn write_listing(&self) -> Result<()> {
        let text = super::list::text(&self.loaded, self.args.autostart)?;
        zx48_files::write(&self.args.output, text.as_bytes())?;
        if matches!(&self.loaded.program.content, Content::Tape(tape) if holds_several_files(tape)) {
            self.warn("only the BASIC program is kept, and not the rest of the tape");
        }
        Ok(())
    }
}

/// Whether there is more on a tape than one header and its data.
fn holds_several_files(tape: &Tape) -> bool {
    let blocks = (0..tape.len()).filter_map(|index| tape.block_info(index));
    let mut stored = blocks.filter(|block| block.data.is_some_and(|data| !data.is_empty()));
    stored.nth(2).is_some() || tape.rom_blocks().nth(2).is_some()
}

/// A header with another name or start, unless it is to start and is not a program's.
fn changed(mut header: Header, name: Option<&str>, start: Option<Autostart>) -> Option<Header> {
    match (&mut header.kind, start) {
        (_, None) => {}
        (HeaderKind::Program { autostart, .. }, Some(Autostart::Line(line))) => *autostart = Some(line),
        (HeaderKind::Program { autostart, .. }, Some(_)) => *autostart = None,
        _ => return None,
    }
    Some(name.map_or(header, |name| Header::new(name, header.kind, header.length)))
}
