use zx48_basic::{CompileError, Listing, Options, compile};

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
