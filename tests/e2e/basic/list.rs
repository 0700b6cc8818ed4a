//! From tapes and snapshots back to text.

use zx48_formats::{Screen, Tape, TapeFormat};

use super::{converted, first_file, stored};
use crate::support::Sandbox;

fn program(name: &str, bytes: &[u8]) -> Tape {
    Tape::program(name, bytes, &[], Some(10)).unwrap()
}

fn holding(tape: &Tape) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tape.write(TapeFormat::Tap).unwrap());
    sandbox
}

#[test]
fn a_program_lists_the_same_from_every_kind_of_file() {
    let text = "10 PRINT 13;14;34;58;206;\"£\\a▀\": PAUSE 0\n8910 DEF FN a(x)=x+.5\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", text);
    for name in ["a.tap", "a.tzx", "a.z80", "a.sna", "a.szx"] {
        sandbox.zx48(&["convert", "a.bas", name]).exits(0);
        assert_eq!(sandbox.zx48(&["list", name]).exits(0).stdout, text, "{name}");
        sandbox.zx48(&["convert", name, "back.bas"]).exits(0);
        assert_eq!(sandbox.read("back.bas"), text.as_bytes(), "{name}");
    }
}

#[test]
fn a_protected_loader_comes_back_as_the_same_tape() {
    let bytes = [
        stored(0, b"\xEA\x21\x00\x40\x0E\x0D\x1B\x22\xC9"),
        stored(10, b"\xF5\"\x10\x07\x11\x07\xE2 \xA7\":\xF9\xC00\x0E\0\0\xD0\x5C\0"),
        stored(10, b" \xEF\"\"\xAF"),
        stored(16383, b""),
    ];
    for autostart in [None, Some(0), Some(10)] {
        let sandbox = holding(&Tape::program("a", &bytes.concat(), b"n\0\0\x03\0\0", autostart).unwrap());
        let original = sandbox.read("a.tap");
        sandbox.zx48(&["convert", "a.tap", "a.bas"]).exits(0);
        assert!(!sandbox.read("a.bas").iter().any(|&byte| byte < b' ' && byte != b'\n'));
        sandbox.zx48(&["convert", "a.bas", "a.tap"]).exits(0);
        assert_eq!(sandbox.read("a.tap"), original, "{autostart:?}");
    }
}

#[test]
fn a_snapshot_taken_after_a_string_fn_was_called_loses_nothing() {
    let text = "10 DEF FN f$(a$,n)=a$( TO n)\n20 LET b$=FN f$(\"thirteen long\",13): PRINT b$: PAUSE 0\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("a.bas", text)
        .zx48(&["run", "a.bas", "--headless", "--do", "wait input", "--save", "a.sna"])
        .exits(0);
    let listed = sandbox.zx48(&["list", "a.sna"]).exits(0).stdout;
    assert!(listed.starts_with("# zx48: slots") && listed.ends_with(text), "{listed}");

    // An SNA file is 27 bytes of registers, then the RAM from 16384. The program is at 23755.
    let program = converted(&listed, &[]);
    assert_eq!(program, sandbox.read("a.sna")[27 + 23755 - 16384..][..program.len()]);
    assert_ne!(program, converted(text, &[]));
    sandbox.zx48(&["list", "a.sna", "--variables"]).exits(0).prints("Var b$: Str = \"thirteen long\"\n");
}

#[test]
fn a_tape_with_several_programs_lists_the_first_and_says_so() {
    let mut tape = Tape::code("code", 32768, &[0xC9]).unwrap();
    tape.append(program("one", &stored(10, b"\xFB")));
    tape.append(program("two", &stored(10, b"\xE2")));
    let sandbox = holding(&tape);
    assert_eq!(sandbox.zx48(&["list", "a.tap"]).exits(0).says("\"one\", the first of 2").stdout, "10 CLS\n");
    assert_eq!(sandbox.zx48(&["list", "a.tap", "--program", "2"]).exits(0).stdout, "10 STOP\n");
    sandbox.zx48(&["list", "a.tap", "--program", "3"]).exits(2).says("it has 2");
}

#[test]
fn a_damaged_program_is_listed_with_a_warning() {
    let blocks: Vec<Vec<u8>> =
        program("a", &[stored(10, b"\xFB"), stored(20, b"\xE2")].concat()).rom_blocks().collect();
    let with_data =
        |data: &[u8]| holding(&Tape::from_blocks([blocks[0].clone(), data.to_vec()])).zx48(&["list", "a.tap"]);
    let mut data = blocks[1].clone();
    data[5] = 0xE6;
    with_data(&data).exits(0).prints("10 NEW\n20 STOP\n").says("bad checksum");
    with_data(&data[..7]).exits(0).prints("10 NEW\n").says("6 of its 12 bytes");
    with_data(&[0xFF]).exits(0).says("0 of its 12 bytes");
    with_data(&blocks[0]).exits(2).says("no data follows");
}

#[test]
fn a_file_with_no_program_says_so() {
    let sandbox = holding(&Tape::code("code", 32768, &[0xC9]).unwrap());
    sandbox.write("a.scr", [0; Screen::SIZE]).zx48(&["convert", "basic", "empty.z80"]).exits(0);
    let mut wiped = vec![0xFF; 49_179];
    wiped[..27].fill(0);
    wiped[24] = 0x80;
    sandbox.write("wiped.sna", wiped);
    for name in ["a.tap", "a.scr", "empty.z80", "wiped.sna"] {
        assert_eq!(sandbox.zx48(&["list", name]).exits(2).says(name).says("no BASIC program").stdout, "");
    }
}

#[test]
fn a_labelled_listing_is_listed_with_its_numbers_and_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "let n=3\n@top: print n: goto @top\n");
    let run = sandbox.zx48(&["list", "a.bas", "--set", "n=4"]).exits(0);
    assert_eq!(run.stdout, "10 LET n=4\n12 PRINT n: GO TO 12\n");
}

#[test]
#[ignore = "needs listbasic"]
fn what_listbasic_prints_builds_the_same_program() {
    let text = "1 DEF FN a$(b$)=b$( TO 2): REM \\\\ \\a\n20 IF INKEY$<>\"\" OR RND>=.5 THEN OPEN #4,\"p\"\n\
                9999 PRINT AT PI,0;\"£©▀▖\\u {x}\": LOAD \"\" SCREEN$: GO SUB BIN 101\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", text).zx48(&["convert", "a.bas", "a.tap"]).exits(0);
    let listed = crate::support::Run::of(std::process::Command::new("listbasic").arg(sandbox.path("a.tap"))).exits(0);
    assert_eq!(converted(&listed.stdout, &[]), first_file(&sandbox, "a.tap").1, "{}", listed.stdout);
}
