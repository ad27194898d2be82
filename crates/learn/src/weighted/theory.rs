//! Looks for a few clauses that make no error. Where there are such, nobody wants an ensemble.

use super::tuning::{FEWEST_ROWS, THEORY};
use crate::Error;
use crate::clause::Size;
use crate::csl::{Conquest, Remaining, beam_search, separate_and_conquer};
use crate::exact::Rules;
use crate::numbers::to_power;
use crate::search::{Candidate, Limits, Mass, Numbers, Objective, Search};
use crate::task::{Outcome, Task, is_none};
use indubi_logic::Strategy;
use indubi_matching::Facts;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// FOIL's gain, less a price for each literal.
struct PricedGain<'a> {
    truth: &'a [u32],
    value: u32,
    prior: f32,
}

impl Objective for PricedGain<'_> {
    type Merit = f32;
    const NUMBERS: Numbers = Numbers::BoundsAndClearIntervals;
    const CONSISTENT: bool = true;

    #[inline]
    fn mass(&self, head: u32) -> Mass {
        Mass::of_sign(self.truth[head as usize] == self.value)
    }

    fn merit(&self, mass: Mass, size: Size) -> f32 {
        mass.information_gain(self.prior) - THEORY.price * size.cost
    }
}

/// The search for one value's clauses.
struct Attempt<'a> {
    task: &'a Task<'a>,
    value: usize,
    random: ChaCha8Rng,
    /// The clauses that it may still find.
    room: usize,
    /// The work that all values still have.
    work: &'a mut usize,
}

/// A rule for each value but "none of these", in order. Once more than `spare` have none, the rest get none either.
pub(super) fn rules(task: &Task, spare: usize) -> Result<Rules, Error> {
    let wanted = || (0..task.values.len()).filter(|&value| !is_none(&task.values[value]));
    let mut rules: Rules = wanted().map(|_| None).collect();
    if task.has_variants() || !task.given.is_empty() || task.values.len() < 2 {
        return Ok(rules);
    }
    let most = (task.truth.len() / THEORY.heads_a_clause).max(rules.len()).min(task.cap.unwrap_or(usize::MAX));
    let by_heads = (task.truth.len() * THEORY.work_a_head).clamp(THEORY.least_work, THEORY.most_work);
    let objects: usize = task.examples().iter().map(Facts::objects).sum();
    let (mut work, mut clauses, mut failures) = (by_heads.max(objects * THEORY.least_work_an_object), 0, 0);
    for (value, found) in wanted().zip(&mut rules) {
        let (room, work_before) = (THEORY.clauses_a_value.min(most - clauses), work);
        let mut attempt = Attempt { task, value, random: task.random(value as u64), room, work: &mut work };
        let rule = separate_and_conquer(task, value, Vec::new(), |remaining| attempt.conquer(remaining))?;
        if rule.is_finished {
            clauses += rule.clauses.len();
            *found = Some(rule.clauses.into_iter().map(|it| it.clause).collect());
        } else if failures < spare {
            (failures, work) = (failures + 1, work_before);
        } else {
            break;
        }
    }
    Ok(rules)
}

/// A theory as weighted clauses, unless too few heads bear it out and there are enough for weights. A clause has the
/// odds of one error among all the heads, and where none holds, the values are as likely as they were common.
pub(super) fn with_odds(task: &Task, theory: Outcome) -> Option<Outcome> {
    let literals: usize = theory.clauses.iter().map(|clause| clause.body().len()).sum();
    let has_one_literal_a_value = literals <= task.values.len();
    let is_borne_out = has_one_literal_a_value || task.truth.len() >= THEORY.heads_a_literal * literals;
    if !is_borne_out && task.truth.len() >= FEWEST_ROWS {
        return None;
    } else if theory.fit.concept.strategy() == Strategy::Weighted {
        return Some(theory);
    }
    let counts = task.counts();
    let (odds, commonest) = ((task.truth.len() as f64).ln().ceil(), counts.iter().copied().max()? as f64);
    let has_clauses = |value| theory.clauses.iter().any(|clause| clause.value() == value);
    // "None of these" has no clauses, and is then what is left.
    let has_default = !task.values.iter().all(has_clauses);
    let bias = task.values.iter().zip(&counts).map(|(value, &count)| match has_default {
        true => (value.clone(), if has_clauses(value) { -odds } else { 0.0 }),
        false => (value.clone(), to_power((count as f64 / commonest).ln(), -1)),
    });
    let concept = task.request.blank().with_strategy(Strategy::Weighted).with_bias(bias.collect());
    Some(Outcome::of_theory(concept, theory.clauses.into_iter().map(|it| it.with_weight(2.0 * odds)).collect()))
}

impl Attempt<'_> {
    /// The best consistent clause from a few seeds. It gives up if that covers too few for a theory to come of it.
    fn conquer(&mut self, remaining: &Remaining) -> Option<Conquest> {
        let (task, positives) = (self.task, remaining.positives.len() as f32);
        let least = positives / self.room.min(THEORY.least_part) as f32;
        let limits = task.limits(Limits { positive: least, work: *self.work, ..THEORY.search });
        let objective = PricedGain { truth: &task.truth, value: self.value as u32, prior: remaining.prior() };
        let search = Search::new(task, objective, limits, &remaining.heads);
        let mut best: Option<(u32, Candidate<f32>)> = None;
        for &seed in remaining.positives.sample(&mut self.random, THEORY.seeds) {
            if search.is_spent() || best.as_ref().is_some_and(|(_, best)| best.mass.positive == positives) {
                break;
            }
            let Some(found) = beam_search(&search, seed, 0).and_then(|it| search.polished(it, seed)) else { continue };
            if best.as_ref().is_none_or(|(_, best)| found.merit > best.merit) {
                best = Some((seed, found));
            }
        }
        *self.work = self.work.saturating_sub(search.work());

        let (seed, best) = best?;
        // A clause with a literal for each head that it adds has only learned them by heart.
        let is_general = best.mass.positive >= least && best.mass.positive > best.size.literals as f32;
        self.room = self.room.checked_sub(1).filter(|_| is_general && task.report(0.0, 0))?;
        Some(Conquest { seed, clause: Some(best.clause) })
    }
}
