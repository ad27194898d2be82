//! The descriptors of a page in its document. On a loose page, nothing recurs.

use super::scaled::ScaledPage;
use super::spec::Measure::{Flag, PageCount, PageSymbol, Whole};
use super::spec::{DOCUMENT, Definition, FONT, TEXT, define};
use crate::document::Standing;

const SIDES: &[&str] = &["left", "right"];

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("repeats_on_nearby_pages", DOCUMENT | TEXT, "its text recurs at that height on a nearby page", Flag(|s, b| s.standings()[b].repeats)),
    define("counts_up_with_page", DOCUMENT | TEXT, "it starts or ends with a number that counts up with the page", Flag(|s, b| s.standings()[b].counts_up_on.map(|pages| pages > 0))),
    define("recurs_in_place", DOCUMENT, "share of nearby pages with a block as tall at its height, in percent", Whole(|s| measured(s, |it| it.recurs_in_place))),
    define("letter_size_in_document", DOCUMENT | TEXT, "letter size, in percent of the document's usual", Whole(|s| measured(s, |it| it.letter_size))),
    define("font_size_in_document", DOCUMENT | FONT, "font size, in percent of that of the document's body", Whole(|s| measured(s, |it| it.font_size))),
    define("font_rank", DOCUMENT | FONT, "place of its font size among the document's, from the largest", Whole(|s| measured(s, |it| it.font_rank))),
    define("pages_before", DOCUMENT, "number of pages before this one in its document", PageCount(|s| number(s).map_or(f64::NAN, |it| it.saturating_sub(1).into()))),
    define("is_first_page", DOCUMENT, "the page is the first of its document", PageSymbol(&[], |s| Some(number(s).is_some_and(|it| it <= 1).into()))),
    define("is_last_page", DOCUMENT, "the page is the last of its document", PageSymbol(&[], |s| Some(s.page.surroundings().is_some_and(|it| it.is_last).into()))),
    define("page_side", DOCUMENT, "side of the page, where odd pages are on the right", PageSymbol(SIDES, |s| Some(number(s)? as usize % 2))),
];

fn number(scaled: &ScaledPage) -> Option<u32> {
    Some(scaled.page.folio()?.number())
}

fn measured(scaled: &ScaledPage, measure: fn(&Standing) -> Option<f32>) -> Vec<f64> {
    scaled.standings().iter().map(|standing| measure(standing).map_or(f64::NAN, f64::from)).collect()
}
