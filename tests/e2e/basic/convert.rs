//! From a listing to a tape, and what the ROM then makes of it.

use zx48_basic::MAX_PROGRAM_BYTES;
use zx48_formats::{HeaderKind, Tape, TapeFormat};

use super::{converted, first_file, stored};
use crate::support::{Sandbox, shared};

const RUN: [&str; 4] = ["--headless", "--frames", "300", "--text"];

fn screen_after(sandbox: &Sandbox, name: &str) -> String {
    sandbox.zx48(&[&["run", name][..], &RUN].concat()).exits(0).stdout
}

#[test]
fn a_tape_is_named_after_its_listing_and_starts_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("a long file name.bas", "20 PRINT \"SECOND\"\n10 PRINT \"FIRST\"\n");
    let header = |options: &[&str]| {
        sandbox.zx48(&[&["convert", "a long file name.bas", "out.tap"], options].concat()).exits(0);
        let header = first_file(&sandbox, "out.tap").0;
        let HeaderKind::Program { autostart, .. } = header.kind else { panic!("{header}") };
        (header.name(), autostart)
    };
    assert_eq!(header(&[]), ("a long fil".into(), Some(10)));
    assert!(screen_after(&sandbox, "out.tap").contains("FIRST\nSECOND\n"));
    assert_eq!(header(&["--autostart", "20", "--name", "game"]), ("game".into(), Some(20)));
    let screen = screen_after(&sandbox, "out.tap");
    assert!(screen.contains("SECOND") && !screen.contains("FIRST"), "{screen}");
    assert_eq!(header(&["--autostart", "none"]).1, None);
}

#[test]
fn lines_that_trip_other_tools_run() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.bas",
        "10 DEF FN a(x)=SIN (x+1): REM t\n20FORi=1TO9:PRINTi;:NEXTi\n30 LET format1=2: LET ink=1\n\
         40 PRINT 'FN a(-1)' INK ink;format1+ink'.5=1/2",
    );
    assert!(screen_after(&sandbox, "a.bas").starts_with("123456789\n0\n3\n1\n"));
}

#[test]
fn one_program_gives_the_same_bytes_in_every_dialect() {
    let expected =
        [stored(10, b"\xFB:\xF4\xC0\"\x91\",a"), stored(12, b"\xF5\"\x83\x8F\x7F\x60\\\x91\":\xEC10\x0E\0\0\x0A\0\0")];
    for listing in [
        "# demo\n@top: cls:\\\n  poke usr \"\\b\",a\nprint \"\\''\\::\\*`\\\\\\B\": goto @top\n",
        "Check 1A2B3C4D\r\nAuto 8224\r\n\r\n  10 CLS :\\\r\n     POKE USR \"\\b\",a\r\n  12 PRINT \"\\''\\::\\*\\`\\\\\\#145\": GO TO 10\r\n",
        "10 CLS:POKE USR \"{B}\",a\n12 PRINT \"{-3}{+8}{(C)}`\\{91}\":GO TO 10\n",
        "   10 CLS : POKE USR \"\\b\",a\n   12 PRINT \"\\''\\::\\*`\\\\\\b\": GO TO 10\n",
        "10 CLS: POKE USR \"\\b\",a\n12 PRINT “▀█©£\\\\\\b”: GOTO 10\n",
    ] {
        assert_eq!(converted(listing, &[]), expected.concat(), "{listing}");
    }
}

#[test]
fn saved_variables_are_there_when_the_program_starts() {
    let sandbox = Sandbox::new();
    let listing = "Auto 20\nVar hi: Num = -2.5\nVar a$: StrArray(2, 2) = \"abcd\"\n10 STOP\n20 PRINT hi;a$(2)\n";
    sandbox.write("a.bas", listing).zx48(&["convert", "a.bas", "a.tap"]).exits(0);
    for name in ["a.bas", "a.tap"] {
        assert!(screen_after(&sandbox, name).contains("-2.5cd\n"), "{name}");
    }
}

#[test]
fn the_room_for_a_program_is_all_that_the_rom_will_load() {
    let listing = |size: usize| format!("1 REM {}", "x".repeat(size - 6));
    let sandbox = Sandbox::new();
    sandbox.write("fits.bas", listing(MAX_PROGRAM_BYTES)).zx48(&["convert", "fits.bas", "fits.tap"]).exits(0);
    for name in ["fits.bas", "fits.tap"] {
        assert!(screen_after(&sandbox, name).contains("0 OK, 1:1"), "{name}");
    }

    let size = MAX_PROGRAM_BYTES + 1;
    let run = sandbox.write("big.bas", listing(size)).zx48(&["convert", "big.bas", "big.tap"]);
    run.exits(1).says(&format!("it is {size} bytes")).says(&format!("room for {MAX_PROGRAM_BYTES}"));
    let program = stored(1, &[&b"\xEA"[..], &vec![b'x'; size - 6]].concat());
    sandbox.write("big.tap", Tape::program("big", &program, &[], Some(1)).unwrap().write(TapeFormat::Tap).unwrap());
    sandbox.zx48(&[&["run", "big.tap"][..], &RUN].concat()).prints("4 Out of memory");
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_puzzle_gives_one_tape_however_it_was_saved() {
    let text = std::fs::read_to_string(shared("puzzle/man1cpuzzle.bas")).unwrap();
    let wrapped: Vec<&[u8]> = text.lines().flat_map(|line| line.as_bytes().chunks(32)).collect();
    let forms: [Vec<u8>; 7] = [
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(),
        wrapped.join(&b'\n'),
        format!("15 PUZZLE\n\n```basic\n{text}```\n").into(),
        format!("<pre>\n{text}</pre>\n").into(),
        std::fs::read(shared("puzzle/article.txt")).unwrap(),
    ];
    let tape = |listing: &[u8]| {
        let sandbox = Sandbox::new();
        sandbox.write("a.bas", listing).zx48(&["convert", "a.bas", "a.tap"]).exits(0);
        sandbox.read("a.tap")
    };
    let expected = tape(text.as_bytes());
    for (index, form) in forms.iter().enumerate() {
        assert!(tape(form) == expected, "form {index}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_puzzles_article_runs_and_says_which_lines_it_took() {
    let article = shared("puzzle/article.txt");
    let run = Sandbox::new().zx48(&["run", &article, "--headless", "--do", "wait input", "--text"]);
    run.exits(0).prints("Moves:").says("took lines 113 to 132");
}
