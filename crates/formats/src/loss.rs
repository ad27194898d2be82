//! What a page loses when it is written in another format.

use crate::pixels::Scale;
use indubi_layout::{Block, Detail, Kind, Page, Unit};

pub(crate) const LINKS_IN_COMMENT: &str =
    "ALTO has no place for links, so they are in a comment that only indubi reads";

/// A format that pages are converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The block table.
    Table,
    /// PAGE.
    PageXml,
    /// ALTO.
    Alto,
    /// The rule language or Prolog.
    Facts,
}

/// What the user should be told when this page is written in that format, in words that hold for any such page.
pub fn losses(page: &Page, target: Target) -> Vec<&'static str> {
    let has = |detail| page.provenance().has(detail);
    let any_block = |is_so: fn(&Block) -> bool| page.blocks().iter().any(is_so);
    let any_line = |is_so: fn(&Block) -> bool| page.lines().any(is_so);
    let is_picture_with_text = |block: &Block| is_picture(block) && !block.text().is_empty();
    let has_outline = |block: &Block| !block.outline().is_empty();
    let has_extras = |block: &Block| block.extras().next().is_some();
    let (is_xml, unit) = (matches!(target, Target::PageXml | Target::Alto), page.provenance().unit());
    let lacks_scan = is_xml && unit != Unit::Pixel && Scale::to_scan(page).is_none();
    let losses = [
        (
            has(Detail::Lines) || is_xml && any_block(|it| is_picture(it) && !it.lines().is_empty()),
            "the lines within blocks are not written, only their text; keep the original",
        ),
        (
            has(Detail::ReadingOrder) || target == Target::Facts && any_block(|block| block.order().is_some()),
            "the reading order is not written; keep the original",
        ),
        (
            has(Detail::Outlines) || !is_xml && (any_block(has_outline) || any_line(has_outline)),
            "the outlines of regions are written as upright boxes; keep the original",
        ),
        (!is_xml && any_line(|line| !line.baseline().is_empty()), "baselines are not written; keep the original"),
        (has(Detail::Words), "the boxes of words are not written, only their text; keep the original"),
        (has(Detail::LinkTypes), "the types of links are not written; keep the original"),
        (target == Target::Alto && page.has_links(), LINKS_IN_COMMENT),
        (
            target == Target::Alto && any_block(has_own_wording),
            "ALTO has text in lines only, so a block's own is not written where theirs differs",
        ),
        (target == Target::Table && page.blocks().is_empty(), "a page without blocks gets no row in the table"),
        (is_xml && (any_block(has_extras) || any_line(has_extras)), "your own columns are not written"),
        (is_xml && any_block(is_picture_with_text), "the text of pictures and rules is not written"),
        (
            lacks_scan && unit == Unit::Percent,
            "the file gives no size in pixels and no scan was found, so the boxes fit no image; put the scan beside it",
        ),
        (
            lacks_scan && unit != Unit::Percent && target == Target::PageXml,
            "no scan of the page was found, so the boxes are written in the pixels of one at 300 dpi",
        ),
    ];
    losses.into_iter().filter_map(|(is_lost, words)| is_lost.then_some(words)).collect()
}

/// Whether ALTO and PAGE have no place for text in a block of its kind.
fn is_picture(block: &Block) -> bool {
    matches!(block.kind(), Kind::Image | Kind::Graphic | Kind::HorLine | Kind::VerLine)
}

/// Whether a block and its lines both have text, and it differs in more than space.
fn has_own_wording(block: &Block) -> bool {
    let letters = |block: &'_ Block| block.text().split_whitespace().collect::<String>();
    let of_lines: String = block.lines().iter().map(letters).collect();
    !of_lines.is_empty() && !block.text().is_empty() && of_lines != letters(block)
}
