//! Numbers as spreadsheets write them.

/// The number in a cell, if it is one with this decimal mark. It may have groups of thousands, a percent sign or
/// the sign of a currency.
pub(super) fn number(cell: &str, mark: char) -> Option<f64> {
    const UNITS: [char; 5] = ['%', '$', '€', '£', '¥'];
    let bare = |text| str::trim_matches(text, |c: char| c.is_whitespace() || UNITS.contains(&c));
    let cell = bare(cell.strip_prefix('\'').unwrap_or(cell));
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (sign, cell) = match bracketed.or(cell.strip_prefix(['-', '\u{2212}'])) {
        Some(rest) => (-1.0, bare(rest)),
        None => (1.0, cell.strip_prefix('+').unwrap_or(cell)),
    };
    if !cell.starts_with(|c: char| c.is_ascii_digit() || c == mark) {
        return None;
    }
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
    let groups: Vec<&str> = whole.split(|c| ".,' \u{a0}\u{202f}\u{2019}".contains(c)).collect();
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    if groups.len() > 1 && !(leads && groups[1..].iter().all(is_group)) {
        return None;
    }
    let plain = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    plain.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| sign * it)
}

/// The decimal mark without which some of these cells would be no numbers, if there is just one.
pub(super) fn shown_mark<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let cells = cells.filter(|cell| cell.contains(['.', ',']));
    let shows = |mark, other| cells.clone().any(|cell| number(cell, mark).is_some() && number(cell, other).is_none());
    match (shows('.', ','), shows(',', '.')) {
        (true, false) => Some('.'),
        (false, true) => Some(','),
        _ => None,
    }
}
