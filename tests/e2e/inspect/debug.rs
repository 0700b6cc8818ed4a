use std::fs::File;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::manual_example;
use crate::support::{Run, Sandbox};

const COUNTER: &str = "10 LET n=0\n20 LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n30 LET n=n+1\n40 IF INKEY$<>\"\" THEN GO TO 40\n50 GO TO 20\n";

fn piped(sandbox: &Sandbox, args: &[&str], commands: impl AsRef<[u8]>) -> Run {
    sandbox.write("commands", commands);
    let mut command = sandbox.command(&[&["debug", "--headless"], args].concat());
    Run::of(command.stdin(File::open(sandbox.path("commands")).unwrap()))
}

fn debug(source: &str, commands: &str) -> Run {
    piped(Sandbox::new().write("p.bas", source), &["p.bas"], commands)
}

/// A debugger that is given its commands one by one. Its output is in the sandbox's file `out`.
pub struct Live<'a> {
    sandbox: &'a Sandbox,
    child: Child,
    seen: usize,
}

impl<'a> Live<'a> {
    pub fn start(sandbox: &'a Sandbox, command: &mut Command) -> Self {
        let out = File::create(sandbox.path("out")).unwrap();
        let child = command.stdin(Stdio::piped()).stderr(out.try_clone().unwrap()).stdout(out).spawn().unwrap();
        Self { sandbox, child, seen: 0 }
    }

    pub fn send(&mut self, text: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    fn output(&self) -> String {
        String::from_utf8_lossy(&self.sandbox.read("out")).into_owned()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_so(self) {
            assert!(Instant::now() < deadline, "gave up waiting for {what}; the output is:\n{}", self.output());
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    /// Waits for `text` to come after whatever was last waited for.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |live| {
            live.output()[live.seen..].find(text).map(|at| live.seen += at + text.len()).is_some()
        })
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) {
        self.wait_until("the end", |live| live.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.output());
    }
}

impl Drop for Live<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_manuals_debugging_session_is_what_happens() {
    let [listing, transcript] = manual_example("Debugging");
    let commands: Vec<&str> = transcript.lines().filter_map(|line| line.strip_prefix("(zx48) ")).collect();
    assert_eq!(debug(&listing, &commands.join("\n")).exits(0).stdout, transcript);
}

#[test]
fn a_program_that_waits_for_a_key_gives_the_prompt_back() {
    debug(COUNTER, "continue\npress a\npress b\ncontinue\nprint n\n")
        .exits(0)
        .prints("Waiting for a key")
        .prints("n = 2");
    debug("10 INPUT a$: PRINT a$;a$", "c\ntype \"ho\\n\"\nscreen\n").exits(0).prints("|hoho ");
}

#[test]
fn a_press_that_a_breakpoint_cuts_short_is_still_read_and_let_go() {
    let commands = "until 20\nbreak 20\npress a\ndelete\ncontinue\nprint n\nstack\n";
    debug(COUNTER, commands).exits(0).prints("Breakpoint 1 at 20:1\n=>").prints("n = 1").prints("#0  20:");
}

#[test]
fn variables_can_be_read_wherever_a_frame_ends() {
    let source = "10 LET a$=\"\": LET b$=\"\": LET n=7\n20 LET a$=\"xy\": LET b$=a$+a$: GO TO 20";
    let run = debug(source, &format!("wait 5\n{}", "wait 1\nprint n+LEN b$\n".repeat(100))).exits(0);
    assert_eq!(run.stdout.matches("n+LEN b$ = 11\n").count(), 100);
}

#[test]
fn a_held_key_stays_down_from_command_to_command() {
    debug(COUNTER, "hold a\nwait 20\nprint INKEY$\nrelease all\nprint LEN INKEY$\n")
        .exits(0)
        .prints("= \"a\"")
        .prints("LEN INKEY$ = 0");
}

#[test]
fn a_script_can_run_before_the_first_prompt() {
    let sandbox = Sandbox::new();
    piped(sandbox.write("p.bas", COUNTER), &["p.bas", "--do", "wait input; press x"], "print n")
        .exits(0)
        .prints("n = 1");
}

