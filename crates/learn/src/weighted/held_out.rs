//! Cross-fitting: each head scored by clauses that never saw its example.
//!
//! Those scores err as scores on new examples will, so all that corrects the clauses is learned from them.

use super::counts::{self, Steps};
use super::ensemble::{Ensemble, Member, trust};
use super::grow::Grower;
use super::plan::Plan;
use super::temperature::Leads;
use indubi_classify::raw::softmax;
use rayon::prelude::*;

/// The model has the best clauses of all folds and has seen more, so it makes about this share of a fold's errors.
const ERRORS_LEFT: f64 = 0.8;
/// Counts are fitted to scores this much softer, so that they can overrule a clause that is wrongly sure.
const SOFTER: f64 = 1.7;
/// Hard data looks like mistakes too. So they are believed in if the heads that show them are at least so many, and
/// such a share: a few and a large share, or more and a small one.
const EVIDENCE: [(f64, f64); 2] = [(2.5, 0.065), (5.5, 0.01)];
/// Hard data can inflate a true share past this.
const MOST_NOISE: f64 = 0.15;

pub(super) struct HeldOut {
    /// The log probability of each value at each head.
    pub scores: Vec<f64>,
    /// The clauses of all folds, to compete on all the data.
    pub members: Vec<Member>,
    values: usize,
    /// Scores from clauses that did see each head. `None` if no head was held out.
    seen: Option<Leads>,
}

/// What held-out scores show of how far scores can be trusted.
pub(super) struct Calibration {
    /// How sure a well-tempered model is of the heads that it was fitted to.
    pub sureness: Option<f64>,
    pub counts: Vec<(usize, Steps)>,
    /// The held-out probabilities, tempered and counted.
    pub probabilities: Vec<f64>,
}

impl HeldOut {
    /// Cross-fits, and if that shows mistakes among the given values, does so again allowing for them.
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
        let seen = Leads::of(ensemble.truth.len(), |head| parts[(plan.fold(head) + 1) % plan.folds].scores(head));
        let found = parts.into_iter().flat_map(|part| part.members).filter(|member| !member.is_kept);
        let members = found.map(|member| Member { weight: member.weight / plan.folds as f64, ..member }).collect();
        Self { scores, members, values: ensemble.values(), seen: Some(seen) }
    }

    /// The ensemble's own scores, where nothing could be held out.
    pub fn not_at_all(ensemble: &Ensemble) -> Self {
        let scores = (0..ensemble.truth.len()).flat_map(|head| ensemble.scores(head)).collect();
        Self { scores, members: Vec::new(), values: ensemble.values(), seen: None }
    }

    pub fn calibration(&self, ensemble: &Ensemble, plan: &Plan) -> Calibration {
        let Some(seen) = &self.seen else {
            return Calibration { sureness: None, counts: Vec::new(), probabilities: self.probabilities(1.0) };
        };
        let truth = self.corrected(ensemble.truth, ensemble.noise);
        let right = self.best().zip(&truth).filter(|(best, truth)| best.0 == **truth as usize).count();
        let unseen = Leads::of(truth.len(), |head| self.scores[head * self.values..][..self.values].iter().copied());
        let temperature = unseen.temperature(1.0 - ERRORS_LEFT * (1.0 - right as f64 / truth.len() as f64));
        let mut probabilities = self.probabilities(temperature * SOFTER);
        let counts = counts::fit(&probabilities, &truth, plan, self.values);
        counts::apply(&mut probabilities, plan, self.values, &counts);
        Calibration { sureness: Some(seen.sureness(temperature)), counts, probabilities }
    }

    /// The likeliest value of each head, with its log probability.
    fn best(&self) -> impl Iterator<Item = (usize, f64)> {
        let best =
            |scores: &[f64]| (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best });
        self.scores.chunks(self.values).map(move |scores| (best(scores), scores[best(scores)]))
    }

    /// The share of mistakes among the given values, or 0 unless it is clear that there are some.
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
        if EVIDENCE.iter().any(|least| strays >= least.0 && share > least.1) { share.min(MOST_NOISE) } else { 0.0 }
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
}
