//! What only the 1997 paper's descriptions have. It gives no tolerances or bins, so these are ours.

use super::blocks::nearest;
use super::frame::Frame;
use super::scaled::{ScaledPage, Side};
use super::spec::Measure::{Nominal, Ordinal, PartOf, Relation};
use super::spec::{CLASS, Definition, PAPER, Pair, SYMBOLIC, Sets, define};

/// Blocks further apart than this are not related.
const REACH: f64 = 150.0;
/// Edges and centres that differ by no more than this are aligned.
const ALIGNED: f64 = 12.0;

const SIZES: &[&str] =
    &["smallest", "very_small", "small", "medium_small", "medium", "medium_large", "large", "very_large", "largest"];
/// Where each size but the first starts.
const SIZE_STEPS: [f64; 8] = [12.0, 25.0, 50.0, 100.0, 170.0, 280.0, 450.0, 700.0];
const POSITIONS: &[&str] =
    &["top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right"];
const ALIGNMENTS: &[&str] = &[
    "both_columns",
    "only_left_col",
    "only_right_col",
    "only_middle_col",
    "both_rows",
    "only_upper_row",
    "only_lower_row",
    "only_middle_row",
];
const BOTH: Sets = PAPER | SYMBOLIC;

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("part_of", BOTH | CLASS, "A is the page, and B one of its blocks", PartOf),
    define("on_top", BOTH, "A lies close above B", Relation(&[], |s| adjacent(s, Side::Above, Side::Below))),
    define("to_right", BOTH, "A has B close on its right", Relation(&[], |s| adjacent(s, Side::Left, Side::Right))),
    define("aligned", BOTH, "how B lines up with A, which lies close above or left of it", Relation(ALIGNMENTS, alignments)),
    define("width", SYMBOLIC, "width", Ordinal(SIZES, |s, b| Some(size(s.frames[b].width())))),
    define("height", SYMBOLIC, "height", Ordinal(SIZES, |s, b| Some(size(s.frames[b].height())))),
    define("position", SYMBOLIC, "ninth of the page that its centre is in", Nominal(POSITIONS, position)),
];

fn size(length: f64) -> usize {
    SIZE_STEPS.partition_point(|&step| step <= length)
}

fn position(scaled: &ScaledPage, block: usize) -> Option<usize> {
    let third = |at: f64| ((at * 3.0 / 1000.0) as usize).min(2);
    Some(3 * third(scaled.frames[block].y()) + third(scaled.frames[block].x()))
}

/// The pairs within reach of which either is the other's nearest, which keeps their number linear in the blocks.
fn adjacent(scaled: &ScaledPage, side: Side, opposite: Side) -> Vec<Pair> {
    let near = |side: Side| {
        nearest(scaled, side).into_iter().filter(move |pair| scaled.gap(pair.blocks[1] as usize, side) <= REACH)
    };
    let reversed = |Pair { blocks: [a, b], .. }| Pair::holds([b, a]);
    let mut pairs: Vec<Pair> = near(side).chain(near(opposite).map(reversed)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn alignments(scaled: &ScaledPage) -> Vec<Pair> {
    let along = |side, opposite, first_value: usize, lines: fn(Frame) -> [f64; 3]| {
        adjacent(scaled, side, opposite).into_iter().filter_map(move |Pair { blocks, .. }| {
            let [ours, theirs] = blocks.map(|block| lines(scaled.frames[block as usize]));
            let [start, end, middle] = [0, 1, 2].map(|line| (ours[line] - theirs[line]).abs() <= ALIGNED);
            let alignment = [start && end, start, end, middle].iter().position(|&holds| holds)?;
            Some(Pair { blocks, value: first_value + alignment })
        })
    };
    let columns = along(Side::Above, Side::Below, 0, |frame| [frame.left, frame.right, frame.x()]);
    columns.chain(along(Side::Left, Side::Right, 4, |frame| [frame.top, frame.bottom, frame.y()])).collect()
}
