//! The words for the descriptors of lines and links, and for what one decision reads of another.

use super::of_blocks;
use super::phrase::Entry;
use super::phrase::Form::{Count, Decided, Flag, Offset, Percent, Rank, Share, Symbols, Tokens};
use super::symbols::{BACK, DIRECTIONS, DOWN, ONWARD, RIGHT, as_written};
use indubi_layout::Target;

/// The descriptors of a line that say what one of a block does, without `line_` before their names.
const AS_OF_BLOCKS: &[&str] = &[
    "left",
    "right",
    "top",
    "bottom",
    "width",
    "height",
    "space_above",
    "space_below",
    "space_left",
    "space_right",
    "characters",
    "digits",
    "capitals",
    "looks_like",
    "opening",
    "ends_with",
    "has_date",
    "word",
    "first_word",
    "bold",
];

/// A rule reads what the rules decided, and never what a person said.
pub(super) fn of_decision(target: Target) -> Entry {
    let form = match target {
        Target::CLASS => Decided("the rules give the page #", "class"),
        Target::LINK => Flag("the rules link A to B", "the rules do not link A to B"),
        _ => Decided("the rules give A #", "label"),
    };
    form.or_else("the rules do not decide this")
}

#[rustfmt::skip]
pub(super) fn entry(name: &str) -> Option<Entry> {
    let form = match name {
        "line_case" => return of_blocks::entry("letter_case"),
        "line_font_size" => return of_blocks::entry("relative_font_size"),
        "in_block" => Flag("A is in B", "A is not in B"),
        "line_inset" => Share("A is # of the page's width from the nearer side of the box around all lines"),
        "line_thickness" => Percent("A's thickness is # of the usual on the page"),
        "line_length" => Percent("A runs # of the length of its block"),
        "line_indent" => Offset("A starts # the start of its block", ONWARD),
        "line_shortfall" => Offset("A ends # the end of its block", BACK),
        "line_number" => Rank("A is # in its block"),
        "lines_after" => Count("A has # after it in its block", "line"),
        "lines_above" => Count("A has # above it", "line"),
        "lines_below" => Count("A has # below it", "line"),
        "line_pitch" => Percent("the room for each of A's characters is # of the usual on the page"),
        "line_ideograph" => Tokens("A has the character #", "A does not have the character #", as_written),
        "line_above" => Flag("A is the nearest line above B", "A is not the nearest line above B"),
        "line_below" => Flag("A is the nearest line below B", "A is not the nearest line below B"),
        "line_left_of" => Flag("A is the nearest line left of B", "A is not the nearest line left of B"),
        "line_right_of" => Flag("A is the nearest line right of B", "A is not the nearest line right of B"),

        "direction" => Symbols("A lies # B", DIRECTIONS),
        "distance" => Share("A is # of the page away from B, where a step across counts a third"),
        "gap_across" => Offset("B's left edge is # A's right edge", RIGHT),
        "gap_down" => Offset("B's top is # A's bottom", DOWN),
        "shift_across" => Offset("B's left edge is # A's left edge", RIGHT),
        "shift_down" => Offset("B's top is # A's top", DOWN),
        "nearness" => Rank("A is # of the blocks around B, counting from the nearest"),
        "nearness_in_label" => Rank("A is # of the blocks with A's label around B, counting from the nearest"),
        "choice" => Rank("B is # of the blocks with B's label that A may link to, counting from the nearest"),
        "overlap_across" => Percent("A and B share # of the narrower one's width"),
        "leads_row" => Flag("going left from B, the first block with another label is A", "going left from B, the first block with another label is not A"),
        "leads_column" => Flag("going up from B, the first block with another label is A", "going up from B, the first block with another label is not A"),
        "precedes" => Flag("A is the nearest block with A's label that lies left of B or higher", "A is not the nearest block with A's label that lies left of B or higher"),
        _ => return name.strip_prefix("line_").filter(|rest| AS_OF_BLOCKS.contains(rest)).and_then(of_blocks::entry),
    };
    Some(form.into())
}
