//! One listing, saved in every way that people save them.

pub fn hard_wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| line.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>();
    text.lines().flat_map(wrap).map(|row| row + "\n").collect()
}

/// Outside strings and comments.
fn lower_case_keywords(text: &str) -> String {
    let lower = |code: &str| {
        let words = code.split_inclusive(|c: char| !c.is_ascii_alphabetic());
        let long = |word: &str| word.chars().filter(char::is_ascii_alphabetic).count() > 1;
        words.map(|word| if long(word) { word.to_lowercase() } else { word.to_owned() }).collect::<String>()
    };
    let line = |line: &str| {
        let (code, comment) = line.split_once("REM").map_or((line, String::new()), |(a, b)| (a, format!("rem{b}")));
        let parts: Vec<String> =
            code.split('"').enumerate().map(|(i, part)| if i % 2 == 0 { lower(part) } else { part.into() }).collect();
        parts.join("\"") + &comment + "\n"
    };
    text.lines().map(line).collect()
}

fn curly(text: &str) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    text.chars().map(|c| if c == '"' { quotes.next().unwrap() } else { c }).collect::<String>().replace('\'', "’")
}

/// `text` has only Latin-1 characters, and no variable longer than a letter.
pub fn saved_forms(text: &str) -> Vec<(String, Vec<u8>)> {
    let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect::<String>();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let windows = |c| "‘’“”".chars().position(|known| known == c).map_or(c as u8, |index| 0x91 + index as u8);
    let texts = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("no last newline", text.trim_end().to_owned()),
        ("Ctrl-Z", format!("{text}\x1A")),
        ("BOM", marked.clone()),
        ("tabs", each_line(&|line| format!("\t{}", line.replacen(' ', "\t", 1)))),
        ("no-break spaces", text.replace(' ', "\u{A0}")),
        ("curly quotes", curly(text)),
        ("blank lines", text.replace('\n', "\n\n \n")),
        ("lower case", lower_case_keywords(text)),
        ("padded numbers", each_line(&|line| format!("{}{line}", " ".repeat(4 - line.find(' ').unwrap())))),
        ("reversed", text.lines().rev().map(|line| format!("{line}\n")).collect()),
        ("title", format!("My Game\n{text}")),
        ("title in capitals", format!("RUN FOR IT! (c) 1983\n====================\n\n{text}")),
        ("numbered title", format!("15 Puzzle\n\n{text}")),
        ("long title", format!("20-Liner BASIC puzzle{}\n{text}", ", and more".repeat(12))),
        ("fence", format!("```basic\n{text}```\n")),
        ("Markdown", format!("# Game\n\n1. Type it in.\n2. Run it.\n\n```\n{text}```\n\nType:\n\n```\nRUN\n```\n")),
        ("HTML block", format!("<pre>\n{text}</pre>\n")),
        ("forum post", format!("Try this:\n[code]\n{text}[/code]\n")),
        ("quoted", format!("You wrote:\n{}", each_line(&|line| format!("> {line}")))),
        ("quoted and wrapped", hard_wrapped(text, 32).lines().map(|row| format!("> {row}\n")).collect()),
        ("indented and wrapped", hard_wrapped(text, 32).lines().map(|row| format!("    {row}\n")).collect()),
        ("wrapped and double-spaced", hard_wrapped(text, 32).replace('\n', "\n\n")),
        ("two files joined", format!("\u{FEFF}My Game\n\u{FEFF}{text}")),
        ("everything", format!("My Game\n\n```\n{}```\n", hard_wrapped(&curly(text), 32)).replace('\n', "\r\n")),
    ];
    let mut forms: Vec<(String, Vec<u8>)> = texts.map(|(name, text)| (name.to_owned(), text.into_bytes())).into();
    forms.push(("UTF-16LE".into(), utf16(&marked, u16::to_le_bytes)));
    forms.push(("UTF-16BE".into(), utf16(&marked, u16::to_be_bytes)));
    forms.push(("UTF-16 with no mark".into(), utf16(text, u16::to_le_bytes)));
    forms.push(("Latin-1".into(), text.replace(' ', "\u{A0}").chars().map(|c| c as u8).collect()));
    forms.push(("Windows-1252".into(), curly(text).chars().map(windows).collect()));
    for title in [
        "3D MAZE",
        "15 PUZZLE",
        "48K Spectrum",
        "1984-03-01",
        "100% BASIC",
        "20 LINES OF BASIC",
        "1984 by me",
        "1) The listing",
        "DATABASE",
        "LISTING 1",
    ] {
        forms.extend(["\n", "\n\n"].map(|gap| (format!("{title:?}{gap:?}"), format!("{title}{gap}{text}").into())));
    }
    for remark in ["THE END", "Have fun!", "0 OK, 0:1", "3 people like this"] {
        forms.extend(["", "\n"].map(|gap| (format!("{gap:?}{remark:?}"), format!("{text}{gap}{remark}\n").into())));
    }
    for width in 20..=80 {
        let wrapped = hard_wrapped(text, width);
        let lower = hard_wrapped(&lower_case_keywords(text), width);
        let trimmed: String = wrapped.lines().map(|row| format!("{}\n", row.trim_end())).collect();
        // A row that lost one space and holds one `£` is just what wrapping by bytes gives.
        let like_bytes = trimmed.lines().any(|row| !row.is_ascii() && row.len() == width);
        let trimmed = if like_bytes { wrapped.clone() } else { trimmed };
        let unbroken = hard_wrapped(&text.replace(' ', "\u{A0}"), width);
        for (how, text) in
            [("", wrapped), (" in lower case", lower), (" and trimmed", trimmed), (" unbroken", unbroken)]
        {
            forms.push((format!("wrapped at {width}{how}"), text.into_bytes()));
        }
    }
    forms
}
