//! The user's events: to the overlay, to a hot key, or on to the machine.

use zx48_formats::{Playhead, Tape};
use zx48_session::{Activity, Session, Stroke};

use super::{Player, Rewind};
use crate::host::{Button, Host, HostEvent, HostKey, Point, Press};
use crate::hot_keys::Action;
use crate::input::paste;
use crate::options::Typing;
use crate::overlay::Help;

const VOLUME_STEP: u8 = 10;

pub(super) fn block_name(head: &Playhead, tape: &Tape) -> String {
    match head.block_index() {
        index if index < tape.len() => format!("Block {} of {}", index + 1, tape.len()),
        _ => "End of the tape".into(),
    }
}

impl<H: Host> Player<H> {
    /// Deals with all that has happened on the desktop.
    pub(super) fn attend(&mut self, session: &mut Session) {
        for event in self.host.poll() {
            match event {
                HostEvent::Down(key, character) => {
                    let press = self.held.press(key, character);
                    self.press(session, press);
                }
                HostEvent::Up(key) => self.release(key),
                HostEvent::FocusLost => self.held.all().into_iter().for_each(|key| self.release(key)),
                HostEvent::Pointer(at) => self.controls.point(at),
                HostEvent::Button { button, is_down: true, at } => self.click(session, button, at),
                HostEvent::Button { button, is_down: false, at } => match self.clicked.take() {
                    Some(key) => self.controls.release(key),
                    None => self.controls.set_button(button, false, at),
                },
                HostEvent::Scroll(steps) => {
                    self.overlay.browser.iter_mut().for_each(|it| it.scroll(3 * steps as isize))
                }
                HostEvent::Close => self.is_closed = true,
            }
        }
        if self.watch.as_mut().is_some_and(|watch| watch.has_changed(self.host.now())) {
            self.reload(session);
        }
    }

    fn press(&mut self, session: &mut Session, press: Press) {
        let is_editing = session.activity() != Activity::Running && self.controls.typing == Typing::Pc;
        let action = Action::for_press(&press, is_editing || self.overlay.browser.is_some());
        if let Some(browser) = &mut self.overlay.browser {
            let choice = match action {
                Some(Action::Paste) => return browser.type_text(self.host.clipboard().unwrap_or_default().trim()),
                Some(Action::Help | Action::Quit) => None,
                _ => Some(browser.press(&press)),
            };
            if let Some(choice) = choice {
                return choice.into_iter().for_each(|choice| self.choose(session, choice));
            }
        }
        match action {
            Some(action) if press.is_repeat && !action.repeats() => {}
            Some(action) if action.escapes_journal() && self.controls.journal.is_some() => {
                self.notify("Not while a script is being recorded");
            }
            Some(action) => self.act(session, action, press.key),
            None if press.key == Some(HostKey::Escape) && self.overlay.help != Help::Closed => {
                self.overlay.toggle_help()
            }
            None => {
                if !matches!(press.key, Some(HostKey::Shift(_) | HostKey::Ctrl(_) | HostKey::Alt(_))) {
                    self.touch();
                }
                if let Some(character) = press.character.filter(|&it| is_editing && Stroke::for_char(it).is_none()) {
                    self.notify(&format!("The Spectrum has no character U+{:04X}", u32::from(character)));
                }
                self.controls.press(press);
            }
        }
    }

    /// The user has begun to play or type.
    fn touch(&mut self) {
        (self.is_touched, self.intro) = (true, None);
        self.overlay.shrink_help();
    }

    fn release(&mut self, key: HostKey) {
        self.held.release(key);
        self.controls.release(key);
        self.hurry.take_if(|held| *held == key);
        self.rewind.as_mut().and_then(|rewind| rewind.key.take_if(|held| *held == key));
    }

