//! Accents and vowel signs that are drawn as glyphs of their own.

use super::is_right_to_left;
use super::letters::{Letter, Letters};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The combining form of an accent that can also stand alone.
fn combining(accent: char) -> Option<char> {
    Some(match accent {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30a}',
        '˝' => '\u{30b}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        _ => return None,
    })
}

/// The mark that a letter would add to another. Marks with a width of their own, as in India's scripts, are letters.
fn mark_of(letter: &Letter) -> Option<char> {
    let floats = || letter.rect.width() < 0.05 * letter.size || letter.first < '\u{900}';
    combining(letter.first)
        .or_else(|| (letter.first >= '\u{300}' && is_combining_mark(letter.first) && floats()).then_some(letter.first))
}

impl Letters {
    /// Makes each accent part of the letter that it sits on, which may be drawn before or after it.
    pub(super) fn join_accents(&mut self) {
        let mut joined = Vec::new();
        for at in 0..self.letters.len() {
            let Some((mark, base)) = mark_of(&self.letters[at]).and_then(|mark| Some((mark, self.base_of(at)?))) else {
                continue;
            };
            let rest = self.text_of(&self.letters[at]).chars().skip(1);
            // An i loses its dot to make room for the accent.
            let dotted =
                self.text_of(&self.letters[base]).chars().map(|letter| if letter == 'ı' { 'i' } else { letter });
            let accented: String = dotted.chain([mark]).chain(rest).nfc().collect();
            self.letters[base].text = self.text.len()..self.text.len() + accented.len();
            self.letters[base].follows_space |= base > at && self.letters[at].follows_space;
            self.text.push_str(&accented);
            joined.push(at);
        }
        let mut stays = (0..).map(|at| joined.binary_search(&at).is_err());
        self.letters.retain(|_| stays.next() == Some(true));
    }

    fn base_of(&self, at: usize) -> Option<usize> {
        /// The most marks on one letter.
        const STACKED: usize = 3;
        let accent = &self.letters[at];
        let is_base = |&other: &usize| mark_of(&self.letters[other]).is_none();
        let before = (0..at).rev().take(STACKED).find(is_base);
        let after = (at + 1..self.letters.len()).take(STACKED).find(is_base);
        // A mark without width is drawn back from the end of its letter, or in Hebrew and Arabic on from the start.
        let lean = match accent.rect.width() < 0.05 * accent.size {
            true if is_right_to_left(accent.first) => 0.1,
            true => -0.1,
            false => 0.0,
        };
        let x = accent.rect.center().x + lean * accent.size;
        let distance = |other: usize| (self.letters[other].rect.center().x - x).abs();
        let bases = before.into_iter().chain(after).filter(|&other| {
            let letter = &self.letters[other];
            let reach = letter.rect.width() / 2.0 + lean.abs() * 2.0 * letter.size;
            letter.first.is_alphabetic() && letter.is_level_with(accent) && distance(other) < reach
        });
        let outside = |other: usize| distance(other) - self.letters[other].rect.width() / 2.0;
        bases.min_by(|&a, &b| outside(a).total_cmp(&outside(b)))
    }
}
