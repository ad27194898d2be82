/// Why items cannot be split into folds, or two samples compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This many folds were asked for, which is fewer than two.
    #[error("cross-validation needs at least 2 folds, not {0}")]
    TooFewFolds(usize),
    /// The items form this many groups, which is fewer than two.
    #[error("cross-validation needs at least 2 groups and found {0}; add examples, or group them more finely")]
    TooFewGroups(usize),
    /// Two lists that must pair up have these lengths.
    #[error("the lists have {0} and {1} items; give both one entry for each item")]
    Lengths(usize, usize),
    /// Both samples are empty.
    #[error("there is nothing to compare; give at least one pair of values")]
    NoPairs,
    /// The difference of the pair at this index is NaN or infinite.
    #[error("the pair at index {0} has no finite difference; give finite numbers")]
    NotFinite(usize),
}
