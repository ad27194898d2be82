//! One name in several spellings.

use crate::Number;
use hashbrown::{HashMap, HashSet};
use std::borrow::Cow;
use std::cmp::Reverse;
use unicode_normalization::UnicodeNormalization;

/// Codes of up to so many characters, such as `Aa` and `aa`, may differ by case alone.
const LONGEST_CODE: usize = 2;
/// A soft hyphen, a space of no width, a word joiner and a stray byte-order mark.
const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// Chooses one spelling for the names that differ only in letter case, Unicode form, spacing, a final full stop, or the
/// zeros that end a fraction.
///
/// ```
/// let spellings = indubi_sheet::Spellings::commonest(["date", "Date", "date", "1.0"]).with_known(["1"]);
/// assert_eq!(["DATE", "1.0", "logo"].map(|name| spellings.get(name)), ["date", "1", "logo"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    /// By what the spellings of a name have in common.
    chosen: HashMap<String, String>,
    /// The spellings that stay as they are.
    kept: HashSet<String>,
}

impl Spellings {
    /// Chooses the commonest spelling of each name; of equals the shortest, and then the one in lower case.
    pub fn commonest<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::<&str, usize>::new();
        for name in names {
            *counts.entry(name).or_default() += 1;
        }
        let mut names: Vec<&str> = counts.keys().copied().collect();
        names.sort_by_key(|&name| (counts[name], Reverse(name.len()), name));
        let chosen: HashMap<_, _> = names.into_iter().map(|name| (folded(name), name.to_owned())).collect();
        Self { kept: chosen.values().cloned().collect(), chosen }
    }

    /// Prefers these spellings, such as a model's. Two of them stay apart, however alike they are.
    pub fn with_known(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let known: Vec<String> = names.into_iter().map(Into::into).collect();
        self.chosen.extend(known.iter().map(|name| (folded(name), name.clone())));
        self.kept = self.chosen.values().cloned().chain(known).collect();
        self
    }

    /// Chooses this spelling if its name has none yet.
    pub fn adopt(&mut self, name: &str) {
        if !self.kept.contains(name) {
            self.kept.insert(self.chosen.entry(folded(name)).or_insert_with(|| name.to_owned()).clone());
        }
    }

    /// The chosen spelling of a name; the name itself if it is new.
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        if self.kept.contains(name) { name } else { self.chosen.get(&folded(name)).map_or(name, String::as_str) }
    }
}

/// Whether two spellings are of one name.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a == b || folded(a) == folded(b)
}

/// What the spellings of one name have in common.
pub(crate) fn folded(name: &str) -> String {
    // ASCII is in every normal form already.
    let name: Cow<str> =
        if name.is_ascii() { name.into() } else { name.nfkc().filter(|c| !INVISIBLE.contains(c)).collect() };
    let name = name.strip_suffix('.').unwrap_or(&name);
    let is_one_word = name.bytes().all(|byte| byte.is_ascii_graphic());
    let words: Cow<str> =
        if is_one_word { name.into() } else { name.split_whitespace().collect::<Vec<_>>().join(" ").into() };
    if let Some(number) = shortest_decimal(&words) {
        return number;
    }
    let is_code = words.chars().count() <= LONGEST_CODE && !words.eq_ignore_ascii_case("no");
    if is_code { words.into_owned() } else { words.to_lowercase() }
}

/// `1.0` as `1`, and `2,50` as `2.5`. Leading zeros stay, since codes have them.
fn shortest_decimal(text: &str) -> Option<String> {
    let (whole, fraction) = text.split_once(['.', ','])?;
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || Number::parse(text)?.is_ambiguous() {
        return None;
    }
    Some(format!("{whole}.{fraction}").trim_end_matches('0').trim_end_matches('.').to_owned())
}
