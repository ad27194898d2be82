//! Averages that a few odd values do not move.

use std::collections::BTreeMap;

/// The value that the given share of the values lie below.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let place = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

/// The median of values that come with their weights.
pub(crate) fn weighted_median(values: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let mut values: Vec<(f64, f64)> = values.into_iter().collect();
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = values.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
    values.into_iter().find_map(|(value, weight)| {
        left -= weight;
        (left <= 0.0).then_some(value)
    })
}

/// The value with the most weight in all, and that weight.
pub(crate) fn mode<T: Ord>(values: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    let mut totals = BTreeMap::new();
    for (value, weight) in values {
        *totals.entry(value).or_insert(0.0) += weight;
    }
    totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Otsu's threshold: where to cut a histogram so that its two parts differ most. Of equal cuts, it is the middle one.
pub(crate) fn otsu(histogram: &[u64]) -> Option<f64> {
    let bins = || histogram.iter().enumerate().map(|(value, &count)| (count as f64, value as f64 * count as f64));
    let (count, sum) = bins().fold((0.0, 0.0), |total, bin| (total.0 + bin.0, total.1 + bin.1));
    let (mut low_count, mut low_sum, mut best, mut cuts) = (0.0, 0.0, 0.0, None);
    for (value, bin) in bins().enumerate() {
        (low_count, low_sum) = (low_count + bin.0, low_sum + bin.1);
        let high_count = count - low_count;
        let spread = low_count * high_count * (low_sum / low_count - (sum - low_sum) / high_count).powi(2);
        if spread > best {
            (best, cuts) = (spread, Some((value, value)));
        } else if spread == best {
            cuts = cuts.map(|(first, _)| (first, value));
        }
    }
    cuts.map(|(first, last)| (first + last + 1) as f64 / 2.0)
}
