//! The one clause search: a beam of ever more specific clauses that all cover a seed.
//!
//! A strategy supplies the mass of each head, an [`Objective`] and [`Limits`].

mod bindings;
mod bounds;
mod histogram;
mod offers;
mod polish;
mod values;

pub(crate) use bindings::Bindings;

use crate::Learner;
use crate::data::Data;
use crate::rule::{Rule, Size};
use crate::task::Task;
use crate::watch::Watch;
use offers::{Offer, Offers};
use rayon::prelude::*;
use std::cmp::Ordering;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Under so many rows, a step is done sooner than another thread would wake.
const PARALLEL_ROWS: usize = 2000;

/// How much some heads count for a clause that covers them, and how much against it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
pub(crate) struct Mass {
    pub positive: f32,
    pub negative: f32,
}

impl std::ops::Add for Mass {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { positive: self.positive + other.positive, negative: self.negative + other.negative }
    }
}

impl std::ops::AddAssign for Mass {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The tests of a number that are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbers {
    /// The 1997 operator's interval, for which masses must be counts.
    Operator,
    /// The best lower and the best upper bound.
    Bounds,
    /// Those, and the widest interval without a negative, which neither bound alone may hint at.
    BoundsAndClearings,
}

/// What makes a clause good.
pub(crate) trait Objective: Sync {
    /// Greater is better. It never falls as the negative mass does.
    type Merit: Copy + PartialOrd + Send + Sync;
    const NUMBERS: Numbers;
    /// Whether only a clause that covers no negative will do.
    const CONSISTENT: bool;

    fn merit(&self, mass: Mass, size: Size) -> Self::Merit;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The paper's P.
    pub beam: usize,
    /// The paper's N.
    pub offered: usize,
    /// The paper's M.
    pub consistent: usize,
    pub literals: usize,
    pub variables: usize,
    pub lookahead: usize,
    /// The random shares that a step takes: of the literals on the clause's variables, of those on an object that it
    /// reaches, and of the relations to reach through.
    pub shares: [f32; 3],
    /// No share comes to fewer descriptors than this, so that a small language is offered whole, or nearly.
    pub fewest_drawn: f32,
    /// The least positive mass of a clause worth having.
    pub positive: f32,
    /// The work after which no further step is taken.
    pub work: usize,
    /// How many steps in a row may fail to better the best clause.
    pub patience: usize,
}

impl Limits {
    /// A greedy search that is otherwise free. Its variables are those besides the head's.
    pub const NONE: Self = Self {
        beam: 1,
        offered: usize::MAX,
        consistent: usize::MAX,
        literals: indubi_logic::MAX_LITERALS,
        variables: indubi_logic::MAX_VARIABLES,
        lookahead: 2,
        shares: [1.0; 3],
        fewest_drawn: 20.0,
        positive: 0.0,
        work: usize::MAX,
        patience: usize::MAX,
    };
}

pub(crate) struct Search<'a, O> {
    pub data: &'a Data<'a>,
    pub objective: O,
    /// For each head.
    pub masses: &'a [Mass],
    /// The heads that count, in order.
    pub heads: &'a [u32],
    pub limits: Limits,
    /// A descriptor that the clause must start by testing, on an object other than the head's.
    pub opening: Option<usize>,
    pub watch: &'a Watch,
    /// Whose bounds hold for a finished clause however it came about, whereas the limits only steer the search.
    pub learner: &'a Learner,
    /// The entries that it has tested, which measures time in a way that repeats.
    pub work: AtomicUsize,
}

/// A clause with what it covers.
pub(crate) struct Node<M> {
    pub rule: Rule,
    pub bindings: Bindings,
    pub mass: Mass,
    pub size: Size,
    pub merit: M,
}

impl<'a, O: Objective> Search<'a, O> {
    pub fn new(task: &'a Task, objective: O, limits: Limits, masses: &'a [Mass], heads: &'a [u32]) -> Self {
        Self {
            data: &task.data,
            objective,
            masses,
            heads,
            limits,
            opening: None,
            watch: task.watch,
            learner: task.learner,
            work: 0.into(),
        }
    }

