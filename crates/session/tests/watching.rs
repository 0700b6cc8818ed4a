//! Opening a listing, and following what BASIC does.

use zx48_machine::rom::sysvar;
use zx48_machine::{Key, Machine};
use zx48_session::{Content, Event, Program, Reader, Seed, Session, Settings};

fn opened_with(source: &str, seed: Seed) -> Session {
    let listing = zx48_basic::compile(source.as_bytes(), &Default::default()).unwrap();
    let mut settings = Settings::default();
    settings.seed = seed;
    let mut session = Session::new(zx48_roms::SPECTRUM_48K, settings);
    session.open(&Program::new("test", Content::Listing(listing.into()))).unwrap();
    session
}

fn opened(source: &str) -> Session {
    opened_with(source, Seed::Reset)
}

/// Everything but the ends of frames.
fn events(session: &mut Session, frames: u64) -> Vec<Event> {
    let (mut events, end) = (Vec::new(), session.frames() + frames);
    while session.frames() < end {
        events.extend(Some(session.run()).filter(|&event| event != Event::FrameEnd));
    }
    events
}

#[test]
fn listing_opens_on_a_clear_screen_before_its_first_statement() {
    let mut session = opened("10 PRINT \"top\"");
    assert!(session.text().iter().all(String::is_empty));
    session.run_frames(5);
    assert_eq!([0, 23].map(|row| session.text()[row].clone()), ["top", "0 OK, 10:1"]);
}

#[test]
fn statements_are_told_in_the_order_that_they_run() {
    let mut session = opened("10 FOR i=1 TO 2: GO SUB 30: NEXT i\n20 STOP\n30 IF i=2 THEN CLS\n40 RETURN");
    session.watch_statements(true);
    let told = events(&mut session, 20).into_iter().map(|event| match event {
        Event::Statement(place) => place.to_string(),
        Event::Report(report) => report.to_string(),
        other => panic!("{other:?}"),
    });
    let expected = "10:1 10:2 30:1 40:1 10:3 10:2 30:1 30:2 40:1 10:3 20:1 9 STOP statement, 20:1";
    assert_eq!(told.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn report_is_the_one_on_the_screen() {
    for source in ["10 CLS: PRINT 1/0", "10 CLS: STOP", "10 RETURN", "10 PRINT AT 30,0", "10 CLS: READ a", "10 CLS"] {
        let mut session = opened(source);
        session.run_frames(20);
        assert_eq!(session.report().unwrap().to_string(), session.text()[23]);
    }
}

#[test]
fn each_reader_of_the_keyboard_is_told_apart() {
    let cases = [
        ("10 LET a$=INKEY$: GO TO 10", Reader::Inkey),
        ("10 PAUSE 0", Reader::Pause),
        ("10 PAUSE 9: INPUT a", Reader::Input),
        ("10 CLS", Reader::Editor),
        ("10 PRINT: GO TO 10", Reader::Scroll),
        ("10 SAVE \"x\"", Reader::Prompt),
    ];
    for (source, expected) in cases {
        let mut session = opened(source);
        session.watch_key_reads(true);
        let first = events(&mut session, 30).into_iter().find(|event| matches!(event, Event::KeyRead(_)));
        assert_eq!(first, Some(Event::KeyRead(expected)), "{source}");
    }
}

#[test]
fn watching_changes_nothing_in_the_machine() {
    let end = |watch| -> Machine {
        let mut session = opened("10 PRINT AT 0,0;RND,INKEY$: PAUSE 1: GO TO 10");
        session.watch_statements(watch);
        session.watch_key_reads(watch);
        session.set_watchpoint(sysvar::FRAMES, watch);
        session.hold_keys(Key::A.into());
        session.run_frames(50);
        session.machine().clone()
    };
    assert_eq!(end(true).snapshot(), end(false).snapshot());
}

#[test]
fn seed_decides_random_numbers_with_and_without_randomize() {
    let number = |source, seed| {
        let mut session = opened_with(source, seed);
        session.run_frames(20);
        session.text()[0].clone()
    };
    let (plain, randomized) = ("10 PRINT RND", "10 RANDOMIZE: PRINT RND");
    assert_eq!(number(plain, Seed::Reset), ".0011291504");
    assert_eq!(number(plain, Seed::Fixed(1)), ".0022735596");
    assert_eq!(number(plain, Seed::Frames(1)), number(plain, Seed::Reset));
    assert_ne!(number(randomized, Seed::Frames(100)), number(randomized, Seed::Frames(200)));
}

#[test]
fn text_reads_inverse_blocks_and_a_programs_own_font() {
    let source = "10 PRINT INVERSE 1;\"£a\";INVERSE 0;CHR$ 129: PLOT 0,165\n\
                  20 POKE 23607,156: POKE 40192+8*33,90: PRINT AT 2,0;\"A\"";
    let mut session = opened(source);
    session.run_frames(20);
    assert_eq!(session.text()[..3], ["£a▝", "▒", "A"]);
}
