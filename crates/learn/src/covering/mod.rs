//! The covering strategy: [INDUBI/CSL](crate::csl) with the user's preference criterion, and a threshold for matching
//! its clauses flexibly.

mod omissions;
mod preference;
mod rejection;
mod seeds;
mod specific;
mod tuning;

use crate::csl::{Conquest, Covering, Remaining, beam_search, separate_and_conquer};
use crate::data::Bins;
use crate::search::Search;
use crate::task::{Outcome, Task, is_none};
use crate::{Clash, Error};
use indubi_logic::{Clause, Matching};
use preference::Preference;
use rayon::prelude::*;
use seeds::Seeds;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tuning::TUNING;

/// How far all values together have come.
#[derive(Default)]
struct Done {
    positives: AtomicUsize,
    clauses: AtomicUsize,
}

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    task.add_features(Bins::MOST);
    let (task, done) = (&*task, Done::default());
    let by_value: Vec<_> = (0..task.values.len()).into_par_iter().map(|value| cover(task, value, &done)).collect();
    let (rules, clashes): (Vec<Vec<Covering>>, Vec<Vec<Clash>>) = by_value.into_iter().collect::<Result<_, _>>()?;
    let is_capped = task.cap.is_some_and(|cap| rules.iter().map(Vec::len).sum::<usize>() > cap);
    let kept = within_cap(rules, task.cap.unwrap_or(usize::MAX));
    let (clauses, covered): (Vec<Clause>, Vec<Vec<u32>>) = kept.into_iter().map(|it| (it.clause, it.covered)).unzip();

    let mut outcome = Outcome { clashes: clashes.concat(), is_capped, ..Outcome::new(task.request.blank(), clauses) };
    outcome.fit.default_matching = if task.is_boolean() { Matching::Strict } else { Matching::Exact };
    let matching = task.request.matching.unwrap_or(outcome.fit.default_matching);
    if matching != Matching::Strict {
        outcome.descriptors = task.with_densities(&outcome.clauses);
        // Without arguments, the user wants "none of these" rather than a guess, even if no example has it.
        let threshold = match task.request.arity {
            0 => rejection::threshold(task, &outcome, matching)?,
            _ => omissions::threshold(task, &outcome, &covered, matching)?,
        };
        outcome.fit.concept = outcome.fit.concept.with_matching(matching).with_threshold(threshold);
    }
    Ok(outcome)
}

/// The clauses for one value, and the seeds that none could be found for.
fn cover(task: &Task, value: usize, done: &Done) -> Result<(Vec<Covering>, Vec<Clash>), Error> {
    let mut given = Vec::new();
    for clause in task.given.iter().filter(|clause| *clause.value() == task.values[value]) {
        let covered = task.covered(clause)?;
        if clause.is_kept() || covered.iter().all(|&head| task.value_of(head) == value) {
            given.push(Covering { clause: task.counted(clause.clone(), &covered, clause.is_kept()), covered });
        }
    }
    let counts = task.counts();
    let all: usize = counts.iter().zip(&task.values).filter(|(_, value)| !is_none(value)).map(|(count, _)| count).sum();
    let (mut seeds, mut clashes, mut left) = (Seeds::new(task, value), Vec::new(), counts[value]);
    let conquer = |remaining: &Remaining| {
        done.positives.fetch_add(left - remaining.positives.len(), Relaxed);
        left = remaining.positives.len();
        if !task.report(done.positives.load(Relaxed) as f64 / all as f64, done.clauses.load(Relaxed)) {
            return None;
        }
        let seed = seeds.choose(&remaining.positives)?;
        let preference = Preference::new(task, value, remaining);
        let search = Search::new(task, preference, task.limits(TUNING.search), &remaining.heads);
        let found = beam_search(&search, seed, seed.into()).and_then(|clause| search.polished(clause, seed));
        let clause = found.map(|it| it.clause).or_else(|| specific::separate(task, &search, seed, &mut clashes));
        done.clauses.fetch_add(usize::from(clause.is_some()), Relaxed);
        Some(Conquest { seed, clause })
    };
    let rule = separate_and_conquer(task, value, given, conquer)?;
    done.positives.fetch_add(if is_none(&task.values[value]) { 0 } else { left }, Relaxed);
    Ok((rule.clauses, clashes))
}

/// Up to `cap` clauses of some rules, in their order.
fn within_cap(rules: Vec<Vec<Covering>>, cap: usize) -> Vec<Covering> {
    struct Entry {
        place: usize,
        is_best_for_its_value: bool,
        covering: Covering,
    }
    let mut entries = Vec::new();
    for (rank, covering) in rules.into_iter().flat_map(|rule| rule.into_iter().enumerate()) {
        entries.push(Entry { place: entries.len(), is_best_for_its_value: rank == 0, covering });
    }
    entries.sort_by_key(|it| {
        Reverse((it.covering.clause.is_pinned(), it.is_best_for_its_value, it.covering.covered.len()))
    });
    entries.truncate(cap);
    entries.sort_by_key(|it| it.place);
    entries.into_iter().map(|it| it.covering).collect()
}
