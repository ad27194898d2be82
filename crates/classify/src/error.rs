use indubi_logic::Name;

/// Why rules cannot be applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// These concepts each need another of them decided first, and are not all such as can be recursive.
    #[error(
        "the concepts {} depend on each other in a circle, which only yes-or-no concepts with strict covering clauses \
         may, and not through `= false`; take one out of another's clauses or `uses`",
        .0.join(", ")
    )]
    Cycle(Vec<Name>),
    /// A concept that others use would have to be decided for too many tuples of objects.
    #[error(
        "another concept uses `{0}`, and example `{1}` has over a million tuples to decide it for; split the example"
    )]
    TooManyTuples(Name, Name),
    /// The clauses of this concept hold for too many tuples of this example's objects.
    #[error("`{0}` holds for over 20 million tuples in example `{1}`; split the example, or narrow the clauses")]
    TooManyFacts(Name, Name),
    /// A clause or an example does not fit the descriptors.
    #[error(transparent)]
    Matching(#[from] indubi_matching::Error),
}

impl From<indubi_logic::Error> for Error {
    fn from(error: indubi_logic::Error) -> Self {
        Self::Matching(error.into())
    }
}
