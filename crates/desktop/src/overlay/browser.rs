//! Chooses a file, inside the frame: a desktop's own dialog is not there on every desktop.

use std::fs;
use std::path::{Path, PathBuf};

use zx48_files::{BLANK, Bundled, PROGRAM_EXTENSIONS, extension};
use zx48_machine::Key;

use super::canvas::{Area, Canvas, Colour, Font, HEIGHT, WIDTH};
use crate::host::{HostKey, Point, Press, Switch};

const ROW: i32 = 9;
const ROWS: usize = 21;
const LIST: Area = Area::band(26, ROW * ROWS as i32);

/// What the user has settled on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Open(PathBuf),
    Bundled(&'static str),
    /// A tape to put in the deck, with no reset.
    Insert(PathBuf),
    Cancel,
}

#[derive(Clone, Debug)]
enum Entry {
    Folder(String, PathBuf),
    File(String, PathBuf),
    Bundled(&'static str),
}

impl Entry {
    fn name(&self) -> &str {
        match self {
            Self::Folder(name, _) | Self::File(name, _) => name,
            Self::Bundled(name) => name,
        }
    }
}

fn can_be_opened(path: &Path) -> bool {
    let extension = extension(path);
    extension == "txt" || PROGRAM_EXTENSIONS.contains(&extension.as_str())
}

#[derive(Debug)]
pub(crate) struct Browser {
    folder: PathBuf,
    entries: Vec<Entry>,
    /// Where kept states are, which is offered in every folder.
    kept: Option<PathBuf>,
    typed: String,
    /// Those of the entries that match what has been typed.
    matches: Vec<Entry>,
    selected: usize,
}

impl Browser {
    pub fn new(folder: &Path, kept: Option<PathBuf>) -> Self {
        let (entries, matches, typed) = Default::default();
        let mut browser = Self { folder: PathBuf::new(), entries, kept, typed, matches, selected: 0 };
        browser.go_to(folder);
        browser
    }

    fn go_to(&mut self, folder: &Path) {
        self.folder = Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.into());
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|entry| {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            match path.is_dir() {
                _ if name.starts_with('.') => None,
                true => Some(Entry::Folder(name + "/", path)),
                false => can_be_opened(&path).then_some(Entry::File(name, path)),
            }
        });
        self.entries = entries.collect();
        self.entries.sort_by_cached_key(|entry| (matches!(entry, Entry::File(..)), entry.name().to_lowercase()));
        if self.kept.as_ref().is_some_and(|kept| kept.canonicalize().is_ok_and(|kept| kept == self.folder)) {
            self.entries.reverse();
        }
        self.entries.splice(..0, self.folder.parent().map(|parent| Entry::Folder("../".into(), parent.into())));
        self.entries.extend(Bundled::ALL.iter().map(|program| program.name).chain([BLANK]).map(Entry::Bundled));
        self.entries.extend(
            self.kept.clone().filter(|kept| kept.is_dir()).map(|kept| Entry::Folder("Kept states/".into(), kept)),
        );
        self.typed.clear();
        self.filter();
    }

    fn filter(&mut self) {
        let typed = self.typed.to_lowercase();
        self.matches =
            self.entries.iter().filter(|entry| entry.name().to_lowercase().contains(&typed)).cloned().collect();
        self.matches.sort_by_cached_key(|entry| !entry.name().to_lowercase().starts_with(&typed));
        self.selected = self.matches.iter().position(|entry| entry.name() == self.typed).unwrap_or(0);
    }

    pub fn type_text(&mut self, text: &str) {
        self.typed.extend(text.chars().filter(|character| !character.is_control()).take(4096));
        self.filter();
    }

    pub fn scroll(&mut self, rows: isize) {
        self.selected = self.selected.saturating_add_signed(rows).min(self.matches.len().saturating_sub(1));
    }

    pub fn press(&mut self, press: &Press) -> Option<Choice> {
        match (press.key, press.character) {
            (Some(HostKey::Escape), _) => return Some(Choice::Cancel),
            (Some(HostKey::Shared(Key::Enter)), _) if !press.is_repeat => return self.choose(press.shift),
            (Some(HostKey::Arrow(Switch::Up)), _) => self.scroll(-1),
            (Some(HostKey::Arrow(Switch::Down)), _) => self.scroll(1),
            (Some(HostKey::PageUp), _) => self.scroll(-(ROWS as isize)),
            (Some(HostKey::PageDown), _) => self.scroll(ROWS as isize),
            (Some(HostKey::Home), _) => self.scroll(isize::MIN),
            (Some(HostKey::End), _) => self.scroll(isize::MAX),
            (Some(HostKey::Backspace), _) if !self.typed.is_empty() => {
                self.typed.pop();
                self.filter();
            }
            (Some(HostKey::Backspace | HostKey::Arrow(Switch::Left)), _) if !press.is_repeat => {
                self.go_to(&self.folder.join(".."));
            }
            (_, Some(character)) => self.type_text(&character.to_string()),
            _ => {}
        }
        None
    }

    pub fn click(&mut self, at: Point) -> Option<Choice> {
        let index = LIST.contains(at).then(|| self.first_shown() + ((at.y - LIST.y) / ROW) as usize);
        self.selected = index.filter(|&index| index < self.matches.len())?;
        self.choose(false)
    }

    /// Takes the selected entry or, if nothing matches, what was typed as a path.
    fn choose(&mut self, only_insert: bool) -> Option<Choice> {
        let home = self.typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = match self.matches.get(self.selected).filter(|_| !self.typed.starts_with('/')) {
            Some(Entry::Bundled(name)) => return Some(Choice::Bundled(name)),
            Some(Entry::Folder(_, path) | Entry::File(_, path)) => path.clone(),
            None => home.unwrap_or_else(|| self.folder.join(&self.typed)),
        };
        if path.is_dir() {
            self.go_to(&path);
            return None;
        }
        Some(if only_insert { Choice::Insert(path) } else { Choice::Open(path) })
    }

    fn first_shown(&self) -> usize {
        self.selected / ROWS * ROWS
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(Area::band(0, HEIGHT), Colour::Panel);
        for (text, y, colour) in [
            (self.folder.to_string_lossy().into_owned(), 3, Colour::Grey),
            (format!("Open: {}_", self.typed), 14, Colour::Yellow),
        ] {
            // The end of a long path says the most.
            canvas.text(4.min(WIDTH - 4 - Font::Normal.width(&text)), y, &text, Font::Normal, colour);
        }
        for ((index, entry), row) in self.matches.iter().enumerate().skip(self.first_shown()).take(ROWS).zip(0..) {
            let y = LIST.y + row * ROW;
            if index == self.selected {
                canvas.fill(Area::band(y, ROW), Colour::Rubber);
            }
            let (colour, note) = match entry {
                Entry::Folder(..) => (Colour::Cyan, ""),
                Entry::File(..) => (Colour::White, ""),
                Entry::Bundled(_) => (Colour::Green, " (built in)"),
            };
            canvas.text(4, y, &format!("{}{note}", entry.name()), Font::Normal, colour);
        }
        let page = format!("Page {} of {}", self.selected / ROWS + 1, self.matches.len().div_ceil(ROWS).max(1));
        canvas.text(4, 219, &format!("{page}. Type to search, or type a path."), Font::Normal, Colour::Grey);
        canvas.text(4, 229, "Enter opens. Shift+Enter inserts a tape. Esc.", Font::Normal, Colour::Grey);
    }
}
