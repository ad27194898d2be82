/// A closed interval, with the entries of the table that fall in it. At least one of them is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) positives: u64,
    pub(crate) negatives: u64,
}

impl Interval {
    /// Its lesser end.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// Its greater end.
    pub fn high(&self) -> f64 {
        self.high
    }

    /// The positive entries in it.
    pub fn positives(&self) -> u64 {
        self.positives
    }

    /// The negative entries in it.
    pub fn negatives(&self) -> u64 {
        self.negatives
    }

    /// E = (n⁻/n⁺) · entropy(n⁺, n⁻), in bits. Less is better.
    pub fn weighted_entropy(&self) -> f64 {
        if self.negatives == 0 {
            return 0.0;
        }
        let (positives, negatives) = (self.positives as f64, self.negatives as f64);
        let information = |count: f64| -count / (positives + negatives) * (count / (positives + negatives)).log2();
        negatives / positives * (information(positives) + information(negatives))
    }

    /// Whether it has a lesser E, or the same and more positives. E rises with n⁻/n⁺, so no logarithm is needed.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        let ours = u128::from(self.negatives) * u128::from(other.positives);
        let theirs = u128::from(other.negatives) * u128::from(self.positives);
        ours < theirs || (ours == theirs && self.positives > other.positives)
    }
}
