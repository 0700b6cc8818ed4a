//! `zx48 programs`

use std::fmt::Write;

use anyhow::Result;
use zx48_basic::{decode_text, printable};
use zx48_files::{BLANK, Bundled};

use crate::messages::{Outcome, print};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  zx48 programs    what there is to play\n  zx48 shisen      play one")]
pub struct Args {}

/// What a listing's opening comments say of it.
#[derive(Debug, Default, PartialEq, Eq)]
struct Blurb {
    about: Option<String>,
    keys: Option<String>,
}

impl Blurb {
    /// The first comment is about the program, and what follows `Keys:` in any of them gives its keys.
    fn of(source: &str) -> Self {
        let mut blurb = Self::default();
        for comment in source.lines().map(str::trim).filter(|line| !line.is_empty()).map_while(comment) {
            let (about, keys) = comment.split_once("Keys:").unwrap_or((comment, ""));
            blurb.about = blurb.about.or_else(|| words(about));
            blurb.keys = blurb.keys.or_else(|| words(keys));
        }
        blurb
    }
}

/// The text of a `#` line, or of a line that starts with REM.
fn comment(line: &str) -> Option<&str> {
    line.strip_prefix('#').or_else(|| {
        let (keyword, text) = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').split_at_checked(3)?;
        keyword.eq_ignore_ascii_case("REM").then_some(text)
    })
}

/// `text`, fit for a terminal, unless it is only a rule or blank.
fn words(text: &str) -> Option<String> {
    text.contains(char::is_alphanumeric).then(|| printable(text.trim()).to_string())
}

pub fn run(_: &Args) -> Result<Outcome> {
    let width = Bundled::ALL.iter().map(|program| program.name.chars().count()).fold(BLANK.len(), usize::max);
    let mut text = String::new();
    for program in Bundled::ALL {
        let Blurb { about, keys } = Blurb::of(&decode_text(program.source));
        let about = about.as_deref().unwrap_or("A listing from programs/.");
        let default = if program.name == Bundled::default_name() { " (the default)" } else { "" };
        let keys = keys.map(|keys| format!(" Keys: {keys}")).unwrap_or_default();
        writeln!(text, "{:width$}  {about}{default}{keys}", printable(program.name))?;
    }
    writeln!(text, "{BLANK:width$}  An empty machine, waiting in the BASIC editor.")?;
    print(text)?;
    Ok(Outcome::Done)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blurb(about: Option<&str>, keys: Option<&str>) -> Blurb {
        Blurb { about: about.map(Into::into), keys: keys.map(Into::into) }
    }

    #[test]
    fn opening_comments_describe_a_listing() {
        assert_eq!(Blurb::of("# ----\n# Snake\n\n# Keys: QAOP\n# More\nCLS"), blurb(Some("Snake"), Some("QAOP")));
        assert_eq!(Blurb::of("  10 rem Snake. Keys: QAOP\r\n20 CLS"), blurb(Some("Snake."), Some("QAOP")));
    }

    #[test]
    fn a_listing_that_opens_with_code_has_no_description() {
        for source in ["", "10 CLS\n20 REM later", "1é€", "10"] {
            assert_eq!(Blurb::of(source), Blurb::default());
        }
    }

    #[test]
    fn control_characters_are_not_passed_on() {
        assert!(!Blurb::of("# a\u{1B}[2J").about.unwrap().contains('\u{1B}'));
    }
}
