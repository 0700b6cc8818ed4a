//! Random lines as lists of pieces, so that the keywords are known without any tokenizer.

use fastrand::Rng;
use zx48_basic::Keyword;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Keyword(Keyword),
    Text(String),
    /// Bytes that text writes as escapes: a colour code with its operand, or a graphic.
    Escaped(Vec<u8>),
}

/// Statements as words with spaces between them. Those in angle brackets are filled in by `expand`.
const STATEMENTS: &str = "\
    CAT|STOP|NEW|CONTINUE|CLS|RETURN|COPY||RESTORE <n?>|RUN <n?>|RANDOMIZE <n?>|CLEAR <n?>|CLOSE# <n>|BORDER <n>|\
    GOTO <n>|GOSUB <n>|PAUSE <n>|<colour>|BEEP <n> , <n>|OUT <n> , <n>|POKE <n> , <n>|FORMAT <s>|ERASE <s>|\
    MOVE <s> , <s>|OPEN# <n> , <s>|PLOT <colours> <n> , <n>|DRAW <colours> <n> , <n>|DRAW <n> , <n> , <n>|\
    CIRCLE <colours> <n> , <n> , <n>|SAVE <s> <saved>|LOAD <s> <loaded>|VERIFY <s> <loaded>|MERGE <s>|\
    PRINT <items>|PRINT <items>|PRINT <items>|LPRINT <items>|INPUT <input> <inputs>|INPUT <input> <inputs>|\
    LIST <n?>|LIST # <n>|LLIST # <n> ; <n>|LIST # <n> , <n>|LET <nv> = <n>|LET <nv> = <n>|LET <sv> = <s>|\
    READ <nv>|READ <sv> , <nv>|DATA <any>|DATA <any> , <any>|DIM <l> ( <n> )|DIM <l> $ ( <n> , <n> )|\
    FOR <l> = <n> TO <n>|FOR <l> = <n> TO <n> STEP <n>|NEXT <l>|IF <n> THEN <statement>|IF <n> THEN <statement>|\
    DEFFN <l> ( <parameters> ) = <n>|DEFFN <l> $ ( <parameters> ) = <s>";

/// The first choice of each rule ends the recursion.
fn rule(name: &str) -> Option<&'static str> {
    Some(match name {
        "<statement>" => STATEMENTS,
        "<n>" => "<number>|<a>|<a>|<a>|<a> <operator> <n>|<a> <operator> <n>|NOT <n>|( <sa> <comparison> <sa> )",
        "<a>" => {
            "<number>|<number>|<number>|<nv>|<nv>|<nv>|( <n> )|- <a>|+ <a>|PI|RND|BIN <bits>|<function> <a>|\
             <of-string> <sa>|POINT ( <n> , <n> )|ATTR ( <n> , <n> )|FN <l> ( <arguments> )"
        }
        "<s>" => "<string>|<sa>|<sa>|<sa> + <s>|( <sa> AND <a> )",
        "<sa>" => {
            "<string>|<string>|<sv>|<sv>|<string> <slice>|( <s> ) <slice>|INKEY$|INKEY$ # <a>|STR$ <a>|CHR$ <a>|\
             VAL$ <sa>|SCREEN$ ( <n> , <n> )|FN <l> $ ( <arguments> )"
        }
        "<nv>" => "<l>|<name>|<l> ( <n> )|<l> ( <n> , <n> )",
        "<sv>" => "<l> $|<l> $|<l> $ <slice>|<l> $ ( <n> , <n?> TO <n?> )|<l> $ ( <n> , <n> ) <slice>",
        "<slice>" => "( )|( <n> )|( <n?> TO <n?> )|( <n> ) ( <n?> TO <n?> )",
        "<operator>" => "+|-|*|/|^|AND|OR|<comparison>",
        "<comparison>" => "=|<|>|<=|>=|<>",
        "<function>" => "SIN|COS|TAN|ASN|ACS|ATN|LN|EXP|INT|SQR|SGN|ABS|PEEK|IN|USR",
        "<of-string>" => "CODE|VAL|LEN|USR",
        "<n?>" => "|<n>",
        "<any>" => "<n>|<s>",
        "<arguments>" => "|<any>|<any> , <any>",
        "<parameters>" => "|<l>|<l> $|<l> , <l> $ , <l>",
        "<colour>" => "INK <n>|PAPER <n>|FLASH <n>|BRIGHT <n>|INVERSE <n>|OVER <n>",
        "<colours>" => "||<colour> ; <colours>|<colour> , <colours>",
        "<saved>" => "|LINE <n>|CODE <n> , <n>|SCREEN$|DATA <l> ( )|DATA <l> $ ( )",
        "<loaded>" => "|CODE <n?>|CODE <n> , <n>|SCREEN$|DATA <l> ( )|DATA <l> $ ( )",
        "<separator>" => ";|;|,|'",
        "<place>" => "AT <n> , <n>|TAB <n>|# <n>|<colour>",
        "<items>" => "|<any>|<place>|<any> <separator> <items>|<place> <separator> <items>|<separator> <items>",
        "<input>" => "<nv>|<sv>|LINE <sv>|<string>|<place>|( <items> )",
        "<inputs>" => "|<separator>|<separator> <input> <inputs>",
        _ => return None,
    })
}

