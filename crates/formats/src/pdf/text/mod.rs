//! From the glyphs that a page draws to its phrases. Lengths are in points, and limits in ems of the type at hand.

mod accents;
mod actual;
mod bidi;
mod direction;
mod glyphs;
mod letters;
mod outlines;
mod phrase;
mod spacing;
mod spelling;

pub(super) use bidi::{is_right_to_left, reads_from_the_right};
pub(super) use direction::Direction;
pub(super) use glyphs::{ASCENT, DESCENT};
pub(super) use letters::Letters;
pub(super) use outlines::Outlines;
pub(super) use phrase::Phrase;
pub(super) use spelling::is_ideographic;
