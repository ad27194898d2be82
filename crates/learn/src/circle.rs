//! Concepts that may each use the others. Which do is part of what is to be found.
//!
//! The one with the smallest exact theory is learned first, and the others may then read it. Those that have none
//! alone may have one together. The rest get weights.

use crate::concepts::Assembly;
use crate::exact::{self, Recursion};
use crate::request::Request;
use crate::task::Outcome;
use crate::{Error, weighted};
use indubi_logic::{Clause, Strategy};

pub(crate) fn learn(assembly: &mut Assembly, targets: &[Request]) -> Result<(), Error> {
    let mut waiting: Vec<&Request> = targets.iter().collect();
    if assembly.learner.strategy != Strategy::Weighted {
        return waiting.iter().try_for_each(|request| assembly.learn(&without(request, &waiting)));
    }
    while let Some((at, outcome)) = smallest_theory(assembly, &waiting)? {
        // A theory of them all is taken if it is the smaller on average.
        let to_beat = exact::size(&outcome.clauses) * waiting.len() as f32;
        if waiting.len() > 1 && learn_together(assembly, &waiting, to_beat)? {
            return Ok(());
        }
        assembly.add(waiting.remove(at), outcome, Strategy::Weighted);
    }
    if waiting.len() > 1 && learn_together(assembly, &waiting, f32::INFINITY)? {
        return Ok(());
    }
    for request in &waiting {
        let alone = without(request, &waiting);
        let mut task = assembly.task(&alone)?;
        weighted::add_features(&mut task);
        let outcome = weighted::ensemble(&mut task)?;
        assembly.add(request, outcome, Strategy::Weighted);
    }
    Ok(())
}

/// The same request, with none of the others among its uses.
fn without(request: &Request, others: &[&Request]) -> Request {
    let mut alone = request.clone();
    if let Some(uses) = &mut alone.uses {
        uses.retain(|name| *name == request.name || others.iter().all(|other| other.name != *name));
    }
    alone
}

/// Of the exact theories that each has without the others, the smallest, with the position of its concept.
fn smallest_theory(assembly: &mut Assembly, waiting: &[&Request]) -> Result<Option<(usize, Outcome)>, Error> {
    let mut theories = Vec::new();
    for (at, request) in waiting.iter().enumerate() {
        let alone = without(request, waiting);
        let mut task = assembly.task(&alone)?;
        weighted::add_features(&mut task);
        theories.extend(weighted::exact_theory(&mut task)?.map(|outcome| (at, outcome)));
    }
    Ok(theories.into_iter().min_by(|a, b| exact::size(&a.1.clauses).total_cmp(&exact::size(&b.1.clauses))))
}

/// Adds a recursive theory of them all, if there is one under this size. Gives whether there is.
fn learn_together(assembly: &mut Assembly, waiting: &[&Request], to_beat: f32) -> Result<bool, Error> {
    let group: Vec<usize> = waiting.iter().filter_map(|request| assembly.schema.position(&request.name)).collect();
    let mut candidates = Vec::new();
    for request in waiting {
        let mut task = assembly.task(request)?;
        if !task.is_boolean() || !task.given.is_empty() || request.arity == 0 {
            return Ok(false);
        }
        weighted::add_features(&mut task);
        candidates.extend(exact::candidates(&mut task, &group));
    }
    let search = Recursion::new(assembly.schema, &group, assembly.corpus.examples(), candidates, assembly.watch);
    let theory = search.run(assembly.free.unwrap_or(usize::MAX), to_beat);
    let Some(clauses) = theory else { return Ok(false) };
    for request in waiting {
        let own: Vec<Clause> = clauses.iter().filter(|it| *it.head().descriptor() == request.name).cloned().collect();
        assembly.add(request, Outcome::of_theory(request.blank(), own), Strategy::Weighted);
    }
    Ok(true)
}
