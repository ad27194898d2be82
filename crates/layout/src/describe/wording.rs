//! How a text is set and how it opens, as a reader sees at a glance.

use super::plain::position;

pub(super) const CASES: &[&str] = &["upper", "title", "sentence", "lower"];
pub(super) const OPENINGS: &[&str] =
    &["bullet", "enumerator", "section_number", "number", "word_and_number", "capital", "letter", "sign"];

/// So many words show a text's case.
const WORDS_READ: usize = 12;
/// Shorter words stay in lower case in a title.
const SHORTEST_TITLE_WORD: usize = 4;
/// A longer number is a year or an amount, and counts no items.
const MOST_COUNTING_DIGITS: usize = 3;
const BULLETS: &str = "•◦▪▫■□●○‣⁃·∙-–—*►▶➢➤✓✔❖◆";

/// A position in [`CASES`], if the text has letters that have a case.
pub(super) fn case(text: &str) -> Option<usize> {
    let is_cased = |c: &char| c.is_uppercase() || c.is_lowercase();
    let (mut capitals, mut letters, mut opens_with_capital, mut has_small_word) = (0, 0, None, false);
    for word in text.split_whitespace().take(WORDS_READ) {
        let Some(first) = word.chars().find(is_cased) else { continue };
        let length = word.chars().filter(is_cased).count();
        letters += length;
        capitals += word.chars().filter(|c| c.is_uppercase()).count();
        opens_with_capital.get_or_insert(first.is_uppercase());
        has_small_word |= first.is_lowercase() && length >= SHORTEST_TITLE_WORD;
    }
    let symbol = match opens_with_capital? {
        // Reading errors put a few small letters among capitals.
        _ if 5 * capitals >= 4 * letters => "upper",
        false => "lower",
        true if has_small_word => "sentence",
        true => "title",
    };
    position(CASES, symbol)
}

/// A position in [`OPENINGS`], unless the text is blank.
pub(super) fn opening(text: &str) -> Option<usize> {
    let mut words = text.split_whitespace();
    let (first, second) = (words.next()?, words.next());
    let start = first.chars().next()?;
    let is_followed_by_number = second.is_some_and(|word| word.starts_with(char::is_numeric));
    let symbol = match () {
        () if second.is_some() && is_bullet(start) && !first.contains(char::is_numeric) => "bullet",
        () if second.is_some() && is_enumerator(first) => "enumerator",
        () if second.is_some() && is_section_number(first) => "section_number",
        () if start.is_numeric() => "number",
        () if start.is_alphabetic() && is_followed_by_number => "word_and_number",
        () if start.is_uppercase() => "capital",
        () if start.is_alphabetic() => "letter",
        () => "sign",
    };
    position(OPENINGS, symbol)
}

/// Symbol fonts put their bullets in the private use area.
fn is_bullet(c: char) -> bool {
    BULLETS.contains(c) || ('\u{e000}'..='\u{f8ff}').contains(&c)
}

/// As in `3.`, `(b)`, `iv)` or `[12]`.
fn is_enumerator(word: &str) -> bool {
    let Some(count) = word.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']) else { return false };
    let is_letter = count.len() == 1 && count.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_roman = !count.is_empty() && count.chars().all(|c| "ivxIVX".contains(c));
    is_count(count) || is_letter || is_roman
}

/// As in `2.1` or `4.3.1.`
fn is_section_number(word: &str) -> bool {
    let word = word.trim_end_matches('.');
    word.contains('.') && word.split('.').all(is_count)
}

fn is_count(text: &str) -> bool {
    (1..=MOST_COUNTING_DIGITS).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}
