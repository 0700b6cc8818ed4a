//! States that are kept on disk without anyone naming a file.

use std::fs;
use std::path::{Path, PathBuf};

use zx48_files::{Error, Loaded};
use zx48_formats::{MAX_FILE_SIZE, Media, Snapshot};

/// How many states of each program a shelf holds.
const DEPTH: usize = 20;

/// A folder of snapshots called `NUMBER.HASH-PROGRAM.szx`, numbered in the order in which they were put there. HASH is
/// the program's [`Loaded::path_hash`], and is left out with its dot if there is none.
#[derive(Clone, Debug)]
pub struct Shelf(PathBuf);

/// A snapshot on a [`Shelf`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedState {
    /// The name of the program that it is a state of.
    pub program: String,
    pub path: PathBuf,
    number: u64,
    path_hash: Option<u32>,
}

impl SavedState {
    fn at(path: PathBuf) -> Option<Self> {
        let (number, program) = path.file_name()?.to_str()?.strip_suffix(".szx")?.split_once('-')?;
        let (number, path_hash) = match number.split_once('.') {
            Some((number, hash)) => (number, Some(u32::from_str_radix(hash, 16).ok()?)),
            None => (number, None),
        };
        Some(Self { number: number.parse().ok()?, program: program.into(), path_hash, path })
    }

    /// Makes `loaded`, which holds this state, count as the program that it is a state of.
    pub fn identify(&self, loaded: &mut Loaded) {
        (loaded.program.name, loaded.path, loaded.path_hash) = (self.program.clone(), None, self.path_hash);
    }

    fn is_of(&self, loaded: &Loaded) -> bool {
        self.path_hash == loaded.path_hash && self.program == shortened(&loaded.program.name)
    }

    pub fn read(&self) -> Result<Snapshot, Error> {
        let bytes = zx48_files::read(&self.path, MAX_FILE_SIZE)?;
        let refusal = |cause| Error::Format { label: zx48_files::display(&self.path), cause };
        match zx48_formats::read(&bytes, "state.szx").map_err(refusal)?.media {
            Media::Snapshot(snapshot) => Ok(snapshot),
            _ => Err(Error::Read { path: self.path.clone(), cause: std::io::Error::other("it is not a snapshot") }),
        }
    }
}

impl Shelf {
    /// The states that were kept before closing, resetting, opening or quick-loading.
    pub fn kept(states: &Path) -> Self {
        Self(states.join("kept"))
    }

    pub(crate) fn quick(states: &Path) -> Self {
        Self(states.join("quick"))
    }

    pub(crate) fn into_folder(self) -> PathBuf {
        self.0
    }

    /// The states of one program, or of all, the latest first.
    pub fn states(&self, program: Option<&Loaded>) -> Vec<SavedState> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut states: Vec<_> = entries.filter_map(|entry| SavedState::at(entry.path())).collect();
        states.retain(|state| program.is_none_or(|program| state.is_of(program)));
        states.sort_by_key(|state| std::cmp::Reverse(state.number));
        states
    }

    /// Adds a state, and drops that program's oldest if it has too many.
    pub(crate) fn put(&self, program: &Loaded, snapshot: &Snapshot) -> Result<(), Error> {
        fs::create_dir_all(&self.0).map_err(|cause| Error::Write { path: self.0.clone(), cause })?;
        let number = self.states(None).first().map_or(1, |latest| latest.number.saturating_add(1));
        let hash = program.path_hash.map(|hash| format!(".{hash:08x}")).unwrap_or_default();
        let name = format!("{number:06}{hash}-{}.szx", shortened(&program.program.name));
        zx48_files::save_snapshot(&self.0.join(name), snapshot)?;
        for state in self.states(Some(program)).iter().skip(DEPTH) {
            // One that stays is only a little wasted room.
            let _ = fs::remove_file(&state.path);
        }
        Ok(())
    }
}

/// As much of a name as leaves room for the number and the hash in a file's name.
fn shortened(program: &str) -> &str {
    &program[..program.floor_char_boundary(200)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shelf_holds_the_latest_states_of_each_program() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::kept(folder.path());
        let mut snapshot = Snapshot::default();
        let [bundled, namesake, game] = [None, Some(1), Some(0xABCD_EF01)].map(|path_hash| {
            let mut loaded = Loaded::blank();
            (loaded.program.name, loaded.path_hash) = ("a-b.c".into(), path_hash);
            loaded
        });
        shelf.put(&bundled, &snapshot).unwrap();
        shelf.put(&namesake, &snapshot).unwrap();
        for mark in 1..=25 {
            snapshot.ram[0] = mark;
            shelf.put(&game, &snapshot).unwrap();
        }
        let marks: Vec<u8> = shelf.states(None).iter().map(|state| state.read().unwrap().ram[0]).collect();
        assert_eq!(marks, (6..=25).rev().chain([0, 0]).collect::<Vec<_>>());
        assert_eq!([bundled, namesake, game].map(|program| shelf.states(Some(&program)).len()), [1, 1, 20]);
    }
}
