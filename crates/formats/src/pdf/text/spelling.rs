//! The characters that a glyph stands for.

use hayro_interpret::font::Glyph;
use hayro_interpret::hayro_cmap::BfString;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';
const DIGITS: &str = "0123456789+-−";
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";

/// Appends the text of a glyph.
pub(super) fn spell(glyph: &Glyph, text: &mut String) {
    match glyph.as_unicode() {
        Some(BfString::Char(letter)) if !letter.is_control() || letter.is_whitespace() => push_plain(letter, text),
        Some(BfString::String(letters)) => letters.chars().for_each(|letter| push_plain(letter, text)),
        _ => text.push(guess(glyph)),
    }
}

/// For a glyph whose font does not say what it is.
fn guess(glyph: &Glyph) -> char {
    match (glyph, char::from_u32(glyph.char_code())) {
        (Glyph::Outline(shape), _) if shape.glyph_id().to_u32() != 0 && shape.outline().is_empty() => ' ',
        // TeX's bitmap fonts name no glyph, but keep to ASCII.
        (Glyph::Type3(_), Some(code @ ' '..='~')) => code,
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// Appends a character as a person would type it, and not as a font encodes its shape.
pub(super) fn push_plain(letter: char, text: &mut String) {
    match letter {
        ' '..='~' => text.push(letter),
        _ if letter.is_whitespace() => text.push(' '),
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {}
        _ if letter.is_control() => {}
        // Kangxi radicals, which share their glyphs with ideographs.
        '\u{2f00}'..='\u{2fd5}' => decompose_compatible(letter, |plain| text.push(plain)),
        // Ligatures, and the presentation forms of Hebrew and Arabic. A vowel sign comes with a space to sit on.
        '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => text.extend(letter.nfkc().skip_while(|&c| c == ' ')),
        // Adobe's private codes for old-style figures and small capitals.
        '\u{f730}'..='\u{f739}' | '\u{f761}'..='\u{f77a}' => text.push(char::from(letter as u8)),
        // Word's private codes for its note mark and bullets, in Symbol and Wingdings.
        '\u{f02a}' => text.push('*'),
        '\u{f0b7}' => text.push('•'),
        '\u{f0a7}' => text.push('▪'),
        '\u{f020}' => text.push(' '),
        _ => text.push(letter),
    }
}

fn translated(letter: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find_map(|(from, to)| (from == letter).then_some(to))
}

/// A digit or sign as a superscript, so that the mark of note 3 does not make 20113 of the year 2011.
pub(super) fn raised(letter: char) -> char {
    translated(letter, DIGITS, RAISED_DIGITS).unwrap_or(letter)
}

/// The digit that a superscript stands for.
pub(super) fn lowered(letter: char) -> Option<char> {
    translated(letter, RAISED_DIGITS, DIGITS).filter(char::is_ascii_digit)
}

/// Chinese and Japanese, which are written without spaces.
pub(in crate::pdf) fn is_ideographic(letter: char) -> bool {
    matches!(letter, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}
