//! `SAVE` in BASIC, and finding it again.

use super::build::*;
use crate::support::{Run, Sandbox};

/// Answers the prompt of the `SAVE` that follows.
const SAVE: &str = "POKE 23736,181: SAVE";

fn run_to_stop(sandbox: &Sandbox, file: &str, options: &[&str]) -> Run {
    sandbox.zx48(&[&[file, "--headless", "--text", "--do", "allow scroll; expect report \"9\""], options].concat())
}

/// Runs a program that ends in `STOP` in both modes, with `rest` after it on its tape.
#[track_caller]
fn assert_prints(program: &str, rest: &[Vec<u8>], expected: &str) {
    for mode in ["fast", "real"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.tzx", tzx(&[standard(&basic(program), 1000), rest.concat()]));
        run_to_stop(&sandbox, "a.tzx", &["--tape", mode]).exits(0).prints(expected);
    }
}

#[test]
fn a_typed_program_is_saved_verified_and_loaded_again() {
    let script = r#"
        type "10 PRINT \"KEPT \";6*7\n"
        type "SAVE \"mine\" LINE 10\n"; wait text "Start tape"; press enter; expect report "0"
        type "VERIFY \"\"\n"; expect report "0"
        type "NEW\n"; wait text "1982"
        type "LOAD \"mine\"\n"; wait text "KEPT 42""#;
    for mode in ["fast", "real"] {
        let sandbox = Sandbox::new();
        sandbox.zx48(&["basic", "--headless", "--tape", mode, "--do", script]).exits(0).says("basic-saved.tap");
        shows(&sandbox, "basic-saved.tap", "KEPT 42");
    }
}

#[test]
fn saves_are_appended_to_a_file_that_is_new_for_each_run() {
    let sandbox = Sandbox::new();
    let saves = format!("10 POKE 40000,1: {SAVE} \"a\"CODE 40000,1: {SAVE} \"b\"CODE 40000,2: STOP");
    let played = tap(&[basic(&saves)]);
    sandbox.write("game.tap", &played).write("game-saved.tap", "older");
    run_to_stop(&sandbox, "game.tap", &[]).exits(0).says("SAVE writes to game-saved-2.tap");
    assert_eq!(sandbox.read("game-saved-2.tap"), tap(&[code("a", TARGET, &[1]), code("b", TARGET, &[1, 0])]));
    assert_eq!((sandbox.read("game.tap"), sandbox.read("game-saved.tap")), (played, b"older".to_vec()));
    assert_eq!(names_in(&sandbox).len(), 3);
}

#[test]
fn verify_notices_a_change() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", format!("10 {SAVE} \"a\"CODE 40000,9: POKE 40005,1: VERIFY \"a\"CODE"));
    sandbox.zx48(&["a.bas", "--headless", "--do", "expect report \"R\""]).exits(0);
}

#[test]
fn a_file_saved_again_hides_the_older_one() {
    let program = format!(
        "10 DIM a(1): FOR n=1 TO 2: LET a(1)=n: {SAVE} \"s\" DATA a(): NEXT n: DIM a(1): LOAD \"s\" DATA a(): \
         PRINT \"GOT \";a(1): STOP"
    );
    assert_prints(&program, &[], "GOT 2");
}

#[test]
fn several_arrays_under_one_name_come_back_in_order() {
    let program = format!(
        "10 DIM a(1): DIM b(1): LET a(1)=3: LET b(1)=4: {SAVE} \"s\" DATA a(): {SAVE} \"s\" DATA b(): CLEAR : \
         FOR n=1 TO 2: LOAD \"s\" DATA a(): LOAD \"s\" DATA b(): NEXT n: PRINT \"GOT \";a(1);b(1): STOP"
    );
    assert_prints(&program, &[], "GOT 34");
}

#[test]
fn loading_a_save_keeps_the_place_on_the_games_own_tape() {
    let program = format!(
        "10 POKE 40000,7: {SAVE} \"s\"CODE 40000,1: VERIFY \"\"CODE : POKE 40000,0: LOAD \"s\"CODE : LOAD \"\"CODE : \
         PRINT \"GOT \";PEEK 40000;PEEK 40001: STOP"
    );
    assert_prints(&program, &[standard(&code("level 2", TARGET + 1, &[2]), 1000)], "GOT 72");
}

