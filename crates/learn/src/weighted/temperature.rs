//! Temperature scaling, which makes a model as confident as it is right.

use super::plan::{Plan, heads_by_example};
use super::teacher::{Teaching, apply_counts};
use super::tuning::DECIDING;
use crate::task::Task;
use indubi_classify::probability::softmax;
use std::ops::Range;

/// From scores, `values` to a head.
pub(super) fn probabilities(scores: &[f64], values: usize, temperature: f64) -> Vec<f64> {
    let mut probabilities: Vec<f64> = scores.iter().map(|score| score / temperature).collect();
    probabilities.chunks_mut(values).for_each(softmax);
    probabilities
}

/// Probabilities at another temperature.
pub(super) fn tempered(beliefs: &[f64], values: usize, temperature: f64) -> Vec<f64> {
    let logarithms: Vec<f64> = beliefs.iter().map(|belief| belief.max(DECIDING.least_belief).ln()).collect();
    probabilities(&logarithms, values, temperature)
}

/// For held-out beliefs of this accuracy. It errs on the soft side, so that counts can overrule them.
pub(super) fn of_teacher(beliefs: &[f64], values: usize, accuracy: f64) -> f64 {
    // An odd stride, as examples often repeat a pattern of heads.
    let stride = (beliefs.len() / values / DECIDING.sampled_heads) | 1;
    let sample: Vec<f64> = beliefs.chunks(values).step_by(stride).flatten().copied().collect();
    DECIDING.softer_for_counts * matching(accuracy, values, |temperature| tempered(&sample, values, temperature))
}

/// What a model's scores are to be divided by, to be as confident as the teacher was right on held-out heads.
pub(super) fn of_model(task: &Task, plan: &Plan, teaching: &Teaching, scores: &[f64]) -> f64 {
    let Some(accuracy) = teaching.accuracy else { return 1.0 };
    let originals = heads_by_example(task).into_iter().filter(|heads| task.is_original(heads.start as u32));
    let (judged, unjudged): (Vec<_>, Vec<_>) = originals.partition(|heads| task.is_judged(heads.start as u32));
    let (mut examples, errors_left) = match unjudged.len() >= judged.len() {
        true => (unjudged, DECIDING.errors_on_unjudged),
        false => (judged, plan.student.errors_on_judged),
    };
    // They are in the order of their hashes, so the first are a sample.
    let heads: usize = examples.iter().map(Range::len).sum();
    examples.truncate((examples.len() * DECIDING.sampled_heads).div_ceil(heads.max(1)));
    let values = task.values.len();
    let of_example = |heads: &Range<usize>, temperature: f64| {
        let mut own = probabilities(&scores[heads.start * values..heads.end * values], values, temperature);
        apply_counts(&mut own, std::slice::from_ref(&(0..heads.len())), values, &teaching.counts);
        own
    };
    let of_all = |temperature: f64| examples.iter().flat_map(|heads| of_example(heads, temperature)).collect();
    matching(1.0 - errors_left * (1.0 - accuracy), values, of_all)
}

/// The least temperature at which the mean probability of the best value is no more than `confidence`.
fn matching(confidence: f64, values: usize, probabilities: impl Fn(f64) -> Vec<f64>) -> f64 {
    let is_too_sure = |&temperature: &f64| {
        let all = probabilities(temperature);
        let best = all.chunks(values).map(|of_head| of_head.iter().copied().fold(0.0, f64::max));
        best.sum::<f64>() > confidence * (all.len() / values) as f64
    };
    let [first, last] = DECIDING.temperatures.map(|it| (it * DECIDING.temperature_steps).round() as u32);
    let steps: Vec<f64> = (first..=last).map(|step| f64::from(step) / DECIDING.temperature_steps).collect();
    steps[steps[..steps.len() - 1].partition_point(is_too_sure)]
}
