//! Cross-fitting: each head scored by clauses that never saw its example.
//!
//! Those scores err as scores on new examples will, so all that corrects the clauses is learned from them.

use super::counts::{self, Steps};
use super::ensemble::{Ensemble, Member, trust};
use super::grow::Grower;
use super::plan::Plan;
use super::temperature::Logits;
use super::tuning::{DECIDING, MISTAKES};
use indubi_classify::probability::softmax;
use rayon::prelude::*;

pub(super) struct HeldOut {
    /// The log probability of each value at each head.
    pub scores: Vec<f64>,
    /// The clauses of all folds, to compete on all the data.
    pub members: Vec<Member>,
    /// The share of mistakes among the given values, and how much each head therefore counts.
    pub noise: f64,
    pub importance: Vec<f64>,
    values: usize,
    /// Scores from clauses that did see each head. `None` if no head was held out.
    seen: Option<Logits>,
}

/// What held-out scores show of how far scores can be trusted.
pub(super) struct Calibration {
    /// How confident a well-tempered model is of the heads that it was fitted to.
    pub confidence: Option<f64>,
    pub counts: Vec<(usize, Steps)>,
    /// The held-out probabilities, tempered and counted.
    pub probabilities: Vec<f64>,
}

impl HeldOut {
    /// Cross-fits, and if that shows mistakes among the given values, does so again allowing for them.
    pub fn new(grower: &Grower, ensemble: &mut Ensemble) -> Self {
        let pilot = Self::cross_fit(grower, ensemble);
        ensemble.noise =
            if grower.task.watch.must_stop() { 0.0 } else { pilot.share_of_mistakes(&ensemble.truth, grower.plan) };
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
        Self { importance: ensemble.given_importance.clone(), ..held_out }
    }

    /// Grows the ensemble once without each fold.
    fn cross_fit(grower: &Grower, ensemble: &Ensemble) -> Self {
        let (plan, values) = (grower.plan, ensemble.values());
        let without = |fold: usize| {
            let mut part = ensemble.part(plan.training_heads(grower.task, fold));
            grower.grow(&mut part, plan.first_pass_clauses, 3 + fold as u64);
            (part.scores(), part.members)
        };
        let (scores, members): (Vec<Vec<f64>>, Vec<Vec<Member>>) = (0..plan.folds).into_par_iter().map(without).unzip();
        // Each head's scores from the clauses of its own fold, which never saw it, or of one so many further on.
        let from_fold = |further: usize| {
            let of_head = |head: usize| &scores[(plan.fold(head) + further) % plan.folds][head * values..][..values];
            (0..ensemble.truth.len()).flat_map(of_head).copied().collect::<Vec<f64>>()
        };
        let shared = |member: Member| {
            let weight = member.weight / plan.folds as f64;
            ensemble.with_rows(member).with_weight(weight)
        };
        let members = members.into_iter().flatten().filter(|member| !member.is_kept).map(shared).collect();
        Self { members, seen: Some(Logits::of(&from_fold(1), values)), ..Self::of_scores(from_fold(0), ensemble) }
    }

    /// The ensemble's own scores, where nothing could be held out.
    pub fn not_at_all(ensemble: &Ensemble) -> Self {
        Self::of_scores(ensemble.scores(), ensemble)
    }

    fn of_scores(mut scores: Vec<f64>, ensemble: &Ensemble) -> Self {
        for of_head in scores.chunks_mut(ensemble.values()) {
            softmax(of_head);
            of_head.iter_mut().for_each(|probability| *probability = probability.max(f64::MIN_POSITIVE).ln());
        }
        let (noise, importance) = (ensemble.noise, ensemble.given_importance.clone());
        Self { scores, members: Vec::new(), noise, importance, values: ensemble.values(), seen: None }
    }

