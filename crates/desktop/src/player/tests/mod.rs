//! The player on a real machine and a pretended desktop, whose clock moves only when it is slept on.

mod hot_keys;
mod keys;

use std::path::Path;
use std::time::Instant;

use zx48_files::LoadOptions;
use zx48_formats::Frame;
use zx48_machine::{Key, Machine};
use zx48_session::{Event, Session, Settings};

use super::*;
use crate::host::{HostEvent, Side, Switch};
use crate::sound::SoundStatistics;

const SHIFT: HostKey = HostKey::Shift(Side::Left);
const CTRL: HostKey = HostKey::Ctrl(Side::Left);
const LEFT: HostKey = HostKey::Arrow(Switch::Left);
const RIGHT: HostKey = HostKey::Arrow(Switch::Right);

struct Pretence {
    now: Instant,
    /// What each of the coming polls finds.
    polls: std::collections::VecDeque<Vec<HostEvent>>,
    idle_polls: u32,
    shown: Frame,
    title: String,
    clipboard: Option<String>,
    /// The gain of the last frame's sound, if it had any.
    gain: Option<f32>,
}

impl Host for Pretence {
    fn now(&self) -> Instant {
        self.now
    }

    fn sleep_until(&mut self, deadline: Instant) {
        self.now = self.now.max(deadline);
    }

    fn poll(&mut self) -> Vec<HostEvent> {
        self.idle_polls += 1;
        assert!(self.idle_polls < 5000, "the machine is held up for ever");
        self.polls.pop_front().unwrap_or_default()
    }

    fn present(&mut self, frame: &Frame) {
        self.shown = frame.clone();
    }

    fn set_title(&mut self, title: &str) {
        self.title = title.into();
    }

    fn clipboard(&mut self) -> Option<String> {
        self.clipboard.clone()
    }

    fn play(&mut self, _: &Machine, _: f64, gain: f32) -> Option<String> {
        self.gain = Some(gain);
        None
    }

    fn rest(&mut self) {
        self.gain = None;
    }

    fn sound_statistics(&self) -> SoundStatistics {
        SoundStatistics::default()
    }
}

/// A player whose program is `game.bas`, in a folder that also takes its captures and states.
struct Rig {
    player: Player<Pretence>,
    session: Session,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(source: &str) -> Self {
        Self::with(source, |_| {})
    }

    fn with(source: &str, change: impl FnOnce(&mut Options)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.bas"), source).unwrap();
        let name = if source.is_empty() { "basic" } else { "game.bas" };
        let loaded = zx48_files::load(Path::new(name), folder.path(), &LoadOptions::default()).unwrap();
        let mut options =
            Options { captures: folder.path().into(), states: Some(folder.path().into()), ..Options::default() };
        change(&mut options);
        let mut session = Session::new(zx48_roms::SPECTRUM_48K, Settings::default());
        session.change_settings(|settings| settings.joystick = options.joystick.is_kempston());
        session.open(&loaded.program).unwrap();
        let (polls, shown, title) = Default::default();
        let host = Pretence { now: Instant::now(), polls, idle_polls: 0, shown, title, clipboard: None, gain: None };
        let mut rig = Self { player: Player::new(host, &mut session, &loaded, options), session, folder };
        rig.run(5);
        rig
    }

    /// Runs frames, each of which takes the host a millisecond.
    fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.player.host.now += Duration::from_millis(1);
            self.player.host.idle_polls = 0;
            loop {
                let event = self.session.run();
                let _ = self.player.observe(&mut self.session, event);
                if event == Event::FrameEnd {
                    break;
                }
            }
        }
        self
    }

    /// Makes these happen between one poll and the next, after whatever is to happen already.
    fn then(&mut self, events: impl IntoIterator<Item = HostEvent>) -> &mut Self {
        self.player.host.polls.push_back(events.into_iter().collect());
        self
    }

    fn wait(&mut self, polls: usize) -> &mut Self {
        self.player.host.polls.extend(vec![Vec::new(); polls]);
        self
    }

    /// What is on the matrix in each of the next frames.
    fn matrix(&mut self, frames: usize) -> Vec<String> {
        (0..frames).map(|_| self.run(1).session.machine().keys().to_string()).collect()
    }

    fn row(&mut self, row: usize) -> String {
        self.session.text()[row].clone()
    }

    fn listing(&self) -> String {
        zx48_basic::list(self.session.program_bytes(), &Default::default())
    }

    fn notice(&self) -> &str {
        self.player.overlay.notice(self.player.host.now).unwrap_or_default()
    }
}

fn down(key: HostKey) -> HostEvent {
    HostEvent::Down(Some(key), None)
}

fn up(key: HostKey) -> HostEvent {
    HostEvent::Up(key)
}

/// Keys that go down in order, and come up in the same order, in no time.
fn tap(keys: &[HostKey]) -> Vec<HostEvent> {
    keys.iter().copied().map(down).chain(keys.iter().copied().map(up)).collect()
}

fn key(key: Key, character: char) -> [HostEvent; 2] {
    [HostEvent::Down(Some(HostKey::Shared(key)), Some(character)), up(HostKey::Shared(key))]
}

fn shifted(events: impl IntoIterator<Item = HostEvent>) -> Vec<HostEvent> {
    [down(SHIFT)].into_iter().chain(events).chain([up(SHIFT)]).collect()
}

/// Text typed in no time. Its punctuation comes with no key, as much of it does on an Italian layout.
fn text(text: &str) -> Vec<HostEvent> {
    let events = |character: char| match Key::from_name(&character.to_string()) {
        Some(name) if character.is_ascii_uppercase() => shifted(key(name, character)),
        Some(name) => key(name, character).into(),
        None if character == '\n' => tap(&[HostKey::Shared(Key::Enter)]),
        None if character == ' ' => key(Key::Space, ' ').into(),
        None => vec![HostEvent::Down(None, Some(character))],
    };
    text.chars().flat_map(events).collect()
}

fn function(number: u8) -> Vec<HostEvent> {
    tap(&[HostKey::Function(number)])
}
