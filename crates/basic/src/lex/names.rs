//! Variables whose names spell keywords, such as `ink` or `top line`, which the ROM allows.

use std::collections::HashMap;

use super::{Doubt, Lexer};
use crate::keyword::{Keyword, token};

/// The longest name of several words that is looked for. It keeps the search linear.
const MAX_NAME_WORDS: usize = 8;

/// The names with keywords in them that a program sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    /// From the name as the ROM compares it, to whether it is anywhere set in capitals.
    known: HashMap<Vec<u8>, bool>,
    /// With no program to go by, any word that is not in capitals may be a variable.
    open: bool,
}

fn key(spelling: &[u8]) -> Vec<u8> {
    spelling.iter().filter(|&&byte| byte != b' ').map(u8::to_ascii_lowercase).collect()
}

fn in_capitals(spelling: &[u8]) -> bool {
    !spelling.iter().any(u8::is_ascii_lowercase)
}

impl Names {
    pub fn open() -> Self {
        Self { open: true, ..Self::default() }
    }

    pub fn declare(&mut self, spelling: &[u8]) {
        *self.known.entry(key(spelling)).or_default() |= in_capitals(spelling);
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }
}

/// Whether the keyword could stand where a name is.
enum Fit {
    No,
    Either,
    Yes,
}

impl Lexer<'_> {
    fn spelling(&self, from: usize, to: usize) -> Vec<u8> {
        (from..to).filter_map(|at| self.byte(at)).collect()
    }

    /// The start and end of each word of the run that starts here.
    fn words(&self) -> impl Iterator<Item = (usize, usize)> {
        let word = |start| Some((start, self.word_end(start))).filter(|&(start, end)| end > start);
        std::iter::successors(word(self.at), move |&(_, end)| word(self.after_spaces(end))).take(MAX_NAME_WORDS)
    }

    /// The end of a variable's name that starts here, if it holds a word that would otherwise be a keyword.
    pub(super) fn name_with_keyword(&mut self) -> Option<usize> {
        if let Some(end) = self.declaration() {
            self.out.declared.push(self.spelling(self.at, end));
            return Some(end);
        }
        if self.names.is_empty() && !self.names.open {
            return None;
        }
        let (start, end) = self
            .words()
            .filter(|&(_, end)| self.names.known.contains_key(&key(&self.spelling(self.at, end))))
            .last()
            .or_else(|| self.words().next().filter(|_| self.names.open))?;
        if start > self.at {
            return Some(end);
        }
        let (keyword, _) = self.whole_keyword_at(start).filter(|found| found.1 == end)?;
        let spelling = self.spelling(start, end);
        let set_in_capitals = self.names.known.get(&key(&spelling)).copied();
        match (self.fit(keyword, end), set_in_capitals) {
            (Fit::Yes, _) | (Fit::Either, None) => None,
            (Fit::No, None) => (!in_capitals(&spelling)).then_some(end),
            (Fit::No, Some(_)) => Some(end),
            (Fit::Either, Some(set_in_capitals)) => {
                let taken_as_variable = set_in_capitals || !in_capitals(&spelling);
                self.out.doubts.push(Doubt { at: self.cells[start].at, keyword, taken_as_variable });
                taken_as_variable.then_some(end)
            }
        }
    }

    /// A name with a keyword in it, where LET, READ or INPUT can have nothing but a variable.
    fn declaration(&self) -> Option<usize> {
        let starts_target = match self.command {
            token::LET => self.previous == token::LET,
            token::READ => matches!(self.previous, token::READ | b','),
            token::INPUT => matches!(self.previous, token::INPUT | b',' | b';' | b'\''),
            _ => false,
        };
        if !starts_target || self.depth > 0 {
            return None;
        }
        let (last_start, end) = self.words().last()?;
        let ends_target = match self.byte(self.after_spaces(end)) {
            Some(b'=') => self.command == token::LET,
            None | Some(b':' | b',' | b';' | b'\'') => self.command != token::LET,
            Some(_) => false,
        };
        if !ends_target {
            return None;
        }
        let mut found = false;
        for (start, word_end) in self.words() {
            let Some((keyword, _)) = self.whole_keyword_at(start) else { continue };
            let keyword = keyword.token();
            let is_input_item = self.command == token::INPUT && start == self.at && self.starts_item(keyword);
            let several = last_start > self.at;
            // In capitals these are far more likely a slip than a name, and the Spectrum's keys would give the token.
            let reserved = several
                || is_input_item
                || matches!(keyword, token::PI | token::RND | token::THEN)
                || keyword == token::TO && self.byte(word_end) != Some(b'=');
            let is_prompt = self.command == token::INPUT
                && start == self.at
                && (matches!(keyword, token::PI | token::RND | token::BIN) || several && keyword <= token::BIN);
            if reserved && in_capitals(&self.spelling(start, word_end)) || is_input_item && several || is_prompt {
                return None;
            }
            found = true;
        }
        found.then_some(end)
    }

    /// Whether `keyword` can start an item of this PRINT, INPUT or drawing command here.
    fn starts_item(&self, keyword: u8) -> bool {
        let first = self.previous == self.command || matches!(self.previous, b';' | b',' | b'\'');
        let colour = matches!(keyword, token::INK..=token::OVER);
        let print_item = colour || matches!(keyword, token::AT | token::TAB);
        match self.command {
            token::PRINT | token::LPRINT => first && self.depth == 0 && print_item,
            token::INPUT if self.depth == 0 => first && (print_item || keyword == token::LINE),
            token::INPUT => (first || self.previous == b'(') && self.depth == 1 && print_item,
            token::PLOT | token::DRAW | token::CIRCLE => first && self.depth == 0 && colour,
            _ => false,
        }
    }

    /// Judges by what comes after `end` whether the word before it can be `keyword`.
    fn fit(&self, keyword: Keyword, end: usize) -> Fit {
        let keyword = keyword.token();
        let next = self.after_spaces(end);
        let is_operator = |token| matches!(token, token::OR..=token::STEP);
        let operand_follows = match self.byte(next) {
            Some(b'"' | b'(' | b'.' | b'0'..=b'9' | token::RND..=token::BIN) => true,
            Some(b'A'..=b'Z' | b'a'..=b'z') => {
                !self.whole_keyword_at(next).is_some_and(|(next, _)| is_operator(next.token()))
            }
            _ => false,
        };
        let sign_follows = matches!(self.byte(next), Some(b'+' | b'-'));
        let in_slice = keyword == token::TO && self.depth > 0 && matches!(self.previous, b'(' | b',');
        let takes_number = matches!(keyword, token::SIN..=token::NOT) || self.starts_item(keyword) || in_slice;
        match keyword {
            _ if operand_follows => Fit::Yes,
            token::RND | token::PI | token::BIN => Fit::Either,
            token::TO if in_slice && self.byte(next) == Some(b')') => Fit::Either,
            _ if takes_number && sign_follows => Fit::Either,
            _ => Fit::No,
        }
    }
}
