//! Adds to the background the facts that its rules imply: semi-naive Datalog with stratified negation.

mod arithmetic;
mod binding;
mod compile;
mod join;
mod twins;

pub(crate) use binding::{Positions, position};
pub(crate) use compile::LISTS;

use crate::database::Database;
use compile::{Compiler, Goal, Rule};
use hashbrown::HashSet;
use join::Join;
use std::collections::{BTreeMap, BTreeSet};

/// Whether a fault is that of a test such as `gteq`, which holds of too many things to list.
pub(crate) fn is_test(fault: &str) -> bool {
    fault == binding::UNBOUND || fault == compile::CUT
}

/// Evaluates the rules of the wanted relations, and of those that they call. Each then has its facts or its fault.
pub(crate) fn evaluate(database: &mut Database, wanted: impl IntoIterator<Item = usize>) {
    let (mut rules, mut faults) = (BTreeMap::new(), BTreeMap::new());
    let mut calls: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    let mut waiting: Vec<usize> = wanted.into_iter().collect();
    let mut compiler = Compiler::new(database);
    while let Some(relation) = waiting.pop() {
        if calls.contains_key(&relation) {
            continue;
        }
        let own = compiler.rules(relation).unwrap_or_else(|why| {
            faults.insert(relation, why);
            Vec::new()
        });
        let called: BTreeSet<usize> = own.iter().flat_map(|rule| &rule.body).flat_map(Goal::calls).collect();
        waiting.extend(&called);
        calls.insert(relation, called);
        rules.insert(relation, own);
    }
    let mut needs: Vec<Positions> = database.relations.iter().map(|relation| relation.needs).collect();
    let mut join = Join::new(database);
    for stratum in strata(&calls) {
        let written: Vec<&Rule> = stratum.iter().flat_map(|relation| &rules[relation]).collect();
        let needed = stratum.iter().chain(stratum.iter().flat_map(|relation| &calls[relation]));
        let inherited = needed.filter_map(|it| faults.get(it)).next().cloned();
        let mut own = || resolved(&written, &mut needs).and_then(|rules| saturate(&mut join, &stratum, &rules)).err();
        if let Some(why) = inherited.or_else(|| own().map(String::from)) {
            faults.extend(stratum.iter().map(|&relation| (relation, why.clone())));
        }
    }
    for &at in calls.keys() {
        let relation = &mut database.relations[at];
        (relation.needs, relation.rules) = (needs[at], Vec::new());
        faults.get(&at).into_iter().for_each(|why| relation.spoil(why));
    }
}

/// The rules of one stratum as they can be run. What one needs, those that pass an argument on to it need too.
fn resolved(written: &[&Rule], needs: &mut [Positions]) -> Result<Vec<Rule>, &'static str> {
    loop {
        let (mut rules, mut is_settled) = (Vec::new(), true);
        for rule in written {
            let (runnable, own) = binding::resolve(rule, &|relation| needs[relation])?;
            is_settled &= own & !needs[rule.relation] == 0;
            needs[rule.relation] |= own;
            rules.extend(runnable);
        }
        if is_settled {
            return Ok(rules);
        }
    }
}

/// The groups of relations that call each other, each after those that it calls, by Kosaraju's two searches.
fn strata(calls: &BTreeMap<usize, BTreeSet<usize>>) -> Vec<Vec<usize>> {
    let mut callers: BTreeMap<usize, BTreeSet<usize>> = calls.keys().map(|&it| (it, BTreeSet::new())).collect();
    for (&caller, called) in calls {
        called.iter().for_each(|&it| _ = callers.entry(it).or_default().insert(caller));
    }
    let mut seen = HashSet::new();
    let order: Vec<usize> = calls.keys().flat_map(|&root| postorder(&callers, root, &mut seen)).collect();
    seen.clear();
    order.into_iter().rev().map(|root| postorder(calls, root, &mut seen)).filter(|it| !it.is_empty()).collect()
}

fn postorder(edges: &BTreeMap<usize, BTreeSet<usize>>, root: usize, seen: &mut HashSet<usize>) -> Vec<usize> {
    let (mut order, mut stack) = (Vec::new(), vec![(root, false)]);
    while let Some((node, finished)) = stack.pop() {
        if finished {
            order.push(node);
        } else if seen.insert(node) {
            stack.push((node, true));
            stack.extend(edges[&node].iter().map(|&next| (next, false)));
        }
    }
    order
}

fn saturate(join: &mut Join, stratum: &[usize], rules: &[Rule]) -> Result<(), &'static str> {
    let mut negated = rules.iter().flat_map(|rule| &rule.body).filter(|goal| matches!(goal, Goal::Not(_)));
    if negated.any(|goal| goal.calls().iter().any(|it| stratum.contains(it))) {
        return Err("a rule depends on its own negation");
    }
    let lengths = |join: &Join| stratum.iter().map(|&relation| join.len(relation)).collect::<Vec<_>>();
    let mut old = lengths(join);
    join.renew_budget();
    rules.iter().try_for_each(|rule| join.derive(rule, None))?;
    // After the first round, a derivation is new only if it uses a fact of the round before.
    while old != lengths(join) {
        let new = lengths(join);
        for rule in rules {
            for (position, goal) in rule.body.iter().enumerate() {
                if let Goal::Fact { relation, .. } = goal
                    && let Some(at) = stratum.iter().position(|it| it == relation)
                {
                    join.derive(rule, Some((position, old[at]..new[at])))?;
                }
            }
        }
        old = new;
    }
    Ok(())
}
