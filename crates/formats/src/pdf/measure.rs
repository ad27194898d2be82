//! Small sums over lengths and boxes.

use hayro_interpret::kurbo::Rect;

/// The value that the given share of the values lie below.
pub(super) fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let place = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

/// The room between two boxes from left to right; negative if one is over the other.
pub(super) fn gap_between(a: Rect, b: Rect) -> f64 {
    a.x0.max(b.x0) - a.x1.min(b.x1)
}

/// The least box that holds them all.
pub(super) fn hull(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().reduce(|all, rect| all.union(rect)).unwrap_or_default()
}
