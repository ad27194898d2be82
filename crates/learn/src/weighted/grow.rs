//! Finds clauses for what the ensemble still gets wrong.

use super::ensemble::{Body, Ensemble, Member};
use super::plan::Plan;
use super::tuning::{FITTING, GROWING};
use crate::clause::Size;
use crate::csl::beam_search;
use crate::search::{Mass, Numbers, Objective, Search};
use crate::task::Task;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// √(W⁺ + s) − √(W⁻ + s), the root of the fall in a boosting loss, less a price for each literal. A head weighs what
/// the ensemble gets wrong of it.
#[derive(Clone, Copy)]
struct Gain<'a> {
    ensemble: &'a Ensemble,
    value: usize,
    smoothing: f32,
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
        (mass.positive + self.smoothing).sqrt() - (mass.negative + self.smoothing).sqrt() - self.price * size.cost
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
}

impl Grower<'_> {
    /// Adds about so many clauses, or fewer if it finds no more. `purpose` picks its random numbers.
    pub fn grow(&self, ensemble: &mut Ensemble, clauses: usize, purpose: u64) {
        let (mut added, mut idle_rounds) = (0, 0);
        for round in 0.. {
            if added >= clauses || idle_rounds == GROWING.idle_rounds || !self.plan.report(self.task) {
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
        let strength = self.plan.regularisation.max(1.0 + GROWING.regularisation_by_noise * ensemble.noise) as f32;
        let (smoothing, price) = (GROWING.smoothing * strength, GROWING.price * strength);
        let gain = Gain { ensemble, value, smoothing, price, floor: Mass::default() };
        let signed = |error: f32| Mass { positive: error.max(0.0), negative: (-error).max(0.0) };
        let total: Mass = ensemble.errors(value).map(signed).sum();
        if gain.merit(total.positive_part(), Size { literals: 1, cost: 1.0 }) <= GROWING.least_merit {
            return None;
        }
        let (fine, coarse) = (gain.sampled(total, GROWING.heads_to_polish), gain.sampled(total, GROWING.heads_to_find));
        let many = fine.draw(ensemble.heads.iter().copied().zip(ensemble.errors(value)), &mut random);
        let error_in_many = |&head: &u32| (head, fine.mass(head).positive - fine.mass(head).negative);
        let few = coarse.draw(many.iter().map(error_in_many), &mut random);
        let seed = *few.choose_weighted(&mut random, |&head| coarse.mass(head).positive).ok()?;
        let search = |gain, heads| Search::new(self.task, gain, self.plan.limits, heads).with_opening(self.opening);
        let clause = beam_search(&search(coarse, &few), seed, random.random())?;
        let clause = search(fine, &many).polished(clause, seed).filter(|it| it.merit > GROWING.least_merit)?.clause;

        let covered = clause.covered(self.task.data.corpus).into();
        let member = ensemble.with_rows(Member::new(Body::Found(clause), value, covered));
        ensemble.is_right_in(&member, GROWING.least_precision).then_some(member)
    }
}
