//! Letters into phrases: words that are drawn one after another along a baseline, with ordinary spaces between them.

use super::bidi::{is_right_to_left, reads_from_the_right, reordered};
use super::letters::{Ink, Letter, Letters, OVERPRINT};
use super::spacing::{Gap, SPACE, WIDEST_SPACE, gaps};
use super::{Direction, spelling};
use crate::pdf::measure::{gap_between, quantile};
use crate::pdf::ruling::Ruling;
use hayro_interpret::kurbo::Rect;

/// The widest gap that may yet be a space, in a heading with the widest letter-spacing. In ems.
const REACH: f64 = 2.3;

/// Part of a line, or a whole one, on the page turned so that it runs to the right.
#[derive(Clone)]
pub(in crate::pdf) struct Phrase {
    /// From left to right, whatever the script.
    pub text: String,
    pub rect: Rect,
    pub baseline: f64,
    /// That of its font, which small capitals and superscripts fall short of.
    pub size: f64,
    /// That of most of its letters.
    pub usual_size: f64,
    pub letters: usize,
    pub bold_letters: usize,
    pub regular_letters: usize,
    /// Whether OCR has put a space before it, however close the last word is.
    follows_space: bool,
}

impl Letters {
    /// The phrases that run in one direction, in the order in which they are drawn. The letters must be finished.
    pub fn phrases(&mut self, direction: Direction, ruling: &Ruling) -> Vec<Phrase> {
        let start = self.letters.partition_point(|letter| letter.direction < direction);
        let end = self.letters.partition_point(|letter| letter.direction <= direction);
        let mut phrases = Vec::new();
        for line in self.letters[start..end].chunk_by_mut(goes_on) {
            let is_drawn_backwards = line.iter().any(|letter| is_right_to_left(letter.first))
                && !line.is_sorted_by(|a, b| a.rect.x0 <= b.rect.x0);
            if is_drawn_backwards {
                line.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
                line.iter_mut().for_each(|letter| letter.follows_space = false);
            }
            let (gaps, mut first) = (gaps(line), 0);
            for last in 0..line.len() {
                let ends = match gaps.get(last) {
                    Some(Gap::None) => false,
                    Some(Gap::Space) => ruling.parts(line[last].rect, line[last + 1].rect),
                    Some(Gap::Wide) | None => true,
                };
                if ends {
                    phrases.push(Phrase::new(&line[first..=last], &gaps[first..last], &self.text));
                    first = last + 1;
                }
            }
        }
        without_copies(phrases)
    }
}

fn goes_on(last: &Letter, next: &Letter) -> bool {
    let size = last.size.max(next.size);
    let is_close = |gap: f64| (-0.8 * size..REACH * size).contains(&gap);
    let may_go_left = is_right_to_left(last.first) || is_right_to_left(next.first);
    // A drop capital is no part of a line.
    (last.is_level_with(next) && size < 2.1 * last.size.min(next.size))
        && (is_close(next.rect.x0 - last.rect.x1) || (may_go_left && is_close(last.rect.x0 - next.rect.x1)))
}

/// Whether type of one size and baseline is a superscript to type of another.
fn is_raised(size: f64, baseline: f64, base_size: f64, base_baseline: f64) -> bool {
    size < 0.9 * base_size && base_baseline - baseline > 0.15 * base_size
}

impl Phrase {
    fn new(letters: &[Letter], gaps: &[Gap], all_text: &str) -> Self {
        let is_above =
            |letter: &Letter, base: &Letter| is_raised(letter.size, letter.baseline, base.size, base.baseline);
        // The mark of a note comes before the text that shows it to be raised.
        let mut base = letters.iter().take(6).find(|letter| is_above(&letters[0], letter)).unwrap_or(&letters[0]);
        let mut text = String::with_capacity(letters.len() + letters.len() / 4);
        for (letter, gap) in letters.iter().zip([Gap::None].iter().chain(gaps)) {
            if *gap == Gap::Space {
                text.push(' ');
            }
            let own = all_text[letter.text.clone()].trim_matches(' ');
            if is_above(letter, base) {
                text.extend(own.chars().map(spelling::raised));
                continue;
            } else if own.len() > letter.first.len_utf8() && own.chars().any(is_right_to_left) {
                text.push_str(&reordered(own, reads_from_the_right([own].into_iter())));
            } else {
                text.push_str(own);
            }
            // What follows a subscript is not raised for that.
            if letter.size >= 0.9 * base.size || letter.baseline <= base.baseline {
                base = letter;
            }
        }
        let sizes = letters.iter().map(|letter| letter.size);
        let is_even = sizes.clone().all(|size| size == base.size);
        let size_at = |share| if is_even { None } else { quantile(sizes.clone(), share) }.unwrap_or(base.size);
        let size = size_at(0.9);
        let count = |bold| letters.iter().filter(|letter| letter.bold == Some(bold)).count();
        Self {
            text,
            rect: letters.iter().fold(base.rect, |all, letter| all.union(letter.rect)),
            baseline: letters.iter().find(|letter| letter.size == size).unwrap_or(base).baseline,
            size,
            usual_size: size_at(0.5),
            letters: letters.len(),
            bold_letters: count(true),
            regular_letters: count(false),
            follows_space: letters[0].follows_space && letters[0].ink == Ink::Hidden,
        }
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < 0.6 * self.size.max(other.size)
    }

