//! Best-first branch and bound over the partial substitutions of all of a rule's clauses at once.

use super::Score;
use crate::{CompiledExample, Matcher, Pattern};
use indubi_logic::Object;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The open branches, kept between calls for their memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    /// The bits of the partial product, which order as it does; the literals scored; and the branch.
    open: BinaryHeap<(u64, u16, Reverse<u32>)>,
    branches: Vec<Branch>,
    /// For each step of each clause and each object, the product of the step's one-place literals; NaN until needed.
    unary: Vec<f64>,
    /// Where each clause starts in `unary`.
    offsets: Vec<usize>,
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
    pub(super) fn branch_and_bound(
        &mut self,
        rule: &[&Pattern],
        example: &CompiledExample,
        head: &[Object],
        cutoff: f64,
        best: &mut Score,
    ) {
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.open.clear();
        frontier.branches.clear();
        frontier.unary.clear();
        frontier.offsets.clear();
        for (clause, pattern) in rule.iter().enumerate() {
            let query = &pattern.query;
            frontier.offsets.push(frontier.unary.len());
            if !self.bind_head(query, example, head) {
                continue;
            }
            let mut product = 1.0;
            for &literal in &query.on_head {
                product *= pattern.literal_score(literal, example, &self.binding);
                if product < cutoff.max(best.value) {
                    break;
                }
            }
            if query.steps.is_empty() {
                best.offer(product, cutoff, clause, &self.binding[..query.variables]);
            } else if product >= cutoff && product > best.value {
                frontier.unary.resize(frontier.unary.len() + query.steps.len() * example.objects(), f64::NAN);
                frontier.push(
                    product,
                    query.on_head.len(),
                    Branch { clause: clause as u32, depth: 0, object: 0, parent: 0 },
                );
            }
        }

        let mut steps_left = self.budget;
        while let Some((product, scored, Reverse(branch))) = frontier.open.pop() {
            if f64::from_bits(product) <= best.value {
                break;
            }
            // Out of steps: finish the most promising branch greedily, so that the score is one of a real substitution.
            best.cut_short |= steps_left < example.objects() as u64;
            if best.cut_short {
                frontier.open.clear();
            }
            steps_left = steps_left.saturating_sub(example.objects() as u64);
            let parent = (f64::from_bits(product), scored as usize, branch);
            self.expand(&mut frontier, parent, rule, example, head, cutoff, best);
        }
        self.frontier = frontier;
    }

    /// Tries each free object for the next variable of a branch.
    #[allow(clippy::too_many_arguments, reason = "the state of one search, split off for its length")]
    fn expand(
        &mut self,
        frontier: &mut Frontier,
        (product, scored, parent): (f64, usize, u32),
        rule: &[&Pattern],
        example: &CompiledExample,
        head: &[Object],
        cutoff: f64,
        best: &mut Score,
    ) {
        let Branch { clause, depth, .. } = frontier.branches[parent as usize];
        let pattern = rule[clause as usize];
        let (query, step) = (&pattern.query, &pattern.query.steps[depth as usize]);
        self.binding[..query.variables].fill(u32::MAX);
        self.bind_head(query, example, head);
        let mut ancestor = frontier.branches[parent as usize];
        while ancestor.depth > 0 {
            self.binding[query.steps[ancestor.depth as usize - 1].variable] = ancestor.object;
            ancestor = frontier.branches[ancestor.parent as usize];
        }

        let is_unary = |literal: &&usize| query.conditions[**literal].args.len() == 1;
        let cache = frontier.offsets[clause as usize] + depth as usize * example.objects();
        for object in 0..example.objects() as u32 {
            self.binding[step.variable] = u32::MAX;
            if self.binding[..query.variables].contains(&object) {
                continue;
            }
            self.binding[step.variable] = object;
            let score = |&literal: &usize| pattern.literal_score(literal, example, &self.binding);
            let unary = &mut frontier.unary[cache + object as usize];
            if unary.is_nan() {
                *unary = step.completed.iter().filter(is_unary).map(score).product();
            }
            let hopeful = |product: &f64| *product >= cutoff && *product > best.value;
            let mut relations = step.completed.iter().filter(|literal| !is_unary(literal));
            let start = Some(product * *unary).filter(hopeful);
            let Some(product) = start
                .and_then(|start| relations.try_fold(start, |so_far, it| Some(so_far * score(it)).filter(hopeful)))
            else {
                continue;
            };
            if depth as usize + 1 == query.steps.len() {
                best.offer(product, cutoff, clause as usize, &self.binding[..query.variables]);
            } else {
                frontier.push(
                    product,
                    scored + step.completed.len(),
                    Branch { clause, depth: depth + 1, object, parent },
                );
            }
        }
    }
}

impl Frontier {
    fn push(&mut self, product: f64, scored: usize, branch: Branch) {
        self.open.push((product.to_bits(), scored as u16, Reverse(self.branches.len() as u32)));
        self.branches.push(branch);
    }
}
