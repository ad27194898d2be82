//! The descriptors of a block, and its nearest neighbours.

use super::frame::Frame;
use super::scaled::{ScaledPage, Side, against_usual};
use super::spec::Measure::{Flag, Nominal, Real, Relation, Tokens, Whole};
use super::spec::{CLASS, Definition, FONT, LABEL, OF_DIGITS, OF_ONE_WORD, PAPER, Pair, SYMBOLIC, Sets, TEXT, define};
use super::text::{self, MARKS, Shape};

const KINDS: &[&str] = &["text", "image", "graphic", "table", "hor_line", "ver_line", "mixed", "unknown"];
const BOTH: Sets = LABEL | CLASS;

/// Lengths are in thousandths of the page's width or height.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("kind", BOTH | PAPER | SYMBOLIC, "what it is made of", Nominal(KINDS, |s, b| Some(s.blocks[b].kind() as usize))),
    define("left", BOTH, "position of its left edge", Real(|s| s.each(|_, f| f.left))),
    define("right", BOTH, "position of its right edge", Real(|s| s.each(|_, f| f.right))),
    define("top", BOTH, "position of its top edge", Real(|s| s.each(|_, f| f.top))),
    define("bottom", BOTH, "position of its bottom edge", Real(|s| s.each(|_, f| f.bottom))),
    define("width", BOTH | PAPER, "width", Real(|s| s.each(|_, f| f.width()))),
    define("height", BOTH | PAPER, "height", Real(|s| s.each(|_, f| f.height()))),
    define("x_centre", BOTH | PAPER, "position of its centre from the left", Real(|s| s.each(|_, f| f.x()))),
    define("y_centre", BOTH | PAPER, "position of its centre from the top", Real(|s| s.each(|_, f| f.y()))),
    define("area", LABEL, "area, in thousandths of the page's", Real(|s| s.each(|_, f| f.area()))),
    define("aspect", LABEL, "width divided by height", Real(|s| s.each(|_, f| f.width() / f.height().max(1.0)))),

    define("inset_left", LABEL, "distance from the content's left edge", Real(|s| s.each(|_, f| f.left - s.content.left))),
    define("inset_right", LABEL, "distance from the content's right edge", Real(|s| s.each(|_, f| s.content.right - f.right))),
    define("inset_top", LABEL, "distance from the content's top edge", Real(|s| s.each(|_, f| f.top - s.content.top))),
    define("inset_bottom", LABEL, "distance from the content's bottom edge", Real(|s| s.each(|_, f| s.content.bottom - f.bottom))),
    define("inset_side", LABEL, "distance from the nearer side of the content", Real(|s| s.each(|_, f| (f.left - s.content.left).min(s.content.right - f.right)))),
    define("off_centre", LABEL, "distance of its centre from the content's middle", Real(|s| s.each(|_, f| (f.x() - s.content.x()).abs()))),
    define("span", BOTH, "width, in percent of the content's", Real(|s| s.each(|_, f| 100.0 * f.width() / s.content.width().max(1.0)))),
    define("across", BOTH, "way across the content, in percent", Real(|s| s.each(|_, f| 100.0 * (f.x() - s.content.left) / s.content.width().max(1.0)))),
    define("down", BOTH, "way down the content, in percent", Real(|s| s.each(|_, f| 100.0 * (f.y() - s.content.top) / s.content.height().max(1.0)))),
    define("above_main", LABEL, "distance of its centre above the largest block", Real(|s| s.each(|_, f| s.main.top - f.y()))),
    define("below_main", LABEL, "distance of its centre below the largest block", Real(|s| s.each(|_, f| f.y() - s.main.bottom))),
    define("beside_main", LABEL, "distance of its centre outside the largest block's sides", Real(|s| s.each(|_, f| (s.main.left - f.x()).max(f.x() - s.main.right)))),
    define("above_body", LABEL, "distance of its centre above the page's body", Real(|s| s.each(|_, f| s.body.top - f.y()))),
    define("below_body", LABEL, "distance of its centre below the page's body", Real(|s| s.each(|_, f| f.y() - s.body.bottom))),
    define("beside_body", LABEL, "distance of its centre outside the sides of the page's body", Real(|s| s.each(|_, f| (s.body.left - f.x()).max(f.x() - s.body.right)))),
    define("width_to_body", LABEL, "width, in percent of that of the page's body", Real(|s| s.each(|_, f| 100.0 * f.width() / s.body.width().max(1.0)))),

    define("gap_above", LABEL, "gap to the block above", Real(|s| s.each(|b, _| s.gap(b, Side::Above)))),
    define("gap_below", LABEL, "gap to the block below", Real(|s| s.each(|b, _| s.gap(b, Side::Below)))),
    define("gap_left", LABEL, "gap to the block on its left", Real(|s| s.each(|b, _| s.gap(b, Side::Left)))),
    define("gap_right", LABEL, "gap to the block on its right", Real(|s| s.each(|b, _| s.gap(b, Side::Right)))),
    define("blocks_above", LABEL, "number of blocks above it", Whole(|s| count(s, Side::Above))),
    define("blocks_below", LABEL, "number of blocks below it", Whole(|s| count(s, Side::Below))),
    define("blocks_beside", LABEL, "number of blocks beside it", Whole(beside)),
    define("rank_from_top", BOTH, "place counted from the top", Whole(|s| s.ranks(|f| f.y()))),
    define("rank_from_bottom", BOTH, "place counted from the bottom", Whole(|s| s.ranks(|f| -f.y()))),
    define("rank_from_largest", BOTH, "place counted from the largest block", Whole(|s| s.ranks(|f| -f.area()))),
    define("rank_from_smallest", LABEL, "place counted from the smallest block", Whole(|s| s.ranks(|f| f.area()))),
    define("relative_height", LABEL, "height, in percent of the page's usual", Whole(|s| against_usual(s.each(|_, f| f.height())))),

    define("area_share", LABEL, "share of the area of all blocks, in percent", Real(area_shares)),
    define("area_above", LABEL, "share of the blocks' area that lies higher, in percent", Whole(|s| area_before(s, |f| f.y()))),
    define("area_below", LABEL, "share of the blocks' area that lies lower, in percent", Whole(|s| area_before(s, |f| -f.y()))),
    define("indent", LABEL, "distance of its left edge from that of the block above", Real(|s| against(s, Side::Above, |a, b| a.left - b.left))),
    define("off_centre_below", LABEL, "distance of its centre from that of the block below", Real(|s| against(s, Side::Below, |a, b| (a.x() - b.x()).abs()))),
    define("width_to_above", LABEL, "width, in percent of that of the block above", Whole(|s| against(s, Side::Above, |a, b| 100.0 * a.width() / b.width().max(1.0)))),
    define("width_to_below", LABEL, "width, in percent of that of the block below", Whole(|s| against(s, Side::Below, |a, b| 100.0 * a.width() / b.width().max(1.0)))),
    define("gap_beside", LABEL, "gap to the nearer block beside it", Real(|s| s.each(|b, _| s.gap(b, Side::Left).min(s.gap(b, Side::Right))))),
    define("lines", LABEL | TEXT, "height, in letter sizes", Real(|s| letter_sizes(s).iter().zip(&s.frames).map(|(size, f)| f.height() / size.clamp(1.0, f64::MAX)).collect())),
    define("letters_to_main", LABEL | TEXT, "letter size, in percent of that in the longest text", Whole(letters_to_main)),
    define("characters", LABEL | TEXT, "number of characters", Whole(|s| shaped(s, |t| t.characters.into()))),
    define("words", LABEL | TEXT, "number of words", Whole(|s| shaped(s, |t| t.words.into()))),
    define("word_length", LABEL | TEXT, "mean length of its words", Real(|s| shaped(s, |t| f64::from(t.characters) / f64::from(t.words)))),
    define("digits", LABEL | TEXT, "share of digits, in percent", Whole(|s| shaped(s, |t| t.percent(t.digits)))),
    define("capitals", LABEL | TEXT, "share of capitals, in percent", Whole(|s| shaped(s, |t| t.percent(t.capitals)))),
    define("punctuation", LABEL | TEXT, "share of punctuation, in percent", Whole(|s| shaped(s, |t| t.percent(t.punctuation)))),
    define("letter_size", LABEL | TEXT, "side of the square that each character has", Real(letter_sizes)),
    define("relative_letter_size", LABEL | TEXT, "letter size, in percent of the page's usual", Whole(|s| against_usual(letter_sizes(s)))),
    define("starts_with", LABEL | TEXT, "first character", Nominal(MARKS, |s, b| s.blocks[b].text().chars().map(text::mark).find(|&it| it + 1 < MARKS.len()))),
    define("ends_with", LABEL | TEXT, "last character", Nominal(MARKS, |s, b| s.blocks[b].text().trim_end().chars().next_back().map(text::mark))),
    define("is_number", LABEL | TEXT, "it is a number alone", Flag(is_number)),
    define("has_date", LABEL | TEXT, "it has a date or a year", Flag(|s, b| s.has_text.then(|| s.has_digits(b) && text::has_date(s.blocks[b].text())))),
    define("word", BOTH | TEXT | OF_ONE_WORD, "one of its words", Tokens(text::words)),
    define("first_word", LABEL | TEXT, "first word", Tokens(text::first_word)),
    define("stem", LABEL | TEXT | OF_ONE_WORD, "start of one of its words", Tokens(text::stems)),
    define("number_form", LABEL | TEXT | OF_DIGITS, "form of one of its numbers", Tokens(text::number_forms)),

    define("font_size", LABEL | FONT, "font size in points", Real(font_sizes)),
    define("relative_font_size", LABEL | FONT, "font size, in percent of the page's usual", Whole(|s| against_usual(font_sizes(s)))),
    define("bold", LABEL | FONT, "it is bold", Flag(|s, b| s.blocks[b].bold())),

    define("just_above", LABEL, "A is the nearest block above B", Relation(&[], |s| nearest(s, Side::Above))),
    define("just_below", LABEL, "A is the nearest block below B", Relation(&[], |s| nearest(s, Side::Below))),
    define("just_left", LABEL, "A is the nearest block left of B", Relation(&[], |s| nearest(s, Side::Left))),
    define("just_right", LABEL, "A is the nearest block right of B", Relation(&[], |s| nearest(s, Side::Right))),
];

