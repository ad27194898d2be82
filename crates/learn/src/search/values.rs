//! Which values a literal should accept: all siblings are scored in one pass over the clause's substitutions.

use super::bounds::{End, best_bound, spanning};
use super::offers::Offers;
use super::{Mass, Numbers, Objective};
use crate::data::Feature;
use crate::rule::Size;
use indubi_matching::raw::Test;
use std::ops::Range;

/// The most of the seed's values around which an interval is sought.
const SEED_VALUES: usize = 8;

/// A row for each substitution, in order of heads, with the feature's entry that it reads.
pub(super) struct Entries<'a> {
    pub heads: &'a [u32],
    pub entries: &'a [u32],
    pub masses: &'a [Mass],
    pub is_single: bool,
    pub seed_rows: Range<usize>,
}

impl Entries<'_> {
    /// The level and mass of each row.
    fn rows<'a>(&'a self, levels: &'a [u16]) -> impl Iterator<Item = (u16, Mass)> {
        self.entries.iter().zip(self.masses).map(|(&entry, &mass)| (levels[entry as usize], mass))
    }

    /// The entries and mass of each head.
    fn by_head(&self) -> impl Iterator<Item = (&[u32], Mass)> {
        let mut start = 0;
        self.heads.chunk_by(|a, b| a == b).map(move |rows| {
            start += rows.len();
            (&self.entries[start - rows.len()..start], self.masses[start - rows.len()])
        })
    }

    fn of_seed(&self) -> &[u32] {
        &self.entries[self.seed_rows.clone()]
    }

    /// The mass of the heads with a value between two levels.
    fn mass_within(&self, feature: &Feature, range: (u16, u16)) -> Mass {
        let within =
            self.by_head().filter(|(entries, _)| entries.iter().any(|&entry| is_within(feature, entry, range)));
        within.fold(Mass::default(), |sum, (_, mass)| sum + mass)
    }
}

fn uppers(feature: &Feature) -> &[u16] {
    feature.uppers.as_ref().unwrap_or(&feature.levels)
}

fn is_within(feature: &Feature, entry: u32, (low, high): (u16, u16)) -> bool {
    low <= feature.levels[entry as usize] && uppers(feature)[entry as usize] <= high
}

/// The level of some entries that most easily meets a bound at this end.
#[inline]
pub(super) fn easiest(levels: impl Iterator<Item = u16>, absent: u16, end: End) -> u16 {
    match end {
        End::Upper => levels.fold(absent, u16::min),
        End::Lower => levels
            .fold(0, |most, level| most.max(if level == absent { 0 } else { level + 1 }))
            .checked_sub(1)
            .unwrap_or(absent),
    }
}

