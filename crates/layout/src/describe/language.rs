//! What is learned from in the plain description: each descriptor's cost, and what neighbours are asked.

use super::spec::{LABEL, LINE, PAIR, Sets};

/// What a person sees at a glance.
const OBVIOUS: &[&str] = &[
    "kind",
    "looks_like",
    "place",
    "left",
    "right",
    "top",
    "bottom",
    "width",
    "height",
    "across",
    "down",
    "rank_from_top",
    "rank_from_bottom",
    "words",
    "lines",
    "opening",
    "first_word",
    "ends_with",
    "letter_case",
    "has_colon",
    "has_date",
    "font_size",
    "relative_font_size",
    "bold",
    "just_above",
    "just_below",
    "just_left",
    "just_right",
    "repeats_on_nearby_pages",
    "counts_up_with_page",
    "font_size_in_document",
    "is_first_page",
];

/// What a person would have to count, measure or look for.
const MEASURED: &[&str] = &[
    "area",
    "span",
    "inset_left",
    "inset_right",
    "inset_top",
    "inset_bottom",
    "inset_side",
    "off_centre",
    "space_above",
    "space_below",
    "space_left",
    "space_right",
    "blocks_above",
    "blocks_below",
    "blocks_left",
    "blocks_right",
    "aligned_left",
    "rank_from_largest",
    "characters",
    "digits",
    "capitals",
    "relative_letter_size",
    "word",
    "number_form",
    "letter_size_in_document",
    "font_rank",
    "pages_before",
    "is_last_page",
    "page_side",
];

/// What a person would have to work out.
const COMPUTED: &[&str] = &["aspect", "relative_height", "punctuation", "recurs_in_place"];

/// A literal of a costlier descriptor must gain that much more to be preferred.
const COSTS: [(&[&str], f64); 3] = [(OBVIOUS, 1.0), (MEASURED, 1.5), (COMPUTED, 2.0)];

/// A neighbour is known by what it is, and not by where.
pub(super) const ASKED_OF_NEIGHBOURS: &[&str] =
    &["kind", "looks_like", "opening", "ends_with", "letter_case", "has_date", "word", "bold"];

/// What leads from a block to a neighbour.
pub(super) const NEIGHBOURS: &[&str] = &["just_above", "just_below", "just_left", "just_right"];

/// The same for lines.
pub(super) const ASKED_OF_NEIGHBOURING_LINES: &[&str] =
    &["line_looks_like", "line_ends_with", "line_thickness", "line_length", "line_indent", "line_bold"];

/// What is asked of the two ends of a link, beside their labels.
const OF_LINKED_BLOCKS: &[&str] = &[
    "kind",
    "looks_like",
    "ends_with",
    "has_colon",
    "letter_case",
    "words",
    "digits",
    "left",
    "width",
    "height",
    "space_left",
    "space_right",
    "blocks_left",
    "blocks_right",
    "just_above",
    "just_below",
    "just_left",
    "just_right",
];

/// Whether a descriptor of blocks serves one of these purposes.
pub(super) fn is_for(sets: Sets, descriptor: &str) -> bool {
    (sets & LABEL != 0 && cost(descriptor).is_some())
        || (sets & LINE != 0 && descriptor == "kind")
        || (sets & PAIR != 0 && OF_LINKED_BLOCKS.contains(&descriptor))
}

/// The cost of a descriptor, if the labels of blocks are learned from it.
pub(super) fn cost(descriptor: &str) -> Option<f64> {
    COSTS.iter().find(|(names, _)| names.contains(&descriptor)).map(|&(_, cost)| cost)
}
