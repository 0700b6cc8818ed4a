//! `zx48 check`, and the same check in the other commands.

use crate::support::{Run, Sandbox};

const FAULTY: &str = "10 LTE a=1\n20 CLS\n30 PRINT \"open\n40 wibble (((\n";

fn check(listing: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Sandbox::new().write("a.bas", listing).zx48(&[&["check", "a.bas"], options].concat())
}

#[test]
fn a_good_listing_gets_its_measures_and_no_message() {
    let run = check("10 PRINT \"HELLO\"\n20 LET a=1+2+3+4\n", &[]).exits(0);
    assert_eq!(run.stdout, "a.bas: ok: 2 lines, 52 bytes, longest line 16 characters (line 10) or 12 keys (line 20)\n");
    assert_eq!(run.stderr, "");
}

#[test]
fn every_command_reports_every_bad_line_and_writes_nothing() {
    let expected = r#"a.bas:1:4: error: expected a command, found `LTE`: did you mean `LET`?
    10 LTE a=1
       ^
a.bas:3:15: error: this string is not closed: expected `"`
    30 PRINT "open
                  ^
a.bas:4:4: error: expected a command, found `wibble`
    40 wibble (((
       ^
"#;
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", FAULTY);
    let run: &[&str] = &["run", "a.bas", "--headless", "--frames", "1"];
    for args in [&["check", "a.bas"], &["list", "a.bas"], &["convert", "a.bas", "a.tap"][..], run] {
        assert_eq!(sandbox.zx48(args).exits(1).stderr, expected, "{args:?}");
    }
    assert!(!sandbox.path("a.tap").exists());
}

#[test]
fn without_the_check_a_bad_line_fails_only_when_it_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT 6*7\n20 wibble\n");
    let run = sandbox.zx48(&["run", "a.bas", "--no-check", "--headless", "--frames", "20", "--text"]);
    run.exits(1).prints("42").says("Nonsense in BASIC");
}

#[test]
fn what_is_likely_to_fail_when_run_is_a_warning_unless_strict() {
    let listing = "10 NEXT i\n20 PRINT FN f(1);total;VAL \"PI\"\n";
    check(listing, &[])
        .exits(0)
        .prints("ok with 4 warnings")
        .says("a.bas:1:9: warning: NEXT i has no FOR i")
        .says("a.bas:2:13: warning: FN f has no DEF FN f")
        .says("a.bas:2:18: warning: the variable `total` is never set")
        .says("write `\\{167}`");
    check(listing, &["--strict"]).exits(1).prints("failed with 4 warnings");
}

#[test]
fn the_escape_that_the_warning_names_gives_the_token() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT VAL \"\\{167}\"\n");
    let run = sandbox.zx48(&["run", "a.bas", "--headless", "--frames", "20", "--text"]).exits(0).prints("3.1415927");
    assert_eq!(run.stderr, "");
}

#[test]
fn contest_limits_pass_at_the_limit_and_fail_past_it() {
    let listing = "10 CLS\n  20 PRINT \"£12\"\n30 STOP\n";
    check(listing, &["--max-lines", "3", "--max-length", "14"]).exits(0);
    check(listing, &["--max-lines", "2"]).exits(1).says("a.bas:3:1: error: the program has 3 lines");
    check(listing, &["--max-length", "13"]).exits(1).says("a.bas:2:3: error: line 20 has 14 characters");
    check(listing, &["--max-length", "8", "--count", "keys"]).exits(0);
    check(listing, &["--max-length", "7", "--count", "keys"]).exits(1).says("line 20 has 8 keys");
}

#[test]
fn every_file_is_checked_and_the_worst_decides_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("good.bas", "10 CLS").write("bad.bas", FAULTY);
    sandbox.zx48(&["check", "bad.bas", "good.bas"]).exits(1).prints("bad.bas: failed with 3 errors\ngood.bas: ok");
    let run = sandbox.zx48(&["check", "gone.bas", "bad.bas", "good.bas"]);
    run.exits(2).says("gone.bas: cannot read it").says("bad.bas:1:4").prints("good.bas: ok");
}

#[test]
fn a_file_that_is_no_listing_cannot_be_checked() {
    check("", &[]).exits(2).says("empty");
    check("Dear all,\nsee you there.\n", &[]).exits(2).says("no BASIC listing");
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 CLS").zx48(&["convert", "a.bas", "a.tap"]).exits(0);
    sandbox.zx48(&["check", "a.tap"]).exits(2).says("not a listing");
}

#[test]
fn an_undecided_dialect_asks_for_the_option() {
    let listing = "10 PRINT \"{B}\"";
    check(listing, &[]).exits(2).says("a.bas:1:11: error").says("`--dialect plain` or `--dialect bas2tap`");
    check(listing, &["--dialect", "bas2tap"]).exits(0).prints("9 bytes").prints("read as bas2tap");
    check(listing, &["--dialect", "qbasic"]).exits(2).says("expected plain, zmakebas");
}

#[test]
fn control_characters_are_errors_and_never_reach_the_terminal() {
    let run = check("10 PRINT \"\x1B[2J\x07\"\n", &[]).exits(1).says("a.bas:1:11: error");
    assert!(!run.stderr.contains(['\x1B', '\x07']), "{:?}", run.stderr);
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let nested = |depth| format!("10 PRINT {}1{}", "(".repeat(depth), ")".repeat(depth));
    check(nested(255), &[]).exits(0);
    check(nested(256), &[]).exits(2).says("a.bas:1:265: error").says("255");
    check(format!("10 CLS\n{}", "\n".repeat(4 << 20)), &[]).exits(2).says("4 MiB");
}
