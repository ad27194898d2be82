//! How many heads of an example tend to take each value, where held-out examples bear it out.

use crate::numbers::to_power;
use crate::weighted::plan::Plan;
use crate::weighted::tuning::DECIDING;
use indubi_classify::probability::{Count, apply_counts};
use std::ops::Range;

/// What the first head with a value adds to the score, what the second adds, and what any further one does.
pub(crate) type Steps = [f64; 3];

/// A value that an example has so often is not one that comes in a set number.
const MANY: usize = 8;

/// The values whose counts make the true counts much likelier than their heads' held-out probabilities alone do.
pub(super) fn fit(probabilities: &[f64], truth: &[u32], plan: &Plan, values: usize) -> Vec<(usize, Steps)> {
    let of_value = |value: usize| {
        let mut examples = Vec::with_capacity(plan.examples.len());
        for heads in &plan.examples {
            let seen = truth[heads.clone()].iter().filter(|&&it| it as usize == value).count();
            let mut chances = [0.0; MANY + 1];
            chances[0] = 1.0;
            for own in heads.clone().map(|head| probabilities[head * values + value]) {
                chances[MANY] += chances[MANY - 1] * own;
                (1..MANY).rev().for_each(|count| chances[count] += (chances[count - 1] - chances[count]) * own);
                chances[0] *= 1.0 - own;
            }
            examples.push(Counted {
                chances,
                seen: (seen < MANY).then_some(seen)?,
                importance: plan.importance[heads.start],
            });
        }
        let (steps, gain) = likeliest(&examples);
        (gain > DECIDING.least_gain_of_counts && steps[0] > steps[2])
            .then(|| (value, steps.map(|step| to_power(step, -1))))
    };
    (0..values).filter(|_| truth.len() > plan.examples.len()).filter_map(of_value).collect()
}

struct Counted {
    /// Of each count, if the heads were independent.
    chances: [f64; MANY + 1],
    seen: usize,
    importance: f64,
}

/// The steps by Newton's method, and what they add to the log likelihood.
fn likeliest(examples: &[Counted]) -> (Steps, f64) {
    let uses: [Steps; MANY + 1] = std::array::from_fn(|count| {
        [count.min(1), usize::from(count > 1), count.saturating_sub(2)].map(|it| it as f64)
    });
    let mut steps = [0.0; 3];
    let factors =
        |steps: Steps| uses.map(|uses| uses.iter().zip(steps).map(|(times, step)| times * step).sum::<f64>().exp());
    // The total of the chances under the factors, and the first two moments of how often a step is used.
    let moments = |example: &Counted, factors: &[f64; MANY + 1], step: usize| {
        (0..=MANY).fold([0.0; 3], |[total, first, second], count| {
            let (chance, times) = (example.chances[count] * factors[count], uses[count][step]);
            [total + chance, first + chance * times, second + chance * times * times]
        })
    };
    for step in (0..3).cycle().take(3 * DECIDING.sweeps_of_counts) {
        let (factors, mut slope, mut curvature) =
            (factors(steps), -DECIDING.ridge_of_counts * steps[step], DECIDING.ridge_of_counts);
        for example in examples {
            let [total, first, second] = moments(example, &factors, step);
            slope += example.importance * (uses[example.seen][step] - first / total);
            curvature += example.importance * (second / total - (first / total).powi(2));
        }
        steps[step] += (slope / curvature).clamp(-1.0, 1.0);
    }
    let factors = factors(steps);
    (steps, examples.iter().map(|it| it.importance * (factors[it.seen] / moments(it, &factors, 0)[0]).ln()).sum())
}

/// Revises the probabilities, as applying the model will.
pub(crate) fn apply(probabilities: &mut [f64], examples: &[Range<usize>], values: usize, counts: &[(usize, Steps)]) {
    let counts: Vec<Count> = counts.iter().map(|(value, steps)| Count::new(*value, steps)).collect();
    for heads in examples {
        apply_counts(&mut probabilities[heads.start * values..heads.end * values], values, &counts);
    }
}
