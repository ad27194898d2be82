//! Weighted clauses: they may err, and they vote. A large [teacher] learns from the judged heads and judges the others,
//! and a short [student] learns from all of them.

mod context;
mod ensemble;
mod grow;
mod lesson;
mod plan;
mod prune;
mod student;
mod teacher;
mod temperature;
mod theory;
mod tuning;

use crate::Error;
use crate::numbers::to_power;
use crate::task::{Outcome, Task, is_none};
use ensemble::{Body, Ensemble, Member};
use grow::Grower;
use indubi_logic::{Clause, Strategy, Value};
use lesson::Lesson;
use plan::Plan;
use prune::Pruner;
use student::Student;
use tuning::{LESSON, SEARCHING};

/// The most heads in examples without any judged one that are learned from.
pub(crate) const MOST_TAUGHT_HEADS: usize = LESSON.most_taught_heads;

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    add_features(task);
    exact_theory(task)?.map_or_else(|| ensemble(task), Ok)
}

/// What both [`exact_theory`] and [`ensemble`] need first.
pub(crate) fn add_features(task: &mut Task) {
    let has_few_heads = task.truth.len() <= SEARCHING.few_heads;
    task.add_features(if has_few_heads { SEARCHING.bins_for_few_heads } else { SEARCHING.bins });
}

pub(crate) fn exact_theory(task: &mut Task) -> Result<Option<Outcome>, Error> {
    let found = crate::exact::smallest(task, theory::rules)?;
    Ok(if task.learner.wants_probabilities { found.and_then(|it| theory::with_odds(task, it)) } else { found })
}

pub(crate) fn ensemble(task: &mut Task) -> Result<Outcome, Error> {
    let (plan, name) = (Plan::new(task), task.request.name.clone());
    let reads_itself = |clause: &Clause| clause.body().iter().any(|literal| *literal.descriptor() == name);
    let (mut given_second, given_first): (Vec<Clause>, Vec<Clause>) =
        task.given.iter().cloned().partition(reads_itself);
    given_second.retain(Clause::is_kept);
    let teaching = teacher::teach(task, &plan, &given_first)?;

    let mut student = Student {
        grower: Grower::new(task, &plan, &plan.student.growing),
        pruner: Pruner::new(task, plan.prices, plan.cap.saturating_sub(given_second.len() + plan.second_pass_room)),
        ensemble: Ensemble::new(Lesson::taught(task, &plan, &teaching), plan.penalty),
    };
    student.consider(&teaching.members);
    student.study();
    let (is_capped, first_pass) = (student.pruner.is_capped && task.cap.is_some(), student.ensemble);
    let mut members = context::learn(task, &plan, &teaching, &first_pass, &given_second)?;

    // The temperature goes into the numbers, so that a reader can add them up as they stand.
    let temperature = temperature::of_model(task, &plan, &teaching, &first_pass.scores());
    let points = |score: f64| to_power(score / temperature, -1);
    members.extend(first_pass.members);
    members.iter_mut().filter(|member| !member.is_fixed).for_each(|member| member.weight = points(member.weight));
    let highest = first_pass.bias.iter().copied().fold(f64::MIN, f64::max);
    let bias = task.values.iter().cloned().zip(first_pass.bias.iter().map(|bias| points(bias - highest)));
    let counts = teaching.counts.iter().map(|(value, steps)| (task.values[*value].clone(), steps.to_vec()));
    let concept = task.request.blank().with_strategy(Strategy::Weighted);
    let concept = concept.with_counts(counts.collect()).with_bias(bias.collect());
    Ok(Outcome { is_capped, ..Outcome::new(concept, clauses(task, members)?) })
}

/// By value, "none of these" last, and the strongest first.
fn clauses(task: &Task, mut members: Vec<Member>) -> Result<Vec<Clause>, Error> {
    let value =
        |member: &Member| -> (bool, &Value) { (is_none(&task.values[member.value]), &task.values[member.value]) };
    members.retain(|member| member.is_kept || member.weight > 0.0);
    members.sort_by(|a, b| value(a).cmp(&value(b)).then(b.weight.total_cmp(&a.weight)));
    let clause = |member: &Member| {
        let clause = match &*member.body {
            Body::Found(clause) => task.to_clause(clause, member.value)?,
            Body::Given(clause) => clause.clone(),
        };
        Ok(task.counted(clause.with_weight(member.weight), &member.covered, member.is_kept))
    };
    members.iter().map(clause).collect()
}
