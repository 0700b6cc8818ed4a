//! JUnit XML, read back by a parser that is not ours.

use zx48_script::suite::{Suite, find, junit};
use zx48_session::Settings;

#[test]
fn text_from_listings_scripts_and_file_names_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("game.bas", "10 PRINT \"</script>]]>&amp;\"\"'<b>\": PAUSE 0");
    write("a&'b.zxtest", "open game.bas; wait input; expect text \"</failure>\\\"\x01\u{FFFF}\"");
    write("c.zxtest", "wait 1");

    let mut verdicts = Vec::new();
    let scripts = find(&[folder.path().into()]).unwrap();
    Suite::new(zx48_roms::SPECTRUM_48K, Settings::default()).run(&scripts, |verdict| verdicts.push(verdict));
    let xml = junit(&verdicts);
    let document = roxmltree::Document::parse(&xml).unwrap();

    let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
    let names: Vec<_> = elements.iter().map(|element| element.tag_name().name()).collect();
    assert_eq!(names, ["testsuites", "testsuite", "testcase", "failure", "testcase"]);
    assert_eq!(["tests", "failures"].map(|name| elements[1].attribute(name)), [Some("2"), Some("1")]);
    assert!(elements[2].attribute("name").unwrap().ends_with("a&'b.zxtest"));
    assert!(elements[3].attribute("message").unwrap().contains("\"</failure>\\\"<U+0001>"));
    let account = elements[3].text().unwrap();
    assert!(account.contains("|</script>]]>&amp;\"'<b> ") && account.contains("PRINT \"</script>]]>&amp;\"\"'<b>\""));
}
