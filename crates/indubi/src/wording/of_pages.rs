//! The words for the descriptors of a whole page, and of a page in its document.

use super::phrase::Entry;
use super::phrase::Form::{Count, Flag, Percent, Rank, Share, Spacing, Symbols};
use super::symbols::{HEIGHT, PAGE_SIDES};

const NO_GAP: &str = "no block lies above another";

#[rustfmt::skip]
pub(super) fn entry(name: &str) -> Option<Entry> {
    let form = match name {
        "blocks" => Count("the page has #", "block"),
        "content_left" => Share("the page's content starts # across the page"),
        "content_right" => Share("the page's content ends # across the page"),
        "content_top" => Share("the page's content starts # down the page"),
        "content_bottom" => Share("the page's content ends # down the page"),
        "content_width" => Share("the page's content takes # of its width"),
        "content_height" => Share("the page's content takes # of its height"),
        "filled" => Percent("the blocks fill # of the box around them all"),

        "usual_width" => Share("the usual width of a block is # of the page's"),
        "usual_height" => Share("the usual height of a block is # of the page's"),
        "usual_gap" => return Some(Spacing("for the usual block, the nearest one above #", HEIGHT).or_else(NO_GAP)),
        "least_width" => Share("the narrowest block takes # of the page's width"),
        "least_height" => Share("the shortest block takes # of the page's height"),
        "greatest_width" => Share("the widest block takes # of the page's width"),
        "greatest_height" => Share("the tallest block takes # of the page's height"),
        "greatest_gap" => return Some(Spacing("for the block that is furthest from the one above, that one #", HEIGHT).or_else(NO_GAP)),

        "first_left" => Share("the top block starts # across the page"),
        "first_width" => Share("the top block takes # of the page's width"),
        "first_height" => Share("the top block takes # of the page's height"),
        "first_span" => Percent("the top block spans # of the width of the page's content"),
        "first_across" => Percent("the top block's middle is # across the page's content"),
        "second_left" => Share("the second block from the top starts # across the page"),
        "second_top" => Share("the second block from the top starts # down the page"),
        "second_width" => Share("the second block from the top takes # of the page's width"),
        "second_height" => Share("the second block from the top takes # of the page's height"),
        "second_span" => Percent("the second block from the top spans # of the width of the page's content"),
        "second_across" => Percent("the second block from the top has its middle # across the page's content"),
        "third_left" => Share("the third block from the top starts # across the page"),
        "third_top" => Share("the third block from the top starts # down the page"),
        "third_width" => Share("the third block from the top takes # of the page's width"),
        "third_height" => Share("the third block from the top takes # of the page's height"),
        "third_span" => Percent("the third block from the top spans # of the width of the page's content"),
        "third_across" => Percent("the third block from the top has its middle # across the page's content"),
        "last_left" => Share("the lowest block starts # across the page"),
        "last_top" => Share("the lowest block starts # down the page"),
        "last_width" => Share("the lowest block takes # of the page's width"),
        "last_height" => Share("the lowest block takes # of the page's height"),
        "last_span" => Percent("the lowest block spans # of the width of the page's content"),
        "last_across" => Percent("the lowest block's middle is # across the page's content"),

        "repeats_on_nearby_pages" => Flag("A's text recurs at the same height on a nearby page", "A's text does not recur at the same height on a nearby page"),
        "counts_up_with_page" => Flag("A starts or ends with a number that counts up with the pages", "A neither starts nor ends with a number that counts up with the pages"),
        "recurs_in_place" => Percent("# of the nearby pages have a block as tall as A at the same height"),
        "letter_size_in_document" => Percent("A's letter size is # of the usual in the document"),
        "font_size_in_document" => Percent("A's font size is # of that of the document's running text"),
        "font_rank" => Rank("A's font size is # of the document's sizes, counting from the largest"),
        "pages_before" => Count("the page has # before it in its document", "page"),
        "is_first_page" => Flag("the page is the first of a document", "the page is not the first of a document"),
        "is_last_page" => Flag("the page is the last of a document", "the page is not the last of a document"),
        "page_side" => Symbols("the page is #", PAGE_SIDES),
        _ => return None,
    };
    Some(form.into())
}
