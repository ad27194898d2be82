//! Deciding by weighted clauses: a value's score is its bias plus the weights of its clauses that match.

use crate::probability::{Count, apply_counts, choose, exceeds, softmax};
use crate::run::Workspace;
use crate::stage::{CompiledClause, Stage, Verdict};
use indubi_facts::Facts;
use indubi_logic::{Concept, Matching, Value};
use indubi_matching::Scorer;

/// A concept's numbers, by the position of each value.
#[derive(Clone, Debug)]
pub(crate) struct Priors {
    pub bias: Vec<f64>,
    pub favour: Vec<f64>,
    /// The exponentials of `favour`, by which probabilities are multiplied.
    factors: Vec<f64>,
    pub counts: Vec<Count>,
}

/// The votes so far, a cell for each subject and value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Votes {
    /// They start at the bias.
    pub sums: Vec<f64>,
    heaviest: Vec<Vote>,
    cut_short: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Vote {
    weight: f32,
    /// A position among the stage's clauses.
    clause: u32,
}

impl Priors {
    /// A model that was learned without counter-examples lists no bias for "none", and never says it. `unheard_of` is
    /// that value's position if no clause names it either.
    pub fn new(concept: &Concept, values: &[Value], unheard_of: Option<usize>) -> Self {
        let position = |value: &Value| values.binary_search(value).ok();
        let by_value = |entries: &[(Value, f64)], mut numbers: Vec<f64>| {
            for (value, number) in entries {
                position(value).into_iter().for_each(|at| numbers[at] = *number);
            }
            numbers
        };
        let mut unlisted_bias = vec![0.0; values.len()];
        if let Some(none) = unheard_of.filter(|_| !concept.bias().is_empty()) {
            unlisted_bias[none] = f64::NEG_INFINITY;
        }
        let favour = by_value(concept.favour(), vec![0.0; values.len()]);
        let count = |(value, steps): &(Value, Vec<f64>)| Some(Count::new(position(value)?, steps));
        Self {
            bias: by_value(concept.bias(), unlisted_bias),
            factors: favour.iter().map(|favour| favour.exp()).collect(),
            favour,
            counts: concept.counts().iter().filter_map(count).collect(),
        }
    }
}

impl Votes {
    pub fn start(&mut self, priors: &Priors, subjects: usize) {
        self.sums.clear();
        (0..subjects).for_each(|_| self.sums.extend_from_slice(&priors.bias));
        self.heaviest.clear();
        self.heaviest.resize(self.sums.len(), Vote::default());
        self.cut_short = false;
    }

    #[inline]
    fn add(&mut self, cell: usize, clause: usize, weight: f64) {
        self.sums[cell] += weight;
        if weight as f32 > self.heaviest[cell].weight {
            self.heaviest[cell] = Vote { weight: weight as f32, clause: clause as u32 };
        }
    }
}

impl Stage {
    /// What a clause adds to its value's sum, given how well it matches.
    pub(crate) fn vote_of(&self, clause: &CompiledClause, score: f64) -> f64 {
        match self.concept.matching() {
            _ if score == 1.0 => clause.weight,
            Matching::Strict => 0.0,
            _ => clause.weight * score.powf(self.concept.sharpness()),
        }
    }

    /// Adds the votes of the clauses that `is_wanted` picks. Gives whether that may have changed anything.
    pub(crate) fn vote(
        &self,
        facts: &Facts,
        is_wanted: impl Fn(&CompiledClause) -> bool,
        work: &mut Workspace,
    ) -> bool {
        let Workspace { matcher, subjects, votes, .. } = work;
        let (matching, mut has_voted) = (self.concept.matching(), false);
        for (at, clause) in self.clauses.iter().enumerate().filter(|(_, clause)| is_wanted(clause)) {
            let cell = |subject: usize| subject * self.values.len() + clause.value;
            if matching == Matching::Strict {
                let outcome = matcher.for_each_covered(&clause.pattern, facts, subjects, |subject| {
                    votes.add(cell(subject), at, clause.weight);
                    has_voted = true;
                });
                votes.cut_short |= outcome.is_err();
                continue;
            }
            let scorer = [Scorer::new(&clause.pattern, facts)];
            for (subject, args) in subjects.iter().enumerate() {
                let score = matcher.score_by(&scorer, args, matching, 0.0);
                votes.add(cell(subject), at, self.vote_of(clause, score.value()));
                votes.cut_short |= score.is_cut_short();
                has_voted = true;
            }
        }
        has_voted || votes.cut_short
    }

    /// The value with the most points, whether or not it reaches the threshold.
    pub(crate) fn leader(&self, probabilities: &[f64]) -> usize {
        choose(probabilities, &self.priors.factors)
    }

    /// Turns the votes into probabilities, and those into verdicts.
    pub(crate) fn weigh(&self, work: &mut Workspace) {
        let Workspace { votes, probabilities, verdicts, .. } = work;
        let (values, temperature) = (self.values.len(), self.concept.temperature());
        probabilities.clear();
        probabilities.extend(votes.sums.iter().map(|sum| sum / temperature));
        probabilities.chunks_mut(values).for_each(softmax);
        apply_counts(probabilities, values, &self.priors.counts);

        verdicts.clear();
        for (probabilities, heaviest) in probabilities.chunks(values).zip(votes.heaviest.chunks(values)) {
            let best = self.leader(probabilities);
            let value = if exceeds(self.concept.threshold(), probabilities[best]) { self.none } else { best };
            let clause = Some(heaviest[value]).filter(|vote| vote.weight > 0.0).map(|vote| vote.clause as usize);
            verdicts.push(Verdict { value, score: probabilities[best], clause, cut_short: votes.cut_short });
        }
    }
}
