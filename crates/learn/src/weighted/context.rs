//! The second pass: clauses that read what the first pass made of the objects around a head.
//!
//! On judged heads the first pass is better than it will be on new ones, so the teacher's held-out beliefs stand in.

use super::ensemble::{Ensemble, Member};
use super::grow::Grower;
use super::lesson::Lesson;
use super::plan::{Plan, heads_by_example};
use super::prune::Pruner;
use super::teacher::{Teaching, likeliest};
use super::tuning::{DECIDING, SEARCHING, SECOND_PASS};
use crate::Error;
use crate::task::Task;
use indubi_facts::Rows;
use indubi_logic::Clause;

/// The clauses that improve on a first pass, if the concept is in its own language, with those that are `kept`.
pub(super) fn learn(
    task: &mut Task,
    plan: &Plan,
    teaching: &Teaching,
    first_pass: &Ensemble,
    kept: &[Clause],
) -> Result<Vec<Member>, Error> {
    if plan.second_pass_clauses == 0 && kept.is_empty() {
        return Ok(Vec::new());
    }
    let (values, mut scores) = (task.values.len(), first_pass.scores());
    for head in task.heads().filter(|&head| task.is_judged(head)) {
        let cells = head as usize * values..(head as usize + 1) * values;
        cells.for_each(|cell| scores[cell] = teaching.beliefs[cell].max(DECIDING.least_belief).ln());
    }
    record(task, &likeliest(&scores, values).collect::<Vec<_>>())?;

    let mut ensemble = Ensemble::on_top_of(Lesson::taught(task, plan, teaching), SECOND_PASS.penalty, &scores);
    Member::all_given(task, kept)?.into_iter().for_each(|member| _ = ensemble.add(member));
    let grower = Grower { opening: Some(task.concept), ..Grower::new(task, plan, &plan.student.growing) };
    grower.grow(&mut ensemble, plan.second_pass_clauses, 2);
    Pruner::new(task, SECOND_PASS.prices, kept.len() + plan.second_pass_room).prune(&mut ensemble);
    Ok(ensemble.members)
}

/// Makes facts of the first pass's decisions, one for each head, and adds the concept to its own language.
fn record(task: &mut Task, decisions: &[usize]) -> Result<(), Error> {
    let (schema, concept, mut rows) = (task.data.schema, task.concept, Rows::default());
    for heads in heads_by_example(task) {
        let corpus = &mut *task.data.corpus;
        let example = corpus.example_of(heads.start as u32) as usize;
        rows.clear();
        for head in heads {
            let value = &task.values[decisions[head]];
            let code = corpus.examples_mut(&[concept])[example].encode_value(&schema[concept], value)?;
            rows.push(corpus.args_of(head as u32).iter().map(|object| object.index()), code);
        }
        corpus.examples_mut(&[concept])[example].derive(schema, concept, &rows);
    }
    task.data.add_features(&[concept], SEARCHING.bins);
    Ok(())
}
