//! Best-first branch and bound over the partial substitutions of all of a rule's clauses at once.

use super::{Score, Scorer};
use crate::Matcher;
use indubi_logic::Object;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The open branches, kept between calls for their memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    open: BinaryHeap<Open>,
    branches: Vec<Branch>,
    /// For each step of each clause and each object, the product of the step's one-place literals; NaN until needed.
    unary: Vec<f64>,
    /// Where each clause starts in `unary`.
    offsets: Vec<usize>,
}

/// A branch that is yet to be expanded. The greatest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// The bits of the partial product, which order as it does.
    product: u64,
    literals_scored: u16,
    branch: Reverse<u32>,
}

/// A substitution for the first `depth` steps of a clause, the last of which binds `object`.
#[derive(Clone, Copy, Debug)]
struct Branch {
    clause: u32,
    depth: u32,
    object: u32,
    parent: u32,
}

impl Matcher {
    pub(super) fn branch_and_bound(&mut self, rule: &[Scorer<'_>], head: &[Object], cutoff: f64, best: &mut Score) {
        self.frontier.clear();
        for (clause, scorer) in rule.iter().enumerate() {
            self.open_clause(clause, scorer, head, cutoff, best);
        }
        let mut steps_left = self.budget;
        while let Some(open) = self.frontier.open.pop().filter(|open| f64::from_bits(open.product) > best.value) {
            let scorer = &rule[self.frontier.branches[open.branch.0 as usize].clause as usize];
            let objects = scorer.facts.objects() as u64;
            // Out of steps: finish the most promising branch greedily, so that the score is one of a real substitution.
            best.cut_short |= steps_left < objects;
            if best.cut_short {
                self.frontier.open.clear();
            }
            steps_left = steps_left.saturating_sub(objects);
            self.expand(open, scorer, head, cutoff, best);
        }
    }

    /// Scores the literals that the head settles, and opens a branch for the rest.
    fn open_clause(&mut self, clause: usize, scorer: &Scorer<'_>, head: &[Object], cutoff: f64, best: &mut Score) {
        let query = &scorer.pattern.query;
        self.frontier.offsets.push(self.frontier.unary.len());
        if !self.bind_head(query, scorer.facts, head) {
            return;
        }
        let mut product = 1.0;
        for &literal in &query.on_head {
            product *= scorer.literal(literal, &self.binding);
            if product < cutoff.max(best.value) {
                return;
            }
        }
        if query.steps.is_empty() {
            best.offer(product, cutoff, clause, &self.binding[..query.variables]);
        } else if product >= cutoff && product > best.value {
            let unary = &mut self.frontier.unary;
            unary.resize(unary.len() + query.steps.len() * scorer.facts.objects(), f64::NAN);
            let root = Branch { clause: clause as u32, depth: 0, object: 0, parent: 0 };
            self.frontier.push(product, query.on_head.len(), root);
        }
    }

    /// Tries each free object for the next variable of a branch.
    fn expand(&mut self, open: Open, scorer: &Scorer<'_>, head: &[Object], cutoff: f64, best: &mut Score) {
        let (query, objects, parent) = (&scorer.pattern.query, scorer.facts.objects(), open.branch.0);
        let Branch { clause, depth, .. } = self.frontier.branches[parent as usize];
        let step = &query.steps[depth as usize];
        self.bind_branch(parent, scorer, head);

        let is_unary = |literal: &&usize| query.conditions[**literal].args.len() == 1;
        let cache = self.frontier.offsets[clause as usize] + depth as usize * objects;
        for object in 0..objects as u32 {
            self.binding[step.variable] = u32::MAX;
            if !query.may_coincide && self.binding[..query.variables].contains(&object) {
                continue;
            }
            self.binding[step.variable] = object;
            let score = |&literal: &usize| scorer.literal(literal, &self.binding);
            let unary = &mut self.frontier.unary[cache + object as usize];
            if unary.is_nan() {
                *unary = step.completed.iter().filter(is_unary).map(score).product();
            }
            let if_hopeful = |product: f64| (product >= cutoff && product > best.value).then_some(product);
            let Some(start) = if_hopeful(f64::from_bits(open.product) * *unary) else { continue };
            let mut relations = step.completed.iter().filter(|literal| !is_unary(literal));
            let Some(product) = relations.try_fold(start, |so_far, it| if_hopeful(so_far * score(it))) else {
                continue;
            };
            if depth as usize + 1 == query.steps.len() {
                best.offer(product, cutoff, clause as usize, &self.binding[..query.variables]);
            } else {
                let scored = usize::from(open.literals_scored) + step.completed.len();
                self.frontier.push(product, scored, Branch { clause, depth: depth + 1, object, parent });
            }
        }
    }

    /// Sets the registers to a branch's substitution, and clears the others.
    fn bind_branch(&mut self, branch: u32, scorer: &Scorer<'_>, head: &[Object]) {
        let query = &scorer.pattern.query;
        self.binding[..query.variables].fill(u32::MAX);
        self.bind_head(query, scorer.facts, head);
        let mut ancestor = self.frontier.branches[branch as usize];
        while ancestor.depth > 0 {
            self.binding[query.steps[ancestor.depth as usize - 1].variable] = ancestor.object;
            ancestor = self.frontier.branches[ancestor.parent as usize];
        }
    }
}

impl Frontier {
    fn clear(&mut self) {
        self.open.clear();
        self.branches.clear();
        self.unary.clear();
        self.offsets.clear();
    }

    fn push(&mut self, product: f64, literals_scored: usize, branch: Branch) {
        let number = Reverse(self.branches.len() as u32);
        self.open.push(Open { product: product.to_bits(), literals_scored: literals_scored as u16, branch: number });
        self.branches.push(branch);
    }
}
