//! Flexible matching: how near an example comes to satisfying a rule.

mod closeness;
mod density;
mod exact;
mod heuristic;
mod large;

pub(crate) use closeness::Closeness;
pub(crate) use exact::Frontier;
pub(crate) use heuristic::must_relations;

use crate::{Facts, Matcher, Pattern};
use indubi_logic::{Matching, Object};
use large::{Ceiling, FEW_OBJECTS};
use smallvec::SmallVec;
use std::cell::OnceCell;

/// How well a rule fits an example, and by which clause and substitution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    value: f64,
    clause: Option<usize>,
    /// Most clauses have few variables, and their scores then allocate nothing.
    substitution: SmallVec<[Object; 4]>,
    cut_short: bool,
}

impl Score {
    /// From 0 to 1, and 1 exactly when the match is strict. A score under the cutoff is given as 0.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The position in the rule of the clause that scored, unless the score is 0.
    pub fn clause(&self) -> Option<usize> {
        self.clause
    }

    /// The object that each of that clause's variables stood for.
    pub fn substitution(&self) -> &[Object] {
        &self.substitution
    }

    /// Whether the budget of steps ran out, so that the true score may be higher.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Takes a complete substitution if it is the best so far.
    fn offer(&mut self, value: f64, cutoff: f64, clause: usize, binding: &[u32]) {
        if value > self.value && value >= cutoff {
            (self.value, self.clause) = (value, Some(clause));
            self.substitution.clear();
            self.substitution.extend(binding.iter().copied().map(Object::new));
        }
    }
}

/// A clause laid over one example, to be scored on any number of its heads. It keeps what they share.
#[derive(Clone, Debug)]
pub struct Scorer<'a> {
    pattern: &'a Pattern,
    facts: &'a Facts,
    ceilings: OnceCell<Vec<Ceiling>>,
}

impl<'a> Scorer<'a> {
    /// It does no work until it is needed.
    pub fn new(pattern: &'a Pattern, facts: &'a Facts) -> Self {
        Self { pattern, facts, ceilings: OnceCell::new() }
    }

    #[inline]
    fn literal(&self, literal: usize, binding: &[u32]) -> f64 {
        self.pattern.literal_score(literal, self.facts, binding)
    }

    fn ceilings(&self) -> &[Ceiling] {
        self.ceilings.get_or_init(|| Ceiling::of_steps(self.pattern, self.facts))
    }
}

impl Matcher {
    /// The score of a rule, given as its clauses, on a head of an example: that of its best clause.
    /// Branches whose score falls under `cutoff` are dropped.
    pub fn score<'a>(
        &mut self,
        rule: impl IntoIterator<Item = &'a Pattern>,
        example: &Facts,
        head: &[Object],
        matching: Matching,
        cutoff: f64,
    ) -> Score {
        let rule: SmallVec<[Scorer<'_>; 1]> = rule.into_iter().map(|pattern| Scorer::new(pattern, example)).collect();
        self.score_by(&rule, head, matching, cutoff)
    }

    /// The same for clauses that are laid over the example, which is much faster for many heads of a large one.
    pub fn score_by(&mut self, rule: &[Scorer<'_>], head: &[Object], matching: Matching, cutoff: f64) -> Score {
        let mut score = Score::default();
        let is_large = rule.iter().any(|scorer| scorer.facts.objects() > FEW_OBJECTS);
        match matching {
            Matching::Exact if is_large => self.by_ceilings(rule, head, cutoff, &mut score),
            Matching::Exact => self.branch_and_bound(rule, head, cutoff, &mut score),
            Matching::Heuristic => self.by_must_relations(rule, head, cutoff, &mut score),
            _ => self.strictly(rule, head, cutoff, &mut score),
        }
        // Branch and bound multiplies in the order of its steps. The body's order agrees with the others to the last bit.
        let is_reordered =
            |&clause: &usize| matching == Matching::Exact && !rule[clause].pattern.query.steps.is_empty();
        if let Some(clause) = score.clause.filter(is_reordered).filter(|_| score.value < 1.0) {
            score.substitution.iter().zip(&mut self.binding).for_each(|(object, register)| *register = object.index());
            let literals = 0..rule[clause].pattern.closeness.len();
            score.value = literals.map(|literal| rule[clause].literal(literal, &self.binding)).product();
        }
        score.cut_short &= score.value < 1.0;
        score
    }

    fn strictly(&mut self, rule: &[Scorer<'_>], head: &[Object], cutoff: f64, best: &mut Score) {
        for (clause, Scorer { pattern, facts, .. }) in rule.iter().enumerate() {
            match self.covers(pattern, facts, head) {
                Ok(true) => return best.offer(1.0, cutoff, clause, &self.binding[..pattern.query.variables]),
                Ok(false) => {}
                Err(_) => best.cut_short = true,
            }
        }
    }
}
