//! Which values a literal should accept: all of a term's tests are scored in one pass over the clause's substitutions.

use super::bounds::{End, Interval, best_bound};
use super::histogram::Cell;
use super::{Histogram, Mass};
use crate::data::Feature;
use indubi_facts::CodeSet;
use indubi_matching::Readings;
use std::borrow::Cow;
use std::ops::Range;

/// Values for a term to accept, with the mass of the heads that would then be covered.
pub(crate) struct Test {
    pub values: Values,
    pub mass: Mass,
}

/// Few tests become literals, so their bounds are not worked out until then.
#[derive(Clone, Copy)]
pub(crate) enum Values {
    /// The symbols from one position of the domain to another.
    Symbols(u16, u16),
    Numbers(Interval),
}

impl From<Interval> for Values {
    fn from(interval: Interval) -> Self {
        Self::Numbers(interval)
    }
}

impl Values {
    pub(super) fn codes(self, feature: &Feature) -> CodeSet {
        match self {
            Self::Symbols(first, last) => CodeSet::range(first.into(), last.into()),
            Self::Numbers(interval) => interval.codes(feature),
        }
    }

    pub(super) fn has_two_ends(self) -> bool {
        matches!(self, Self::Numbers(interval) if interval.has_two_ends())
    }
}

/// What a term reads under each substitution, in order of heads.
pub(crate) struct Observations<'a> {
    feature: &'a Feature,
    readings: Readings<'a>,
    /// Of each reading's head.
    masses: Cow<'a, [Mass]>,
    of_seed: Range<usize>,
    /// The most of the seed's values around which an interval is sought.
    seed_values: usize,
}

impl<'a> Observations<'a> {
    pub(super) fn new(
        feature: &'a Feature,
        readings: Readings<'a>,
        masses: Cow<'a, [Mass]>,
        seed: u32,
        seed_values: usize,
    ) -> Self {
        let start = readings.heads().partition_point(|&head| head < seed);
        let of_seed = start..start + readings.heads()[start..].iter().take_while(|&&head| head == seed).count();
        Self { feature, readings, masses, of_seed, seed_values }
    }

    pub(super) fn len(&self) -> usize {
        self.masses.len()
    }

    pub(super) fn seed_has_value(&self) -> bool {
        self.seed_entries().iter().any(|&entry| self.feature.lowest(entry) != self.feature.bins.absent())
    }

    fn seed_entries(&self) -> &[u32] {
        &self.readings.entries()[self.of_seed.clone()]
    }

    /// The entries and the mass of each head.
    fn by_head(&self) -> impl Iterator<Item = (&[u32], Mass)> {
        let mut end = 0;
        self.readings.heads().chunk_by(|a, b| a == b).map(move |rows| {
            let start = end;
            end += rows.len();
            (&self.readings.entries()[start..end], self.masses[start])
        })
    }

    /// Whether each head has one value, and that is certain.
    fn is_plain(&self) -> bool {
        self.readings.is_one_a_head() && self.feature.is_certain()
    }

