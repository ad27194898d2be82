//! A large model that nobody has to read: many clauses and a forest. It judges the heads that no person has.
//!
//! It also scores each judged head without having seen its example. Those beliefs err as beliefs about new examples
//! will, so all that corrects the model is learned from them: mistakes, counts and confidence.

mod clauses;
mod counts;
mod forest;
mod mistakes;
mod settled;
mod table;

pub(super) use counts::{Steps, apply as apply_counts};

use super::ensemble::{Member, scores_of};
use super::plan::{Plan, heads_by_example};
use super::temperature::{self, probabilities};
use super::tuning::TEACHER;
use crate::Error;
use crate::task::Task;
use clauses::Clauses;
use forest::Forest;
use indubi_classify::probability::choose;
use indubi_logic::Clause;
use mistakes::Mistakes;
use rayon::prelude::*;
use table::Table;

/// All that the teacher passes on. It is about every head, judged or not.
pub(super) struct Teaching {
    /// The probability of each value at each head. At a judged head it is held out, if anything could be.
    pub beliefs: Vec<f64>,
    /// For each judged head, in order, the chance that its given value is right.
    pub trust: Vec<f64>,
    /// Its clauses, for the model to choose from.
    pub members: Vec<Member>,
    pub counts: Vec<(usize, Steps)>,
    /// The share of right decisions on held-out heads, if there were any.
    pub accuracy: Option<f64>,
}

struct Teacher {
    clauses: Clauses,
    /// Where the language fits a table.
    forest: Option<Forest>,
    /// About the judged heads, as in [`Teaching`].
    beliefs: Vec<f64>,
}

/// Learns from the judged heads, and then makes the unjudged ones heads of the task too.
pub(super) fn teach(task: &mut Task, plan: &Plan, given: &[Clause]) -> Result<Teaching, Error> {
    let (Teacher { clauses, forest, beliefs }, mistakes) = Teacher::allowing_for_mistakes(task, plan, given)?;
    let (values, is_held_out) = (task.values.len(), clauses.held_out.is_some());
    let truth = corrected(task, &beliefs, &mistakes);
    let temperature = temperature::of_teacher(&beliefs, values, accuracy(task, &beliefs, &truth));
    let mut beliefs = temperature::tempered(&beliefs, values, temperature);
    let counts = if is_held_out { counts::fit(&beliefs, &truth, plan, values) } else { Vec::new() };
    counts::apply(&mut beliefs, &plan.examples, values, &counts);
    let accuracy = is_held_out.then(|| accuracy(task, &beliefs, &truth));

    let mut members = clauses.ensemble.members;
    if task.take_in_unjudged() {
        members = members.into_par_iter().map(|member| member.on_heads_of(task)).collect::<Result<_, _>>()?;
        let scores = scores_of(&clauses.ensemble.bias, &members, task.truth.len());
        let mut all = probabilities(&scores, values, TEACHER.temperature_of_clauses);
        if let Some((forest, table)) = forest.and_then(|forest| Some((forest, Table::new(task)?))) {
            let unjudged: Vec<u32> = task.heads().filter(|&head| !task.is_judged(head)).collect();
            blend(&mut all, &forest.votes(&table, &unjudged, task.truth.len()), plan);
        }
        for (head, held_out) in task.heads().filter(|&head| task.is_judged(head)).zip(beliefs.chunks(values)) {
            all[head as usize * values..][..values].copy_from_slice(held_out);
        }
        beliefs = all;
        revise_unjudged(task, &mut beliefs, temperature, &counts);
    }
    settled::defer_to_exact_clauses(task, &members, &mut beliefs);
    Ok(Teaching { beliefs, trust: mistakes.trust, members, counts, accuracy })
}

impl Teacher {
    /// Learns, and if that shows mistakes among the given values, does so again allowing for them.
    fn allowing_for_mistakes(task: &Task, plan: &Plan, given: &[Clause]) -> Result<(Self, Mistakes), Error> {
        let pilot = Self::new(task, plan, given, &Mistakes::none(task))?;
        let may_go_on = pilot.clauses.held_out.is_some() && !task.watch.must_stop();
        let Some(mistakes) = may_go_on.then(|| Mistakes::shown_by(task, plan, &pilot.beliefs)).flatten() else {
            return Ok((pilot, Mistakes::none(task)));
        };
        tracing::info!(
            share = mistakes.share,
            "some values seem to be mistakes; starting again, and allowing for them"
        );
        let teacher = Self::new(task, plan, given, &mistakes)?;
        let mistakes = Mistakes::with_share(task, mistakes.share, &teacher.beliefs);
        Ok((teacher, mistakes))
    }

    fn new(task: &Task, plan: &Plan, given: &[Clause], mistakes: &Mistakes) -> Result<Self, Error> {
        let clauses = Clauses::grow(task, plan, given, mistakes)?;
        let scores = clauses.held_out.clone().unwrap_or_else(|| clauses.ensemble.scores());
        let mut beliefs = probabilities(&scores, task.values.len(), TEACHER.temperature_of_clauses);
        let wants_forest = clauses.held_out.is_some() && task.truth.len() <= TEACHER.most_heads_for_forest;
        let forest = wants_forest.then(|| Table::new(task)).flatten().map(|table| {
            let forest = Forest::grow(task, plan, &table, &mistakes.trust);
            blend(&mut beliefs, &forest.held_out(plan, &table, task.truth.len()), plan);
            forest
        });
        Ok(Self { clauses, forest, beliefs })
    }
}

/// Does to the beliefs about unjudged heads what was done to the held-out ones.
fn revise_unjudged(task: &Task, beliefs: &mut [f64], temperature: f64, counts: &[(usize, Steps)]) {
    let values = task.values.len();
    let mut revised = temperature::tempered(beliefs, values, temperature);
    counts::apply(&mut revised, &heads_by_example(task), values, counts);
    for head in task.heads().filter(|&head| !task.is_judged(head)) {
        let cells = head as usize * values..(head as usize + 1) * values;
        beliefs[cells.clone()].copy_from_slice(&revised[cells]);
    }
}

fn blend(of_clauses: &mut [f64], of_forest: &[f64], plan: &Plan) {
    let share = plan.student.share_of_forest;
    of_clauses.iter_mut().zip(of_forest).for_each(|(own, other)| *own += share * (other - *own));
}

/// The position of the likeliest value of each head.
pub(super) fn likeliest(beliefs: &[f64], values: usize) -> impl Iterator<Item = usize> {
    let even = vec![1.0; values];
    beliefs.chunks(values).map(move |of_head| choose(of_head, &even))
}

/// The given values, but the likeliest one wherever the given is more likely a mistake than not.
fn corrected(task: &Task, beliefs: &[f64], mistakes: &Mistakes) -> Vec<u32> {
    let heads = task.truth.iter().zip(&mistakes.trust).zip(likeliest(beliefs, task.values.len()));
    heads.map(|((&given, &trust), likeliest)| if trust > 0.5 { given } else { likeliest as u32 }).collect()
}

/// On the examples, without their variants.
fn accuracy(task: &Task, beliefs: &[f64], truth: &[u32]) -> f64 {
    let originals = || task.heads().filter(|&head| task.is_original(head));
    let decided = originals().zip(likeliest(beliefs, task.values.len()));
    let right = decided.filter(|&(head, value)| value == truth[head as usize] as usize);
    right.map(|(head, _)| task.weight(head)).sum::<f64>() / originals().map(|head| task.weight(head)).sum::<f64>()
}
