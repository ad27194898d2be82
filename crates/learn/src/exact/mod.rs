//! The smallest theory that makes no error, with its clauses read as in Prolog.
//!
//! The [parts] of clauses are found thoroughly, shortest first, and [composed](compose) into clauses and those into a
//! theory. A theory that only lists its heads is not [believed](belief), and the concept is then left to weights.

mod alphabet;
mod belief;
mod bits;
mod compose;
mod cover;
mod parts;
mod recursion;
mod rule;
mod sample;
mod sorts;
mod tuning;
mod work;
mod write;

pub(crate) use recursion::{Recursion, candidates};

use crate::Error;
use crate::task::{Outcome, Task, is_none};
use alphabet::Alphabet;
use indubi_logic::{Clause, Strategy};
use rule::RuleSearch;
use tuning::{BELIEF, EFFORT};
use work::Work;

/// A search for an exact theory that is quicker and less thorough, and keeps to object identity.
pub(crate) type Greedy = fn(&Task) -> Result<Option<Outcome>, Error>;

/// The smallest exact theory that is found, by this search or the greedy one.
pub(crate) fn smallest(task: &mut Task, greedy: Greedy) -> Result<Option<Outcome>, Error> {
    let is_open = task.learner.seeks_smallest_theory && !task.has_variants() && task.given.is_empty();
    if !is_open || task.request.arity == 0 {
        return greedy(task);
    }
    let recursive = if task.is_boolean() && task.request.uses_itself() { recursive(task) } else { None };
    let task = &*task;
    if task.values.len() < 2 {
        return Ok(recursive);
    }
    let alphabet = Alphabet::new(task);
    // The greedy search is the one that places bounds well, and on rows it takes next to no time.
    let is_greedy_first = alphabet.has_measurements() || alphabet.relations.is_empty();
    let known = if is_greedy_first { smaller(recursive, greedy(task)?) } else { recursive };
    let thorough = thorough(task, &alphabet, known.as_ref())?;
    let is_settled = is_greedy_first || thorough.as_ref().map_or(known.is_some(), |found| found.is_beyond_doubt);
    let best = thorough.map(|found| found.outcome).or(known);
    Ok(if is_settled { best } else { smaller(best, greedy(task)?) })
}

/// What a theory costs its reader.
pub(crate) fn size(clauses: &[Clause]) -> f32 {
    clauses.iter().map(write::size).sum()
}

/// The first, if they are as small.
fn smaller(first: Option<Outcome>, second: Option<Outcome>) -> Option<Outcome> {
    first.into_iter().chain(second).min_by(|a, b| size(&a.clauses).total_cmp(&size(&b.clauses)))
}

fn recursive(task: &mut Task) -> Option<Outcome> {
    let group = [task.concept];
    let candidates = candidates(task, &group);
    let search = Recursion::new(task.data.schema, &group, task.examples(), candidates, task.watch);
    Some(Outcome::of_theory(task.request.blank(), search.run(most_clauses(task, BELIEF.fewest_clauses))?))
}

struct Found {
    outcome: Outcome,
    /// Whether each clause is shorter than the list of the heads that it explains.
    is_beyond_doubt: bool,
}

/// A rule for each value, or for all but a default. A known theory lends those that cannot be bettered.
fn thorough(task: &Task, alphabet: &Alphabet, known: Option<&Outcome>) -> Result<Option<Found>, Error> {
    let wanted: Vec<usize> = (0..task.values.len()).filter(|&value| !is_none(&task.values[value])).collect();
    let effort = if alphabet.has_measurements() { EFFORT.on_measurements } else { EFFORT.on_symbols } / wanted.len();
    let may_have_default = wanted.len() == task.values.len();
    // Rows are seldom chosen one by one to show a concept, as the examples of a small task are.
    let most_clauses = most_clauses(task, if alphabet.relations.is_empty() { 0 } else { BELIEF.fewest_clauses });

    let (mut rules, mut is_beyond_doubt) = (Vec::<Option<Vec<Clause>>>::new(), true);
    for &value in &wanted {
        let of_value =
            |it: &Outcome| it.clauses.iter().filter(|it| *it.value() == task.values[value]).cloned().collect();
        let known: Option<Vec<Clause>> = known.map(of_value);
        // Of two that are as small, the one that reads as in Prolog is taken.
        let to_beat = known.as_deref().map_or(f32::INFINITY, |rule| size(rule) + 0.01);
        let search = RuleSearch { task, alphabet, value, most_clauses: most_clauses.min(BELIEF.most_clauses) };
        let rule = search.run(to_beat, &mut Work::new(task.watch, effort))?;
        is_beyond_doubt &= rule.as_ref().is_none_or(|rule| rule.is_beyond_doubt);
        rules.push(rule.map(|rule| rule.clauses).or(known));
        if rules.iter().filter(|rule| rule.is_none()).count() > usize::from(may_have_default) {
            return Ok(None);
        }
    }
    let default = may_have_default.then(|| default_value(&rules)).flatten();
    let kept = rules.into_iter().enumerate().filter(|(value, _)| Some(*value) != default);
    let clauses: Vec<Clause> = kept.flat_map(|(_, rule)| rule.unwrap_or_default()).collect();
    let outcome = match default {
        _ if clauses.len() > most_clauses => return Ok(None),
        Some(default) => with_default(task, clauses, default),
        None => Outcome::of_theory(task.request.blank(), clauses),
    };
    Ok(Some(Found { outcome, is_beyond_doubt }))
}

fn most_clauses(task: &Task, fewest: usize) -> usize {
    let values = task.values.iter().filter(|value| !is_none(value)).count();
    (task.truth.len() / BELIEF.heads_a_clause).max(fewest).max(values).min(task.cap.unwrap_or(usize::MAX))
}

/// The value that is best said as "otherwise": the opposite of a few short clauses may take very many.
fn default_value(rules: &[Option<Vec<Clause>>]) -> Option<usize> {
    let lengths: Vec<usize> = rules.iter().map(|rule| rule.as_ref().map_or(usize::MAX, Vec::len)).collect();
    let longest = (0..rules.len()).max_by_key(|&value| lengths[value])?;
    let others: usize = (0..rules.len()).filter(|&value| value != longest).map(|value| lengths[value]).sum();
    let is_long =
        lengths[longest] > BELIEF.fewest_clauses && lengths[longest] as f32 > BELIEF.default_at * others as f32;
    is_long.then_some(longest)
}

/// A covering concept has no default, so this is a weighted one in which any clause outweighs the start. The odds are
/// those of one error among all the heads.
fn with_default(task: &Task, clauses: Vec<Clause>, default: usize) -> Outcome {
    let odds = (task.truth.len() as f64).ln().ceil();
    let bias = (0..task.values.len()).map(|at| (task.values[at].clone(), if at == default { 0.0 } else { -odds }));
    let concept = task.request.blank().with_strategy(Strategy::Weighted).with_bias(bias.collect());
    Outcome::of_theory(concept, clauses.into_iter().map(|clause| clause.with_weight(2.0 * odds)).collect())
}