#[test]
fn tapes_and_snapshots_are_listed_from_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 let n=1\n20 for i=1 to 9: let n=n*2: next i");
    sandbox.zx48(&["convert", "p.bas", "p.tap"]).exits(0);
    sandbox.zx48(&["run", "p.bas", "--headless", "--do", "wait line 20; save p.z80"]).exits(0);
    for file in ["p.tap", "p.z80"] {
        piped(&sandbox, &[file], "break 20:2 if i=4\ncontinue\nprint n")
            .exits(0)
            .prints("=> 20:2  LET n=n*2")
            .prints("n = 8");
    }
}

#[test]
fn piped_commands_that_fail_exit_with_1() {
    debug("10 PRINT 1/0", "continue\n").exits(1).prints("6 Number too big, 10:1");
    debug(COUNTER, "step\nexpect var n = 1\nprint 6*7\n").exits(1).says("command:1:1").prints("= 42");
    debug(COUNTER, "print q\n").exits(1).says("there is no variable `q`");
    debug("10 PRINT (", "").exits(1).says("p.bas:1:");
}

#[test]
fn what_cannot_be_understood_exits_with_2() {
    debug(COUNTER, "frobnicate\nprint 6*7\n").exits(2).says("no command `frobnicate`").prints("= 42");
    debug(COUNTER, "press nosuchkey\n").exits(2).says("command:1:7");
    Sandbox::new().zx48(&["debug", "missing.bas", "--headless"]).exits(2).says("missing.bas");
}

#[test]
fn the_program_is_not_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", COUNTER).zx48(&["run", "p.bas", "--headless", "--frames", "5", "--save", "p.z80"]).exits(0);
    let before = sandbox.read("p.z80");
    piped(&sandbox, &["p.z80"], "step\nsave p.z80\n").exits(2);
    assert!(sandbox.read("p.z80") == before);
}

#[test]
fn control_characters_in_the_input_never_come_out_raw() {
    let sandbox = Sandbox::new();
    let run =
        piped(sandbox.write("p.bas", COUNTER), &["p.bas"], b"\x1B[2J\xFF\nprint \"\x1B\"\npress \x1B\nprint CHR$ 27\n")
            .exits(2);
    assert!(!(run.stdout + &run.stderr).contains('\x1B'));
}

#[test]
#[cfg(unix)]
fn ctrl_c_interrupts_a_run_and_not_the_debugger() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 GO TO 10");
    let mut live = Live::start(&sandbox, &mut sandbox.command(&["debug", "p.bas", "--headless"]));
    live.send("screenshot running.scr; wait 1000000000\n")
        .wait_until("the run", |_| sandbox.path("running.scr").exists());
    Run::of(Command::new("sh").args(["-c", &format!("kill -INT {}", live.child.id())])).exits(0);
    live.shows("Interrupted.").send("print 6*7\nquit\n").shows("= 42").exits(0);
}

#[test]
#[ignore = "needs script, from util-linux"]
fn a_terminal_has_history_completion_and_ctrl_c() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 LET n=0\n20 LET n=n+1: GO TO 20");
    let start = || {
        let mut command = Command::new("script");
        command.args(["-qec", &format!("exec '{}' debug p.bas --headless", env!("CARGO_BIN_EXE_zx48")), "/dev/null"]);
        command
            .current_dir(sandbox.path(""))
            .env("HOME", sandbox.path(""))
            .env("TERM", "xterm")
            .env_remove("XDG_STATE_HOME");
        Live::start(&sandbox, &mut command)
    };
    let mut live = start();
    live.shows("(zx48) ").send("step\r").shows("=> 20:1").shows("(zx48) ").send("\r").shows("=> 20:2");
    live.shows("(zx48) ").send("screenshot running.scr; wait 1000000000\r");
    live.wait_until("the run", |_| sandbox.path("running.scr").exists()).send("\x03").shows("Interrupted.");
    live.shows("(zx48) ").send("pri\t6*7\r").shows("6*7 = 42").shows("(zx48) ").send("\x04").exits(0);
    start().shows("(zx48) ").send("\x1B[A\r").shows("6*7 = 42").shows("(zx48) ").send("quit\r").exits(0);
}
