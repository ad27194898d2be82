//! The descriptors of a whole page.

use super::frame::Frame;
use super::scaled::{ScaledPage, Side, median};
use super::spec::Measure::Page;
use super::spec::{CLASS, Definition, LABEL, define};

/// Lengths are in thousandths of the page's width or height. The first block is the one whose top edge is highest.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("blocks", LABEL | CLASS, "number of blocks on the page", Page(|s| s.frames.len() as f64)),
    define("content_left", CLASS, "position of the content's left edge", Page(|s| s.content.left)),
    define("content_right", CLASS, "position of the content's right edge", Page(|s| s.content.right)),
    define("content_top", CLASS, "position of the content's top edge", Page(|s| s.content.top)),
    define("content_bottom", CLASS, "position of the content's bottom edge", Page(|s| s.content.bottom)),
    define("content_width", CLASS, "width of the content", Page(|s| s.content.width())),
    define("content_height", CLASS, "height of the content", Page(|s| s.content.height())),
    define("filled", CLASS, "area of the blocks, in percent of the content's", Page(filled)),

    define("usual_width", CLASS, "median width of the blocks", Page(|s| median(&s.each(|_, f| f.width())))),
    define("usual_height", CLASS, "median height of the blocks", Page(|s| median(&s.each(|_, f| f.height())))),
    define("usual_gap", CLASS, "median gap between a block and the one above", Page(|s| median(&gaps(s)))),
    define("least_width", CLASS, "width of the narrowest block", Page(|s| least(s.each(|_, f| f.width())))),
    define("least_height", CLASS, "height of the shortest block", Page(|s| least(s.each(|_, f| f.height())))),
    define("greatest_width", CLASS, "width of the widest block", Page(|s| greatest(s.each(|_, f| f.width())))),
    define("greatest_height", CLASS, "height of the tallest block", Page(|s| greatest(s.each(|_, f| f.height())))),
    define("greatest_gap", CLASS, "greatest gap between a block and the one above", Page(|s| greatest(gaps(s)))),

    define("first_left", CLASS, "position of the first block's left edge", Page(|s| nth(s, 0).left)),
    define("first_width", CLASS, "width of the first block", Page(|s| nth(s, 0).width())),
    define("first_height", CLASS, "height of the first block", Page(|s| nth(s, 0).height())),
    define("first_span", CLASS, "width of the first block, in percent of the content's", Page(|s| span(s, nth(s, 0)))),
    define("first_across", CLASS, "the first block's way across the content, in percent", Page(|s| across(s, nth(s, 0)))),
    define("second_left", CLASS, "position of the second block's left edge", Page(|s| nth(s, 1).left)),
    define("second_top", CLASS, "position of the second block's top edge", Page(|s| nth(s, 1).top)),
    define("second_width", CLASS, "width of the second block", Page(|s| nth(s, 1).width())),
    define("second_height", CLASS, "height of the second block", Page(|s| nth(s, 1).height())),
    define("second_span", CLASS, "width of the second block, in percent of the content's", Page(|s| span(s, nth(s, 1)))),
    define("second_across", CLASS, "the second block's way across the content, in percent", Page(|s| across(s, nth(s, 1)))),
    define("third_left", CLASS, "position of the third block's left edge", Page(|s| nth(s, 2).left)),
    define("third_top", CLASS, "position of the third block's top edge", Page(|s| nth(s, 2).top)),
    define("third_width", CLASS, "width of the third block", Page(|s| nth(s, 2).width())),
    define("third_height", CLASS, "height of the third block", Page(|s| nth(s, 2).height())),
    define("third_span", CLASS, "width of the third block, in percent of the content's", Page(|s| span(s, nth(s, 2)))),
    define("third_across", CLASS, "the third block's way across the content, in percent", Page(|s| across(s, nth(s, 2)))),
    define("last_left", CLASS, "position of the lowest block's left edge", Page(|s| last(s).left)),
    define("last_top", CLASS, "position of the lowest block's top edge", Page(|s| last(s).top)),
    define("last_width", CLASS, "width of the lowest block", Page(|s| last(s).width())),
    define("last_height", CLASS, "height of the lowest block", Page(|s| last(s).height())),
    define("last_span", CLASS, "width of the lowest block, in percent of the content's", Page(|s| span(s, last(s)))),
    define("last_across", CLASS, "the lowest block's way across the content, in percent", Page(|s| across(s, last(s)))),
];

/// A page with too few blocks gives its last.
fn nth(scaled: &ScaledPage, place: usize) -> Frame {
    scaled.frames.get(place).or(scaled.frames.last()).copied().unwrap_or_default()
}

fn last(scaled: &ScaledPage) -> Frame {
    scaled.frames.iter().copied().max_by(|a, b| a.bottom.total_cmp(&b.bottom)).unwrap_or_default()
}

fn span(scaled: &ScaledPage, frame: Frame) -> f64 {
    100.0 * frame.width() / scaled.content.width().max(1.0)
}

fn across(scaled: &ScaledPage, frame: Frame) -> f64 {
    100.0 * (frame.x() - scaled.content.left) / scaled.content.width().max(1.0)
}

fn filled(scaled: &ScaledPage) -> f64 {
    100.0 * scaled.frames.iter().map(|frame| frame.area()).sum::<f64>() / scaled.content.area().max(0.001)
}

fn gaps(scaled: &ScaledPage) -> Vec<f64> {
    let lower = (0..scaled.frames.len()).filter(|&block| scaled.side(Side::Above)[block].nearest.is_some());
    lower.map(|block| scaled.gap(block, Side::Above)).collect()
}

fn least(values: Vec<f64>) -> f64 {
    values.into_iter().fold(f64::NAN, f64::min)
}

fn greatest(values: Vec<f64>) -> f64 {
    values.into_iter().fold(f64::NAN, f64::max)
}
