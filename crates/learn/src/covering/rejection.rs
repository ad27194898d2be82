//! The flexible score under which a whole example, such as a page, is of no class.
//!
//! A few examples of a class are all covered by one clause, so no omission can be staged. What can be seen is how
//! well strangers score: the rejects, and each example under the clauses of the other classes.

use super::tuning::TUNING;
use crate::Error;
use crate::numbers::in_gap;
use crate::task::{Outcome, Task, is_none};
use indubi_logic::Matching;
use indubi_matching::{Matcher, Pattern};

pub(super) fn threshold(task: &Task, outcome: &Outcome, matching: Matching) -> Result<f64, Error> {
    let (corpus, patterns, mut matcher) = (&*task.data.corpus, outcome.patterns(task.data.schema)?, Matcher::default());
    let as_stranger = |head: u32| {
        let truth = &task.values[task.value_of(head)];
        let others = patterns.iter().zip(&outcome.clauses).filter(|(_, clause)| clause.value() != truth);
        let rule: Vec<&Pattern> = others.map(|(pattern, _)| pattern).collect();
        (!rule.is_empty()).then(|| matcher.score(rule, corpus.facts_of(head), &[], matching, 0.0).value())
    };
    let heads = task.heads().step_by(task.truth.len().div_ceil(TUNING.strangers).max(1));
    let mut scores: Vec<f64> = heads.filter_map(as_stranger).filter(|&score| score < 1.0).collect();
    scores.sort_unstable_by(f64::total_cmp);
    let has_rejects = task.values.iter().any(is_none);
    let share = if has_rejects { TUNING.rejected_share_with_rejects } else { TUNING.rejected_share };
    let Some(&under) = scores.get((share * scores.len() as f64) as usize) else { return Ok(1.0) };
    Ok(in_gap(under, scores.iter().copied().find(|&score| score > under).unwrap_or(1.0)).unwrap_or(1.0))
}
