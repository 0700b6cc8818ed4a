//! The zx48 window and its sound.
//!
//! A [`Window`] follows a session that something else runs. At the end of each frame it shows the picture, plays the
//! sound, waits for the frame's time to be up and takes the user's input. All of that is decided in `player`, which
//! knows the desktop only as a `host::Host`; `native` is the one that has a real window.

#![deny(unsafe_code)]

mod host;
mod hot_keys;
mod input;
mod native;
mod options;
mod overlay;
mod pace;
mod player;
mod scale;
mod sound;
mod states;
mod watch;

use std::fmt;
use std::ops::ControlFlow;

use zx48_files::Loaded;
use zx48_session::{Event, Observer, Session};

pub use self::input::{Input, Journal};
use self::native::Native;
pub use self::options::{InvalidValue, JoystickKind, Options, Speed, Typing};
pub use self::pace::clock_seed;
use self::player::Player;
pub use self::player::Statistics;
pub use self::states::{SavedState, Shelf};

/// The window could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0})")]
pub struct Error(String);

/// A window on a session. Give it every event; it answers `Break` once the user has closed it.
pub struct Window(Player<Native>);

impl Window {
    /// Opens a window on `session`, in which `loaded` has just been opened. Call this on the main thread.
    pub fn open(session: &mut Session, loaded: &Loaded, options: Options) -> Result<Self, Error> {
        let host = Native::open(&player::title(loaded), &options)?;
        Ok(Self(Player::new(host, session, loaded, options)))
    }

    /// Makes Ctrl+C in the terminal, and the other signals that ask a program to end, close the window.
    pub fn close_on_signals(&mut self) {
        self.0.host.close_on_signals();
    }

    /// Tells the window that someone else has opened another program in its session.
    pub fn opened(&mut self, session: &mut Session, loaded: &Loaded) {
        self.0.adopt(session, loaded.clone());
    }

    /// Shows a short notice over the top border.
    pub fn notify(&mut self, text: &str) {
        self.0.notify(text);
    }

    /// The program that is open, which the user can change.
    pub fn program(&self) -> &Loaded {
        self.0.program()
    }

    /// Keeps the window alive for a frame's time while the machine stands still. It shows display memory as it is.
    pub fn refresh(&mut self, session: &mut Session) -> ControlFlow<()> {
        self.0.refresh(session)
    }

    /// All that the user has put into the machine, if [`Options::journal`] asked for that.
    pub fn journal(&self) -> Option<&Journal> {
        self.0.journal()
    }

    pub fn statistics(&self) -> Statistics {
        self.0.statistics()
    }

    /// Closes the window, keeping the session's state on the shelf and finishing any GIF.
    pub fn close(mut self, session: &Session) {
        self.0.close(session);
    }
}

impl Observer for Window {
    fn observe(&mut self, session: &mut Session, event: Event) -> ControlFlow<()> {
        self.0.observe(session, event)
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("program", &self.program().label).finish_non_exhaustive()
    }
}
