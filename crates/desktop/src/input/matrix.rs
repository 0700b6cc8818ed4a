//! Host keys on the Spectrum's matrix, a frame at a time.
//!
//! A key goes down in the next frame, and comes up when it is let go. But a tap can be shorter than a frame, so one
//! that is let go early lingers, and taps that come faster than frames take their turns.

use std::collections::VecDeque;

use zx48_machine::{Joystick, Keys};

use super::mapping::{CAPS, Contacts};
use crate::host::{HostKey, Switch};

/// How long a tap lasts if nothing follows it: about as long as a finger's.
const TAP_FRAMES: u32 = 4;
/// How long it lasts at the least.
const LEAST_FRAMES: u32 = 2;
/// How long BREAK waits for BASIC, which looks for it only between statements.
const BREAK_FRAMES: u32 = 500;
const MAX_WAITING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    /// One with no host key is never released, so it is a tap.
    Down(Option<HostKey>, Contacts),
    Up(HostKey),
}

#[derive(Debug)]
struct Finger {
    /// `None` once it has been let go.
    key: Option<HostKey>,
    contacts: Contacts,
    frames: u32,
}

#[derive(Debug, Default)]
pub(super) struct Matrix {
    waiting: VecDeque<Change>,
    down: Vec<Finger>,
}

impl Matrix {
    pub fn press(&mut self, key: Option<HostKey>, contacts: Contacts) {
        let change = Change::Down(key, contacts);
        // A character with no key repeats faster than its taps can be played.
        let is_backlog = key.is_none() && self.waiting.iter().rev().take_while(|&&last| last == change).count() > 1;
        if !is_backlog && self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(change);
        }
    }

    pub fn release(&mut self, key: HostKey) {
        self.waiting.push_back(Change::Up(key));
    }

    pub fn is_breaking(&self) -> bool {
        self.down.iter().any(|finger| finger.contacts.is_break())
    }

    /// What is closed during the next frame. `in_basic` is whether the ROM is running, as opposed to a game's code.
    pub fn next_frame(&mut self, in_basic: bool) -> (Keys, Joystick) {
        let mut lifted = Vec::new();
        while let Some(&change) = self.waiting.front() {
            match change {
                Change::Up(key) => {
                    self.down.iter_mut().filter(|finger| finger.key == Some(key)).for_each(|finger| finger.key = None);
                }
                Change::Down(key, contacts) => {
                    self.lift(&mut lifted, |_| LEAST_FRAMES);
                    // The same key twice has to be seen up in between.
                    let is_again = |old: &Contacts| (old.keys, old.switch) == (contacts.keys, contacts.switch);
                    if self.down.iter().any(|finger| finger.key.is_none()) || lifted.iter().any(is_again) {
                        break;
                    }
                    self.down.push(Finger { key, contacts, frames: 0 });
                }
            }
            self.waiting.pop_front();
        }
        self.lift(&mut lifted, |contacts| if in_basic && contacts.is_break() { BREAK_FRAMES } else { TAP_FRAMES });
        let closed = self.closed();
        self.down.iter_mut().for_each(|finger| finger.frames = finger.frames.saturating_add(1));
        closed
    }

    /// Lifts the fingers that have been let go, if they have been down for long enough.
    fn lift(&mut self, lifted: &mut Vec<Contacts>, enough: impl Fn(&Contacts) -> u32) {
        let is_done = |finger: &mut Finger| finger.key.is_none() && finger.frames >= enough(&finger.contacts);
        lifted.extend(self.down.extract_if(.., is_done).map(|finger| finger.contacts));
    }

    fn closed(&self) -> (Keys, Joystick) {
        let hides_caps = self.down.iter().any(|finger| finger.contacts.hides_caps);
        let (mut keys, mut stick) = (Keys::NONE, Joystick::default());
        for Finger { contacts, frames, .. } in &self.down {
            keys |= if hides_caps && contacts.keys == CAPS { Keys::NONE } else { contacts.keys };
            keys |= if *frames < TAP_FRAMES { contacts.shifts } else { Keys::NONE };
            match contacts.switch {
                Some(Switch::Left) => stick.left = true,
                Some(Switch::Right) => stick.right = true,
                Some(Switch::Down) => stick.down = true,
                Some(Switch::Up) => stick.up = true,
                Some(Switch::Fire) => stick.fire = true,
                None => {}
            }
        }
        (keys, stick)
    }
}
