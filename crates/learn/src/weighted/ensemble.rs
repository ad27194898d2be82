//! Clauses with weights, fitted as a penalised softmax regression, one weight at a time.

use crate::rule::Rule;
use indubi_logic::Clause;
use std::sync::Arc;

/// The penalties on a weight's square, which spreads weight over clauses that agree, and on the weight itself.
const RIDGE: f64 = 0.2;
const LASSO: f64 = 0.05;

#[derive(Clone, Debug)]
pub(super) enum Body {
    Found(Rule),
    Given(Clause),
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub body: Arc<Body>,
    pub value: usize,
    /// Of all heads, in order.
    pub covered: Arc<[u32]>,
    pub weight: f64,
    /// It is never dropped.
    pub is_kept: bool,
    /// Its weight is the user's.
    pub is_fixed: bool,
}

impl Member {
    pub fn new(body: Body, value: usize, covered: Arc<[u32]>) -> Self {
        Self { body: body.into(), value, covered, weight: 0.0, is_kept: false, is_fixed: false }
    }
}

#[derive(Clone)]
pub(super) struct Ensemble<'a> {
    pub truth: &'a [u32],
    /// How much each head counts: 0 if it is held out.
    pub given_importance: Vec<f64>,
    /// The same, times the chance that its value is no mistake.
    pub importance: Vec<f64>,
    /// The share of the given values that are taken to be mistakes, spread evenly over the other values.
    pub noise: f64,
    pub members: Vec<Member>,
    pub bias: Vec<f64>,
    /// The values whose bias is fitted.
    fitted: Vec<usize>,
    /// The exponential of each value's score at each head, so that a step multiplies and needs no `exp` a head.
    odds: Vec<Vec<f64>>,
    totals: Vec<f64>,
    pub ridge: f64,
}

impl<'a> Ensemble<'a> {
    /// Without clauses.
    pub fn new(truth: &'a [u32], values: usize, importance: Vec<f64>) -> Self {
        let mut counts = vec![0.5; values];
        truth.iter().zip(&importance).for_each(|(&value, importance)| counts[value as usize] += importance);
        let all: f64 = counts.iter().sum();
        let odds = counts.iter().map(|count| vec![count / all; truth.len()]).collect();
        let bias = counts.iter().map(|count| (count / all).ln()).collect();
        Self {
            truth,
            given_importance: importance.clone(),
            noise: 0.0,
            importance,
            members: Vec::new(),
            bias,
            // A value that only the user's clauses name has no examples, and a fitted bias would cancel them.
            fitted: (0..values).filter(|&value| truth.contains(&(value as u32))).collect(),
            odds,
            totals: vec![1.0; truth.len()],
            ridge: RIDGE,
        }
    }

    /// Without clauses, on top of scores that are settled, `values` to a head.
    pub fn on_top_of(truth: &'a [u32], values: usize, importance: Vec<f64>, scores: &[f64]) -> Self {
        let mut ensemble = Self { fitted: Vec::new(), ..Self::new(truth, values, importance) };
        for (value, odds) in ensemble.odds.iter_mut().enumerate() {
            odds.iter_mut().zip(scores.chunks(values)).for_each(|(odds, scores)| *odds = scores[value].exp());
        }
        ensemble.sum_totals();
        ensemble
    }

    pub fn set_importance(&mut self, head: usize, importance: f64) {
        (self.given_importance[head], self.importance[head]) = (importance, importance);
    }

    pub fn values(&self) -> usize {
        self.odds.len()
    }

    #[inline]
    pub fn probability(&self, head: usize, value: usize) -> f64 {
        self.odds[value][head] / self.totals[head]
    }

    /// The log probability of each value at a head.
    pub fn scores(&self, head: usize) -> impl Iterator<Item = f64> {
        (0..self.values()).map(move |value| self.probability(head, value).max(1e-300).ln())
    }

    /// How much the heads count that a clause gets right, and those that it gets wrong.
    pub fn record(&self, member: &Member) -> (f64, f64) {
        let mut sums = [0.0; 2];
        for head in member.covered.iter().map(|&head| head as usize) {
            sums[usize::from(self.truth[head] as usize != member.value)] += self.given_importance[head];
        }
        sums.into()
    }

    /// How much the heads of each value count, and a little more, so that the rarest do not stand out too far.
    pub fn counts(&self) -> Vec<f64> {
        let mut counts = vec![3.0; self.values()];
        self.truth.iter().zip(&self.importance).for_each(|(&value, importance)| counts[value as usize] += importance);
        counts
    }

    /// Adds a clause at its weight, unless one for the same value covers the same heads.
    pub fn add(&mut self, member: Member) -> bool {
        let is_new =
            member.is_kept || !self.members.iter().any(|it| it.value == member.value && it.covered == member.covered);
        if is_new {
            self.shift(member.value, &member.covered, member.weight);
            self.members.push(member);
        }
        is_new
    }

    fn remove(&mut self, at: usize) {
        let member = self.members.remove(at);
        self.shift(member.value, &member.covered, -member.weight);
    }

    fn shift(&mut self, value: usize, heads: &[u32], by: f64) {
        let (growth, odds) = (by.clamp(-50.0, 50.0).exp() - 1.0, &mut self.odds[value]);
        for &head in heads.iter().filter(|_| by != 0.0) {
            let more = odds[head as usize] * growth;
            odds[head as usize] += more;
            self.totals[head as usize] += more;
        }
    }