#[test]
fn a_turbo_loader_gets_its_tape_back_after_a_save_is_verified() {
    let program = format!(
        "10 CLEAR 32767: LOAD \"\"CODE : {SAVE} \"s\"CODE 50000,1: VERIFY \"\"CODE : RANDOMIZE USR 32768: \
         PRINT \"GOT \";PEEK 40000: STOP"
    );
    let loader = code("loader", ORIGIN, &turbo_loader(COUNT_IN_B, 1, 0));
    assert_prints(&program, &[standard(&loader, 1000), turbo(500, &[99], 0)], "GOT 99");
}

#[test]
fn a_block_that_machine_code_saves_with_no_header_is_found_again() {
    // LD IX,40000; LD DE,3; LD A,66; SCF; JP to SA-BYTES, and then the same to LD-BYTES.
    let call =
        |routine: u16| [&[0xDD, 0x21, 0x40, 0x9C, 0x11, 3, 0, 0x3E, 66, 0x37, 0xC3][..], &words(&[routine])].concat();
    let program = "10 CLEAR 32767: LOAD \"\"CODE : FOR n=5 TO 6: POKE 40000,n: RANDOMIZE USR 32768: NEXT n: \
                   POKE 40000,0: RANDOMIZE USR 32781: PRINT \"GOT \";PEEK 40000: STOP";
    let rest = [code("calls", ORIGIN, &[call(0x04C2), call(0x0556)].concat()), code("level 2", TARGET, &[2])];
    assert_prints(program, &[standard(&rest.concat(), 1000)], "GOT 6");
}

#[test]
fn a_save_outlasts_a_reset() {
    let sandbox = Sandbox::new();
    sandbox.write("save.bas", format!("10 POKE 40000,9: {SAVE} \"s\"CODE 40000,1: STOP"));
    sandbox.write("load.bas", "10 LOAD \"\"CODE : PRINT \"GOT \";PEEK 40000");
    let script = "expect report \"9\"; open load.bas; wait text \"GOT 9\"";
    sandbox.zx48(&["save.bas", "--headless", "--do", script]).exits(0);
}

#[test]
fn a_named_tape_carries_saves_from_one_run_to_the_next() {
    let sandbox = Sandbox::new();
    let count = format!("POKE 40000,1+PEEK 40000: {SAVE} \"runs\"CODE 40000,1: PRINT \"RUN \";PEEK 40000: STOP");
    sandbox.write("first.bas", format!("10 {count}")).write("later.bas", format!("10 LOAD \"runs\"CODE : {count}"));
    for (file, expected) in [("first.bas", "RUN 1"), ("later.bas", "RUN 2"), ("later.bas", "RUN 3")] {
        run_to_stop(&sandbox, file, &["--save-tape", "mine.tap"]).exits(0).prints(expected);
    }
    assert_eq!(tape_in(&sandbox.read("mine.tap")).len(), 6);
}

#[test]
fn saves_are_not_added_to_the_tape_being_played_or_to_a_damaged_one() {
    let sandbox = Sandbox::new();
    let whole = tap(&[basic(ANSWER)]);
    sandbox.write("a.tap", &whole).write("cut.tap", &whole[..whole.len() - 1]);
    run_to_stop(&sandbox, "a.tap", &["--save-tape", "a.tap"]).exits(2).says("also an input");
    run_to_stop(&sandbox, "a.tap", &["--save-tape", "cut.tap"]).exits(2).says("undamaged TAP");
}

#[test]
fn a_block_too_long_for_tap_is_an_error_and_later_saves_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", format!("10 {SAVE} \"all\"CODE 0,65535: {SAVE} \"b\"CODE 40000,1: STOP"));
    run_to_stop(&sandbox, "a.bas", &[]).exits(2).says("holds 65535");
    assert!(sandbox.read("a-saved.tap").ends_with(&tap(&[code("b", TARGET, &[0])])));
}
