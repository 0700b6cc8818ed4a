//! Cases whose expected values came from the genuine ROM in another simulator.

use zx48_basic::{ListOptions, Severity, list};

use crate::support::{build, bytes, matches_hex};

fn shared(name: &str) -> String {
    let path = format!("{}/../../../shared/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_line_is_stored_or_refused_as_the_rom_does() {
    let cases = shared("basic/lines.jsonl");
    let mut wrong = Vec::new();
    for case in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(case).unwrap();
        let text = case["text"].as_str().unwrap();
        match (build(text), case["stored"].as_str()) {
            (Ok(listing), Some(hex)) if matches_hex(listing.program(), hex) => {
                let listed = list(listing.program(), &ListOptions::default());
                assert!(!listed.contains('\\'), "{listed}");
                assert_eq!(bytes(&listed), listing.program());
            }
            (Err(error), None) => {
                let fault = error.diagnostics.iter().find(|d| d.severity == Severity::Error).unwrap();
                let (ours, marker) = (fault.position.unwrap().column, case["column"].as_u64().unwrap() as usize);
                let at_word = ours < marker && text[ours - 1..marker].bytes().all(|byte| byte.is_ascii_alphabetic());
                let too_big = fault.message.starts_with("number too big");
                if ours != marker && !at_word || too_big != (case["rejected"] == "6") {
                    wrong.push(format!("{text}: {fault}, not at {marker}"));
                }
            }
            (outcome, _) => wrong.push(format!("{text}: {:02X?}", outcome.map(|listing| listing.program().to_vec()))),
        }
    }
    assert_eq!(cases.lines().count(), 484);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_puzzle_gives_the_bytes_that_the_rom_stores() {
    assert!(matches_hex(&bytes(&shared("puzzle/man1cpuzzle.bas")), &shared("puzzle/man1cpuzzle.hex")));
}

#[test]
#[ignore = "needs ../shared"]
fn the_puzzles_article_gives_its_complete_listing() {
    let listing = build(&shared("puzzle/article.txt")).unwrap();
    assert_eq!(listing.program(), bytes(&shared("puzzle/man1cpuzzle.bas")));
    assert_eq!(listing.diagnostics().len(), 1, "{:?}", listing.diagnostics());
    assert!(listing.diagnostics()[0].message.contains("BASIC lines 1 to 44"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_puzzle_gives_the_same_bytes_however_it_was_saved() {
    crate::files::assert_same_in_every_form(&shared("puzzle/man1cpuzzle.bas"));
}

#[test]
#[ignore = "needs ../shared"]
fn any_line_of_the_puzzle_that_loses_its_number_is_an_error() {
    let (article, puzzle) = (shared("puzzle/article.txt"), shared("puzzle/man1cpuzzle.bas"));
    crate::files::assert_every_lost_number_is_an_error("", &puzzle);
    crate::files::assert_every_lost_number_is_an_error(&article[..article.find(puzzle.trim()).unwrap()], &puzzle);
}
