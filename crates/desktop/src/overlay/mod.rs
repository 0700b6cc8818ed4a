//! What is drawn over the Spectrum's picture. Notices and the status keep to the border where they can.

mod browser;
mod canvas;
mod keyboard;

use std::time::{Duration, Instant};

use zx48_formats::Frame;
use zx48_machine::{Key, Keys};

pub(crate) use self::browser::{Browser, Choice};
pub(crate) use self::canvas::COLOURS;
use self::canvas::{Area, Canvas, Colour, Font, HEIGHT, WIDTH};
use crate::host::Point;
use crate::hot_keys::FUNCTION_KEYS;

const LINE: i32 = 9;
const MAX_NOTICE_ROWS: usize = 6;
const HINTS: [&str; 2] = ["Esc: BREAK   Tab: fire   Ctrl: SYMBOL SHIFT", "To change line 10: Esc, type EDIT 10, Enter"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Help {
    #[default]
    Closed,
    /// The keyboard and the hot keys, which fill the frame.
    Whole,
    /// The keyboard alone, so that the line being typed shows below it.
    Keyboard,
}

/// What goes in the bottom border.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub state: Option<String>,
    pub is_recording: bool,
    /// Which block a tape is at, and how far along it is from 0 to 1.
    pub tape: Option<(String, f32)>,
    /// The keys to show as down.
    pub keys: Keys,
}

#[derive(Debug, Default)]
pub(crate) struct Overlay {
    pub help: Help,
    pub browser: Option<Browser>,
    /// The shifts that were clicked, which go with the next key that is.
    latched: Keys,
    notice: Option<(String, Instant)>,
}

impl Overlay {
    /// Shows a notice for as long as it takes to read.
    pub fn notify(&mut self, text: &str, now: Instant) {
        let text: String = text.chars().take(400).collect();
        let time = Duration::from_millis(1500 + 40 * text.len().min(150) as u64);
        self.notice = Some((text, now + time));
    }

