//! The tape file that `SAVE` writes to.

use std::path::{Path, PathBuf};

use zx48_formats::{Tape, TapeFormat};

use crate::{Error, display, write, write_numbered};

/// A TAP file that gathers all that one run saves. It is made at the first save, under a name that is free.
#[derive(Debug)]
pub struct SavedTape {
    path: PathBuf,
    exists: bool,
    blocks: Vec<Vec<u8>>,
}

impl SavedTape {
    /// A tape that will be `NAME-saved.tap` in `folder`, or `NAME-saved-2.tap` if that is taken.
    pub fn new(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(format!("{name}-saved.tap")), exists: false, blocks: Vec::new() }
    }

    /// Adds blocks, and returns where the file is. Blocks that could not be written are tried again with the next.
    pub fn append(&mut self, blocks: Vec<Vec<u8>>) -> Result<&Path, Error> {
        self.blocks.extend(blocks);
        let tape = Tape::from_blocks(self.blocks.iter().cloned());
        let bytes = tape.write(TapeFormat::Tap).map_err(|cause| Error::Format { label: display(&self.path), cause })?;
        if self.exists {
            write(&self.path, &bytes)?;
        } else {
            self.path = write_numbered(&self.path, &bytes)?;
            self.exists = true;
        }
        Ok(&self.path)
    }
}