    /// The best clause found that covers the seed, which must be among the heads. It has yet to be
    /// [`polished`](Self::polished).
    pub fn run(&self, seed: u32, mut random: u64) -> Option<Rule> {
        let root = self.node(Rule::of_seed(self.data, seed));
        if root.mass.negative == 0.0 {
            return self.opening.is_none().then_some(root.rule);
        }
        let (mut beam, mut best) = (vec![root], None::<(O::Merit, Rule)>);
        let (mut consistent, mut idle_steps, mut seen) = (0, 0, Vec::new());
        while consistent < self.limits.consistent && idle_steps <= self.limits.patience && !beam.is_empty() {
            random = random.rotate_left(17).wrapping_mul(0x2545_f491_4f6c_dd1d);
            let mut next = Vec::new();
            idle_steps += usize::from(best.is_some());
            for (parent, offer) in self.offers(&beam, seed, best.as_ref().map(|best| best.0), random) {
                let mut rule = beam[parent].rule.clone();
                offer.conditions.iter().for_each(|condition| rule.add(self.data, condition.clone()));
                let bindings = beam[parent].bindings.refined(self.data, &offer.conditions, &rule);
                let child = self.scored(rule, bindings);
                // Clauses that cover the same in the same way would fill the beam with one idea.
                let signature = (child.mass, child.bindings.heads.len(), child.bindings.objects.len());
                if seen.contains(&signature) || child.bindings.rows_of(seed).is_empty() {
                    continue;
                }
                seen.push(signature);
                let is_consistent = child.mass.negative == 0.0;
                if (is_consistent || !O::CONSISTENT) && best.as_ref().is_none_or(|best| child.merit > best.0) {
                    (best, idle_steps) = (Some((child.merit, child.rule.clone())), 0);
                }
                consistent += usize::from(is_consistent);
                next.extend((!is_consistent).then_some(child));
                if next.len() == self.limits.beam {
                    break;
                }
            }
            let at_best = |node: &Node<_>| self.objective.merit(Mass { negative: 0.0, ..node.mass }, node.size);
            next.retain(|node| best.as_ref().is_none_or(|best| at_best(node) > best.0) && !self.watch.must_stop());
            beam = if self.work.load(Relaxed) < self.limits.work { next } else { Vec::new() };
        }
        Some(best?.1)
    }

    /// The refinements of all clauses of the beam, best first, each with its parent's position.
    fn offers(
        &self,
        beam: &[Node<O::Merit>],
        seed: u32,
        to_beat: Option<O::Merit>,
        random: u64,
    ) -> Vec<(usize, Offer<O::Merit>)> {
        let of = |(at, node)| Offers::of(self, node, seed, to_beat, random ^ ((at as u64) << 48));
        let by_parent: Vec<_> = match beam.iter().map(|node| node.bindings.heads.len()).sum::<usize>() {
            ..PARALLEL_ROWS => beam.iter().enumerate().map(of).collect(),
            _ => beam.par_iter().enumerate().map(of).collect(),
        };
        let tagged =
            by_parent.into_iter().enumerate().flat_map(|(at, offers)| offers.into_iter().map(move |it| (at, it)));
        let mut offers: Vec<_> = tagged.collect();
        offers.sort_by(|a, b| b.1.merit.partial_cmp(&a.1.merit).unwrap_or(Ordering::Equal));
        offers
    }

    pub fn node(&self, rule: Rule) -> Node<O::Merit> {
        let bindings = Bindings::of(self.data, &rule, self.heads.iter().copied());
        self.scored(rule, bindings)
    }

    fn scored(&self, rule: Rule, bindings: Bindings) -> Node<O::Merit> {
        let (mass, size) = (bindings.mass(self.masses), rule.size(self.data));
        Node { merit: self.objective.merit(mass, size), rule, bindings, mass, size }
    }
}
