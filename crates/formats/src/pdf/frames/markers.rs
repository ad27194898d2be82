//! Wide gaps that are no gutters: after the marker of an item or a note, and in a much stretched line.

use super::usual_size;
use crate::pdf::ruling::Ruling;
use crate::pdf::text::{Phrase, is_right_to_left};

/// The widest such gap, in ems.
const WIDEST_GAP: f64 = 4.0;
/// How much two sizes of type differ at least, as a ratio.
const OTHER_SIZE: f64 = 1.06;

/// What opens an item, a note or a numbered heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Bullet,
    /// A hyphen or dash, which may as well be part of a sentence.
    Dash,
    /// `2.`, `(a)`, `iv)`, `[12]` or `2.1`, with its value if that is a plain number.
    Enumerator(Option<u32>),
    /// Digits alone, which may as well number a page or a verse.
    Number(u32),
}

impl Marker {
    pub fn of(word: &str) -> Option<Self> {
        let is_bullet = |sign| matches!(sign, '•' | '·' | '*' | '∗' | '†' | '‡' | '‣' | '■'..='◿' | '✓'..='➿' | '\u{f021}'..='\u{f0ff}');
        let inner = word.trim_start_matches(['(', '[']).trim_end_matches(['.', ')', ']']);
        let is_number = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_roman =
            inner.len() <= 4 && ["ivx", "IVX"].iter().any(|digits| inner.chars().all(|c| digits.contains(c)));
        let is_letter = inner.chars().count() == 1 && inner.chars().all(char::is_alphabetic);
        if inner.is_empty() {
            None
        } else if inner.chars().all(is_bullet) {
            Some(Self::Bullet)
        } else if matches!(word, "-" | "–" | "—" | "−") {
            Some(Self::Dash)
        } else if is_number(word) {
            word.parse().ok().map(Self::Number)
        } else if inner.split('.').all(is_number) || (!word.ends_with(inner) && (is_roman || is_letter)) {
            Some(Self::Enumerator(inner.parse().ok()))
        } else {
            None
        }
    }

    pub fn value(self) -> Option<u32> {
        match self {
            Self::Enumerator(value) => value,
            Self::Number(value) => Some(value),
            Self::Bullet | Self::Dash => None,
        }
    }
}

/// What is usual on a page.
pub(super) struct Setting {
    pub body_size: f64,
    /// Those of all phrases, from the top.
    baselines: Vec<f64>,
}

impl Setting {
    pub fn of(phrases: &[Phrase]) -> Self {
        let mut baselines: Vec<f64> = phrases.iter().map(|phrase| phrase.baseline).collect();
        baselines.sort_by(f64::total_cmp);
        // Notes may take up most of a page.
        Self { body_size: usual_size(phrases, 0.85).unwrap_or(0.0), baselines }
    }

    /// Whether a phrase is in the page's first or last row and apart from the next, as a running head is.
    pub fn is_at_edge(&self, phrase: &Phrase) -> bool {
        let count_above = |ems: f64| self.baselines.partition_point(|&y| y < phrase.baseline + ems * phrase.size);
        let (above, not_below) = (count_above(-0.6), count_above(0.6));
        (above == 0 && count_above(1.5) == not_below)
            || (not_below == self.baselines.len() && count_above(-1.5) == above)
    }

    /// Whether a number belongs to the text after it, as that of a note or a heading does.
    fn is_numbered(&self, number: &Phrase, text: &Phrase) -> bool {
        let is_alike = number.size.max(text.size) < OTHER_SIZE * number.size.min(text.size);
        let is_larger = text.size > 1.15 * self.body_size;
        let stands_out = OTHER_SIZE * text.size < self.body_size || text.bold_letters > text.regular_letters;
        is_alike && (is_larger || (stands_out && !self.is_at_edge(text)))
    }
}

/// Joins the phrases that are drawn one after another as parts of one line.
pub(super) fn join(phrases: Vec<Phrase>, page: &Setting, ruling: &Ruling) -> Vec<Phrase> {
    let mut joins_last = Vec::with_capacity(phrases.len());
    let goes_on = |a: &Phrase, b: &Phrase| {
        a.is_level_with(b) && (0.0..WIDEST_GAP).contains(&a.gap_to(b)) && !ruling.parts(a.rect, b.rect)
    };
    for row in phrases.chunk_by(goes_on) {
        let is_marked = matches!(row, [marker, text, ..] if marks(marker, text, page));
        let is_stretched = is_stretched(&row[usize::from(is_marked)..]);
        joins_last.extend((0..row.len()).map(|at| at > 0 && (is_stretched || (at == 1 && is_marked))));
    }
    let mut joined: Vec<Phrase> = Vec::with_capacity(phrases.len());
    for (phrase, joins_last) in phrases.into_iter().zip(joins_last) {
        match joined.last_mut().filter(|_| joins_last) {
            Some(last) => last.join(phrase),
            None => joined.push(phrase),
        }
    }
    joined
}

fn marks(marker: &Phrase, text: &Phrase, page: &Setting) -> bool {
    let comes_first = marker.rect.x0 < text.rect.x0 || text.text.chars().any(is_right_to_left);
    comes_first
        && match Marker::of(&marker.text) {
            _ if marker.is_note_mark() || marker.is_superscript_to(text) => true,
            Some(Marker::Number(_)) => page.is_numbered(marker, text),
            Some(_) => text.text.chars().any(char::is_alphabetic),
            None => false,
        }
}

/// Whether they are single words with equal gaps, as justifying a line with few words leaves them.
fn is_stretched(row: &[Phrase]) -> bool {
    let [first, second, _, ..] = row else { return false };
    let words = row.iter().filter(|word| !word.text.contains(' ') && word.text.chars().any(char::is_alphabetic));
    2 * words.count() > row.len()
        && row.windows(2).all(|pair| (pair[0].gap_to(&pair[1]) - first.gap_to(second)).abs() < 0.1)
}
