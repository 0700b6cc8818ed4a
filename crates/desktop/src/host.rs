//! What the player needs from the desktop, in terms that a test can supply too.

use std::time::Instant;

use zx48_formats::Frame;
use zx48_machine::{Key, Machine};

use crate::sound::SoundStatistics;

pub(crate) trait Host {
    fn now(&self) -> Instant;
    fn sleep_until(&mut self, deadline: Instant);
    /// What the user has done since the last call, in order.
    fn poll(&mut self) -> Vec<HostEvent>;
    /// Shows a frame. It costs next to nothing if the frame is the one already on show.
    fn present(&mut self, frame: &Frame);
    fn set_title(&mut self, title: &str);
    fn clipboard(&mut self) -> Option<String>;
    /// Plays the machine's last frame at `speed` times real time, and returns any news of the sound device.
    fn play(&mut self, machine: &Machine, speed: f64, gain: f32) -> Option<String>;
    /// Says that no sound is coming for now.
    fn rest(&mut self);
    fn sound_statistics(&self) -> SoundStatistics;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostEvent {
    /// A key went down or repeated. Some keys have no character, and on many layouts some characters have no key.
    Down(Option<HostKey>, Option<char>),
    Up(HostKey),
    /// Whatever is down will be released out of our sight.
    FocusLost,
    Pointer(Point),
    Button {
        button: Button,
        is_down: bool,
        at: Point,
    },
    /// Steps of the mouse's wheel, towards the user.
    Scroll(i32),
    Close,
}

/// A pixel of the frame, or a place outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// One of a joystick's switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Left,
    Right,
    Down,
    Up,
    Fire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostKey {
    /// A letter, a digit, the space bar or Enter: a key that the Spectrum has too.
    Shared(Key),
    /// Any other key that types, with a number that tells it from the rest.
    Punctuation(u8),
    Shift(Side),
    Ctrl(Side),
    Alt(Side),
    Arrow(Switch),
    /// F1 to F12.
    Function(u8),
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Pause,
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only a gamepad has these"))]
    Pad(Switch),
    /// A key of the keyboard's picture, clicked with these shifts.
    Pictured(zx48_machine::Keys),
}

/// A key going down, and what else was down then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Press {
    pub key: Option<HostKey>,
    pub character: Option<char>,
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub is_repeat: bool,
}

/// The host's keys that are down.
#[derive(Debug, Default)]
pub(crate) struct HeldKeys(Vec<HostKey>);

impl HeldKeys {
    pub fn press(&mut self, key: Option<HostKey>, character: Option<char>) -> Press {
        let is_repeat = key.is_some_and(|key| self.0.contains(&key));
        self.0.extend(key.filter(|_| !is_repeat));
        let either = |key: fn(Side) -> HostKey| self.0.contains(&key(Side::Left)) || self.0.contains(&key(Side::Right));
        let alt = either(HostKey::Alt);
        // Windows reports AltGr as Ctrl and Alt.
        let ctrl = either(HostKey::Ctrl) && !(alt && character.is_some());
        Press { key, character, shift: either(HostKey::Shift), ctrl, alt, is_repeat }
    }

    pub fn release(&mut self, key: HostKey) {
        self.0.retain(|&held| held != key);
    }

    pub fn all(&self) -> Vec<HostKey> {
        self.0.clone()
    }
}
