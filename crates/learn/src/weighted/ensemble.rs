//! Clauses with weights, fitted as a penalised softmax regression, one weight at a time.

use super::tuning::FITTING;
use crate::clause::PartialClause;
use indubi_logic::Clause;
use rayon::prelude::*;
use std::sync::Arc;

const NO_ROW: u32 = u32::MAX;
/// A weight is held within this when it is applied, so that the odds stay finite whatever a user wrote.
const MOST_WEIGHT: f64 = 50.0;
/// So many ratios of probabilities can be multiplied before their logarithm is taken, without leaving an `f64`.
const RATIOS_A_LOGARITHM: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Body {
    Found(PartialClause),
    Given(Clause),
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub body: Arc<Body>,
    pub value: usize,
    /// Of all heads, in order.
    pub covered: Arc<[u32]>,
    /// The rows of those that its ensemble is fitted to.
    rows: Arc<[u32]>,
    pub weight: f64,
    /// It is never dropped.
    pub is_kept: bool,
    /// Its weight is the user's.
    pub is_fixed: bool,
}

impl Member {
    pub fn new(body: Body, value: usize, covered: Arc<[u32]>) -> Self {
        Self { body: body.into(), value, rows: covered.clone(), covered, weight: 0.0, is_kept: false, is_fixed: false }
    }

    pub fn given(clause: &Clause, value: usize, covered: Vec<u32>) -> Self {
        let (weight, is_kept) = (clause.weight().unwrap_or(0.0), clause.is_kept());
        let is_fixed = is_kept && clause.weight().is_some();
        Self { weight, is_kept, is_fixed, ..Self::new(Body::Given(clause.clone()), value, covered.into()) }
    }

    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

/// It has a row for each head that it is fitted to. Unless it is a [part](Self::part), rows and heads are the same.
pub(super) struct Ensemble {
    /// The head of each row, in order.
    pub heads: Vec<u32>,
    /// The row of each head, or `NO_ROW`.
    rows: Vec<u32>,
    pub truth: Vec<u32>,
    /// How much each row counts.
    pub given_importance: Vec<f64>,
    /// The same, times the chance that its value is no mistake.
    importance: Vec<f64>,
    /// The share of the given values that are taken to be mistakes, spread evenly over the other values.
    pub noise: f64,
    pub members: Vec<Member>,
    pub bias: Vec<f64>,
    /// The values whose bias is fitted.
    fitted: Vec<usize>,
    /// The exponential of each value's score in each row, so that a step multiplies and needs no `exp` a row.
    odds: Vec<Vec<f64>>,
    totals: Vec<f64>,
    pub ridge: f64,
}

impl Ensemble {
    /// Without clauses.
    pub fn new(truth: Vec<u32>, values: usize, importance: Vec<f64>) -> Self {
        let counts = counts(&truth, &importance, values, FITTING.prior_heads);
        let all: f64 = counts.iter().sum();
        Self {
            heads: (0..truth.len() as u32).collect(),
            rows: (0..truth.len() as u32).collect(),
            given_importance: importance.clone(),
            importance,
            noise: 0.0,
            members: Vec::new(),
            bias: counts.iter().map(|count| (count / all).ln()).collect(),
            // A value that only the user's clauses name has no examples, and a fitted bias would cancel them.
            fitted: (0..values).filter(|&value| truth.contains(&(value as u32))).collect(),
            odds: counts.iter().map(|count| vec![count / all; truth.len()]).collect(),
            totals: vec![1.0; truth.len()],
            ridge: FITTING.ridge,
            truth,
        }
    }

    /// Without clauses, on top of scores that are settled, `values` to a head.
    pub fn on_top_of(truth: Vec<u32>, values: usize, importance: Vec<f64>, scores: &[f64]) -> Self {
        let mut ensemble = Self { fitted: Vec::new(), ..Self::new(truth, values, importance) };
        for (value, odds) in ensemble.odds.iter_mut().enumerate() {
            odds.iter_mut().zip(scores.chunks(values)).for_each(|(odds, scores)| *odds = scores[value].exp());
        }
        ensemble.sum_totals();
        ensemble
    }

