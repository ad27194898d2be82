//! The descriptors of a line. They have names of their own, so that no rule about blocks can take a line for one.

use super::blocks::{count, font_sizes, nearest, shaped};
use super::frame::{Frame, PAGE};
use super::plain::{LOOKS, looks, space};
use super::scaled::{ScaledPage, Side, against_usual, median};
use super::spec::Measure::{Flag, InBlock, Nominal, Real, Relation, Tokens, Whole};
use super::spec::{Definition, FONT, LINE, OF_ONE_WORD, TEXT, define};
use super::text::{self, MARKS};
use super::wording::{self, CASES, OPENINGS};

/// Lengths are in thousandths of the page's width or height. A line's length runs with its text, across the page or
/// down it, and its thickness is the other side of its box.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("in_block", LINE, "line A is in block B", InBlock),
    define("line_left", LINE, "position of its left edge", Real(|s| s.each(|_, f| f.left))),
    define("line_right", LINE, "position of its right edge", Real(|s| s.each(|_, f| f.right))),
    define("line_top", LINE, "position of its top edge", Real(|s| s.each(|_, f| f.top))),
    define("line_bottom", LINE, "position of its bottom edge", Real(|s| s.each(|_, f| f.bottom))),
    define("line_width", LINE, "width", Real(|s| s.each(|_, f| f.width()))),
    define("line_height", LINE, "height", Real(|s| s.each(|_, f| f.height()))),
    define("line_inset", LINE, "distance from the nearer side of the page's lines", Real(|s| s.each(|_, f| (f.left - s.content.left).min(s.content.right - f.right)))),
    define("line_thickness", LINE, "thickness, in percent of the page's usual", Whole(|s| against_usual(along(s, |_, f| f.height())))),
    define("line_length", LINE, "length, in percent of its block's", Whole(|s| along(s, |block, f| 100.0 * f.width() / block.width().max(1.0)))),
    define("line_indent", LINE, "distance of its start from its block's", Whole(|s| along(s, |block, f| f.left - block.left))),
    define("line_shortfall", LINE, "distance of its end from its block's", Whole(|s| along(s, |block, f| block.right - f.right))),
    define("line_number", LINE, "place in its block", Whole(|s| s.holders.iter().map(|it| (it.before + 1) as f64).collect())),
    define("lines_after", LINE, "number of lines after it in its block", Whole(|s| s.holders.iter().map(|it| it.after as f64).collect())),
    define("line_space_above", LINE, "free space above it", Whole(|s| space(s, Side::Above, |f| f.top))),
    define("line_space_below", LINE, "free space below it", Whole(|s| space(s, Side::Below, |f| PAGE - f.bottom))),
    define("line_space_left", LINE, "free space on its left", Whole(|s| space(s, Side::Left, |f| f.left))),
    define("line_space_right", LINE, "free space on its right", Whole(|s| space(s, Side::Right, |f| PAGE - f.right))),
    define("lines_above", LINE, "number of lines above it", Whole(|s| count(s, Side::Above))),
    define("lines_below", LINE, "number of lines below it", Whole(|s| count(s, Side::Below))),
    define("line_characters", LINE | TEXT, "number of characters", Whole(|s| shaped(s, |t| t.characters.into()))),
    define("line_digits", LINE | TEXT, "share of digits, in percent", Whole(|s| shaped(s, |t| t.percent(t.digits)))),
    define("line_capitals", LINE | TEXT, "share of capitals, in percent", Whole(|s| shaped(s, |t| t.percent(t.capitals)))),
    define("line_pitch", LINE | TEXT, "length for each character, in percent of the page's usual", Whole(|s| against_usual(pitches(s)))),
    define("line_looks_like", LINE, "what it looks like", Nominal(LOOKS, looks)),
    define("line_case", LINE | TEXT, "case of its letters", Nominal(CASES, |s, b| wording::case(s.blocks[b].text()))),
    define("line_opening", LINE | TEXT, "what its text opens with", Nominal(OPENINGS, |s, b| wording::opening(s.blocks[b].text()))),
    define("line_ends_with", LINE | TEXT, "last character", Nominal(MARKS, |s, b| s.blocks[b].text().trim_end().chars().next_back().map(text::mark))),
    define("line_has_date", LINE | TEXT, "it has a date or a year", Flag(|s, b| s.has_text.then(|| s.has_digits(b) && text::has_date(s.blocks[b].text())))),
    define("line_word", LINE | TEXT | OF_ONE_WORD, "one of its words", Tokens(text::words)),
    define("line_first_word", LINE | TEXT, "first word", Tokens(text::first_word)),
    define("line_ideograph", LINE | TEXT, "one of its characters, in a script without spaces", Tokens(text::ideographs)),
    define("line_font_size", LINE | FONT, "font size, in percent of the page's usual", Whole(|s| against_usual(font_sizes(s)))),
    define("line_bold", LINE | FONT, "it is bold", Flag(|s, b| s.blocks[b].bold())),
    define("line_above", LINE, "A is the nearest line above B", Relation(&[], |s| nearest(s, Side::Above))),
    define("line_below", LINE, "A is the nearest line below B", Relation(&[], |s| nearest(s, Side::Below))),
    define("line_left_of", LINE, "A is the nearest line left of B", Relation(&[], |s| nearest(s, Side::Left))),
    define("line_right_of", LINE, "A is the nearest line right of B", Relation(&[], |s| nearest(s, Side::Right))),
];

/// A measure of each line's block and the line, both turned so that the text runs from left to right.
fn along(lines: &ScaledPage, measure: fn(Frame, Frame) -> f64) -> Vec<f64> {
    let aspects: Vec<f64> = lines.blocks.iter().map(|line| line.rect().height() / line.rect().width()).collect();
    let runs_down = median(&aspects) > 1.0;
    let turned = |frame: Frame| if runs_down { frame.transposed() } else { frame };
    lines.each(|line, frame| measure(turned(lines.holders[line].frame), turned(frame)))
}

fn pitches(lines: &ScaledPage) -> Vec<f64> {
    let lengths = along(lines, |_, frame| frame.width());
    lines.each(|line, _| match lines.shapes()[line].characters {
        0 => f64::NAN,
        characters => lengths[line] / f64::from(characters),
    })
}
