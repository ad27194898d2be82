//! What a block's text is recognised by on another page: its letters, and the numbers at its ends.

/// A running head is told by its start, and a paragraph by then differs from any other.
const LETTERS_READ: u32 = 80;
/// One or two letters, as in an initial, recur by chance.
const FEWEST_LETTERS: u32 = 3;
/// The share of their runs of three letters in which two readings of one text still agree.
const ALIKE: f32 = 0.6;
/// No book has more pages.
const MOST_DIGITS: usize = 5;

/// A text's runs of three letters, each hashed to a bit. Case, digits and spacing do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trigrams([u64; 4]);

impl Trigrams {
    /// `None` if the text has too few letters.
    pub fn of(text: &str) -> Option<Self> {
        let (mut bits, mut last_three, mut count) = ([0_u64; 4], 0_u64, 0);
        for letter in text.chars().filter(|c| c.is_alphabetic()).take(LETTERS_READ as usize) {
            let lower = if letter.is_ascii() { letter.to_ascii_lowercase() } else { letter.to_lowercase().next()? };
            // A character has 21 bits, so the fourth from last is shifted out but for one.
            last_three = (last_three << 21 | u64::from(lower)) & (u64::MAX >> 1);
            let bit = last_three.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
            bits[bit as usize / 64] |= 1 << (bit % 64);
            count += 1;
        }
        (count >= FEWEST_LETTERS).then_some(Self(bits))
    }

    pub fn is_like(self, other: Self) -> bool {
        let count =
            |join: fn(u64, u64) -> u64| (0..4).map(|at| join(self.0[at], other.0[at]).count_ones()).sum::<u32>();
        count(|a, b| a & b) as f32 >= ALIKE * count(|a, b| a | b) as f32
    }
}

/// The numbers that a text starts and ends with, where a page number stands beside a running head.
pub(super) fn numbers_at_ends(text: &str) -> [Option<u32>; 2] {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let (first, last) = (words.next(), words.next_back());
    // In "Page 3 of 12" it is the number in the middle that counts up.
    let is_short = words.clone().nth(2).is_none();
    let between = || is_short.then(|| words.find_map(in_digits))?;
    [first.and_then(number).or_else(between), last.and_then(number)]
}

fn number(word: &str) -> Option<u32> {
    in_digits(word).or_else(|| in_roman_numerals(word))
}

/// In European, Arabic, Persian, Devanagari or full-width digits.
fn in_digits(word: &str) -> Option<u32> {
    const ZEROS: [u32; 5] = [0x30, 0x660, 0x6f0, 0x966, 0xff10];
    let digit = |c: char| ZEROS.iter().find_map(|zero| u32::from(c).checked_sub(*zero).filter(|&digit| digit < 10));
    let is_short = word.chars().nth(MOST_DIGITS).is_none();
    is_short.then(|| word.chars().try_fold(0, |number, c| Some(10 * number + digit(c)?)))?
}

fn in_roman_numerals(word: &str) -> Option<u32> {
    /// As in `lxxxviii`. Front matter ends long before numerals get longer.
    const LONGEST: usize = 10;
    let value = |c: char| "ivxlc".find(c.to_ascii_lowercase()).map(|at| [1, 5, 10, 50, 100][at]);
    let (mut sum, mut greatest) = (0_u32, 0);
    for c in Some(word).filter(|word| word.len() <= LONGEST)?.chars().rev() {
        let value = value(c)?;
        sum = if value < greatest { sum.checked_sub(value)? } else { sum + value };
        greatest = greatest.max(value);
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::{Trigrams, numbers_at_ends};

    #[test]
    fn a_text_is_known_again_through_case_numbers_and_a_misread_letter() {
        let is_like = |a, b| Trigrams::of(a).zip(Trigrams::of(b)).is_some_and(|(a, b)| a.is_like(b));
        assert!(is_like("12 The Annals of Botany", "THE ANNALS OF BOTANY 13"));
        assert!(is_like("The Annals of Botany", "The Annals of Botauy"));
        assert!(!is_like("The Annals of Botany", "The Origin of Species"));
        assert!(!is_like("A", "A"));
    }

    #[test]
    fn page_numbers_are_read_as_they_are_printed() {
        assert_eq!(numbers_at_ends("— 17 —"), [Some(17), None]);
        assert_eq!(numbers_at_ends("Annals of Botany, vol. 3   241"), [None, Some(241)]);
        assert_eq!(numbers_at_ends("Page 3 of 12"), [Some(3), Some(12)]);
        assert_eq!(numbers_at_ends("xiv Preface"), [Some(14), None]);
        assert_eq!(numbers_at_ends("٢٣"), [Some(23), None]);
        assert_eq!(numbers_at_ends("99999999999 words"), [None, None]);
    }
}
