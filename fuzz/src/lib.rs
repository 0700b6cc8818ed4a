//! What the fuzz targets share. They run the checks of the seeded damage test.

#[path = "../../crates/formats/tests/formats/exercise.rs"]
mod exercise;

/// Reads bytes as a file, after putting right the signature that the fuzzer may have spoilt.
pub fn file(signature: &[u8], bytes: &[u8], name: &str) {
    exercise::exercise(&[signature, bytes.get(signature.len()..).unwrap_or_default()].concat(), name);
}

/// Reads bytes as a file, repeated or cut to a size.
pub fn sized(size: usize, bytes: &[u8], name: &str) {
    exercise::exercise(&bytes.iter().copied().cycle().take(size).collect::<Vec<u8>>(), name);
}
