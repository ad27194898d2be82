//! Joins lines, and tells a broken word from a compound by the words that the document has elsewhere.

use crate::script::is_unspaced;
use hashbrown::HashMap;
use std::borrow::Cow;
use xxhash_rust::xxh64::xxh64;

const SOFT_HYPHEN: char = '\u{ad}';
/// A document's words are counted up to this many different ones.
const MOST_WORDS: usize = 200_000;
/// After these, a hyphen stands for a part that is left out, as in "pre- and post-war".
const CONJUNCTIONS: [&str; 12] =
    ["and", "or", "und", "vnd", "oder", "bzw", "sowie", "als", "och", "og", "eller", "oraz"];
/// A shorter part of a word is too often a word by chance.
const SHORTEST_PART: usize = 3;

/// The words of a document so far.
#[derive(Default)]
pub(super) struct Lexicon {
    /// By the hash of their lower case. A compound counts whole, and by its first part with the hyphen.
    counts: HashMap<u64, u8>,
    /// How many more hyphens at line ends have proved to be in compounds than in broken words.
    lead_of_compounds: i32,
}

/// What becomes of the end of one line and the start of the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seam {
    Space,
    /// Nothing goes between them.
    Tight,
    /// The hyphen goes.
    Mended,
}

impl Lexicon {
    /// Counts the words of lines, without the parts of those that are broken.
    pub fn add<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        let mut is_rest = false;
        for line in lines {
            for word in line.split(' ').skip(usize::from(is_rest)).filter(|word| !word.ends_with(is_hyphen)) {
                let word = word.trim_matches(|c: char| !c.is_alphanumeric());
                self.count(&[word]);
                if let Some((first, rest)) = word.split_once(is_hyphen) {
                    self.count(&[first, "-"]);
                    self.count(&[first, "-", leading_word(rest)]);
                }
            }
            is_rest = ends_in_hyphen(line);
        }
    }

    fn count(&mut self, parts: &[&str]) {
        if self.counts.len() < MOST_WORDS {
            let count = self.counts.entry(key(parts)).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// How often the word with these parts has been seen.
    pub fn seen(&self, parts: &[&str]) -> u8 {
        self.counts.get(&key(parts)).copied().unwrap_or(0)
    }

    /// Ends `text` as `next` needs it to end, without adding that.
    pub fn close(&mut self, text: &mut String, next: &str) -> Seam {
        let seam = self.seam(text, next);
        match seam {
            Seam::Space => text.push(' '),
            Seam::Mended => text.truncate(text.trim_end_matches(is_hyphen).trim_end().len()),
            Seam::Tight => {}
        }
        seam
    }

    pub fn append(&mut self, text: &mut String, next: &str) {
        self.close(text, next);
        text.push_str(next);
    }

    pub fn join<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) -> String {
        let mut text = String::new();
        lines.into_iter().for_each(|line| self.append(&mut text, line));
        text
    }

    fn seam(&mut self, text: &str, next: &str) -> Seam {
        let (Some(last), Some(first)) = (text.chars().next_back(), next.chars().next()) else { return Seam::Tight };
        let stem = text.strip_suffix(last).unwrap_or(text);
        if !ends_in_hyphen(text) {
            let is_in_range = matches!(last, '-' | '–' | '—' | '/') && stem.ends_with(char::is_alphanumeric);
            let is_in_range = is_in_range || text.ends_with("://");
            return if is_in_range || is_unspaced(last) && is_unspaced(first) { Seam::Tight } else { Seam::Space };
        }
        let (left, right) = (trailing_word(stem), leading_word(next));
        let (as_word, as_compound) = (self.seen(&[left, right]), self.seen(&[left, "-", right]));
        let is_address = || stem.bytes().rev().take(100).take_while(|&it| it != b' ').any(|it| b"/@".contains(&it));
        if last == SOFT_HYPHEN {
            Seam::Mended
        } else if as_word != as_compound && !right.is_empty() {
            self.lead_of_compounds += if as_compound > as_word { 1 } else { -1 };
            if as_compound > as_word && last != '¬' { Seam::Tight } else { Seam::Mended }
        } else if last == '¬' {
            Seam::Mended
        } else if CONJUNCTIONS.contains(&right) && next[right.len()..].starts_with([' ', '.']) {
            Seam::Space
        } else if right.is_empty() || is_address() || self.looks_like_compound(left, right) {
            Seam::Tight
        } else {
            Seam::Mended
        }
    }

    /// For two parts that the document has neither as one word nor as a compound.
    fn looks_like_compound(&self, left: &str, right: &str) -> bool {
        let is_capitals = |word: &str| word.chars().all(char::is_uppercase);
        let is_word = |part: &str| part.chars().count() >= SHORTEST_PART && self.seen(&[part]) > 0;
        let starts_compounds = left.chars().count() > SHORTEST_PART && self.seen(&[left, "-"]) > 0;
        let changes_case = match right.starts_with(char::is_uppercase) {
            true => !(is_capitals(left) && is_capitals(right)),
            false => is_capitals(left) && left.chars().count() > 1,
        };
        changes_case || is_word(right) && (starts_compounds || is_word(left) && self.lead_of_compounds > 0)
    }
}

