//! What a block's text looks like, and its words, in any script.

use std::sync::LazyLock;

/// What the first or last character of a text is.
pub(super) const MARKS: &[&str] =
    &["digit", "capital", "letter", "stop", "comma", "colon", "hyphen", "bracket", "other"];

/// Counts of a text's characters. Space is no character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub characters: u32,
    pub words: u32,
    pub digits: u32,
    pub capitals: u32,
    pub punctuation: u32,
}

/// What one character adds to a [`Shape`].
#[derive(Clone, Copy)]
struct Character {
    is_seen: bool,
    is_ideograph: bool,
    is_digit: bool,
    is_capital: bool,
    is_punctuation: bool,
}

/// Looking a character up takes no branch, where working it out takes several that are hard to predict.
static LATIN_1: LazyLock<[Character; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| Character::of((code as u8).into())));

impl Character {
    fn of(c: char) -> Self {
        let (is_seen, is_digit) = (!c.is_whitespace(), c.is_numeric());
        let is_punctuation = is_seen && !is_digit && !is_letter(c);
        Self { is_seen, is_ideograph: is_ideograph(c), is_digit, is_capital: c.is_uppercase(), is_punctuation }
    }
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let (mut shape, mut in_word, latin_1) = (Self::default(), false, &*LATIN_1);
        for c in text.chars() {
            let own = latin_1.get(c as usize).copied().unwrap_or_else(|| Character::of(c));
            shape.characters += u32::from(own.is_seen);
            shape.words += u32::from(own.is_seen & (!in_word | own.is_ideograph));
            shape.digits += u32::from(own.is_digit);
            shape.capitals += u32::from(own.is_capital);
            shape.punctuation += u32::from(own.is_punctuation);
            in_word = own.is_seen;
        }
        shape
    }

    /// A count as a percentage of the characters; NaN without any.
    pub fn percent(self, count: u32) -> f64 {
        100.0 * f64::from(count) / f64::from(self.characters)
    }
}

/// Marks count, or words in Indic scripts and in decomposed Latin would fall apart.
fn is_letter(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { unicode_ident::is_xid_continue(c) && !c.is_numeric() }
}

/// Whether it is of a script that puts no space between words: Thai, Lao, Burmese, Khmer, kana or Han.
fn is_ideograph(c: char) -> bool {
    matches!(c as u32, 0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3040..=0x30FF | 0x3400..=0x9FFF | 0x20000..=0x323AF)
}

/// A position in [`MARKS`].
pub(super) fn mark(c: char) -> usize {
    match c {
        _ if c.is_numeric() => 0,
        _ if c.is_uppercase() => 1,
        _ if is_letter(c) => 2,
        '.' | '!' | '?' | '。' | '।' | '؟' => 3,
        ',' | ';' | '、' | '，' | '،' => 4,
        ':' | '：' => 5,
        '-' | '‐'..='―' | '¬' | '⸗' => 6,
        '(' | ')' | '[' | ']' | '（' | '）' => 7,
        _ => 8,
    }
}

/// Visits the pieces between the ASCII characters that are no letters. Their edges are found 64 bytes at a time, as
/// bits, which spares a mispredicted branch at each.
pub(super) fn stretches<'a>(text: &'a str, mut visit: impl FnMut(&'a str)) {
    let mut start = None;
    for (offset, bytes) in (0..).step_by(64).zip(text.as_bytes().chunks(64)) {
        let is_inside = |byte: u8| byte.is_ascii_alphabetic() | !byte.is_ascii();
        let inside = bytes.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(is_inside(byte)));
        let mut edges = inside ^ (inside << 1 | u64::from(start.is_some()));
        while edges != 0 {
            let edge = offset + edges.trailing_zeros() as usize;
            match start.take() {
                Some(start) => visit(&text[start..edge]),
                None => start = Some(edge),
            }
            edges &= edges - 1;
        }
    }
    start.into_iter().for_each(|start| visit(&text[start..]));
}

/// Visits each run of letters in lower case, until `visit` says `false`. Without spaces, two characters make a word.
pub(super) fn words(text: &str, visit: &mut dyn FnMut(&str) -> bool) {
    let mut lower = String::new();
    for run in text.split(|c| !is_letter(c)).filter(|run| !run.is_empty()) {
        let go_on = if run.bytes().all(|byte| byte.is_ascii_lowercase()) {
            visit(run)
        } else if run.chars().any(is_ideograph) && run.chars().nth(2).is_some() {
            let starts = || run.char_indices().map(|(at, _)| at).chain([run.len()]);
            starts().zip(starts().skip(2)).all(|(from, to)| visit(&run[from..to]))
        } else if run.is_ascii() {
            run.clone_into(&mut lower);
            lower.make_ascii_lowercase();
            visit(&lower)
        } else {
            visit(&run.to_lowercase())
        };
        if !go_on {
            return;
        }
    }
}

pub(super) fn first_word(text: &str, visit: &mut dyn FnMut(&str) -> bool) {
    words(text, &mut |word| {
        visit(word);
        false
    });
}

/// Each character of a script without spaces, where one may be a word.
pub(super) fn ideographs(text: &str, visit: &mut dyn FnMut(&str) -> bool) {
    _ = text.matches(is_ideograph).all(visit);
}

/// The first three letters of each longer word, which see through endings and much misspelling.
pub(super) fn stems(text: &str, visit: &mut dyn FnMut(&str) -> bool) {
    words(text, &mut |word| visit(&word[..word.char_indices().nth(3).map_or(word.len(), |(at, _)| at)]));
}

/// The form of each word with a digit in it: `9` for a digit and `a` for letters, as in `99/99/9999`.
pub(super) fn number_forms(mut text: &str, visit: &mut dyn FnMut(&str) -> bool) {
    let mut form = String::new();
    while let Some(at) = text.find(char::is_numeric) {
        let start = text[..at].trim_end_matches(|c: char| !c.is_whitespace()).len();
        let end = text[at..].find(char::is_whitespace).map_or(text.len(), |length| at + length);
        let word = &text[start..end];
        text = &text[end..];
        form.clear();
        for c in word.trim_matches(|c: char| !c.is_alphanumeric()).chars() {
            match c {
                _ if c.is_numeric() => form.push('9'),
                _ if is_letter(c) => form.extend((!form.ends_with('a')).then_some('a')),
                _ => form.push(c),
            }
        }
        visit(&form);
    }
}

/// Whether it has a day, a month and a year in figures or with the month in letters, or a year of 1500 to 2099.
pub(super) fn has_date(text: &str) -> bool {
    let bytes = text.as_bytes();
    let run = |at: usize, wanted: fn(&u8) -> bool| bytes.iter().skip(at).take_while(|byte| wanted(byte)).count();
    let is_separator = |at: usize| matches!(bytes.get(at), Some(b'/' | b'.' | b'-'));
    let starts =
        (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() && (at == 0 || !bytes[at - 1].is_ascii_digit()));
    starts.into_iter().any(|at| {
        let first = run(at, u8::is_ascii_digit);
        if first == 4 && (&b"1500"[..]..=b"2099").contains(&&bytes[at..at + 4]) {
            return true;
        }
        let month_at = at + first + 1;
        let (figures, letters) = (run(month_at, u8::is_ascii_digit), run(month_at, u8::is_ascii_alphabetic));
        let month_end = month_at + figures + letters;
        first <= 2
            && is_separator(at + first)
            && ((1..=2).contains(&figures) || (3..=9).contains(&letters))
            && bytes.get(month_end) == bytes.get(at + first)
            && matches!(run(month_end + 1, u8::is_ascii_digit), 2 | 4)
    })
}
