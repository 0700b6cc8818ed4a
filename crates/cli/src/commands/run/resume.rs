//! `--resume`

use std::path::Path;

use anyhow::{Result, bail};
use zx48_basic::printable;
use zx48_desktop::Shelf;
use zx48_files::Loaded;
use zx48_formats::Snapshot;
use zx48_session::{Content, Program};

use super::settings::states_folder;
use crate::options::ListingArgs;

/// What to open, and the state to put it in. With no file named, the state is itself what is opened.
pub fn load(file: Option<&Path>, listing: &ListingArgs, nth: u16) -> Result<(Loaded, Option<Snapshot>)> {
    let loaded = file.map(|file| listing.load(Some(file))).transpose()?;
    let name = loaded.as_ref().map(|loaded| loaded.program.name.as_str());
    let states = states_folder().map(|folder| Shelf::kept(&folder).states(name)).unwrap_or_default();
    let Some(state) = states.get(usize::from(nth) - 1) else {
        let of = name.map(|name| format!(" of {}", printable(name))).unwrap_or_default();
        match states.len() {
            0 => bail!("there is nothing to resume: no window has kept a state{of}"),
            count => bail!("--resume={nth} is too far back: the states{of} go back to --resume={count}"),
        }
    };
    let snapshot = state.read()?;
    if let Some(loaded) = loaded {
        return Ok((loaded, Some(snapshot)));
    }
    let mut loaded = Loaded::blank();
    loaded.label = printable(&state.program);
    loaded.program = Program::new(&state.program, Content::Snapshot(snapshot));
    Ok((loaded, None))
}
