//! Keeps what BASIC's `SAVE` writes.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use zx48_files::{SavedTape, display};
use zx48_session::{Event, Observer, Session};

use crate::messages::say;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct SaveArgs {
    /// Add what SAVE writes to this .tap, and let LOAD find what is on it [default: a new NAME-saved.tap]
    #[arg(long, value_name = "FILE")]
    save_tape: Option<PathBuf>,
}

impl SaveArgs {
    pub fn path(&self) -> Option<&Path> {
        self.save_tape.as_deref()
    }

    /// Opens the tape for the saves of the program `name`, and tells the session what is on it.
    pub fn open(&self, name: &str, session: &mut Session) -> Result<Saves> {
        let Some(path) = self.path() else { return Ok(Saves::new(name)) };
        let (tape, blocks) = SavedTape::open(path)?;
        session.remember_saved(blocks);
        Ok(Saves { tape, ..Saves::new(name) })
    }
}

/// Appends each saved block to a tape file.
#[derive(Debug)]
pub struct Saves {
    tape: SavedTape,
    state: State,
    /// A block that TAP cannot hold.
    refused: Option<zx48_files::Error>,
}

#[derive(Debug, PartialEq, Eq)]
enum State {
    NothingYet,
    Written,
    Failing,
}

impl Saves {
    /// Saves to a new file in the current folder.
    pub fn new(name: &str) -> Self {
        Self { tape: SavedTape::new(Path::new(""), name), state: State::NothingYet, refused: None }
    }

    /// The file, if the last save reached it.
    pub fn path(&self) -> Option<&Path> {
        self.tape.path().filter(|_| self.state == State::Written)
    }

    /// Tries once more if the last write failed, and then tries the temporary folder.
    pub fn finish(mut self) -> Result<()> {
        if let Err(error) = self.flush() {
            match self.tape.rescue(&std::env::temp_dir()) {
                Ok(path) => bail!("{error}; what SAVE wrote is in {} instead", display(&path)),
                Err(_) => bail!("{error}; what SAVE wrote is lost"),
            }
        }
        self.refused.map_or(Ok(()), |error| Err(error.into()))
    }

    fn flush(&mut self) -> Result<(), zx48_files::Error> {
        if self.tape.has_pending() {
            let path = self.tape.flush()?;
            if std::mem::replace(&mut self.state, State::Written) != State::Written {
                say(format_args!("SAVE writes to {}", display(path)));
            }
        }
        Ok(())
    }
}

impl Observer for Saves {
    fn observe(&mut self, session: &mut Session, event: Event) -> ControlFlow<()> {
        if event == Event::Saved {
            for error in session.take_saved().into_iter().filter_map(|block| self.tape.push(block).err()) {
                say(format_args!("warning: {error}"));
                self.refused = Some(error);
            }
            if let Err(error) = self.flush()
                && std::mem::replace(&mut self.state, State::Failing) != State::Failing
            {
                say(format_args!("warning: {error}; the save is kept in memory, and will be tried again"));
            }
        }
        ControlFlow::Continue(())
    }
}
