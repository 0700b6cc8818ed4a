//! `open`, `screenshot`, `save` and `expect frame`, and scripts as files.

use zx48_formats::Frame;

use super::{at_prompt, play_in};
use crate::support::Sandbox;

fn frame(sandbox: &Sandbox, name: &str) -> Frame {
    Frame::from_png(&sandbox.read(name)).unwrap()
}

fn pixel(frame: &Frame, x: usize, y: usize) -> u8 {
    frame.pixels()[y * Frame::WIDTH + x]
}

#[test]
fn paths_count_from_the_script() {
    let sandbox = Sandbox::new();
    sandbox.write("my game.bas", "10 LET a=1: LET b=2: PRINT a;b");
    sandbox.write("tests/run.txt", "open \"../my game.bas\" a=4 B=2.5\nwait text \"42.5\"\nscreenshot out.scr\n");
    sandbox.zx48(&["--headless", "--script", "tests/run.txt", "--do", "screenshot here.scr"]).exits(0);
    assert_eq!(sandbox.read("tests/out.scr"), sandbox.read("here.scr"));
}

#[test]
fn open_resets_the_machine_and_lets_go_of_the_keys() {
    let script = "poke 40000 9; hold a; open game.bas; wait 9; expect peek 40000 = 0; expect var k = 0";
    play_in(&Sandbox::new(), "10 LET k=CODE INKEY$: GO TO 10", script).exits(0);
}

#[test]
fn open_fails_as_the_command_line_does() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bas", "10 PRINT 1\n20 PRINT (");
    play_in(&sandbox, "10 STOP", "wait 1; open none.tap").exits(2).says("--do:1:9: error: none.tap").prints("\n");
    play_in(&sandbox, "10 STOP", "open bad.bas").exits(1).says("bad.bas:2:");
    play_in(&sandbox, "10 STOP", "open game.bas q=1").exits(2).says("LET q");
}

#[test]
fn a_script_with_a_fault_does_not_start() {
    let sandbox = Sandbox::new();
    sandbox.write("run.txt", "screenshot early.png\n\nwait 1; wait txet \"a\"\n");
    sandbox.zx48(&["basic", "--headless", "--script", "run.txt"]).exits(2).says("run.txt:3:14: error");
    assert!(!sandbox.path("early.png").exists());
}

#[test]
fn a_script_that_is_missing_or_too_big_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", vec![b'\n'; (4 << 20) + 1]);
    sandbox.zx48(&["--headless", "--script", "big.txt"]).exits(2).says("big.txt").says("4 MiB");
    sandbox.zx48(&["--headless", "--script", "none.txt"]).exits(2).says("none.txt");
}

#[test]
fn a_saved_snapshot_goes_on_from_where_it_was() {
    for name in ["s.z80", "s.sna", "s.szx"] {
        let script = format!("wait line 20; save {name}; open {name}; wait input; expect var n = 8; save {name}");
        play_in(&Sandbox::new(), "10 LET n=7\n20 LET n=n+1: PAUSE 0", &script).exits(0);
    }
}

#[test]
fn outputs_that_cannot_be_written_end_the_run_with_2() {
    at_prompt("save no/folder.z80").exits(2).says("cannot write");
    at_prompt("screenshot no/folder.png").exits(2).says("cannot write");
    at_prompt("save a.png").exits(2).says(".z80, .sna or .szx");
    at_prompt("screenshot a.jpg").exits(2).says(".png or .scr");
}

#[test]
fn no_input_is_written_over() {
    let sandbox = Sandbox::new();
    sandbox.zx48(&["basic", "--headless", "--do", "save in.z80; screenshot in.png"]).exits(0);
    let before = [sandbox.read("in.z80"), sandbox.read("in.png")];
    for args in [
        &["in.z80", "--do", "wait 9; save ./in.z80"][..],
        &["--do", "open in.z80; wait 9; save in.z80"],
        &["--do", "open in.z80; wait 9", "--save", "in.z80"],
        &["basic", "--do", "expect frame in.png; press p", "--screenshot", "in.png"],
    ] {
        sandbox.zx48(&[args, &["--headless"]].concat()).exits(2).says("also an input");
    }
    assert_eq!([sandbox.read("in.z80"), sandbox.read("in.png")], before);
}

#[test]
fn a_picture_after_a_wait_for_something_shows_that_thing() {
    // The beam has passed the top row by the time that it is printed.
    let listing = "10 PAUSE 5: LET a=SQR 2: PRINT PAPER 2;\"X\"\n20 PAUSE 0";
    for wait in ["wait text \"X\"", "wait line 20", "wait input", "wait 2; poke 22528 16"] {
        let sandbox = Sandbox::new();
        play_in(&sandbox, listing, &format!("{wait}; screenshot s.png")).exits(0);
        assert_eq!(pixel(&frame(&sandbox, "s.png"), 32, 24), 2, "{wait}");
    }
}

#[test]
fn a_frame_that_differs_leaves_the_actual_one_and_the_difference() {
    let sandbox = Sandbox::new();
    play_in(&sandbox, "10 PAUSE 0", "wait 3; screenshot g.png; expect frame g.png").exits(0);
    let run = play_in(&sandbox, "10 PLOT 0,175: PAUSE 0", "wait 3; screenshot s.png; expect frame g.png").exits(1);
    run.says("in 1 of its pixels, first at x 32, y 24").says("g.actual.png").says("g.diff.png");
    assert_eq!(sandbox.read("g.actual.png"), sandbox.read("s.png"));
    let difference = frame(&sandbox, "g.diff.png");
    assert_ne!(pixel(&difference, 32, 24), pixel(&difference, 33, 24));
}

#[test]
fn a_png_includes_the_border_and_a_scr_every_byte() {
    let sandbox = Sandbox::new();
    play_in(&sandbox, "10 PAUSE 0", "wait 3; screenshot g.png; screenshot g.scr").exits(0);
    play_in(&sandbox, "10 OUT 254,1: PAUSE 0", "wait 3; expect frame g.scr").exits(0);
    play_in(&sandbox, "10 OUT 254,1: PAUSE 0", "wait 3; expect frame g.png").exits(1);

    let hidden_ink = "10 POKE 22528+34,57: PAUSE 0";
    play_in(&sandbox, hidden_ink, "wait 3; expect frame g.png").exits(0);
    play_in(&sandbox, hidden_ink, "wait 3; expect frame g.scr").exits(1).says("first in row 1, column 2");
    let difference = frame(&sandbox, "g.diff.png");
    assert_ne!(pixel(&difference, 32 + 16, 24 + 8), pixel(&difference, 32 + 15, 24 + 8));
}

#[test]
fn a_golden_file_that_is_missing_fails_and_one_that_is_damaged_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.png", "x").write("bad.scr", "x");
    play_in(&sandbox, "10 STOP", "expect frame none.png").exits(1).says("none.png is missing");
    assert!(!sandbox.path("none.png").exists());
    play_in(&sandbox, "10 STOP", "expect frame bad.png").exits(2).says("bad.png");
    play_in(&sandbox, "10 STOP", "expect frame bad.scr").exits(2).says("6912 bytes");
}
