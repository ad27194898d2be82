//! The second pass: clauses that read what the first pass made of the objects around a head.
//!
//! They are learned from held-out decisions, so they trust the first pass only as far as it deserves.

use super::ensemble::{Ensemble, Member};
use super::grow::Grower;
use super::held_out::HeldOut;
use super::plan::Plan;
use super::tuning::{GROWING, SECOND_PASS};
use crate::Error;
use crate::task::Task;
use indubi_facts::Rows;

/// Makes facts of the first pass's decisions, one for each head, and adds the concept to its own language.
pub(super) fn record(task: &mut Task, plan: &Plan, decisions: &[usize]) -> Result<(), Error> {
    let (schema, concept, mut rows) = (task.data.schema, task.concept, Rows::default());
    let corpus = &mut *task.data.corpus;
    for heads in &plan.examples {
        let example = corpus.example_of(heads.start as u32) as usize;
        rows.clear();
        for head in heads.clone() {
            let value = &task.values[decisions[head]];
            let code = corpus.examples_mut(&[concept])[example].encode_value(&schema[concept], value)?;
            rows.push(corpus.args_of(head as u32).iter().map(|object| object.index()), code);
        }
        corpus.examples_mut(&[concept])[example].derive(schema, concept, &rows);
    }
    task.data.add_features(&[concept], GROWING.bins);
    Ok(())
}

/// The clauses that improve on the held-out scores, with those given, which are kept.
pub(super) fn learn(task: &Task, plan: &Plan, held_out: &HeldOut, given: Vec<Member>) -> Vec<Member> {
    let mut pass =
        Ensemble::on_top_of(task.truth.clone(), task.values.len(), held_out.importance.clone(), &held_out.scores);
    (pass.ridge, pass.noise) = (SECOND_PASS.ridge, held_out.noise);
    pass.refit(1);
    let cap = given.len() + plan.second_pass_room;
    given.into_iter().for_each(|member| _ = pass.add(member));
    Grower { task, plan, opening: Some(task.concept) }.grow(&mut pass, plan.second_pass_clauses, 2);
    pass.prune(cap, SECOND_PASS.least_worth);
    pass.members
}
