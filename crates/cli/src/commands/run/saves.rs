//! Keeps what BASIC's `SAVE` writes.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use zx48_files::{SavedTape, display};
use zx48_session::{Event, Observer, Session};

use crate::messages::say;

/// Appends each saved block to a tape file in the current folder.
#[derive(Debug)]
pub struct Saves {
    tape: SavedTape,
    state: State,
}

#[derive(Debug, PartialEq, Eq)]
enum State {
    NothingYet,
    Written,
    Failing,
}

impl Saves {
    pub fn new(name: &str) -> Self {
        Self { tape: SavedTape::new(Path::new(""), name), state: State::NothingYet }
    }

    /// Tries once more if the last write failed.
    pub fn finish(mut self) -> Result<()> {
        if self.state == State::Failing {
            self.append(Vec::new())?;
        }
        Ok(())
    }

    fn append(&mut self, blocks: Vec<Vec<u8>>) -> Result<()> {
        let path = self.tape.append(blocks)?;
        if self.state != State::Written {
            say(format_args!("SAVE writes to {}", display(path)));
        }
        self.state = State::Written;
        Ok(())
    }
}

impl Observer for Saves {
    fn observe(&mut self, session: &mut Session, event: Event) -> ControlFlow<()> {
        if event == Event::Saved
            && let Err(error) = self.append(session.take_saved())
            && std::mem::replace(&mut self.state, State::Failing) != State::Failing
        {
            say(format_args!("warning: {error}; the save is kept in memory, and will be tried again"));
        }
        ControlFlow::Continue(())
    }
}
