//! Writes pieces both as a listing's text and as the keys of a Spectrum would enter them.

use fastrand::Rng;
use zx48_basic::Keyword;

use super::generate::Piece;

#[derive(Default)]
pub struct Written {
    pub text: String,
    pub buffer: Vec<u8>,
    /// Where each byte of the buffer is in the text.
    indexes: Vec<usize>,
}

impl Written {
    pub fn index_of(&self, offset: usize) -> usize {
        self.indexes.get(offset).copied().unwrap_or(self.text.len())
    }

    fn push(&mut self, byte: u8, text: &str) {
        self.buffer.push(byte);
        self.indexes.push(self.text.len());
        self.text.push_str(text);
    }

    fn push_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.push(character as u8, &character.to_string()));
    }

    fn push_keyword(&mut self, keyword: Keyword, text: &str) {
        while self.buffer.pop_if(|byte| *byte == b' ').is_some() {
            self.indexes.pop();
        }
        self.push(keyword.token(), text);
    }
}

fn is(piece: Option<&&Piece>, words: &str) -> bool {
    words.split(' ').any(|word| match piece {
        Some(Piece::Keyword(keyword)) => keyword.name() == word,
        Some(Piece::Text(text)) => text == word,
        Some(Piece::Escaped(_)) => false,
        None => word == "end",
    })
}

/// Text cannot say whether `LET INK=1` has the token, which the ROM refuses, or three letters. We take the letters.
fn has_keyword_as_target(pieces: &[Piece]) -> bool {
    let is_skipped = |piece: &Piece| match piece {
        Piece::Text(text) => text == " ",
        Piece::Escaped(bytes) => bytes[0] < b' ',
        Piece::Keyword(_) => false,
    };
    let pieces: Vec<&Piece> = pieces.iter().filter(|piece| !is_skipped(piece)).collect();
    let sets = |at: usize| is(pieces.get(at), "LET READ INPUT");
    (1..pieces.len()).any(|at| {
        let is_alone = is(pieces.get(at - 1), "LET READ INPUT , ; '") && is(pieces.get(at + 1), "= , ; ' : end");
        matches!(pieces[at], Piece::Keyword(_)) && is_alone && (0..at).any(sets)
    })
}

/// `freely` varies the case of keywords and leaves out the spaces that the rules allow. Gives `None` for pieces
/// that text cannot tell from others.
pub fn write(pieces: &[Piece], freely: bool, rng: &mut Rng) -> Option<Written> {
    let mut out = Written::default();
    out.push_text(&rng.u16(1..10_000).to_string());
    let number_length = out.buffer.len();
    out.text.push(' ');
    let (mut quoted, mut comment, mut after_keyword) = (false, false, true);
    for (at, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Keyword(keyword) if quoted || comment => out.push_text(keyword.name()),
            Piece::Keyword(keyword) => {
                let last = out.buffer.last().copied().filter(|_| !out.text.ends_with(char::is_alphanumeric));
                let starts_statement = out.buffer.len() == number_length || last == Some(b':');
                let no_variable_here = starts_statement || matches!(last, Some(b')' | b'"'));
                let next_is_text = matches!(pieces.get(at + 1), Some(Piece::Text(_)));
                comment = keyword.name() == "REM";
                let tight = freely && no_variable_here && next_is_text && !comment && rng.bool();
                out.text.push_str(if tight { "" } else { " " });
                let name = match rng.u8(..4) {
                    0 if freely => keyword.name().to_lowercase(),
                    1 => keyword.name().replace(' ', ""),
                    _ => keyword.name().to_owned(),
                };
                out.push_keyword(*keyword, &name);
                out.text.push_str(if tight { "" } else { " " });
                after_keyword = !comment;
            }
            Piece::Escaped(bytes) => {
                bytes.iter().for_each(|&byte| out.push(byte, &format!("\\{{0x{byte:02X}}}")));
                after_keyword = false;
            }
            Piece::Text(text) if after_keyword && text.trim().is_empty() => out.text.push_str(text),
            Piece::Text(text) => {
                let pair = out.text.chars().last().into_iter().chain(text.chars().take(1)).collect::<String>();
                if !quoted && !comment && Keyword::from_name(&pair).is_some() && pair.contains(['<', '>']) {
                    return None;
                }
                out.push_text(text);
                quoted ^= text.matches('"').count() % 2 == 1;
                after_keyword = false;
            }
        }
    }
    // The ROM would take a digit here for more of the line number, and an empty line for a deletion. It
    // drops a colour code, which an escape asks to keep.
    let starts_well = out.buffer.get(number_length).is_some_and(|byte| !byte.is_ascii_digit() && *byte > b' ');
    (starts_well && !has_keyword_as_target(pieces)).then_some(out)
}
