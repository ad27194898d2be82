//! Which clauses earn their place. Each has a price, so a model is as large as the data bears out.

use super::ensemble::{Ensemble, Member};
use super::teacher::likeliest;
use super::tuning::{FITTING, PRUNING, Prices};
use crate::task::Task;
use rayon::prelude::*;

pub(super) struct Pruner<'a> {
    task: &'a Task<'a>,
    prices: Prices,
    cap: usize,
    /// Whether the cap has cost a clause that was worth its price.
    pub is_capped: bool,
}

/// The decisions in which a clause weighs most, by how much their heads count.
#[derive(Clone, Copy, Default)]
struct Leads {
    right: f64,
    wrong: f64,
}

impl<'a> Pruner<'a> {
    pub fn new(task: &'a Task, prices: Prices, cap: usize) -> Self {
        Self { task, prices, cap, is_capped: false }
    }

    /// Drops the clauses that profit least, a few at a time with a refit between, until all that are left pay their
    /// way, fit under the cap, and differ from each other.
    pub fn prune(&mut self, ensemble: &mut Ensemble) {
        loop {
            let (members, profits) = (&ensemble.members, self.profits(ensemble));
            let mut ranked: Vec<usize> = (0..members.len()).filter(|&at| !members[at].is_kept).collect();
            ranked.sort_by(|&a, &b| profits[a].total_cmp(&profits[b]));
            let unprofitable = ranked.partition_point(|&at| profits[at] < 0.0);
            let excess = members.len().saturating_sub(self.cap).max(unprofitable);

            let mut dropped = first_few(ensemble, &ranked, excess);
            self.is_capped |= dropped.iter().any(|&at| profits[at] >= 0.0);
            if dropped.is_empty() {
                dropped = self.near_copies(members, &ranked);
            }
            if dropped.is_empty() {
                return;
            }
            dropped.sort_unstable();
            dropped.into_iter().rev().for_each(|at| _ = ensemble.remove(at));
            ensemble.refit(FITTING.sweeps_in_pruning);
        }
    }

    /// What a clause adds to the log likelihood beyond its price.
    pub fn profit(&self, ensemble: &Ensemble, member: &Member) -> f64 {
        ensemble.worth(member) - self.price(member)
    }

    fn price(&self, member: &Member) -> f64 {
        let cost = member.found().map_or(0.0, |clause| clause.size(&self.task.data).cost);
        self.prices.clause + self.prices.cost * f64::from(cost)
    }

    fn profits(&self, ensemble: &Ensemble) -> Vec<f64> {
        let members = &ensemble.members;
        let worths: Vec<f64> = members.par_iter().map(|member| ensemble.worth(member)).collect();
        let leads = if self.prices.unsound > 0.0 { leads(ensemble) } else { vec![Leads::default(); members.len()] };
        let profit = |at: usize| worths[at] - self.price(&members[at]) - leads[at].price(self.prices);
        let mut profits: Vec<f64> = (0..members.len()).map(profit).collect();
        // A value without a clause is never given, so each has one free of charge, unless these only correct others.
        let mut best = vec![None::<usize>; ensemble.values()];
        for (at, member) in members.iter().enumerate() {
            best[member.value] = best[member.value].filter(|&best| profits[best] >= profits[at]).or(Some(at));
        }
        best.into_iter().flatten().filter(|_| ensemble.has_bias()).for_each(|at| profits[at] = worths[at]);
        profits
    }

    /// Of some clauses that come least useful first, those that say nearly the same as a later one, or one that is kept.
    fn near_copies(&self, members: &[Member], ranked: &[usize]) -> Vec<usize> {
        let has_twin = |place: usize| {
            let later = ranked[place + 1..].iter().map(|&at| &members[at]);
            later
                .chain(members.iter().filter(|it| it.is_kept))
                .any(|other| self.is_near_copy(&members[ranked[place]], other))
        };
        (0..ranked.len()).filter(|&place| has_twin(place)).map(|place| ranked[place]).collect()
    }

    /// Whether two clauses for one value cover mostly the same heads, or overlap and differ only in their bounds.
    fn is_near_copy(&self, a: &Member, b: &Member) -> bool {
        if a.value != b.value {
            return false;
        }
        let (small, large) = if a.rows.len() <= b.rows.len() { (&a.rows, &b.rows) } else { (&b.rows, &a.rows) };
        let least_shared = match a.found().zip(b.found()) {
            Some((a, b)) if a.has_same_terms(b) => PRUNING.shared_by_variations * small.len() as f64,
            _ if self.prices.idle > 0.0 => PRUNING.shared_by_reasons * large.len() as f64,
            _ => PRUNING.shared_by_copies * large.len() as f64,
        };
        let shared = || small.iter().filter(|row| large.binary_search(row).is_ok()).count();
        small.len() as f64 > least_shared && shared() as f64 > least_shared
    }
}

impl Leads {
    /// Nothing for a clause that clearly leads twice as many decisions right as wrong.
    fn price(self, prices: Prices) -> f64 {
        let soundness = (self.right - PRUNING.right_for_each_wrong * self.wrong) / PRUNING.clear_lead;
        let price = if self.right + self.wrong < PRUNING.least_lead { prices.idle } else { prices.unsound };
        price * (1.0 - soundness.clamp(0.0, 1.0))
    }
}

/// For each clause of an ensemble that has a row for every head.
fn leads(ensemble: &Ensemble) -> Vec<Leads> {
    let members = &ensemble.members;
    let decided: Vec<usize> = likeliest(&ensemble.scores(), ensemble.values()).collect();
    let mut leaders = vec![None::<usize>; decided.len()];
    for (at, member) in members.iter().enumerate() {
        for head in member.covered.iter().map(|&head| head as usize).filter(|&head| decided[head] == member.value) {
            leaders[head] = leaders[head].filter(|&leader| members[leader].weight >= member.weight).or(Some(at));
        }
    }
    let mut leads = vec![Leads::default(); members.len()];
    for (head, leader) in leaders.into_iter().enumerate() {
        let Some(leader) = leader else { continue };
        let (importance, target) = (ensemble.given_importance[head], ensemble.target(head, decided[head]));
        leads[leader].right += importance * target;
        leads[leader].wrong += importance * (1.0 - target);
    }
    leads
}

/// The part of an excess that goes before the next refit, from some clauses that come least useful first.
fn first_few(ensemble: &Ensemble, ranked: &[usize], excess: usize) -> Vec<usize> {
    let mut room = vec![1 + excess / (PRUNING.part_of_value * ensemble.values()); ensemble.values()];
    let has_room = |&at: &usize| {
        let room = &mut room[ensemble.members[at].value];
        std::mem::replace(room, room.saturating_sub(1)) > 0
    };
    ranked.iter().copied().take(excess.div_ceil(PRUNING.part)).filter(has_room).collect()
}
