//! Which lines of each listing have run.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use zx48_basic::Line;
use zx48_files::{Loaded, display};
use zx48_session::Place;

/// How often each line of some listings was started.
///
/// A line with nothing but `REM`, `DATA` and `DEF FN` need not run to do its job, so it counts only if it does.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// By file name, and then by BASIC's line number.
    listings: BTreeMap<String, BTreeMap<u16, Tally>>,
    /// The listing that is open.
    current: Option<String>,
}

#[derive(Clone, Copy, Debug)]
struct Tally {
    /// The line of the file.
    row: usize,
    first_statement: u8,
    is_passive: bool,
    starts: u64,
    /// `CONTINUE` or a poke can enter a line without starting it.
    has_run: bool,
}

impl Tally {
    fn new(line: &Line) -> Option<Self> {
        let mut texts = line.statements.iter().map(|statement| &line.text[statement.span.clone()]);
        let first_statement = line.first_statement();
        let is_passive = texts.all(|text| {
            let start: String = text.chars().filter(|&next| next != ' ').take(5).collect();
            text.is_empty() || ["REM", "DATA", "DEFFN"].iter().any(|word| start.to_ascii_uppercase().starts_with(word))
        });
        Some(Self { row: line.position?.line, first_statement, is_passive, starts: 0, has_run: false })
    }

    fn hits(&self) -> u64 {
        self.starts.max(self.has_run.into())
    }
}

impl Coverage {
    /// Counts for this program from now on, if it is a listing.
    pub(super) fn follow(&mut self, loaded: &Loaded) {
        self.current = loaded.program.listing().map(|listing| {
            let file = loaded.path.as_deref().filter(|path| display(path) == loaded.label);
            let name = file.and_then(shortest_name).unwrap_or_else(|| loaded.label.clone());
            let lines = self.listings.entry(name.clone()).or_default();
            for (line, tally) in listing.lines().iter().filter_map(|line| Some((line, Tally::new(line)?))) {
                lines.entry(line.number).or_insert(tally);
            }
            name
        });
    }

    pub(super) fn count(&mut self, place: Place) {
        let lines = self.current.as_ref().and_then(|name| self.listings.get_mut(name));
        if let Some(tally) = lines.zip(place.line).and_then(|(lines, number)| lines.get_mut(&number)) {
            tally.starts += u64::from(place.statement == tally.first_statement);
            tally.has_run = true;
        }
    }

    /// Adds the counts of another run.
    pub fn merge(&mut self, other: Self) {
        for (name, lines) in other.listings {
            let ours = self.listings.entry(name).or_default();
            for (number, theirs) in lines {
                let tally = ours.entry(number).or_insert(Tally { starts: 0, ..theirs });
                tally.starts += theirs.starts;
                tally.has_run |= theirs.has_run;
            }
        }
    }

    /// Whether no listing was opened.
    pub fn is_empty(&self) -> bool {
        self.listings.is_empty()
    }

    /// A row for each listing, with the BASIC lines that did not run, and one for the total.
    pub fn table(&self) -> String {
        let width = self.listings.keys().map(|name| name.chars().count()).fold("listing".len(), usize::max);
        let mut table = format!("{:width$}  lines    run   cover  not run\n", "listing");
        let mut row = |name: &str, found: usize, hit: usize, missed: &str| {
            // Rounded down, so that 100% means all.
            let share = (1000 * hit).checked_div(found).unwrap_or(1000) as f64 / 10.0;
            let _ =
                writeln!(table, "{}", format!("{name:width$}  {found:5}  {hit:5}  {share:5.1}%  {missed}").trim_end());
        };
        let (mut all_found, mut all_hit) = (0, 0);
        for (name, lines) in self.counted() {
            let hit = lines.iter().filter(|(_, tally)| tally.has_run).count();
            let stretches = lines.chunk_by(|(_, one), (_, next)| one.has_run == next.has_run);
            let missed = stretches.filter(|stretch| !stretch[0].1.has_run).map(|stretch| match stretch {
                [(first, _), .., (last, _)] => format!("{first}-{last}"),
                _ => stretch[0].0.to_string(),
            });
            row(name, lines.len(), hit, &missed.collect::<Vec<_>>().join(", "));
            (all_found, all_hit) = (all_found + lines.len(), all_hit + hit);
        }
        row("total", all_found, all_hit, "");
        table
    }

    /// An lcov tracefile. Its line numbers are the file's, not BASIC's.
    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (name, mut lines) in self.counted() {
            lines.sort_by_key(|(_, tally)| tally.row);
            let _ = writeln!(text, "TN:\nSF:{name}");
            for (_, tally) in &lines {
                let _ = writeln!(text, "DA:{},{}", tally.row, tally.hits());
            }
            let hit = lines.iter().filter(|(_, tally)| tally.has_run).count();
            let _ = writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len());
        }
        text
    }

    fn counted(&self) -> impl Iterator<Item = (&str, Vec<(u16, Tally)>)> {
        self.listings.iter().map(|(name, lines)| {
            let counted = lines.iter().filter(|(_, tally)| tally.has_run || !tally.is_passive);
            (name.as_str(), counted.map(|(&number, &tally)| (number, tally)).collect())
        })
    }
}

/// One name for a file however it was reached: from the current folder if it is inside, and else from the root.
fn shortest_name(path: &Path) -> Option<String> {
    let (path, here) = (path.canonicalize().ok()?, Path::new(".").canonicalize().ok()?);
    Some(display(path.strip_prefix(here).unwrap_or(&path)))
}
