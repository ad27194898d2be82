//! Finds clauses for what the ensemble still gets wrong.

use super::ensemble::{Body, Ensemble, Member};
use super::plan::Plan;
use super::tuning::{FITTING, Growing, SEARCHING};
use crate::clause::{PartialClause, Size};
use crate::csl::{beam_search, specialise};
use crate::search::{Limits, Mass, Numbers, Objective, Search};
use crate::task::Task;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// The random streams of revising start here, past those of growing.
const FIRST_PURPOSE_OF_REVISING: u64 = 1 << 59;

/// √(W⁺ + s) − √(c·W⁻ + s), the root of the fall in a boosting loss, less a price for each literal. A head weighs what
/// the ensemble gets wrong of it.
#[derive(Clone, Copy)]
struct Gain<'a> {
    ensemble: &'a Ensemble,
    value: usize,
    smoothing: f32,
    caution: f32,
    price: f32,
    /// The least mass of a head of each sign. A light head that is sampled stands for those that are not.
    floor: Mass,
}

impl Objective for Gain<'_> {
    type Merit = f32;
    const NUMBERS: Numbers = Numbers::Bounds;
    const CONSISTENT: bool = false;

    #[inline]
    fn mass(&self, head: u32) -> Mass {
        let error = self.ensemble.error_at(head, self.value);
        match error > 0.0 {
            true => Mass { positive: error.max(self.floor.positive), negative: 0.0 },
            false => Mass { positive: 0.0, negative: (-error).max(self.floor.negative) },
        }
    }

    #[inline]
    fn merit(&self, mass: Mass, size: Size) -> f32 {
        (mass.positive + self.smoothing).sqrt()
            - (self.caution * mass.negative + self.smoothing).sqrt()
            - self.price * size.cost
    }
}

impl Gain<'_> {
    /// The gain on a sample of about so many heads of each sign.
    fn sampled(self, total: Mass, each: f32) -> Self {
        Self { floor: Mass { positive: total.positive / each, negative: total.negative / each }, ..self }
    }

    /// That sample, drawn systematically from some heads by their errors.
    fn draw(&self, heads: impl Iterator<Item = (u32, f32)>, random: &mut ChaCha8Rng) -> Vec<u32> {
        let Mass { positive, negative } = self.floor;
        let mut owed =
            Mass { positive: positive * random.random::<f32>(), negative: negative * random.random::<f32>() };
        let mut drawn = Vec::new();
        for (head, error) in heads {
            // Both signs are added to, which spares a branch that could not be predicted.
            owed += Mass { positive: error.max(0.0).min(positive), negative: (-error).max(0.0).min(negative) };
            if owed.positive > positive {
                owed.positive -= positive;
                drawn.push(head);
            } else if owed.negative > negative {
                owed.negative -= negative;
                drawn.push(head);
            }
        }
        drawn
    }
}

pub(super) struct Grower<'a> {
    pub task: &'a Task<'a>,
    pub plan: &'a Plan,
    pub opening: Option<usize>,
    pub tuning: &'a Growing,
}

/// Samples of the heads by their errors, and the gain on each.
struct Samples<'a> {
    coarse: Gain<'a>,
    few: Vec<u32>,
    fine: Gain<'a>,
    many: Vec<u32>,
}

impl<'a> Grower<'a> {
    pub fn new(task: &'a Task, plan: &'a Plan, tuning: &'a Growing) -> Self {
        Self { task, plan, opening: None, tuning }
    }

    fn limits(&self) -> Limits {
        self.task.limits(self.tuning.search)
    }

    /// Adds about so many clauses, or fewer if it finds no more. `purpose` picks its random numbers.
    pub fn grow(&self, ensemble: &mut Ensemble, clauses: usize, purpose: u64) {
        let (mut added, mut idle_rounds) = (0, 0);
        for round in 0.. {
            if added >= clauses || idle_rounds == SEARCHING.idle_rounds || !self.plan.report(self.task) {
                break;
            }
            let new = self.round(ensemble, (purpose << 20) + round);
            (added, idle_rounds) = (added + new.max(1), if new == 0 { idle_rounds + 1 } else { 0 });
            self.plan.count(new);
        }
        ensemble.refit(FITTING.rough_sweeps);
    }

    /// Seeks a clause for each value and refits. Gives how many were added.
    fn round(&self, ensemble: &mut Ensemble, purpose: u64) -> usize {
        let seek = |value: usize| self.seek(ensemble, value, self.task.random((purpose << 20) + value as u64));
        let found: Vec<Option<Member>> = (0..ensemble.values()).into_par_iter().map(seek).collect();
        let mut added = 0;
        for member in found.into_iter().flatten() {
            if ensemble.add(member) {
                (0..FITTING.rough_sweeps).for_each(|_| ensemble.step(ensemble.members.len() - 1));
                added += 1;
            }
        }
        ensemble.refit(1);
        added
    }

    /// The clause for a value that a seed drawn by its error leads to, if it is worth having.
    fn seek(&self, ensemble: &Ensemble, value: usize, mut random: ChaCha8Rng) -> Option<Member> {
        let samples = self.samples(ensemble, value, &mut random)?;
        let Samples { coarse, few, .. } = &samples;
        let seed = *few.choose_weighted(&mut random, |&head| coarse.mass(head).positive).ok()?;
        let clause = beam_search(&self.search(*coarse, few), seed, random.random())?;
        self.best_of([clause], seed, &samples)
    }

