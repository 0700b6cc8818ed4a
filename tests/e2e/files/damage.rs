//! Files that are missing, cut short or spoilt.

use super::build::*;
use crate::support::{Run, Sandbox};

fn run(sandbox: &Sandbox, file: &str) -> Run {
    sandbox.zx48(&[file, "--headless", "--frames", "1"])
}

#[test]
fn a_missing_file_or_a_folder_is_refused_with_its_name_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("folder.tap/inside", "");
    run(&sandbox, "nothing.tap").exits(2).says("nothing.tap: cannot read it");
    run(&sandbox, "nothing").exits(2).says("nothing: no such file");
    run(&sandbox, "folder.tap").exits(2).says("folder.tap: cannot read it");
}

#[test]
fn an_empty_file_of_any_kind_is_refused_with_its_name_and_the_cause() {
    let sandbox = Sandbox::new();
    for name in ["a.bas", "a.tap", "a.tzx", "a.z80", "a.sna", "a.szx", "a.scr", "a.wav", "a.zip", "a.png", "a"] {
        run(sandbox.write(name, ""), name).exits(2).says(name).says("empty");
    }
}

#[test]
fn a_file_cut_short_is_refused_with_its_name_the_offset_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", ANSWER);
    for (name, length) in
        [("a.tap", 15), ("a.tzx", 25), ("a.wav", 9000), ("a.z80", 400), ("a.sna", 9000), ("a.szx", 300)]
    {
        sandbox.zx48(&["convert", "a.bas", name]).exits(0);
        run(sandbox.write(name, &sandbox.read(name)[..length]), name)
            .exits(2)
            .says(name)
            .says("at offset")
            .says("cut short");
    }
}

#[test]
fn a_tape_cut_after_a_whole_block_loads_that_far_with_a_warning() {
    let sandbox = Sandbox::new();
    let (first, second) = (tap(&[basic(ANSWER)]), tap(&[code("a", TARGET, b"lost")]));
    sandbox.write("a.tap", [&first[..], &second[..10]].concat());
    shows(&sandbox, "a.tap", "ANSWER 42").says(&format!("a.tap: warning: at offset {}", first.len()));
}

#[test]
fn a_tzx_that_loops_for_ever_in_silence_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tzx", tzx(&[pause(10), vec![0x23, 0xFF, 0xFF]]));
    run(&sandbox, "a.tzx").exits(2).says("at offset 13").says("loops for ever");
}

#[test]
fn no_damaged_tape_or_snapshot_makes_a_running_machine_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 LOAD \"\"CODE : SAVE \"a\"");
    let mut random = fastrand::Rng::with_seed(48);
    for name in ["a.tap", "a.tzx", "a.z80", "a.sna"] {
        sandbox.zx48(&["convert", "a.bas", name]).exits(0);
        let whole = sandbox.read(name);
        for _ in 0..12 {
            let mut spoilt = whole.clone();
            spoilt[random.usize(..whole.len().min(60))] ^= 1 << random.u8(..8);
            let run = sandbox.write(name, spoilt).zx48(&[name, "--headless", "--frames", "50", "--text"]);
            assert!(matches!(run.code, Some(0..=2)), "{run:?}");
        }
    }
}
