use zx48_basic::{CompileError, Dialect, Listing, Options, compile};

pub fn build(text: &str) -> Result<Listing, CompileError> {
    compile(text.as_bytes(), &Options::default())
}

#[track_caller]
pub fn bytes(text: &str) -> Vec<u8> {
    match build(text) {
        Ok(listing) => listing.program().to_vec(),
        Err(error) => panic!("{text}\n{error}"),
    }
}

/// Whether `bytes` are the pairs of `hex`, in which `??` is any byte.
pub fn matches_hex(bytes: &[u8], hex: &str) -> bool {
    let pairs: Vec<&str> = hex.split_whitespace().collect();
    pairs.len() == bytes.len()
        && pairs.iter().zip(bytes).all(|(&pair, byte)| pair == "??" || pair == format!("{byte:02X}"))
}

pub fn build_as(text: &str, dialect: Dialect) -> Result<Listing, CompileError> {
    let mut options = Options::default();
    options.dialect = Some(dialect);
    compile(text.as_bytes(), &options)
}

/// The first line's bytes between its length and its ENTER.
#[track_caller]
pub fn body(text: &str) -> Vec<u8> {
    let program = bytes(text);
    program[4..3 + usize::from(u16::from_le_bytes([program[2], program[3]]))].to_vec()
}

/// Each diagnostic as `LINE:COLUMN: severity: message`, whether or not the listing compiles.
pub fn messages(outcome: Result<Listing, CompileError>) -> Vec<String> {
    let diagnostics = outcome.map_or_else(|error| error.diagnostics, |listing| listing.diagnostics().to_vec());
    diagnostics.iter().map(ToString::to_string).collect()
}

/// Asserts that `text` gets exactly one diagnostic for each pair: its start, and words that it holds.
#[track_caller]
pub fn assert_messages(text: &str, expected: &[(&str, &str)]) {
    let found = messages(build(text));
    let agree =
        found.iter().zip(expected).all(|(found, (start, part))| found.starts_with(start) && found.contains(part));
    assert!(agree && found.len() == expected.len(), "{text}\n{found:#?}");
}

pub fn stored(number: u16, body: &[u8]) -> Vec<u8> {
    [&number.to_be_bytes()[..], &(body.len() as u16 + 1).to_le_bytes(), body, b"\r"].concat()
}