    /// The best clause near one that the ensemble has just lost: with other bounds, or with a literal more, less or
    /// in the place of another. `purpose` picks its random numbers.
    pub fn revised(&self, ensemble: &Ensemble, old: &Member, purpose: u64) -> Option<Member> {
        let (clause, mut random) = (old.found()?, self.task.random(FIRST_PURPOSE_OF_REVISING + purpose));
        let samples = self.samples(ensemble, old.value, &mut random)?;
        let Samples { coarse, few, .. } = &samples;
        let is_covered = |head: &u32| old.covered.binary_search(head).is_ok();
        let covered: Vec<u32> = few.iter().copied().filter(is_covered).collect();
        let seed = *covered.choose_weighted(&mut random, |&head| coarse.mass(head).positive).ok()?;

        let shorter = (0..clause.body.len()).filter_map(|at| clause.without(at));
        let starts = shorter.chain((clause.body.len() < self.limits().literals).then(|| clause.clone()));
        let search = self.search(*coarse, few);
        let others = starts.filter_map(|start| specialise(&search, start, seed, random.random()));
        self.best_of([clause.clone()].into_iter().chain(others), seed, &samples)
    }

    /// The same, where only its bounds move, to round numbers.
    pub fn rounded(&self, ensemble: &Ensemble, old: &Member, purpose: u64) -> Option<Member> {
        let (clause, mut random) = (old.found()?, self.task.random(FIRST_PURPOSE_OF_REVISING + purpose));
        let samples = self.samples(ensemble, old.value, &mut random)?;
        let search = self.search(samples.fine, &samples.many);
        let rounded = search.rounded(search.candidate(clause.clone()), self.tuning.rounding?).clause;
        (rounded != *clause).then(|| self.member(ensemble, old.value, rounded)).flatten()
    }

    /// `None` if too little is wrong with a value for any clause to mend.
    fn samples<'e>(&self, ensemble: &'e Ensemble, value: usize, random: &mut ChaCha8Rng) -> Option<Samples<'e>> {
        let strength =
            self.plan.student.regularisation.max(1.0 + SEARCHING.regularisation_by_noise * ensemble.noise) as f32;
        let (smoothing, price) = (self.tuning.smoothing * strength, self.tuning.price * strength);
        let gain = Gain { ensemble, value, smoothing, caution: self.tuning.caution, price, floor: Mass::default() };
        let signed = |error: f32| Mass { positive: error.max(0.0), negative: (-error).max(0.0) };
        let errors: Vec<f32> = ensemble.errors(value).collect();
        let total: Mass = errors.iter().copied().map(signed).sum();
        if gain.merit(total.positive_part(), Size { literals: 1, cost: 1.0 }) <= SEARCHING.least_merit {
            return None;
        }
        let (fine, coarse) =
            (gain.sampled(total, SEARCHING.heads_to_polish), gain.sampled(total, SEARCHING.heads_to_find));
        let many = fine.draw(ensemble.heads.iter().copied().zip(errors), random);
        let error_in_many = |&head: &u32| (head, fine.mass(head).positive - fine.mass(head).negative);
        let few = coarse.draw(many.iter().map(error_in_many), random);
        Some(Samples { coarse, few, fine, many })
    }

    fn search<'s>(&'s self, gain: Gain<'s>, heads: &'s [u32]) -> Search<'s, Gain<'s>> {
        Search::new(self.task, gain, self.limits(), heads).with_opening(self.opening)
    }

    /// The best of some clauses once they are polished, if it is worth having.
    fn best_of(
        &self,
        clauses: impl IntoIterator<Item = PartialClause>,
        seed: u32,
        samples: &Samples,
    ) -> Option<Member> {
        let (search, Gain { ensemble, value, .. }) = (self.search(samples.fine, &samples.many), samples.fine);
        let mut distinct: Vec<PartialClause> = Vec::new();
        clauses.into_iter().for_each(|clause| distinct.extend((!distinct.contains(&clause)).then_some(clause)));
        let polished = distinct.into_iter().filter_map(|clause| search.polished(clause, seed));
        let best = polished.reduce(|best, next| if next.merit > best.merit { next } else { best });
        let best = best.filter(|it| it.merit > SEARCHING.least_merit)?;
        let clause = self.tuning.rounding.iter().fold(best, |best, &tolerance| search.rounded(best, tolerance)).clause;
        self.member(ensemble, value, clause)
    }

    fn member(&self, ensemble: &Ensemble, value: usize, clause: PartialClause) -> Option<Member> {
        let covered = clause.covered(self.task.data.corpus).into();
        Some(ensemble.with_rows(Member::new(Body::Found(clause), value, covered)))
            .filter(|it| self.would_take(ensemble, it))
    }

    /// Whether a clause is a reason for its value: it says something, and is right often enough.
    pub fn would_take(&self, ensemble: &Ensemble, member: &Member) -> bool {
        let says_nothing = |clause: &PartialClause| {
            (!self.plan.student.allows_tautologies && clause.has_tautology(&self.task.data))
                || (!self.limits().bare_links && clause.has_bare_link())
        };
        !member.found().is_some_and(says_nothing)
            && ensemble.is_right_in(member, self.tuning.least_precision)
            && self.is_borne_out(member)
    }

    /// Whether the given values speak for a clause, whatever the teacher thinks: it is right at least once, and if it is
    /// to be read, more often than not or far more often than a guess.
    fn is_borne_out(&self, member: &Member) -> bool {
        let precision = self.task.precision(&member.covered, member.value);
        let base_rate = self.plan.heads_of_value[member.value] / self.plan.judged();
        let is_read = self.tuning.rounding.is_some();
        let least_precision = if is_read { (SEARCHING.least_lift * base_rate).min(0.5) } else { 0.0 };
        precision > 0.0 && precision >= least_precision
    }
}