pub(super) fn count(scaled: &ScaledPage, side: Side) -> Vec<f64> {
    scaled.side(side).iter().map(|before| before.count.into()).collect()
}

fn beside(scaled: &ScaledPage) -> Vec<f64> {
    scaled.each(|block, _| (scaled.side(Side::Left)[block].count + scaled.side(Side::Right)[block].count).into())
}

/// A page without any text has no facts about it; on others, a block may have no characters.
pub(super) fn shaped(scaled: &ScaledPage, measure: fn(Shape) -> f64) -> Vec<f64> {
    if scaled.has_text { scaled.shapes().iter().copied().map(measure).collect() } else { Vec::new() }
}

fn letter_sizes(scaled: &ScaledPage) -> Vec<f64> {
    scaled.each(|block, frame| match scaled.shapes()[block].characters {
        0 => f64::NAN,
        characters => (frame.width() * frame.height() / f64::from(characters)).sqrt(),
    })
}

fn letters_to_main(scaled: &ScaledPage) -> Vec<f64> {
    let sizes = letter_sizes(scaled);
    let longest = (0..sizes.len()).max_by_key(|&block| scaled.shapes()[block].characters);
    sizes.iter().map(|size| 100.0 * size / longest.map_or(1.0, |block| sizes[block].max(1.0))).collect()
}

