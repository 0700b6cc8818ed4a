//! What follows a run besides the debugger: the window, Ctrl-C, and the file that `SAVE` writes to.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use zx48_files::Loaded;
use zx48_inspect::Attendance;
use zx48_script::Host;
use zx48_session::{Event, Observer, Session};

use super::prompt::{Input, Prompt};

/// How often a wait for a command looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(100);

pub struct Surroundings {
    interrupted: Arc<AtomicBool>,
}

impl Surroundings {
    pub fn new(_loaded: &Loaded) -> Result<Self> {
        let interrupted = Arc::default();
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))
            .context("cannot catch Ctrl-C")?;
        Ok(Self { interrupted })
    }

    pub fn attendance(&self) -> Attendance {
        Attendance::Unattended
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Asks for a command. With nobody typing, Ctrl-C now ends the input.
    pub fn await_line(&mut self, prompt: &Prompt, _session: &mut Session) -> Input {
        self.interrupted.store(false, Ordering::Relaxed);
        prompt.ask();
        loop {
            if let Some(input) = prompt.answer(POLL) {
                return input;
            }
            if self.interrupted.swap(false, Ordering::Relaxed) && !prompt.is_interactive {
                return Ok(None);
            }
        }
    }

    pub fn finish(self, _session: &Session) -> Result<()> {
        Ok(())
    }
}

impl Observer for Surroundings {
    fn observe(&mut self, _session: &mut Session, _event: Event) -> ControlFlow<()> {
        if self.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Host for Surroundings {}
