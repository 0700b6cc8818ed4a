//! Other programs read what we write, and we read what they make of it.

use std::process::Command;

use zx48_formats::{Media, Snapshot};

use super::build::*;
use crate::support::{Run, Sandbox};

/// Leaves 42 at 40000, so that a snapshot shows that it has run.
const PROGRAM: &str = "10 LET n=6: POKE 40000,n*7: PRINT \"ANSWER \";n*7\n20 GO TO 20\n";

fn with_files(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", PROGRAM);
    names.iter().for_each(|name| _ = sandbox.zx48(&["convert", "a.bas", name]).exits(0));
    sandbox
}

#[track_caller]
fn peer(sandbox: &Sandbox, program: &str, args: &[&str]) -> Run {
    Run::of(Command::new(program).args(args).current_dir(sandbox.path(""))).exits(0)
}

fn snapshot(sandbox: &Sandbox, name: &str) -> Snapshot {
    match zx48_formats::read(&sandbox.read(name), name).unwrap().media {
        Media::Snapshot(snapshot) => snapshot,
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn tzxlist_reads_our_tapes() {
    let sandbox = with_files(&["a.tap", "a.tzx"]);
    for name in ["a.tap", "a.tzx"] {
        let run = peer(&sandbox, "tzxlist", &[name]).prints("Program: \"a         \" LINE 10");
        assert_eq!(run.stdout.matches("(PASS)").count(), 2, "{}", run.stdout);
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn snapconv_finds_the_same_state_in_our_snapshots() {
    let names = ["a.z80", "a.sna", "a.szx"];
    let sandbox = with_files(&names);
    for name in names {
        assert_eq!(peer(&sandbox, "snapconv", &[name, "b.szx"]).stderr, "");
        let (ours, theirs) = (snapshot(&sandbox, name), snapshot(&sandbox, "b.szx"));
        assert_eq!((ours.registers, ours.border), (theirs.registers, theirs.border), "{name}");
        assert!(ours.ram == theirs.ram && (ours.t_state == theirs.t_state || name == "a.sna"), "{name}");
        shows(&sandbox, "b.szx", "ANSWER 42");
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn audio2tape_hears_the_same_blocks_in_our_wav() {
    let sandbox = Sandbox::new();
    let files = [basic(ANSWER), code("bytes", TARGET, &noise(1, 2000))];
    sandbox.write("a.tap", tap(&files)).zx48(&["convert", "a.tap", "a.wav"]).exits(0);
    peer(&sandbox, "audio2tape", &["-r", "a.wav", "b.tzx"]);
    assert_eq!(tape_in(&sandbox.read("b.tzx")).rom_blocks().collect::<Vec<_>>(), files.concat());
}

#[test]
#[ignore = "needs SkoolKit"]
fn skoolkit_loads_and_runs_our_tapes() {
    let sandbox = with_files(&["a.tap", "a.tzx"]);
    for name in ["a.tap", "a.tzx"] {
        peer(&sandbox, "tap2sna.py", &[name, "loaded.z80"]);
        peer(&sandbox, "trace.py", &["--max-tstates", "1000000", "loaded.z80", "ran.z80"]);
        assert_eq!(snapshot(&sandbox, "ran.z80").peek(TARGET), Some(42), "{name}");
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils and SkoolKit"]
fn both_read_our_copy_of_a_tzx_with_calls_and_unknown_blocks() {
    let sandbox = Sandbox::new();
    let [header, data] = [0, 1].map(|index| [standard(&basic(PROGRAM)[index..=index], 1000), vec![0x27]].concat());
    let (call, jump) = ([&[0x26], &words(&[2, 4, 2])[..]].concat(), vec![0x23, 5, 0]);
    let unknown = [0x16, 0x17, 0x40, 0x4B, 0x6C].map(|id| [id, 0, 0, 0, 0]).concat();
    sandbox.write("a.tzx", tzx(&[call, jump, data, header, unknown]));
    sandbox.zx48(&["convert", "a.tzx", "b.tzx"]).exits(0).says("left out");
    assert_eq!(peer(&sandbox, "tzxlist", &["b.tzx"]).stdout.matches("(PASS)").count(), 2);
    peer(&sandbox, "tap2sna.py", &["b.tzx", "loaded.z80"]);
    peer(&sandbox, "snapinfo.py", &["--basic", "loaded.z80"]).prints("POKE 40000,n*7");
}

#[test]
#[ignore = "needs SkoolKit"]
fn skoolkit_runs_our_snapshots() {
    let sandbox = with_files(&["a.z80", "a.szx", "a.sna"]);
    for name in ["a.z80", "a.szx"] {
        assert_eq!(snapshot(&sandbox, name).peek(TARGET), Some(0));
        peer(&sandbox, "trace.py", &["--max-tstates", "1000000", name, "ran.z80"]);
        assert_eq!(snapshot(&sandbox, "ran.z80").peek(TARGET), Some(42), "{name}");
    }
    // SkoolKit leaves an SNA's PC on the stack, so it can read one but not run it.
    peer(&sandbox, "snapinfo.py", &["--basic", "a.sna"]).prints("POKE 40000,n*7");
}
