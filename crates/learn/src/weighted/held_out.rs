//! Cross-fitting: each head scored by clauses that never saw its example.
//!
//! Those scores err as scores on new examples will, so all that corrects the clauses is learned from them.

use super::counts::{self, Steps};
use super::ensemble::{Ensemble, Member, trust};
use super::grow::Grower;
use super::plan::Plan;
use indubi_classify::raw::softmax;
use rayon::prelude::*;

/// The most heads on which temperatures are tried.
const SAMPLE: usize = 400;
/// Hard data can look like a lesser share of mistakes, and can inflate a true share past this.
const NOISE: std::ops::Range<f64> = 0.065..0.15;

pub(super) struct HeldOut {
    /// The log probability of each value at each head.
    pub scores: Vec<f64>,
    /// The clauses of all folds, to compete on all the data.
    pub members: Vec<Member>,
    values: usize,
    is_honest: bool,
}

impl HeldOut {
    /// Cross-fits, and if that shows many mistakes among the given values, does so again allowing for them.
    pub fn new(grower: &Grower, ensemble: &mut Ensemble) -> Self {
        let pilot = Self::cross_fit(grower, ensemble);
        ensemble.noise = if grower.task.watch.must_stop() { 0.0 } else { pilot.noise(ensemble.truth, grower.plan) };
        if ensemble.noise == 0.0 {
            return pilot;
        }
        tracing::info!(
            share = ensemble.noise,
            "some values seem to be mistakes; starting again, and allowing for them"
        );
        pilot.distrust(ensemble, grower.plan);
        let held_out = Self::cross_fit(grower, ensemble);
        held_out.distrust(ensemble, grower.plan);
        held_out
    }

    /// Grows the ensemble once without each fold.
    fn cross_fit(grower: &Grower, ensemble: &Ensemble) -> Self {
        let (plan, heads) = (grower.plan, 0..ensemble.truth.len());
        let without = |fold: usize| {
            let mut part = ensemble.clone();
            heads.clone().filter(|&head| plan.fold(head) == fold).for_each(|head| part.set_importance(head, 0.0));
            grower.grow(&mut part, plan.clauses[0], 3 + fold as u64);
            part
        };
        let parts: Vec<Ensemble> = (0..plan.folds).into_par_iter().map(without).collect();
        let scores = heads.flat_map(|head| parts[plan.fold(head)].scores(head)).collect();
        let found = parts.into_iter().flat_map(|part| part.members).filter(|member| !member.is_kept);
        let members = found.map(|member| Member { weight: member.weight / plan.folds as f64, ..member }).collect();
        Self { scores, members, values: ensemble.values(), is_honest: true }
    }

    /// The ensemble's own scores, where nothing could be held out.
    pub fn not_at_all(ensemble: &Ensemble) -> Self {
        let scores = (0..ensemble.truth.len()).flat_map(|head| ensemble.scores(head)).collect();
        Self { scores, members: Vec::new(), values: ensemble.values(), is_honest: false }
    }

    /// The temperature and the counts, and the probabilities under both.
    pub fn calibration(&self, ensemble: &Ensemble, plan: &Plan) -> (f64, Vec<(usize, Steps)>, Vec<f64>) {
        if !self.is_honest {
            return (1.0, Vec::new(), self.probabilities(1.0));
        }
        let truth = self.corrected(ensemble.truth, ensemble.noise);
        let temperature = self.temperature(&truth);
        let mut probabilities = self.probabilities(temperature);
        let steps = counts::fit(&probabilities, &truth, plan, self.values);
        counts::apply(&mut probabilities, plan, self.values, &steps);
        (temperature, steps, probabilities)
    }

    /// The likeliest value of each head, with its log probability.
    fn best(&self) -> impl Iterator<Item = (usize, f64)> {
        let best =
            |scores: &[f64]| (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best });
        self.scores.chunks(self.values).map(move |scores| (best(scores), scores[best(scores)]))
    }

    /// The share of mistakes among the given values, or 0 unless it is clear that there are many.
    ///
    /// It shows where the clauses are surest. Values that are merely hard to tell apart are not mistakes, so a head
    /// counts only if its given value is not even the runner-up; two values alone therefore show nothing.
    fn noise(&self, truth: &[u32], plan: &Plan) -> f64 {
        if self.values < 3 || plan.group.iter().all(|&group| group < 10) {
            return 0.0;
        }
        let mut heads: Vec<(usize, (usize, f64))> = self.best().enumerate().collect();
        let surest = heads.len() * 3 / 10;
        heads.select_nth_unstable_by(surest, |a, b| b.1.1.total_cmp(&a.1.1).then(a.0.cmp(&b.0)));
        let (mut all, mut strays) = (0.0, 0.0);
        for &(head, _) in &heads[..surest] {
            let scores = &self.scores[head * self.values..][..self.values];
            let likelier = scores.iter().filter(|&&score| score > scores[truth[head] as usize]).count();
            all += plan.importance[head];
            strays += plan.importance[head] * f64::from(likelier >= 2);
        }
        let share = strays / all * (self.values - 1) as f64 / (self.values - 2) as f64;
        if strays >= 2.5 && share > NOISE.start { share.min(NOISE.end) } else { 0.0 }
    }

    /// Makes each head count by the chance that its value is right, which a clause fitted to it cannot talk up.
    fn distrust(&self, ensemble: &mut Ensemble, plan: &Plan) {
        for (head, scores) in self.scores.chunks(self.values).enumerate() {
            let trust = trust(scores[ensemble.truth[head] as usize].exp(), ensemble.noise, self.values);
            ensemble.set_importance(head, plan.importance[head] * (trust * 8.0).round() / 8.0);
        }
    }

    /// The given values, but the likeliest one wherever the given is more likely a mistake than not.
    fn corrected(&self, truth: &[u32], noise: f64) -> Vec<u32> {
        let rows = self.scores.chunks(self.values).zip(truth).zip(self.best());
        let is_trusted = |score: f64| noise == 0.0 || trust(score.exp(), noise, self.values) > 0.5;
        rows.map(|((scores, &given), (best, _))| if is_trusted(scores[given as usize]) { given } else { best as u32 })
            .collect()
    }

    fn probabilities(&self, temperature: f64) -> Vec<f64> {
        let mut probabilities: Vec<f64> = self.scores.iter().map(|score| score / temperature).collect();
        probabilities.chunks_mut(self.values).for_each(softmax);
        probabilities
    }

    /// The temperature at which the best value's probability is, on average, how often it is right.
    fn temperature(&self, truth: &[u32]) -> f64 {
        let rows = || self.scores.chunks(self.values).zip(truth);
        let top = |scores: &[f64]| scores.iter().copied().fold(f64::MIN, f64::max);
        let accuracy = rows().filter(|&(scores, &truth)| scores[truth as usize] == top(scores)).count() as f64
            / truth.len() as f64;
        let sample = || rows().step_by((truth.len() / SAMPLE) | 1).map(|(scores, _)| (scores, top(scores)));
        let is_too_sure = |&percent: &u32| {
            let sureness = |(scores, top): (&[f64], f64)| {
                1.0 / scores.iter().map(|it| ((it - top) * 100.0 / f64::from(percent)).exp()).sum::<f64>()
            };
            sample().map(sureness).sum::<f64>() > accuracy * sample().count() as f64
        };
        let percents = [70, 80, 90, 100, 110, 125, 150, 200];
        // The final model has more clauses than a fold's and a lighter ridge, so it is somewhat surer of itself.
        f64::from(percents[percents[..7].partition_point(is_too_sure)] * 115 / 100) / 100.0
    }
}
