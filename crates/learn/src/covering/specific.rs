//! The seed's own description as a clause. If that covers a negative, every clause that covers the seed does.

use super::preference::Preference;
use crate::Clash;
use crate::data::Data;
use crate::rule::{Rule, number};
use crate::search::{Bindings, Node, Objective, Search};
use crate::task::Task;
use indubi_logic::{MAX_LITERALS, MAX_VARIABLES};
use indubi_matching::raw::Test;

/// The seed's facts as conditions, outwards from its head, with up to so many variables.
pub(super) fn most_specific(data: &Data, seed: u32, variables: usize) -> Rule {
    let (mut rule, head) = (Rule::of_seed(data, seed), data.heads[seed as usize]);
    let objects = data.offsets[head.example as usize]..data.offsets[head.example as usize + 1];
    let mut seen = Vec::new();
    head.args.iter().for_each(|object| _ = number(&mut seen, objects.start + object.index()));
    if seen.is_empty() && variables > 0 {
        // The object with most relations reaches furthest.
        let indexes = || {
            data.features.iter().flat_map(|it| it.relation.iter().filter(|_| it.arity > 0)).flat_map(|it| &it.indexes)
        };
        seen.extend(objects.max_by_key(|&object| indexes().map(|index| index.of(object).len()).sum::<usize>()));
    }
    let test = |code: f64| {
        let ends = data.example_of(seed).ends(code);
        ends.filter(|ends| ends.0.is_finite() || ends.1.is_finite()).map(|(low, high)| Test::range(low, high))
    };
    // The example stands first, as if it were the variable before the first.
    let mut next = 0;
    while next <= seen.len() {
        let (key, arities) = if next == 0 { (head.example, 0..1) } else { (seen[next - 1], 1..usize::MAX) };
        for feature in data.features.iter().filter(|feature| arities.contains(&feature.arity)) {
            let Some(relation) = &feature.relation else {
                let args = &[next.saturating_sub(1) as u8][..feature.arity];
                let has_level = feature.levels[key as usize] != feature.scale.absent();
                rule.body.extend(
                    test(feature.codes[key as usize]).filter(|_| has_level).map(|test| feature.condition(args, test)),
                );
                continue;
            };
            for &fact in relation.indexes.iter().flat_map(|index| index.of(key)) {
                let (objects, Some(test)) = (feature.args(relation, fact), test(feature.codes[fact as usize])) else {
                    continue;
                };
                let is_seen = feature.levels[fact as usize] != feature.scale.absent();
                let is_new = is_seen && !objects.iter().any(|object| seen[..next - 1].contains(object));
                if is_new
                    && seen.len() + objects.iter().filter(|it| !seen.contains(it)).count() <= variables.max(seen.len())
                {
                    let args: Vec<u8> = objects.iter().map(|&object| number(&mut seen, object)).collect();
                    rule.body.push(feature.condition(&args, test));
                }
            }
        }
        next += 1;
    }
    rule.body.truncate(MAX_LITERALS);
    // An object's own facts rule out negatives soonest.
    rule.grouped()
}

/// A consistent clause for a seed that the beam found none for, or else the negative that it clashes with.
pub(super) fn separate(
    task: &Task,
    search: &Search<Preference>,
    seed: u32,
) -> Result<Node<<Preference as Objective>::Merit>, Option<Clash>> {
    let (data, learner) = (&task.data, task.learner);
    let whole = most_specific(data, seed, learner.max_variables.unwrap_or(MAX_VARIABLES));
    let mut rule = Rule::of_seed(data, seed);
    let negatives = search.heads.iter().copied().filter(|&head| search.masses[head as usize].negative > 0.0);
    let mut bindings = Bindings::of(data, &rule, negatives);
    let mut other = *bindings.heads.first().ok_or(None)?;
    for condition in whole.body {
        if task.watch.must_stop() {
            return Err(None);
        }
        rule.body.push(condition);
        let narrower = bindings.refined(data, &rule.body[rule.body.len() - 1..], &rule);
        if (narrower.heads.len(), narrower.objects.len()) == (bindings.heads.len(), bindings.objects.len())
            && narrower.is_single
        {
            rule.body.pop();
        }
        bindings = narrower;
        match bindings.heads.first() {
            Some(&head) => other = head,
            None => break,
        }
    }
    let is_separated = bindings.heads.is_empty();
    let found = is_separated.then(|| search.polished(rule, seed)).flatten();
    let is_bounded = is_separated || learner.max_variables.is_some();
    found.ok_or_else(|| Some(Clash { seed: task.describe(seed), other: task.describe(other), is_bounded }))
}
