//! The least flexible score at which a head that no clause covers still gets a value.
//!
//! Every positive of the training data is covered, so omissions are staged: a head is matched without the clauses
//! that only its own example bears out, as those would not have been learned without it.

use super::tuning::TUNING;
use crate::Error;
use crate::numbers::in_gap;
use crate::task::{Outcome, Task, is_none};
use indubi_logic::Matching;
use indubi_matching::Matcher;

/// What giving a staged omission its best-scoring value would bring.
struct Guess {
    score: f64,
    gain: f64,
}

/// `covered` has the heads of each clause.
pub(super) fn threshold(
    task: &Task,
    outcome: &Outcome,
    covered: &[Vec<u32>],
    matching: Matching,
) -> Result<f64, Error> {
    // New data has more omissions than can be staged, and where every head has a value, any guess beats none.
    if !task.values.iter().any(is_none) {
        return Ok(0.0);
    }
    let mut guesses = guesses(task, outcome, covered, matching)?;
    guesses.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (mut gain, mut best_gain, mut threshold) = (0.0, 0.0, 1.0);
    for (at, guess) in guesses.iter().enumerate() {
        gain += guess.gain;
        let cut = in_gap(guesses.get(at + 1).map_or(0.0, |next| next.score), guess.score);
        if let Some(cut) = cut.filter(|_| gain > best_gain) {
            (best_gain, threshold) = (gain, cut);
        }
    }
    Ok(threshold)
}

fn guesses(task: &Task, outcome: &Outcome, covered: &[Vec<u32>], matching: Matching) -> Result<Vec<Guess>, Error> {
    let (corpus, patterns) = (&*task.data.corpus, outcome.patterns(task.data.schema)?);
    let sole_example = |heads: &Vec<u32>| {
        let (first, last) = (corpus.example_of(*heads.first()?), corpus.example_of(*heads.last()?));
        (first == last).then_some(first)
    };
    let sole_examples: Vec<Option<u32>> = covered.iter().map(sole_example).collect();
    let mut is_covered = vec![false; task.truth.len()];
    let general = covered.iter().zip(&sole_examples).filter(|(_, sole)| sole.is_none());
    general.flat_map(|(heads, _)| heads).for_each(|&head| is_covered[head as usize] = true);

    let truth = |head: u32| &task.values[task.value_of(head)];
    let (nones, positives): (Vec<u32>, Vec<u32>) =
        task.heads().filter(|&head| !is_covered[head as usize]).partition(|&head| is_none(truth(head)));
    let (mut matcher, mut guesses) = (Matcher::default(), Vec::new());
    for heads in [nones, positives] {
        let stride = heads.len().div_ceil(TUNING.staged_omissions).max(1);
        for &head in heads.iter().step_by(stride) {
            let others = || (0..patterns.len()).filter(|&at| sole_examples[at] != Some(corpus.example_of(head)));
            let rule = others().map(|at| &patterns[at]);
            let score = matcher.score(rule, corpus.facts_of(head), corpus.args_of(head), matching, 0.0);
            let value = score.clause().and_then(|at| others().nth(at)).map(|at| outcome.clauses[at].value());
            let gain = f64::from(value == Some(truth(head))) - TUNING.break_even_precision;
            guesses.push(Guess { score: score.value(), gain: gain * stride as f64 });
        }
    }
    Ok(guesses)
}
