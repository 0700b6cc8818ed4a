//! Program bytes to text and back.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zx48_basic::{Autostart, Keyword, ListOptions, Number, Options, compile, list};

use crate::support::{build, bytes, stored};

#[track_caller]
fn listed(program: &[u8]) -> String {
    let text = list(program, &ListOptions::default());
    assert_eq!(bytes(&text), program, "{text}");
    text
}

#[test]
fn an_ordinary_program_lists_as_it_was_written() {
    let text = "10 DEF FN a$(b$,c)=b$( TO c): LET ink=INT (RND*8): PRINT INK ink;\"£©▀^\";PI\n\
                20 IF a<=b OR INKEY$<>\"\" THEN CLS: OPEN #4,\"p\": GO TO 10: REM  spaced \n\
                30 LET a = 1 + 2\n";
    assert_eq!(listed(&bytes(text)), text);
}

#[test]
fn numbers_whose_bytes_look_like_markers_survive() {
    let text = "13 PRINT 13;14;34;58;206;234;3341\n8910 DEF FN a(x)=x+13: GO TO 8910\n";
    assert_eq!(listed(&bytes(text)), text);
    assert_eq!(listed(&bytes("8910 STOP")), "8910 STOP\n");
}

#[test]
fn a_hidden_number_that_differs_from_its_digits_is_shown() {
    assert_eq!(listed(&stored(1, b"\xF9\xC00\x0E\0\0\xD0\x5C\0")), "1 RANDOMIZE USR 0\\{=23760}\n");
    assert_eq!(listed(&stored(1, b"\xF5.5\x0E\x80\0\0\0\0")), "1 PRINT .5\\{=0x8000000000}\n");
}

#[test]
fn a_hidden_number_in_front_of_its_spaces_stays_there() {
    assert_eq!(listed(&stored(1, b"\xF51\x0E\0\0\x01\0\0 ;2\x0E\0\0\x02\0\0")), "1 PRINT 1\\{=1} ;2\n");
}

#[test]
fn colours_graphics_tokens_and_machine_code_survive() {
    assert_eq!(listed(&stored(1, b"\xF5\"\x10\x02\x90\xA7\\\"")), "1 PRINT \"\\{0x10}\\{0x02}\\a\\{0xA7}\\\\\"\n");
    assert_eq!(listed(&stored(1, b"\xEA\x0E\x0D\x22\xC9")), "1 REM \\{0x0E}\\{0x0D}\"\\{0xC9}\n");
}

#[test]
fn spaces_next_to_a_keyword_survive() {
    assert_eq!(listed(&stored(1, b" \xF5 a")), "1 \\{0x20} PRINT \\{0x20}a\n");
}

#[test]
fn what_running_left_in_a_def_fn_goes_in_a_comment() {
    let program = stored(1, b"\xCEf$(a$\x0E\x01\x0D\x5D\x22\0)=a$");
    assert_eq!(listed(&program), "# zx48: slots 010D5D2200\n1 DEF FN f$(a$)=a$\n");
}

#[test]
fn lines_that_could_not_be_typed_are_marked() {
    assert_eq!(listed(&stored(1, b"\xEF*\"m\";1\x0E\0\0\x01\0\0")), "1 \\{nocheck}LOAD *\"m\";1\n");
    assert_eq!(listed(&stored(1, b"\xEC10")), "1 \\{raw}GO TO 10\n");
    assert_eq!(listed(b"\0\x01\xFF\xFF\xFB\r"), "1 \\{raw 65535}CLS \\{0x0D}\n");
    assert_eq!(listed(&[stored(2, b"\xFB"), stored(2, b"\xE2")].concat()), "# zx48: keep-order\n2 CLS\n2 STOP\n");
}

#[test]
fn text_that_looks_like_another_dialect_names_its_own() {
    assert_eq!(listed(&stored(1, b"\xF5\"{INK 3}\"")), "# zx48: dialect zmakebas\n1 PRINT \"{INK 3}\"\n");
}