impl<O: Objective> Offers<'_, O> {
    pub fn test(&mut self, feature: &Feature, args: &[u8], rows: &Entries) {
        let size = self.size_with(feature, args);
        let has_value = rows.of_seed().iter().any(|&entry| feature.levels[entry as usize] != feature.scale.absent());
        if !has_value || size.literals + usize::from(self.leaves_idle(args)) > self.search.limits.literals {
            return;
        }
        self.work += rows.entries.len();
        match feature.is_ordered {
            true if O::NUMBERS == Numbers::Operator => self.intervals(feature, args, rows, size),
            true => self.bounds(feature, args, rows, size),
            false => self.symbols(feature, args, rows, size),
        }
        if O::NUMBERS == Numbers::BoundsAndClearings && feature.is_ordered && feature.uppers.is_none() {
            self.clearings(feature, args, rows, Size { cost: size.cost + feature.cost / 2.0, ..size });
        }
        for &node in feature.nodes.iter().filter(|&&node| rows.of_seed().iter().any(|&it| is_within(feature, it, node)))
        {
            let mass = rows.mass_within(feature, node);
            let test = Test::range(node.0.into(), node.1.into());
            self.offer(self.search.objective.merit(mass, size), mass, || feature.condition(args, test));
        }
    }

    /// The best lower and upper bound. A head counts once, by the value that meets the bound most easily.
    fn bounds(&mut self, feature: &Feature, args: &[u8], rows: &Entries, size: Size) {
        let (objective, absent) = (&self.search.objective, feature.scale.absent());
        let mut histogram = std::mem::take(&mut self.histogram);
        let is_plain = rows.is_single && feature.uppers.is_none();
        let mut cells = if is_plain { histogram.of(absent, rows.rows(&feature.levels)) } else { &[] };
        for (end, levels) in [(End::Lower, &feature.levels[..]), (End::Upper, uppers(feature))] {
            let easiest = |entries: &[u32]| easiest(entries.iter().map(|&entry| levels[entry as usize]), absent, end);
            if !is_plain {
                cells = histogram.of(absent, rows.by_head().map(|(entries, mass)| (easiest(entries), mass)));
            }
            let best = best_bound(cells, end, easiest(rows.of_seed()), |mass| objective.merit(mass, size));
            if let Some((merit, mass, at)) = best {
                let (first, last) = if end == End::Lower { (at, cells.len() - 1) } else { (0, at) };
                self.offer(merit, mass, || {
                    feature.condition(args, spanning(&feature.scale, feature.kind, cells, first, last))
                });
            } else if end == End::Upper && feature.relation.is_some() {
                let mass = cells.iter().fold(Mass::default(), |sum, cell| sum + cell.mass);
                let test = Test::range(feature.scale.ends[0].0, f64::INFINITY);
                self.offer(objective.merit(mass, size), mass, || feature.condition(args, test));
            }
        }
        self.histogram = histogram;
    }

    /// The 1997 operator's interval around each of the seed's values, from a table with a sign for each substitution.
    fn intervals(&mut self, feature: &Feature, args: &[u8], rows: &Entries, size: Size) {
        if feature.uppers.is_some() {
            return self.bounds(feature, args, rows, size);
        }
        let mut histogram = std::mem::take(&mut self.histogram);
        let cells = histogram.of(feature.scale.absent(), rows.rows(&feature.levels));
        let counts = (0..).zip(cells).map(|(at, it)| (f64::from(at), it.mass.positive as u32, it.mass.negative as u32));
        self.table.refill(counts);
        let mut tried = Vec::new();
        for &entry in rows.of_seed().iter().take(SEED_VALUES) {
            let at = cells.partition_point(|cell| cell.level < feature.levels[entry as usize]);
            let Some(interval) = self.table.best(at as f64) else { continue };
            let (first, last) = (interval.low() as usize, interval.high() as usize);
            let mass = if rows.is_single {
                Mass { positive: interval.positives() as f32, negative: interval.negatives() as f32 }
            } else if tried.contains(&(first, last)) {
                continue;
            } else {
                tried.push((first, last));
                rows.mass_within(feature, (cells[first].level, cells[last].level))
            };
            let test = || spanning(&feature.scale, feature.kind, cells, first, last);
            self.offer(self.search.objective.merit(mass, size), mass, || feature.condition(args, test()));
        }
        self.histogram = histogram;
    }

    /// Around each of the seed's values, the widest interval in which no negative has one.
    fn clearings(&mut self, feature: &Feature, args: &[u8], rows: &Entries, size: Size) {
        let mut histogram = std::mem::take(&mut self.histogram);
        let cells = histogram.of(feature.scale.absent(), rows.rows(&feature.levels));
        let is_clear = |at: &usize| cells.get(*at).is_some_and(|cell| cell.mass.negative == 0.0);
        for &entry in rows.of_seed().iter().take(SEED_VALUES) {
            let at = cells.partition_point(|cell| cell.level < feature.levels[entry as usize]);
            if let Some((first, last)) =
                (0..=at).rev().take_while(is_clear).last().zip((at..).take_while(is_clear).last())
            {
                let mass = rows.mass_within(feature, (cells[first].level, cells[last].level));
                let test = || spanning(&feature.scale, feature.kind, cells, first, last);
                self.offer(self.search.objective.merit(mass, size), mass, || feature.condition(args, test()));
            }
        }
        self.histogram = histogram;
    }

    /// Each of the seed's symbols.
    fn symbols(&mut self, feature: &Feature, args: &[u8], rows: &Entries, size: Size) {
        let (mut histogram, absent) = (std::mem::take(&mut self.histogram), feature.scale.absent());
        let certain =
            |entry: u32| Some(feature.levels[entry as usize]).filter(|&it| it == uppers(feature)[entry as usize]);
        let cells = if rows.is_single && feature.uppers.is_none() {
            histogram.of(absent, rows.rows(&feature.levels))
        } else {
            let mut last_head = vec![u32::MAX; usize::from(absent) + 1];
            let once = rows.entries.iter().zip(rows.heads).zip(rows.masses).map(|((&entry, &head), &mass)| {
                let level = certain(entry).unwrap_or(absent);
                (if std::mem::replace(&mut last_head[usize::from(level)], head) == head { absent } else { level }, mass)
            });
            histogram.of(absent, once)
        };
        for cell in cells.iter().filter(|cell| rows.of_seed().iter().any(|&entry| certain(entry) == Some(cell.level))) {
            let test = Test::range(cell.level.into(), cell.level.into());
            self.offer(self.search.objective.merit(cell.mass, size), cell.mass, || feature.condition(args, test));
        }
        self.histogram = histogram;
    }
}
