use crate::Criterion;
use crate::rule::Size;
use crate::search::{Mass, Numbers, Objective};

/// The user's preference criterion.
pub(super) struct Preference {
    criteria: Vec<Criterion>,
    /// The share of positives before any literal.
    prior: f32,
}

impl Preference {
    pub fn new(listed: &[Criterion], positives: usize, heads: usize) -> Self {
        let first_mentions = (0..listed.len()).filter(|&at| !listed[..at].contains(&listed[at]));
        Self { criteria: first_mentions.map(|at| listed[at]).collect(), prior: positives as f32 / heads as f32 }
    }
}

impl Objective for Preference {
    type Merit = [f32; Criterion::ALL.len()];
    const NUMBERS: Numbers = Numbers::Operator;
    const CONSISTENT: bool = true;

    fn merit(&self, Mass { positive, negative }: Mass, size: Size) -> Self::Merit {
        std::array::from_fn(|at| match self.criteria.get(at) {
            Some(Criterion::MostGain) if positive > 0.0 => {
                positive * (positive / (positive + negative) / self.prior).ln()
            }
            Some(Criterion::FewestNegatives) => -negative,
            Some(Criterion::MostPositives) => positive,
            Some(Criterion::LeastCost) => -size.cost,
            Some(Criterion::FewestLiterals) => -(size.literals as f32),
            _ => 0.0,
        })
    }
}
