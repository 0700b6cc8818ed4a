//! Lines that were wrapped, and lines that only look so.

use crate::forms::hard_wrapped;
use crate::support::{assert_messages, build, bytes};

const LONG: &str = "90 PRINT \"This line is long enough to be wrapped at any of the widths\": STOP\n";

#[test]
fn a_tail_that_looks_like_a_comment_or_a_fence_is_kept() {
    for line in [
        "10 PRINT \"aaaaaaaaaaaaaa\":PRINT #1;\"hi\"".to_owned(),
        "10 PRINT \"aaaaaaaaaaaaaa\":PRINT # 1;\"hi\"".to_owned(),
        format!("10 PRINT \"{}\"", "~".repeat(70)),
        format!("10 PRINT \"{}\"", "# ".repeat(35)),
        format!("10 REM {}", "~".repeat(32)),
        format!("10 REM {} game ##", "#".repeat(26)),
    ] {
        for text in [format!("{line}\n{LONG}"), format!("{line}\n20 STOP")] {
            assert_eq!(bytes(&hard_wrapped(&text, 32)), bytes(&text), "{text}");
        }
    }
}

#[test]
fn the_text_of_a_rem_can_be_wrapped_before_a_number() {
    for remark in [
        "Start with a set of only 3 remaining lives",
        "Written by A. Smith (c)  1983 Remember CAPS LOCK",
        "this game was written in 1984 run it",
        "Each of the aliens takes 90 points",
        "Lunar lander, Smith (c) 1983 for the 48K",
        "(c) 1984 by A. Smith and 2 others",
    ] {
        for text in [format!("10 REM {remark}\n{LONG}"), format!("10 REM {remark}\n90 STOP")] {
            assert_eq!(bytes(&hard_wrapped(&text, 32)), bytes(&text), "{text}");
        }
    }
}

#[test]
fn a_space_that_was_trimmed_from_the_only_full_row_is_put_back() {
    for width in [32, 40, 64, 80, 132] {
        let wrapped = format!("10 PRINT \"{}\ngame\"", "a".repeat(width - 11));
        assert_eq!(bytes(&wrapped), bytes(&wrapped.replace('\n', " ")));
    }
    assert_eq!(bytes("10 PRINT \"Welcome to it\": PAUS\nE 0"), bytes("10 PRINT \"Welcome to it\": PAUSE 0"));
}

#[test]
fn a_string_that_lost_many_spaces_at_the_edge_gets_them_back() {
    let text = format!("10 PRINT \"|{}|\";\"{}|\"\n{LONG}", " ".repeat(21), " ".repeat(28));
    let trimmed: String = hard_wrapped(&text, 32).lines().map(|row| format!("{}\n", row.trim_end())).collect();
    assert_eq!(bytes(&trimmed), bytes(&text));
}

#[test]
fn rows_that_were_folded_after_their_spaces_gain_none() {
    let folded = "10 PRINT AT 0,8;\"LUNAR \nLANDER-IN-TWENTY-LINES\"\n20 PRINT \"Land it at less than \nten metres a second, or you’ll \ncrash\"";
    assert_eq!(bytes(folded), bytes(&folded.replace(" \n", " ")));
}

#[test]
fn a_wrapped_line_that_lost_its_number_is_an_error() {
    let lost = "FOR i=1 TO 9: PRINT AT i,0;\"This is a row\": NEXT i";
    let spaced = "95 PRINT \"A row ends in a space here\"";
    for text in [format!("{lost}\n{LONG}"), format!("10 REM nearly as wide as a row\n{lost}\n{LONG}{spaced}")] {
        let error = build(&hard_wrapped(&text, 32)).expect_err(&text);
        assert!(error.to_string().contains("no line number"), "{error}");
    }
}

#[test]
fn a_join_that_is_only_a_guess_gets_a_warning_at_its_place() {
    assert_messages("10 CLS\n20 PRINT \"The answer is now: \";a\nTHE END", &[("3:1: warning", "joined this")]);
    assert_messages("10 IF INKEY$=\"yes\" THEN GO TO 10\n30\n40 STOP", &[("2:1: warning", "joined this")]);
}
