//! The refinements of one clause: its linked literals, and those that a lookahead reaches through relations.

use super::sample::Sample;
use super::values::Values;
use super::{Candidate, Histogram, Mass, Objective, Observations, Search, Stem, Term, Test};
use crate::clause::Size;
use crate::csl::choose_best_linked_literals;
use crate::data::Data;
use indubi_facts::CodeSet;
use indubi_matching::Condition;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A sum of masses within this share of another is the same, but for rounding.
const ROUNDING: f32 = 1e-5;

/// A literal to add to a clause, after the relations that lead to it, with what the clause would then be.
pub(crate) struct Refinement<'a, M> {
    pub(super) parent: &'a Candidate<M>,
    path: Arc<[Condition]>,
    pub term: Term<'a>,
    values: Values,
    pub mass: Mass,
    pub size: Size,
    pub merit: M,
}

impl<M> Refinement<'_, M> {
    pub(super) fn conditions(&self, data: &Data) -> Vec<Condition> {
        let Term { feature, args } = &self.term;
        self.path.iter().cloned().chain([data.condition(feature, args, self.values.codes(feature))]).collect()
    }
}

pub(crate) struct Step<'a, 's, O: Objective> {
    pub search: &'a Search<'a, O>,
    pub histogram: Histogram,
    parent: &'a Candidate<O::Merit>,
    pub sample: &'s Sample<'a>,
    seed: u32,
    /// The merit of the best answer that the search has.
    to_beat: Option<O::Merit>,
    found: Vec<Refinement<'a, O::Merit>>,
    /// The P greatest merits among those, in order.
    top: Vec<O::Merit>,
    /// The entries that were tested.
    work: usize,
    random: u64,
}

impl<'a, 's, O: Objective> Step<'a, 's, O> {
    pub(super) fn new(
        search: &'a Search<O>,
        parent: &'a Candidate<O::Merit>,
        sample: &'s Sample<'a>,
        seed: u32,
        to_beat: Option<O::Merit>,
        random: u64,
    ) -> Self {
        let (histogram, found, top) = Default::default();
        Self { search, histogram, parent, sample, seed, to_beat, found, top, work: 0, random }
    }

