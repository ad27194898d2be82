//! Between the order in which Hebrew and Arabic are seen, from the left, and that in which they are read.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::char::is_combining_mark;

const OPENERS: &str = "([{";
const CLOSERS: &str = ")]}";

/// Hebrew, Arabic and their neighbours in Unicode.
pub(in crate::pdf) fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}')
}

/// Whether most of the letters are of such a script.
pub(in crate::pdf) fn reads_from_the_right<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters = texts.flat_map(str::chars);
    let from_the_right = letters.clone().filter(|&letter| is_right_to_left(letter)).count();
    from_the_right > 0 && 2 * from_the_right > letters.filter(|letter| letter.is_alphabetic()).count()
}

/// Turns either order into the other, as Unicode's bidirectional algorithm undoes itself on ordinary text.
pub(super) fn reordered(text: &str, from_the_right: bool) -> String {
    // A vowel sign takes the direction of what precedes it, which in one of the orders is not its letter.
    let stand_in = |letter| if is_right_to_left(letter) && is_combining_mark(letter) { 'א' } else { letter };
    let stand_ins: String = text.chars().map(stand_in).collect();
    let info = ParagraphBidiInfo::new(&stand_ins, Some(if from_the_right { Level::rtl() } else { Level::ltr() }));
    let levels = info.reordered_levels_per_char(0..stand_ins.len());
    let letters: Vec<char> = text.chars().collect();
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    let mut placed: Vec<Placed> =
        order.into_iter().map(|at| Placed { letter: letters[at], is_reversed: levels[at].is_rtl() }).collect();
    if has_mirrored_brackets(&placed) {
        placed.iter_mut().filter(|it| it.is_reversed).for_each(|it| it.letter = mirrored(it.letter));
    }
    placed.iter().map(|it| it.letter).collect()
}

struct Placed {
    letter: char,
    is_reversed: bool,
}

/// Some programs name a bracket by its shape and others by its meaning. One that opens follows a space.
fn has_mirrored_brackets(text: &[Placed]) -> bool {
    let is_gap = |at: Option<usize>| at.and_then(|at| text.get(at)).is_none_or(|it| it.letter == ' ');
    let mut right_less_wrong = 0;
    for (at, bracket) in text.iter().enumerate().filter(|(_, it)| it.is_reversed) {
        let stands_first = i32::from(is_gap(at.checked_sub(1))) - i32::from(is_gap(Some(at + 1)));
        let opens = i32::from(OPENERS.contains(bracket.letter)) - i32::from(CLOSERS.contains(bracket.letter));
        right_less_wrong += stands_first * opens;
    }
    right_less_wrong < 0
}

fn mirrored(letter: char) -> char {
    let mut pairs = OPENERS.chars().zip(CLOSERS.chars()).chain(CLOSERS.chars().zip(OPENERS.chars()));
    pairs.find_map(|(bracket, twin)| (bracket == letter).then_some(twin)).unwrap_or(letter)
}
