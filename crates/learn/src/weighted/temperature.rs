//! Temperature scaling, which makes a model as confident as it is right.

use super::tuning::DECIDING;

/// The scores of a sample of the heads, each less its head's best.
pub(super) struct Logits(Vec<Vec<f64>>);

impl Logits {
    /// From the scores of all heads, `values` to a head.
    pub fn of(scores: &[f64], values: usize) -> Self {
        let logits = |scores: &[f64]| {
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            scores.iter().map(|score| score - best).collect()
        };
        // An odd stride, as examples often repeat a pattern of heads.
        let stride = (scores.len() / values / DECIDING.sampled_heads) | 1;
        Self(scores.chunks(values).step_by(stride).map(logits).collect())
    }

    /// The mean probability of the best value.
    pub fn confidence(&self, temperature: f64) -> f64 {
        let of_head = |logits: &Vec<f64>| 1.0 / logits.iter().map(|logit| (logit / temperature).exp()).sum::<f64>();
        self.0.iter().map(of_head).sum::<f64>() / self.0.len() as f64
    }

    /// The least temperature at which they are no more confident than this.
    pub fn temperature(&self, confidence: f64) -> f64 {
        let [first, last] = DECIDING.temperatures.map(|it| (it * DECIDING.temperature_steps).round() as u32);
        let steps: Vec<f64> = (first..=last).map(|step| f64::from(step) / DECIDING.temperature_steps).collect();
        steps[steps[..steps.len() - 1].partition_point(|&temperature| self.confidence(temperature) > confidence)]
    }
}
