//! The letters of a page, in the order in which it draws them.

use super::actual::Spans;
use super::glyphs::DESCENT;
use super::{Direction, is_ideographic};
use hayro_interpret::kurbo::Rect;
use std::ops::Range;

/// How far off a copy may be that emboldens or shadows a letter, in ems.
pub(super) const OVERPRINT: f64 = 0.15;
/// How many letters back the original of a copy is sought: more than a line has.
const LONGEST_LINE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Filled,
    Stroked,
    Hidden,
}

/// What one glyph shows: a letter, or the few of a ligature.
#[derive(Clone)]
pub(super) struct Letter {
    /// Its place in [`Letters::text`].
    pub text: Range<usize>,
    pub first: char,
    pub direction: Direction,
    /// On the page turned back by `direction`, as is the baseline.
    pub rect: Rect,
    pub baseline: f64,
    pub size: f64,
    pub bold: Option<bool>,
    pub ink: Ink,
    pub follows_space: bool,
}

impl Letter {
    pub fn is_level_with(&self, other: &Self) -> bool {
        self.direction == other.direction && (self.baseline - other.baseline).abs() < 0.6 * self.size.max(other.size)
    }

    /// Whether it is the next ideograph down a column.
    fn is_beneath(&self, upper: &Self) -> bool {
        [upper, self].iter().all(|letter| is_ideographic(letter.first) && letter.direction == Direction::ACROSS)
            && (self.rect.x0 - upper.rect.x0).abs() < 0.1 * self.size
            && (0.9..1.3).contains(&((self.baseline - upper.baseline) / self.size))
    }
}

#[derive(Default)]
pub(in crate::pdf) struct Letters {
    /// The text of all letters, so that none needs a string of its own.
    pub(super) text: String,
    pub(super) letters: Vec<Letter>,
    pub(super) is_after_space: bool,
    pub(super) spans: Spans,
}

impl Letters {
    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    /// Whether no letter is further than an eighth of the page from its edge.
    pub fn keep_to_margins(&self, page: Rect) -> bool {
        let inner = page.inflate(-page.width() / 8.0, -page.height() / 8.0);
        !self.letters.iter().any(|letter| inner.contains(letter.direction.turn_back().inverse() * letter.rect.center()))
    }

    /// Mends what is drawn otherwise than it is read. Gives the directions of the text, the commonest first.
    pub fn finish(&mut self) -> Vec<Direction> {
        self.join_accents();
        self.turn_columns();
        if !self.letters.is_sorted_by_key(|letter| letter.direction) {
            self.letters.sort_by_key(|letter| letter.direction);
        }
        let mut groups: Vec<&[Letter]> = self.letters.chunk_by(|a, b| a.direction == b.direction).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups.iter().map(|group| group[0].direction).collect()
    }

    pub(super) fn text_of(&self, letter: &Letter) -> &str {
        &self.text[letter.text.clone()]
    }

    /// Adds a letter, unless it only goes over one on its line. That is how type is made bold without a bold font.
    pub(super) fn push(&mut self, mut letter: Letter) {
        letter.follows_space = std::mem::take(&mut self.is_after_space);
        let Some(at) = self.original_of(&letter) else { return self.letters.push(letter) };
        let original = &mut self.letters[at];
        let is_shifted = original.rect.origin().distance(letter.rect.origin()) > 0.001 * letter.size;
        if original.ink == Ink::Hidden {
            (original.ink, original.bold) = (letter.ink, letter.bold);
        } else if letter.ink != Ink::Hidden && (is_shifted || letter.ink != original.ink) {
            original.bold = Some(true);
        }
    }

    fn original_of(&self, copy: &Letter) -> Option<usize> {
        // The second l of "all" is less than a quarter of an em on.
        let reach = (OVERPRINT * copy.size).min(0.5 * copy.rect.width());
        if copy.rect.x0 > self.letters.last()?.rect.x0 + reach {
            return None;
        }
        let latest_first = self.letters.iter().enumerate().rev().take(LONGEST_LINE);
        latest_first.take_while(|(_, letter)| letter.is_level_with(copy)).find_map(|(at, letter)| {
            let is_same = (letter.rect.x0 - copy.rect.x0).abs() <= reach
                && (letter.baseline - copy.baseline).abs() <= OVERPRINT * copy.size
                && self.text_of(letter) == self.text_of(copy);
            is_same.then_some(at)
        })
    }

    /// Finds vertical text that is set one upright letter at a time.
    fn turn_columns(&mut self) {
        let columns = self.letters.chunk_by_mut(|upper, lower| lower.is_beneath(upper));
        for letter in columns.filter(|column| column.len() >= 3).flatten() {
            letter.direction = Direction::DOWN;
            letter.rect = Direction::DOWN.turn_back().transform_rect_bbox(letter.rect);
            letter.baseline = letter.rect.y1 - DESCENT * letter.size;
        }
    }
}
