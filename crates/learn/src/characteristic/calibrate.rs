//! From similarity to probability: how steep the softmax is, and the similarity at which "none of these" wins.

use super::tuning::PROBABILITIES;

/// An example that took no part in choosing the clauses that scored it.
pub(super) struct HeldOut {
    /// For each class; NaN where a class could not be learned without it.
    pub similarity: Vec<f32>,
    /// `None` for a reject.
    pub class: Option<usize>,
}

pub(super) struct Softmax {
    pub steepness: f64,
    pub threshold: f64,
}

impl Softmax {
    /// The most likely setting, drawn toward the usual one where examples are few.
    ///
    /// Rejects are scarce in training, so each example also stands for one, as if its class were unknown.
    pub fn fit(examples: &[HeldOut]) -> Self {
        let has_rejects = examples.iter().any(|example| example.class.is_none());
        if !has_rejects && let Some(lone) = Self::of_lone_class(examples) {
            return lone;
        }
        let stand_in = if has_rejects { PROBABILITIES.stand_in_with_rejects } else { PROBABILITIES.stand_in };
        let (of_steepness, of_threshold) = (PROBABILITIES.steepness, PROBABILITIES.threshold);
        let loss = |steepness: f64, threshold: f64| {
            let of_example = |example: &HeldOut| {
                let odds = |class: usize| (steepness * (f64::from(example.similarity[class]) - threshold)).exp();
                let others = (0..example.similarity.len()).filter(|&class| Some(class) != example.class).map(odds);
                let rest = 1.0 + others.filter(|odds| !odds.is_nan()).sum::<f64>();
                match example.class.map(odds) {
                    None => rest.ln(),
                    Some(own) if own.is_nan() => stand_in * rest.ln(),
                    Some(own) => (1.0 + rest / own).ln() + stand_in * rest.ln(),
                }
            };
            let prior = of_steepness.prior * (steepness / of_steepness.usual).ln().powi(2)
                + of_threshold.prior * (threshold - of_threshold.usual).powi(2);
            prior + examples.iter().map(of_example).sum::<f64>()
        };
        let (mut steepness, mut threshold) = (of_steepness.usual, of_threshold.usual);
        for _ in 0..PROBABILITIES.sweeps {
            threshold = least(of_threshold.range, |threshold| loss(steepness, threshold));
            steepness = least(of_steepness.range, |steepness| loss(steepness, threshold));
        }
        Self { steepness, threshold }
    }

    /// One class shows no stranger at all, so whatever is less like it than its own examples tend to be is rejected.
    fn of_lone_class(examples: &[HeldOut]) -> Option<Self> {
        let own = |example: &HeldOut| (example.similarity.len() == 1).then(|| f64::from(example.similarity[0]));
        let similarity: Vec<f64> = examples.iter().map(own).collect::<Option<_>>()?;
        let mean = similarity.iter().sum::<f64>() / similarity.len() as f64;
        let variance = similarity.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (similarity.len() - 1) as f64;
        let threshold = mean - PROBABILITIES.lone_deviations * variance.sqrt();
        let bounded = threshold.clamp(PROBABILITIES.threshold.usual, PROBABILITIES.most_lone_threshold);
        threshold.is_finite().then_some(Self { steepness: PROBABILITIES.steepness.usual, threshold: bounded })
    }
}

/// Golden-section search.
fn least([mut low, mut high]: [f64; 2], loss: impl Fn(f64) -> f64) -> f64 {
    const GOLDEN: f64 = 0.381_966;
    // Enough for a five-hundredth of the range.
    const PROBES: usize = 13;
    let mut inner = low + GOLDEN * (high - low);
    let mut best = loss(inner);
    for _ in 0..PROBES {
        // The ends swap as needed, so that `inner` is always nearer to `low`.
        let probe = high - GOLDEN * (high - low);
        match loss(probe) {
            better if better < best => (low, inner, best) = (inner, probe, better),
            _ => (low, high) = (probe, low),
        }
    }
    inner
}
