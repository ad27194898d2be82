//! Matching by must-relations: some literals hold strictly and bind every variable, and the rest are scored.

use super::{Score, Scorer};
use crate::Matcher;
use crate::plan::Query;
use hashbrown::HashMap;
use indubi_logic::Object;
use smallvec::SmallVec;

/// Past this many sets of bound variables, ties are broken by the heaviest literal and not by the heaviest sum.
const MAX_STATES: usize = 4096;
/// The same factors in another order give a product that differs by less than this.
const ROUNDING: f64 = 1.0 + 1e-12;

/// The literals of a clause that are not must-relations, as they are scored under one substitution after another.
struct Others<'a> {
    scorer: &'a Scorer<'a>,
    literals: &'a [usize],
    /// The latest score of each; empty before the first substitution.
    scores: SmallVec<[f64; 8]>,
    /// The product of those without variables, which no substitution changes.
    ceiling: f64,
}

impl Others<'_> {
    /// The product of their scores, in the order of the body. `None` if it is surely under `least`.
    #[inline]
    fn score(&mut self, binding: &[u32], least: f64) -> Option<f64> {
        let scorer = self.scorer;
        let has_variables = |literal: usize| !scorer.pattern.query.conditions[literal].args.is_empty();
        if self.scores.is_empty() {
            let if_constant =
                |&literal: &usize| if has_variables(literal) { 1.0 } else { scorer.literal(literal, binding) };
            self.scores.extend(self.literals.iter().map(if_constant));
            self.ceiling = self.scores.iter().product();
        }
        let mut bound = self.ceiling * ROUNDING;
        for (score, &literal) in self.scores.iter_mut().zip(self.literals).filter(|(_, it)| has_variables(**it)) {
            *score = scorer.literal(literal, binding);
            bound *= *score;
            if bound < least {
                return None;
            }
        }
        Some(self.scores.iter().product())
    }
}

impl Matcher {
    pub(super) fn by_must_relations(&mut self, rule: &[Scorer<'_>], head: &[Object], cutoff: f64, best: &mut Score) {
        for (clause, scorer) in rule.iter().enumerate() {
            let musts = scorer.pattern.musts();
            let mut others = Others { scorer, literals: &musts.others, scores: SmallVec::new(), ceiling: 1.0 };
            let outcome = self.solve(&musts.query, scorer.facts, head, |binding| {
                if let Some(score) = others.score(binding, best.value.max(cutoff)) {
                    best.offer(score, cutoff, clause, binding);
                }
                best.value < 1.0
            });
            best.cut_short |= outcome.is_err();
        }
    }
}

/// Literals that bind every variable, each bringing in the most new ones; of such choices, the heaviest in sum.
pub(crate) fn must_relations(query: &Query, weights: &[f64]) -> Vec<usize> {
    let masks: Vec<u64> = query.conditions.iter().map(|condition| condition.variables()).collect();
    let mut bound = query.head.iter().fold(0, |mask, variable| mask | 1u64 << variable);
    let mut choices = HashMap::new();
    choose(bound, &masks, weights, &mut choices);
    let mut chosen = Vec::new();
    while let Some(&(_, literal)) = choices.get(&bound) {
        chosen.push(literal);
        bound |= masks[literal];
    }
    chosen
}

/// The greatest sum of weights that can be added to `bound`. Records it with the literal to take first.
fn choose(bound: u64, masks: &[u64], weights: &[f64], choices: &mut HashMap<u64, (f64, usize)>) -> f64 {
    if let Some(known) = choices.get(&bound) {
        return known.0;
    }
    let new = |literal: &usize| (masks[*literal] & !bound).count_ones();
    let Some(most) = (0..masks.len()).map(|literal| new(&literal)).max().filter(|&most| most > 0) else { return 0.0 };
    let mut ties: Vec<usize> = (0..masks.len()).filter(|literal| new(literal) == most).collect();
    ties.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let mut best = (f64::NEG_INFINITY, ties[0]);
    for literal in ties {
        let sum = weights[literal] + choose(bound | masks[literal], masks, weights, choices);
        if sum > best.0 {
            best = (sum, literal);
        }
        if choices.len() > MAX_STATES {
            break;
        }
    }
    choices.insert(bound, best);
    best.0
}
