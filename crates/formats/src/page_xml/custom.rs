//! Transkribus's `custom` attribute: `readingOrder {index:0;} structure {type:heading;}`.

use std::ops::Range;

const STRUCTURE: &str = "structure";

/// How a program spells a label in `custom`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// eScriptorium and kraken undo no escapes, so only what would break the syntax is escaped.
    Plain,
    /// Transkribus cuts a value at a colon.
    Transkribus,
}

/// Where the inside of `name {…}` is.
fn group(custom: &str, name: &str) -> Option<Range<usize>> {
    custom.match_indices('{').find_map(|(open, _)| {
        let before = custom[..open].trim_end().strip_suffix(name)?;
        let is_word = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_word.then(|| open + 1..custom[open..].find('}').map_or(custom.len(), |length| open + length))
    })
}

/// Where a group's `key:…;` is, and where its value is.
fn property(custom: &str, name: &str, wanted: &str) -> Option<(Range<usize>, Range<usize>)> {
    let inside = group(custom, name)?;
    let mut start = inside.start;
    for property in custom[inside].split_inclusive(';') {
        if let Some((key, _)) = property.split_once(':').filter(|(key, _)| key.trim() == wanted) {
            let value = start + key.len() + 1..start + property.trim_end_matches(';').len();
            return Some((start..start + property.len(), value));
        }
        start += property.len();
    }
    None
}

/// The place among its siblings in the reading order.
pub(super) fn index(custom: &str) -> Option<i64> {
    custom[property(custom, "readingOrder", "index")?.1].trim().parse().ok()
}

/// The structure type, with its `\u0020` escapes undone.
pub(super) fn label(custom: &str) -> Option<String> {
    let mut parts = custom[property(custom, STRUCTURE, "type")?.1].trim().split("\\u");
    let mut label = parts.next()?.to_owned();
    for part in parts {
        match part.get(..4).and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?)) {
            Some(escaped) => label.extend(std::iter::once(escaped).chain(part[4..].chars())),
            None => label.extend(["\\u", part]),
        }
    }
    (!label.is_empty()).then_some(label)
}

/// `custom` with `label` as its structure type, or without one if `label` is empty. All else in it stays.
pub(super) fn with_label(custom: &str, label: &str, dialect: Dialect) -> String {
    let is_escaped = |c: char| {
        c.is_control() || ";{}\\\u{fffe}\u{ffff}".contains(c) || dialect == Dialect::Transkribus && ": \"'".contains(c)
    };
    let spell = |c: char| match is_escaped(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    let value: String = label.chars().map(spell).collect();
    let spliced = |range: Range<usize>, new: &str| [&custom[..range.start], new, &custom[range.end..]].concat();
    match (group(custom, STRUCTURE), property(custom, STRUCTURE, "type")) {
        (Some(inside), Some((whole, _)))
            if label.is_empty() && custom[inside.clone()].trim() == custom[whole.clone()].trim() =>
        {
            let before = custom[..inside.start - 1].trim_end().trim_end_matches(STRUCTURE).trim_end();
            [before, custom.get(inside.end + 1..).unwrap_or("")].concat().trim_start().to_owned()
        }
        (_, Some((whole, _))) if label.is_empty() => spliced(whole, ""),
        (_, Some((_, old))) => spliced(old, &value),
        _ if label.is_empty() => custom.to_owned(),
        (Some(inside), None) => spliced(inside.start..inside.start, &format!("type:{value};")),
        (None, None) => format!("{custom}{}structure {{type:{value};}}", if custom.is_empty() { "" } else { " " }),
    }
}