    pub fn calibration(&self, truth: &[u32], plan: &Plan) -> Calibration {
        let Some(seen) = &self.seen else {
            return Calibration { confidence: None, counts: Vec::new(), probabilities: self.probabilities(1.0) };
        };
        let truth = self.corrected(truth);
        let right = self.best().zip(&truth).filter(|(best, truth)| best.0 == **truth as usize).count();
        let unseen = Logits::of(&self.scores, self.values);
        let temperature = unseen.temperature(1.0 - DECIDING.errors_left * (1.0 - right as f64 / truth.len() as f64));
        let mut probabilities = self.probabilities(temperature * DECIDING.softer_for_counts);
        let counts = counts::fit(&probabilities, &truth, plan, self.values);
        counts::apply(&mut probabilities, plan, self.values, &counts);
        Calibration { confidence: Some(seen.confidence(temperature)), counts, probabilities }
    }

    /// The likeliest value of each head, with its log probability.
    fn best(&self) -> impl Iterator<Item = (usize, f64)> {
        let best =
            |scores: &[f64]| (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best });
        self.scores.chunks(self.values).map(move |scores| (best(scores), scores[best(scores)]))
    }

    /// The share of mistakes among the given values, or 0 unless it is clear that there are some.
    ///
    /// It shows where the clauses are most confident. Values that are merely hard to tell apart are not mistakes, so a head
    /// counts only if its given value is not even the runner-up; two values alone therefore show nothing.
    fn share_of_mistakes(&self, truth: &[u32], plan: &Plan) -> f64 {
        if self.values < 3 || plan.groups <= MISTAKES.few_examples {
            return 0.0;
        }
        let best_scores: Vec<f64> = self.best().map(|(_, score)| score).collect();
        let mut heads: Vec<usize> = (0..truth.len()).collect();
        let confident = (heads.len() as f64 * MISTAKES.confident_share) as usize;
        heads.select_nth_unstable_by(confident, |&a, &b| best_scores[b].total_cmp(&best_scores[a]).then(a.cmp(&b)));
        let (mut all, mut strays) = (0.0, 0.0);
        for &head in &heads[..confident] {
            let scores = &self.scores[head * self.values..][..self.values];
            let likelier = scores.iter().filter(|&&score| score > scores[truth[head] as usize]).count();
            all += plan.importance[head];
            strays += plan.importance[head] * f64::from(likelier >= 2);
        }
        let share = strays / all * (self.values - 1) as f64 / (self.values - 2) as f64;
        let is_clear = MISTAKES.evidence.iter().any(|least| strays >= least.heads && share > least.share);
        if is_clear { share.min(MISTAKES.most_share) } else { 0.0 }
    }

    /// Makes each head count by the chance that its value is right, which a clause fitted to it cannot talk up.
    fn distrust(&self, ensemble: &mut Ensemble, plan: &Plan) {
        for (head, scores) in self.scores.chunks(self.values).enumerate() {
            let trust = trust(scores[ensemble.truth[head] as usize].exp(), ensemble.noise, self.values);
            ensemble.set_importance(
                head,
                plan.importance[head] * (trust * MISTAKES.trust_steps).round() / MISTAKES.trust_steps,
            );
        }
    }

    /// The given values, but the likeliest one wherever the given is more likely a mistake than not.
    fn corrected(&self, truth: &[u32]) -> Vec<u32> {
        let rows = self.scores.chunks(self.values).zip(truth).zip(self.best());
        let is_trusted = |score: f64| self.noise == 0.0 || trust(score.exp(), self.noise, self.values) > 0.5;
        rows.map(|((scores, &given), (best, _))| if is_trusted(scores[given as usize]) { given } else { best as u32 })
            .collect()
    }

    fn probabilities(&self, temperature: f64) -> Vec<f64> {
        let mut probabilities: Vec<f64> = self.scores.iter().map(|score| score / temperature).collect();
        probabilities.chunks_mut(self.values).for_each(softmax);
        probabilities
    }
}
