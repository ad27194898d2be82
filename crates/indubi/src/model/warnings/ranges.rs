//! The numbers that a descriptor of pages can take.

use indubi_logic::{Descriptor, DomainKind, Literal, Reference, Value};

/// A kind of number, with the descriptors that measure one.
struct Scale {
    least: f64,
    greatest: f64,
    /// Follows "is", to say what the numbers are.
    words: &'static str,
    descriptors: &'static [&'static str],
}

#[rustfmt::skip]
const SCALES: &[Scale] = &[
    Scale { least: 0.0, greatest: 1000.0, words: "in thousandths of the page, from 0 to 1000", descriptors: &[
        "left", "right", "top", "bottom", "width", "height", "x_centre", "y_centre", "area", "off_centre",
        "inset_left", "inset_right", "inset_top", "inset_bottom", "inset_side",
        "space_above", "space_below", "space_left", "space_right",
        "content_left", "content_right", "content_top", "content_bottom", "content_width", "content_height",
        "usual_width", "usual_height", "least_width", "least_height", "greatest_width", "greatest_height",
        "first_left", "first_width", "first_height", "second_left", "second_top", "second_width", "second_height",
        "third_left", "third_top", "third_width", "third_height", "last_left", "last_top", "last_width", "last_height",
        "line_left", "line_right", "line_top", "line_bottom", "line_width", "line_height", "line_inset",
        "line_space_above", "line_space_below", "line_space_left", "line_space_right",
    ] },
    Scale { least: 0.0, greatest: 100.0, words: "in percent, from 0 to 100", descriptors: &[
        "span", "across", "down", "area_share", "area_above", "area_below", "digits", "capitals", "punctuation",
        "first_span", "first_across", "second_span", "second_across", "third_span", "third_across",
        "last_span", "last_across", "recurs_in_place", "line_digits", "line_capitals",
    ] },
    Scale { least: 1.0, greatest: f64::INFINITY, words: "counted from 1", descriptors: &[
        "rank_from_top", "rank_from_bottom", "rank_from_largest", "rank_from_smallest", "font_rank", "line_number",
    ] },
    Scale { least: 0.0, greatest: f64::INFINITY, words: "0 or more", descriptors: &[
        "blocks", "blocks_above", "blocks_below", "blocks_beside", "blocks_left", "blocks_right", "aligned_left",
        "characters", "words", "lines", "aspect", "font_size", "relative_font_size", "relative_height",
        "relative_letter_size", "pages_before", "lines_above", "lines_below", "lines_after", "line_characters",
    ] },
];

/// What is known of the values of a descriptor that measures a number.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    scale: Option<&'static Scale>,
    is_whole: bool,
}

pub(super) struct Slip<'a> {
    pub value: &'a Value,
    pub message: String,
}

impl Extent {
    pub fn of(descriptor: &Descriptor) -> Option<Self> {
        let scale = SCALES.iter().find(|scale| scale.descriptors.contains(&&**descriptor.name()));
        let domain = descriptor.domain();
        domain.is_numeric().then_some(Self { scale, is_whole: domain.kind() == DomainKind::Integer })
    }

    /// The numbers that make a literal hold for nothing, or for everything where that can hardly be meant.
    pub fn slips(self, literal: &Literal) -> impl Iterator<Item = Slip<'_>> {
        let (name, reference) = (literal.descriptor(), literal.reference());
        reference.values().filter_map(move |value| {
            let number = value.as_number()?;
            let message = if self.is_whole && !reference.is_interval() && number.fract() != 0.0 {
                format!("`{name}` is a whole number, and so never {value}; round it, or compare with `<` or `>`")
            } else {
                let scale = self.scale?;
                format!("`{name}` is {}, so `{literal}` {}", scale.words, scale.verdict(reference, number)?)
            };
            Some(Slip { value, message })
        })
    }
}

impl Scale {
    /// What is wrong with one of a reference's numbers. A bound at the low end, as in `top(X) >= 0`, is how a rule
    /// says "any block", whereas one far past the high end was most likely taken for pixels.
    fn verdict(&self, reference: &Reference, number: f64) -> Option<&'static str> {
        let (is_under, is_over) = (number < self.least, number > self.greatest);
        let never_holds = match reference {
            Reference::Below(_) | Reference::AtMost(_) if is_over => return Some("always holds"),
            Reference::OneOf(_) if is_under || is_over => return Some("names a value that it never has"),
            Reference::Below(_) => number <= self.least,
            Reference::AtMost(_) => is_under,
            Reference::Above(_) => number >= self.greatest,
            Reference::AtLeast(_) => is_over,
            Reference::Between(low, high) => {
                (is_over && low.as_number() == Some(number)) || (is_under && high.as_number() == Some(number))
            }
            _ => is_under || is_over,
        };
        never_holds.then_some("never holds")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use indubi_layout::{Describer, Description};

    #[test]
    fn each_scale_holds_all_that_its_descriptors_measure() {
        let describer = Describer::new(Description::Plain).and_those_of(Description::Full);
        let examples: Vec<_> = (0..20).map(|page| describer.describe(&indubi_samples::letter(page, 1))).collect();
        for scale in SCALES {
            for name in scale.descriptors {
                assert!(Description::Plain.defines(name) || Description::Full.defines(name), "{name}");
                let tables = examples.iter().flat_map(|it| it.tables()).filter(|it| &**it.descriptor() == *name);
                for value in tables.flat_map(|table| table.values()).flat_map(|observed| observed.values()) {
                    assert!((scale.least..=scale.greatest).contains(&value.as_number().unwrap()), "{name} = {value}");
                }
            }
        }
    }
}
