//! Typing into the real ROM.

use zx48_basic::{ListOptions, compile, list};
use zx48_machine::{Key, Keys};
use zx48_session::{Activity, Content, EditKey, Program, Session, Settings, Stroke};

fn running(source: &str) -> Session {
    let content = match source {
        "" => Content::Blank,
        _ => Content::Listing(compile(source.as_bytes(), &Default::default()).unwrap().into()),
    };
    let mut session = Session::new(zx48_roms::SPECTRUM_48K, Settings::default());
    session.open(&Program::new("test", content)).unwrap();
    session.run_frames(10);
    session
}

/// Types text, in which `{word}` is a stroke, and lets BASIC deal with it.
fn enter(session: &mut Session, text: &str) {
    for (index, part) in text.split(['{', '}']).enumerate() {
        match index % 2 {
            0 => session.type_text(part).unwrap(),
            _ => session.type_strokes([part.parse().unwrap()]),
        }
    }
    for _ in 0..2000 {
        if session.is_typing() {
            session.run_frames(1);
        }
    }
    assert!(!session.is_typing(), "{text:?} was not read");
    session.run_frames(30);
}

fn listing(session: &Session) -> String {
    list(session.program_bytes(), &ListOptions::default())
}

#[test]
fn a_line_typed_letter_by_letter_is_stored_with_tokens() {
    let mut session = running("");
    for letter in "10 print \"HI\": go to 10\n".chars() {
        session.type_strokes(Stroke::for_char(letter));
        session.run_frames(4);
    }
    session.run_frames(20);
    assert_eq!(listing(&session), "10 PRINT \"HI\": GO TO 10\n");
}

#[test]
fn home_end_and_both_deletes_edit_the_line() {
    let mut session = running("");
    enter(&mut session, "x0 PRINT 12{home}{erase}1{end}{erase}{delete}3\n");
    assert_eq!(listing(&session), "10 PRINT 13\n");
}

#[test]
fn a_line_is_brought_down_by_its_number() {
    let mut session = running("10 LET a=1\n20 LET b=2\n30 LET c=3");
    enter(&mut session, "Edit 20\n{end}5\n30{edit}{end}6\n");
    assert_eq!(listing(&session), "10 LET a=1\n20 LET b=25\n30 LET c=36\n");
}

#[test]
fn break_empties_the_editors_line() {
    let mut session = running("");
    enter(&mut session, "nonsense{break}10 STOP\n");
    assert_eq!(listing(&session), "10 STOP\n");
}

#[test]
fn break_stops_every_kind_of_input() {
    for statement in ["INPUT a", "INPUT a$", "INPUT LINE a$"] {
        let mut session = running(&format!("10 {statement}"));
        assert_eq!(session.activity(), Activity::Input);
        enter(&mut session, "12{break}");
        assert_eq!(session.report().map(|report| report.code), Some('H'), "{statement}");
    }
}

#[test]
fn break_stops_a_program_that_never_reads_the_keyboard() {
    let mut session = running("10 GO TO 10");
    enter(&mut session, "{break}");
    assert_eq!(session.report().map(|report| report.code), Some('L'));
}

#[test]
fn editing_stays_between_the_quotes_of_a_string_input() {
    let mut session = running("10 INPUT a$: PRINT a$");
    enter(&mut session, "x{delete}{delete}{left}\"b\"{home}a{end}{right}{erase}c\n");
    assert_eq!(session.text()[0], "a\"b\"c");
}

#[test]
fn the_key_that_ends_a_pause_is_still_down_for_inkey() {
    let mut session = running("10 PAUSE 0: PRINT INKEY$;: GO TO 10");
    enter(&mut session, "aab");
    assert_eq!(session.text()[0], "aab");
}

#[test]
fn presses_give_keywords_and_repeat_without_loss() {
    let mut session = running("");
    let keys = [Key::N1, Key::N1, Key::P, Key::N2, Key::N2, Key::Enter];
    session.type_strokes(keys.map(|key| Stroke::Press(key.into())));
    enter(&mut session, "");
    assert_eq!(listing(&session), "11 PRINT 22\n");
}

#[test]
fn presses_wait_for_a_slow_program() {
    let mut session = running("10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n20 PRINT CODE k$;: BEEP 1,0: GO TO 10");
    session.type_strokes([Stroke::Press(Keys::LEFT), Stroke::Edit(EditKey::Left), Stroke::Press(Keys::RIGHT)]);
    enter(&mut session, "");
    assert_eq!(session.text()[0], "889");
}

#[test]
fn a_typed_listing_is_stored_as_it_compiles() {
    let source = "10 DEF FN f()=1.5\n20 PRINT \"\\a\\::\";FN f(): REM \\{16}\\{2}\n30 LET total=BIN 101\n";
    let compiled = compile(source.as_bytes(), &Default::default()).unwrap();
    let mut session = running("");
    session.type_strokes(Stroke::for_listing(&compiled));
    enter(&mut session, "");
    assert_eq!(session.program_bytes(), compiled.program());
}

#[test]
fn the_first_read_of_the_keyboard_is_noticed() {
    let mut session = running("10 PAUSE 100: PRINT INKEY$");
    session.await_key_read();
    session.run_frames(80);
    assert!(session.awaits_key_read());
    session.run_frames(20);
    assert!(!session.awaits_key_read());
}
