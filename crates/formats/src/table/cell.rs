//! Text and numbers as cells hold them.

use std::borrow::Cow;

/// `text` for a CSV cell, with an apostrophe in front if a spreadsheet would run it as a formula.
///
/// The block table's reader takes the apostrophe off again. Quoting is left to the CSV writer.
///
/// ```
/// assert_eq!(indubi_formats::text_cell("=A1"), "'=A1");
/// assert_eq!(indubi_formats::text_cell("-12.5"), "-12.5");
/// ```
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`text_cell`].
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that only looks guarded is guarded too, so that it comes back as it was.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['\t', '\r'])
        || bare.trim_start().starts_with(['=', '+', '-', '@']) && !bare.parse().is_ok_and(f64::is_finite)
}

/// A number as people write it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    /// Its value, and its decimal mark if it shows which that is.
    Clear(f64, Option<char>),
    /// Like `1,234`, where `mark` may set off decimals or thousands.
    Ambiguous { mark: char, as_decimal: f64, as_thousands: f64 },
}

impl Number {
    /// Reads a trimmed cell. NaN and infinity are not numbers.
    pub fn parse(cell: &str) -> Option<Self> {
        if let Ok(whole) = cell.parse::<i32>() {
            return Some(Self::Clear(whole.into(), None));
        }
        if let Some(rest) = cell.strip_prefix(['\u{2212}', '\'']).filter(|rest| rest.starts_with(char::is_numeric)) {
            return Self::parse(&format!("{}{rest}", if cell.starts_with('\'') { "" } else { "-" }));
        }
        let finite = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit() && c != '-', "");
        let Some(at) = cell.rfind(['.', ',']) else {
            let value = finite(cell).or_else(|| thousands_mark(cell).and_then(|_| finite(&digits(cell))))?;
            return Some(Self::Clear(value, None));
        };
        let (whole, fraction) = (&cell[..at], &cell[at + 1..]);
        let (mark, other) = if cell[at..].starts_with('.') { ('.', ',') } else { (',', '.') };
        if fraction.len() == 3 && thousands_mark(cell).is_some() {
            let as_thousands = finite(&digits(cell))?;
            return Some(match whole.contains(mark) {
                true => Self::Clear(as_thousands, Some(other)),
                false => Self::Ambiguous { mark, as_decimal: finite(&cell.replace(',', "."))?, as_thousands },
            });
        }
        let value = finite(cell).or_else(|| match thousands_mark(whole) {
            Some(thousands) if thousands != mark => finite(&format!("{}.{fraction}", digits(whole))),
            _ => finite(&format!("{whole}.{fraction}")),
        })?;
        Some(Self::Clear(value, Some(mark)))
    }
}

/// The mark between groups of three digits, if that is what `whole` is made of.
fn thousands_mark(whole: &str) -> Option<char> {
    let whole = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    let mark = whole.chars().find(|c| !c.is_ascii_digit()).filter(|&c| ".,' \u{a0}\u{202f}\u{2019}".contains(c))?;
    let mut groups = whole.split(mark);
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    (leads && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))).then_some(mark)
}
