//! `press`, `hold`, `release`, `type`, `queue`, `point`, `click` and `poke`.

use super::{at_prompt, play};
use crate::support::Sandbox;

const ECHO: &str = "10 LET k=CODE INKEY$: GO TO 10";

#[test]
fn keys_are_named_as_on_the_keyboard() {
    let keys = [
        ("left", 8),
        ("right", 9),
        ("down", 10),
        ("up", 11),
        ("caps+5", 8),
        ("delete", 12),
        ("ENTER", 13),
        ("space", 32),
        ("a", 97),
        ("caps+a", 65),
        ("7", 55),
        ("sym+p", 34),
        ("+", 43),
        ("\";\"", 59),
    ];
    let check = |(name, code)| format!("hold {name}; wait 3; expect var k = {code}; release {name}; wait 3\n");
    play(ECHO, &(keys.map(check).concat() + "expect var k = 0")).exits(0);
    play(ECHO, "press caps+banana").exits(2).says("--do:1:7: error: unknown key `banana`");
    play(ECHO, "hold").exits(2).says("expected keys");
    play(ECHO, "release 10").exits(2).says("unknown key `10`");
}

#[test]
fn press_holds_for_five_frames_or_as_told_and_then_runs_five() {
    // One pass a frame counts the frames in which A is down.
    let listing = "10 LET n=0\n20 PAUSE 1: IF IN 65022<>191 THEN LET n=n+1\n30 GO TO 20";
    let script = "wait 5; poke 23672 0; press a; expect var n = 5; expect peek 23672 = 10
                  press a for 12; expect var n = 17; expect peek 23672 = 27";
    play(listing, script).exits(0);
}

#[test]
fn a_slow_loop_sees_every_key_that_follows_wait_input() {
    let listing = "10 LET a$=\"\"\n20 LET a$=a$+INKEY$: FOR i=1 TO 100: NEXT i: GO TO 20";
    play(listing, r#"wait input; press a; wait input; press a; wait input; press b for 1; expect var a$ = "aab""#)
        .exits(0);
}

#[test]
fn the_editor_takes_repeated_and_short_presses() {
    at_prompt(r#"press p; press 1; press 1; wait input; press 2 for 1; press enter; expect text "112""#).exits(0);
}

#[test]
fn overlapping_arrows_keep_caps_shift_down() {
    let script = "hold left; hold up; release left; wait 3; expect var k = 11; release up; wait 3; expect var k = 0
                  hold caps; press 5; hold a; wait 3; expect var k = 65; release all; wait 3; expect var k = 0
                  hold caps+8; release caps; wait 3; expect var k = 56";
    play(ECHO, script).exits(0);
}

#[test]
fn type_enters_a_program_with_its_keywords_spelled_out() {
    let script = r#"type "10 for i=1 to 3: PRINT \"a;b#c\";i: next i\n20 GOTO 40\n30 STOP\nRUN\n"
                    expect text "a;b#c3"; expect report "0 OK, 20:1""#;
    at_prompt(script).exits(0);
}

#[test]
fn what_is_typed_shows_at_once_and_enter_can_be_pressed_apart() {
    at_prompt(r#"type "PRINT 6*7"; expect text "PRINT 6*7"; press enter; expect text "42""#).exits(0);
    at_prompt(r#"type "PRINT 6*7"; hold enter; wait 9; release enter; expect text "42""#).exits(0);
    at_prompt(r#"type "PRINT ""x"";"; type "2^3"; type "\n"; expect text "x8""#).exits(0);
}

#[test]
fn type_answers_each_kind_of_input() {
    let listing = "10 PAUSE 30: INPUT n;a$: INPUT LINE b$: INPUT m: PRINT \"done\"";
    let script = r#"type "SQR 16\nsay \"print\"\nto [x]\n"; type "5"; press enter; expect text "done"
                    expect var n = 4; expect var a$ = "say \"print\""; expect var b$ = "to [x]"; expect var m = 5"#;
    play(listing, script).exits(0);
}

#[test]
fn type_feeds_inkey_one_key_at_a_time() {
    let listing = "10 LET a$=\"\"\n20 LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n\
                   30 LET a$=a$+k$\n40 IF INKEY$<>\"\" THEN GO TO 40\n50 GO TO 20";
    play(listing, r#"type "Hello!"; expect var a$ = "Hello!""#).exits(0);
}

#[test]
fn a_line_that_typing_starts_at_once_can_be_waited_for() {
    let listing = "10 INPUT n\n20 LET n=n+1\n30 STOP";
    let script = r#"type "1\n"; wait line 20; expect var n = 1; type "GO TO 20\n"; wait line 30; expect var n = 3"#;
    play(listing, script).exits(0);
}

#[test]
fn type_fails_when_it_cannot_be_done() {
    play("10 GO TO 10", r#"type "x" within 20"#).exits(1).says("nothing read the text within 20 frames");
    at_prompt(r#"type "PRINT (\nPRINT 1\n""#).exits(1).says("refused the last line");
    at_prompt(r#"type "PRINT (\n"; expect text "0 OK""#).exits(1).says("refused the last line");
    at_prompt(r#"type "é""#).exits(2).says("no character `é`");
}

#[test]
fn queue_types_as_the_frames_go_by() {
    let script = r#"queue "PRINT 134"; queue left; queue delete; queue 2; queue "\n"; expect no text "124"
                    wait text "0 OK"; expect text "124""#;
    at_prompt(script).exits(0);
    at_prompt(r#"queue "1"; queue home; queue code:245; queue keys:7; queue enter; wait text "71""#).exits(0);
    at_prompt(r#"wait 1; queue "\nabc"; queue cancel; wait 20; expect no text "ab""#).exits(0);
    at_prompt("queue joy-up").exits(2).says("keys of the keyboard");
}

#[test]
fn click_moves_the_mouse_and_presses_a_button() {
    let listing = "10 LET b=IN 64223: IF b=255 THEN GO TO 10\n20 PRINT IN 64479;\",\";191-IN 65503;\",\";255-b\n\
                   30 IF IN 64223<>255 THEN GO TO 30\n40 GO TO 10";
    let script = r#"click 200 17; expect text "200,17,2"; click 0 191 right; expect text "0,191,1"
                    point 5 6; hold mouse-left; wait text "5,6,2" within 5"#;
    play(listing, script).exits(0);
    play(listing, "click 0 192").exits(2).says("Y, from 0 to 191");
    play(listing, "point 256 0").exits(2).says("X, from 0 to 255");
    Sandbox::new().zx48(&["basic", "--headless", "--no-mouse", "--do", "click 1 1"]).exits(1).says("no Kempston mouse");
}

#[test]
fn joystick_switches_are_keys_too() {
    let script = "hold joy-up+fire; wait 3; expect var j = 24; release fire; hold joy-right; wait 3; expect var j = 9
                  release all; hold joy-left+joy-down; wait 3; expect var j = 6";
    play("10 LET j=IN 31: GO TO 10", script).exits(0);
}

#[test]
fn poke_writes_ram_and_leaves_rom() {
    let listing = "10 IF PEEK 40000<>171 THEN GO TO 10\n20 PRINT \"seen\"";
    play(listing, r#"wait 5; poke 40000 0xAB; wait text "seen" within 3; poke 0 1; expect peek 0 = 243"#).exits(0);
    play(listing, "poke 40000 256").exits(2).says("a byte from 0 to 255, not `256`");
    play(listing, "poke 65536 0").exits(2).says("an address");
}
