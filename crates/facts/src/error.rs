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
