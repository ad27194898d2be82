//! Cross-fitting: each head scored by clauses that never saw its example.
//!
//! Those scores err as scores on new examples will, so all that corrects the clauses is learned from them.

use super::ensemble::{Ensemble, Member};
use super::grow::Grower;
use super::plan::Plan;
use crate::knob;
use indubi_classify::raw::softmax;
use rayon::prelude::*;

/// The most heads on which temperatures are tried.
const SAMPLE: usize = 400;

pub(super) struct HeldOut {
    /// The log probability of each value at each head.
    pub scores: Vec<f64>,
    values: usize,
}

impl HeldOut {
    /// Grows the ensemble once without each fold. The clauses of all folds then join it, to compete on all the data.
    pub fn new(grower: &Grower, ensemble: &mut Ensemble) -> Self {
        let (plan, heads) = (grower.plan, 0..ensemble.truth.len());
        let without = |fold: usize| {
            let mut part = ensemble.clone();
            heads.clone().filter(|&head| plan.fold(head) == fold).for_each(|head| part.importance[head] = 0.0);
            grower.grow(&mut part, plan.clauses[0], 3 + fold as u64);
            part
        };
        let parts: Vec<Ensemble> = (0..plan.folds).into_par_iter().map(without).collect();
        for member in parts.iter().flat_map(|part| &part.members).filter(|member| !member.is_kept) {
            ensemble.add(Member { weight: member.weight / plan.folds as f64, ..member.clone() });
        }
        Self { scores: heads.flat_map(|head| parts[plan.fold(head)].scores(head)).collect(), values: ensemble.values() }
    }

    pub fn probabilities(&self, temperature: f64) -> Vec<f64> {
        let mut probabilities: Vec<f64> = self.scores.iter().map(|score| score / temperature).collect();
        probabilities.chunks_mut(self.values).for_each(softmax);
        probabilities
    }

    /// The temperature at which the best value's probability is, on average, how often it is right.
    pub fn temperature(&self, truth: &[u32], plan: &Plan) -> f64 {
        let _ = plan;
        let rows = || self.scores.chunks(self.values).zip(truth);
        let top = |scores: &[f64]| scores.iter().copied().fold(f64::MIN, f64::max);
        let accuracy = rows().filter(|&(scores, &truth)| scores[truth as usize] == top(scores)).count() as f64 / truth.len() as f64;
        let sample = || rows().step_by((truth.len() / SAMPLE) | 1).map(|(scores, _)| (scores, top(scores)));
        let is_too_sure = |&percent: &u32| {
            let sureness = |(scores, top): (&[f64], f64)| 1.0 / scores.iter().map(|it| ((it - top) * 100.0 / f64::from(percent)).exp()).sum::<f64>();
            sample().map(sureness).sum::<f64>() > accuracy * sample().count() as f64
        };
        let percents = [70, 80, 90, 100, 110, 125, 150, 200];
        f64::from(percents[percents[..7].partition_point(is_too_sure)]) / 100.0 * knob("temp", 1.0)
    }
}
