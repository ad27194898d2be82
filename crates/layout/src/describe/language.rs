//! What block labels are learned from in the plain description: each descriptor's cost, and what neighbours are asked.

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
];

/// What a person would have to work out.
const COMPUTED: &[&str] = &["aspect", "relative_height", "punctuation"];

/// A literal of a costlier descriptor must gain that much more to be preferred.
const COSTS: [(&[&str], f64); 3] = [(OBVIOUS, 1.0), (MEASURED, 1.5), (COMPUTED, 2.0)];

/// A neighbour is known by what it is, and not by where.
pub(super) const ASKED_OF_NEIGHBOURS: &[&str] =
    &["kind", "looks_like", "opening", "ends_with", "letter_case", "has_date", "word", "bold"];

/// The cost of a descriptor, if it is of the language.
pub(super) fn cost(descriptor: &str) -> Option<f64> {
    COSTS.iter().find(|(names, _)| names.contains(&descriptor)).map(|&(_, cost)| cost)
}
