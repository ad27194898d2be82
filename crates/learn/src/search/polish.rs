//! Makes a clause as plain and as wide as it can be. A literal was chosen before those after it, which may have made
//! it needless or too narrow.

use super::bounds::{End, best_bound, spanning};
use super::histogram::Histogram;
use super::values::easiest;
use super::{Bindings, Mass, Node, Objective, Search};
use crate::data::{Feature, Scale};
use crate::rule::{Rule, Size};
use indubi_logic::{DomainKind, MAX_LITERALS, MAX_VARIABLES};
use indubi_matching::raw::Test;

/// The most symbols that a literal is widened to.
const MOST_SYMBOLS: usize = 6;
/// The same for a literal that the clause must have, which could else be widened until it said nothing.
const MOST_IN_OPENING: usize = 2;

impl<O: Objective> Search<'_, O> {
    /// `None` if it is too long, or no literal can tie a variable of the head into the body.
    pub fn polished(&self, rule: Rule, seed: u32) -> Option<Node<O::Merit>> {
        let mut node = self.node(rule);
        // From the last, so that a relation goes once the tests that it led to have.
        for at in (0..node.rule.body.len()).rev() {
            let is_opening = self.opening == node.rule.body.get(at).map(|condition| condition.descriptor);
            let shorter = node.rule.without(at).filter(|rule| !is_opening && !rule.body.is_empty());
            let shorter = shorter.filter(|rule| rule.idle_variable() == node.rule.idle_variable());
            node = shorter.map(|rule| self.node(rule)).filter(|it| self.is_no_worse(it, &node)).unwrap_or(node);
        }
        for at in 0..node.rule.body.len() {
            let feature = self.data.feature(node.rule.body[at].descriptor);
            if feature.is_ordered && feature.uppers.is_none() {
                node = [End::Lower, End::Upper].into_iter().fold(node, |node, end| self.moved(node, at, end, seed));
            } else if feature.kind == DomainKind::Nominal && feature.uppers.is_none() {
                node = self.widened(node, at);
            }
        }
        self.restricted(node, seed)
    }

    fn is_no_worse(&self, new: &Node<O::Merit>, old: &Node<O::Merit>) -> bool {
        if O::CONSISTENT { new.mass.negative == 0.0 } else { new.merit >= old.merit }
    }

    /// With one end of a literal where it is best, given the other literals.
    fn moved(&self, node: Node<O::Merit>, at: usize, end: End, seed: u32) -> Node<O::Merit> {
        let (low, high) = node.rule.body[at].test.ends();
        let with = |bound: f64| {
            let mut rule = node.rule.clone();
            rule.body[at].test = if end == End::Lower { Test::range(bound, high) } else { Test::range(low, bound) };
            rule
        };
        let (own, other, open) =
            if end == End::Lower { (low, high, f64::NEG_INFINITY) } else { (high, low, f64::INFINITY) };
        if own == open {
            return node;
        }
        let opened = self.node(with(open));
        if other.is_finite() && self.is_no_worse(&opened, &node) {
            return opened;
        }
        let feature = self.data.feature(node.rule.body[at].descriptor);
        let (heads, codes) = self.codes(&opened.bindings, feature, &opened.rule, at);
        let (scale, levels) = Scale::of_numbers(if O::CONSISTENT { Scale::MOST } else { 255 }, &codes);
        let (mut start, mut histogram, mut of_seed) = (0, Histogram::default(), 0);
        let by_head = heads.chunk_by(|a, b| a == b).map(|rows| {
            start += rows.len();
            let level = easiest(levels[start - rows.len()..start].iter().copied(), scale.absent(), end);
            of_seed = if rows[0] == seed { level } else { of_seed };
            (level, self.masses[rows[0] as usize])
        });
        let cells = histogram.of(scale.absent(), by_head);
        let merit = |mass: Mass| (O::CONSISTENT && mass.negative == 0.0, self.objective.merit(mass, node.size));
        let Some((_, _, edge)) = best_bound(cells, end, of_seed, merit) else { return node };
        let bound = match end {
            End::Lower => spanning(&scale, feature.kind, cells, edge, cells.len() - 1).ends().0,
            End::Upper => spanning(&scale, feature.kind, cells, 0, edge).ends().1,
        };
        let rule = with(bound);
        let bindings = opened.bindings.refined(self.data, &rule.body[at..=at], &rule);
        Some(self.scored(rule, bindings)).filter(|moved| self.is_no_worse(moved, &node)).unwrap_or(node)
    }

    /// With the further symbols in a literal that are each worth their price: one clause where there would be several.
    fn widened(&self, mut node: Node<O::Merit>, at: usize) -> Node<O::Merit> {
        let (feature, mut open) = (self.data.feature(node.rule.body[at].descriptor), node.rule.clone());
        open.body[at].test = Test::range(0.0, f64::from(feature.scale.absent()) - 1.0);
        let opened = Bindings::of(self.data, &open, self.heads.iter().copied());
        let (heads, codes) = self.codes(&opened, feature, &open, at);
        let mut facts: Vec<(u32, u16)> = heads.into_iter().zip(codes).map(|(head, code)| (head, code as u16)).collect();
        facts.sort_unstable();
        facts.dedup();
        let (mut symbols, mut histogram) = (vec![node.rule.body[at].test.ends().0], Histogram::default());
        let dearer = Size { cost: node.size.cost + feature.cost / 5.0, ..node.size };
        let most = if self.opening == Some(feature.descriptor) { MOST_IN_OPENING } else { MOST_SYMBOLS };
        while symbols.len() < most {
            facts.retain(|fact| node.bindings.heads.binary_search(&fact.0).is_err());
            let cells = histogram.of(feature.scale.absent(), facts.iter().map(|it| (it.1, self.masses[it.0 as usize])));
            let allowed = cells.iter().filter(|cell| !O::CONSISTENT || cell.mass.negative == 0.0);
            let merits = allowed.map(|cell| (self.objective.merit(node.mass + cell.mass, dearer), cell.level));
            let best = merits.reduce(|best, next| if next.0 > best.0 { next } else { best });
            let Some((_, symbol)) = best.filter(|best| best.0 > node.merit) else { break };
            symbols.push(symbol.into());
            symbols.sort_unstable_by(f64::total_cmp);
            open.body[at].test = Test::among(&symbols);
            node = self.scored(open.clone(), opened.refined(self.data, &open.body[at..=at], &open));
        }
        node
    }

    /// The head and the code of each fact that meets a condition of a rule under its bindings.
    fn codes(&self, bindings: &Bindings, feature: &Feature, rule: &Rule, at: usize) -> (Vec<u32>, Vec<f64>) {
        let condition = &rule.body[at];
        let pairs = match &feature.relation {
            Some(relation) => bindings.join(self.data, feature, relation, &condition.args),
            None => (0..).zip(bindings.keys(self.data, condition.args.first()).iter().copied()).collect(),
        };
        let facts = pairs.into_iter().map(|(row, entry)| (bindings.heads[row as usize], feature.codes[entry as usize]));
        facts.filter(|fact| condition.test.accepts(fact.1)).unzip()
    }

    /// With each variable of the head mentioned in the body, by the literal that loses least.
    fn restricted(&self, mut node: Node<O::Merit>, seed: u32) -> Option<Node<O::Merit>> {
        let most_variables = self.learner.max_variables.unwrap_or(MAX_VARIABLES);
        while let Some(idle) = node.rule.idle_variable().or(node.rule.body.is_empty().then_some(0)) {
            let (fresh, parent) = (node.rule.variables().max(1) as u8, &node);
            let room = most_variables.max(node.rule.variables());
            let features = self.data.features.iter().filter(|it| usize::from(fresh) + it.arity <= room + 1);
            let fillers = features.flat_map(|feature| (0..feature.arity).map(move |position| (feature, position)));
            let filled = fillers.map(|(feature, position)| {
                let mut args: Vec<u8> = (fresh..).take(feature.arity - 1).collect();
                args.insert(position, idle);
                let (condition, mut rule) = (feature.condition(&args, feature.any_value()), parent.rule.clone());
                rule.body.push(condition.clone());
                let bindings = parent.bindings.refined(self.data, &[condition], &rule);
                // A symbol that all share says least.
                let plainness = (!feature.is_ordered, std::cmp::Reverse((feature.arity, feature.scale.ends.len())));
                (self.scored(rule, bindings), plainness)
            });
            let kept = filled.filter(|(node, _)| !node.bindings.rows_of(seed).is_empty());
            let rank = |(node, plainness): &(Node<_>, _)| (node.mass.positive, *plainness);
            node = kept.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })?.0;
        }
        (node.size.literals <= self.learner.max_literals.unwrap_or(MAX_LITERALS)).then_some(node)
    }
}
