use zx48_formats::Tape;
use zx48_inspect::{Order, Profile, Profiler};
use zx48_machine::TStates;
use zx48_session::{Content, Event, Observer, Program, Session};

use crate::support::{open, program, state};

const KNOWN: &str = "\
10 DEF FN d(x)=2*x: LET t=0
20 FOR i=1 TO 6: GO SUB 100: LET t=t+FN d(i): NEXT i
30 :: LET t=0
40 STOP
50 PRINT \"never\"
100 IF i>4 THEN GO SUB 200: LET t=t+1
110 RETURN
200 FOR j=1 TO 10: NEXT j: RETURN
";

fn follow(session: &mut Session, profiler: &mut Profiler, is_last: impl Fn(&Session, Event) -> bool) {
    loop {
        let event = session.run();
        assert!(profiler.observe(session, event).is_continue());
        if is_last(session, event) {
            return;
        }
    }
}

fn profile_for(program: &Program, frames: u64) -> Profile {
    let mut session = open(program);
    let mut profiler = Profiler::start(&mut session);
    follow(&mut session, &mut profiler, |session, _| session.frames() == frames);
    profiler.finish(&session)
}

fn counts(profile: &Profile) -> Vec<(u16, u64, Vec<u64>)> {
    let lines = profile.lines.iter();
    lines.map(|line| (line.number, line.runs, line.statements.iter().map(|it| it.runs).collect())).collect()
}

fn time(profile: &Profile, numbers: &[u16]) -> TStates {
    let lines = profile.lines.iter().filter(|line| numbers.contains(&line.number));
    TStates(lines.map(|line| line.t_states.0).sum())
}

#[test]
fn counts_are_those_of_a_program_whose_counts_are_known() {
    let expected = [
        (10, 1, vec![1, 1]),
        (20, 1, vec![1, 6, 6, 6]),
        (30, 1, vec![0, 0, 1]),
        (40, 1, vec![1]),
        (50, 0, vec![0]),
        (100, 6, vec![6, 2, 2]),
        (110, 6, vec![6]),
        (200, 2, vec![2, 20, 2]),
    ];
    assert_eq!(counts(&profile_for(&program(KNOWN), 100)), expected);
}

#[test]
fn times_add_up_to_what_the_clock_moved_by() {
    let mut session = open(&program(KNOWN));
    let start = session.machine().clock();
    let mut profiler = Profiler::start(&mut session);
    follow(&mut session, &mut profiler, |session, _| session.frames() == 100);
    let profile = profiler.finish(&session);
    let statements = profile.lines.iter().flat_map(|line| &line.statements);
    assert_eq!(profile.total, session.machine().clock() - start);
    assert_eq!(statements.map(|it| it.t_states.0).sum::<u64>() + profile.outside.0, profile.total.0);
    assert_eq!(profile.lines.iter().map(|it| it.t_states.0).sum::<u64>() + profile.outside.0, profile.total.0);
}

#[test]
fn profiling_leaves_the_machine_as_a_plain_run_does() {
    let program = program("10 FOR i=1 TO 30: PRINT AT 0,0;RND;PEEK 23672: BEEP .001,i: NEXT i");
    let (mut plain, mut profiled) = (open(&program), open(&program));
    plain.run_frames(200);
    let mut profiler = Profiler::start(&mut profiled);
    follow(&mut profiled, &mut profiler, |session, _| session.frames() == 200);
    assert!(state(&plain) == state(&profiled));
}

#[test]
fn a_pause_is_charged_its_frames() {
    let profile = profile_for(&program("10 PAUSE 1\n20 PAUSE 50\n30 REM"), 100);
    assert!(time(&profile, &[20]).0.abs_diff(50 * TStates::FRAME.0) < 100, "{profile:?}");
}

#[test]
fn the_report_and_the_editor_are_not_charged_to_the_last_statement() {
    for source in ["10 REM", "10 STOP", "10 PRINT x"] {
        let profile = profile_for(&program(source), 50);
        assert!((1..5000).contains(&time(&profile, &[10]).0), "{source}: {profile:?}");
    }
}

