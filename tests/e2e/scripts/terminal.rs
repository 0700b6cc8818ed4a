//! What is shown only to a terminal: colour and the progress bar.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::{Run, Sandbox};

/// `zx48 ARGS`, with a terminal for both its outputs.
fn in_terminal(sandbox: &Sandbox, args: &str) -> Command {
    let mut command = Command::new("script");
    command.args(["--quiet", "--return", "--command", &format!("exec \"$ZX48\" {args}"), "/dev/null"]);
    command.env("ZX48", env!("CARGO_BIN_EXE_zx48")).env("SHELL", "/bin/sh").env("TERM", "xterm");
    command.current_dir(sandbox.path("")).env("HOME", sandbox.path("")).env_remove("NO_COLOR");
    command
}

#[test]
#[ignore = "needs util-linux's script"]
fn results_are_coloured_unless_no_color_is_set() {
    let sandbox = Sandbox::new();
    sandbox.write("a.zxtest", "wait 1");
    Run::of(&mut in_terminal(&sandbox, "test")).exits(0).prints("... \x1B[32mok\x1B[0m");
    let plain = Run::of(in_terminal(&sandbox, "test").env("NO_COLOR", "1")).exits(0).prints("... ok");
    assert!(!plain.stdout.contains('\x1B'));
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_long_headless_run_shows_its_progress() {
    let sandbox = Sandbox::new();
    let mut command = in_terminal(&sandbox, "basic --headless --frames 5000000");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut seen = Vec::new();
    let has_bar = std::io::BufReader::new(child.stdout.take().unwrap()).bytes().any(|byte| {
        seen.push(byte.unwrap());
        seen.ends_with(b"of 5,000,000 frames")
    });
    // Losing its terminal ends the run.
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_bar, "{}", String::from_utf8_lossy(&seen));
}
