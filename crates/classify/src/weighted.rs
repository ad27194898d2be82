//! Deciding by weighted clauses: a value's score is its bias plus the weights of its clauses that match.

use crate::counts::apply_counts;
use crate::heads::StrictHeads;
use crate::stage::{Pass, Rule, Stage, Verdict};
use indubi_logic::{Matching, Object, Value};
use indubi_matching::{CompiledExample, Matcher};

/// For each head and value: the sum so far, and the heaviest vote in it with its rule.
#[derive(Clone)]
pub(crate) struct Votes {
    sums: Vec<f64>,
    heaviest: Vec<(f32, u32)>,
    cut_short: bool,
}

impl Stage {
    fn by_value(&self, entries: &[(Value, f64)], otherwise: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut numbers: Vec<f64> = (0..self.values.len()).map(otherwise).collect();
        for (value, number) in entries {
            if let Ok(at) = self.values.binary_search(value) {
                numbers[at] = *number;
            }
        }
        numbers
    }

    pub(crate) fn first_votes(&self, heads: usize) -> Votes {
        // A model that was learned without counter-examples lists no bias for "none", and never says it.
        let unheard_of = !self.concept.bias().is_empty() && !self.rules.iter().any(|rule| rule.value == self.none);
        let otherwise = |value| if value == self.none && unheard_of { f64::NEG_INFINITY } else { 0.0 };
        let sums = self.by_value(self.concept.bias(), otherwise).repeat(heads);
        Votes { heaviest: vec![(0.0, 0); sums.len()], sums, cut_short: false }
    }

    /// What a clause adds to its value's sum, given how well it matches.
    pub(crate) fn vote_of(&self, rule: &Rule, score: f64) -> f64 {
        match self.concept.matching() {
            Matching::Strict => {
                if score == 1.0 {
                    rule.weight
                } else {
                    0.0
                }
            }
            _ => rule.weight * score.powf(self.concept.sharpness()),
        }
    }

    pub(crate) fn vote(
        &self,
        second_pass: bool,
        matcher: &mut Matcher,
        example: &CompiledExample,
        heads: &[&[Object]],
        votes: &mut Votes,
    ) {
        let mut strict = StrictHeads::new(example, heads);
        for (at, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.second_pass == second_pass) {
            let mut add = |head: usize, vote: f64| {
                let cell = head * self.values.len() + rule.value;
                votes.sums[cell] += vote;
                if vote as f32 > votes.heaviest[cell].0 {
                    votes.heaviest[cell] = (vote as f32, at as u32);
                }
            };
            if self.concept.matching() == Matching::Strict {
                votes.cut_short |= strict.covered(matcher, &rule.pattern, |head| add(head, rule.weight)).is_err();
                continue;
            }
            for (head, args) in heads.iter().enumerate() {
                let score = matcher.score([&rule.pattern], example, args, self.concept.matching(), 0.0);
                add(head, self.vote_of(rule, score.value()));
                votes.cut_short |= score.is_cut_short();
            }
        }
    }

    pub(crate) fn weigh(&self, votes: Votes) -> Pass {
        let (values, mut scores) = (self.values.len(), votes.sums);
        scores.iter_mut().for_each(|score| *score /= self.concept.temperature());
        scores.chunks_mut(values).for_each(softmax);
        let counts = self.concept.counts().iter();
        let counts: Vec<_> =
            counts.filter_map(|(value, steps)| Some((self.values.binary_search(value).ok()?, &steps[..]))).collect();
        apply_counts(&mut scores, values, &counts);

        let favour: Vec<f64> = self.by_value(self.concept.favour(), |_| 0.0).into_iter().map(f64::exp).collect();
        let verdicts = scores.chunks(values).zip(votes.heaviest.chunks(values)).map(|(probabilities, heaviest)| {
            let best = choose(probabilities, &favour);
            let value = if probabilities[best] < self.concept.threshold() { self.none } else { best };
            let rule = Some(heaviest[value]).filter(|vote| vote.0 > 0.0).map(|vote| vote.1 as usize);
            Verdict { value, score: probabilities[best], rule, cut_short: votes.cut_short }
        });
        Pass { verdicts: verdicts.collect(), scores }
    }
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f64]) {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The first value whose probability, times its factor, is the greatest.
pub fn choose(probabilities: &[f64], factors: &[f64]) -> usize {
    let merit = |value: usize| probabilities[value] * factors[value];
    (1..probabilities.len()).fold(0, |best, value| if merit(value) > merit(best) { value } else { best })
}
