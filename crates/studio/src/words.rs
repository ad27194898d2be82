//! The conditions of a clause in plain words.

use indubi::Wording;
use indubi::layout::Description;
use indubi::logic::Clause;

/// A phrase for each literal of the body, as [`Wording::conditions`] gives it. The block in the head is "it".
pub fn conditions(clause: &Clause, description: Description) -> Vec<String> {
    Wording::from(description).conditions(clause)
}
