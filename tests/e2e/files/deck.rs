//! The deck starts and stops by itself, whatever the loader.

use zx48_formats::rom_block;
use zx48_machine::{Key, Keys};
use zx48_session::TapeMode;

use super::build::*;

const LOAD_AND_CALL: &str = "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768: PRINT \"DONE\"";

/// A TZX that loads a BASIC program and some machine code, and then has `rest` on it.
fn after_loader(program: &str, machine_code: &[u8], rest: &[Vec<u8>]) -> Vec<u8> {
    tzx(&[standard(&[basic(program), code("loader", ORIGIN, machine_code)].concat(), 1000), rest.concat()])
}

#[track_caller]
fn assert_loads(file: &[u8], expected: &[u8]) {
    for mode in MODES {
        let mut session = playing(file, mode);
        run_to_text(&mut session, "DONE");
        assert!(memory(&session, TARGET, expected.len()) == expected, "wrong bytes in {mode:?} mode");
    }
}

#[test]
fn a_loader_may_count_in_any_register() {
    let data = noise(1, 100);
    let main = (0..6).map(|register| (&[][..], register));
    for counter in main.chain([(&[0xDD][..], 4), (&[0xDD], 5)]) {
        assert_loads(&after_loader(LOAD_AND_CALL, &turbo_loader(counter, 100, 0), &[turbo(500, &data, 0)]), &data);
    }
}

#[test]
fn the_tape_runs_on_while_a_loader_sits_out_the_leader() {
    let data = noise(2, 100);
    for rest in [3, 55, 200] {
        let loader = turbo_loader(COUNT_IN_B, 100, rest);
        assert_loads(&after_loader(LOAD_AND_CALL, &loader, &[turbo(12_000, &data, 0)]), &data);
    }
}

#[test]
fn a_loader_is_given_its_block_after_long_pauses_and_stop_marks() {
    let (data, loader) = (noise(3, 100), turbo_loader(COUNT_IN_B, 100, 0));
    let rest = [pause(0), pause(30_000), pause(0), pause(0), turbo(500, &data, 0), pause(0)];
    assert_loads(&after_loader(LOAD_AND_CALL, &loader, &rest), &data);
}

#[test]
fn the_next_part_waits_however_long_the_program_takes() {
    let parts = [noise(4, 100), noise(5, 100)];
    for (frames, pause_ms) in [(1, 0), (5, 0), (20, 100), (55, 0), (70, 1000), (400, 0)] {
        let program = format!(
            "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768: PAUSE {frames}: RANDOMIZE USR 32768: PRINT \"DONE\""
        );
        let blocks = parts.each_ref().map(|part| turbo(400, part, pause_ms));
        assert_loads(&after_loader(&program, &turbo_loader(COUNT_IN_B, 100, 0), &blocks), &parts[1]);

        let program = format!("10 PAUSE {frames}: LOAD \"\"CODE : PRINT \"DONE\"");
        assert_loads(&tzx(&[standard(&[basic(&program), code("a", TARGET, &parts[0])].concat(), pause_ms)]), &parts[0]);
    }
}

#[test]
fn the_next_part_waits_while_machine_code_works_with_interrupts_off() {
    // DI; LD DE,4200; DJNZ to itself; DEC DE; LD A,D; OR E; JR NZ; EI; RET: about 200 frames.
    let busy = [0xF3, 0x11, 0x68, 0x10, 0x10, 0xFE, 0x1B, 0x7A, 0xB3, 0x20, 0xF9, 0xFB, 0xC9];
    let program = "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768: LOAD \"\"CODE : PRINT \"DONE\"";
    let data = noise(6, 100);
    assert_loads(&after_loader(program, &busy, &[standard(&code("a", TARGET, &data), 1000)]), &data);
}

#[test]
fn a_loop_that_waits_for_a_key_does_not_start_the_tape() {
    // XOR A; IN A,(254); a test of the keys alone, or of the whole byte; JR Z. The first is also run after a DI,
    // and the second with a HALT in the loop.
    let (keys, whole) = ([0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8], [0xAF, 0xDB, 0xFE, 0xFE, 0xBF, 0x28, 0xF9]);
    let halting = [&[0x76], &whole[..6], &[0xF8]].concat();
    let loops = [keys.to_vec(), whole.to_vec(), [&[0xF3], &keys[..]].concat(), halting]
        .map(|wait| [wait, vec![0xFB, 0xC9]].concat());
    let program = "10 CLEAR 32767: LOAD \"\"CODE : PRINT \"MENU\": RANDOMIZE USR 32768: LOAD \"\"CODE : PRINT \"DONE\"";
    for (wait, mode) in loops.iter().flat_map(|wait| MODES.map(|mode| (wait, mode))) {
        let mut session = playing(&after_loader(program, wait, &[standard(&code("a", TARGET, b"next"), 1000)]), mode);
        run_to_text(&mut session, "MENU");
        session.run_frames(200);
        assert_eq!((session.machine().deck().head().block_index(), session.machine().deck().is_playing()), (3, false));
        session.machine_mut().set_keys(Keys::of(Key::A));
        run_to_text(&mut session, "DONE");
    }
}

/// Checks that the tape starts for machine code that returns only once it has heard it.
#[track_caller]
fn assert_starts_for(wait: &[u8]) {
    let program = "10 CLEAR 32767: LOAD \"\"CODE : LOAD \"\"CODE : PAUSE 20: RANDOMIZE USR 33000: RANDOMIZE USR 32768: \
                   PRINT \"DONE\"";
    let (data, loader) = (noise(12, 100), turbo_loader(COUNT_IN_B, 100, 0));
    let rest = [standard(&code("wait", 33_000, wait), 1000), turbo(2000, &data, 0)];
    assert_loads(&after_loader(program, &loader, &rest), &data);
}

