//! Turns a histogram into a test of a number.

use super::Mass;
use super::histogram::Cell;
use crate::data::{Bins, Feature};
use crate::numbers::in_gap;
use indubi_facts::CodeSet;
use indubi_logic::DomainKind;
use std::ops::RangeInclusive;

pub(super) use crate::data::End;

/// Between two bins that hold values, with none that does between them.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    under: u16,
    over: u16,
}

/// An interval by the gaps in which it ends. It has no end where there is nothing to leave out.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    lower: Option<Gap>,
    upper: Option<Gap>,
}

/// One end for an interval, with the mass that it takes in.
pub(super) struct Bound {
    pub gap: Gap,
    pub mass: Mass,
}

impl Gap {
    fn after(cells: &[Cell], at: usize) -> Option<Self> {
        Some(Self { under: cells[at].bin, over: cells.get(at + 1)?.bin })
    }

    pub fn cut(self, bins: &Bins, kind: DomainKind, end: End) -> f64 {
        cut_between(bins.greatest(self.under), bins.least(self.over), kind, end)
    }
}

/// A short number near the middle of a gap between two values, for this end of an interval.
pub(crate) fn cut_between(under: f64, over: f64, kind: DomainKind, end: End) -> f64 {
    match (in_gap(under, over), end) {
        (Some(cut), _) if kind == DomainKind::Real => cut,
        (Some(cut), End::Lower) => cut.ceil(),
        (Some(cut), End::Upper) => cut.floor(),
        (None, End::Lower) => over,
        (None, End::Upper) => under,
    }
}

impl Interval {
    pub(super) const ANY: Self = Self { lower: None, upper: None };

    /// The one that takes in a run of cells.
    pub fn around(cells: &[Cell], run: RangeInclusive<usize>) -> Self {
        let lower = run.start().checked_sub(1).and_then(|before| Gap::after(cells, before));
        Self { lower, upper: Gap::after(cells, *run.end()) }
    }

    pub(super) fn bounded(end: End, gap: Gap) -> Self {
        match end {
            End::Lower => Self { lower: Some(gap), upper: None },
            End::Upper => Self { lower: None, upper: Some(gap) },
        }
    }

    pub(super) fn has_two_ends(self) -> bool {
        self.lower.is_some() && self.upper.is_some()
    }

    pub(super) fn codes(self, feature: &Feature) -> CodeSet {
        let cut = |gap: Option<Gap>, end: End| gap.map_or(end.open(), |gap| gap.cut(&feature.bins, feature.kind, end));
        match (self.lower, self.upper) {
            (None, None) => feature.any_number(),
            (lower, upper) => CodeSet::range(cut(lower, End::Lower), cut(upper, End::Upper)),
        }
    }
}

/// The best bound at one end that takes in the seed's bin and leaves something out.
#[inline]
pub(super) fn best_bound<M: PartialOrd>(
    cells: &[Cell],
    end: End,
    seed: u16,
    merit: impl Fn(Mass) -> M,
) -> Option<Bound> {
    let (mut best, mut mass) = (None::<(M, Bound)>, Mass::default());
    // A bound can only be best just past something positive and just short of something negative.
    let mut take_in = |inside: &Cell, outside: &Cell, holds_seed: bool| {
        mass += inside.mass;
        if holds_seed & (inside.mass.positive > 0.0) & (outside.mass.negative > 0.0) {
            let merit = merit(mass);
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                let gap = Gap { under: inside.bin.min(outside.bin), over: inside.bin.max(outside.bin) };
                best = Some((merit, Bound { gap, mass }));
            }
        }
    };
    match end {
        End::Upper => cells.windows(2).for_each(|pair| take_in(&pair[0], &pair[1], pair[0].bin >= seed)),
        End::Lower => cells.windows(2).rev().for_each(|pair| take_in(&pair[1], &pair[0], pair[1].bin <= seed)),
    }
    best.map(|(_, bound)| bound)
}

#[cfg(test)]
mod tests {
    use super::super::histogram::Histogram;
    use super::{End, Mass, best_bound};
    use crate::data::Bins;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_best_bound_of_a_histogram_is_the_best_of_all_cuts() {
        let (mut random, mut histogram) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Histogram::default());
        let merit = |mass: Mass| mass.positive - mass.negative;
        for round in 0..400 {
            // The first is the seed, and a positive. Some have no value, and some rounds have over 64 bins.
            let mut draw = |at| (f64::from(random.random_range(0..5 + round)), at == 0 || random.random_bool(0.5));
            let entries: Vec<(f64, bool)> =
                (0..2 + round / 2).map(|at| if at % 7 == 6 { (f64::NAN, true) } else { draw(at) }).collect();
            let mass = |&(_, positive): &(f64, bool)| Mass::of_sign(positive);
            let (bins, binned) = Bins::of_numbers(Bins::MOST, &entries.iter().map(|it| it.0).collect::<Vec<_>>());
            let cells = histogram.of(bins.absent(), binned.iter().copied().zip(entries.iter().map(mass)));
            for (end, sign) in [(End::Upper, 1.0), (End::Lower, -1.0)] {
                let up_to =
                    |cut: f64| entries.iter().filter(|it| it.0 * sign <= cut).map(|it| merit(mass(it))).sum::<f32>();
                let cuts = entries.iter().map(|it| it.0 * sign).filter(|&cut| cut >= entries[0].0 * sign);
                let (best, whole) = (cuts.map(up_to).fold(f32::MIN, f32::max), up_to(f64::INFINITY));
                let found = best_bound(cells, end, binned[0], merit).map_or(whole, |found| merit(found.mass));
                assert_eq!(found.max(whole), best);
            }
        }
    }
}
