//! The words for the descriptors of blocks.
//!
//! "The content" is the least box that holds all blocks, and "the body" that of the wide ones.

use super::phrase::Entry;
use super::phrase::Form::{Count, Flag, Gap, Number, Offset, Percent, Rank, Share, Sizes, Symbols, Tokens};
use super::symbols::{ALIGNMENTS, CASES, KINDS, LOOKS, MARKS, NINTHS, OPENINGS, PLACES, SIZES, number_form, stem};
use super::symbols::{DOWN, HEIGHT, OUTWARD, RIGHT, UP, WIDTH, as_written};

const NONE_ABOVE: &str = "there is no block above A";
const NONE_BELOW: &str = "there is no block below A";

/// Those that the symbolic description measures in its own way.
pub(super) fn symbolic(name: &str) -> Option<Entry> {
    match name {
        "width" => Some(Sizes("A's width is # of the page's", SIZES).into()),
        "height" => Some(Sizes("A's height is # of the page's", SIZES).into()),
        _ => None,
    }
}

pub(super) fn entry(name: &str) -> Option<Entry> {
    geometry(name).or_else(|| neighbours(name)).or_else(|| text(name))
}

#[rustfmt::skip]
fn geometry(name: &str) -> Option<Entry> {
    let form = match name {
        "kind" => Symbols("A is #", KINDS),
        "left" => Share("A's left edge is # across the page"),
        "right" => Share("A's right edge is # across the page"),
        "top" => Share("A's top is # down the page"),
        "bottom" => Share("A's bottom is # down the page"),
        "width" => Share("A's width is # of the page's"),
        "height" => Share("A's height is # of the page's"),
        "x_centre" => Share("A's middle is # across the page"),
        "y_centre" => Share("A's middle is # down the page"),
        "position" => Symbols("A's middle is in # ninth of the page", NINTHS),
        "area" => Share("A covers # of the page"),
        "aspect" => Number("A's share of the page's width is # times A's share of the page's height"),

        "inset_left" => Share("A starts # of the page's width from the left edge of the page's content"),
        "inset_right" => Share("A ends # of the page's width from the right edge of the page's content"),
        "inset_top" => Share("A starts # of the page's height below the top of the page's content"),
        "inset_bottom" => Share("A ends # of the page's height above the bottom of the page's content"),
        "inset_side" => Share("A is # of the page's width from the nearer side of the page's content"),
        "off_centre" => Share("A's middle is # of the page's width left or right of the middle of the page's content"),
        "span" => Percent("A spans # of the width of the page's content"),
        "across" => Percent("A's middle is # across the page's content"),
        "down" => Percent("A's middle is # down the page's content"),
        "above_main" => Offset("A's middle is # the top of the largest block", UP),
        "below_main" => Offset("A's middle is # the bottom of the largest block", DOWN),
        "beside_main" => Offset("A's middle is # the nearer side of the largest block", OUTWARD),
        "above_body" => Offset("A's middle is # the top of the page's body", UP),
        "below_body" => Offset("A's middle is # the bottom of the page's body", DOWN),
        "beside_body" => Offset("A's middle is # the nearer side of the page's body", OUTWARD),
        "width_to_body" => Percent("A's width is # of that of the page's body"),
        "place" => Symbols("A's middle lies # the page's body", PLACES),

        "rank_from_top" => Rank("A is # from the top"),
        "rank_from_bottom" => Rank("A is # from the bottom"),
        "rank_from_largest" => Rank("A is # by size, counting from the largest"),
        "rank_from_smallest" => Rank("A is # by size, counting from the smallest"),
        "relative_height" => Percent("A's height is # of the usual on the page"),
        "area_share" => Percent("A has # of the area of all blocks"),
        "area_above" => Percent("the blocks higher than A have # of the area of all blocks"),
        "area_below" => Percent("the blocks lower than A have # of the area of all blocks"),
        _ => return None,
    };
    Some(form.into())
}

