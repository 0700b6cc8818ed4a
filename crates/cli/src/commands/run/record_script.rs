//! `--record-script`: a run in the window as a script that makes it again, and checks its last picture.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use zx48_desktop::Input;
use zx48_files::{Loaded, Output, display};
use zx48_machine::rom::sysvar;
use zx48_machine::{Board, Keys, Peripherals, View};
use zx48_script::{Runner, Script, quote};
use zx48_session::{Content, Seed, Session, Settings, Stroke, TapeMode};

use super::Args;
use super::window::Desk;
use crate::document::{Document, holds_something};
use crate::messages::say;

#[derive(Debug)]
pub struct ScriptRecording {
    path: PathBuf,
    golden: PathBuf,
}

impl ScriptRecording {
    pub fn new(path: &Path) -> Self {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push("-end.png");
        Self { path: path.into(), golden: path.with_file_name(name) }
    }

    /// Refuses to replace anything but an earlier recording and its picture.
    pub fn check(&self) -> Result<()> {
        Document::RECORDING.check_place(&self.path)?;
        if holds_something(&self.golden) && !holds_something(&self.path) {
            bail!(
                "{}: this is not the picture of a recording in {}, and --record-script will not write over it",
                display(&self.golden),
                display(&self.path)
            );
        }
        Ok(())
    }

    /// Makes the folder. Fails now, not after the game has been played, if the files cannot be written.
    pub fn prepare(&self) -> Result<()> {
        zx48_files::make_folder_for(&self.path)?;
        Ok([&self.path, &self.golden].into_iter().try_for_each(|path| Output::create(path).map(drop))?)
    }

    pub fn golden(&self) -> &Path {
        &self.golden
    }

    pub fn finish(self, args: &Args, loaded: &Loaded, session: &Session, desk: &Desk) -> Result<()> {
        let flags = flags(args, session.settings());
        let name = display(Path::new(self.path.file_name().unwrap_or_default()));
        let mut script = format!("{} To play it again: zx48 test {name}{flags}\n", Document::RECORDING.start);
        script += &self.opening(args, loaded, session.settings().seed);
        if desk.has_seen_an_error() {
            script += "allow errors\n";
        }
        script += &commands(desk.window().journal().map_or(&[], |journal| journal.inputs()), session.frames());
        let _ =
            writeln!(script, "expect frame {}", quote(&self.golden.file_name().unwrap_or_default().to_string_lossy()));

        zx48_files::save_screenshot(&self.golden, session.machine(), View::Beam)?;
        zx48_files::write(&self.path, script.as_bytes())?;
        say(format_args!("recorded a script; to play it again: zx48 test {}{flags}", display(&self.path)));
        if args.script.script.is_some() || !args.script.commands.is_empty() {
            say("note: it holds what was pressed in the window, and not what --do or --script did");
        }
        self.try_out(args, session.settings().clone())
    }

    fn opening(&self, args: &Args, loaded: &Loaded, seed: Seed) -> String {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let name = loaded.path.as_ref().map_or(loaded.program.name.clone(), |path| relative(path, folder));
        let set = args.listing.set.iter().map(|setting| format!(" {}={}", setting.name(), setting.value()));
        let mut text = format!("open {}{}\n", quote(&name), set.collect::<String>());
        let words = match seed {
            _ if matches!(loaded.program.content, Content::Snapshot(_)) => vec![],
            Seed::Fixed(seed) => vec![("SEED", sysvar::SEED, seed), ("FRAMES", sysvar::FRAMES, seed)],
            Seed::Frames(frames) => vec![("FRAMES", sysvar::FRAMES, frames)],
            _ => vec![],
        };
        for (name, address, word) in words {
            let [low, high] = word.to_le_bytes();
            let _ = writeln!(text, "poke {address} {low}; poke {} {high} # {name}", address + 1);
        }
        text
    }

