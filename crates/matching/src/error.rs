use indubi_logic::Name;

/// Why a clause or an example does not fit a schema.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The schema has no descriptor of this name.
    #[error("the descriptor `{0}` is unknown; declare it, or infer the schema from the clause too")]
    UnknownDescriptor(Name),
    /// A value or an arity does not fit the descriptor.
    #[error(transparent)]
    Logic(#[from] indubi_logic::Error),
}

/// A search used up its steps, so it is not known whether the clause matches.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("matching gave up at its budget of steps; simplify the clause, or raise the budget")]
#[non_exhaustive]
pub struct GaveUp;
