//! What the window does between one frame and the next.

mod actions;
mod files;
mod intro;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use zx48_files::{Loaded, Output};
use zx48_formats::GifWriter;
use zx48_machine::rom::sysvar;
use zx48_machine::{Display, View};
use zx48_session::{Activity, Event, History, Place, Report, Session, TapeMode};

use self::intro::Intro;
use crate::host::{HeldKeys, Host, HostKey};
use crate::input::{Controls, Journal};
use crate::options::{Options, Speed, Typing};
use crate::overlay::{Overlay, Status};
use crate::pace::{FRAME, Pacer};
use crate::watch::Watch;

/// Rewinding goes at three times real time for this many refreshes, and then at six.
const SLOW_REWIND: u32 = 100;

/// How a window has kept time.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The frames that ran after the first, and the time that they took.
    pub frames: u64,
    pub time: Duration,
    /// How often the sound ran dry.
    pub underruns: u32,
    /// The mean time from making a frame's sound to playing it, if any was played.
    pub sound_delay: Option<Duration>,
    /// The memory that the rewind history holds.
    pub history_bytes: usize,
}

#[derive(Debug)]
struct Rewind {
    /// `None` once it has been let go.
    key: Option<HostKey>,
    refreshes: u32,
}

pub(crate) struct Player<H> {
    pub host: H,
    options: Options,
    loaded: Loaded,
    held: HeldKeys,
    controls: Controls,
    overlay: Overlay,
    display: Display,
    pacer: Pacer,
    history: History,
    watch: Option<Watch>,
    gif: Option<GifWriter<Output>>,
    intro: Option<Intro>,
    rewind: Option<Rewind>,
    /// The key that is held for full speed.
    hurry: Option<HostKey>,
    /// The key of the keyboard's picture that the mouse holds down.
    clicked: Option<HostKey>,
    is_paused: bool,
    /// Frames to run although paused.
    steps: u32,
    is_pasting: bool,
    is_tape_played_by_hand: bool,
    /// Whether the user has pressed anything since the program was opened.
    is_touched: bool,
    is_closed: bool,
    /// When the first frame ended, and how many have since.
    count: Option<(Instant, u64)>,
}

pub(crate) fn title(loaded: &Loaded) -> String {
    format!("{} - zx48 (F1 for help)", zx48_basic::printable(&loaded.program.name))
}

impl<H: Host> Player<H> {
    pub fn new(host: H, session: &mut Session, loaded: &Loaded, options: Options) -> Self {
        let mut player = Self {
            pacer: Pacer::new(host.now()),
            controls: Controls::new(&options),
            loaded: Loaded::blank(),
            host,
            options,
            held: HeldKeys::default(),
            overlay: Overlay::default(),
            display: Display::default(),
            history: History::default(),
            watch: None,
            gif: None,
            intro: None,
            rewind: None,
            hurry: None,
            clicked: None,
            is_paused: false,
            steps: 0,
            is_pasting: false,
            is_tape_played_by_hand: false,
            is_touched: false,
            is_closed: false,
            count: None,
        };
        player.adopt(session, loaded.clone());
        player.notify("F1 for help");
        player
    }

    /// Follows a program that has just been opened in the session.
    pub fn adopt(&mut self, session: &mut Session, loaded: Loaded) {
        self.host.set_title(&title(&loaded));
        if (&loaded.label, &loaded.path) != (&self.loaded.label, &self.loaded.path) {
            self.history = History::default();
            self.watch =
                loaded.path.as_ref().filter(|_| self.options.watch).map(|path| Watch::new(path, self.host.now()));
        }
        self.loaded = loaded;
        self.intro = self.options.skip_intro.then(|| Intro::begin(session));
        (self.is_paused, self.is_touched, self.is_tape_played_by_hand) = (false, false, false);
        self.controls.take_over(session);
    }

    pub fn program(&self) -> &Loaded {
        &self.loaded
    }

    pub fn journal(&self) -> Option<&Journal> {
        self.controls.journal.as_ref()
    }

    pub fn statistics(&self) -> Statistics {
        let sound = self.host.sound_statistics();
        let (frames, time) =
            self.count.map_or_else(Default::default, |(start, frames)| (frames, self.host.now() - start));
        let sound_delay = sound.delays.checked_div(sound.frames);
        Statistics { frames, time, underruns: sound.underruns, sound_delay, history_bytes: self.history.bytes() }
    }

