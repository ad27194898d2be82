//! Makes a clause as plain and as wide as it can be. A literal was chosen before those after it, which may have made
//! it needless or too narrow.

use super::bounds::{End, best_bound};
use super::{Candidate, Histogram, Mass, Objective, Search};
use crate::clause::PartialClause;
use crate::data::{Bins, Feature};
use indubi_facts::CodeSet;
use indubi_logic::{DomainKind, MAX_LITERALS, MAX_VARIABLES};
use indubi_matching::{Bindings, Condition};
use std::borrow::Cow;
use std::cmp::Reverse;

/// An entry that makes a condition true for a head.
#[derive(Clone, Copy)]
struct Support {
    head: u32,
    entry: u32,
}

impl<O: Objective> Search<'_, O> {
    /// `None` if it is too long, or no literal can tie a variable of the head into the body.
    pub fn polished(&self, clause: PartialClause, seed: u32) -> Option<Candidate<O::Merit>> {
        let mut best = self.candidate(clause);
        // From the last, so that a relation goes once the tests that it led to have.
        for at in (0..best.clause.body.len()).rev().take_while(|_| !self.is_stopped()) {
            best = self.shortened(best, at);
        }
        for at in (0..best.clause.body.len()).take_while(|_| !self.is_stopped()) {
            let feature = self.data.feature(&best.clause.body[at]);
            if feature.is_certain() && feature.is_ordered {
                best = self.with_best_end(best, at, End::Lower, seed);
                best = self.with_best_end(best, at, End::Upper, seed);
            } else if feature.is_certain() && feature.kind == DomainKind::Nominal {
                best = self.with_more_symbols(best, at);
            }
        }
        self.range_restricted(best, seed)
    }

    fn is_no_worse(new: &Candidate<O::Merit>, old: &Candidate<O::Merit>) -> bool {
        if O::CONSISTENT { new.mass.is_consistent() } else { new.merit >= old.merit }
    }

    /// Without one literal, if that is needless.
    fn shortened(&self, old: Candidate<O::Merit>, at: usize) -> Candidate<O::Merit> {
        let is_opening = self.opening == Some(old.clause.body[at].descriptor());
        let is_sound = |it: &PartialClause| !it.body.is_empty() && it.idle_variable() == old.clause.idle_variable();
        let shorter = old.clause.without(at).filter(|shorter| !is_opening && is_sound(shorter));
        let shorter = shorter.filter(|shorter| !O::CONSISTENT || !self.covers_a_negative(shorter));
        shorter.map(|it| self.candidate(it)).filter(|new| Self::is_no_worse(new, &old)).unwrap_or(old)
    }

    /// A clause that does mostly covers several, so they are tried a sample at a time.
    fn covers_a_negative(&self, clause: &PartialClause) -> bool {
        let samples = (self.heads.len() as f32 / self.limits.sampled_heads).ceil().max(1.0) as usize;
        (0..samples).any(|first| {
            let heads = self.heads.iter().copied().skip(first).step_by(samples);
            let negatives = heads.filter(|&head| !self.objective.mass(head).is_consistent());
            !clause.bindings(self.data.corpus, negatives).heads().is_empty()
        })
    }

    /// With one end of a literal where it is best, given the other literals.
    fn with_best_end(&self, old: Candidate<O::Merit>, at: usize, end: End, seed: u32) -> Candidate<O::Merit> {
        let (feature, (low, high)) = (self.data.feature(&old.clause.body[at]), old.clause.body[at].accepted().ends());
        let (own_end, other_end) = if end == End::Lower { (low, high) } else { (high, low) };
        let ending_at = |cut: f64| match end {
            End::Lower => old.clause.accepting(at, CodeSet::range(cut, high)),
            End::Upper => old.clause.accepting(at, CodeSet::range(low, cut)),
        };
        if own_end == end.open() {
            return old;
        }
        let open = self.candidate(ending_at(end.open()));
        if other_end.is_finite() && Self::is_no_worse(&open, &old) {
            return open;
        }

        let supports = self.supports(&open.bindings, &open.clause.body[at]);
        let (bins, binned) = self.finely_binned(feature, &supports);
        let (mut histogram, mut binned, mut of_seed) = (Histogram::default(), binned.into_iter(), 0);
        let by_head = supports.chunk_by(|a, b| a.head == b.head).map(|own| {
            let bin = end.easiest(binned.by_ref().take(own.len()), bins.absent());
            of_seed = if own[0].head == seed { bin } else { of_seed };
            (bin, self.objective.mass(own[0].head))
        });
        let cells = histogram.of(bins.absent(), by_head);
        let merit = |mass: Mass| (O::accepts(mass), self.objective.merit(mass, old.size));
        let Some(bound) = best_bound(cells, end, of_seed, merit) else { return old };

        let clause = ending_at(bound.gap.cut(&bins, feature.kind, end));
        let bindings = open.bindings.refined(self.data.corpus, &clause.body[at..=at]);
        Some(self.scored(clause, bindings)).filter(|new| Self::is_no_worse(new, &old)).unwrap_or(old)
    }

    /// Bins for the values of some entries, and the bin of each. The feature's own may be too coarse for so few.
    fn finely_binned<'f>(&self, feature: &'f Feature, supports: &[Support]) -> (Cow<'f, Bins>, Vec<u16>) {
        if feature.bins.is_exact() {
            return (Cow::Borrowed(&feature.bins), supports.iter().map(|it| feature.lowest(it.entry)).collect());
        }
        let codes = self.data.corpus.extension(feature.descriptor).codes();
        let codes: Vec<f64> = supports.iter().map(|it| codes[it.entry as usize]).collect();
        let (bins, binned) = Bins::of_numbers(if O::CONSISTENT { Bins::MOST } else { self.limits.polish_bins }, &codes);
        (Cow::Owned(bins), binned)
    }

    /// With the further symbols in a literal that are each worth their price: one clause where there would be several.
    fn with_more_symbols(&self, mut best: Candidate<O::Merit>, at: usize) -> Candidate<O::Merit> {
        let feature = self.data.feature(&best.clause.body[at]);
        let open = best.clause.accepting(at, CodeSet::range(0.0, f64::from(feature.bins.absent()) - 1.0));
        let open_bindings = open.bindings(self.data.corpus, self.heads.iter().copied());
        let supports = self.supports(&open_bindings, &open.body[at]);
        let mut uncovered: Vec<(u32, u16)> = supports.iter().map(|it| (it.head, feature.lowest(it.entry))).collect();
        uncovered.sort_unstable();
        uncovered.dedup();

        let (mut symbols, mut histogram) = (vec![best.clause.body[at].accepted().ends().0], Histogram::default());
        let is_opening = self.opening == Some(feature.descriptor);
        while symbols.len() < if is_opening { self.limits.opening_symbols } else { self.limits.symbols } {
            uncovered.retain(|(head, _)| best.bindings.heads().binary_search(head).is_err());
            let masses = uncovered.iter().map(|&(head, symbol)| (symbol, self.objective.mass(head)));
            let cells = histogram.of(feature.bins.absent(), masses).iter().filter(|cell| O::accepts(cell.mass));
            let size = best.size.with_further_symbol(feature);
            let merits = cells.map(|cell| (self.objective.merit(best.mass + cell.mass, size), cell.bin));
            let gains = merits.filter(|(merit, _)| *merit > best.merit);
            let Some((_, symbol)) = gains.reduce(|top, next| if next.0 > top.0 { next } else { top }) else { break };
            symbols.push(symbol.into());
            let wider = open.accepting(at, CodeSet::among(&symbols));
            let bindings = open_bindings.refined(self.data.corpus, &wider.body[at..=at]);
            best = self.scored(wider, bindings);
        }
        best
    }

    /// What makes a condition true under the bindings of a clause that has it, in order of heads.
    fn supports(&self, bindings: &Bindings, condition: &Condition) -> Vec<Support> {
        let readings = bindings.read(self.data.corpus, condition.descriptor(), condition.args());
        let codes = self.data.corpus.extension(condition.descriptor()).codes();
        let all = readings.heads().iter().zip(readings.entries()).map(|(&head, &entry)| Support { head, entry });
        all.filter(|it| condition.accepted().accepts(codes[it.entry as usize])).collect()
    }

    /// With each variable of the head mentioned in the body, by the literal that loses least. The user's bounds hold
    /// here however the clause came about, whereas the limits only steer the search.
    fn range_restricted(&self, mut best: Candidate<O::Merit>, seed: u32) -> Option<Candidate<O::Merit>> {
        let learner = self.task.learner;
        while let Some(idle) = best.clause.idle_variable().or(best.clause.body.is_empty().then_some(0)) {
            let room = learner.max_variables.unwrap_or(MAX_VARIABLES).max(best.clause.variables());
            let fresh = best.clause.variables().max(1);
            let features = self.data.features.iter().filter(|feature| fresh + feature.arity <= room + 1);
            let places = features.flat_map(|feature| (0..feature.arity).map(move |position| (feature, position)));
            let mentioning = |(feature, position): (&Feature, usize)| {
                let mut args: Vec<u8> = (fresh as u8..).take(feature.arity - 1).collect();
                args.insert(position, idle);
                let (condition, mut clause) =
                    (self.data.condition(feature, &args, feature.any_value()), best.clause.clone());
                let bindings = best.bindings.refined(self.data.corpus, std::slice::from_ref(&condition));
                clause.body.push(condition);
                let candidate = self.scored(clause, bindings);
                // A symbol that all share says least.
                let plainness = (!feature.is_ordered, Reverse(feature.arity), Reverse(feature.bins.absent()));
                ((candidate.mass.positive, plainness), candidate)
            };
            let ranked = places.map(mentioning).filter(|(_, candidate)| !candidate.bindings.rows_of(seed).is_empty());
            (_, best) = ranked.reduce(|top, next| if next.0 > top.0 { next } else { top })?;
        }
        (best.size.literals <= learner.max_literals.unwrap_or(MAX_LITERALS)).then_some(best)
    }
}
