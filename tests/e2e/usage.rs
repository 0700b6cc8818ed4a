//! What the command says when it is given something that it cannot use.

use crate::support::Sandbox;

#[test]
fn missing_empty_and_truncated_files_are_named_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.tap", "").write("one.bas", "10 PRINT 1");
    for (whole, cut, length) in [("one.tap", "cut.tap", 9), ("one.z80", "cut.z80", 200)] {
        sandbox.zx48(&["convert", "one.bas", whole]).exits(0);
        sandbox.write(cut, &sandbox.read(whole)[..length]);
    }
    for (name, cause) in
        [("none.tap", "o such file"), ("empty.tap", "empty"), ("cut.tap", "offset"), ("cut.z80", "offset")]
    {
        sandbox.zx48(&[name, "--headless", "--frames", "1"]).exits(2).says(name).says(cause);
    }
}

#[test]
fn version_is_printed() {
    Sandbox::new().zx48(&["--version"]).exits(0).prints(env!("CARGO_PKG_VERSION"));
}