    pub fn observe(&mut self, session: &mut Session, event: Event) -> ControlFlow<()> {
        match event {
            Event::FrameEnd => self.end_frame(session),
            // Someone who has chosen the Spectrum's own typing needs no hints.
            _ if self.controls.typing != Typing::Pc => {}
            Event::LineRefused if session.activity() == Activity::Editor => {
                let dropped = if self.is_pasting { " The rest was not pasted." } else { "" };
                self.notify(&format!("BASIC cannot read the line at the ?. Mend it, or press Esc.{dropped}"));
            }
            Event::Report(report @ Report { place: Place { line: Some(line), .. }, .. }) if report.is_break() => {
                let colours = session.machine().peek(sysvar::ATTR_P);
                let hint = if colours & 7 == colours >> 3 & 7 {
                    ". INK is the same as PAPER: INK 9 makes LIST visible"
                } else {
                    ""
                };
                self.notify(&format!("Type LIST, EDIT {line}, RUN or CONTINUE{hint}"));
            }
            _ => {}
        }
        self.flow()
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.is_closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn end_frame(&mut self, session: &mut Session) {
        let speed = self.speed(session);
        self.sound(session, speed);
        if self.count.is_none() {
            // Starting up took time that does not have to be made up.
            self.pacer = Pacer::new(self.host.now());
        }
        let is_shown = self.pacer.end_frame(self.host.now(), speed) || self.is_paused;
        // When it runs fast, a GIF and the history hold what the user saw, and do not fill up in a moment.
        if is_shown || speed == Speed::REAL {
            self.history.record(session);
            self.display.update(session.machine(), View::Beam);
            self.record_gif_frame();
        }
        if is_shown {
            self.present(session);
            let deadline = self.pacer.shown(self.host.now());
            self.host.sleep_until(deadline);
            self.attend(session);
        }
        self.count = Some(self.count.map_or((self.host.now(), 0), |(start, frames)| (start, frames + 1)));
        while self.is_held_up() && !self.is_closed {
            // A key that follows the end of a pause or a rewind, however closely, is meant for the machine.
            if self.rewind.as_ref().is_none_or(|rewind| rewind.key.is_some()) {
                self.controls.drop_taps();
            }
            self.idle(session, View::Beam);
        }
        self.steps = self.steps.saturating_sub(1);
        if !self.is_closed {
            self.controls.feed(session);
        }
    }

    fn is_held_up(&self) -> bool {
        self.rewind.is_some() || self.overlay.browser.is_some() || self.is_paused && self.steps == 0
    }

    pub fn refresh(&mut self, session: &mut Session) -> ControlFlow<()> {
        self.idle(session, View::Memory);
        self.controls.feed(session);
        self.flow()
    }

    /// Passes a frame's time with the machine standing still, or going back.
    fn idle(&mut self, session: &mut Session, view: View) {
        let deadline = self.host.now() + FRAME;
        self.host.rest();
        if let Some(rewind) = &mut self.rewind {
            if rewind.refreshes % 2 == 0 || rewind.refreshes > SLOW_REWIND {
                self.history.step_back(session);
                self.controls.take_over(session);
            }
            rewind.refreshes += 1;
            self.rewind.take_if(|rewind| rewind.key.is_none());
        }
        self.display.update(session.machine(), view);
        self.present(session);
        self.host.sleep_until(deadline);
        self.attend(session);
        self.pacer = Pacer::new(self.host.now());
    }

    fn speed(&mut self, session: &Session) -> Speed {
        self.intro.take_if(|intro| intro.is_over(session));
        self.is_pasting &= session.is_typing();
        let is_loading = session.is_loading() && session.settings().tape == TapeMode::Fast;
        let is_pasting = self.is_pasting && session.activity() == Activity::Editor;
        let is_hurried = self.hurry.is_some() || self.intro.is_some() || is_loading || is_pasting;
        if is_hurried { Speed::MAX } else { self.options.speed }
    }

    fn sound(&mut self, session: &Session, speed: Speed) {
        let Some(multiple) = speed.multiple().filter(|_| !self.options.mute && !self.is_paused) else {
            return self.host.rest();
        };
        // Loudness goes roughly with the square root of the amplitude.
        let gain = (f32::from(self.options.volume.min(100)) / 100.0).powi(2);
        if let Some(news) = self.host.play(session.machine(), multiple, gain) {
            (self.options.say)(&news);
        }
    }

    fn present(&mut self, session: &Session) {
        let mut frame = self.display.frame().clone();
        self.overlay.draw(&mut frame, &self.status(session), self.host.now());
        self.host.present(&frame);
    }

    fn status(&self, session: &Session) -> Status {
        let state = match &self.rewind {
            Some(_) => Some(format!("<< {} s left", (FRAME * self.history.frames() as u32).as_secs())),
            None if self.is_paused => Some("Paused: F6 goes on".into()),
            None => (self.hurry.is_some() || self.intro.is_some()).then(|| ">> Full speed".into()),
        };
        let deck = session.machine().deck();
        let tape = deck.tape().filter(|_| session.is_loading() || deck.is_playing() && self.is_tape_played_by_hand);
        let tape = tape.map(|tape| (actions::block_name(deck.head(), tape), deck.head().progress(tape)));
        let is_recording = self.gif.is_some() || self.controls.journal.is_some();
        Status { state, is_recording, tape, keys: session.machine().keys() }
    }

    pub fn notify(&mut self, text: &str) {
        self.overlay.notify(text, self.host.now());
    }

    /// Says something both in the window and in the terminal, where it stays.
    fn tell(&mut self, text: &str) {
        self.notify(text.lines().next().unwrap_or_default());
        (self.options.say)(text);
    }
}
