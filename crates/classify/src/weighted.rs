//! Deciding by weighted clauses: a value's score is its bias plus the weights of its clauses that match.

use crate::counts::{Count, apply_counts};
use crate::heads::StrictHeads;
use crate::stage::{Pass, Rule, Stage, Verdict};
use indubi_logic::{Concept, Matching, Object, Value};
use indubi_matching::{CompiledExample, Matcher};

/// For each head and value: the sum so far, and the heaviest vote in it with its rule.
#[derive(Clone)]
pub(crate) struct Votes {
    sums: Vec<f64>,
    heaviest: Vec<(f32, u32)>,
    cut_short: bool,
}

/// A concept's numbers, by the position of each value.
#[derive(Clone, Debug)]
pub(crate) struct Priors {
    bias: Vec<f64>,
    /// What a probability is multiplied by when deciding.
    favour: Vec<f64>,
    counts: Vec<Count>,
}

impl Priors {
    /// A model that was learned without counter-examples lists no bias for "none", and never says it. `unheard_of` is
    /// that value's position if no clause names it either.
    pub fn new(concept: &Concept, values: &[Value], unheard_of: Option<usize>) -> Self {
        let position = |value: &Value| values.binary_search(value).ok();
        let by_value = |entries: &[(Value, f64)], mut numbers: Vec<f64>| {
            entries.iter().filter_map(|it| Some((position(&it.0)?, it.1))).for_each(|(at, it)| numbers[at] = it);
            numbers
        };
        let is_unheard_of = |value| unheard_of == Some(value) && !concept.bias().is_empty();
        let bias = (0..values.len()).map(|value| if is_unheard_of(value) { f64::NEG_INFINITY } else { 0.0 });
        Self {
            bias: by_value(concept.bias(), bias.collect()),
            favour: by_value(concept.favour(), vec![0.0; values.len()]).into_iter().map(f64::exp).collect(),
            counts: concept.counts().iter().filter_map(|it| Some(Count::new(position(&it.0)?, &it.1))).collect(),
        }
    }
}

impl Stage {
    pub(crate) fn first_votes(&self, heads: usize) -> Votes {
        let sums = self.priors.bias.repeat(heads);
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
        apply_counts(&mut scores, values, &self.priors.counts);
        let verdicts = scores.chunks(values).zip(votes.heaviest.chunks(values)).map(|(probabilities, heaviest)| {
            let best = choose(probabilities, &self.priors.favour);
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
    let scale = 1.0 / scores.iter().sum::<f64>();
    scores.iter_mut().for_each(|score| *score *= scale);
}

/// The first value whose probability, times its factor, is the greatest.
pub fn choose(probabilities: &[f64], factors: &[f64]) -> usize {
    let merit = |value: usize| probabilities[value] * factors[value];
    (1..probabilities.len()).fold(0, |best, value| if merit(value) > merit(best) { value } else { best })
}
