//! Little memory, a full disk and a read-only folder.

use std::io::Write;
use std::process::Command;

use flate2::{Compression, write::GzEncoder};

use super::build::*;
use crate::support::{Run, Sandbox};

const MEMORY_CAP: &str = "ulimit -v 262144;";
/// Writing past 512 bytes fails as it does on a full disk.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1;";

/// Runs `zx48` from a shell, after some commands. `wrapper` is a program to run it through.
fn limited(sandbox: &Sandbox, setup: &str, wrapper: &str, args: &[&str]) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup} exec {wrapper} \"$@\""), "sh", env!("CARGO_BIN_EXE_zx48")]).args(args);
    Run::of(shell.current_dir(sandbox.path("")).env("HOME", sandbox.path("")).env("TMPDIR", sandbox.path("tmp")))
}

/// Runs `zx48` in a read-only folder. Root is held to that only once it gives up a capability.
fn in_read_only_folder(sandbox: &Sandbox, args: &[&str]) -> Run {
    let wrapper = "$([ $(id -u) = 0 ] && echo setpriv --inh-caps=-dac_override --bounding-set=-dac_override)";
    let run = limited(sandbox, "chmod a-w .;", wrapper, args);
    Run::of(Command::new("chmod").arg("u+w").arg(sandbox.path(""))).exits(0);
    run
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
#[ignore = "needs a Linux shell"]
fn an_archive_that_unpacks_past_the_limit_is_refused_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    let gigabyte = gzip(&vec![0; 1 << 20]).repeat(1024);
    sandbox.write("a.tap.gz", &gigabyte).write("a.tap.gz.gz", gzip(&gigabyte));
    for file in ["a.tap.gz", "a.tap.gz.gz"] {
        limited(&sandbox, MEMORY_CAP, "", &[file, "--headless", "--frames", "1"]).exits(2).says("limit of 64 MiB");
    }
}

#[test]
#[ignore = "needs a Linux shell"]
fn a_tape_as_big_as_the_limit_plays_and_saves_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    let program = tap(&[basic("10 POKE 23736,181: SAVE \"a\"CODE 0,9: VERIFY \"a\"CODE : LOAD \"\"CODE : PRINT 6*7")]);
    sandbox.write("a.tap", [program, tap(&[code("a", ORIGIN, &noise(1, 30_000))]).repeat(2200)].concat());
    limited(&sandbox, MEMORY_CAP, "", &["a.tap", "--headless", "--do", "wait text \"42\""]).exits(0);
    limited(&sandbox, MEMORY_CAP, "", &["convert", "a.tap", "a.tzx", "--name", "big"]).exits(0);
}

#[test]
fn a_file_past_the_limit_is_refused_without_being_read() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("a.tap")).unwrap().set_len((64 << 20) + 1).unwrap();
    sandbox.zx48(&["info", "a.tap"]).exits(2).says("limit of 64 MiB");
}

#[test]
#[ignore = "needs a Linux shell"]
fn a_full_disk_is_an_error_and_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scr", noise(1, 6912));
    for name in ["b.tap", "b.tzx", "b.wav", "b.z80", "b.sna", "b.szx", "b.scr", "b.png"] {
        let before = names_in(sandbox.write(name, "old"));
        limited(&sandbox, FULL_DISK, "", &["convert", "a.scr", name])
            .exits(2)
            .says(&format!("{name}: cannot write it"));
        assert_eq!((sandbox.read(name), names_in(&sandbox)), (b"old".to_vec(), before));
    }
}

#[test]
#[ignore = "needs a Linux shell"]
fn a_full_disk_leaves_earlier_saves_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 POKE 23736,181: SAVE \"a\"CODE 40000,1: POKE 23736,181: SAVE \"b\"SCREEN$");
    limited(&sandbox, FULL_DISK, "", &["a.bas", "--headless", "--frames", "200"]).exits(2).says("cannot write it");
    assert!(sandbox.read("a-saved.tap").starts_with(&tap(&[code("a", TARGET, &[0])])));
    assert_eq!(sandbox.zx48(&["info", "a-saved.tap"]).exits(0).stderr, "");
}

#[test]
#[ignore = "needs a Linux shell, and setpriv for root"]
fn a_read_only_folder_is_an_error_and_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", ANSWER).write("a.tap", "old");
    in_read_only_folder(&sandbox, &["convert", "a.bas", "a.tap"]).exits(2).says("a.tap: cannot write it");
    assert_eq!(sandbox.read("a.tap"), b"old");
}

#[test]
#[ignore = "needs a Linux shell, and setpriv for root"]
fn a_save_in_a_read_only_folder_goes_to_the_temporary_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 POKE 23736,181: SAVE \"a\"CODE 40000,1").write("tmp/other", "");
    in_read_only_folder(&sandbox, &["a.bas", "--headless", "--frames", "100"]).exits(2).says("tmp/a-saved.tap instead");
    assert_eq!(sandbox.read("tmp/a-saved.tap"), tap(&[code("a", TARGET, &[0])]));
}