    /// The mass in each bin, where a head counts once for each of its substitutions.
    pub fn by_substitution<'h>(&self, histogram: &'h mut Histogram) -> &'h [Cell] {
        let (bins, readings) = (self.feature.bins_at(End::Lower), self.readings.entries().iter().zip(&*self.masses));
        histogram.of(self.feature.bins.absent(), readings.map(|(&entry, &mass)| (bins[entry as usize], mass)))
    }

    /// Where the seed's first values are among those cells.
    pub fn seed_positions(&self, cells: &[Cell]) -> impl Iterator<Item = usize> {
        let bins = self.seed_entries().iter().map(|&entry| self.feature.lowest(entry));
        bins.filter_map(|bin| cells.binary_search_by_key(&bin, |cell| cell.bin).ok()).take(self.seed_values)
    }

    /// The mass of the heads with a value in a run of those cells.
    pub fn mass_of_cells(&self, cells: &[Cell]) -> Mass {
        match self.is_plain() {
            true => cells.iter().map(|cell| cell.mass).sum(),
            false => self.mass_within(cells[0].bin, cells[cells.len() - 1].bin),
        }
    }

    fn mass_within(&self, first: u16, last: u16) -> Mass {
        let is_within = |entry: &u32| self.feature.is_within(*entry, first, last);
        self.by_head().filter(|(entries, _)| entries.iter().any(is_within)).map(|(_, mass)| mass).sum()
    }

    /// The best lower and upper bound. A head counts once, by the value that meets the bound most easily.
    pub fn bounds<M: PartialOrd>(&self, histogram: &mut Histogram, merit: impl Fn(Mass) -> M, tests: &mut Vec<Test>) {
        let absent = self.feature.bins.absent();
        let mut cells = if self.is_plain() { self.by_substitution(histogram) } else { &[] };
        for end in [End::Lower, End::Upper] {
            let bins = self.feature.bins_at(end);
            let easiest = |entries: &[u32]| end.easiest(entries.iter().map(|&entry| bins[entry as usize]), absent);
            if !self.is_plain() {
                cells = histogram.of(absent, self.by_head().map(|(entries, mass)| (easiest(entries), mass)));
            }
            if let Some(bound) = best_bound(cells, end, easiest(self.seed_entries()), &merit) {
                tests.push(Test { values: Interval::bounded(end, bound.gap).into(), mass: bound.mass });
            } else if end == End::Upper && !self.feature.is_column {
                // That there is such a fact at all may tell, or bring in a variable.
                tests.push(Test { values: Interval::ANY.into(), mass: cells.iter().map(|cell| cell.mass).sum() });
            }
        }
    }

    /// Around each of the seed's values, the widest interval in which no negative has one.
    pub fn clear_intervals(&self, histogram: &mut Histogram, tests: &mut Vec<Test>) {
        let cells = self.by_substitution(histogram);
        let is_clear = |at: &usize| cells[*at].mass.is_consistent();
        for at in self.seed_positions(cells).filter(is_clear) {
            let first = (0..at).rev().take_while(is_clear).last().unwrap_or(at);
            let last = (at..cells.len()).take_while(is_clear).last().unwrap_or(at);
            let mass = self.mass_of_cells(&cells[first..=last]);
            tests.push(Test { values: Interval::around(cells, first..=last).into(), mass });
        }
    }

    /// Each of the seed's symbols.
    pub fn symbols(&self, histogram: &mut Histogram, tests: &mut Vec<Test>) {
        let absent = self.feature.bins.absent();
        let cells = if self.is_plain() {
            self.by_substitution(histogram)
        } else {
            let mut last_head = vec![u32::MAX; usize::from(absent) + 1];
            let readings = self.readings.entries().iter().zip(self.readings.heads()).zip(&*self.masses);
            let once_a_head = readings.map(|((&entry, &head), &mass)| {
                let bin = self.feature.certain(entry);
                let is_repeated = std::mem::replace(&mut last_head[usize::from(bin)], head) == head;
                (if is_repeated { absent } else { bin }, mass)
            });
            histogram.of(absent, once_a_head)
        };
        let mut of_seed: smallvec::SmallVec<[u16; 8]> =
            self.seed_entries().iter().map(|&entry| self.feature.certain(entry)).collect();
        of_seed.sort_unstable();
        of_seed.dedup();
        for at in of_seed.iter().filter_map(|bin| cells.binary_search_by_key(bin, |cell| cell.bin).ok()) {
            tests.push(Test { values: Values::Symbols(cells[at].bin, cells[at].bin), mass: cells[at].mass });
        }
    }

    /// Each inner node of a tree that has one of the seed's values under it.
    pub fn tree_nodes(&self, tests: &mut Vec<Test>) {
        for &(first, last) in &self.feature.nodes {
            if self.seed_entries().iter().any(|&entry| self.feature.is_within(entry, first, last)) {
                tests.push(Test { values: Values::Symbols(first, last), mass: self.mass_within(first, last) });
            }
        }
    }
}