    pub fn is_superscript_to(&self, base: &Self) -> bool {
        self.letters <= 4 && is_raised(self.size, self.baseline, base.size, base.baseline)
    }

    /// Whether it is nothing but superscript digits.
    pub fn is_note_mark(&self) -> bool {
        self.text.chars().all(|letter| spelling::lowered(letter).is_some())
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The room between the two, in ems.
    pub fn gap_to(&self, other: &Self) -> f64 {
        gap_between(self.rect, other.rect) / self.size.max(other.size)
    }

    /// Whether no more than a space lies between the two.
    pub fn adjoins(&self, other: &Self) -> bool {
        self.gap_to(other) <= WIDEST_SPACE
    }

    pub fn words(&self) -> usize {
        let ideographs = self.text.chars().filter(|&letter| spelling::is_ideographic(letter)).count();
        self.text.split(' ').count() + ideographs / 2
    }

    /// Takes in a phrase that stands beside it.
    pub fn join(&mut self, mut right: Self) {
        if right.rect.x0 < self.rect.x0 {
            std::mem::swap(self, &mut right);
        }
        let (is_mark, has_mark) = (self.is_superscript_to(&right), right.is_superscript_to(self));
        if is_mark {
            self.text = self.text.chars().map(spelling::raised).collect();
        }
        if right.follows_space || self.gap_to(&right) > SPACE {
            self.text.push(' ');
        }
        self.text.extend(right.text.chars().map(|letter| if has_mark { spelling::raised(letter) } else { letter }));
        if is_mark || (!has_mark && right.letters > self.letters) {
            (self.baseline, self.size, self.usual_size) = (right.baseline, right.size, right.usual_size);
        }
        self.rect = self.rect.union(right.rect);
        self.letters += right.letters;
        self.bold_letters += right.bold_letters;
        self.regular_letters += right.regular_letters;
    }

    /// Puts a whole line's text in the order in which it is read. Says whether it opens with the number of a note,
    /// which becomes a word of plain digits.
    pub fn put_in_reading_order(&mut self, from_the_right: bool) -> bool {
        if from_the_right || self.text.chars().any(is_right_to_left) {
            self.text = reordered(&self.text, from_the_right);
        }
        let number: String = self.text.chars().map_while(spelling::lowered).collect();
        if !number.is_empty() {
            let rest = self.text.trim_start_matches(|letter| spelling::lowered(letter).is_some()).trim_start();
            let space = if rest.is_empty() || rest.starts_with([')', '.']) { "" } else { " " };
            self.text = format!("{number}{space}{rest}");
        }
        !number.is_empty()
    }
}

/// Leaves out each phrase that goes over an earlier one, as when a whole paragraph is drawn twice.
fn without_copies(mut phrases: Vec<Phrase>) -> Vec<Phrase> {
    /// More phrases with one text than a row of a table has.
    const LONGEST_ROW: usize = 64;
    let mut order: Vec<usize> = (0..phrases.len()).collect();
    order.sort_by(|&a, &b| {
        phrases[a].text.cmp(&phrases[b].text).then(phrases[a].baseline.total_cmp(&phrases[b].baseline))
    });
    let mut is_copy = vec![false; phrases.len()];
    for (place, &at) in order.iter().enumerate() {
        let (own, reach) = (&phrases[at], OVERPRINT * phrases[at].size);
        let is_alike =
            |&&other: &&usize| phrases[other].text == own.text && own.baseline - phrases[other].baseline <= reach;
        let mut alike = order[..place].iter().rev().take(LONGEST_ROW).take_while(is_alike);
        let Some(&twin) =
            alike.find(|&&other| !is_copy[other] && (phrases[other].rect.x0 - own.rect.x0).abs() <= reach)
        else {
            continue;
        };
        let is_seen = |phrase: &Phrase| phrase.bold_letters + phrase.regular_letters > 0;
        let is_shifted = own.rect.origin().distance(phrases[twin].rect.origin()) > 0.001 * own.size;
        let is_bold = is_shifted && is_seen(own) && is_seen(&phrases[twin]);
        let original = &mut phrases[at.min(twin)];
        if is_bold {
            (original.bold_letters, original.regular_letters) = (original.letters, 0);
        }
        is_copy[at.max(twin)] = true;
    }
    phrases.into_iter().zip(is_copy).filter_map(|(phrase, is_copy)| (!is_copy).then_some(phrase)).collect()
}