    pub fn notice(&self, now: Instant) -> Option<&str> {
        self.notice.as_ref().filter(|(_, until)| now < *until).map(|(text, _)| text.as_str())
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub fn toggle_help(&mut self) {
        self.help = if self.help == Help::Closed { Help::Whole } else { Help::Closed };
        (self.latched, self.notice, self.browser) = (Keys::NONE, None, None);
    }

    /// Makes room to see what is being typed.
    pub fn shrink_help(&mut self) {
        if self.help == Help::Whole {
            self.help = Help::Keyboard;
        }
    }

    pub fn help_covers(&self, at: Point) -> bool {
        self.help == Help::Whole || self.help == Help::Keyboard && keyboard::AREA.contains(at)
    }

    /// Takes a click on the help, and returns the keys that it presses.
    pub fn click_help(&mut self, at: Point) -> Option<Keys> {
        let key = keyboard::key_at(at)?;
        self.shrink_help();
        let is_shift = matches!(key, Key::CapsShift | Key::SymbolShift);
        if is_shift && (self.latched - key.into()).is_empty() {
            self.latched = Keys::of(key) - self.latched;
            return None;
        }
        Some(std::mem::take(&mut self.latched) | key.into())
    }

    pub fn draw(&self, frame: &mut Frame, status: &Status, now: Instant) {
        let canvas = &mut Canvas(frame);
        draw_status(canvas, status);
        if self.help != Help::Closed {
            keyboard::draw(canvas, status.keys | self.latched);
        }
        if self.help == Help::Whole {
            draw_hot_keys(canvas);
        }
        self.browser.iter().for_each(|browser| browser.draw(canvas));
        if let Some(notice) = self.notice(now) {
            let rows = Font::Normal.wrap(notice, WIDTH - 16);
            let width = rows.iter().map(|row| Font::Normal.width(row)).max().unwrap_or_default() + 8;
            let height = LINE * rows.len().min(MAX_NOTICE_ROWS) as i32 + 3;
            canvas.fill(Area { x: (WIDTH - width) / 2, y: 2, width, height }, Colour::Rubber);
            for (text, row) in rows.iter().take(MAX_NOTICE_ROWS).zip(0..) {
                canvas.centred(WIDTH / 2, 4 + LINE * row, text, Font::Normal, Colour::White);
            }
        }
    }
}

fn draw_hot_keys(canvas: &mut Canvas) {
    const SHIFTED: i32 = 178;
    let top = keyboard::AREA.height;
    canvas.fill(Area::band(top, HEIGHT - top), Colour::Black);
    canvas.text(SHIFTED, top, "With Shift:", Font::Normal, Colour::Yellow);
    for (((_, plain), shifted), row) in FUNCTION_KEYS.into_iter().zip(0..) {
        let y = top + 8 * row;
        canvas.text(12, y, &format!("F{}", row + 1), Font::Normal, Colour::Yellow);
        canvas.text(42, y, plain, Font::Normal, Colour::White);
        canvas.text(SHIFTED, y, shifted.map_or("", |(_, name)| name), Font::Normal, Colour::White);
    }
    for (hint, row) in HINTS.into_iter().zip(12..) {
        canvas.text(12, top + 8 * row, hint, Font::Normal, Colour::Cyan);
    }
}

fn draw_status(canvas: &mut Canvas, status: &Status) {
    const TOP: i32 = HEIGHT - 15;
    let mut badge = |x: i32, text: &str, colour| {
        canvas.fill(Area { x, y: TOP, width: Font::Normal.width(text) + 8, height: 12 }, Colour::Rubber);
        canvas.text(x + 4, TOP + 2, text, Font::Normal, colour);
    };
    status.state.iter().for_each(|state| badge(4, state, Colour::White));
    if let Some((block, _)) = &status.tape {
        badge(WIDTH - 46 - Font::Normal.width(block), block, Colour::White);
    }
    if status.is_recording {
        canvas.fill(Area { x: WIDTH - 32, y: TOP, width: 28, height: 12 }, Colour::Red);
        canvas.centred(WIDTH - 18, TOP + 2, "REC", Font::Normal, Colour::White);
    }
    if let Some((_, progress)) = status.tape {
        let bar = Area { x: 4, y: TOP - 7, width: WIDTH - 8, height: 5 };
        canvas.fill(bar, Colour::Panel);
        canvas.fill(
            Area { x: 5, y: bar.y + 1, width: (progress * (bar.width - 2) as f32) as i32, height: 3 },
            Colour::Green,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_fits_in_the_frame() {
        assert!(HINTS.iter().all(|hint| 12 + Font::Normal.width(hint) < WIDTH));
        for ((_, plain), shifted) in FUNCTION_KEYS {
            assert!(42 + Font::Normal.width(plain) < if shifted.is_some() { 170 } else { WIDTH }, "{plain}");
            assert!(shifted.is_none_or(|(_, name)| 178 + Font::Normal.width(name) < WIDTH), "{plain}");
        }
    }

    #[test]
    fn a_short_notice_and_the_status_leave_the_paper_alone() {
        let (mut overlay, mut frame, now) = (Overlay::default(), Frame::default(), Instant::now());
        overlay.notify("Screenshot: /home/someone/Pictures/Spectrum/a game with a long name-2.png", now);
        let tape = Some(("Block 10 of 12".into(), 0.5));
        overlay.draw(
            &mut frame,
            &Status { state: Some("Paused".into()), is_recording: true, tape, keys: Keys::NONE },
            now,
        );
        let is_used = |row: &[u8]| row.iter().any(|&pixel| pixel != 0);
        let rows: Vec<bool> = frame.pixels().chunks(Frame::WIDTH).map(is_used).collect();
        assert!(rows[20] && rows[230] && !rows[24..216].contains(&true));
    }

    #[test]
    fn wrapping_loses_nothing_and_keeps_to_the_width() {
        for text in ["one two three four five six seven", &"é".repeat(90), &format!("a /{} b", "m".repeat(50))] {
            let rows = Font::Normal.wrap(text, 60);
            assert_eq!(rows.concat(), text);
            assert!(rows.iter().all(|row| Font::Normal.width(row.trim_end()) <= 68), "{rows:?}");
        }
    }
}
