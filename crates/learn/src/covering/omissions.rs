//! The least flexible score at which a head that no clause covers still gets a value.
//!
//! Every positive of the training data is covered, so omissions are staged: a head is matched without the clauses
//! that only its own example bears out, as those would not have been learned without it.

use crate::Error;
use crate::numbers::in_gap;
use crate::task::{Outcome, Task, is_none};
use indubi_logic::Matching;
use indubi_matching::Matcher;

/// The most uncovered heads of each kind, positive or none, that are matched.
const SAMPLE: usize = 100;

pub(super) fn threshold(
    task: &Task,
    outcome: &Outcome,
    covered: &[Vec<u32>],
    matching: Matching,
) -> Result<f64, Error> {
    let (data, patterns) = (&task.data, outcome.patterns(task.data.schema)?);
    let example = |head: &u32| data.heads[*head as usize].example;
    let sole_example =
        |heads: &Vec<u32>| heads.first().map(example).filter(|&it| Some(it) == heads.last().map(example));
    let sole_examples: Vec<Option<u32>> = covered.iter().map(sole_example).collect();
    let mut is_covered = vec![false; data.heads.len()];
    let general = covered.iter().zip(&sole_examples).filter(|(_, sole)| sole.is_none());
    general.flat_map(|(heads, _)| heads).for_each(|&head| is_covered[head as usize] = true);

    let truth = |head: u32| &task.values[task.truth[head as usize] as usize];
    let (nones, positives): (Vec<u32>, Vec<u32>) =
        data.all_heads().filter(|&head| !is_covered[head as usize]).partition(|&head| is_none(truth(head)));
    let (mut matcher, mut gains) = (Matcher::default(), Vec::new());
    for heads in [nones, positives] {
        let stride = heads.len().div_ceil(SAMPLE).max(1);
        for &head in heads.iter().step_by(stride) {
            let others = || (0..patterns.len()).filter(|&at| sole_examples[at] != Some(example(&head)));
            let rule = others().map(|at| &patterns[at]);
            let score = matcher.score(rule, data.example_of(head), data.heads[head as usize].args, matching, 0.0);
            let value = score.clause().and_then(|at| others().nth(at)).map(|at| outcome.clauses[at].value());
            // For F1, a value is worth giving if it is right about two times in five.
            let gain = if value == Some(truth(head)) { 3.0 } else { -2.0 };
            gains.push((score.value(), gain * stride as f64));
        }
    }
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    // New data has more omissions than can be staged, and where every head has a value, any guess beats none.
    if !task.values.iter().any(is_none) {
        return Ok(0.0);
    }
    let (mut sum, mut best) = (0.0, (0.0, 1.0));
    for (at, &(score, gain)) in gains.iter().enumerate() {
        sum += gain;
        let cut = in_gap(gains.get(at + 1).map_or(0.0, |next| next.0), score);
        best = cut.filter(|_| sum > best.0).map_or(best, |cut| (sum, cut));
    }
    Ok(best.1)
}
