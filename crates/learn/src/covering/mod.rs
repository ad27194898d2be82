//! INDUBI/CSL: separate and conquer, with clauses that cover no negative.

mod omissions;
mod preference;
mod rejection;
mod seeds;
mod specific;

use crate::data::Scale;
use crate::search::{Limits, Mass, Search};
use crate::task::{Outcome, Task, is_none};
use crate::{Clash, Error};
use indubi_logic::{Clause, Matching};
use preference::Preference;
use rayon::prelude::*;
use seeds::Seeds;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const LIMITS: Limits = Limits {
    beam: 2,
    offered: 200,
    consistent: 3,
    literals: 12,
    variables: 5,
    shares: [1.0, 0.5, 0.3],
    ..Limits::NONE
};

/// A clause with the heads that it covers.
type Covering = (Clause, Vec<u32>);

/// Positives covered and clauses found, over all values.
#[derive(Default)]
struct Done(AtomicUsize, AtomicUsize);

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    task.add_features(Scale::MOST);
    let (task, done) = (&*task, Done::default());
    let by_value: Vec<_> = (0..task.values.len()).into_par_iter().map(|value| cover(task, value, &done)).collect();
    let (by_value, clashes): (Vec<Vec<Covering>>, Vec<Vec<Clash>>) = by_value.into_iter().collect::<Result<_, _>>()?;

    // Under a cap, the user's clauses come first, then each value's best, then those that cover most.
    let ranked = by_value.into_iter().flat_map(|clauses| clauses.into_iter().enumerate());
    let mut ranked: Vec<(usize, (usize, Covering))> = ranked.enumerate().collect();
    ranked.sort_by_key(|(_, (rank, (clause, covered)))| (!clause.is_pinned(), *rank > 0, usize::MAX - covered.len()));
    let is_capped = task.cap.is_some_and(|cap| ranked.len() > cap);
    ranked.truncate(task.cap.unwrap_or(usize::MAX));
    ranked.sort_by_key(|entry| entry.0);
    let (clauses, covered): (Vec<Clause>, Vec<Vec<u32>>) = ranked.into_iter().map(|(_, (_, it))| it).unzip();

    let mut outcome = Outcome { clashes: clashes.concat(), is_capped, ..Outcome::new(task.request.blank(), clauses) };
    // Without arguments and without counter-examples, the user wants "none of these" rather than a guess all the same.
    let is_boolean = task.values.contains(&true.into());
    outcome.fit.default_matching = if is_boolean { Matching::Strict } else { Matching::Exact };
    let matching = task.request.matching.unwrap_or(outcome.fit.default_matching);
    if matching != Matching::Strict {
        outcome.descriptors = task.with_densities(&outcome.clauses);
        let threshold = match task.request.arity {
            0 => rejection::threshold(task, &outcome, matching)?,
            _ => omissions::threshold(task, &outcome, &covered, matching)?,
        };
        outcome.fit.concept = outcome.fit.concept.with_matching(matching).with_threshold(threshold);
    }
    Ok(outcome)
}

/// The clauses for one value, those that cover most first.
fn cover(task: &Task, value: usize, done: &Done) -> Result<(Vec<Covering>, Vec<Clash>), Error> {
    let (mut clauses, mut clashes) = (Vec::<Covering>::new(), Vec::new());
    let is_positive = |head: u32| task.truth[head as usize] as usize == value;
    for clause in task.given.iter().filter(|clause| *clause.value() == task.values[value]) {
        let covered = task.covered(clause)?;
        if clause.is_kept() || covered.iter().all(|&head| is_positive(head)) {
            clauses.push((task.counted(clause.clone(), &covered, clause.is_kept()), covered));
        }
    }
    let mass = |head| Mass { positive: is_positive(head).into(), negative: (!is_positive(head)).into() };
    let masses: Vec<Mass> = task.data.all_heads().map(mass).collect();
    let mut heads: Vec<u32> = task.data.all_heads().filter(|_| !is_none(&task.values[value])).collect();
    let set_aside = |heads: &mut Vec<u32>, covered: &[u32]| {
        let before = heads.len();
        heads.retain(|&head| !is_positive(head) || covered.binary_search(&head).is_err());
        done.0.fetch_add(before - heads.len(), Relaxed);
    };
    clauses.iter().for_each(|(_, covered)| set_aside(&mut heads, covered));

    let all = task.truth.iter().filter(|&&it| !is_none(&task.values[it as usize])).count() as f64;
    let mut seeds = Seeds::new(task, value);
    while task.report(done.0.load(Relaxed) as f64 / all, done.1.load(Relaxed)) {
        let uncovered: Vec<u32> = heads.iter().copied().filter(|&head| is_positive(head)).collect();
        let Some(seed) = seeds.choose(&uncovered) else { break };
        let objective = Preference::new(&task.learner.preference, uncovered.len(), heads.len());
        let (data, search) = (&task.data, Search::new(task, objective, task.limits(LIMITS), &masses, &heads));
        match search
            .run(seed, seed.into())
            .and_then(|rule| search.polished(rule, seed))
            .map_or_else(|| specific::separate(task, &search, seed), Ok)
        {
            Ok(found) => {
                let clause = found.rule.to_clause(data, &task.request.name, &task.values[value])?;
                let covered: Vec<u32> =
                    crate::search::Bindings::of(data, &found.rule, data.all_heads()).covered().collect();
                tracing::debug!(seed = task.describe(seed), covered = covered.len(), "{clause}");
                set_aside(&mut heads, &covered);
                clauses.push((task.counted(clause, &covered, false), covered));
                done.1.fetch_add(1, Relaxed);
            }
            Err(clash) => clashes.extend(clash),
        }
        set_aside(&mut heads, &[seed]);
    }
    drop_redundant(&mut clauses, task.truth.len(), Clause::is_pinned);
    Ok((clauses, clashes))
}

/// Sorts clauses by what they cover, and drops those whose heads the others cover too.
pub(crate) fn drop_redundant<T>(clauses: &mut Vec<(T, Vec<u32>)>, heads: usize, is_kept: fn(&T) -> bool) {
    clauses.sort_by_key(|(_, covered)| usize::MAX - covered.len());
    let mut times = vec![0; heads];
    clauses.iter().flat_map(|(_, covered)| covered).for_each(|&head| times[head as usize] += 1);
    for at in (0..clauses.len()).rev() {
        if !is_kept(&clauses[at].0) && clauses[at].1.iter().all(|&head| times[head as usize] > 1) {
            clauses.remove(at).1.iter().for_each(|&head| times[head as usize] -= 1);
        }
    }
}