#[rustfmt::skip]
fn neighbours(name: &str) -> Option<Entry> {
    Some(match name {
        "gap_above" => Gap("above A", HEIGHT).into(),
        "gap_below" => Gap("below A", HEIGHT).into(),
        "gap_left" => Gap("left of A", WIDTH).into(),
        "gap_right" => Gap("right of A", WIDTH).into(),
        "gap_beside" => Gap("beside A", WIDTH).into(),
        "space_above" => Share("the free space above A is # of the page's height").into(),
        "space_below" => Share("the free space below A is # of the page's height").into(),
        "space_left" => Share("the free space left of A is # of the page's width").into(),
        "space_right" => Share("the free space right of A is # of the page's width").into(),
        "blocks_above" => Count("A has # above it", "block").into(),
        "blocks_below" => Count("A has # below it", "block").into(),
        "blocks_beside" => Count("A has # beside it", "block").into(),
        "blocks_left" => Count("A has # on its left", "block").into(),
        "blocks_right" => Count("A has # on its right", "block").into(),
        "aligned_left" => Count("A shares its left edge with #", "other block").into(),

        "indent" => Offset("A's left edge is # that of the nearest block above A", RIGHT).or_else(NONE_ABOVE),
        "off_centre_below" => Share("A's middle is # of the page's width left or right of that of the nearest block below A").or_else(NONE_BELOW),
        "width_to_above" => Percent("A's width is # of that of the nearest block above A").or_else(NONE_ABOVE),
        "width_to_below" => Percent("A's width is # of that of the nearest block below A").or_else(NONE_BELOW),

        "just_above" => Flag("A is the nearest block above B", "A is not the nearest block above B").into(),
        "just_below" => Flag("A is the nearest block below B", "A is not the nearest block below B").into(),
        "just_left" => Flag("A is the nearest block left of B", "A is not the nearest block left of B").into(),
        "just_right" => Flag("A is the nearest block right of B", "A is not the nearest block right of B").into(),
        "part_of" => Flag("B is on A", "B is not a block of A").into(),
        "on_top" => Flag("A lies close above B", "A does not lie close above B").into(),
        "to_right" => Flag("A lies close on the left of B", "A does not lie close on the left of B").into(),
        "aligned" => Symbols("B is a close neighbour of A, #", ALIGNMENTS).or_else("B is not lined up close below A or on the right of A"),
        _ => return None,
    })
}

#[rustfmt::skip]
fn text(name: &str) -> Option<Entry> {
    Some(match name {
        "looks_like" => Symbols("A is #", LOOKS).or_else("the page has no text"),
        "lines" => Number("A's height is # times the size of A's letters").into(),
        "characters" => Count("A has #", "character").into(),
        "words" => Count("A has #", "word").into(),
        "word_length" => Number("A's words have # characters on average").into(),
        "digits" => Percent("digits are # of A's characters").into(),
        "capitals" => Percent("capitals are # of A's characters").into(),
        "punctuation" => Percent("punctuation and signs are # of A's characters").into(),
        "letter_size" => Share("A's letter size is # of the page's side").into(),
        "relative_letter_size" => Percent("A's letter size is # of the usual on the page").into(),
        "letters_to_main" => Percent("A's letter size is # of that of the page's longest text").into(),
        "letter_case" => Symbols("A's text is #", CASES).or_else("A has no capital or small letters"),
        "opening" => Symbols("A starts with #", OPENINGS).into(),
        "starts_with" => Symbols("A starts, apart from rarer signs, with #", MARKS).or_else("A has no letters, digits or common signs"),
        "ends_with" => Symbols("A ends with #", MARKS).into(),
        "is_number" => Flag("A is a number alone", "A is not a number alone").into(),
        "has_date" => Flag("A has a date or a year", "A has no date or year").into(),
        "has_colon" => Flag("A has a colon", "A has no colon").into(),
        "word" => Tokens("A has the word #", "A does not have the word #", as_written).into(),
        "first_word" => Tokens("A's first word is #", "A's first word is not #", as_written).into(),
        "stem" => Tokens("A has #", "A does not have #", stem).into(),
        "number_form" => Tokens("A has #", "A does not have #", number_form).into(),

        "font_size" => Number("A's font size is # points").into(),
        "relative_font_size" => Percent("A's font size is # of the usual on the page").into(),
        "bold" => Flag("A is bold", "A is not bold").into(),
        _ => return None,
    })
}