fn area_shares(scaled: &ScaledPage) -> Vec<f64> {
    let all: f64 = scaled.frames.iter().map(|frame| frame.area()).sum();
    scaled.each(|_, frame| 100.0 * frame.area() / all)
}

/// The share of the area of the blocks that come before each in order of a measure.
fn area_before(scaled: &ScaledPage, measure: fn(Frame) -> f64) -> Vec<f64> {
    let places = scaled.ranks(measure);
    let mut sums = vec![0.0; places.len() + 1];
    places.iter().zip(area_shares(scaled)).for_each(|(&place, share)| sums[place as usize] += share);
    (1..sums.len()).for_each(|place| sums[place] += sums[place - 1]);
    places.iter().map(|&place| sums[place as usize - 1]).collect()
}

/// A measure of each block and its neighbour on a side, if it has one.
fn against(scaled: &ScaledPage, side: Side, measure: fn(Frame, Frame) -> f64) -> Vec<f64> {
    scaled.each(|block, own| {
        scaled.side(side)[block].nearest.map_or(f64::NAN, |it| measure(own, scaled.frames[it as usize]))
    })
}

pub(super) fn font_sizes(scaled: &ScaledPage) -> Vec<f64> {
    scaled.each(|block, _| scaled.blocks[block].font_size().map_or(f64::NAN, |size| size.min(1e6)))
}

fn is_number(scaled: &ScaledPage, block: usize) -> Option<bool> {
    let shape = scaled.has_text.then(|| scaled.shapes()[block])?;
    Some(shape.digits > 0 && shape.digits + shape.punctuation == shape.characters)
}

pub(super) fn nearest(scaled: &ScaledPage, side: Side) -> Vec<Pair> {
    (0..).zip(scaled.side(side)).filter_map(|(block, before)| Some(Pair::holds([before.nearest?, block]))).collect()
}
