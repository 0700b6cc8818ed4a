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
fn a_name_gives_its_latest_file_wherever_that_was_saved_from() {
    let arrays = format!(
        "10 DIM a(1): DIM b(1): LET a(1)=1: LET b(1)=2: {SAVE} \"x\" DATA a(): {SAVE} \"x\" DATA b(): \
         FOR n=1 TO 2: LOAD \"x\" DATA c(): LET a(1)=10*a(1)+c(1): NEXT n: PRINT \"GOT \";a(1): STOP"
    );
    assert_prints(&arrays, &[], "GOT 122");
    for (load, address) in [("CODE 60000", 60000), ("CODE", 50000)] {
        let program = format!("{} POKE 50000,0: LOAD \"x\"{load}: PRINT \"GOT \";PEEK {address}: STOP", two_saves());
        assert_prints(&program, &[], "GOT 2");
    }
}

/// Saves a 1 from 40000 and a 2 from 50000 under one name.
fn two_saves() -> String {
    format!("10 POKE 40000,1: {SAVE} \"x\"CODE 40000,10: POKE 50000,2: {SAVE} \"x\"CODE 50000,20:")
}

#[test]
fn verify_checks_the_latest_save_unless_it_says_where_an_earlier_one_came_from() {
    let verifies =
        "VERIFY \"x\"CODE 40000: POKE 40000,9: VERIFY \"x\"CODE 50000,20: VERIFY \"x\"CODE : VERIFY \"\"CODE";
    assert_prints(&format!("{} {verifies}: PRINT \"SAME\": STOP", two_saves()), &[], "SAME");
}

#[test]
fn bytes_saved_in_parts_under_one_name_all_come_back() {
    let loads = "POKE 40000,0: POKE 50000,0: LOAD \"x\"CODE : LOAD \"x\"CODE";
    assert_prints(&format!("{} {loads}: PRINT \"GOT \";PEEK 40000;PEEK 50000: STOP", two_saves()), &[], "GOT 12");
}

#[test]
fn bytes_saved_again_from_nearby_are_not_loaded_over_by_the_older_ones() {
    let program = format!(
        "10 POKE 40005,1: {SAVE} \"x\"CODE 40000,9: POKE 40005,2: {SAVE} \"x\"CODE 40001,9: \
         LOAD \"x\"CODE : LOAD \"x\"CODE : PRINT \"GOT \";PEEK 40005: STOP"
    );
    assert_prints(&program, &[], "GOT 2");
}

#[test]
fn a_screen_and_bytes_under_one_name_come_back_in_order() {
    let (screen, bytes) = ("\"x\"SCREEN$", "\"x\"CODE 40000,1");
    let cases = [
        ([screen, bytes], [screen, "\"x\"CODE"]),
        ([screen, bytes], ["\"x\"CODE 16384", "\"\"CODE"]),
        ([screen, bytes], ["\"x\"CODE"; 2]),
        ([bytes, screen], ["\"x\"CODE", screen]),
    ];
    for ([save_1, save_2], [load_1, load_2]) in cases {
        let sandbox = Sandbox::new();
        let program = format!(
            "10 POKE 20400,3: POKE 40000,4: {SAVE} {save_1}: {SAVE} {save_2}: CLS : POKE 40000,0: \
             LOAD {load_1}: LOAD {load_2}: PRINT \"GOT \";PEEK 20400;PEEK 40000: STOP"
        );
        run_to_stop(sandbox.write("a.bas", program), "a.bas", &[]).exits(0).prints("GOT 34");
    }
}

const SA_BYTES: u16 = 0x04C2;
const LD_BYTES: u16 = 0x0556;
const RET: u8 = 0xC9;

/// Machine code that saves or loads 3 bytes with no header: LD IX,address; LD DE,3; LD A,66; SCF; CALL routine.
fn call(routine: u16, address: u16) -> Vec<u8> {
    [&[0xDD, 0x21], &words(&[address])[..], &[0x11, 3, 0, 0x3E, 66, 0x37, 0xCD], &words(&[routine])].concat()
}

/// Machine code that waits for some frames, and then adds 1 to the byte at [`TARGET`].
fn change_after(frames: u8) -> Vec<u8> {
    // LD B,frames; HALT; DJNZ; LD HL,40000; INC (HL)
    vec![0x06, frames, 0x76, 0x10, 0xFD, 0x21, 0x40, 0x9C, 0x34]
}

const CALL_AND_PRINT: &str = "10 CLEAR 32767: LOAD \"\"CODE : POKE 40000,1: POKE 50000,2: RANDOMIZE USR 32768: \
                              PRINT \"GOT \";PEEK 41000;PEEK 42000: STOP";

fn routine(parts: &[Vec<u8>]) -> Vec<Vec<u8>> {
    code("calls", ORIGIN, &[parts.concat(), vec![RET]].concat())
}

fn two_loads() -> Vec<u8> {
    [call(LD_BYTES, 41000), call(LD_BYTES, 42000)].concat()
}

#[test]
fn a_block_that_machine_code_saves_with_no_header_is_found_again() {
    let program = "10 CLEAR 32767: LOAD \"\"CODE : FOR n=5 TO 6: POKE 40000,n: RANDOMIZE USR 32768: NEXT n: \
                   POKE 40000,0: RANDOMIZE USR 32782: PRINT \"GOT \";PEEK 40000: STOP";
    let rest = [routine(&[call(SA_BYTES, TARGET), vec![RET], call(LD_BYTES, TARGET)]), code("level 2", TARGET, &[2])];
    assert_prints(program, &[standard(&rest.concat(), 1000)], "GOT 6");
}

#[test]
fn like_blocks_of_one_save_come_back_in_order_until_they_are_saved_again() {
    let save = [call(SA_BYTES, TARGET), change_after(50), call(SA_BYTES, TARGET)].concat();
    let twice = [save.clone(), change_after(250), save.clone()].concat();
    for (saves, expected) in [(save, "GOT 12"), (twice, "GOT 34")] {
        assert_prints(CALL_AND_PRINT, &[standard(&routine(&[saves, two_loads()]), 1000)], expected);
    }
}

#[test]
fn like_blocks_from_an_earlier_run_come_back_in_order() {
    let sandbox = Sandbox::new();
    let saves = [call(SA_BYTES, TARGET), call(SA_BYTES, 50000)].concat();
    for (machine_code, expected) in [(saves, "GOT 00"), (two_loads(), "GOT 12")] {
        sandbox.write("a.tap", tap(&[basic(CALL_AND_PRINT), routine(&[machine_code])]));
        run_to_stop(&sandbox, "a.tap", &["--save-tape", "slots.tap"]).exits(0).prints(expected);
    }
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