#[test]
fn a_loader_may_wait_for_the_tape_with_interrupts_on() {
    // LD A,255; IN A,(254); AND 64; JR Z; RET
    assert_starts_for(&[0x3E, 0xFF, 0xDB, 0xFE, 0xE6, 0x40, 0x28, 0xF8, 0xC9]);
}

#[test]
fn a_loader_may_look_for_the_tape_once_a_frame() {
    // HALT; LD A,255; IN A,(254); AND 64; JR Z; RET
    assert_starts_for(&[0x76, 0x3E, 0xFF, 0xDB, 0xFE, 0xE6, 0x40, 0x28, 0xF7, 0xC9]);
}

#[test]
fn a_loader_may_count_edges_without_branching_on_them() {
    let count = [
        // DI; LD B,0; LD E,B
        &[0xF3, 0x06, 0, 0x58][..],
        // LD A,255; IN A,(254); LD D,A; XOR C; LD C,D; RLA; RLA; LD A,E; ADC A,0; LD E,A; DJNZ
        &[0x3E, 0xFF, 0xDB, 0xFE, 0x57, 0xA9, 0x4A, 0x17, 0x17, 0x7B, 0xCE, 0, 0x5F, 0x10, 0xF1],
        // CP 10, which is more edges than the ROM's tone would give; JR C; EI; RET
        &[0xFE, 10, 0x38, 0xEA, 0xFB, 0xC9],
    ];
    assert_starts_for(&count.concat());
}

#[test]
fn the_rom_passes_over_a_long_file_that_it_does_not_want() {
    let (program, data) = (basic("10 LOAD \"b\"CODE : PRINT \"DONE\""), noise(7, 100));
    assert_loads(&tap(&[program, code("a", TARGET, &noise(8, 3000)), code("b", TARGET, &data)]), &data);
}

#[test]
fn the_rom_gets_through_a_long_stretch_of_hiss() {
    let samples = noise(9, 60_000);
    let hiss = [&[0x15], &words(&[158, 0])[..], &[8], &words(&[samples.len() as u16]), &[0], &samples].concat();
    let (program, data) = (basic("10 LOAD \"\"CODE : PRINT \"DONE\""), noise(10, 100));
    assert_loads(&tzx(&[standard(&program, 0), hiss, standard(&code("a", TARGET, &data), 0)]), &data);
}

#[test]
fn a_loader_can_go_on_with_a_block_that_the_rom_began() {
    let loader = [
        // LD IX,40000; LD DE,50; LD A,255; SCF; INC D; EX AF,AF'; DEC D; DI; CALL 0562h
        &[0xDD, 0x21, 0x40, 0x9C, 0x11, 50, 0, 0x3E, 0xFF, 0x37, 0x14, 0x08, 0x15, 0xF3, 0xCD, 0x62, 0x05][..],
        // LD E,49; CALL 05C6h, where the ROM reads a byte; EI; RET
        &[0x1E, 49, 0xCD, 0xC6, 0x05, 0xFB, 0xC9],
    ];
    for seed in 0..4 {
        let data = noise(seed, 100);
        // The ROM takes the byte after the first 50 as their checksum.
        let expected = [&data[..50], &data[51..]].concat();
        let block = [&[0x11], &words(&[2168, 667, 735, 855, 1710, 3222 + seed as u16])[..], &[8, 0, 0, 102, 0, 0]];
        assert_loads(
            &after_loader(LOAD_AND_CALL, &loader.concat(), &[block.concat(), rom_block(255, &data)]),
            &expected,
        );
    }
}

#[test]
fn ear_reads_as_on_an_issue_3_board_once_loading_is_over() {
    let program = basic("10 PAUSE 3: PRINT IN 254;: OUT 254,23: PRINT \" \";IN 254;\" DONE\"");
    for file in [tap(std::slice::from_ref(&program)), tap(&[program, code("more", TARGET, b"more")])] {
        for mode in MODES {
            let mut session = playing(&file, mode);
            run_to_text(&mut session, "DONE");
            assert!(session.text().contains(&"191 255 DONE".to_owned()), "{mode:?}: {:?}", session.text());
        }
    }
}

#[test]
fn instant_loading_takes_no_time_and_real_loading_takes_the_tapes() {
    let file = tap(&[basic("10 LOAD \"\"CODE : PRINT \"DONE\""), code("a", TARGET, &noise(11, 1000))]);
    let [fast, real] = MODES.map(|mode| {
        let mut session = playing(&file, mode);
        run_to_text(&mut session, "DONE");
        session.frames()
    });
    let playing_frames = (tape_in(&file).playing_time().unwrap().as_secs_f64() * 50.08) as u64;
    assert!(fast < 50, "{fast}");
    assert!(real.abs_diff(playing_frames) < 150, "{real} frames for a tape of {playing_frames}");
}

#[test]
fn a_tape_stopped_by_hand_stays_stopped_until_it_is_played() {
    let mut session = playing(&tap(&[basic(ANSWER)]), TapeMode::Real);
    session.run_frames(130);
    assert!(session.is_loading());
    session.stop_tape();
    session.run_frames(500);
    assert_eq!((session.machine().deck().is_playing(), session.machine().deck().head().block_index()), (false, 0));
    session.play_tape();
    run_to_text(&mut session, "ANSWER 42");
}
