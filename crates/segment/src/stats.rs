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
