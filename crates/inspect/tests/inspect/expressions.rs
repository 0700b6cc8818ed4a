//! `print` and `set`.

use zx48_inspect::Error;

use crate::support::{Bench, state};

const VARIABLES: &str = "\
10 LET total=2.5: LET a$=\"hello\": DIM f(2,3): LET f=9: DIM n$(2,3): DEF FN s(x)=x*x+total
20 LET f(2,1)=40: LET n$(2)=\"ab\": FOR i=1 TO 4 STEP 2
30 READ d: PRINT a$;total;f(2,1);d;extra: NEXT i
40 DATA 7,8
";

fn bench() -> Bench {
    let mut bench = Bench::new(VARIABLES);
    bench.ask("until 30");
    bench
}

#[test]
fn any_expression_of_the_rom_can_be_printed() {
    let mut bench = bench();
    let values = [
        ("total*2", "5"),
        ("FN s(3)", "11.5"),
        ("a$(2 TO 3)+STR$ f(2,i)", "\"el40\""),
        ("VAL \"total+1\"", "3.5"),
        ("sqr 16=4 and len a$", "1"),
        ("total!=1 && i==1", "1"),
        ("\"a==$FF,\"", "\"a==$FF,\""),
        ("$FF+0x100", "511"),
        ("CHR$ 144", "\"\\a\""),
        ("1/3", "0.33333333"),
    ];
    for (expression, value) in values {
        bench.says(&format!("print {expression}"), &format!("{expression} = {value}"));
    }
    bench.says("print/x 23672", "23672 = $5C78");
}

#[test]
fn printing_changes_nothing() {
    let mut bench = bench();
    let before = state(&bench.session);
    assert_eq!(bench.ask("print RND"), bench.ask("print RND"));
    bench.ask("print FN s(2), a$+a$, USR 3435");
    assert!(before == state(&bench.session));
}

#[test]
fn peek_sees_the_real_machine_and_not_the_copy() {
    let mut bench = bench();
    let ch_add = bench.session.machine().peek_word(23645);
    bench.says("print PEEK 23645+256*PEEK 23646", &format!("PEEK 23645+256*PEEK 23646 = {ch_add}"));
}

#[test]
fn arrays_are_printed_whole() {
    bench()
        .says("print f", "f = 9")
        .says("print f()", "f(2,3) =\n  (1,1)   0   0   0\n  (2,1)  40   0   0")
        .says("print n$", "n$(2) =\n  (1)  \"   \"  \"ab \"");
}

#[test]
fn all_variables_are_listed_by_name() {
    let expected = "a$ = \"hello\"\nf = 9\nf(2,3) = 0, 0, 0, 40, 0, 0\ni = 1  (TO 4 STEP 2, from the FOR at 20:3)\n\
                    n$(2,3) = \"   \", \"ab \"\ntotal = 2.5";
    bench().says("vars", expected);
}

#[test]
fn a_bad_expression_is_explained() {
    let mut bench = bench();
    assert!(matches!(bench.refusal("print 1+"), Error::Usage(_)));
    bench
        .refuses("print total+q", "there is no variable `q`")
        .refuses("print g()", "there is no variable `g()`")
        .refuses("print f(3,1)", "3 Subscript wrong")
        .refuses("print 1: NEW", "not one expression")
        .refuses("print AT 1", "`AT 1`")
        .refuses("print USR 0", "no result after 3000 frames")
        .says("print q, f", "(there is no variable `q`)\nf = 9");
}

#[test]
fn endless_recursion_runs_out_of_memory_on_the_copy_alone() {
    Bench::new("10 DEF FN r(x)=FN r(x+1): PRINT 1")
        .refuses("print FN r(1)", "4 Out of memory")
        .says("step", "=> 10:2  PRINT 1");
}

#[test]
fn the_program_goes_on_with_what_was_set() {
    let mut bench = bench();
    bench.says("set a$=a$+\" there \"", "a$ = \"hello there \"").says("set f(2,1)=f(2,1)+1", "f(2,1) = 41");
    bench.says(
        "set total = -1 | set extra=6 | next 3 | set a$=\"\" | set a$=\"x\" | continue",
        "The program has stopped.\n0 OK, 40:1",
    );
    assert_eq!(bench.session.text()[..2], ["hello there -14176", "x-14186"]);
}

#[test]
fn a_variable_can_be_set_in_the_editor_and_in_a_direct_command() {
    let mut bench = Bench::new("10 STOP");
    bench.ask("continue | continue | set a$=\"one\"");
    bench.session.type_text("PRINT a$: PRINT a$\n").unwrap();
    bench.ask("step 2 | set a$=\"and two\" | continue");
    assert_eq!(bench.session.text()[..2], ["one", "and two"]);
}

#[test]
fn in_the_middle_of_a_statement_no_variable_may_move() {
    let mut bench = Bench::new("10 LET a$=\"x\": LET n=1: INPUT m: PRINT n;m");
    bench.ask("continue");
    bench.refuses("set a$=\"longer\"", "middle of a statement").says("set n=2", "n = 2");
    bench.session.type_text("3\n").unwrap();
    bench.ask("continue");
    assert_eq!(bench.session.text()[0], "23");
}

#[test]
fn a_failed_set_changes_nothing() {
    let mut bench = bench();
    let before = state(&bench.session);
    bench
        .refuses("set f(9,9)=1", "3 Subscript wrong")
        .refuses("set a$=1", "a$=1")
        .refuses("set total", "expected `set");
    assert!(before == state(&bench.session));
}
