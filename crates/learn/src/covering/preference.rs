use crate::Criterion;
use crate::clause::Size;
use crate::csl::Remaining;
use crate::search::{Mass, Numbers, Objective};
use crate::task::Task;

/// The user's preference criterion, among the clauses for one value.
pub(super) struct Preference<'a> {
    criteria: Vec<Criterion>,
    truth: &'a [u32],
    value: u32,
    /// The share of positives before any literal.
    prior: f32,
}

impl<'a> Preference<'a> {
    pub fn new(task: &'a Task, value: usize, remaining: &Remaining) -> Self {
        let listed = &task.learner.preference;
        let first_mentions = (0..listed.len()).filter(|&at| !listed[..at].contains(&listed[at]));
        let criteria = first_mentions.map(|at| listed[at]).collect();
        Self { criteria, truth: &task.truth, value: value as u32, prior: remaining.prior() }
    }
}

impl Objective for Preference<'_> {
    type Merit = [f32; Criterion::ALL.len()];
    const NUMBERS: Numbers = Numbers::WeightedEntropy;
    const CONSISTENT: bool = true;

    #[inline]
    fn mass(&self, head: u32) -> Mass {
        Mass::of_sign(self.truth[head as usize] == self.value)
    }

    fn merit(&self, mass: Mass, size: Size) -> Self::Merit {
        std::array::from_fn(|at| match self.criteria.get(at) {
            Some(Criterion::MostGain) => mass.information_gain(self.prior),
            Some(Criterion::FewestNegatives) => -mass.negative,
            Some(Criterion::MostPositives) => mass.positive,
            Some(Criterion::LeastCost) => -size.cost,
            Some(Criterion::FewestLiterals) => -(size.literals as f32),
            None => 0.0,
        })
    }
}
