//! Recordings of a run, written as they are made.

mod gif;
mod wav;

pub use gif::GifWriter;
pub use wav::WavWriter;
pub(crate) use wav::wav_header;
