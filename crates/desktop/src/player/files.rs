//! The hot keys that read or write files. Whatever replaces the machine's state keeps it first.

use std::fs;
use std::path::{Path, PathBuf};

use zx48_basic::ListOptions;
use zx48_files::{Error, LoadOptions, Loaded, Output, display};
use zx48_formats::GifWriter;
use zx48_session::{Activity, Content, Program, Seed, Session};

use super::Player;
use crate::host::Host;
use crate::overlay::{Browser, Choice, Help};
use crate::pace::clock_seed;
use crate::states::Shelf;

impl<H: Host> Player<H> {
    pub fn close(&mut self, session: &Session) {
        self.finish_gif();
        self.keep(session);
    }

    fn shelf(&self, which: fn(&Path) -> Shelf) -> Option<Shelf> {
        self.options.states.as_deref().map(which)
    }

    /// Puts the state on the shelf and in the history.
    fn keep(&mut self, session: &Session) {
        self.history.mark(session);
        // An empty machine would only stand in front of the state from before a reset.
        let is_empty = session.activity() == Activity::Editor && session.program_bytes().is_empty() && !self.is_touched;
        let Some(shelf) = self.shelf(Shelf::kept).filter(|_| !is_empty) else { return };
        if let Err(error) = shelf.put(&self.loaded, &session.machine().snapshot()) {
            self.tell(&format!("warning: the state was not kept: {error}"));
        }
    }

    pub(super) fn browse(&mut self) {
        let folder = self.loaded.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        self.overlay.browser = Some(Browser::new(folder, self.shelf(Shelf::kept).map(Shelf::into_folder)));
        self.overlay.help = Help::Closed;
        self.overlay.clear_notice();
    }

    pub(super) fn choose(&mut self, session: &mut Session, choice: Choice) {
        let load = |name: &Path| zx48_files::load(name, Path::new(""), &LoadOptions::default());
        let (loaded, only_insert) = match &choice {
            Choice::Cancel => return self.overlay.browser = None,
            Choice::Open(path) => (load(path), false),
            Choice::Insert(path) => (load(path), true),
            Choice::Bundled(name) => (load(Path::new(name)), false),
        };
        let done = loaded.and_then(|mut loaded| {
            if only_insert {
                return self.insert(session, &loaded);
            }
            let states = self.shelf(Shelf::kept).map(|shelf| shelf.states(None)).unwrap_or_default();
            let is_this = |path: &Path| loaded.path.as_ref().is_some_and(|this| zx48_files::is_same_file(this, path));
            if let Some(state) = states.into_iter().find(|state| is_this(&state.path)) {
                state.identify(&mut loaded);
            }
            self.keep(session);
            self.open(session, loaded, "Opened").map(|()| self.options.load = LoadOptions::default())
        });
        match done {
            Ok(()) => self.overlay.browser = None,
            Err(error) => self.tell(&error.to_string()),
        }
    }

    fn insert(&mut self, session: &mut Session, loaded: &Loaded) -> Result<(), Error> {
        let tape = loaded.program.tape().map_err(|cause| loaded.refusal(cause))?;
        self.notify(&format!(
            "{} {}",
            loaded.program.name,
            if tape.is_some() { "is in the deck" } else { "is not a tape" }
        ));
        tape.into_iter().for_each(|tape| session.insert_tape(tape));
        Ok(())
    }

    fn open(&mut self, session: &mut Session, loaded: Loaded, verb: &str) -> Result<(), Error> {
        if let Seed::Frames(_) = session.settings().seed {
            session.change_settings(|settings| settings.seed = clock_seed());
        }
        session.open(&loaded.program).map_err(|cause| loaded.refusal(cause))?;
        loaded.notices.iter().for_each(|notice| (self.options.say)(notice));
        self.notify(&format!("{verb} {}", loaded.program.name));
        self.adopt(session, loaded);
        Ok(())
    }

    /// Opens the program again, from its file if it has one. If that fails, the old one runs on.
    pub(super) fn reload(&mut self, session: &mut Session) {
        let read = |path: &PathBuf| zx48_files::load(path, Path::new(""), &self.options.load);
        let loaded = self.loaded.path.as_ref().map_or_else(|| Ok(self.loaded.clone()), read);
        let done = loaded.and_then(|loaded| {
            if self.is_touched {
                self.keep(session);
            }
            self.open(session, loaded, "Reloaded")
        });
        done.err().into_iter().for_each(|error| self.tell(&error.to_string()));
    }

