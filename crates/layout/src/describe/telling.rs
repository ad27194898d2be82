//! The few words that tell most about the labels and classes of some pages.

use super::spec::{Definition, LINE, Measure, Tokeniser};
use crate::{Block, Label, Page};
use hashbrown::HashMap;
use indubi_logic::Name;

/// The most words kept for each label or class.
const PER_VALUE: usize = 12;
/// The least G statistic: with one degree of freedom, chance reaches it once in a thousand times.
const SIGNIFICANT: f64 = 10.8;

/// A longer text is prose.
const MOST_WORDS: usize = 10;
/// In bytes. A shorter word in prose is mostly a filler such as "the" or "with".
const SHORTEST_IN_PROSE: usize = 5;

/// A word must stand on two pages with the value that it tells, or it may be a name that never returns. It may
/// skip the fillers of prose, which tell only that a text is long.
pub(super) fn telling(definition: &Definition, pages: &[&Page], for_classes: bool, skips_fillers: bool) -> Vec<Name> {
    let Measure::Tokens(tokenise) = definition.measure else { return Vec::new() };
    let (mut labels, mut classes) = (Tally::default(), Tally::default());
    for (at, page) in (1..).zip(pages) {
        let blocks: Vec<&Block> =
            if definition.sets & LINE != 0 { page.lines().collect() } else { page.blocks().iter().collect() };
        if blocks.iter().any(|block| block.label().name().is_some()) {
            for block in blocks.into_iter().filter(|block| *block.label() != Label::Unjudged) {
                let skips_short = skips_fillers && block.text().split_whitespace().nth(MOST_WORDS).is_some();
                let shortest = if skips_short { SHORTEST_IN_PROSE } else { 0 };
                labels.add(at, block.label(), tokenise, shortest, [block.text()]);
            }
        }
        if for_classes && *page.class() != Label::Unjudged {
            classes.add(at, page.class(), tokenise, 0, page.blocks().iter().map(|block| block.text()));
        }
    }
    labels.best().into_iter().chain(classes.best()).collect()
}

/// Counts of units, which are blocks or pages, by value and word.
#[derive(Default)]
struct Tally<'a> {
    values: Vec<(&'a Label, u32)>,
    units: u32,
    numbers: HashMap<String, u32>,
    /// For each word: its units, and the last of them.
    words: Vec<(u32, u32)>,
    /// For each word and value: its units, its pages, and the last of those.
    together: HashMap<(u32, u32), (u32, u32, u32)>,
}

impl<'a> Tally<'a> {
    fn add<'t>(
        &mut self,
        page: u32,
        value: &'a Label,
        tokenise: Tokeniser,
        shortest: usize,
        texts: impl IntoIterator<Item = &'t str>,
    ) {
        let value = self.values.iter().position(|known| known.0 == value).unwrap_or_else(|| {
            self.values.push((value, 0));
            self.values.len() - 1
        });
        self.values[value].1 += 1;
        self.units += 1;
        let mut count = |word: &str| {
            if word.len() < shortest {
                return true;
            }
            let next = self.words.len() as u32;
            let number = *self.numbers.entry_ref(word).or_insert(next);
            self.words.extend((number == next).then_some((0, 0)));
            let (units, last) = &mut self.words[number as usize];
            if std::mem::replace(last, self.units) != self.units {
                *units += 1;
                let (units, pages, last) = self.together.entry((number, value as u32)).or_default();
                *units += 1;
                *pages += u32::from(std::mem::replace(last, page) != page);
            }
            true
        };
        texts.into_iter().for_each(|text| tokenise(text, &mut count));
    }

    fn best(&self) -> Vec<Name> {
        let mut names = vec![""; self.words.len()];
        self.numbers.iter().for_each(|(word, &number)| names[number as usize] = word);
        let mut by_value = vec![Vec::new(); self.values.len()];
        for (&(word, value), &(both, _, _)) in self.together.iter().filter(|(_, counts)| counts.1 >= 2) {
            let strength = g_statistic(both, self.words[word as usize].0, self.values[value as usize].1, self.units);
            by_value[value as usize].extend((strength >= SIGNIFICANT).then_some((strength, names[word as usize])));
        }
        let strongest = |mut words: Vec<(f64, &str)>| {
            words.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
            words.into_iter().take(PER_VALUE).map(|(_, word)| Name::from(word)).collect::<Vec<_>>()
        };
        by_value.into_iter().flat_map(strongest).collect()
    }
}

/// How surely a word goes with a value; 0 if it rather avoids it.
fn g_statistic(both: u32, word: u32, value: u32, units: u32) -> f64 {
    let [both, word, value, units] = [both, word, value, units].map(f64::from);
    let term =
        |seen: f64, row: f64, column: f64| if seen > 0.0 { seen * (seen * units / (row * column)).ln() } else { 0.0 };
    let sum = term(both, word, value)
        + term(word - both, word, units - value)
        + term(value - both, units - word, value)
        + term(units - word - value + both, units - word, units - value);
    if both * units > word * value { 2.0 * sum } else { 0.0 }
}
