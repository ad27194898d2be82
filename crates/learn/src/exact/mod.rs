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
use belief::Excess;
use indubi_logic::{Clause, Strategy};
use rule::{Found, RuleSearch};
use tuning::{BELIEF, EFFORT, SIZES};
use work::Work;

/// For each value but "none of these", in order: clauses that cover exactly its heads, if some were found.
pub(crate) type Rules = Vec<Option<Vec<Clause>>>;

/// A search that is quicker and less thorough, and keeps to object identity. It stops once more than so many values
/// have got no rule.
pub(crate) type Greedy = fn(&Task, usize) -> Result<Rules, Error>;

/// What the thorough search has made of all values.
struct Findings {
    rules: Rules,
    /// Whether each clause is shorter than the list of the heads that it explains.
    is_beyond_doubt: bool,
    near_misses: Vec<Clause>,
}

/// The smallest exact theory that is found, by this search or the greedy one. Without one, the task is given the
/// clauses that came nearest to start from, as a few wrong labels should not cost it what all the others show.
pub(crate) fn smallest(task: &mut Task, greedy: Greedy) -> Result<Option<Outcome>, Error> {
    let is_open = task.learner.seeks_smallest_theory && !task.has_variants() && task.given.is_empty();
    if !is_open || task.request.arity == 0 {
        return Ok(without_default(task, greedy(task, 0)?));
    }
    let recursive = if task.is_boolean() && task.request.uses_itself() { recursive(task)? } else { None };
    if task.values.len() < 2 {
        return Ok(without_default(task, vec![recursive]));
    }
    let alphabet = Alphabet::new(task);
    let mut rules: Rules = wanted(task).map(|_| recursive.clone()).collect();
    let spare = usize::from(rules.len() == task.values.len());
    let by_greedy = || greedy(task, spare).map(|rules| believed(task, &alphabet, rules));
    // The greedy search is the one that places bounds well, and on rows it takes next to no time.
    if !alphabet.is_of_structures() {
        rules = smaller(rules, by_greedy()?);
    }
    let Findings { mut rules, is_beyond_doubt, near_misses } =
        match task.learner.wants_probabilities && alphabet.has_measurements() {
            true => Findings { rules, is_beyond_doubt: false, near_misses: Vec::new() },
            false => thorough(task, &alphabet, rules, spare)?,
        };
    if alphabet.is_of_structures() && !is_beyond_doubt {
        rules = smaller(rules, by_greedy()?);
    }
    let most_clauses = most_clauses(task, alphabet.fewest_clauses());
    let theory = match default_value(&rules).filter(|_| spare > 0) {
        Some(default) => with_default(task, rules, default),
        None => without_default(task, rules),
    };
    let theory = theory.filter(|theory| theory.clauses.len() <= most_clauses);
    if theory.is_none() {
        task.given = near_misses;
    }
    Ok(theory)
}

/// What a theory costs its reader.
pub(crate) fn size(clauses: &[Clause]) -> f32 {
    clauses.iter().map(write::size).sum()
}

fn wanted(task: &Task) -> impl Iterator<Item = usize> {
    (0..task.values.len()).filter(|&value| !is_none(&task.values[value]))
}

/// For each value the smaller rule, and the first if they are as small.
fn smaller(first: Rules, second: Rules) -> Rules {
    let pairs = first.into_iter().zip(second);
    pairs.map(|(a, b)| a.into_iter().chain(b).min_by(|a, b| size(a).total_cmp(&size(b)))).collect()
}

/// That every value has a rule is proof enough. One value alone is more easily fitted by chance.
fn believed(task: &Task, alphabet: &Alphabet, rules: Rules) -> Rules {
    if rules.iter().all(Option::is_some) {
        return rules;
    }
    let counts = task.counts();
    let is_believed = |value: usize, clauses: &[Clause]| {
        let mut excess = Excess::new(counts[value], task.truth.len() - counts[value], false);
        for clause in clauses {
            let bits = alphabet.bits_of_size(write::size(clause) - SIZES.clause);
            excess.add(bits, clause.counts().map_or(0.0, |(right, _)| right as f32));
        }
        excess.share_of_allowed() <= 1.0
    };
    wanted(task).zip(rules).map(|(value, rule)| rule.filter(|clauses| is_believed(value, clauses))).collect()
}

