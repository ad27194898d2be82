//! The second pass: clauses that read what the first pass made of the objects around a head.
//!
//! They are learned from held-out decisions, so they trust the first pass only as far as it deserves.

use super::ensemble::{Ensemble, Member};
use super::grow::Grower;
use super::plan::Plan;
use crate::Error;
use crate::task::Task;
use indubi_logic::{Object, Observed};

/// The second pass is never held out itself, so its weights are kept small and each clause must be worth much.
const RIDGE: f64 = 1.0;
const LEAST_WORTH: f64 = 2.5;

/// Makes facts of the first pass's decisions, one for each head, and adds the concept to its own language.
pub(super) fn record(task: &mut Task, plan: &Plan, decisions: &[usize]) -> Result<(), Error> {
    let name = &task.request.name;
    for heads in &plan.examples {
        let fact = |head: usize| (task.data.heads[head].args, task.values[decisions[head]].clone().into());
        let facts: Vec<(&[Object], Observed)> = heads.clone().map(fact).collect();
        task.data.examples[task.data.heads[heads.start].example as usize].set_facts(task.data.schema, name, &facts)?;
    }
    task.data.add_features(super::LEVELS, |descriptor| descriptor == &**name);
    Ok(())
}

/// The clauses that improve on the held-out scores, with those given, which are kept.
pub(super) fn learn(
    task: &Task,
    plan: &Plan,
    scores: &[f64],
    first: &Ensemble,
    given: Vec<Member>,
    room: usize,
) -> Vec<Member> {
    let mut pass = Ensemble::on_top_of(&task.truth, task.values.len(), first.given_importance.clone(), scores);
    (pass.ridge, pass.noise) = (RIDGE, first.noise);
    pass.refit(1);
    let cap = given.len() + room;
    given.into_iter().for_each(|member| _ = pass.add(member));
    let grower = Grower { task, plan, opening: task.data.schema.position(&task.request.name) };
    grower.grow(&mut pass, plan.clauses[1], 2);
    pass.prune(cap, LEAST_WORTH);
    pass.members
}