    /// Warns if the script does not do what it says, as when the program's file has changed since it was opened.
    fn try_out(&self, args: &Args, mut settings: Settings) -> Result<()> {
        settings.seed = Seed::Reset;
        let mut session = Session::new(&*args.machine.rom()?, settings);
        let replayed = Script::read(&self.path)
            .map_err(|fault| fault.to_string())
            .and_then(|script| Runner::new(&mut session, "").run(&script).map_err(|failure| failure.to_string()));
        if let Err(cause) = replayed {
            say(format_args!("warning: the script does not make the same run again:\n{cause}"));
        }
        Ok(())
    }
}

/// The options that set a machine up as this one was.
fn flags(args: &Args, settings: &Settings) -> String {
    let rom = args.machine.rom.as_deref().map(|path| format!(" --rom {}", display(path)));
    let flags = [
        (settings.tape == TapeMode::Real, " --tape real"),
        (settings.board == Board::Issue2, " --issue2"),
        (!settings.joystick, " --joystick none"),
        (!settings.mouse, " --no-mouse"),
    ];
    flags.into_iter().filter_map(|(is_needed, flag)| is_needed.then_some(flag)).chain(rom.as_deref()).collect()
}

/// The way from `folder` to `path`, with slashes.
fn relative(path: &Path, folder: &Path) -> String {
    let [path, folder] = [path, folder].map(|it| Path::new(".").join(it).canonicalize().unwrap_or_else(|_| it.into()));
    let shared = path.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    if shared == 0 { path.to_string_lossy().into() } else { up.chain(down).collect::<Vec<_>>().join("/") }
}

/// The commands that give a session these inputs, and run it to frame `end`.
fn commands(inputs: &[(u64, Input)], end: u64) -> String {
    let (mut text, mut now, mut held, mut pointer) = (String::new(), 0, Vec::new(), (0, 0));
    for (frame, input) in inputs.iter().take_while(|(frame, _)| *frame < end) {
        let mut step = Vec::new();
        match input {
            Input::Hold(keys, plugged) => {
                let place = plugged.mouse.map_or(pointer, |mouse| (mouse.x, mouse.y));
                if std::mem::replace(&mut pointer, place) != place {
                    step.push(format!("point {} {}", place.0, place.1));
                }
                let before = std::mem::replace(&mut held, buttons(*keys, plugged));
                for (verb, from, others) in [("release", &before, &held), ("hold", &held, &before)] {
                    let names: Vec<_> = from.iter().copied().filter(|name| !others.contains(name)).collect();
                    step.extend((!names.is_empty()).then(|| format!("{verb} {}", names.join("+"))));
                }
            }
            Input::Type(strokes) => {
                let is_plain = |stroke: &Stroke| matches!(stroke, Stroke::Character(b' '..=b'~'));
                for run in strokes.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
                    let plain = run.iter().filter_map(|stroke| match stroke {
                        Stroke::Character(code) if is_plain(stroke) => Some(char::from(*code)),
                        _ => None,
                    });
                    let word = if is_plain(&run[0]) { quote(&plain.collect::<String>()) } else { run[0].to_string() };
                    step.push(format!("queue {word}"));
                }
            }
            _ => step.push("queue cancel".into()),
        }
        if !step.is_empty() {
            let waited = frame - std::mem::replace(&mut now, *frame);
            step.splice(..0, (waited > 0).then(|| format!("wait {waited}")));
            let _ = writeln!(text, "{}", step.join("; "));
        }
    }
    text + &format!("wait {}\n", end - now)
}

/// The names of all that is held down.
fn buttons(keys: Keys, plugged: &Peripherals) -> Vec<&'static str> {
    let (stick, mouse) = (plugged.joystick.unwrap_or_default(), plugged.mouse.unwrap_or_default());
    let switches = [
        (stick.left, "joy-left"),
        (stick.right, "joy-right"),
        (stick.up, "joy-up"),
        (stick.down, "joy-down"),
        (stick.fire, "joy-fire"),
        (mouse.left, "mouse-left"),
        (mouse.right, "mouse-right"),
    ];
    let closed = switches.into_iter().filter_map(|(is_closed, name)| is_closed.then_some(name));
    keys.iter().map(|key| key.name()).chain(closed).collect()
}