/// No run of these letters spells a keyword, however damage brings them together.
const SAFE_LETTERS: &str = "jkquwxyzJQXZ";
const NAMES: [&str; 10] = ["total", "note", "format1", "SCORE", "e5", "inky", "top speed", "x 1", "thence", "r2d2"];
const STRINGS: [&str; 7] = ["", "a", "GO TO 10", "\"\"", " : REM ", "<=1.5", "say \"\"THEN\"\""];
const STRAYS: [&str; 24] = [
    "(", ")", "(", ")", ",", ";", ":", "'", "\"", "$", "#", "=", "+", "-", "*", ".", "e", " ", "1", "x", "<", "?", "&",
    "\"x\"",
];

pub struct Generator<'a> {
    rng: &'a mut Rng,
    pieces: Vec<Piece>,
    damaged: bool,
}

impl Generator<'_> {
    pub fn line(rng: &mut Rng, damaged: bool) -> Vec<Piece> {
        let mut generator = Generator { rng, pieces: Vec::new(), damaged };
        generator.expand("<statement>", 0);
        while generator.rng.u8(..3) == 0 {
            generator.expand(": <statement>", 0);
        }
        if generator.rng.u8(..12) == 0 {
            generator.expand(": REM <string> : PRINT 1", 0);
        }
        for _ in 0..if damaged { generator.rng.u8(1..3) } else { 0 } {
            generator.damage();
        }
        generator.pieces
    }

    pub fn print_literal(rng: &mut Rng) -> Vec<Piece> {
        let mut generator = Generator { rng, pieces: Vec::new(), damaged: false };
        generator.expand("PRINT <wild-number>", 0);
        generator.pieces
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn digits(&mut self, lengths: std::ops::Range<usize>, radix: u32) -> String {
        let run = self.pick(&[None, None, None, Some('0'), char::from_digit(radix - 1, radix)]);
        let length = self.rng.usize(lengths);
        (0..length).map(|_| run.filter(|_| self.rng.u8(..8) > 0).unwrap_or(self.rng.digit(radix))).collect()
    }

    /// `reach` is the most digits in each part, and a bound on the exponent.
    fn number(&mut self, reach: usize) -> String {
        let mut text = match self.rng.u8(..5) {
            0 | 1 => self.digits(1..reach, 10),
            2 => format!(".{}", self.digits(1..reach, 10)),
            _ => format!("{}.{}{}", self.digits(1..6, 10), self.pick(&["", "", "", " "]), self.digits(0..reach, 10)),
        };
        if self.rng.u8(..3) == 0 {
            text += &format!("{}{}", self.pick(&["e", "E", "e-", "E-", "e+", "e - "]), self.rng.usize(..reach * 3 / 2));
        }
        text
    }

    fn expand(&mut self, words: &str, depth: u8) {
        for word in words.split_whitespace() {
            if let Some(choices) = rule(word) {
                let choices: Vec<&str> = choices.split('|').collect();
                let choice = if self.rng.u8(..7) + 1 < depth { choices[0] } else { self.pick(&choices) };
                self.expand(choice, depth + 1);
                continue;
            }
            let letters = if self.damaged { SAFE_LETTERS } else { "abcdefghijklmnopqrstuvwxyzAEIOT" };
            let piece = Piece::Text(match word {
                "<l>" => char::from(self.pick(letters.as_bytes())).to_string(),
                "<name>" if self.damaged => self.pick(&["xyz", "k9", "q z"]).to_owned(),
                "<name>" => self.pick(&NAMES).to_owned(),
                "<string>" => format!("\"{}\"", self.pick(if self.damaged { &STRINGS[..1] } else { &STRINGS })),
                "<number>" => self.number(7),
                "<wild-number>" => {
                    let reach = self.pick(&[6, 12, 27, 30, 46]);
                    self.number(reach)
                }
                "<bits>" => self.digits(0..18, 2),
                _ => word.to_owned(),
            });
            self.pieces.push(Keyword::from_name(word).map_or(piece, Piece::Keyword));
            if self.rng.u8(..12) == 0 {
                self.pieces.push(Piece::Text(" ".into()));
            }
            if self.rng.u8(..80) == 0 {
                self.pieces.push(Piece::Escaped(vec![self.rng.u8(0x10..0x16), self.rng.u8(..8)]));
            }
        }
    }

    fn damage(&mut self) {
        let stray = match self.rng.u8(..24) {
            8 => Piece::Escaped(vec![self.rng.u8(0x7F..0xA5)]),
            0..8 => Piece::Keyword(Keyword::from_token(self.rng.u8(0xA5..)).unwrap()),
            _ => Piece::Text(self.pick(&STRAYS).to_owned()),
        };
        let at = self.rng.usize(..=self.pieces.len());
        match self.rng.u8(..5) {
            _ if at == self.pieces.len() => self.pieces.push(stray),
            0 => drop(self.pieces.remove(at)),
            1 => self.pieces[at] = stray,
            2 => self.pieces.swap(at, at.saturating_sub(1)),
            3 => self.pieces.truncate(at),
            _ => self.pieces.insert(at, stray),
        }
    }
}