fn key(parts: &[&str]) -> u64 {
    /// Words that agree in so many bytes count as one.
    const LONGEST: usize = 48;
    let (mut bytes, mut length) = ([0; LONGEST + 4], 0);
    for c in parts.iter().flat_map(|part| part.chars()) {
        let lower = if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
        length += lower.encode_utf8(&mut bytes[length..]).len();
        if length > LONGEST {
            break;
        }
    }
    xxh64(&bytes[..length], 0)
}

/// With the signs that transcriptions of old prints use.
pub(super) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}' | '¬' | '⸗' | '⹀' | '֊' | SOFT_HYPHEN)
}

/// With the marks that sit on letters, as the e over a vowel in old German does.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}' | '\u{1dc0}'..='\u{1dff}' | '\u{e000}'..='\u{f8ff}')
}

/// Whether a line ends in the middle of a word.
pub(super) fn ends_in_hyphen(line: &str) -> bool {
    line.strip_suffix(is_hyphen).is_some_and(|stem| stem.ends_with(is_letter)) || line.ends_with(SOFT_HYPHEN)
}

pub(super) fn leading_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_letter).len()]
}

fn trailing_word(text: &str) -> &str {
    /// A text without spaces is not searched to its start for each line.
    const LONGEST: usize = 64;
    let letters = text.char_indices().rev().take(LONGEST).take_while(|&(_, c)| is_letter(c));
    &text[letters.last().map_or(text.len(), |(at, _)| at)..]
}

/// Whether a text ends as a sentence does, before any closing quotes and marks of notes.
pub(super) fn ends_sentence(text: &str) -> bool {
    let is_trailer = |c: char| c.is_numeric() || " \"'”’“»«)]」』）*†‡".contains(c);
    let (end, is_stop) = (text.trim_end_matches(is_trailer), |c| ".!?:…。！？؟۔।".contains(c));
    // In "on p. 12" the number is no mark.
    let is_cited =
        text[end.len()..].starts_with(' ') && (1..=3).contains(&trailing_word(end.trim_end_matches('.')).len());
    end.ends_with(is_stop) && !is_cited
}

/// Whether a text starts as no sentence does.
pub(super) fn starts_in_lower_case(text: &str) -> bool {
    text.trim_start_matches(['"', '\'', '“', '‘', '„', '«', '»']).starts_with(char::is_lowercase)
}

/// One line of text with single spaces, no control characters, and a soft hyphen only at its end.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    let is_odd =
        |c: char| c.is_control() || matches!(c, SOFT_HYPHEN | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    if !text.contains(is_odd) && !text.contains("  ") {
        return text.into();
    }
    let mut cleaned = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            SOFT_HYPHEN if at + c.len_utf8() < text.len() => {}
            _ if c == ' ' || is_odd(c) && c.is_whitespace() => cleaned.extend((!cleaned.ends_with(' ')).then_some(' ')),
            _ if is_odd(c) && c != SOFT_HYPHEN => cleaned.push(char::REPLACEMENT_CHARACTER),
            _ => cleaned.push(c),
        }
    }
    cleaned.trim().to_owned().into()
}
