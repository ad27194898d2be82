//! The descriptors of two blocks that may be linked.

use super::pairs::Candidate;
use super::spec::Measure::{PairNumber, PairSymbol};
use super::spec::{Definition, PAIR, define};

const DIRECTIONS: &[&str] =
    &["left", "right", "above", "below", "above_left", "above_right", "below_left", "below_right", "overlapping"];

/// Lengths are in thousandths of the page's width or height. The labels are those that the rules decided.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("direction", PAIR, "where A lies, seen from B", PairSymbol(DIRECTIONS, direction)),
    define("distance", PAIR, "distance between A and B, in which a step across counts a third", PairNumber(|pair| pair.distance)),
    define("gap_across", PAIR, "gap from A's right edge to B's left", PairNumber(|pair| pair.to_frame.left - pair.from_frame.right)),
    define("gap_down", PAIR, "gap from A's bottom edge to B's top", PairNumber(|pair| pair.to_frame.top - pair.from_frame.bottom)),
    define("shift_across", PAIR, "how much further right B starts than A", PairNumber(|pair| pair.to_frame.left - pair.from_frame.left)),
    define("shift_down", PAIR, "how much lower B starts than A", PairNumber(|pair| pair.to_frame.top - pair.from_frame.top)),
    define("nearness", PAIR, "place of A among the blocks nearest to B", PairNumber(|pair| pair.nearness.into())),
    define("nearness_in_label", PAIR, "place of A among the blocks of its label that are nearest to B", PairNumber(|pair| pair.nearness_in_label.into())),
    define("choice", PAIR, "place of B among the blocks of its label that are nearest to A", PairNumber(|pair| pair.choice.into())),
    define("overlap_across", PAIR, "width that A and B share, in percent of the narrower one's", PairNumber(overlap_across)),
    define("leads_row", PAIR, "A is the first block left of B that has another label", PairSymbol(&[], |pair| pair.leads_row.into())),
    define("leads_column", PAIR, "A is the first block above B that has another label", PairSymbol(&[], |pair| pair.leads_column.into())),
    define("precedes", PAIR, "A is the nearest block of its label that lies left of B or above it", PairSymbol(&[], |pair| pair.precedes.into())),
];

fn overlap_across(pair: &Candidate) -> f64 {
    let (a, b) = (pair.from_frame, pair.to_frame);
    let shared = (a.right.min(b.right) - a.left.max(b.left)).max(0.0);
    100.0 * shared / a.width().min(b.width()).max(1.0)
}

/// A position in [`DIRECTIONS`].
fn direction(pair: &Candidate) -> usize {
    let (a, b) = (pair.from_frame, pair.to_frame);
    let (is_left, is_above) = (a.x() < b.x(), a.y() < b.y());
    let symbol = match (a.shares_row_with(b), a.shares_column_with(b)) {
        (true, true) if a.left <= b.x() && b.x() <= a.right => "overlapping",
        (true, _) if is_left => "left",
        (true, _) => "right",
        (false, true) if is_above => "above",
        (false, true) => "below",
        (false, false) if is_above => ["above_right", "above_left"][usize::from(is_left)],
        (false, false) => ["below_right", "below_left"][usize::from(is_left)],
    };
    super::plain::position(DIRECTIONS, symbol).unwrap_or_default()
}
