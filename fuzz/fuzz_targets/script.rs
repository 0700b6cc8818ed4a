//! The script language.

#![no_main]

use std::path::Path;

use zx48_script::Script;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Script::parse(&zx48_basic::decode_text(bytes), "a.zxtest", Path::new("")) {
        Ok(script) => _ = (script.opens_first(), script.inputs()),
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
});
