//! Flexible matching: how near an example comes to satisfying a rule.

mod closeness;
mod density;
mod exact;
mod heuristic;

pub(crate) use closeness::Closeness;
pub(crate) use exact::Frontier;
pub(crate) use heuristic::must_relations;

use crate::{CompiledExample, Matcher, Pattern};
use indubi_logic::{Matching, Object};

/// How well a rule fits an example, and by which clause and substitution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    value: f64,
    best: Option<(usize, Vec<Object>)>,
    cut_short: bool,
}

impl Score {
    /// From 0 to 1, and 1 exactly when the match is strict. A score under the cutoff is given as 0.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The position in the rule of the clause that scored, unless the score is 0.
    pub fn clause(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.0)
    }

    /// The object that each of that clause's variables stood for.
    pub fn substitution(&self) -> &[Object] {
        self.best.as_ref().map_or(&[], |best| &best.1)
    }

    /// Whether the budget of steps ran out, so that the true score may be higher.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Takes a complete substitution if it is the best so far.
    fn offer(&mut self, value: f64, cutoff: f64, clause: usize, binding: &[u32]) {
        if value > self.value && value >= cutoff {
            self.value = value;
            let mut substitution = self.best.take().unwrap_or_default().1;
            substitution.clear();
            substitution.extend(binding.iter().copied().map(Object::new));
            self.best = Some((clause, substitution));
        }
    }
}

impl Matcher {
    /// The score of a rule, given as its clauses, on a head of an example: that of its best clause.
    /// Branches whose score falls under `cutoff` are dropped.
    pub fn score<'a>(
        &mut self,
        rule: impl IntoIterator<Item = &'a Pattern>,
        example: &CompiledExample,
        head: &[Object],
        matching: Matching,
        cutoff: f64,
    ) -> Score {
        let rule: Vec<&Pattern> = rule.into_iter().collect();
        let mut score = Score::default();
        match matching {
            Matching::Exact => self.branch_and_bound(&rule, example, head, cutoff, &mut score),
            Matching::Heuristic => self.by_must_relations(&rule, example, head, cutoff, &mut score),
            _ => {
                for (clause, pattern) in rule.iter().enumerate() {
                    match self.covers(pattern, example, head) {
                        Ok(true) => {
                            score.offer(1.0, cutoff, clause, &self.binding[..pattern.query.variables]);
                            break;
                        }
                        Ok(false) => {}
                        Err(_) => score.cut_short = true,
                    }
                }
            }
        }
        // The algorithms multiply in different orders. Doing it again in the body's makes them agree to the last bit.
        if let Some((clause, substitution)) = score.best.as_ref().filter(|_| score.value < 1.0) {
            substitution.iter().zip(&mut self.binding).for_each(|(object, register)| *register = object.index());
            let pattern = rule[*clause];
            score.value =
                (0..pattern.closeness.len()).map(|at| pattern.literal_score(at, example, &self.binding)).product();
        }
        score.cut_short &= score.value < 1.0;
        score
    }
}