    pub(super) fn refinements(mut self) -> Vec<Refinement<'a, O::Merit>> {
        let (search, rows) = (self.search, &*self.sample.bindings);
        let stem = |bindings| Stem::new(search, bindings, Arc::default(), self.parent.size, 0);
        // Where the head has no arguments, the first variable may stand for any object.
        let may_start = rows.variables() == 0 && search.limits.variables > 0;
        let any_object = may_start.then(|| rows.with_any_object(search.data.corpus));
        let stem = stem(any_object.as_ref().unwrap_or(rows));
        self.explore(&if rows.variables() == 0 { stem.with_whole(&search.objective, rows) } else { stem });
        search.work.fetch_add(self.work, Relaxed);
        self.found
    }

    fn explore(&mut self, stem: &Stem) {
        let (search, limits) = (self.search, &self.search.limits);
        let mut terms = stem.linked_terms(search, self.seed);
        let literals = choose_best_linked_literals(self, stem, &terms);
        terms.retain(|it| it.brings_variable(stem.bindings.variables()) && !search.is_priced_out(it, &literals));
        for literal in &literals {
            if self.is_among_top(literal.merit) {
                self.top.truncate(limits.beam - 1);
                self.top.insert(self.top.partition_point(|&merit| merit >= literal.merit), literal.merit);
            }
        }
        self.found.extend(literals);

        // A lookahead adds a relation and a test.
        if stem.path.len() < limits.lookahead && stem.size.literals + 2 <= limits.literals {
            for link in terms.iter().take_while(|_| !search.is_stopped()) {
                if self.is_opening() || self.draws(limits.shares.links) {
                    self.look_ahead(stem, link);
                }
            }
        }
    }

    /// Explores the objects that a relation leads to.
    fn look_ahead(&mut self, stem: &Stem, link: &Term) {
        let (search, feature, known) = (self.search, link.feature, stem.bindings.variables());
        let extension = search.data.corpus.extension(feature.descriptor);
        let settles_others = |at: usize| usize::from(link.args[at]) < known && extension.is_determined_by(at);
        if search.limits.lookahead == 1 && !(0..feature.arity).any(settles_others) {
            return;
        }
        let size = self.size_with(stem, link);
        for accepted in self.ways_through(stem, link) {
            let condition = search.data.condition(feature, &link.args, accepted);
            let reached = stem.rows_for(link).extended(search.data.corpus, &condition);
            if self.is_hopeful(self.sample.estimate(search.mass_of(&reached)), size) {
                let path = stem.path.iter().cloned().chain([condition]).collect();
                self.explore(&Stem::new(search, &reached, path, size, known));
            }
        }
    }

    /// Any value of an ordered relation, or else each symbol that the seed has for it.
    fn ways_through(&self, stem: &Stem, link: &Term) -> Vec<CodeSet> {
        if link.feature.is_ordered {
            return vec![link.feature.any_number()];
        }
        let (codes, mut symbols) = (self.search.data.corpus.extension(link.feature.descriptor).codes(), Vec::new());
        stem.for_each_seed_fact(self.search, self.seed, link.feature, |args, entry| {
            if *args == *link.args && codes[entry as usize] >= 0.0 {
                symbols.push(codes[entry as usize]);
            }
        });
        symbols.sort_unstable_by(f64::total_cmp);
        symbols.dedup();
        symbols.into_iter().map(|symbol| CodeSet::range(symbol, symbol)).collect()
    }

    /// Whether a perfect test of a clause with this mass and size would be among the best.
    fn is_hopeful(&self, mass: Mass, size: Size) -> bool {
        let merit = self.search.objective.merit(mass.positive_part(), Size { literals: size.literals + 1, ..size });
        mass.positive >= self.search.limits.positive
            && self.to_beat.is_none_or(|best| merit > best)
            && self.is_among_top(merit)
    }

    fn is_among_top(&self, merit: O::Merit) -> bool {
        self.top.get(self.search.limits.beam - 1).is_none_or(|&last| merit > last)
    }

    /// A term's values and the clause's size with it, unless it is not drawn, there is no room, or the seed has none.
    pub fn observe<'t>(&mut self, stem: &'t Stem, term: &Term<'t>) -> Option<(Observations<'t>, Size)> {
        let limits = &self.search.limits;
        let is_wanted = match self.is_opening() {
            true => self.search.opening == Some(term.feature.descriptor) && !stem.path.is_empty(),
            false => self.draws(if stem.path.is_empty() { limits.shares.own } else { limits.shares.reached }),
        };
        let size = is_wanted.then(|| self.size_with(stem, term))?;
        if size.literals + usize::from(self.leaves_idle(stem, term)) > limits.literals {
            return None;
        }
        let observed = Some(stem.observe(self.search, term, self.seed)).filter(Observations::seed_has_value)?;
        self.work += observed.len();
        Some((observed, size))
    }

    /// `None` unless the test leaves out a negative or brings in a variable. That also keeps out a literal which the
    /// clause already has.
    pub fn refinement(&self, stem: &Stem, term: &Term<'a>, size: Size, test: Test) -> Option<Refinement<'a, O::Merit>> {
        let (Test { values, mass }, parent) = (test, self.parent);
        let is_link = stem.path.is_empty() && term.brings_variable(parent.bindings.variables());
        if !self.search.limits.bare_links && term.brings_variable(stem.bindings.variables()) {
            return None;
        }
        let is_useful = is_link || mass.negative < self.sample.mass.negative * (1.0 - ROUNDING);
        let mass = self.sample.estimate(mass);
        if !is_useful || mass.positive < self.search.limits.positive {
            return None;
        }
        let is_new_interval = values.has_two_ends() && size.literals > stem.size.literals;
        let size = if is_new_interval { size.with_second_end(term.feature) } else { size };
        let merit = self.search.objective.merit(mass, size);
        Some(Refinement { parent, path: stem.path.clone(), term: term.clone(), values, mass, size, merit })
    }

    fn is_opening(&self) -> bool {
        self.search.opening.is_some() && self.parent.clause.body.is_empty()
    }

    /// The size of the clause with one more literal, or with a second end to one that is there.
    fn size_with(&self, stem: &Stem, term: &Term) -> Size {
        match self.parent.clause.narrowed(term.feature, &term.args) {
            Some(_) => stem.size.with_second_end(term.feature),
            None => stem.size.with_literal(term.feature),
        }
    }

    /// Whether the clause with a term would need yet another literal, to mention a variable of its head.
    fn leaves_idle(&self, stem: &Stem, term: &Term) -> bool {
        let conditions = || self.parent.clause.body.iter().chain(&*stem.path);
        let is_idle =
            |variable: &u8| !term.args.contains(variable) && conditions().all(|it| !it.args().contains(variable));
        self.parent.clause.head.iter().any(is_idle)
    }

    /// Whether something is in a random share. SplitMix64, as a draw must cost next to nothing.
    fn draws(&mut self, share: f32) -> bool {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ (self.random >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed >> 40) as f32) < share * (1 << 24) as f32
    }
}
