//! Where words end among the letters of a line. Lengths are in ems.

use super::letters::{Ink, Letter};
use crate::pdf::measure::quantile;

/// The narrowest space between words.
pub(super) const SPACE: f64 = 0.14;
/// The widest space within a phrase. A typewriter's is 0.6.
pub(super) const WIDEST_SPACE: f64 = 0.7;
/// Letters that are closer than this touch, even with a space character between them.
const TOUCH: f64 = 0.02;
/// The widest letter-spacing.
const WIDEST_TRACKING: f64 = 0.8;
/// The fewest letters that make a word when they are typed with spaces between them.
const TYPED_OUT: usize = 5;

/// What lies between two letters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Space,
    /// A tab, a gutter or a much stretched space.
    Wide,
}

/// The gap after each letter but the last.
pub(super) fn gaps(letters: &[Letter]) -> Vec<Gap> {
    let widths: Vec<f64> =
        letters.windows(2).map(|pair| (pair[1].rect.x0 - pair[0].rect.x1) / pair[0].size.max(pair[1].size)).collect();
    let mut gaps = Vec::with_capacity(widths.len());
    for stretch in widths.chunk_by(|&a, &b| a > TOUCH && b > TOUCH) {
        let start = gaps.len();
        let tracking = Tracking::of(letters, start, stretch).unwrap_or_default();
        gaps.extend(stretch.iter().zip(&letters[start + 1..]).map(|(&width, next)| tracking.gap(width, next)));
    }
    gaps
}

/// The room that is added after each letter of a spaced heading.
#[derive(Default)]
struct Tracking {
    width: f64,
    /// Whether it is made of space characters.
    is_typed: bool,
}

impl Tracking {
    /// For the letters from `start` on that have gaps of these widths between them, none of them closed.
    fn of(line: &[Letter], start: usize, widths: &[f64]) -> Option<Self> {
        if widths.len() < 2 {
            return None;
        }
        let letters = &line[start..=start + widths.len()];
        let within_words = || {
            let pairs = letters.windows(2).zip(widths);
            pairs.filter(|(pair, _)| pair.iter().all(|letter| letter.first.is_alphabetic()))
        };
        let is_typed = within_words().all(|(pair, _)| pair[1].follows_space);
        let spaced = within_words().filter(|(pair, _)| is_typed || !pair[1].follows_space).map(|(_, &width)| width);
        let width = quantile(spaced.clone(), 0.4).filter(|&width| width <= WIDEST_TRACKING)?;
        let is_even = |other: f64| (other - width).abs() < SPACE;
        let is_enough = spaced.filter(|&other| is_even(other)).count() + 1 >= if is_typed { TYPED_OUT } else { 3 };
        // In "plan a or b", the gap that leads to a word of touching letters is a space, and so are its equals.
        let is_word = |letter: Option<&Letter>| letter.is_some_and(|letter| letter.first.is_alphanumeric());
        let ends_word = is_word(start.checked_sub(1).map(|at| &line[at])) && is_even(widths[0]);
        let starts_word = is_word(line.get(start + letters.len())) && is_even(widths[widths.len() - 1]);
        let is_alphabet = letters.is_sorted_by_key(|letter| letter.first) && width > SPACE;
        (is_enough && !ends_word && !starts_word && !is_alphabet).then_some(Self { width, is_typed })
    }

    fn gap(&self, width: f64, next: &Letter) -> Gap {
        // The boxes of OCR's words are too rough to overrule its spaces.
        let is_typed_space = next.follows_space && !self.is_typed && (width > TOUCH || next.ink == Ink::Hidden);
        if width > WIDEST_SPACE + 2.0 * self.width {
            Gap::Wide
        } else if is_typed_space || width > SPACE + self.width {
            Gap::Space
        } else {
            Gap::None
        }
    }
}
