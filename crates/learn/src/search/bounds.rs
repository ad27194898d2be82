//! Turns a histogram into a test of a number.

use super::Mass;
use super::histogram::Cell;
use crate::data::Scale;
use crate::numbers::in_gap;
use indubi_logic::DomainKind;
use indubi_matching::raw::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Lower,
    Upper,
}

/// The best bound at one end that takes in the seed's level and leaves something out: its merit, its mass, and the
/// position of the outermost cell in it.
#[inline]
pub(super) fn best_bound<M: PartialOrd>(
    cells: &[Cell],
    end: End,
    seed: u16,
    merit: impl Fn(Mass) -> M,
) -> Option<(M, Mass, usize)> {
    let mut best: Option<(M, Mass, usize)> = None;
    let mut sum = Mass::default();
    // A bound can only be best just past something positive and just short of something negative.
    let mut step = |at: usize, next: usize, holds_seed: bool| {
        sum += cells[at].mass;
        if holds_seed & (cells[at].mass.positive > 0.0) & (cells[next].mass.negative > 0.0) {
            let merit = merit(sum);
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, sum, at));
            }
        }
    };
    match end {
        End::Upper => (1..cells.len()).for_each(|next| step(next - 1, next, cells[next - 1].level >= seed)),
        End::Lower => (1..cells.len()).rev().for_each(|at| step(at, at - 1, cells[at].level <= seed)),
    }
    best
}

/// The test that takes in the cells from `first` to `last`. It reaches to the middle of the gaps beside them, and
/// without end where there is nothing to leave out.
pub(super) fn spanning(scale: &Scale, kind: DomainKind, cells: &[Cell], first: usize, last: usize) -> Test {
    let cut = |at: usize, end: End| {
        let (under, over) =
            (scale.ends[usize::from(cells[at].level)].1, scale.ends[usize::from(cells[at + 1].level)].0);
        match (in_gap(under, over), kind == DomainKind::Real, end) {
            (Some(cut), true, _) => cut,
            (Some(cut), false, End::Lower) => cut.ceil(),
            (Some(cut), false, End::Upper) => cut.floor(),
            (None, _, End::Lower) => over,
            (None, _, End::Upper) => under,
        }
    };
    let low = if first == 0 { f64::NEG_INFINITY } else { cut(first - 1, End::Lower) };
    let high = if last + 1 == cells.len() { f64::INFINITY } else { cut(last, End::Upper) };
    // A literal needs an end. It then only asks that there be a value.
    Test::range(if (low, high) == (f64::NEG_INFINITY, f64::INFINITY) { scale.ends[0].0 } else { low }, high)
}

#[cfg(test)]
mod tests {
    use super::super::histogram::Histogram;
    use super::{End, Mass, best_bound};
    use crate::data::Scale;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_best_bound_of_a_histogram_is_the_best_of_all_cuts() {
        let (mut random, mut histogram) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Histogram::default());
        let merit = |mass: Mass| mass.positive - mass.negative;
        for round in 0..400 {
            // The first is the seed, and a positive. Some have no value, and some rounds have over 64 levels.
            let mut draw = |at| (f64::from(random.random_range(0..5 + round)), at == 0 || random.random_bool(0.5));
            let entries: Vec<(f64, bool)> =
                (0..2 + round / 2).map(|at| if at % 7 == 6 { (f64::NAN, true) } else { draw(at) }).collect();
            let mass = |&(_, positive): &(f64, bool)| Mass { positive: positive.into(), negative: (!positive).into() };
            let (scale, levels) = Scale::of_numbers(Scale::MOST, &entries.iter().map(|it| it.0).collect::<Vec<_>>());
            let cells = histogram.of(scale.absent(), levels.iter().copied().zip(entries.iter().map(mass)));
            for (end, sign) in [(End::Upper, 1.0), (End::Lower, -1.0)] {
                let up_to =
                    |cut: f64| entries.iter().filter(|it| it.0 * sign <= cut).map(|it| merit(mass(it))).sum::<f32>();
                let cuts = entries.iter().map(|it| it.0 * sign).filter(|&cut| cut >= entries[0].0 * sign);
                let (best, whole) = (cuts.map(up_to).fold(f32::MIN, f32::max), up_to(f64::INFINITY));
                let found = best_bound(cells, end, levels[0], merit).map_or(whole, |found| found.0);
                assert_eq!(found.max(whole), best);
            }
        }
    }
}
