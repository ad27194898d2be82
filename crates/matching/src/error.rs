/// A search used up its steps, so it is not known whether the clause matches.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("matching gave up at its budget of steps; simplify the clause, or raise the budget")]
#[non_exhaustive]
pub struct GaveUp;
