//! What a character says of how its script is written.

/// Hebrew, Arabic, Syriac, Thaana, N'Ko and their neighbours, with their presentation forms.
pub(crate) fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// Han, kana and their punctuation.
pub(crate) fn is_chinese_or_japanese(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}')
        || matches!(c, '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

pub(crate) fn is_hangul(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7af}')
}

/// Mongolian and Manchu, whose columns follow each other to the right.
pub(crate) fn is_mongolian(c: char) -> bool {
    matches!(c, '\u{1800}'..='\u{18af}')
}

/// Whether words are written without spaces, so that none goes between two lines. Thai, Lao, Tibetan, Burmese and
/// Khmer are too.
pub(crate) fn is_unspaced(c: char) -> bool {
    is_chinese_or_japanese(c) || matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}