    /// Leaves an empty machine, with the tape rewound in the deck.
    pub(super) fn reset(&mut self, session: &mut Session) {
        self.keep(session);
        let tape = session.machine().deck().tape().cloned();
        if session.open(&Program::new("", Content::Blank)).is_ok() {
            tape.into_iter().for_each(|tape| session.insert_tape(tape));
            (self.intro, self.is_touched, self.is_paused) = (None, false, false);
            self.controls.take_over(session);
            self.notify("Reset. F7 undoes it, and Shift+F3 restarts the program");
        }
    }

    pub(super) fn quick_save(&mut self, session: &Session) {
        let put = |shelf: Shelf| shelf.put(&self.loaded, &session.machine().snapshot());
        match self.shelf(Shelf::quick).map(put) {
            Some(Ok(())) => self.notify("Saved. F9 comes back to here"),
            Some(Err(error)) => self.tell(&error.to_string()),
            None => self.notify("There is no home folder to save in"),
        }
    }

    pub(super) fn quick_load(&mut self, session: &mut Session) {
        let states = self.shelf(Shelf::quick).map(|shelf| shelf.states(Some(&self.loaded)));
        match states.unwrap_or_default().first().map(|state| state.read()) {
            Some(Ok(snapshot)) => {
                self.keep(session);
                session.load_snapshot(&snapshot);
                self.controls.take_over(session);
                self.notify("Loaded the quick save. F7 undoes it");
            }
            Some(Err(error)) => self.tell(&error.to_string()),
            None => self.notify("This program has no quick save. F5 makes one"),
        }
    }

    /// Where a capture goes, if that name is free.
    fn capture_path(&self, extension: &str) -> PathBuf {
        // If the folder cannot be made, writing in it says why.
        let _ = fs::create_dir_all(&self.options.captures);
        self.options.captures.join(format!("{}.{extension}", self.loaded.program.name))
    }

    fn announce(&mut self, what: &str, written: Result<PathBuf, Error>) {
        self.tell(&match written {
            Ok(path) => format!("{what}: {}", display(&std::path::absolute(&path).unwrap_or(path))),
            Err(error) => format!("error: {error}"),
        });
    }

    pub(super) fn screenshot(&mut self) {
        self.announce(
            "Screenshot",
            zx48_files::write_numbered(&self.capture_path("png"), &self.display.frame().to_png()),
        );
    }

    pub(super) fn export(&mut self, session: &Session) {
        if session.program_bytes().is_empty() {
            return self.notify("There is no BASIC program to export");
        }
        let listing = zx48_basic::list(session.program_bytes(), &ListOptions::default());
        // A DEF FN's slots hold the arguments of its last call, which are no part of the program.
        let rows = listing.split_inclusive('\n').filter(|row| !row.starts_with("# zx48: slots"));
        self.announce(
            "Listing",
            zx48_files::write_numbered(&self.capture_path("bas"), rows.collect::<String>().as_bytes()),
        );
    }

    pub(super) fn toggle_gif(&mut self) {
        if self.gif.is_some() {
            return self.finish_gif();
        }
        let path = self.capture_path("gif");
        let begin = |output| GifWriter::new(output).map_err(|cause| Error::Write { path: path.clone(), cause });
        match Output::create_numbered(&path).and_then(begin) {
            Ok(gif) => {
                self.gif = Some(gif);
                self.notify("Recording. Shift+F12 ends it");
            }
            Err(error) => self.announce("GIF", Err(error)),
        }
    }

    pub(super) fn record_gif_frame(&mut self) {
        if let Some(Err(cause)) = self.gif.as_mut().map(|gif| gif.push(self.display.frame())) {
            self.gif = None;
            self.announce("GIF", Err(Error::Write { path: self.capture_path("gif"), cause }));
        }
    }

    fn finish_gif(&mut self) {
        if let Some(gif) = self.gif.take() {
            let output = gif.finish().map_err(|cause| Error::Write { path: self.capture_path("gif"), cause });
            self.announce("GIF", output.and_then(Output::commit_numbered));
        }
    }
}
