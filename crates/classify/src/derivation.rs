//! How a derived fact follows from the example's own.
//!
//! At a fixpoint, a clause may hold of a fact through facts that were derived from it. So each step takes the
//! substitution whose recursive premises are of the earliest rounds, which also makes the derivation a shortest one.

use crate::explanation::Atom;
use crate::fixpoint::Known;
use crate::stage::{CompiledClause, Stage};
use crate::{Classifier, LiteralMatch};
use hashbrown::{HashMap, HashSet};
use indubi_facts::Facts;
use indubi_facts::code::FALSE;
use indubi_logic::{Name, Object};
use indubi_matching::{Condition, Matcher};

/// Nobody follows a longer chain, and each head of an example has its own.
const MOST_STEPS: usize = 1000;

/// One step of a derivation: a clause, with the facts that it concludes from.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Inference {
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) conclusion: Atom,
    pub(crate) clause: usize,
    pub(crate) name: Name,
    pub(crate) premises: Vec<LiteralMatch>,
}

impl Inference {
    /// The concept that it concludes.
    pub fn concept(&self) -> &str {
        &self.conclusion.descriptor
    }

    /// The names of the objects that it concludes it of.
    pub fn objects(&self) -> &[Name] {
        &self.conclusion.objects
    }

    /// The clause's position in the program.
    pub fn clause(&self) -> usize {
        self.clause
    }

    /// The clause's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The literals of its body, all of which hold.
    pub fn premises(&self) -> &[LiteralMatch] {
        &self.premises
    }
}

/// A clause under one substitution.
struct Instance<'a> {
    clause: &'a CompiledClause,
    binding: Vec<u32>,
    /// The latest round among its premises of the conclusion's own stratum.
    round: u32,
}

impl Instance<'_> {
    fn objects(&self, condition: &Condition) -> Vec<Object> {
        condition.args().iter().map(|&variable| Object::new(self.binding[usize::from(variable)])).collect()
    }
}

/// Empty unless the head is true and its concept's clauses read a derived one.
pub(crate) fn derivation(
    classifier: &Classifier,
    stage: &Stage,
    facts: &Facts,
    head: &[Object],
    derived: &HashMap<usize, Known>,
    matcher: &mut Matcher,
) -> Vec<Inference> {
    let stage_of = |condition: &Condition| {
        let is_affirmed = !condition.accepted().accepts(FALSE);
        classifier.stages().find(|it| it.descriptor == condition.descriptor() && it.is_definite && is_affirmed)
    };
    if !stage.is_definite || stage.conditions().all(|condition| stage_of(condition).is_none()) {
        return Vec::new();
    }
    let (mut steps, mut waiting, mut seen) = (Vec::new(), vec![(stage, head.to_vec())], HashSet::new());
    while let Some((stage, args)) = waiting.pop().filter(|_| steps.len() < MOST_STEPS) {
        let is_new = seen.insert((stage.descriptor, args.clone()));
        let found = is_new.then(|| earliest(classifier, stage, facts, &args, derived, matcher)).flatten();
        let Some(instance) = found else { continue };
        let (position, conditions) = (instance.clause.position, instance.clause.pattern.query().conditions());
        waiting.extend(conditions.iter().rev().filter_map(|it| Some((stage_of(it)?, instance.objects(it)))));
        let premises = classifier.clauses[position].body().iter().zip(conditions).map(|(literal, it)| {
            LiteralMatch::new(literal, it.descriptor(), &instance.objects(it), 1.0, classifier.schema(), facts)
        });
        steps.push(Inference {
            conclusion: Atom::new(stage.concept.name(), &args, facts),
            clause: position,
            name: classifier.clause_name(position).cloned().unwrap_or_default(),
            premises: premises.collect(),
        });
    }
    steps
}

/// `None` if no clause holds, or the example itself states the fact.
fn earliest<'a>(
    classifier: &Classifier,
    stage: &'a Stage,
    facts: &Facts,
    args: &[Object],
    derived: &HashMap<usize, Known>,
    matcher: &mut Matcher,
) -> Option<Instance<'a>> {
    let round_of = |descriptor: usize, objects: Vec<u32>| derived.get(&descriptor)?.round_of(&objects);
    let own_round = round_of(stage.descriptor, args.iter().map(|object| object.index()).collect());
    let mut best: Option<Instance> = None;
    for clause in stage.clauses.iter().filter(|_| own_round != Some(0)) {
        let query = clause.pattern.query();
        let is_recursive = |it: &&Condition| classifier.are_in_one_stratum(stage.descriptor, it.descriptor());
        let recursive: Vec<&Condition> = query.conditions().iter().filter(is_recursive).collect();
        // A match that meets its budget has still given what it found.
        let _ = matcher.solve(query, facts, args, |binding| {
            let objects = |condition: &Condition| condition.args().iter().map(|&it| binding[usize::from(it)]).collect();
            let rounds = recursive.iter().filter_map(|it| round_of(it.descriptor(), objects(it)));
            let round = rounds.max().unwrap_or(0);
            if best.as_ref().is_none_or(|best| round < best.round) {
                best = Some(Instance { clause, binding: binding.to_vec(), round });
            }
            own_round.is_some_and(|own| round >= own)
        });
    }
    best
}
