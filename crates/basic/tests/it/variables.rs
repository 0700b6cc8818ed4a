//! Reading the variables area.

use zx48_basic::variables::{LookupError, Reference, parse};

use crate::support::build;

fn area() -> Vec<u8> {
    let text = "Var f: Num = 7\nVar f: NumArray(2, 3) = 1, 2, 3, 4, 5, 6\nVar total: Num = 1.5\nVar a$: Str = \"hello\"\n\
                Var b$: StrArray(2, 3) = \"abcdef\"\nVar i: NumFOR = 2, 9, 1, 10, 2\n10 CLS";
    [build(text).unwrap().variables(), b"\x80junk"].concat()
}

fn look_up(reference: &str) -> Result<String, LookupError> {
    Ok(reference.parse::<Reference>()?.look_up(&parse(&area()))?.value.to_string())
}

#[test]
fn every_kind_of_variable_is_read_up_to_the_end_marker() {
    let shown: Vec<String> =
        parse(&area()).iter().map(|variable| format!("{}={}", variable.name, variable.value)).collect();
    assert_eq!(
        shown,
        ["f=7", "f=1, 2, 3, 4, 5, 6", "total=1.5", "a$=\"hello\"", "b$=\"abc\", \"def\"", "i=2 (TO 9 STEP 1)"]
    );
}

#[test]
fn a_reference_finds_numbers_elements_and_slices() {
    let references = ["F", "f(2, 1)", "To tal", "i", "a$", "a$(2)", "a$(2 TO 3)", "b$(2)", "b$(2,3)", "b$(1, TO 2)"];
    let values = ["7", "4", "1.5", "2", "\"hello\"", "\"e\"", "\"el\"", "\"def\"", "\"f\"", "\"ab\""];
    assert_eq!(references.map(|reference| look_up(reference).unwrap()), values);
}

#[test]
fn a_found_value_has_the_offset_to_overwrite() {
    let mut area = area();
    let reference: Reference = "f(1,3)".parse().unwrap();
    let offset = reference.look_up(&parse(&area)).unwrap().offset;
    area[offset + 2] = 99;
    assert_eq!(reference.look_up(&parse(&area)).unwrap().value.to_string(), "99");
}

#[test]
fn a_wrong_reference_says_why() {
    for reference in ["f(3,1)", "f(0,1)", "f(1)", "a$(6)", "a$(0)", "b$"] {
        assert!(matches!(look_up(reference), Err(LookupError::Subscript { .. })), "{reference}");
    }
    assert!(matches!(look_up("i(1)"), Err(LookupError::NotFound(_))));
    assert!(matches!(look_up("ab$"), Err(LookupError::Syntax(_))));
}

#[test]
fn an_area_cut_anywhere_gives_the_variables_before_the_cut() {
    let (area, all) = (area(), parse(&area()));
    for cut in 0..area.len() {
        assert_eq!(parse(&area[..cut]).len(), all.iter().filter(|variable| variable.bytes.end <= cut).count());
    }
}
