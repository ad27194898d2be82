//! The marks of notes and the bullets and numbers of lists.

use std::ops::Range;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// A longer number is a year or a sum.
const MOST_DIGITS: usize = 3;

/// The mark that a text starts with.
#[derive(Debug, PartialEq)]
pub(super) struct Mark<'a> {
    /// Without brackets, and in plain digits.
    pub name: String,
    pub printed: &'a str,
    pub rest: &'a str,
}

/// A place in a text that may refer to a note.
#[derive(Debug, PartialEq)]
pub(super) struct Reference {
    pub name: String,
    /// With the space before it.
    pub range: Range<usize>,
    /// Whether it is set as only a mark would be. Otherwise it may well be an ordinary number.
    pub is_sure: bool,
}

pub(super) fn is_bullet(c: char) -> bool {
    // The last two are the bullets of Word's Symbol and Wingdings fonts.
    matches!(c, '•' | '◦' | '▪' | '▫' | '‣' | '⁃' | '●' | '○' | '■' | '□' | '➢' | '➤' | '►' | '\u{f0b7}' | '\u{f0a7}')
}

fn is_symbol(c: char) -> bool {
    matches!(c, '*' | '∗' | '†' | '‡')
}

fn is_superscript(c: char) -> bool {
    !c.is_ascii() && SUPERSCRIPTS.contains(&c)
}

/// The mark that starts a note or an item: `12`, `12.`, `¹²`, `[12]`, `(a)`, `iv)` or `*)`, with text after it.
pub(super) fn leading_mark(text: &str) -> Option<Mark<'_>> {
    let mark = mark_at(text)?;
    let is_set_off = mark.rest.is_empty() || mark.rest.starts_with(' ');
    let touches_word = mark.rest.starts_with(|c: char| c.is_uppercase() || "“‘„«\"".contains(c));
    let is_plain_number = mark.printed.starts_with(|c: char| c.is_ascii_digit()) && !mark.printed.ends_with(')');
    let rest = mark.rest.strip_prefix(". ").filter(|_| is_plain_number);
    match rest {
        Some(rest) => Some(Mark { printed: &text[..=mark.printed.len()], rest, ..mark }),
        None if is_set_off || touches_word || !is_plain_number => Some(Mark { rest: mark.rest.trim_start(), ..mark }),
        None => None,
    }
}

/// What is shaped like a mark at the start of a text, whatever follows.
fn mark_at(text: &str) -> Option<Mark<'_>> {
    let inner = text.strip_prefix(['(', '[']).unwrap_or(text);
    let kinds: [fn(char) -> bool; 4] = [|c| c.is_ascii_digit(), is_superscript, is_symbol, |c| c.is_ascii_lowercase()];
    let after = inner.trim_start_matches(kinds.into_iter().find(|&is_of_kind| inner.starts_with(is_of_kind))?);
    let (sign, rest) = (&inner[..inner.len() - after.len()], after.strip_prefix([')', ']']).unwrap_or(after));
    let (is_opened, is_closed) = (inner.len() < text.len(), rest.len() < after.len());
    let is_letters = sign.starts_with(|c: char| c.is_ascii_lowercase());
    let is_numeral = sign.len() == 1 || sign.chars().all(|c| "ivx".contains(c));
    if sign.chars().count() > MOST_DIGITS || is_opened && !is_closed || is_letters && !(is_closed && is_numeral) {
        return None;
    }
    let plain = |c: char| match SUPERSCRIPTS.iter().position(|&it| it == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if c == '∗' => '*',
        None => c,
    };
    Some(Mark { name: sign.chars().map(plain).collect(), printed: &text[..text.len() - rest.len()], rest })
}

/// The places in `text`, from the byte `from` on, that may refer to notes.
pub(super) fn references(text: &str, from: usize) -> Vec<Reference> {
    let (mut found, mut done) = (Vec::new(), from);
    let mut previous = text[..from].chars().next_back();
    for (at, c) in text[from..].char_indices().map(|(at, c)| (from + at, c)) {
        let may_start = match c {
            '0'..='9' => !previous.is_some_and(|it| it.is_ascii_digit()),
            'a'..='z' => previous == Some(' ') && text[at + 1..].starts_with(')'),
            _ => matches!(c, '(' | '[') || (is_symbol(c) || is_superscript(c)) && previous != Some(c),
        };
        previous = Some(c);
        if may_start
            && at >= done
            && let Some(reference) = reference_at(text, at, from)
        {
            done = reference.range.end;
            found.push(reference);
        }
    }
    found
}

fn reference_at(text: &str, at: usize, from: usize) -> Option<Reference> {
    let mut mark = mark_at(&text[at..])?;
    let before = text[..at].strip_suffix(' ').filter(|_| at > from).unwrap_or(&text[..at]);
    let is_spaced = before.len() < at;
    if !is_spaced && mark.printed.starts_with(|c: char| c.is_ascii_digit()) && mark.printed.ends_with([')', ']']) {
        // The bracket closes what the mark is in.
        mark.printed = &mark.printed[..mark.name.len()];
    }
    let end = at + mark.printed.len();
    let is_plain_number = mark.printed.bytes().all(|it| it.is_ascii_digit());
    let is_sure = match is_plain_number {
        true => follows_as_mark(before, is_spaced, &text[end..])?,
        false => !is_spaced || !mark.printed.contains(|c: char| c.is_ascii_alphanumeric()),
    };
    (!before.is_empty()).then_some(Reference { name: mark.name, range: before.len()..end, is_sure })
}

/// Whether a plain number is surely a mark, by what is around it; `None` if it surely is none.
fn follows_as_mark(before: &str, is_spaced: bool, after: &str) -> Option<bool> {
    let stem = before.trim_end_matches(|c: char| ".,;:!?)]\"'”’“»«…。，".contains(c));
    let is_punctuated = stem.len() < before.len();
    let goes_on = after.starts_with(|c: char| c.is_ascii_alphanumeric() || "%/-".contains(c))
        || after.strip_prefix(['.', ',', ':']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let word_length = stem.chars().rev().take(MOST_DIGITS + 1).take_while(|c| c.is_alphanumeric()).count();
    // As in "p. 12" and "3.12".
    let follows_abbreviation = &before[stem.len()..] == "." && word_length <= MOST_DIGITS;
    match stem.ends_with(char::is_numeric) {
        _ if goes_on || !stem.ends_with(char::is_alphanumeric) => None,
        _ if is_spaced => (is_punctuated && !follows_abbreviation).then_some(false),
        true if before.len() - stem.len() == 1 && before.ends_with(['.', ',', ':']) => Some(false),
        _ => Some(!follows_abbreviation || word_length > 1),
    }
}