    fn click(&mut self, session: &mut Session, button: Button, at: Point) {
        if let Some(browser) = &mut self.overlay.browser {
            browser.click(at).into_iter().for_each(|choice| self.choose(session, choice));
        } else if !self.overlay.help_covers(at) {
            self.touch();
            self.controls.set_button(button, true, at);
        } else if let Some(keys) = self.overlay.click_help(at) {
            self.touch();
            let key = HostKey::Pictured(keys);
            self.clicked.replace(key).into_iter().for_each(|old| self.controls.release(old));
            self.controls.press(Press { key: Some(key), ..Press::default() });
        }
    }

    fn act(&mut self, session: &mut Session, action: Action, key: Option<HostKey>) {
        match action {
            Action::Help => self.overlay.toggle_help(),
            Action::SwitchTyping => {
                let (typing, notice) = match self.controls.typing {
                    Typing::Pc => (Typing::Keywords, "One key gives a keyword, as on a Spectrum"),
                    Typing::Keywords => (Typing::Pc, "Keywords are spelled out, as on a PC"),
                };
                self.controls.typing = typing;
                self.notify(notice);
            }
            Action::NextJoystick => {
                let kind = self.controls.joystick.next();
                self.controls.joystick = kind;
                session.change_settings(|settings| settings.joystick = kind.is_kempston());
                self.notify(&format!("Joystick: {kind}"));
            }
            Action::Open => self.browse(),
            Action::Restart => self.reload(session),
            Action::Export => self.export(session),
            Action::Quit => self.is_closed = true,
            Action::QuickSave => self.quick_save(session),
            Action::QuickLoad => self.quick_load(session),
            Action::Paste => self.paste(session),
            Action::Pause => (self.is_paused, self.steps) = (!self.is_paused, 0),
            Action::Step => (self.is_paused, self.steps) = (true, self.steps + u32::from(self.is_paused)),
            Action::Rewind => self.rewind = Some(Rewind { key, refreshes: 0 }),
            Action::FullSpeed => self.hurry = key,
            Action::Reset => self.reset(session),
            Action::Nmi => {
                session.machine_mut().nmi();
                self.notify("NMI");
            }
            Action::PlayTape | Action::RewindTape | Action::NextBlock => self.work_tape(session, action),
            Action::Mute => self.set_volume(self.options.volume, !self.options.mute),
            Action::Louder => self.set_volume(self.options.volume.saturating_add(VOLUME_STEP).min(100), false),
            Action::Quieter => self.set_volume(self.options.volume.saturating_sub(VOLUME_STEP), false),
            Action::Screenshot => self.screenshot(),
            Action::RecordGif => self.toggle_gif(),
        }
    }

    fn set_volume(&mut self, volume: u8, mute: bool) {
        (self.options.volume, self.options.mute) = (volume, mute);
        self.notify(&if mute { "Muted".into() } else { format!("Volume {volume}%") });
    }

    fn paste(&mut self, session: &Session) {
        let text = self.host.clipboard().filter(|text| !text.is_empty()).ok_or("the clipboard holds no text".into());
        match text.and_then(|text| paste::strokes(&text, session.activity())) {
            Ok(strokes) => {
                self.touch();
                self.controls.paste(strokes);
                self.is_pasting = true;
            }
            Err(cause) => self.notify(&format!("Cannot paste: {cause}")),
        }
    }

    fn work_tape(&mut self, session: &mut Session, action: Action) {
        let deck = session.machine().deck();
        let Some(tape) = deck.tape().cloned() else { return self.notify("There is no tape. F3 opens one") };
        let (was_playing, block) = (deck.is_playing(), deck.head().block_index());
        match action {
            Action::RewindTape => session.wind_tape(0),
            Action::NextBlock => session.wind_tape((block + 1).min(tape.len())),
            _ if was_playing => session.stop_tape(),
            _ => session.play_tape(),
        }
        let deck = session.machine().deck();
        self.is_tape_played_by_hand = deck.is_playing();
        let motor = if deck.is_playing() { "playing" } else { "stopped" };
        self.notify(&format!("{}, {motor}", block_name(deck.head(), &tape)));
    }
}
