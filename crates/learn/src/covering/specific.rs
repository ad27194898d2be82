//! The seed's own description as a clause. If that covers a negative, every clause that covers the seed does.

use super::preference::Preference;
use crate::Clash;
use crate::clause::{PartialClause, number};
use crate::data::Data;
use crate::search::{Objective, Search};
use crate::task::Task;
use indubi_facts::CodeSet;
use indubi_logic::{MAX_LITERALS, MAX_VARIABLES};

/// The seed's facts as conditions, outwards from its head, with up to so many variables.
pub(super) fn most_specific(data: &Data, seed: u32, variables: usize) -> PartialClause {
    let (corpus, mut clause) = (&*data.corpus, PartialClause::of_seed(data.corpus, seed));
    let (example, mut objects) = (corpus.example_of(seed), Vec::new());
    for object in corpus.args_of(seed) {
        number(&mut objects, corpus.objects_of(example).start + object.index());
    }
    if objects.is_empty() && variables > 0 {
        objects.extend(best_connected(data, example));
    }
    // `variable` is `None` for the example as a whole. Facts that mention an earlier one are in the clause already.
    let mut describe = |objects: &mut Vec<u32>, variable: Option<usize>| {
        let (subject, earlier) = variable.map_or((example, 0), |variable| (objects[variable], variable));
        for feature in data.features.iter().filter(|feature| (feature.arity > 0) == variable.is_some()) {
            let extension = corpus.extension(feature.descriptor);
            extension.for_each_about(subject, |entry, of_fact| {
                let unnamed = of_fact.iter().filter(|object| !objects.contains(object)).count();
                let fits = unnamed == 0 || objects.len() + unnamed <= variables;
                let is_new = !of_fact.iter().any(|object| objects[..earlier].contains(object));
                let ends = corpus.facts_of(seed).ends(extension.codes()[entry as usize]);
                if let Some((low, high)) =
                    ends.filter(|_| fits && is_new && feature.lowest(entry) != feature.bins.absent())
                {
                    let args: Vec<u8> = of_fact.iter().map(|&object| number(objects, object)).collect();
                    clause.body.push(data.condition(feature, &args, CodeSet::range(low, high)));
                }
            });
        }
    };
    describe(&mut objects, None);
    let mut next = 0;
    while next < objects.len() {
        describe(&mut objects, Some(next));
        next += 1;
    }
    clause.body.truncate(MAX_LITERALS);
    // An object's own facts rule out negatives soonest.
    clause.grouped()
}

/// The object of an example that has most relations, and so reaches furthest.
fn best_connected(data: &Data, example: u32) -> Option<u32> {
    data.corpus.objects_of(example).max_by_key(|&object| {
        let mut relations = 0;
        for feature in data.features.iter().filter(|feature| feature.arity > 0 && !feature.is_column) {
            data.corpus.extension(feature.descriptor).for_each_about(object, |_, _| relations += 1);
        }
        relations
    })
}

/// A consistent clause for a seed that the beam found none for. If there is none, the negative that the seed clashes
/// with is noted.
pub(super) fn separate(
    task: &Task,
    search: &Search<Preference>,
    seed: u32,
    clashes: &mut Vec<Clash>,
) -> Option<PartialClause> {
    let (corpus, most_variables) = (&*task.data.corpus, task.learner.max_variables);
    let whole = most_specific(&task.data, seed, most_variables.unwrap_or(MAX_VARIABLES));
    let mut clause = PartialClause::of_seed(corpus, seed);
    let negatives = search.heads.iter().copied().filter(|&head| !search.objective.mass(head).is_consistent());
    let mut covered = clause.bindings(corpus, negatives);
    let mut other = *covered.heads().first()?;
    for condition in whole.body {
        if task.watch.must_stop() {
            return None;
        }
        let narrower = covered.refined(corpus, std::slice::from_ref(&condition));
        let is_needless = narrower == covered && narrower.covered().count() == narrower.heads().len();
        if !is_needless {
            clause.body.push(condition);
            covered = narrower;
        }
        let Some(&head) = covered.heads().first() else { break };
        other = head;
    }
    let is_separated = covered.heads().is_empty();
    let found = is_separated.then(|| search.polished(clause, seed)).flatten();
    if found.is_none() {
        let is_bounded = is_separated || most_variables.is_some();
        clashes.push(Clash { seed: task.describe(seed), other: task.describe(other), is_bounded });
    }
    Some(found?.clause)
}
