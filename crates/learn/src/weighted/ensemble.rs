//! Clauses with weights, fitted as a penalised softmax regression, one weight at a time.

use super::lesson::Lesson;
use super::tuning::{FITTING, Penalty};
use crate::Error;
use crate::clause::PartialClause;
use crate::task::Task;
use indubi_logic::Clause;
use std::sync::Arc;

const NO_ROW: u32 = u32::MAX;
/// A weight is held within this when it is applied, so that the odds stay finite whatever a user wrote.
const MOST_WEIGHT: f64 = 50.0;
/// Keeps a logarithm finite where one clause carries all of a row's odds.
const LEAST_TOTAL: f64 = 1e-12;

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
    pub rows: Arc<[u32]>,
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

    /// One for each clause to start from.
    pub fn all_given(task: &Task, clauses: &[Clause]) -> Result<Vec<Self>, Error> {
        let given = |clause: &Clause| {
            let (weight, is_kept) = (clause.weight().unwrap_or(0.0), clause.is_kept());
            let is_fixed = is_kept && clause.weight().is_some();
            let (value, covered) = (task.position(clause.value()), task.covered(clause)?);
            Ok(Self { weight, is_kept, is_fixed, ..Self::new(Body::Given(clause.clone()), value, covered.into()) })
        };
        clauses.iter().map(given).collect()
    }

    /// The same clause, once the task has other heads.
    pub fn on_heads_of(self, task: &Task) -> Result<Self, Error> {
        let covered: Arc<[u32]> = match &*self.body {
            Body::Found(clause) => clause.covered(task.data.corpus).into(),
            Body::Given(clause) => task.covered(clause)?.into(),
        };
        Ok(Self { rows: covered.clone(), covered, ..self })
    }

    /// The clause that the search found, unless it was given.
    pub fn found(&self) -> Option<&PartialClause> {
        match &*self.body {
            Body::Found(clause) => Some(clause),
            Body::Given(_) => None,
        }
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
    /// For each value and row, the probability that it is fitted to.
    targets: Vec<Vec<f32>>,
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
    penalty: Penalty,
}

impl Ensemble {
    /// Without clauses.
    pub fn new(Lesson { targets, importance, attested }: Lesson, penalty: Penalty) -> Self {
        let count = |own: &Vec<f32>| own.iter().zip(&importance).map(|(&it, factor)| f64::from(it) * factor).sum();
        let counts: Vec<f64> = targets.iter().map(count).map(|seen: f64| seen + FITTING.prior_heads).collect();
        let (all, rows): (f64, _) = (counts.iter().sum(), importance.len());
        Self {
            heads: (0..rows as u32).collect(),
            rows: (0..rows as u32).collect(),
            given_importance: importance.clone(),
            importance,
            noise: 0.0,
            members: Vec::new(),
            bias: counts.iter().map(|count| (count / all).ln()).collect(),
            // A value that only the user's clauses name has no examples, and a fitted bias would cancel them.
            fitted: attested,
            odds: counts.iter().map(|count| vec![count / all; rows]).collect(),
            totals: vec![1.0; rows],
            penalty,
            targets,
        }
    }

    /// Without clauses, on top of scores that are settled, `values` to a head.
    pub fn on_top_of(lesson: Lesson, penalty: Penalty, scores: &[f64]) -> Self {
        let mut ensemble = Self { fitted: Vec::new(), ..Self::new(lesson, penalty) };
        let values = ensemble.values();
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
            targets: self.targets.iter().map(|all| heads.iter().map(|&head| all[head as usize]).collect()).collect(),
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

    /// Whether it decides by itself, and not [on top of](Self::on_top_of) other scores.
    pub fn has_bias(&self) -> bool {
        !self.fitted.is_empty()
    }

    pub fn target(&self, row: usize, value: usize) -> f64 {
        self.targets[value][row].into()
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
        scores_of(&self.bias, &self.members, self.rows.len())
    }

    /// The slope of the log likelihood along a value's score, in each row: over 0 if the row has the value.
    pub fn errors(&self, value: usize) -> impl Iterator<Item = f32> {
        let rows = self.odds[value].iter().zip(&self.totals).zip(self.targets[value].iter().zip(&self.importance));
        rows.map(|((odds, total), (&target, importance))| (importance * (f64::from(target) - odds / total)) as f32)
    }

    /// The same at one head that has a row.
    #[inline]
    pub fn error_at(&self, head: u32, value: usize) -> f32 {
        let row = self.rows[head as usize] as usize;
        (self.importance[row] * (f64::from(self.targets[value][row]) - self.probability(row, value))) as f32
    }

    /// Whether a clause is right in this share of the rows that it covers.
    pub fn is_right_in(&self, member: &Member, share: f64) -> bool {
        let (mut right, mut all) = (0.0, 0.0);
        for row in member.rows.iter().map(|&row| row as usize) {
            right += self.given_importance[row] * f64::from(self.targets[member.value][row]);
            all += self.given_importance[row];
        }
        right >= share * all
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

    pub fn remove(&mut self, at: usize) -> Member {
        let member = self.members.remove(at);
        self.shift(member.value, &member.rows, -member.weight);
        member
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
        let (odds, targets) = (&self.odds[value], &self.targets[value]);
        rows.fold((0.0, 0.0), |(slope, curvature), row| {
            let (probability, importance) = (odds[row] / self.totals[row], self.importance[row]);
            let error = f64::from(targets[row]) - probability;
            (slope + importance * error, curvature + importance * probability * (1.0 - probability))
        })
    }

    /// A Newton step for one weight, which stays positive so that a clause only ever speaks for its value.
    pub fn step(&mut self, at: usize) {
        let Member { value, weight, is_kept, is_fixed, .. } = self.members[at];
        let covered = self.members[at].rows.clone();
        let (slope, curvature) = self.derivatives(value, covered.iter().map(|&row| row as usize));
        let Penalty { ridge, lasso } = self.penalty;
        let by = (slope - ridge * weight - lasso) / (curvature + ridge);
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
                let (slope, curvature) = self.derivatives(value, 0..self.heads.len());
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
            for row in (0..self.heads.len()).filter(|_| self.noise > 0.0) {
                let share = |value: usize| f64::from(self.targets[value][row]) * self.probability(row, value);
                let own = (0..self.values()).map(share).sum();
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
    pub fn worth(&self, member: &Member) -> f64 {
        let (shrinkage, targets) = ((-member.weight).exp() - 1.0, &self.targets[member.value]);
        let loss_in = |row: usize| {
            let total = (1.0 + shrinkage * self.probability(row, member.value)).max(LEAST_TOTAL) as f32;
            self.importance[row] * (member.weight * f64::from(targets[row]) + f64::from(total.ln()))
        };
        let loss: f64 = member.rows.iter().map(|&row| loss_in(row as usize)).sum();
        loss - (self.penalty.ridge / 2.0 * member.weight + self.penalty.lasso) * member.weight
    }
}

/// The score of each value at each of so many heads.
pub(super) fn scores_of(bias: &[f64], members: &[Member], heads: usize) -> Vec<f64> {
    let mut scores = bias.repeat(heads);
    for member in members {
        let weight = member.weight.clamp(-MOST_WEIGHT, MOST_WEIGHT);
        member.covered.iter().for_each(|&head| scores[head as usize * bias.len() + member.value] += weight);
    }
    scores
}

/// The chance that a given value is right, from the probability that the clauses give it.
pub(super) fn trust(probability: f64, noise: f64, values: usize) -> f64 {
    let right = probability * (1.0 - noise);
    right / (right + (1.0 - probability) * noise / (values - 1).max(1) as f64 + 1e-300)
}
