//! The words for the symbols, tokens and directions of descriptors.

use super::amounts::Axis;
use super::phrase::{Gloss, Size, Token};
use super::quoted;

pub(super) const WIDTH: &str = "the page's width";
pub(super) const HEIGHT: &str = "the page's height";

pub(super) const DOWN: Axis = Axis { positive: "below", negative: "above", zero: "level with", whole: HEIGHT };
pub(super) const UP: Axis = Axis { positive: "above", negative: "below", ..DOWN };
pub(super) const RIGHT: Axis = Axis { positive: "right of", negative: "left of", zero: "in line with", whole: WIDTH };
pub(super) const OUTWARD: Axis = Axis { positive: "outside", negative: "inside", ..RIGHT };
/// Along a line, which may run down the page.
pub(super) const ONWARD: Axis = Axis { positive: "after", negative: "before", zero: "at", whole: "the page" };
pub(super) const BACK: Axis = Axis { positive: "before", negative: "after", ..ONWARD };

pub(super) const KINDS: &[Gloss] = &[
    ("text", "text"),
    ("image", "a picture"),
    ("graphic", "a drawing"),
    ("table", "a table"),
    ("hor_line", "a horizontal stroke"),
    ("ver_line", "a vertical stroke"),
    ("mixed", "of mixed content"),
    ("unknown", "of an unknown kind"),
];

pub(super) const MARKS: &[Gloss] = &[
    ("digit", "a digit"),
    ("capital", "a capital letter"),
    ("letter", "a non-capital letter"),
    ("stop", "a full stop (or ! or ?)"),
    ("comma", "a comma (or semicolon)"),
    ("colon", "a colon"),
    ("hyphen", "a hyphen (or dash)"),
    ("bracket", "a bracket"),
    ("other", "a rarer sign (such as * or /)"),
];

pub(super) const PLACES: &[Gloss] =
    &[("above", "above"), ("below", "below"), ("left", "left of"), ("right", "right of"), ("within", "within")];

pub(super) const LOOKS: &[Gloss] = &[
    ("picture", "a picture"),
    ("table", "a table"),
    ("rule", "a ruled stroke"),
    ("blank", "without text"),
    ("number", "mostly digits"),
    ("prompt", "a short text that ends in a colon"),
    ("word", "a single word"),
    ("phrase", "a phrase of 2 to 8 words"),
    ("prose", "a text of more than 8 words"),
];

pub(super) const CASES: &[Gloss] = &[
    ("upper", "in capitals"),
    ("title", "capitalised like a title"),
    ("sentence", "capitalised like a sentence"),
    ("lower", "begun in lower case"),
];

pub(super) const OPENINGS: &[Gloss] = &[
    ("bullet", "a bullet"),
    ("enumerator", "a list mark (such as “3.” or “(b)”)"),
    ("section_number", "a section number (such as “2.1”)"),
    ("number", "a plain number"),
    ("word_and_number", "a word and a number (such as “Figure 3”)"),
    ("capital", "a capital letter"),
    ("letter", "a non-capital letter"),
    ("sign", "a sign that is no letter or digit"),
];

pub(super) const NINTHS: &[Gloss] = &[
    ("top_left", "the top left"),
    ("top", "the top middle"),
    ("top_right", "the top right"),
    ("left", "the middle left"),
    ("centre", "the centre"),
    ("right", "the middle right"),
    ("bottom_left", "the bottom left"),
    ("bottom", "the bottom middle"),
    ("bottom_right", "the bottom right"),
];

pub(super) const ALIGNMENTS: &[Gloss] = &[
    ("both_columns", "below and flush on both sides"),
    ("only_left_col", "below and flush on the left only"),
    ("only_right_col", "below and flush on the right only"),
    ("only_middle_col", "below and centred but not flush"),
    ("both_rows", "to the right and level at top and bottom"),
    ("only_upper_row", "to the right and level at the top only"),
    ("only_lower_row", "to the right and level at the bottom only"),
    ("only_middle_row", "to the right and level in the middle only"),
];

pub(super) const DIRECTIONS: &[Gloss] = &[
    ("left", "left of"),
    ("right", "right of"),
    ("above", "above"),
    ("below", "below"),
    ("above_left", "to the upper left of"),
    ("above_right", "to the upper right of"),
    ("below_left", "to the lower left of"),
    ("below_right", "to the lower right of"),
    ("overlapping", "in the same spot as"),
];

pub(super) const PAGE_SIDES: &[Gloss] = &[("left", "a left (even) page"), ("right", "a right (odd) page")];

pub(super) const SIZES: &[Size] = &[
    ("smallest", 0.0),
    ("very_small", 12.0),
    ("small", 25.0),
    ("medium_small", 50.0),
    ("medium", 100.0),
    ("medium_large", 170.0),
    ("large", 280.0),
    ("very_large", 450.0),
    ("largest", 700.0),
];

pub(super) fn as_written(token: &str) -> Token {
    Token { lead: "", text: quoted(token) }
}

/// A stem is a word's first three letters, so a shorter one is a whole word.
pub(super) fn stem(token: &str) -> Token {
    let is_whole = token.chars().nth(2).is_none();
    Token { lead: if is_whole { "the word" } else { "a word that starts with" }, text: quoted(token) }
}

/// A form has `9` for each digit and `a` for each run of letters.
pub(super) fn number_form(form: &str) -> Token {
    const COUNTS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    if !form.is_empty() && form.chars().all(|c| c == '9') {
        let count = COUNTS.get(form.len() - 1).map_or_else(|| form.len().to_string(), |&word| word.to_owned());
        return Token { lead: "a number of", text: format!("{count} digit{}", if form.len() == 1 { "" } else { "s" }) };
    }
    let mut digits = "1234567890".chars().cycle();
    let sample = |c: char| match c {
        '9' => digits.next().into_iter().collect(),
        'a' => "abc".to_owned(),
        other => other.to_string(),
    };
    Token { lead: "a number shaped like", text: quoted(&form.chars().map(sample).collect::<String>()) }
}
