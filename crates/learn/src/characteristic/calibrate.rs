//! From likeness to probability: how steep the softmax is, and the likeness at which "none of these" wins.

const USUAL: Calibration = Calibration { steepness: 10.0, threshold: 0.25 };
/// What an example weighs as a reject, without and with true rejects to say that they are to be expected.
const STAND_IN: [f64; 2] = [0.02, 0.2];

/// An example that took no part in choosing the clauses that scored it.
pub(super) struct Trial {
    /// For each class; NaN where a class could not be learned without it.
    pub likeness: Vec<f32>,
    /// `None` for a reject.
    pub class: Option<usize>,
}

pub(super) struct Calibration {
    pub steepness: f64,
    pub threshold: f64,
}

impl Calibration {
    /// The most likely setting, drawn toward the usual one where trials are few.
    ///
    /// Rejects are scarce in training, so each example also stands for one, as if its class were unknown.
    pub fn fit(trials: &[Trial]) -> Self {
        let has_rejects = trials.iter().any(|trial| trial.class.is_none());
        if !has_rejects && let Some(lone) = Self::of_lone_class(trials) {
            return lone;
        }
        let stand_in = STAND_IN[usize::from(has_rejects)];
        let loss = |steepness: f64, threshold: f64| {
            let of_trial = |trial: &Trial| {
                let odds = |class: usize| (steepness * (f64::from(trial.likeness[class]) - threshold)).exp();
                let others = (0..trial.likeness.len()).filter(|&class| Some(class) != trial.class).map(odds);
                let rest = 1.0 + others.filter(|odds| !odds.is_nan()).sum::<f64>();
                match trial.class.map(odds) {
                    None => rest.ln(),
                    Some(own) if own.is_nan() => stand_in * rest.ln(),
                    Some(own) => (1.0 + rest / own).ln() + stand_in * rest.ln(),
                }
            };
            let prior = 2.0 * (steepness / USUAL.steepness).ln().powi(2) + 20.0 * (threshold - USUAL.threshold).powi(2);
            prior + trials.iter().map(of_trial).sum::<f64>()
        };
        let Self { mut steepness, mut threshold } = USUAL;
        for _ in 0..3 {
            threshold = least(-0.2, 0.9, |threshold| loss(steepness, threshold));
            steepness = least(1.0, 40.0, |steepness| loss(steepness, threshold));
        }
        Self { steepness, threshold }
    }

    /// One class shows no stranger at all, so whatever is less like it than its own examples tend to be is rejected.
    fn of_lone_class(trials: &[Trial]) -> Option<Self> {
        let own = |trial: &Trial| (trial.likeness.len() == 1).then(|| f64::from(trial.likeness[0]));
        let likeness: Vec<f64> = trials.iter().map(own).collect::<Option<_>>()?;
        let mean = likeness.iter().sum::<f64>() / likeness.len() as f64;
        let variance = likeness.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (likeness.len() - 1) as f64;
        let threshold = mean - 2.0 * variance.sqrt();
        threshold.is_finite().then(|| Self { threshold: threshold.clamp(USUAL.threshold, 0.7), ..USUAL })
    }
}

/// Golden-section search, to a five-hundredth of the range.
fn least(mut low: f64, mut high: f64, loss: impl Fn(f64) -> f64) -> f64 {
    const GOLDEN: f64 = 0.381_966;
    let mut inner = low + GOLDEN * (high - low);
    let mut best = loss(inner);
    for _ in 0..13 {
        // The ends swap as needed, so that `inner` is always nearer to `low`.
        let probe = high - GOLDEN * (high - low);
        match loss(probe) {
            better if better < best => (low, inner, best) = (inner, probe, better),
            _ => (low, high) = (probe, low),
        }
    }
    inner
}