#[test]
fn a_subroutine_has_the_time_of_all_that_it_calls() {
    let profile = profile_for(&program(KNOWN), 100);
    let rows: Vec<_> =
        profile.subroutines.iter().map(|it| (profile.lines[it.line].number, it.calls, it.t_states)).collect();
    assert_eq!(rows, [(100, 6, time(&profile, &[100, 110, 200])), (200, 2, time(&profile, &[200]))]);
}

#[test]
fn recursion_is_timed_once() {
    let profile =
        profile_for(&program("10 LET n=5: GO SUB 90: STOP\n100 LET n=n-1: IF n THEN GO SUB 100\n110 RETURN"), 50);
    assert_eq!((profile.subroutines[0].calls, profile.subroutines[0].t_states), (5, time(&profile, &[100, 110])));
}

#[test]
fn a_restart_keeps_the_statement_and_subroutine_that_are_running() {
    let mut session = open(&program("10 GO SUB 100: STOP\n100 PAUSE 20: RETURN"));
    let mut profiler = Profiler::start(&mut session);
    follow(&mut session, &mut profiler, |session, _| session.frames() == 5);
    profiler.restart(&session);
    follow(&mut session, &mut profiler, |_, event| matches!(event, Event::Report(_)));
    let profile = profiler.finish(&session);
    assert_eq!(counts(&profile), [(10, 0, vec![0, 1]), (100, 0, vec![0, 1])]);
    assert_eq!(profile.subroutines[0].t_states, time(&profile, &[100]));
    assert!(profile.share(time(&profile, &[100])) > 0.8);
}

#[test]
fn a_loader_and_the_program_that_it_loads_are_kept_apart() {
    let tape = |source| Tape::program("p", program(source).listing().unwrap().program(), &[], Some(10)).unwrap();
    // The two are as long as each other, so only their bytes tell them apart.
    let mut both = tape("10 LOAD \"\"");
    both.append(tape("10 PRINT \"\""));
    let profile = profile_for(&Program::new("two", Content::Tape(both.into())), 300);
    let rows: Vec<_> = profile.lines.iter().map(|line| (line.text.as_str(), line.replaced, line.runs)).collect();
    assert_eq!(rows, [("10 LOAD \"\"", true, 1), ("10 PRINT \"\"", false, 1)]);
}

#[test]
fn lines_that_share_a_number_have_counts_of_their_own() {
    let mut bytes = program("10 FOR i=1 TO 3\n20 NEXT i").listing().unwrap().program().to_vec();
    let second = bytes.len() - 7;
    bytes[second + 1] = 10;
    let tape = Tape::program("p", &bytes, &[], Some(10)).unwrap();
    let profile = profile_for(&Program::new("twins", Content::Tape(tape.into())), 200);
    assert_eq!(counts(&profile), [(10, 1, vec![1]), (10, 3, vec![3])]);
}

#[test]
fn the_table_is_sorted_as_asked_and_can_be_cut_short() {
    let profile = profile_for(&program("10 FOR i=1 TO 9\n20 NEXT i\n30 PAUSE 30"), 100);
    let first_words = |order, limit| {
        let table = profile.table("t", order, limit);
        table.lines().filter_map(|row| row.split(' ').next()?.parse().ok()).collect::<Vec<u16>>()
    };
    assert_eq!(first_words(Order::Time, None), [30, 20, 10]);
    assert_eq!(first_words(Order::Runs, None), [20, 30, 10]);
    assert_eq!(first_words(Order::Line, None), [10, 20, 30]);
    assert_eq!(first_words(Order::Time, Some(1)), [30]);
    assert!(profile.table("t", Order::Time, Some(1)).contains("(2 more lines)"));
}

#[test]
fn control_characters_never_come_out_raw() {
    let profile = profile_for(&program("10 REM"), 5);
    let name = "a\u{1B}[2J\u{9B}\u{202E}b";
    for text in [profile.table(name, Order::Time, None), profile.json(name, Order::Time), profile.html(name)] {
        assert!(!text.contains(['\u{1B}', '\u{9B}', '\u{202E}']), "{text}");
    }
    let json: serde_json::Value = serde_json::from_str(&profile.json(name, Order::Time)).unwrap();
    assert_eq!(json["program"], name);
}
