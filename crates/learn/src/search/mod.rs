//! What the [beam search](crate::csl) works with. A strategy supplies an [`Objective`] and [`Limits`].

mod bounds;
mod histogram;
mod limits;
mod objective;
mod polish;
mod rounding;
mod sample;
mod shortlist;
mod stem;
mod step;
mod values;

pub(crate) use bounds::{Interval, cut_between};
pub(crate) use histogram::Histogram;
pub(crate) use limits::{Limits, Shares};
pub(crate) use objective::{Mass, Numbers, Objective, best_first};
pub(crate) use shortlist::Shortlist;
pub(crate) use stem::{Stem, Term};
pub(crate) use step::{Refinement, Step};
pub(crate) use values::{Observations, Test};

use crate::clause::{PartialClause, Size};
use crate::data::Data;
use crate::task::Task;
use indubi_matching::Bindings;
use rayon::prelude::*;
use sample::Sample;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Under so many rows, a step is done sooner than another thread would wake.
const PARALLEL_ROWS: usize = 2000;

pub(crate) struct Search<'a, O> {
    task: &'a Task<'a>,
    pub data: &'a Data<'a>,
    pub objective: O,
    /// The heads that count, in order.
    pub heads: &'a [u32],
    pub limits: Limits,
    /// A descriptor that the clause must start by testing, on an object other than the head's.
    pub opening: Option<usize>,
    /// The entries that it has tested, which measures time in a way that repeats.
    work: AtomicUsize,
}

/// A clause with what it covers.
pub(crate) struct Candidate<M> {
    pub clause: PartialClause,
    pub bindings: Bindings,
    pub mass: Mass,
    pub size: Size,
    pub merit: M,
}

impl<M> Candidate<M> {
    /// Then the two are the same answer.
    pub fn covers_same_heads(&self, other: &Self) -> bool {
        self.mass == other.mass && self.bindings.covered().eq(other.bindings.covered())
    }

    /// Then the same literals would make the same of both.
    pub fn has_same_substitutions(&self, other: &Self) -> bool {
        self.bindings == other.bindings
    }
}

impl<'a, O: Objective> Search<'a, O> {
    pub fn new(task: &'a Task, objective: O, limits: Limits, heads: &'a [u32]) -> Self {
        Self { task, data: &task.data, objective, heads, limits, opening: None, work: 0.into() }
    }

    pub fn with_opening(self, opening: Option<usize>) -> Self {
        Self { opening, ..self }
    }

    pub fn work(&self) -> usize {
        self.work.load(Relaxed)
    }

    /// Whether no further step may be taken.
    pub fn is_spent(&self) -> bool {
        self.work() >= self.limits.work || self.is_stopped()
    }

    /// Whether the time is up, or the user has had enough.
    pub fn is_stopped(&self) -> bool {
        self.task.watch.must_stop()
    }

    /// The refinements of all clauses of the beam, best first. Two numbers seed their random choices.
    pub fn ranked_refinements<'b>(
        &'b self,
        beam: &'b [Arc<Candidate<O::Merit>>],
        seed: u32,
        to_beat: Option<O::Merit>,
        [random, depth]: [u64; 2],
    ) -> Vec<Refinement<'b, O::Merit>> {
        let of = |(place, parent): (usize, &'b Arc<Candidate<_>>)| {
            let random = random ^ (depth << 32) ^ ((place as u64) << 48);
            Step::new(self, parent, &Sample::of(self, parent, seed), seed, to_beat, random).refinements()
        };
        let rows: usize = beam.iter().map(|parent| parent.bindings.heads().len()).sum();
        let mut refinements: Vec<_> = match beam {
            [only] => of((0, only)),
            _ if rows < PARALLEL_ROWS => beam.iter().enumerate().flat_map(of).collect(),
            _ => beam.par_iter().enumerate().flat_map_iter(of).collect(),
        };
        refinements.sort_by(|a, b| best_first(a.merit, b.merit));
        refinements
    }

    /// A refinement as a clause of its own. It was scored on some of its parent's rows, so on all it may turn out to
    /// lose the seed or to change nothing.
    pub fn refined(&self, refinement: &Refinement<O::Merit>, seed: u32) -> Option<Candidate<O::Merit>> {
        let (parent, conditions) = (refinement.parent, refinement.conditions(self.data));
        let bindings = parent.bindings.refined(self.data.corpus, &conditions);
        let mut clause = parent.clause.clone();
        conditions.into_iter().for_each(|condition| clause.add(self.data, condition));
        let is_progress = bindings != parent.bindings && !bindings.rows_of(seed).is_empty();
        is_progress.then(|| self.scored(clause, bindings))
    }

    /// Whether a clause has negatives to lose, and without them would better this merit.
    pub fn could_beat(&self, mass: Mass, size: Size, merit: Option<O::Merit>) -> bool {
        !mass.is_consistent() && merit.is_none_or(|merit| self.objective.merit(mass.positive_part(), size) > merit)
    }

    /// Whether N literals are cheaper than a term, of some that come cheapest first.
    pub fn is_priced_out(&self, term: &Term, literals: &[Refinement<O::Merit>]) -> bool {
        literals.get(self.limits.offered - 1).is_some_and(|last| last.term.feature.cost < term.feature.cost)
    }

    pub fn candidate(&self, clause: PartialClause) -> Candidate<O::Merit> {
        let bindings = clause.bindings(self.data.corpus, self.heads.iter().copied());
        self.scored(clause, bindings)
    }

    fn scored(&self, clause: PartialClause, bindings: Bindings) -> Candidate<O::Merit> {
        let (mass, size) = (self.mass_of(&bindings), clause.size(self.data));
        Candidate { merit: self.objective.merit(mass, size), clause, bindings, mass, size }
    }

    fn mass_of(&self, bindings: &Bindings) -> Mass {
        bindings.covered().map(|head| self.objective.mass(head)).sum()
    }
}