    /// The same, fitted to only some heads. They come in order, each with a factor on how much it counts.
    pub fn part(&self, heads: impl Iterator<Item = (u32, f64)>) -> Self {
        let (heads, factors): (Vec<u32>, Vec<f64>) = heads.unzip();
        let pick = |all: &Vec<f64>| heads.iter().map(|&head| all[head as usize]).collect::<Vec<f64>>();
        let scaled = |all| pick(all).iter().zip(&factors).map(|(importance, factor)| importance * factor).collect();
        let mut rows = vec![NO_ROW; self.rows.len()];
        (0..).zip(&heads).for_each(|(row, &head)| rows[head as usize] = row);
        let mut part = Self {
            rows,
            truth: heads.iter().map(|&head| self.truth[head as usize]).collect(),
            given_importance: scaled(&self.given_importance),
            importance: scaled(&self.importance),
            members: Vec::new(),
            bias: self.bias.clone(),
            fitted: self.fitted.clone(),
            odds: self.odds.iter().map(pick).collect(),
            totals: pick(&self.totals),
            heads,
            ..*self
        };
        part.members = self.members.iter().map(|member| part.with_rows(member.clone())).collect();
        part
    }

    /// A clause with its rows here.
    pub fn with_rows(&self, member: Member) -> Member {
        if self.heads.len() == self.rows.len() {
            return Member { rows: member.covered.clone(), ..member };
        }
        let rows = member.covered.iter().map(|&head| self.rows[head as usize]).filter(|&row| row != NO_ROW);
        Member { rows: rows.collect(), ..member }
    }

    pub fn set_importance(&mut self, row: usize, importance: f64) {
        (self.given_importance[row], self.importance[row]) = (importance, importance);
    }

    pub fn values(&self) -> usize {
        self.odds.len()
    }

    #[inline]
    fn probability(&self, row: usize, value: usize) -> f64 {
        self.odds[value][row] / self.totals[row]
    }

    /// The score of each value at every head, with a row or without, `values` to a head.
    pub fn scores(&self) -> Vec<f64> {
        let (mut scores, values) = (self.bias.repeat(self.rows.len()), self.values());
        for member in &self.members {
            let weight = member.weight.clamp(-MOST_WEIGHT, MOST_WEIGHT);
            member.covered.iter().for_each(|&head| scores[head as usize * values + member.value] += weight);
        }
        scores
    }

    /// The slope of the log likelihood along a value's score, in each row: over 0 if the row has the value.
    pub fn errors(&self, value: usize) -> impl Iterator<Item = f32> {
        let rows = self.odds[value].iter().zip(&self.totals).zip(self.truth.iter().zip(&self.importance));
        rows.map(move |((odds, total), (&truth, importance))| {
            (importance * (f64::from(truth as usize == value) - odds / total)) as f32
        })
    }

    /// The same at one head that has a row.
    #[inline]
    pub fn error_at(&self, head: u32, value: usize) -> f32 {
        let row = self.rows[head as usize] as usize;
        (self.importance[row] * (f64::from(self.truth[row] as usize == value) - self.probability(row, value))) as f32
    }

    /// Whether a clause is right in this share of the rows that it covers.
    pub fn is_right_in(&self, member: &Member, share: f64) -> bool {
        let (mut right, mut all) = (0.0, 0.0);
        for row in member.rows.iter().map(|&row| row as usize) {
            right += self.given_importance[row] * f64::from(self.truth[row] as usize == member.value);
            all += self.given_importance[row];
        }
        right >= share * all
    }

    /// How much the rows of each value count, and so much more.
    pub fn counts(&self, prior: f64) -> Vec<f64> {
        counts(&self.truth, &self.importance, self.values(), prior)
    }

    /// Adds a clause at its weight, unless one for the same value covers the same rows. It must have its
    /// [rows here](Self::with_rows).
    pub fn add(&mut self, member: Member) -> bool {
        let is_new =
            member.is_kept || !self.members.iter().any(|it| it.value == member.value && it.rows == member.rows);
        if is_new {
            self.shift(member.value, &member.rows, member.weight);
            self.members.push(member);
        }
        is_new
    }

    fn remove(&mut self, at: usize) {
        let member = self.members.remove(at);
        self.shift(member.value, &member.rows, -member.weight);
    }

    fn shift(&mut self, value: usize, rows: &[u32], by: f64) {
        let (growth, odds) = (by.clamp(-MOST_WEIGHT, MOST_WEIGHT).exp() - 1.0, &mut self.odds[value]);
        for &row in rows.iter().filter(|_| by != 0.0) {
            let more = odds[row as usize] * growth;
            odds[row as usize] += more;
            self.totals[row as usize] += more;
        }
    }

    /// The slope and the curvature of the log likelihood along a value's score at some rows.
    fn derivatives(&self, value: usize, rows: impl Iterator<Item = usize>) -> (f64, f64) {
        let odds = &self.odds[value];
        rows.fold((0.0, 0.0), |(slope, curvature), row| {
            let (probability, importance) = (odds[row] / self.totals[row], self.importance[row]);
            let error = f64::from(self.truth[row] as usize == value) - probability;
            (slope + importance * error, curvature + importance * probability * (1.0 - probability))
        })
    }

