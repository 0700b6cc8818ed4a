//! `wait`, in all its forms.

use super::{at_prompt, play};
use crate::support::Sandbox;

const COUNTER: &str = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;\"n is \";n\n30 GO TO 20";

#[test]
fn wait_runs_that_many_frames_and_frames_come_after_the_script() {
    let sandbox = Sandbox::new();
    let reset = "wait 1; poke 23672 0; wait 37";
    sandbox.zx48(&["basic", "--headless", "--do", &format!("{reset}; expect peek 23672 = 37")]).exits(0);
    sandbox.zx48(&["basic", "--headless", "--do", reset, "--frames", "5", "--save", "end.z80"]).exits(0);
    sandbox.zx48(&["end.z80", "--headless", "--do", "expect peek 23672 = 42"]).exits(0);
}

#[test]
fn a_headless_run_needs_an_end() {
    Sandbox::new().zx48(&["--headless"]).exits(2).says("--frames");
}

#[test]
fn wait_text_stops_in_the_frame_that_shows_it() {
    let listing = "10 PAUSE 50: PRINT \"ready\": PAUSE 2: CLS";
    play(listing, r#"wait text "ready" within 52; expect text "ready"; wait no text "ready" within 6"#).exits(0);
    play(listing, r#"wait text "ready" within 45"#)
        .exits(1)
        .says(r#"the text "ready" did not appear within 45 frames"#);
}

#[test]
fn wait_text_gives_up_after_5000_frames_and_the_outputs_are_still_written() {
    play("10 PRINT \"other\": PAUSE 0", r#"wait text "ready""#).exits(1).says("after 5000 frames").prints("other");
    play("10 PRINT \"stays\": PAUSE 0", r#"wait 5; wait no text "stays" within 9"#).exits(1).says("did not go");
}

#[test]
fn text_that_is_there_already_takes_no_frame() {
    at_prompt(r#"wait 1; poke 23672 0; wait text "1982" within 0; wait text "1982"; expect peek 23672 = 0"#).exits(0);
}

#[test]
fn wait_line_stops_before_the_line_runs_each_time() {
    play(COUNTER, "wait line 10; wait line 20; expect var n = 0; wait line 20; wait line 20; expect var n = 2")
        .exits(0);
}

#[test]
fn coming_back_to_the_middle_of_a_line_does_not_start_it() {
    let listing = "10 LET n=0\n20 FOR i=1 TO 3: LET n=n+1: NEXT i\n30 : GO TO 20";
    play(listing, "wait line 20; wait line 20; expect var n = 3; wait line 30; expect var n = 6").exits(0);
}

#[test]
fn wait_line_fails_for_a_line_that_is_not_reached() {
    play(COUNTER, "wait line 25 within 20").exits(1).says("did not start line 25").says("has no line 25");
    play(COUNTER, "wait 5; wait line 10 within 20").exits(1).says("did not start line 10");
}

#[test]
fn wait_input_stops_at_each_kind_of_reader() {
    for reader in ["LET k$=INKEY$: LET n=2", "PAUSE 0: LET n=2", "INPUT n", "INPUT LINE k$: LET n=2", "STOP"] {
        play(&format!("10 LET n=0: PAUSE 20: LET n=1\n20 {reader}"), "wait input; expect var n = 1").exits(0);
    }
}

#[test]
fn wait_input_fails_when_nothing_reads() {
    play(COUNTER, "wait input within 30").exits(1).says("did not read the keyboard within 30 frames");
}

#[test]
fn scroll_holds_a_program_until_it_is_allowed() {
    let listing = "10 FOR i=1 TO 70: PRINT \"row \";i: NEXT i";
    play(listing, r#"wait text "row 70" within 400"#).exits(1).says("`allow scroll`");
    play(listing, r#"allow scroll; wait text "row 70"; expect report "0""#).exits(0);
    play(listing, r#"wait text "scroll?"; wait 3; allow scroll; wait text "row 70""#).exits(0);
    play(listing, r#"wait input; press n; expect report "D""#).exits(0);
}

#[test]
fn a_program_that_prints_scroll_itself_gets_no_answer() {
    play("10 PRINT #0;\"scroll?\": PAUSE 0: CLS", r#"wait input; allow scroll; wait 30; expect text "scroll?""#)
        .exits(0);
}

#[test]
fn a_line_that_a_press_ran_past_gets_advice_that_works() {
    let listing = "10 PAUSE 0\n20 STOP";
    play(listing, "wait input; press y; wait line 20 within 9").exits(1).says("try `hold`");
    play(listing, "wait input; hold y; wait line 20 within 9").exits(0);
}
