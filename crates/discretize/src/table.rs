use crate::Interval;

/// The entries with one value.
#[derive(Clone, Copy, Debug)]
struct Level {
    value: f64,
    positives: u64,
    negatives: u64,
}

/// Values with their signs, in order of value.
#[derive(Clone, Debug, Default)]
pub struct Table {
    levels: Vec<Level>,
}

impl Table {
    /// A table of values, each with whether it is positive. NaN is no value, and is left out.
    pub fn new(entries: impl IntoIterator<Item = (f64, bool)>) -> Self {
        let mut table = Self::default();
        table.refill(entries.into_iter().map(|(value, positive)| (value, positive.into(), (!positive).into())));
        table
    }

    /// Replaces the entries by these values with their counts of positives and negatives, reusing the memory.
    /// It takes linear time if the values come in order.
    pub fn refill(&mut self, counts: impl IntoIterator<Item = (f64, u32, u32)>) {
        let entries =
            counts.into_iter().filter(|&(value, positives, negatives)| !value.is_nan() && positives | negatives > 0);
        self.levels.clear();
        self.levels.extend(entries.map(|(value, p, n)| Level { value, positives: p.into(), negatives: n.into() }));
        if !self.levels.is_sorted_by(|a, b| a.value < b.value) {
            self.levels.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
            self.levels.dedup_by(|next, kept| {
                let same = next.value == kept.value;
                if same {
                    kept.positives += next.positives;
                    kept.negatives += next.negatives;
                }
                same
            });
        }
    }

    /// The candidate with the least weighted entropy, and of those the one with the most positives.
    /// `None` if the seed lies outside the span of the positives.
    pub fn best(&self, seed: f64) -> Option<Interval> {
        self.candidates(seed).reduce(|best, next| if next.beats(&best) { next } else { best })
    }

    /// For each boundary cut in order, the interval beside it that holds the seed; and last, the span of the positives.
    pub fn candidates(&self, seed: f64) -> impl Iterator<Item = Interval> {
        // A cut outside the span gives no interval, or the span with more negatives.
        let first = self.levels.iter().position(|level| level.positives > 0).unwrap_or(self.levels.len());
        let end = self.levels.iter().rposition(|level| level.positives > 0).map_or(first, |last| last + 1);
        let levels = &self.levels[first..end];
        let (low, high) =
            (levels.first().map_or(f64::NAN, |it| it.value), levels.last().map_or(f64::NAN, |it| it.value));
        let (positives, negatives) =
            levels.iter().fold((0, 0), |(p, n), level| (p + level.positives, n + level.negatives));
        let span = Interval { low, high, positives, negatives };

        let mut left = Interval { positives: 0, negatives: 0, ..span };
        let cuts = levels.windows(2).filter_map(move |pair| {
            let (under, over) = (pair[0], pair[1]);
            left.high = under.value;
            left.positives += under.positives;
            left.negatives += under.negatives;
            let right = Interval {
                low: over.value,
                high,
                positives: positives - left.positives,
                negatives: negatives - left.negatives,
            };
            let is_boundary = under.positives + over.positives > 0 && under.negatives + over.negatives > 0;
            is_boundary.then_some(if seed <= under.value { left } else { right })
        });
        cuts.chain([span]).filter(move |interval| (interval.low..=interval.high).contains(&seed))
    }
}
