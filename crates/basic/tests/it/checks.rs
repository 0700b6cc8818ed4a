//! Refusals, warnings and how they are worded.

use zx48_basic::{ErrorKind, MAX_LISTING_BYTES, MAX_PROGRAM_BYTES, Options, compile};

use crate::support::{assert_messages, build, bytes, messages};

#[test]
fn every_bad_line_is_reported_at_once() {
    assert_messages(
        "10 LTE a=1\n20 PRINT \"x\n30 CLS\n40 wibble (((\n50 FOR i=1 10\n60 PRINT é",
        &[
            ("1:4: error", "did you mean `LET`?"),
            ("2:12: error", "not closed"),
            ("4:4: error", "expected a command, found `wibble`"),
            ("5:12: error", "expected `TO`"),
            ("6:10: error", "U+00E9"),
        ],
    );
}

#[test]
fn a_lone_line_of_nonsense_is_a_failed_check() {
    for text in ["10 wibble (((", "10 PRINT \"x", "10 wibble", "10 x=1"] {
        assert_eq!(build(text).unwrap_err().kind, ErrorKind::Invalid, "{text}");
    }
}

#[test]
fn habits_from_other_basics_get_advice() {
    for (line, advice) in [
        ("a=1", "starts with `LET`"),
        ("IF a THEN 20", "`GO TO 20`"),
        ("PRNT 1", "`PRINT`"),
        ("PRINT a!=1", "`<>`"),
        ("PRINT score(3)", "array must be one letter"),
        ("PRINT FNa(3)", "spaces around FN"),
        ("IF a=bTHEN STOP", "spaces around THEN"),
        ("CONT", "`CONTINUE`"),
        ("RAND USR 0", "`RANDOMIZE`"),
        ("IF a THEN PRINT 1 ELSE STOP", "found `ELSE`: Sinclair BASIC has no ELSE"),
        ("PRINT 7 MOD 2", "no MOD"),
        ("PRINT LEFT$(a$,1)", "slice"),
        ("PRINT name$", "one letter and `$`"),
        ("PRINT RND(1)", "no argument"),
        ("PRINT 2**3", "`^`"),
        ("NEXT", "variable of its loop"),
        ("NEXT i,j", "its own NEXT"),
        ("DIM a(1),b(2)", "its own DIM"),
        ("LET a%=1", "only letters"),
        ("LET a=1 ' one", "`REM`"),
        ("PRINT ink", "`ink` is read as the keyword INK"),
        ("LET name$=\"x\"", "one letter"),
    ] {
        assert_messages(&format!("10 {line}"), &[("1:", advice)]);
    }
}

#[test]
fn a_keyword_spelled_out_for_val_gets_a_warning_with_its_escape() {
    assert_messages("10 PRINT VAL \"PI\"", &[("1:15: warning", "`\\{167}`")]);
    assert_messages("10 PRINT VAL \"\\{167}\";VAL \"total\";\"PI\"", &[]);
    assert_messages("Auto 10\n10 PRINT VAL (\"2*PI\")", &[("2:18: warning", "`\\#167`")]);
}

#[test]
fn without_the_check_a_bad_line_is_built_with_its_hidden_numbers() {
    let mut options = Options::default();
    options.check = false;
    let listing = compile(b"10 LOAD *\"m\";1: DEF FN a(b$)=c2", &options).unwrap();
    assert_eq!(&listing.program()[4..], b"\xEF*\"m\";1\x0E\0\0\x01\0\0:\xCEa(b$\x0E\0\0\0\0\0)=c2\r");
}

fn lints(text: &str) -> Vec<String> {
    let mut options = Options::default();
    options.lint = true;
    messages(compile(text.as_bytes(), &options))
}

#[test]
fn lints_find_what_has_no_partner() {
    assert_eq!(
        lints("10 NEXT i: PRINT FN f(1);total;total\n20 LET a(1)=2: DEF FN g(x)=x: PRINT x"),
        [
            "1:9: warning: NEXT i has no FOR i",
            "1:21: warning: FN f has no DEF FN f",
            "1:26: warning: the variable `total` is never set",
            "2:8: warning: the array `a` is never set up by a DIM",
            "2:37: warning: the variable `x` is never set",
        ]
    );
}

#[test]
fn a_name_that_is_never_set_and_starts_with_a_keyword_gets_advice() {
    let found = lints("10 PRINT TAB5;NOTa;income");
    let advised: Vec<bool> = found.iter().map(|message| message.contains("put a space after it")).collect();
    assert_eq!(advised, [true, true, false], "{found:?}");
}

#[test]
fn lints_know_every_way_of_setting_a_variable() {
    let text = "Var z: Num = 1\n10 PRINT a;b$;c(1);d;e$(2);f(1);FN g(z);top speed\n\
                20 READ A: INPUT LINE b$: DIM c(1): FOR d=1 TO 2: NEXT D: DIM e$(3)\n\
                30 LOAD \"\" DATA f(): DEF FN G(x)=x: LET TopSpeed=1";
    assert_eq!(lints(text), [""; 0]);
}

#[test]
fn a_diagnostic_shows_its_line_and_a_caret() {
    let error = build("10 CLS\n20\tPRINT 1+").unwrap_err();
    let expected = "a.bas:2:12: error: expected a value, found the end of the line\n    20 PRINT 1+\n               ^";
    assert_eq!(error.diagnostics[0].render("a.bas"), expected);
}

#[test]
fn a_rendered_line_has_no_control_characters_and_is_cut_around_the_caret() {
    let text = format!("10 PRINT \"{0}\x1B[2J{0}\"", "x".repeat(5000));
    let rendered = build(&text).unwrap_err().diagnostics[0].render("a\x07.bas");
    assert!(rendered.len() < 500 && !rendered.contains(|c: char| c.is_control() && c != '\n'), "{rendered}");
    let rows: Vec<&str> = rendered.lines().collect();
    assert_eq!(rows[1].find("<U+001B>"), rows[2].find('^'));
}

#[test]
fn brackets_nest_255_deep_and_no_deeper() {
    let nested = |open: &str, depth| format!("10 PRINT {}1{}", open.repeat(depth), ")".repeat(depth));
    for open in ["(", "a(", "FN a("] {
        assert!(build(&nested(open, 255)).is_ok());
        let error = build(&nested(open, 256)).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Limit);
        assert!(error.to_string().contains("255"));
    }
}

#[test]
fn a_listing_past_4_mib_is_refused() {
    let error = compile(&vec![b'\n'; MAX_LISTING_BYTES + 1], &Options::default()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Limit);
    assert!(error.to_string().contains("4 MiB"));
}

#[test]
fn a_program_too_big_for_memory_is_refused_with_its_size_and_the_room() {
    let of_size = |size: usize| format!("1 REM {}", "x".repeat(size - 6));
    assert_eq!(bytes(&of_size(MAX_PROGRAM_BYTES)).len(), MAX_PROGRAM_BYTES);
    let error = build(&of_size(70_000)).unwrap_err();
    assert_eq!(error.kind, ErrorKind::TooBig);
    assert!(error.to_string().contains("70000") && error.to_string().contains(&MAX_PROGRAM_BYTES.to_string()));
}

#[test]
fn messages_past_ten_thousand_are_only_counted() {
    let found = messages(build(&"1 x=1\n".repeat(10_005)));
    assert_eq!(found.iter().filter(|message| message.contains("error")).count(), 10_000);
    assert_eq!(found.last().unwrap(), "note: 9 more messages are not shown");
}