    /// The slope and the curvature of the log likelihood along a value's score at some heads.
    fn derivatives(&self, value: usize, heads: impl Iterator<Item = usize>) -> (f64, f64) {
        let odds = &self.odds[value];
        heads.fold((0.0, 0.0), |(slope, curvature), head| {
            let (probability, importance) = (odds[head] / self.totals[head], self.importance[head]);
            let error = f64::from(self.truth[head] as usize == value) - probability;
            (slope + importance * error, curvature + importance * probability * (1.0 - probability))
        })
    }

    /// A Newton step for one weight, which stays positive so that a clause only ever speaks for its value.
    pub fn step(&mut self, at: usize) {
        let Member { value, weight, is_kept, is_fixed, .. } = self.members[at];
        let covered = self.members[at].covered.clone();
        let (slope, curvature) = self.derivatives(value, covered.iter().map(|&head| head as usize));
        let by = (slope - self.ridge * weight - LASSO) / (curvature + self.ridge);
        // A clause that the user wrote keeps a say, even where the examples do not need it.
        let by = by.clamp(-1.5, 1.5).max(f64::from(is_kept) - weight);
        if !is_fixed && (by.abs() > 1e-3 || by == -weight) {
            self.shift(value, &covered, by);
            self.members[at].weight += by;
        }
    }

    /// Steps every weight and bias so many times, and drops the clauses that come to weigh nothing.
    pub fn refit(&mut self, sweeps: usize) {
        for _ in 0..sweeps {
            (0..self.members.len()).rev().for_each(|at| self.step(at));
            for &value in &self.fitted {
                let (slope, curvature) = self.derivatives(value, 0..self.truth.len());
                let by = (slope / (curvature + 0.5)).clamp(-1.0, 1.0);
                let growth = by.exp() - 1.0;
                for (odds, total) in self.odds[value].iter_mut().zip(&mut self.totals) {
                    *total += *odds * growth;
                    *odds += *odds * growth;
                }
                self.bias[value] += by;
            }
            self.sum_totals();
            // The expectation step of EM: a value that the clauses find unlikely is likely a mistake, and counts less.
            for head in (0..self.truth.len()).filter(|_| self.noise > 0.0) {
                let own = self.probability(head, self.truth[head] as usize);
                self.importance[head] = self.given_importance[head] * trust(own, self.noise, self.values());
            }
        }
        self.members.retain(|member| member.weight > 0.0 || member.is_kept);
    }

    /// Rounding errors would build up in totals that are only ever adjusted.
    fn sum_totals(&mut self) {
        self.totals.fill(0.0);
        for odds in &self.odds {
            self.totals.iter_mut().zip(odds).for_each(|(total, odds)| *total += odds);
        }
    }

    /// What the penalised log likelihood would lose without a clause, the other weights staying as they are.
    fn worth(&self, member: &Member) -> f64 {
        let (shrinkage, mut loss) = ((-member.weight).exp() - 1.0, 0.0);
        let stray = self.noise / (self.values() - 1).max(1) as f64;
        let seen = |probability: f64| probability * (1.0 - self.noise - stray) + stray + 1e-100;
        // Heads that count the same mostly come in runs, and a run shares one logarithm.
        let is_alike = |a: &u32, b: &u32| self.given_importance[*a as usize] == self.given_importance[*b as usize];
        for heads in member.covered.chunk_by(is_alike).flat_map(|run| run.chunks(8)) {
            let ratio = |head: usize| {
                let (truth, total) =
                    (self.truth[head] as usize, 1.0 + shrinkage * self.probability(head, member.value));
                let with = self.probability(head, truth);
                seen(with) / seen(with * if truth == member.value { 1.0 + shrinkage } else { 1.0 } / total.max(1e-12))
            };
            let product: f64 = heads.iter().map(|&head| ratio(head as usize)).product();
            loss += self.given_importance[heads[0] as usize] * product.ln();
        }
        loss - (self.ridge / 2.0 * member.weight + LASSO) * member.weight
    }

    /// Drops the clauses that are worth least, a few at a time with a refit between, until `cap` are left and each is
    /// worth `least`.
    pub fn prune(&mut self, cap: usize, least: f64) {
        loop {
            let droppable = self.members.iter().enumerate().filter(|(_, member)| !member.is_kept);
            let mut ranked: Vec<(f64, usize)> = droppable.map(|(at, member)| (self.worth(member), at)).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            let excess = self.members.len().saturating_sub(cap).max(ranked.partition_point(|it| it.0 < least));
            // Clauses of one value may be worth little only because of each other.
            let mut room = vec![1 + excess / (4 * self.values()); self.values()];
            let mut dropped: Vec<usize> = ranked.iter().take(excess.div_ceil(3)).map(|it| it.1).collect();
            dropped.retain(|&at| {
                let room = &mut room[self.members[at].value];
                std::mem::replace(room, room.saturating_sub(1)) > 0
            });
            if dropped.is_empty() {
                return;
            }
            dropped.sort_unstable();
            dropped.into_iter().rev().for_each(|at| self.remove(at));
            self.refit(2);
        }
    }
}

/// The chance that a given value is right, from the probability that the clauses give it.
pub(super) fn trust(probability: f64, noise: f64, values: usize) -> f64 {
    let right = probability * (1.0 - noise);
    right / (right + (1.0 - probability) * noise / (values - 1).max(1) as f64 + 1e-300)
}
