use indubi_logic::Name;

/// Why nothing could be learned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No head has a value other than "none of these".
    #[error("there is nothing to learn from: no example has a label, a class or another value; label some first")]
    NoExamples,
    /// The concept that was asked for has no examples; these have.
    #[error("there are no examples of the concept `{0}`; there are of {known}", known = .1.join(", "))]
    NoExamplesOf(Name, Vec<Name>),
    /// A concept's language names something that is neither a descriptor nor a concept.
    #[error("the concept `{concept}` uses `{descriptor}`, which no example has; {remedy}")]
    #[non_exhaustive]
    UnknownDescriptor {
        /// The concept.
        concept: Name,
        /// The name in its `uses`.
        descriptor: Name,
        /// What to do.
        remedy: String,
    },
    /// So many clauses must be kept, which is more than the cap allows.
    #[error("{0} clauses are pinned or were written by hand, which is more than the cap of {1}; raise the cap")]
    TooManyKept(usize, usize),
    /// The characteristic strategy was asked for, and cannot learn this concept.
    #[error(
        "the characteristic strategy cannot learn `{0}`: it is for classes of whole examples, such as pages, that have \
         numbers of the whole and of its parts and no relations between the parts; choose another strategy or concept"
    )]
    NotCharacteristic(Name),
    /// The examples, declarations or clauses do not fit together.
    #[error(transparent)]
    Rules(#[from] indubi_classify::Error),
}

impl From<indubi_logic::Error> for Error {
    fn from(error: indubi_logic::Error) -> Self {
        Self::Rules(error.into())
    }
}

impl From<indubi_matching::Error> for Error {
    fn from(error: indubi_matching::Error) -> Self {
        Self::Rules(error.into())
    }
}
