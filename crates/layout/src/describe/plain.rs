//! The descriptors that only the plain description has.

use super::blocks::count;
use super::frame::{Frame, PAGE};
use super::scaled::{ScaledPage, Side};
use super::spec::Measure::{Flag, Nominal, Whole};
use super::spec::{Definition, TEXT, define};
use super::wording::{self, CASES, OPENINGS};
use crate::Kind;

const PLACES: &[&str] = &["above", "below", "left", "right", "within"];
pub(super) const LOOKS: &[&str] = &["picture", "table", "rule", "blank", "number", "prompt", "word", "phrase", "prose"];

/// Edges that differ by no more than this, in thousandths of the page, look aligned.
const ALIGNED: f64 = 5.0;
/// A text of more words is read as prose.
const PHRASE: u32 = 8;

/// Lengths are in thousandths of the page's width or height.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("place", 0, "place against the page's body", Nominal(PLACES, |s, b| Some(place(s.frames[b], s.body)))),
    define("space_above", 0, "free space above it", Whole(|s| space(s, Side::Above, |f| f.top))),
    define("space_below", 0, "free space below it", Whole(|s| space(s, Side::Below, |f| PAGE - f.bottom))),
    define("space_left", 0, "free space on its left", Whole(|s| space(s, Side::Left, |f| f.left))),
    define("space_right", 0, "free space on its right", Whole(|s| space(s, Side::Right, |f| PAGE - f.right))),
    define("blocks_left", 0, "number of blocks before it in its row", Whole(|s| count(s, Side::Left))),
    define("blocks_right", 0, "number of blocks after it in its row", Whole(|s| count(s, Side::Right))),
    define("aligned_left", 0, "number of other blocks that share its left edge", Whole(aligned_left)),
    define("looks_like", 0, "what it looks like", Nominal(LOOKS, looks)),
    define("letter_case", TEXT, "case of its letters", Nominal(CASES, |s, b| wording::case(s.blocks[b].text()))),
    define("opening", TEXT, "what its text opens with", Nominal(OPENINGS, |s, b| wording::opening(s.blocks[b].text()))),
    define("has_colon", TEXT, "it has a colon", Flag(|s, b| s.has_text.then(|| s.blocks[b].text().contains([':', '：'])))),
];

/// The position of a symbol among those of a descriptor.
pub(super) fn position(symbols: &[&str], symbol: &str) -> Option<usize> {
    symbols.iter().position(|known| *known == symbol)
}

/// Where a block's centre lies against a box.
fn place(own: Frame, other: Frame) -> usize {
    let is_outside = [own.y() < other.top, own.y() > other.bottom, own.x() < other.left, own.x() > other.right];
    is_outside.iter().position(|&it| it).unwrap_or(is_outside.len())
}

/// Up to the nearest block on a side, or else to the edge of the page.
pub(super) fn space(scaled: &ScaledPage, side: Side, to_edge: fn(Frame) -> f64) -> Vec<f64> {
    scaled.each(|block, frame| {
        let has_neighbour = scaled.side(side)[block].nearest.is_some();
        if has_neighbour { scaled.gap(block, side) } else { to_edge(frame) }.max(0.0)
    })
}

fn aligned_left(scaled: &ScaledPage) -> Vec<f64> {
    let mut edges = scaled.each(|_, frame| frame.left);
    edges.sort_unstable_by(f64::total_cmp);
    scaled.each(|_, frame| {
        let first = edges.partition_point(|&other| other < frame.left - ALIGNED);
        let past = edges.partition_point(|&other| other <= frame.left + ALIGNED);
        (past - first - 1) as f64
    })
}

pub(super) fn looks(scaled: &ScaledPage, block: usize) -> Option<usize> {
    let (shape, text) = (scaled.shapes()[block], scaled.blocks[block].text());
    let symbol = match scaled.blocks[block].kind() {
        Kind::Image | Kind::Graphic => "picture",
        Kind::Table => "table",
        Kind::HorLine | Kind::VerLine => "rule",
        _ if !scaled.has_text => return None,
        _ if shape.characters == 0 => "blank",
        _ if shape.words > PHRASE => "prose",
        _ if text.trim_end().ends_with([':', '：']) => "prompt",
        _ if 2 * shape.digits > shape.characters - shape.punctuation => "number",
        _ if shape.words == 1 => "word",
        _ => "phrase",
    };
    position(LOOKS, symbol)
}