    /// A Newton step for one weight, which stays positive so that a clause only ever speaks for its value.
    pub fn step(&mut self, at: usize) {
        let Member { value, weight, is_kept, is_fixed, .. } = self.members[at];
        let covered = self.members[at].rows.clone();
        let (slope, curvature) = self.derivatives(value, covered.iter().map(|&row| row as usize));
        let by = (slope - self.ridge * weight - FITTING.lasso) / (curvature + self.ridge);
        let least_weight = if is_kept { FITTING.least_kept_weight } else { 0.0 };
        let by = by.clamp(-FITTING.most_step, FITTING.most_step).max(least_weight - weight);
        if !is_fixed && (by.abs() > FITTING.least_step || by == -weight) {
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
                let by =
                    (slope / (curvature + FITTING.prior_heads)).clamp(-FITTING.most_bias_step, FITTING.most_bias_step);
                let growth = by.exp() - 1.0;
                for (odds, total) in self.odds[value].iter_mut().zip(&mut self.totals) {
                    *total += *odds * growth;
                    *odds += *odds * growth;
                }
                self.bias[value] += by;
            }
            self.sum_totals();
            // The expectation step of EM: a value that the clauses find unlikely is likely a mistake, and counts less.
            for row in (0..self.truth.len()).filter(|_| self.noise > 0.0) {
                let own = self.probability(row, self.truth[row] as usize);
                self.importance[row] = self.given_importance[row] * trust(own, self.noise, self.values());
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
        // Rows that count the same mostly come in runs, and a run shares one logarithm.
        let is_alike = |a: &u32, b: &u32| self.given_importance[*a as usize] == self.given_importance[*b as usize];
        for rows in member.rows.chunk_by(is_alike).flat_map(|run| run.chunks(RATIOS_A_LOGARITHM)) {
            let ratio = |row: usize| {
                let (truth, total) = (self.truth[row] as usize, 1.0 + shrinkage * self.probability(row, member.value));
                let with = self.probability(row, truth);
                seen(with) / seen(with * if truth == member.value { 1.0 + shrinkage } else { 1.0 } / total.max(1e-12))
            };
            let product: f64 = rows.iter().map(|&row| ratio(row as usize)).product();
            loss += self.given_importance[rows[0] as usize] * product.ln();
        }
        loss - (self.ridge / 2.0 * member.weight + FITTING.lasso) * member.weight
    }

    /// Drops the clauses that are worth least, a few at a time with a refit between, until `cap` are left and each is
    /// worth `least`. Gives those that it dropped, the most useful last.
    pub fn prune(&mut self, cap: usize, least: f64) -> Vec<Member> {
        let mut pruned = Vec::new();
        loop {
            let worth = |member: &Member| if member.is_kept { f64::INFINITY } else { self.worth(member) };
            let worths: Vec<f64> = self.members.par_iter().map(worth).collect();
            let mut ranked: Vec<usize> = (0..worths.len()).filter(|&at| !self.members[at].is_kept).collect();
            ranked.sort_by(|&a, &b| worths[a].total_cmp(&worths[b]));
            let excess = self.members.len().saturating_sub(cap).max(ranked.partition_point(|&at| worths[at] < least));
            let mut room = vec![1 + excess / (FITTING.pruned_part_of_value * self.values()); self.values()];
            let mut dropped = Vec::new();
            for at in ranked.into_iter().take(excess.div_ceil(FITTING.pruned_part)) {
                if room[self.members[at].value] > 0 {
                    room[self.members[at].value] -= 1;
                    dropped.push(at);
                }
            }
            if dropped.is_empty() {
                return pruned;
            }
            pruned.extend(dropped.iter().map(|&at| self.members[at].clone()));
            dropped.sort_unstable();
            dropped.into_iter().rev().for_each(|at| self.remove(at));
            self.refit(FITTING.rough_sweeps);
        }
    }
}

fn counts(truth: &[u32], importance: &[f64], values: usize, prior: f64) -> Vec<f64> {
    let mut counts = vec![prior; values];
    truth.iter().zip(importance).for_each(|(&value, importance)| counts[value as usize] += importance);
    counts
}

/// The chance that a given value is right, from the probability that the clauses give it.
pub(super) fn trust(probability: f64, noise: f64, values: usize) -> f64 {
    let right = probability * (1.0 - noise);
    right / (right + (1.0 - probability) * noise / (values - 1).max(1) as f64 + 1e-300)
}
