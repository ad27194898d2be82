//! The temperature that makes scores as sure as they should be.

/// The most heads on which temperatures are tried.
const SAMPLE: usize = 400;

/// The scores of a sample of the heads, each less its head's best.
pub(super) struct Leads(Vec<Vec<f64>>);

impl Leads {
    pub fn of<I: Iterator<Item = f64>>(heads: usize, scores: impl Fn(usize) -> I) -> Self {
        let leads = |head: usize| {
            let scores: Vec<f64> = scores(head).collect();
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            scores.into_iter().map(|score| score - best).collect()
        };
        // An odd stride, as examples often repeat a pattern of heads.
        Self((0..heads).step_by((heads / SAMPLE) | 1).map(leads).collect())
    }

    /// The mean probability of the best value.
    pub fn sureness(&self, temperature: f64) -> f64 {
        let of_head = |leads: &Vec<f64>| 1.0 / leads.iter().map(|lead| (lead / temperature).exp()).sum::<f64>();
        self.0.iter().map(of_head).sum::<f64>() / self.0.len() as f64
    }

    /// The temperature, from 0.6 to 2.5, at which they are as sure as this.
    pub fn temperature(&self, sureness: f64) -> f64 {
        let steps: Vec<f64> = (12..=50).map(|twentieths| f64::from(twentieths) / 20.0).collect();
        steps[steps[..steps.len() - 1].partition_point(|&temperature| self.sureness(temperature) > sureness)]
    }
}