/// A recursive rule, unless a glance finds one as small without recursion.
fn recursive(task: &mut Task) -> Result<Option<Vec<Clause>>, Error> {
    let (group, most_clauses) = ([task.concept], most_clauses(task, BELIEF.fewest_clauses));
    let mut plain = None;
    if task.values.len() > 1 {
        let search =
            RuleSearch { task, alphabet: &Alphabet::new(task), value: task.position(&true.into()), most_clauses };
        if let Found::Rule { clauses, is_beyond_doubt: true } =
            search.run(f32::INFINITY, &mut Work::new(task.watch, EFFORT.to_glance))?
        {
            plain = Some(clauses);
        }
    }
    let candidates = candidates(task, &group);
    let search = Recursion::new(task.data.schema, &group, task.examples(), candidates, task.watch);
    Ok(search.run(most_clauses, plain.as_deref().map_or(f32::INFINITY, size)).or(plain))
}

/// Betters the rules that are known, and seeks the others until more than `spare` values have none.
fn thorough(task: &Task, alphabet: &Alphabet, rules: Rules, mut spare: usize) -> Result<Findings, Error> {
    let effort = match () {
        () if task.learner.wants_probabilities => EFFORT.to_glance,
        () if alphabet.has_measurements() => EFFORT.on_measurements,
        () => EFFORT.on_symbols,
    } / rules.len();
    let most_clauses = most_clauses(task, alphabet.fewest_clauses()).min(BELIEF.most_clauses);
    let mut findings = Findings { rules, is_beyond_doubt: true, near_misses: Vec::new() };
    for (value, known) in wanted(task).zip(&mut findings.rules) {
        // Of two that are as small, the one that reads as in Prolog is taken.
        let to_beat = known.as_deref().map_or(f32::INFINITY, |rule| size(rule) + SIZES.variable / 2.0);
        match (RuleSearch { task, alphabet, value, most_clauses }).run(to_beat, &mut Work::new(task.watch, effort))? {
            Found::Rule { clauses, is_beyond_doubt } => {
                *known = Some(clauses);
                findings.is_beyond_doubt &= is_beyond_doubt;
            }
            Found::NearMisses(_) if known.is_some() => {}
            Found::NearMisses(clauses) => {
                findings.is_beyond_doubt = false;
                findings.near_misses.extend(clauses);
                let Some(left) = spare.checked_sub(1) else { break };
                spare = left;
            }
        }
    }
    Ok(findings)
}

fn most_clauses(task: &Task, fewest: usize) -> usize {
    let values = wanted(task).count();
    (task.truth.len() / BELIEF.heads_a_clause).max(fewest).max(values).min(task.cap.unwrap_or(usize::MAX))
}

/// The value that is best said as "otherwise": the opposite of a few short clauses may take very many.
fn default_value(rules: &[Option<Vec<Clause>>]) -> Option<usize> {
    let lengths: Vec<usize> = rules.iter().map(|rule| rule.as_ref().map_or(usize::MAX, Vec::len)).collect();
    let longest = (0..rules.len()).max_by_key(|&value| lengths[value])?;
    let others: usize =
        (0..rules.len()).filter(|&value| value != longest).map(|value| lengths[value]).fold(0, usize::saturating_add);
    let is_long =
        lengths[longest] > BELIEF.fewest_clauses && lengths[longest] as f32 > BELIEF.default_at * others as f32;
    is_long.then_some(longest)
}

/// `None` unless each value has a rule.
fn without_default(task: &Task, rules: Rules) -> Option<Outcome> {
    let clauses = rules.into_iter().collect::<Option<Vec<_>>>()?.concat();
    (!clauses.is_empty()).then(|| Outcome::of_theory(task.request.blank(), clauses))
}

/// A covering concept has no default, so this is a weighted one in which any clause outweighs the start. The odds are
/// those of one error among all the heads.
fn with_default(task: &Task, mut rules: Rules, default: usize) -> Option<Outcome> {
    rules.remove(default);
    let (clauses, odds) = (without_default(task, rules)?.clauses, (task.truth.len() as f64).ln().ceil());
    let bias = (0..task.values.len()).map(|at| (task.values[at].clone(), if at == default { 0.0 } else { -odds }));
    let concept = task.request.blank().with_strategy(Strategy::Weighted).with_bias(bias.collect());
    Some(Outcome::of_theory(concept, clauses.into_iter().map(|clause| clause.with_weight(2.0 * odds)).collect()))
}
