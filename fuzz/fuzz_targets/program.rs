//! BASIC as stored: any bytes list as text that compiles back to them. Bytes 0xA4 cut the input into lines.

#![no_main]

use zx48_basic::{ListOptions, Options, compile, lines, list, variables};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == 0xA4);
    let mut options = ListOptions::default();
    options.variables = parts.next().unwrap_or_default().to_vec();
    variables::parse(&options.variables);
    let line = |(body, number): (&[u8], u16)| {
        [&number.to_be_bytes()[..], &(body.len() as u16 + 1).to_le_bytes(), body, b"\r"].concat()
    };
    let well_formed: Vec<u8> = parts.zip(1..).flat_map(line).collect();
    for program in [&well_formed, bytes].into_iter().filter(|program| !program.is_empty()) {
        let text = list(program, &options);
        let listing = compile(text.as_bytes(), &Options::default()).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!((listing.program(), listing.variables()), (program, &options.variables[..]), "{text}");
        lines(program);
    }
});
