use crate::{MAX_LITERALS, MAX_VARIABLES, Name, Value};

/// Why a domain, an example or a clause is not well formed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    #[error("{value} is outside the domain of `{descriptor}`; {remedy}")]
    #[non_exhaustive]
    OutsideDomain { descriptor: Name, value: Value, remedy: String },
    #[error("`{descriptor}` takes {expected} argument(s) elsewhere and {found} here; give the two different names")]
    #[non_exhaustive]
    Arity { descriptor: Name, expected: usize, found: usize },
    #[error("`{descriptor}` has values of another type than {value}; correct the value, or declare a nominal domain")]
    #[non_exhaustive]
    MixedValues { descriptor: Name, value: Value },
    #[error("the values of `{0}` have no order, so an interval means nothing; list them, or declare it ordinal")]
    Unordered(Name),
    #[error("no value of `{0}` satisfies this; put the lesser end of an interval first")]
    EmptyReference(Name),
    #[error("{0} is listed twice; list each value once")]
    RepeatedValue(Value),
    #[error("the domain is empty; list some values, or give a finite range with its lesser end first")]
    EmptyDomain,
    #[error("the range of an integer domain has whole ends; round them, or declare it real")]
    FractionalRange,
    #[error("a density cannot be negative, but {0} has a negative share; give shares of 0 or more")]
    NegativeDensity(Value),
    #[error("the density is empty; give at least one value a share above 0, or leave the density out")]
    EmptyDensity,
    #[error("`{0}` is not a variable; a rule has no constant arguments, and its variables start with a capital")]
    NotAVariable(Name),
    #[error("the head of a clause takes one value, as in `label(X) = date`")]
    HeadValue,
    #[error("the clause has no body; add at least one literal")]
    EmptyBody,
    #[error("the clause is not range-restricted: `{0}` is in its head but not in its body; say something of it")]
    NotRangeRestricted(Name),
    #[error("the clause is not linked: nothing relates `{variable}` to `{anchor}`; add a literal that joins them")]
    #[non_exhaustive]
    NotLinked { variable: Name, anchor: Name, literal: usize },
    #[error("a clause may have {MAX_VARIABLES} variables and {MAX_LITERALS} literals at most; split this one")]
    ClauseTooLarge,
    #[error("in example `{example}`: {cause}")]
    #[non_exhaustive]
    InExample { example: Name, cause: Box<Error> },
}

impl Error {
    /// The same error, saying which example it is in.
    pub fn in_example(self, example: &crate::Example) -> Self {
        self.in_example_named(example.name())
    }

    /// The same, for an example that is known by its name.
    pub fn in_example_named(self, name: &str) -> Self {
        Self::InExample { example: name.into(), cause: Box::new(self) }
    }
}