#[test]
fn letters_that_zmakebas_would_respell_survive() {
    assert_eq!(listed(&stored(1, b"\xF5bin0x1;cabin0x1")), "1 PRINT \\{0x62}in0x1;cabin0x1\n");
    assert_eq!(listed(&stored(1, b"randomise")), "1 \\{nocheck}\\{0x72}andomise\n");
    assert_eq!(listed(&stored(1, b"\xEArandomise \x90")), "1 REM randomise \\a\n");
}

#[test]
fn saved_variables_and_the_autostart_are_listed() {
    let text = "# zx48: autostart 20\nVar n: Num = 0.1\nVar f: NumFOR = 1, 9, -2, 10, 3\nVar a$: Str = \"\"\"\\b\"\n\
                Var b: NumArray(2) = 1e30, 2\nVar c$: StrArray(2, 1) = \"xy\"\n10 CLS\n20 STOP\n";
    let listing = build(text).unwrap();
    let mut options = ListOptions::default();
    options.variables = listing.variables().to_vec();
    options.autostart = listing.autostart();
    assert_eq!(list(listing.program(), &options), text);
}

/// Bytes that are mostly BASIC, so that lines near to valid ones are common.
fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let literal = |value: u16| [value.to_string().as_bytes(), b"\x0E", &Number::from(value).to_bytes()].concat();
    let spelled = |token, lower| {
        let name = Keyword::from_token(token).unwrap().name();
        if lower { name.to_lowercase().into_bytes() } else { name.into() }
    };
    let common: &[&[u8]] = &[
        b"\xF5",
        b"\xF1",
        b"\xEA",
        b"\xE3",
        b"\xCEf(x\x0E\x01\r\"\xCE:)=",
        b"\xF1ink=",
        b"ink",
        b"randomise",
        b"bin",
        b"\xC4",
        b"0x1",
        b"\"",
        b"\"a\"",
        b":",
        b";",
        b"=",
        b"+",
        b" ",
        b"a",
        b"(",
        b")",
        b"\\",
        b"{B}",
        b"@",
        b"#",
        b"<",
        b"$",
        b"\x10",
        b"\r",
        b"\x0E",
    ];
    prop_oneof![
        8 => prop::sample::select(common).prop_map(<[u8]>::to_vec),
        2 => prop::sample::select(&[13u16, 14, 34, 58, 206, 8910][..]).prop_map(literal),
        1 => any::<[u8; 5]>().prop_map(|hidden| [&b"1\x0E"[..], &hidden].concat()),
        1 => (0xA5..=0xFFu8, any::<bool>()).prop_map(move |(token, lower)| spelled(token, lower)),
        3 => any::<u8>().prop_map(|byte| vec![byte]),
    ]
}

fn program() -> impl Strategy<Value = Vec<u8>> {
    let number = prop_oneof![Just(8910), 0..=9999u16, 0..=9999u16, any::<u16>()];
    let line = (number, prop::collection::vec(fragment(), 0..12));
    (prop::collection::vec(line, 1..5), any::<bool>()).prop_map(|(mut lines, sorted)| {
        if sorted {
            lines.sort();
        }
        lines.iter().flat_map(|(number, body)| stored(*number, &body.concat())).collect()
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(48), failure_persistence: None, cases: 1500, ..Config::default() })]

    #[test]
    fn any_line_bodies_come_back_unchanged(program in program()) {
        listed(&program);
    }

    #[test]
    fn any_bytes_come_back_unchanged_with_their_variables(
        program in prop::collection::vec(any::<u8>(), 0..60),
        variables in prop::collection::vec(prop_oneof![any::<u8>(), 0..3u8], 0..40),
        autostart in prop_oneof![Just(Autostart::Never), (1..9999u16).prop_map(Autostart::Line)],
    ) {
        let mut options = ListOptions::default();
        (options.variables, options.autostart) = (variables, autostart);
        let text = list(&program, &options);
        let listing = compile(text.as_bytes(), &Options::default()).map_err(|error| TestCaseError::fail(format!("{text}{error}")))?;
        prop_assert_eq!((listing.program(), listing.variables()), (&program[..], &options.variables[..]));
        prop_assert!(listing.autostart() == autostart || autostart == Autostart::Line(listing.start_line()));
    }
}
