//! Files that version 0.1.0 wrote. Every later version must open them, so they are never written again.

use super::build::shows;
use crate::support::{Sandbox, project};

fn stored(name: &str) -> String {
    project(&format!("tests/stored/{name}"))
}

#[test]
fn stored_programs_still_run() {
    for extension in ["bas", "tap", "tzx", "wav.gz", "z80", "sna", "szx"] {
        let run = shows(&Sandbox::new(), &stored(&format!("sums.{extension}")), "SUM 5050");
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn stored_pictures_still_open() {
    for extension in ["scr", "png", "gif"] {
        shows(&Sandbox::new(), &stored(&format!("sums.{extension}")), "SUM 5050");
    }
}

#[test]
fn a_stored_save_is_still_found() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.tap", std::fs::read(stored("sums-saved.tap")).unwrap());
    sandbox.write("a.bas", "10 LOAD \"sum\" DATA s(): PRINT \"SUM \";s(1)");
    sandbox.zx48(&["a.bas", "--headless", "--save-tape", "saved.tap", "--do", "wait text \"SUM 5050\""]).exits(0);
}
