//! How many heads of an example tend to take each value, where held-out examples bear it out.

use crate::data::Data;
use crate::knob;
use crate::numbers::to_power;
use indubi_classify::raw::apply_counts;
use std::ops::Range;

/// The first, the second, and any further head.
const STEPS: usize = 3;

/// The heads of each example that has any.
pub(super) fn by_example(data: &Data) -> Vec<Range<usize>> {
    let mut start = 0;
    let groups = data.heads.chunk_by(|a, b| a.example == b.example);
    groups
        .map(|heads| {
            std::mem::replace(&mut start, 0).pipe(|from| {
                start = from + heads.len();
                from..start
            })
        })
        .collect()
}
trait Pipe: Sized {
    fn pipe<T>(self, f: impl FnOnce(Self) -> T) -> T {
        f(self)
    }
}
impl Pipe for usize {}

/// For some values, what their first, second and further heads add. `probabilities` are held-out ones.
pub(super) fn fit(
    probabilities: &[f64],
    truth: &[u32],
    examples: &[Range<usize>],
    values: usize,
) -> Vec<(usize, Vec<f64>)> {
    let fit_one = |value: usize| {
        // For each example: the chances of 0, 1 and 2 heads, of more, and the mean excess over 2.
        let mut steps = [0.0; STEPS];
        let distributions: Vec<(Vec<f64>, usize)> = examples
            .iter()
            .map(|heads| {
                let mut chances = vec![0.0; 9];
                chances[0] = 1.0;
                for head in heads.clone() {
                    let own = probabilities[head * values + value];
                    chances[8] += chances[7] * own;
                    (1..8).rev().for_each(|count| chances[count] += (chances[count - 1] - chances[count]) * own);
                    chances[0] *= 1.0 - own;
                }
                (chances, heads.clone().filter(|&head| truth[head] as usize == value).count().min(8))
            })
            .collect();
        let uses = |count: usize| -> [f64; STEPS] {
            std::array::from_fn(|step| {
                if step + 1 < STEPS { f64::from(count > step) } else { count.saturating_sub(step) as f64 }
            })
        };
        let ridge = knob("cridge", 1.0);
        let mut gain = 0.0;
        for round in 0..8 * STEPS {
            let step = round % STEPS;
            let factors: Vec<f64> =
                (0..9).map(|count| uses(count).iter().zip(steps).map(|(a, b)| a * b).sum::<f64>().exp()).collect();
            let (mut slope, mut curvature) = (-ridge * steps[step], ridge);
            gain = 0.0;
            for (chances, seen) in &distributions {
                let moment = |power: i32| {
                    (0..9).map(|count| chances[count] * factors[count] * uses(count)[step].powi(power)).sum::<f64>()
                };
                let (total, first, second) = (moment(0), moment(1), moment(2));
                slope += uses(*seen)[step] - first / total;
                curvature += second / total - (first / total).powi(2);
                gain += (factors[*seen] / total).ln();
            }
            steps[step] += (slope / curvature).clamp(-1.0, 1.0);
        }
        let is_counted = distributions.iter().all(|it| it.1 < 8) && steps[0] > steps[STEPS - 1];
        (is_counted && gain > knob("cgain", 2.0)).then(|| (value, steps.map(|step| to_power(step, -1)).to_vec()))
    };
    (0..values).filter_map(fit_one).collect()
}

pub(super) fn apply(probabilities: &mut [f64], examples: &[Range<usize>], values: usize, counts: &[(usize, Vec<f64>)]) {
    let counts: Vec<(usize, &[f64])> = counts.iter().map(|(value, steps)| (*value, &steps[..])).collect();
    for heads in examples {
        apply_counts(&mut probabilities[heads.start * values..heads.end * values], values, &counts);
    }
}
