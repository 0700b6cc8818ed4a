//! Someone at the keys and the mouse, who counts frames.

use std::path::Path;

use zx48_basic::variables::{Value, Variable};
use zx48_files::{LoadOptions, Loaded};
use zx48_machine::Keys;
use zx48_machine::rom::sysvar;
use zx48_session::{Event, Seed, Session, Settings};

use crate::support::project;

/// 15 seconds.
pub const READY_FRAMES: u64 = 751;
/// How long a script's `press` and `click` hold, and then wait.
pub const TAP_FRAMES: u64 = 5;

#[derive(Clone)]
pub struct Player {
    pub session: Session,
}

impl Player {
    pub fn open(game: &str, set: &[&str], seed: u16) -> Self {
        let mut options = LoadOptions::default();
        options.listing.set = set.iter().map(|setting| setting.parse().unwrap()).collect();
        Self::open_with(game, &options, seed)
    }

    pub fn open_with(game: &str, options: &LoadOptions, seed: u16) -> Self {
        let path = project(&format!("programs/{game}.bas"));
        Self::of(&zx48_files::load(Path::new(&path), Path::new(""), options).unwrap(), seed)
    }

    pub fn of(loaded: &Loaded, seed: u16) -> Self {
        let mut settings = Settings::default();
        settings.seed = Seed::Fixed(seed);
        let mut session = Session::new(zx48_roms::SPECTRUM_48K, settings);
        session.open(&loaded.program).unwrap();
        Self { session }
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.session.text().iter().any(|row| row.contains(text))
    }

    /// Runs whole frames until `done`, and returns how many.
    #[track_caller]
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&mut Self) -> bool) -> u64 {
        for frames in 0..=limit {
            if done(self) {
                return frames;
            }
            self.session.run_frames(1);
        }
        panic!("still waiting after {limit} frames:\n{}", self.session.text().join("\n"));
    }

    /// Runs until the game is waiting for its player, and returns how many frames that took.
    #[track_caller]
    pub fn settle(&mut self, limit: u64) -> u64 {
        let start = self.session.frames();
        self.session.watch_key_reads(true);
        while !matches!(self.session.run(), Event::KeyRead(_)) {
            let late = self.session.frames() - start > limit;
            assert!(!late, "still busy after {limit} frames:\n{}", self.session.text().join("\n"));
        }
        self.session.watch_key_reads(false);
        assert_eq!(self.session.report(), None);
        self.session.frames() - start
    }

    pub fn press(&mut self, keys: impl Into<Keys>) {
        self.press_for(keys.into(), TAP_FRAMES);
    }

    pub fn press_for(&mut self, keys: Keys, frames: u64) {
        for (keys, frames) in [(keys, frames), (Keys::NONE, TAP_FRAMES)] {
            self.session.hold_keys(keys);
            self.session.run_frames(frames);
        }
    }

    pub fn set_mouse(&mut self, (x, y): (u8, u8), down: bool) {
        let mouse = self.session.machine_mut().peripherals_mut().mouse.as_mut().unwrap();
        (mouse.x, mouse.y, mouse.left) = (x, y, down);
    }

    pub fn click(&mut self, place: (u8, u8)) {
        for down in [true, false] {
            self.set_mouse(place, down);
            self.session.run_frames(TAP_FRAMES);
        }
    }

    /// Taps a key or button, and returns the frames from then until the screen has all that comes of it.
    #[track_caller]
    pub fn frames_to_show(&mut self, limit: u64, hold: impl Fn(&mut Self, bool)) -> u64 {
        let mut screens = Vec::new();
        for frame in 0..=limit {
            screens.push(self.session.machine().screen());
            hold(self, frame < TAP_FRAMES);
            self.session.run_frames(1);
        }
        self.settle(TAP_FRAMES);
        let last = self.session.machine().screen();
        screens.iter().position(|screen| *screen == last).expect("the screen changed after the limit") as u64
    }

    fn variable(&self, name: &str) -> Variable {
        self.session.variables().into_iter().find(|variable| variable.name == name).unwrap()
    }

    /// Every game keeps its board in `b$`.
    pub fn board(&self) -> Vec<u8> {
        match self.variable("b$").value {
            Value::CharacterArray { characters, .. } => characters,
            other => panic!("b$ is {other}"),
        }
    }

    pub fn set_board(&mut self, board: &[u8]) {
        let address = self.session.machine().peek_word(sysvar::VARS) + self.variable("b$").value_offset as u16;
        self.session.machine_mut().poke_bytes(address, board);
    }
}
